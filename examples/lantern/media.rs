//! Every picture and sound, loaded once so that a missing file fails at the start.

use serde::{Deserialize, Serialize};
use truetick::prelude::*;

use super::gifts::Gift;
use super::shadow::Kind;

pub const CREAM: Color = Color::hex(0xFFF3DC);
pub const GOLD: Color = Color::hex(0xFFD45E);
pub const FIRE: Color = Color::hex(0xFF8A3C);
pub const RED: Color = Color::hex(0xFF4A62);
pub const LILAC: Color = Color::hex(0xB996F2);
pub const ICE: Color = Color::hex(0x74CBF5);
pub const INK: Color = Color::hex(0x0E0820);

#[derive(Clone, Serialize, Deserialize)]
pub struct Media {
    pub idle: Clip,
    pub run: Clip,
    pub dash: Clip,
    pub fall: Clip,
    /// In the order of `Kind::ALL`.
    pub shadows: Vec<ShadowClips>,
    /// In the order of `Gift::ALL`.
    pub icons: Vec<Region>,
    pub ember: Clip,
    pub orb: Clip,
    pub flame: Clip,
    pub firefly: Clip,
    pub heart: Region,
    pub no_heart: Region,
    pub crescent: Region,
    pub sun: Region,
    pub spark: Effect,
    pub ring: Effect,
    pub motes: Effect,
    pub glow: Image,
    pub ground: Image,
    pub hills: Image,
    pub moon: Image,
    pub panel: Image,
    pub font: Font,
    pub dusk: Timeline,
    pub sounds: Sounds,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct ShadowClips {
    pub walk: Clip,
    pub warn: Clip,
    pub attack: Clip,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Sounds {
    pub lullaby: Music,
    pub night: Music,
    pub dash: Sound,
    pub banish: Sound,
    pub thud: Sound,
    pub ember: Sound,
    pub hurt: Sound,
    pub shot: Sound,
    pub select: Sound,
    pub growl: Sound,
    pub flare: Sound,
    pub gift: Sound,
    pub fall: Sound,
    pub dawn: Sound,
}

impl Media {
    pub fn load(ctx: &Context) -> Result<Self, Error> {
        let bearer: Sheet = ctx.load("bearer.aseprite")?;
        let things: Sheet = ctx.load("things.aseprite")?;
        let still = |name| things.clip(name).map(|clip| clip.sample(Time::ZERO));
        Ok(Self {
            idle: bearer.clip("idle")?,
            run: bearer.clip("run")?,
            dash: bearer.clip("dash")?,
            fall: bearer.clip("fall")?,
            shadows: Kind::ALL
                .iter()
                .map(|kind| ShadowClips::load(ctx, kind.traits().file))
                .collect::<Result<_, _>>()?,
            icons: Gift::ALL.iter().map(|gift| still(gift.card().icon)).collect::<Result<_, _>>()?,
            ember: things.clip("ember")?,
            orb: things.clip("orb")?,
            flame: things.clip("flame")?,
            firefly: things.clip("firefly")?,
            heart: still("heart")?,
            no_heart: still("no heart")?,
            crescent: still("moon")?,
            sun: still("sun")?,
            spark: ctx.load("spark.toml")?,
            ring: ctx.load("ring.toml")?,
            motes: ctx.load("motes.toml")?,
            glow: ctx.load("glow.png")?,
            ground: ctx.load("ground.png")?,
            hills: ctx.load("hills.png")?,
            moon: ctx.load("moon.png")?,
            panel: ctx.load("panel.png")?,
            font: ctx.load("pixel.ttf")?,
            dusk: ctx.load("dusk.keys")?,
            sounds: Sounds::load(ctx)?,
        })
    }

    /// A pool of light.
    pub fn light(&self, at: Vec2, radius: f32, color: Color) -> Sprite {
        Sprite::new(&self.glow).at(at).size(Vec2::splat(2.0 * radius)).tint(color).additive(true)
    }
}

impl ShadowClips {
    fn load(ctx: &Context, file: &str) -> Result<Self, Error> {
        let sheet: Sheet = ctx.load(file)?;
        let or_walk = |name| sheet.clip(name).or_else(|_| sheet.clip("walk"));
        Ok(Self { walk: sheet.clip("walk")?, warn: or_walk("warn")?, attack: or_walk("attack")? })
    }
}

impl Sounds {
    fn load(ctx: &Context) -> Result<Self, Error> {
        let load = |file| ctx.load(format!("audio/{file}"));
        Ok(Self {
            lullaby: ctx.load("audio/lullaby.ogg")?,
            night: ctx.load("audio/night.ogg")?,
            dash: load("dash.wav")?,
            banish: load("banish.wav")?,
            thud: load("thud.wav")?,
            ember: load("ember.wav")?,
            hurt: load("hurt.wav")?,
            shot: load("shot.wav")?,
            select: load("select.wav")?,
            growl: load("growl.ogg")?,
            flare: load("flare.ogg")?,
            gift: load("gift.ogg")?,
            fall: load("fall.ogg")?,
            dawn: load("dawn.ogg")?,
        })
    }
}
