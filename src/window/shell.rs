//! The window itself: opening it, changing it, and what state it is in.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use glam::{UVec2, Vec2, uvec2};
use truetick_core::host::platform::Instant;
use truetick_core::host::{TimeControls, Viewport, WindowOptions, WindowRequest};
use truetick_core::{Error, Image, Key, Rect};
use winit::event_loop::ActiveEventLoop;
use winit::keyboard::ModifiersState;
use winit::window::{Icon, Window, WindowAttributes};

use super::event_times::EventTimes;
use super::pointer::Pointer;
use super::system;

/// No event tells of a new refresh rate, or on every platform of minimising, so the system is asked this often.
pub(super) const ASK_EVERY: Duration = Duration::from_millis(250);
/// A larger icon is scaled down: no desktop shows it, and X11 sends it in one request.
const ICON_SIDE: u32 = 256;

pub(super) struct Shell {
    pub(super) window: Arc<Window>,
    /// In the display's pixels.
    pub(super) size: UVec2,
    pub(super) cursor: Option<Vec2>,
    pub(super) pointer: Pointer,
    /// The keys that are down, by their place. Each has the key as which logic was told of it.
    pub(super) keys: BTreeMap<Key, Key>,
    pub(super) clipboard: system::Clipboard,
    #[cfg(feature = "accessibility")]
    pub(super) reader: super::reader::Reader,
    pub(super) is_focused: bool,
    pub(super) is_occluded: bool,
    pub(super) modifiers: ModifiersState,
    pub(super) event_times: EventTimes,
    is_minimised: bool,
    /// The size that the game asked for during fullscreen.
    deferred_size: Option<UVec2>,
    /// Where text is typed through an input method, in canvas pixels.
    text_field: Option<Rect>,
    vsync: bool,
    refresh: Option<f64>,
    /// `None` when an event has made the answers stale.
    pub(super) asked: Option<Instant>,
}

#[derive(Clone, Copy)]
pub(super) struct State {
    pub(super) size: UVec2,
    pub(super) scale_factor: f32,
    pub(super) is_visible: bool,
    pub(super) is_focused: bool,
    pub(super) vsync: bool,
    pub(super) refresh: Option<f64>,
}

impl Shell {
    /// It starts hidden, so that it is not seen empty while the GPU is connected.
    pub(super) fn open(
        events: &ActiveEventLoop,
        options: &WindowOptions,
        attributes: WindowAttributes,
    ) -> Result<Self, Error> {
        let attributes = attributes.with_title(printable(&options.title)).with_visible(false);
        let window = Arc::new(events.create_window(attributes).map_err(Error::window)?);
        let size = window.inner_size();
        Ok(Self {
            event_times: EventTimes::new(&window),
            #[cfg(feature = "accessibility")]
            reader: super::reader::Reader::new(events, &window),
            window,
            size: uvec2(size.width, size.height),
            cursor: None,
            pointer: Pointer::default(),
            keys: BTreeMap::new(),
            clipboard: system::Clipboard::default(),
            is_focused: false,
            is_occluded: false,
            modifiers: ModifiersState::empty(),
            is_minimised: false,
            deferred_size: None,
            text_field: None,
            vsync: options.vsync,
            refresh: None,
            asked: None,
        })
    }

    pub(super) fn state(&self) -> State {
        State {
            size: self.size,
            scale_factor: self.window.scale_factor() as f32,
            is_visible: self.size.min_element() > 0 && !system::is_occluded(self.is_occluded) && !self.is_minimised,
            is_focused: self.is_focused,
            vsync: self.vsync,
            refresh: self.refresh,
        }
    }

    /// Keeps its own state and the clock's hint up to date.
    pub(super) fn watch(&mut self, now: Instant, time_controls: &mut TimeControls) {
        // Asking can take a round trip to the display server, which a window in use should not pay again and again.
        // The focus can return while it still counts as minimised.
        let is_in_use = self.is_focused && !self.is_minimised;
        if self.asked.is_some_and(|asked| is_in_use || now < asked + ASK_EVERY) {
            return;
        }
        self.asked = Some(now);
        self.is_minimised = self.window.is_minimized() == Some(true);
        let millihertz = self.window.current_monitor().and_then(|monitor| monitor.refresh_rate_millihertz());
        let refresh = millihertz.filter(|&rate| rate > 0).map(|rate| f64::from(rate) / 1000.0);
        if std::mem::replace(&mut self.refresh, refresh) != refresh {
            time_controls.set_refresh_hint(refresh);
        }
    }

    pub(super) fn grant(&mut self, request: WindowRequest, viewport: Viewport) {
        match request {
            WindowRequest::Title(title) => system::set_title(&self.window, &printable(&title)),
            WindowRequest::Fullscreen(fullscreen) => self.set_fullscreen(fullscreen),
            WindowRequest::Vsync(vsync) => self.vsync = vsync,
            WindowRequest::Cursor(cursor) => self.pointer.set_look(&self.window, cursor),
            WindowRequest::CursorImage(image, hotspot) => self.pointer.set_picture(image, hotspot),
            WindowRequest::CursorConfined(confined) => self.pointer.wants_confining = confined,
            WindowRequest::Size(size) => self.set_size(size),
            WindowRequest::Icon(image) => self.window.set_window_icon(icon(&image)),
            WindowRequest::Copy(text) => self.clipboard.set(text),
            WindowRequest::TextInput(field) if field != self.text_field => {
                if field.is_some() != std::mem::replace(&mut self.text_field, field).is_some() {
                    system::allow_text(&self.window, field.is_some());
                }
                self.place_text_field(viewport);
            }
            WindowRequest::TextInput(_) | WindowRequest::Scaling(_) | WindowRequest::MaxFps(_) => {}
        }
    }

    /// Tells the input method where its choices go.
    pub(super) fn place_text_field(&self, viewport: Viewport) {
        let Some(field) = self.text_field else { return };
        let [start, end] = [field.position, field.end()].map(|corner| viewport.to_window(corner));
        system::place_text(&self.window, Rect::from_corners(start, end));
    }

    fn set_size(&mut self, size: UVec2) {
        if self.is_fullscreen() {
            self.deferred_size = Some(size);
        } else if let Some(granted) = system::request_size(&self.window, size) {
            self.size = granted;
        }
    }

    pub(super) fn is_fullscreen(&self) -> bool {
        system::is_fullscreen(&self.window)
    }

    pub(super) fn set_fullscreen(&mut self, fullscreen: bool) {
        if fullscreen != self.is_fullscreen() {
            system::set_fullscreen(&self.window, fullscreen);
        }
        if let Some(size) = self.deferred_size.take() {
            self.set_size(size);
        }
    }
}

fn icon(image: &Image) -> Option<Icon> {
    let step = image.width().max(image.height()).div_ceil(ICON_SIDE);
    let (width, height) = (image.width().div_ceil(step), image.height().div_ceil(step));
    let rgba = (0..height).flat_map(|y| (0..width).flat_map(move |x| image.pixel(x * step, y * step)));
    Icon::from_rgba(rgba.collect(), width, height).ok()
}

/// winit panics on a NUL in a title, and Wayland closes the connection on a very long one.
fn printable(title: &str) -> String {
    title.chars().filter(|letter| !letter.is_control()).take(250).collect()
}
