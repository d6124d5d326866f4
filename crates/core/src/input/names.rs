//! Buttons as text, both ways. Saves hold these names, so every one of them must be read for ever.

use std::fmt;
use std::str::FromStr;

use super::{Binding, Button, Key, MouseButton, PadButton, Scroll, Tilt};
use crate::error::Error;
use crate::text_form::serde_as_text;

/// A variant's name as words: `PageUp` is `Page Up`, `Numpad1` is `Numpad 1`, and `F1` stays.
fn words(variant: impl fmt::Debug) -> String {
    let mut words = String::new();
    for letter in format!("{variant:?}").chars() {
        if !letter.is_lowercase() && words.ends_with(char::is_lowercase) {
            words.push(' ');
        }
        words.push(letter);
    }
    words
}

/// The one of `all` whose text or variant's name is `text`, in any case and with any separators.
fn find<T: Copy + fmt::Display + fmt::Debug>(
    kind: &'static str,
    text: &str,
    all: impl Iterator<Item = T> + Clone,
) -> Result<T, Error> {
    let squeeze = |text: &str| text.replace([' ', '_', '-'], "").to_lowercase();
    let wanted = squeeze(text);
    let found = all.clone().find(|it| squeeze(&it.to_string()) == wanted || squeeze(&format!("{it:?}")) == wanted);
    found.ok_or_else(|| Error::unknown_name(kind, text, all.map(|it| it.to_string())))
}

macro_rules! texts {
    ($($name:ty: $kind:literal, $all:expr, |$it:ident| $text:expr;)*) => {$(
        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                let $it = *self;
                f.pad(&$text)
            }
        }

        impl FromStr for $name {
            type Err = Error;

            fn from_str(text: &str) -> Result<Self, Error> {
                find($kind, text, $all)
            }
        }

        serde_as_text!($name);
    )*};
}

texts! {
    Key: "key", Key::all(), |key| words(key).trim_start_matches("Digit ");
    MouseButton: "mouse button", MouseButton::all(), |button| format!("Mouse {}", words(button));
    PadButton: "gamepad button", PadButton::all(), |button| format!("Pad {}", words(button));
    Tilt: "direction of a stick", Tilt::all(), |tilt| words(tilt);
    Scroll: "direction of the wheel", Scroll::all(), |scroll| words(scroll);
    Button: "button", Button::all(), |button| match button {
        Button::Key(key) => key.to_string(),
        Button::Mouse(button) => button.to_string(),
        Button::Pad(button) => button.to_string(),
    };
    Binding: "button", Binding::all(), |binding| match binding {
        Binding::Button(button) => button.to_string(),
        Binding::Stick(tilt) => tilt.to_string(),
        Binding::Wheel(scroll) => scroll.to_string(),
    };
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_binding_is_read_back_from_its_text() {
        let all: Vec<_> = Binding::all().collect();
        assert_eq!(all.len(), 107 + 5 + 17 + 8 + 4);
        for binding in all {
            assert_eq!(binding.to_string().parse::<Binding>().unwrap(), binding);
        }
    }
}
