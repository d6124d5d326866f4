//! What a window does otherwise on a desktop than in a browser.

use std::sync::{Arc, Mutex};

use glam::{UVec2, Vec2, vec2};
use truetick_core::Error;
use truetick_core::host::WindowOptions;
use truetick_core::host::platform::lock;
use winit::dpi::LogicalSize;
use winit::error::EventLoopError;
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::monitor::MonitorHandle;
use winit::window::{Fullscreen, Window, WindowAttributes};

use super::Host;
use crate::gpu::Wake;

/// Windows does, for as long as the title bar is held. That counts as a pause.
pub(super) const CAN_HOLD_THE_LOOP: bool = cfg!(windows);

/// What a title bar and a task bar take of a desktop, before the HiDPI factor.
const BARS: Vec2 = vec2(0.0, 80.0);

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
    Window::default_attributes()
        .with_inner_size(fitted(options.size.unwrap_or(canvas), monitor))
        .with_resizable(options.resizable)
        .with_fullscreen(options.fullscreen.then_some(Fullscreen::Borderless(None)))
}

pub(super) fn set_title(window: &Window, title: &str) {
    window.set_title(title);
}

/// Returns the size in the display's pixels where it is granted at once, since then no event follows.
pub(super) fn request_size(window: &Window, size: UVec2) -> Option<UVec2> {
    let granted = window.request_inner_size(fitted(size, window.current_monitor()))?;
    Some(UVec2::new(granted.width, granted.height))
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

/// `size`, or the largest of its shape that `monitor` has room for. The monitor's very own size is meant to cover it.
fn fitted(size: UVec2, monitor: Option<MonitorHandle>) -> LogicalSize<u32> {
    let is_covered =
        |monitor: &MonitorHandle| monitor.scale_factor() == 1.0 && monitor.size() == size.to_array().into();
    let monitor = monitor.filter(|monitor| !is_covered(monitor));
    let desktop = monitor.map(|monitor| monitor.size().to_logical::<f32>(monitor.scale_factor()));
    let room = desktop.map(|desktop| vec2(desktop.width, desktop.height) - BARS);
    let scale = room.filter(|room| room.min_element() > 0.0).map_or(1.0, |room| (room / size.as_vec2()).min_element());
    let size = (size.as_vec2() * scale.min(1.0)).round().as_uvec2().max(UVec2::ONE);
    LogicalSize::new(size.x, size.y)
}

pub(super) fn waker(events: &EventLoop<()>) -> Option<Wake> {
    let proxy = Mutex::new(events.create_proxy());
    Some(Arc::new(move || _ = lock(&proxy).send_event(())))
}
