//! What a window does otherwise on a desktop than in a browser.

use std::cell::OnceCell;
use std::sync::{Arc, Mutex};

use glam::{UVec2, Vec2, vec2};
use truetick_core::host::platform::lock;
use truetick_core::host::{Driver, WindowOptions};
use truetick_core::{Error, Rect};
use winit::dpi::{LogicalSize, PhysicalPosition, PhysicalSize};
use winit::error::EventLoopError;
use winit::event::KeyEvent;
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::keyboard::ModifiersState;
use winit::monitor::MonitorHandle;
use winit::platform::modifier_supplement::KeyEventExtModifierSupplement;
use winit::raw_window_handle::{HasDisplayHandle, RawDisplayHandle};
use winit::window::{Fullscreen, Window, WindowAttributes};

use super::Host;
use crate::gpu::Wake;
use crate::system::System;

/// Windows does, for as long as the title bar is held. That counts as a pause, except in a match.
pub(super) const CAN_HOLD_THE_LOOP: bool = cfg!(windows);

/// What a title bar and a task bar take of a desktop, before the HiDPI factor. It is never more than a tenth.
const BARS: f32 = 80.0;

pub(super) fn event_loop() -> Result<EventLoop<()>, Error> {
    let has_none = |name| std::env::var_os(name).is_none_or(|value| value.is_empty());
    if cfg!(target_os = "linux") && ["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"].into_iter().all(has_none) {
        return Err(Error::window(
            "there is no display (neither DISPLAY nor WAYLAND_DISPLAY is set). With --headless --ticks N --screenshot FILE.png a game runs without one",
        ));
    }
    let mut builder = EventLoop::builder();
    // That menu's Cmd+Q ends the process without asking the game.
    #[cfg(target_os = "macos")]
    winit::platform::macos::EventLoopBuilderExtMacOS::with_default_menu(&mut builder, false);
    builder.build().map_err(Error::window)
}

pub(super) fn run(events: EventLoop<()>, mut host: Host) -> Result<(), Error> {
    let ran = events.run_app(&mut host).map_err(|cause| match cause {
        EventLoopError::ExitFailure(_) => Error::window("the display server has gone"),
        other => Error::window(other),
    });
    if let Some(panic) = host.panic.take() {
        std::panic::resume_unwind(panic);
    }
    host.close();
    std::mem::replace(&mut host.outcome, Ok(())).and(ran)
}

/// After a panic the game is not fit to finish. It only cleans up, as the panic goes on.
pub(super) fn exit(host: &mut Host) {
    if host.panic.is_none() {
        host.close();
    }
}

pub(super) fn attributes(events: &ActiveEventLoop, options: &WindowOptions, canvas: UVec2) -> WindowAttributes {
    let monitor = events.primary_monitor().or_else(|| events.available_monitors().next());
    let attributes = Window::default_attributes();
    // A desktop finds a program's icon and launcher by this name.
    #[cfg(target_os = "linux")]
    let attributes = {
        let program = std::env::current_exe().unwrap_or_default();
        let name = program.file_stem().unwrap_or_default().to_string_lossy();
        winit::platform::wayland::WindowAttributesExtWayland::with_name(attributes, &*name, &*name)
    };
    attributes
        .with_inner_size(fitted(options.size.unwrap_or(canvas), monitor, events))
        .with_resizable(options.resizable)
        .with_fullscreen(options.fullscreen.then_some(Fullscreen::Borderless(None)))
}

pub(super) fn set_title(window: &Window, title: &str) {
    window.set_title(title);
}

/// Returns the size in the display's pixels where it is granted at once, since then no event follows.
pub(super) fn request_size(window: &Window, size: UVec2) -> Option<UVec2> {
    let granted = window.request_inner_size(fitted(size, window.current_monitor(), window))?;
    Some(UVec2::new(granted.width, granted.height))
}

pub(super) fn allow_text(window: &Window, is_on: bool) {
    window.set_ime_allowed(is_on);
}

