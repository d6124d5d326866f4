//! Text objects, in the built-in font.

use truetick_core::{Color, Frame};
use truetick_text::{Align, Text};

use crate::MapObject;
use crate::object::Label;

pub(super) fn draw(frame: &mut Frame, object: &MapObject, label: &Label, tint: Color, z: i32) {
    let (own, tint) = (<[u8; 4]>::from(label.color), <[u8; 4]>::from(tint));
    let [r, g, b, a] = std::array::from_fn(|part| (u16::from(own[part]) * u16::from(tint[part]) / 255) as u8);
    let align = match label.anchor.x {
        0.0 => Align::Left,
        1.0 => Align::Right,
        _ => Align::Center,
    };
    let mut text = Text::new(&label.text).size(label.size).color(Color::rgba(r, g, b, a)).align(align).z(z);
    if label.wraps {
        text = text.wrap(object.size().x);
    }
    frame.transform(object.transform, |frame| frame.draw(text.pivot(label.anchor).at(label.anchor * object.size())));
}
