//! The mouse's pointer: its look, and whether it may leave the window.

use glam::{UVec2, Vec2};
use truetick_core::host::Viewport;
use truetick_core::{Cursor, Image};
use winit::event_loop::ActiveEventLoop;
use winit::window::{CursorGrabMode, CursorIcon, CustomCursor, CustomCursorSource, Window};

/// Browsers show no larger pointer.
const LONGEST_SIDE: u32 = 128;

#[derive(Default)]
pub(super) struct Pointer {
    /// With its hotspot.
    picture: Option<(Image, Vec2)>,
    /// The factor at which the window has that picture.
    shown_scale: Option<u32>,
    pub(super) wants_confining: bool,
    is_confined: bool,
}

impl Pointer {
    pub(super) fn set_look(&mut self, window: &Window, cursor: Cursor) {
        self.picture = None;
        window.set_cursor_visible(cursor != Cursor::Hidden);
        window.set_cursor(match cursor {
            Cursor::Hand => CursorIcon::Pointer,
            Cursor::Crosshair => CursorIcon::Crosshair,
            Cursor::Text => CursorIcon::Text,
            Cursor::Grab => CursorIcon::Grab,
            _ => CursorIcon::Default,
        });
    }

    pub(super) fn set_picture(&mut self, image: Image, hotspot: Vec2) {
        let picture = Some((image, hotspot));
        if picture != self.picture {
            (self.picture, self.shown_scale) = (picture, None);
        }
    }

    /// Brings the window up to date. Without the focus the pointer is free, or no other window could be used.
    pub(super) fn update(&mut self, events: &ActiveEventLoop, window: &Window, viewport: Viewport, has_focus: bool) {
        let confines = self.wants_confining && has_focus;
        let mode = if confines { CursorGrabMode::Confined } else { CursorGrabMode::None };
        // It fails while the window manager has the pointer, and is then tried again.
        if confines != self.is_confined && window.set_cursor_grab(mode).is_ok() {
            self.is_confined = confines;
        }
        let Some((image, hotspot)) = &self.picture else { return };
        let pixels = (viewport.to_window(Vec2::X) - viewport.to_window(Vec2::ZERO)).x;
        // These systems scale a pointer for the display themselves.
        let is_in_points = cfg!(any(target_os = "macos", target_family = "wasm"));
        let scale = (if is_in_points { pixels / window.scale_factor() as f32 } else { pixels }).round().max(1.0) as u32;
        if self.shown_scale.replace(scale) != Some(scale)
            && let Some(source) = scaled(image, *hotspot, scale)
        {
            window.set_cursor(events.create_custom_cursor(source));
            window.set_cursor_visible(true);
        }
    }
}

fn scaled(image: &Image, hotspot: Vec2, scale: u32) -> Option<CustomCursorSource> {
    let longest = image.width().max(image.height());
    let scale = scale.min(LONGEST_SIDE / longest).max(1) as f32 * (LONGEST_SIDE as f32 / longest as f32).min(1.0);
    let size = (image.size() * scale).as_uvec2().max(UVec2::ONE);
    let pixel = |x: u32, y: u32| image.pixel((x as f32 / scale) as u32, (y as f32 / scale) as u32);
    let rgba: Vec<u8> = (0..size.y).flat_map(|y| (0..size.x).flat_map(move |x| pixel(x, y))).collect();
    let hotspot = (hotspot * scale).as_uvec2().min(size - 1);
    CustomCursor::from_rgba(rgba, size.x as u16, size.y as u16, hotspot.x as u16, hotspot.y as u16).ok()
}
