//! What a window does otherwise in a browser than on a desktop. It is a canvas that fills the page.

use std::sync::Arc;

use glam::{UVec2, vec2};
use truetick_core::host::render::DrawList;
use truetick_core::host::{Driver, WindowOptions};
use truetick_core::{Error, Rect};
use winit::event::KeyEvent;
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::keyboard::ModifiersState;
use winit::platform::web::{EventLoopExtWebSys, WindowAttributesExtWebSys};
use winit::window::{Window, WindowAttributes};

use super::Host;
use super::shell::Shell;
use crate::gpu::{Gpu, Wake};
use crate::process::{self, Report, page};
use crate::system::System;

/// A page that is hidden gets no frames. That counts as a pause, except in a match.
pub(super) const CAN_HOLD_THE_LOOP: bool = true;

pub(super) fn event_loop() -> Result<EventLoop<()>, Error> {
    EventLoop::new().map_err(Error::window)
}

pub(super) fn run(events: EventLoop<()>, host: Host) -> Result<(), Error> {
    events.spawn_app(host);
    Ok(())
}

pub(super) fn exit(host: &mut Host) {
    if host.outcome.is_ok() {
        host.outcome = leave_last_picture(host);
    }
    host.close();
    process::report(host.outcome.as_ref().map_or_else(|error| Report::Failed(error), |()| Report::Ended));
}

/// A page outlasts its game, and shows the end of the last tick.
fn leave_last_picture(host: &mut Host) -> Result<(), Error> {
    let Some(state) = host.shell.as_ref().map(Shell::state).filter(|state| state.is_visible) else { return Ok(()) };
    let how = host.presenting(state);
    let Some(size) = host.driver.renderer().acquire(state.size, how)? else { return Ok(()) };
    host.driver.time_controls().stop_at(1.0);
    let present = |gpu: &mut Gpu, list: &DrawList, started| gpu.present(list, started, || {});
    host.driver.show(size, state.scale_factor, host.real_time(), |_, _, _| {}, present)?;
    page::keep_picture();
    Ok(())
}

pub(super) fn attributes(_: &ActiveEventLoop, options: &WindowOptions, _: UVec2) -> WindowAttributes {
    page::set_fullscreen(options.fullscreen);
    let canvas = page::input_canvas();
    page::add_text_field(&canvas);
    Window::default_attributes().with_canvas(Some(canvas))
}

pub(super) fn set_title(_: &Window, title: &str) {
    page::set_title(title);
}

/// The size is the page's to choose.
pub(super) fn request_size(_: &Window, _: UVec2) -> Option<UVec2> {
    None
}

pub(super) fn allow_text(_: &Window, is_on: bool) {
    page::allow_text(is_on);
}

/// `field` is in the display's pixels.
pub(super) fn place_text(_: &Window, field: Rect) {
    page::place_text(field.position.x, field.position.y, field.size.x, field.size.y);
}

/// Tells the game what winit has no events for.
pub(super) fn follow_page(driver: &mut Driver<System>) {
    let [left, top, right, bottom] = [0, 1, 2, 3].map(page::inset);
    driver.set_insets(vec2(left, top), vec2(right, bottom));
    if let Some(text) = page::take_composing() {
        driver.set_composing(&text);
    }
}

#[derive(Default)]
pub(super) struct Clipboard(());

impl Clipboard {
    /// The browser pastes into the page's own field, which types it.
    pub(super) fn get(&mut self) -> String {
        String::new()
    }

    pub(super) fn set(&mut self, text: String) {
        page::copy(&text);
    }
}

/// winit reads only the first of the changes that a browser reports at once, so it can miss that an iframe has come
/// into view.
pub(super) fn is_occluded(_as_reported: bool) -> bool {
    page::is_hidden()
}

pub(super) fn is_fullscreen(_: &Window) -> bool {
    page::is_fullscreen()
}

pub(super) fn set_fullscreen(_: &Window, is_on: bool) {
    page::set_fullscreen(is_on);
}

pub(super) fn waker(events: &EventLoop<()>) -> Wake {
    let proxy = events.create_proxy();
    Arc::new(move || _ = proxy.send_event(()))
}

/// What the key types by itself. A page is told only what it types with the modifiers, of which Ctrl and Cmd change nothing.
pub(super) fn plain_letter(event: &KeyEvent, modifiers: ModifiersState) -> Option<char> {
    event.logical_key.to_text().filter(|_| !modifiers.shift_key() && !modifiers.alt_key())?.parse().ok()
}