/// `field` is in the display's pixels.
pub(super) fn place_text(window: &Window, field: Rect) {
    let (corner, size) = (field.position.as_ivec2(), field.size.as_uvec2());
    window.set_ime_cursor_area(PhysicalPosition::new(corner.x, corner.y), PhysicalSize::new(size.x, size.y));
}

/// A desktop has no page. It tells of all such things by events.
pub(super) fn follow_page(_: &mut Driver<System>) {}

/// It is opened when it is first used, and then kept, since on X11 what was copied lasts only as long as it does.
#[derive(Default)]
pub(super) struct Clipboard(OnceCell<Option<arboard::Clipboard>>);

impl Clipboard {
    pub(super) fn get(&mut self) -> String {
        self.open().and_then(|clipboard| clipboard.get_text().ok()).unwrap_or_default()
    }

    pub(super) fn set(&mut self, text: String) {
        if let Some(Err(cause)) = self.open().map(|clipboard| clipboard.set_text(text)) {
            log::warn!("cannot copy: {cause}");
        }
    }

    fn open(&mut self) -> Option<&mut arboard::Clipboard> {
        self.0.get_or_init(|| arboard::Clipboard::new().inspect_err(|cause| log::warn!("no clipboard: {cause}")).ok());
        self.0.get_mut()?.as_mut()
    }
}

pub(super) fn is_occluded(as_reported: bool) -> bool {
    as_reported
}

pub(super) fn is_fullscreen(window: &Window) -> bool {
    window.fullscreen().is_some()
}

pub(super) fn set_fullscreen(window: &Window, is_on: bool) {
    window.set_fullscreen(is_on.then_some(Fullscreen::Borderless(None)));
}

fn fitted(size: UVec2, monitor: Option<MonitorHandle>, display: &impl HasDisplayHandle) -> LogicalSize<f32> {
    // Wayland rounds a monitor's factor up, so that 125% would count as 200%.
    let is_wayland = display.display_handle().is_ok_and(|it| matches!(it.as_raw(), RawDisplayHandle::Wayland(_)));
    let fitted = monitor.map_or(size.as_vec2(), |monitor| {
        let factor = if is_wayland { 1.0 } else { monitor.scale_factor() as f32 };
        fitted_to(size.as_vec2(), vec2(monitor.size().width as f32, monitor.size().height as f32), factor)
    });
    LogicalSize::new(fitted.x, fitted.y)
}

/// `size`, or the largest of its shape that fits a monitor of that many `pixels`. That very size is meant to cover it.
fn fitted_to(size: Vec2, pixels: Vec2, factor: f32) -> Vec2 {
    let desktop = pixels / factor;
    if size == pixels {
        return desktop;
    }
    let room = desktop - vec2(0.0, BARS.min(desktop.y / 10.0));
    let scale = if room.min_element() > 0.0 { (room / size).min_element().min(1.0) } else { 1.0 };
    (size * scale).max(Vec2::ONE)
}

pub(super) fn waker(events: &EventLoop<()>) -> Wake {
    let proxy = Mutex::new(events.create_proxy());
    Arc::new(move || _ = lock(&proxy).send_event(()))
}

/// What the key types by itself.
pub(super) fn plain_letter(event: &KeyEvent, _: ModifiersState) -> Option<char> {
    event.key_without_modifiers().to_text()?.parse().ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_window_shrinks_only_as_far_as_the_bars_need() {
        let pixels = |size: Vec2, monitor: Vec2, factor: f32| (fitted_to(size, monitor, factor) * factor).round();
        let deck = vec2(1280.0, 800.0);
        assert_eq!(pixels(vec2(1280.0, 720.0), deck, 4.5), vec2(1280.0, 720.0));
        assert_eq!(pixels(deck, deck, 4.5), deck);
        assert_eq!(pixels(vec2(1100.0, 1100.0), vec2(1920.0, 1080.0), 1.0), vec2(1000.0, 1000.0));
        assert_eq!(pixels(vec2(640.0, 360.0), vec2(3840.0, 2160.0), 2.0), vec2(1280.0, 720.0));
    }
}
