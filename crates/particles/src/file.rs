//! The fields of an effect's file.

use serde::Deserialize;
use truetick_core::limits::Limit;
use truetick_core::{Color, Vec2};

pub(crate) const PARTICLES: Limit = Limit::new(1 << 22, "particles alive at once");
/// `particles.wgsl` has the same number.
const STOPS: Limit = Limit::new(16, "stops in a curve");
/// In seconds.
const LONGEST_LIFE: f32 = 3600.0;

/// Lengths are pixels, times are seconds, and angles are degrees clockwise from the right.
#[derive(Clone, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Fields {
    pub(crate) picture: Option<String>,
    pub(crate) clip: Option<String>,
    pub(crate) additive: bool,
    pub(crate) count: u32,
    pub(crate) rate: f32,
    pub(crate) life: Span,
    pub(crate) from: Source,
    pub(crate) direction: f32,
    pub(crate) spread: f32,
    pub(crate) outward: bool,
    pub(crate) speed: Span,
    pub(crate) gravity: Vec2,
    pub(crate) drag: f32,
    pub(crate) rotation: Span,
    pub(crate) spin: Span,
    pub(crate) stretch: Option<f32>,
    pub(crate) size: Option<Span>,
    pub(crate) sizes: Vec<f32>,
    pub(crate) colors: Vec<Color>,
}

/// Each particle draws its own value from it.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(untagged, expecting = "expected a number, or a list of two")]
pub(crate) enum Span {
    One(f32),
    Between(Vec2),
}

/// Where particles are born, around their emitter.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Source {
    Circle(f32),
    Ring(f32),
    Rect(Vec2),
}

impl Default for Fields {
    fn default() -> Self {
        Self {
            picture: None,
            clip: None,
            additive: false,
            count: 20,
            rate: 0.0,
            life: Span::One(1.0),
            from: Source::Circle(0.0),
            direction: -90.0,
            spread: 360.0,
            outward: false,
            speed: Span::One(100.0),
            gravity: Vec2::ZERO,
            drag: 0.0,
            rotation: Span::One(0.0),
            spin: Span::One(0.0),
            stretch: None,
            size: None,
            sizes: vec![1.0],
            colors: vec![Color::WHITE],
        }
    }
}

impl Span {
    pub(crate) fn ends(self) -> Vec2 {
        match self {
            Self::One(value) => Vec2::splat(value),
            Self::Between(ends) => ends,
        }
    }
}

impl Source {
    pub(crate) fn extent(self) -> Vec2 {
        match self {
            Self::Circle(radius) | Self::Ring(radius) => Vec2::splat(radius),
            Self::Rect(size) => size / 2.0,
        }
    }
}

impl Fields {
    /// An error has the name of a field, and what is wrong with it.
    pub(crate) fn check(&self) -> Result<(), (&'static str, String)> {
        const HUGE: f32 = 1e9;
        let within = |name, value: Vec2, least: f32, most: f32| match value
            .to_array()
            .iter()
            .all(|it| (least..=most).contains(it))
        {
            true => Ok(()),
            false => Err((name, format!("it must be from {least} to {most}"))),
        };
        let of = |name| move |cause| (name, cause);
        within("life", self.life.ends(), 0.001, LONGEST_LIFE)?;
        within("rate", Vec2::splat(self.rate), 0.0, HUGE)?;
        within("drag", Vec2::splat(self.drag), 0.0, HUGE)?;
        let singles =
            [("direction", self.direction), ("spread", self.spread), ("stretch", self.stretch.unwrap_or(0.0))];
        let singles = singles.into_iter().chain(self.sizes.iter().map(|&size| ("sizes", size)));
        let spans = [("speed", self.speed), ("rotation", self.rotation), ("spin", self.spin)]
            .into_iter()
            .chain(self.size.map(|it| ("size", it)));
        let pairs = [("from", self.from.extent()), ("gravity", self.gravity)]
            .into_iter()
            .chain(spans.map(|(name, span)| (name, span.ends())));
        pairs
            .chain(singles.map(|(name, value)| (name, Vec2::splat(value))))
            .try_for_each(|(name, value)| within(name, value, -HUGE, HUGE))?;

        PARTICLES.check(self.count.into()).map_err(of("count"))?;
        PARTICLES.check((self.rate * self.life.ends().max_element()) as u64).map_err(of("rate"))?;
        for (name, stops) in [("sizes", self.sizes.len()), ("colors", self.colors.len())] {
            STOPS.check(stops as u64).map_err(of(name))?;
            if stops == 0 {
                return Err((name, "it needs at least one value".into()));
            }
        }
        if self.clip.is_some() && self.picture.is_none() {
            return Err(("clip", "it needs a `picture` that has the clip".into()));
        }
        Ok(())
    }
}
