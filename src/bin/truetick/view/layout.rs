//! Where the viewer's parts are, and their colours.

use truetick::prelude::*;

pub const CANVAS: Vec2 = vec2(1000.0, 620.0);
pub const MARGIN: f32 = 18.0;
pub const TOP: Area = Area { corner: Vec2::ZERO, size: vec2(740.0, 52.0) };
pub const STAGE: Area = Area { corner: vec2(0.0, 52.0), size: vec2(740.0, 468.0) };
pub const BOTTOM: Area = Area { corner: vec2(0.0, 520.0), size: vec2(740.0, 100.0) };
pub const SIDE: Area = Area { corner: vec2(740.0, 0.0), size: vec2(260.0, 620.0) };

pub const PANEL: Color = Color::hex(0x191c27);
pub const SIDE_PANEL: Color = Color::hex(0x13151e);
pub const GROOVE: Color = Color::hex(0x2e3448);
pub const BRIGHT: Color = Color::hex(0xeef1f8);
pub const DIM: Color = Color::hex(0x8e97b0);
pub const ACCENT: Color = Color::hex(0x6fdc9c);
pub const EVENT: Color = Color::hex(0xffc266);
pub const ERROR: Color = Color::hex(0x801820);

#[derive(Clone, Copy)]
pub struct Area {
    pub corner: Vec2,
    pub size: Vec2,
}

impl Area {
    pub fn contains(self, point: Vec2) -> bool {
        point.cmpge(self.corner).all() && point.cmplt(self.corner + self.size).all()
    }

    pub fn filled(self, color: Color) -> Shape<'static> {
        Shape::rect(self.corner, self.size).color(color)
    }
}

/// Small text, cut short after `most` letters.
pub fn label(text: &str, most: usize) -> Text<'_> {
    match text.char_indices().nth(most) {
        Some((end, _)) => Text::new(format!("{}…", &text[..end])),
        None => Text::new(text),
    }
    .size(12.0)
    .color(DIM)
}
