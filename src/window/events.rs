//! The window's events: to the input latch, or to the developer's controls.

use glam::{Vec2, uvec2, vec2};
use truetick_core::host::Renderer;
use truetick_core::host::platform::IS_BROWSER;
use truetick_core::{Binding, Button, Key};
use winit::dpi::PhysicalPosition;
use winit::event::{Ime, KeyEvent, MouseButton, MouseScrollDelta, Touch, TouchPhase, WindowEvent};
use winit::keyboard::{KeyCode, ModifiersState, NamedKey, PhysicalKey};

use super::{Host, keys, system};

/// A touchpad scrolls in pixels. This many, before the HiDPI factor, count as a notch of a wheel.
/// In a browser a wheel scrolls in pixels too.
const PIXELS_PER_NOTCH: f32 = if IS_BROWSER { 100.0 } else { 40.0 };

impl Host {
    pub(super) fn take_event(&mut self, event: WindowEvent) {
        let Some(shell) = &mut self.shell else { return };
        #[cfg(feature = "accessibility")]
        shell.reader.take_event(&shell.window, &event);
        let latch = self.driver.latch();
        latch.set_time(shell.event_times.time_of(&event));
        match event {
            WindowEvent::CloseRequested => self.driver.request_close(),
            WindowEvent::Destroyed => self.driver.quit(),
            WindowEvent::Resized(size) => {
                (shell.size, shell.asked) = (uvec2(size.width, size.height), None);
                shell.place_text_field(self.driver.viewport(shell.size));
                self.driver.set_window_size(shell.size);
                self.report_cursor();
            }
            WindowEvent::Moved(_) | WindowEvent::ScaleFactorChanged { .. } => shell.asked = None,
            WindowEvent::Occluded(is_occluded) => (shell.is_occluded, shell.asked) = (is_occluded, None),
            WindowEvent::Focused(is_focused) => {
                shell.asked = None;
                // Some systems open a window by saying that it has no focus.
                if std::mem::replace(&mut shell.is_focused, is_focused) != is_focused {
                    self.gamepads.set_focus(is_focused, latch);
                    latch.set_focus(is_focused);
                    self.replay_bar.release();
                    self.driver.time_controls().set_rewinding(false);
                }
            }
            WindowEvent::ModifiersChanged(modifiers) => shell.modifiers = modifiers.state(),
            // A synthetic press is a key that was down when the focus came, such as the Tab of Alt+Tab.
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. } => self.take_key(&event),
            WindowEvent::Ime(Ime::Preedit(text, _)) => self.driver.set_composing(&text),
            WindowEvent::Ime(Ime::Commit(text)) => latch.type_text(&text),
            WindowEvent::Ime(Ime::Disabled) => self.driver.set_composing(""),
            WindowEvent::MouseInput { state, button, .. } => self.take_button(button, state.is_pressed()),
            WindowEvent::CursorMoved { position, .. } => self.take_move(position),
            WindowEvent::Touch(touch) => self.take_touch(touch),
            WindowEvent::CursorLeft { .. } => {
                shell.cursor = None;
                self.report_cursor();
            }
            WindowEvent::MouseWheel { delta: MouseScrollDelta::LineDelta(x, y), .. } => self.take_wheel(vec2(x, y)),
            WindowEvent::MouseWheel { delta: MouseScrollDelta::PixelDelta(by), .. } => {
                let notches = vec2(by.x as f32, by.y as f32) / (PIXELS_PER_NOTCH * shell.state().scale_factor);
                self.take_wheel(notches);
            }
            _ => {}
        }
    }

    fn take_wheel(&mut self, notches: Vec2) {
        let cursor = self.shell.as_ref().and_then(|shell| Some(shell.cursor? / shell.state().scale_factor));
        if !cursor.is_some_and(|cursor| self.inspector.scroll(cursor, notches.y)) {
            self.driver.latch().turn_wheel(notches);
        }
    }

    fn take_button(&mut self, button: MouseButton, is_down: bool) {
        let Some(shell) = &self.shell else { return };
        let cursor = shell.cursor.filter(|_| is_down).map(|at| at / shell.state().scale_factor);
        match (button, cursor) {
            (MouseButton::Left, Some(cursor)) if self.replay_bar.press(cursor) || self.inspector.press(cursor) => {
                return;
            }
            (MouseButton::Left, Some(cursor)) if let Some(action) = self.lobby_buttons.at(cursor) => {
                return self.attempt(|host| host.driver.act_in_lobby(action));
            }
            (MouseButton::Left, _) => self.replay_bar.release(),
            _ => {}
        }
        if let Some(button) = keys::mouse_button(button) {
            self.driver.latch().set_button(button.into(), 0, is_down);
        }
    }

    fn take_move(&mut self, position: PhysicalPosition<f64>) {
        let Some(shell) = &mut self.shell else { return };
        let cursor = vec2(position.x as f32, position.y as f32);
        // X11 tells a window that gets the focus where the pointer is, even if it is elsewhere, and no leave follows.
        let is_inside = cursor.cmpge(Vec2::ZERO).all() && cursor.cmplt(shell.size.as_vec2()).all();
        shell.cursor = (is_inside || self.driver.latch().is_dragging()).then_some(cursor);
        self.replay_bar.drag(cursor / shell.state().scale_factor);
        self.report_cursor();
    }

    /// The first finger is also the mouse, with its left button down.
    fn take_touch(&mut self, Touch { id, phase, location, .. }: Touch) {
        let Some(shell) = &self.shell else { return };
        let is_down = matches!(phase, TouchPhase::Started | TouchPhase::Moved);
        let place = self.driver.viewport(shell.size).to_canvas(vec2(location.x as f32, location.y as f32));
        if !self.driver.latch().touch(id, is_down.then_some(place)) {
            return;
        }
        if phase != TouchPhase::Cancelled {
            self.take_move(location);
        }
        if phase != TouchPhase::Moved {
            self.take_button(MouseButton::Left, is_down);
        }
    }

    pub(super) fn report_cursor(&mut self) {
        let Some(shell) = &self.shell else { return };
        let viewport = self.driver.viewport(shell.size);
        self.driver.latch().move_cursor(shell.cursor.map(|pixel| viewport.to_canvas(pixel)));
    }

    fn take_key(&mut self, event: &KeyEvent) {
        let is_down = event.state.is_pressed();
        let modifiers = self.shell.as_ref().map(|shell| shell.modifiers).unwrap_or_default();
        let letter = system::plain_letter(event, modifiers);
        if cfg!(target_os = "macos") && is_down && !event.repeat {
            match (mac_shortcut(modifiers, event.physical_key, letter), &mut self.shell) {
                (Some(Shortcut::Quit), _) => return self.driver.request_close(),
                (Some(Shortcut::Fullscreen), Some(shell)) if self.options.fullscreen_key => {
                    return shell.set_fullscreen(!shell.is_fullscreen());
                }
                _ => {}
            }
        }
        if let PhysicalKey::Code(code) = event.physical_key
            && let Some(key) = keys::key(code)
        {
            if let Some(letter) = letter.filter(|_| is_down) {
                self.driver.set_key_letter(key, letter);
            }
            let is_ours = if key == Key::F11 { self.options.fullscreen_key } else { self.options.function_keys };
            if is_down && is_ours && self.control(key, event.repeat) {
                return;
            }
            if key == Key::F4 {
                self.driver.time_controls().set_rewinding(false);
            }
            if !event.repeat {
                self.set_key(key, letter, is_down);
            }
        }
        // In a browser, winit gives Backspace no text.
        let text = event.text.as_deref().or((event.logical_key == NamedKey::Backspace).then_some("\u{8}"));
        if let Some(text) = text.filter(|text| is_down && is_typing(text, modifiers)) {
            self.driver.latch().type_text(text);
        }
    }

    /// `place` is the key by where it lies. In a shortcut of a text field, logic is told of it by its `letter`.
    fn set_key(&mut self, place: Key, letter: Option<char>, is_down: bool) {
        let Some(shell) = &mut self.shell else { return };
        let is_shortcut = is_down && self.driver.takes_text_shortcut();
        let key = letter.filter(|_| is_shortcut).and_then(key_of_letter).unwrap_or(place);
        let latch = self.driver.latch();
        if is_down {
            shell.keys.insert(place, key);
            latch.set_button(key.into(), 0, true);
        } else {
            latch.set_button(shell.keys.remove(&place).unwrap_or(place).into(), 0, false);
        }
        if is_shortcut && key == Key::V {
            latch.paste(&shell.clipboard.get());
        }
        // A browser on a Mac does not tell of a key that comes up while Cmd is held.
        if IS_BROWSER && !is_down && matches!(key, Key::SuperLeft | Key::SuperRight) {
            for (_, key) in shell.keys.extract_if(.., |place, _| !(Key::ShiftLeft..=Key::SuperRight).contains(place)) {
                latch.set_button(key.into(), 0, false);
            }
        }
    }

    /// Acts on `key` and returns true if it is one of the developer's.
    fn control(&mut self, key: Key, is_repeat: bool) -> bool {
        let (can_go_back, is_online) = (self.driver.can_go_back(), self.driver.is_online());
        // Alt+F4 closes the window.
        let has_alt = self.shell.as_ref().is_some_and(|shell| shell.modifiers.alt_key());
        let controls = self.driver.time_controls();
        match key {
            Key::F4 if !can_go_back || has_alt => return false,
            Key::F4 if controls.is_paused() => controls.step_back(),
            Key::F4 => controls.set_rewinding(true),
            // The time of a match is not one machine's to change.
            Key::F5 | Key::F6 | Key::F7 | Key::F8 if is_online => {}
            Key::F6 => controls.step(),
            Key::F2 if self.dev.is_none() || is_online => return false,
            Key::F2 | Key::F3 | Key::F5 | Key::F7 | Key::F8 | Key::F11 if is_repeat => {}
            Key::F2 => self.dev.iter_mut().for_each(|dev| dev.mark(&mut self.driver)),
            Key::F3 => self.overlay.toggle(),
            Key::F5 => controls.toggle_pause(),
            Key::F7 => controls.change_speed(-1),
            Key::F8 => controls.change_speed(1),
            Key::F11 if let Some(shell) = &mut self.shell => shell.set_fullscreen(!shell.is_fullscreen()),
            Key::F9 if self.overlay.is_shown() => self.driver.renderer().lose_device(),
            Key::F10 if self.overlay.is_shown() => self.driver.renderer().lose_surface(),
            _ => return false,
        }
        true
    }
}

