//! winit's keys and buttons, as ours.

use truetick_core::{Key, MouseButton};
use winit::event::MouseButton as WinitButton;
use winit::keyboard::KeyCode;

/// X11 numbers a key this much higher than the kernel does.
#[cfg(target_os = "linux")]
pub(super) const X11_KEYCODE_OFFSET: u32 = 8;

macro_rules! keys {
    ($($theirs:ident $ours:ident),*; $($same:ident),*,) => {
        pub(super) fn key(code: KeyCode) -> Option<Key> {
            match code {
                $(KeyCode::$theirs => Some(Key::$ours),)*
                $(KeyCode::$same => Some(Key::$same),)*
                _ => None,
            }
        }
    };
}

keys! {
    KeyA A, KeyB B, KeyC C, KeyD D, KeyE E, KeyF F, KeyG G, KeyH H, KeyI I, KeyJ J, KeyK K, KeyL L, KeyM M, KeyN N,
    KeyO O, KeyP P, KeyQ Q, KeyR R, KeyS S, KeyT T, KeyU U, KeyV V, KeyW W, KeyX X, KeyY Y, KeyZ Z, ArrowLeft Left,
    ArrowRight Right, ArrowUp Up, ArrowDown Down;
    Digit0, Digit1, Digit2, Digit3, Digit4, Digit5, Digit6, Digit7, Digit8, Digit9, Space, Enter, Escape, Tab,
    Backspace, Delete, Insert, Home, End, PageUp, PageDown, ShiftLeft, ShiftRight, ControlLeft, ControlRight,
    AltLeft, AltRight, SuperLeft, SuperRight, CapsLock, Minus, Equal, BracketLeft, BracketRight, Backslash,
    Semicolon, Quote, Backquote, Comma, Period, Slash, IntlBackslash, F1, F2, F3, F4, F5, F6, F7, F8, F9, F10, F11,
    F12, Numpad0, Numpad1, Numpad2, Numpad3, Numpad4, Numpad5, Numpad6, Numpad7, Numpad8, Numpad9, NumpadAdd,
    NumpadSubtract, NumpadMultiply, NumpadDivide, NumpadDecimal, NumpadEnter, NumLock, ScrollLock, PrintScreen,
    Pause, ContextMenu, IntlRo, IntlYen,
}

pub(super) fn mouse_button(button: WinitButton) -> Option<MouseButton> {
    match button {
        WinitButton::Left => Some(MouseButton::Left),
        WinitButton::Right => Some(MouseButton::Right),
        WinitButton::Middle => Some(MouseButton::Middle),
        WinitButton::Back => Some(MouseButton::Back),
        WinitButton::Forward => Some(MouseButton::Forward),
        WinitButton::Other(_) => None,
    }
}
