//! The pictures, the font and the sounds.

use serde::{Deserialize, Serialize};
use truetick::prelude::*;

pub const INK: Color = Color::hex(0x2b1f3d);
pub const CREAM: Color = Color::hex(0xfff3dc);
pub const GOLD: Color = Color::hex(0xffd45e);
pub const ORANGE: Color = Color::hex(0xf78c45);
pub const RED: Color = Color::hex(0xf2566a);
pub const LILAC: Color = Color::hex(0xb996f2);

#[derive(Clone, Serialize, Deserialize)]
pub struct Media {
    pub idle: Clip,
    pub run: Clip,
    pub jump: Clip,
    pub puff: Clip,
    font: Font,
}

impl Media {
    pub fn load(ctx: &Context) -> AppResult<Self> {
        let fox: Sheet = ctx.load("hero.aseprite")?;
        Ok(Self {
            idle: fox.clip("idle")?,
            run: fox.clip("run")?,
            jump: fox.clip("jump")?,
            puff: Clip::new(Sheet::grid(&ctx.load("dust.png")?, 6, 1)?.frames(), Time::from_millis(60))?,
            font: ctx.load("lantern/pixel.ttf")?,
        })
    }

    /// The font is sharp at multiples of 8.
    pub fn write(&self, frame: &mut Frame, words: &str, at: Vec2, size: f32, align: Align, color: Color) {
        let text = || Text::new(words).font(&self.font).size(size).align(align);
        let ink = INK.faded(f32::from(color.a) / 255.0);
        for side in [Vec2::NEG_X, Vec2::X, Vec2::NEG_Y, Vec2::Y, Vec2::ONE] {
            frame.draw(text().at(at + side * size / 8.0).color(ink));
        }
        frame.draw(text().at(at).color(color));
    }
}

/// The cache keeps a sound from its first use on.
pub fn play(ctx: &mut Context, name: &str, pitch: f32) -> AppResult {
    let sound: Sound = ctx.load(format!("platformer/audio/{name}.wav"))?;
    ctx.play(Play::new(&sound).pitch(pitch));
    Ok(())
}
