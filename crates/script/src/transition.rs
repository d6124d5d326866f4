//! Going from one scene to the next.

use serde::{Deserialize, Serialize};
use truetick_core::{Color, Draw, Easing, Frame, Rect, Shape, Smooth, Tick, Time, Vec2, vec2};

/// How a [`Transition`] covers the picture.
///
/// [`Transition`] has an example.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Wipe {
    /// All of it fades.
    #[default]
    Fade,
    /// A curtain crosses it in that direction.
    Toward(Vec2),
    /// A circle closes on that point, and opens again.
    Iris(Vec2),
}

/// Covers the picture, hands the game its next scene `S`, and uncovers it. Draw it last.
///
/// ```
/// # use truetick_core::prelude::*;
/// # use truetick_script::{Transition, Wipe};
/// let (mut level, mut transition) = (1, Transition::new());
/// transition.start(2, Wipe::Fade, Time::from_secs(1));
/// for index in 0..30 {
///     level = transition.advance(Tick::new(index, 60)).unwrap_or(level);
/// }
/// assert_eq!((level, transition.is_running()), (2, true));
/// ```
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Transition<S> {
    next: Option<S>,
    wipe: Wipe,
    color: Color,
    half: Time,
    /// From minus `half` to `half`. At zero, all is covered.
    time: Smooth<Time>,
}

impl<S> Default for Transition<S> {
    fn default() -> Self {
        Self { next: None, wipe: Wipe::Fade, color: Color::BLACK, half: Time::ZERO, time: Smooth::new(Time::ZERO) }
    }
}

impl<S> Transition<S> {
    /// A black one that is not running.
    pub fn new() -> Self {
        Self::default()
    }

    /// The same in another colour.
    #[must_use]
    pub fn with_color(self, color: Color) -> Self {
        Self { color, ..self }
    }

    /// Begins to go to `scene`, in that time for both halves. While one is covering, it does nothing.
    pub fn start(&mut self, scene: S, wipe: Wipe, length: Time) {
        if self.next.is_none() {
            let half = length.max(Time::ZERO) / 2;
            *self = Self { next: Some(scene), wipe, color: self.color, half, time: Smooth::new(-half) };
        }
    }

    /// Lets one tick pass. It gives the scene once, in a tick whose frames show nothing but the cover.
    pub fn advance(&mut self, tick: Tick) -> Option<S> {
        let time = self.time.get() + tick.dt();
        if self.next.is_some() && time >= Time::ZERO {
            self.time.teleport(Time::ZERO);
            return self.next.take();
        }
        self.time.set(tick, time.min(self.half));
        None
    }

    /// Whether it covers anything.
    pub fn is_running(&self) -> bool {
        self.next.is_some() || self.time.get() < self.half
    }
}

impl<S> Draw for &Transition<S> {
    fn draw(self, frame: &mut Frame) {
        let phase = self.time.at(frame.alpha()).as_secs_f64() / self.half.as_secs_f64();
        if phase.is_nan() || phase.abs() >= 1.0 {
            return;
        }
        let (open, area) = (Easing::InOutSine.apply(phase.abs()) as f32, frame.visible());
        let whole = Shape::from(Rect::from_center(area.center(), area.size * 2.0));
        frame.draw(match self.wipe {
            _ if open == 0.0 => whole.color(self.color),
            Wipe::Fade => whole.color(self.color.faded(1.0 - open)),
            Wipe::Toward(way) => {
                let way = way.normalize_or(Vec2::X);
                let across = way * area.size.dot(way.abs());
                let middle = area.center() + across * open * phase.signum() as f32;
                let curtain = Rect::from_center(middle, vec2(across.length(), 2.0 * area.size.length()));
                Shape::from(curtain).rotation(way.to_angle()).color(self.color)
            }
            Wipe::Iris(center) => {
                let reach = ((area.center() - center).abs() + area.size / 2.0).length();
                Shape::circle(center, reach + 2.0).outline(reach * (1.0 - open) + 2.0).color(self.color)
            }
        });
    }
}