/// A layout with no Latin letters has none, and so goes by the key's place.
fn key_of_letter(letter: char) -> Option<Key> {
    if !letter.is_ascii_lowercase() {
        return None;
    }
    let Ok(Binding::Button(Button::Key(key))) = letter.to_ascii_uppercase().to_string().parse() else { return None };
    Some(key)
}

/// False for a shortcut, such as Ctrl+S or Cmd+V. Windows reports AltGr, which does type, as Ctrl with Alt.
fn is_typing(text: &str, modifiers: ModifiersState) -> bool {
    let is_alt_gr = cfg!(windows) && modifiers.alt_key();
    let is_shortcut = modifiers.super_key() || (modifiers.control_key() && !is_alt_gr);
    !is_shortcut || text == "\u{8}"
}

#[derive(Debug, PartialEq)]
enum Shortcut {
    Quit,
    Fullscreen,
}

/// What a menu would do, if the game had one. A layout with no Latin letters goes by the key's place.
fn mac_shortcut(modifiers: ModifiersState, place: PhysicalKey, letter: Option<char>) -> Option<Shortcut> {
    let is = |wanted: char, code: KeyCode| letter.filter(char::is_ascii).map_or(place == code, |it| it == wanted);
    match (modifiers.super_key(), modifiers.control_key()) {
        (true, false) if is('q', KeyCode::KeyQ) => Some(Shortcut::Quit),
        (true, true) if is('f', KeyCode::KeyF) => Some(Shortcut::Fullscreen),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_macs_shortcuts_go_by_a_latin_letter_and_otherwise_by_place() {
        let (cmd, both) = (ModifiersState::SUPER, ModifiersState::SUPER | ModifiersState::CONTROL);
        let press = |modifiers, code: KeyCode, letter| mac_shortcut(modifiers, code.into(), Some(letter));
        assert_eq!(press(cmd, KeyCode::KeyA, 'q'), Some(Shortcut::Quit));
        assert_eq!(press(cmd, KeyCode::KeyQ, 'й'), Some(Shortcut::Quit));
        assert_eq!(press(cmd, KeyCode::KeyQ, 'a'), None);
        assert_eq!([both, cmd].map(|held| press(held, KeyCode::KeyF, 'f')), [Some(Shortcut::Fullscreen), None]);
    }
}
