//! The keyboard's whole layout, which X11 tells. winit tells only of keys that are pressed.

use truetick_core::Key;
use winit::keyboard::PhysicalKey;
use winit::platform::scancode::PhysicalKeyExtScancode;
use winit::raw_window_handle::{HasWindowHandle, RawWindowHandle};
use winit::window::Window;
use x11rb::connection::Connection;
use x11rb::protocol::xproto::ConnectionExt;

use super::keys;

/// What each key types in the first layout, as far as that is known.
pub(super) fn letters(window: &Window) -> Vec<(Key, char)> {
    let is_x11 = window.window_handle().is_ok_and(|handle| matches!(handle.as_raw(), RawWindowHandle::Xlib(_)));
    is_x11.then(ask_server).flatten().unwrap_or_default()
}

fn ask_server() -> Option<Vec<(Key, char)>> {
    let (server, _) = x11rb::connect(None).ok()?;
    let (first, last) = (server.setup().min_keycode, server.setup().max_keycode);
    let mapping = server.get_keyboard_mapping(first, last.checked_sub(first)?).ok()?.reply().ok()?;
    let symbols = mapping.keysyms.iter().step_by(usize::from(mapping.keysyms_per_keycode).max(1));
    let letter = |(keycode, &symbol): (u8, &u32)| {
        let scancode = u32::from(keycode).checked_sub(keys::X11_KEYCODE_OFFSET)?;
        let PhysicalKey::Code(code) = PhysicalKey::from_scancode(scancode) else { return None };
        // The first symbols are Latin-1.
        Some((keys::key(code)?, char::from(u8::try_from(symbol).ok()?)))
    };
    Some((first..last).zip(symbols).filter_map(letter).collect())
}
