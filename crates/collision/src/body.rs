//! A box that moves and slides.

mod carry;
mod escape;
mod saved;
mod slide;

use glam::Vec2;
use truetick_core::{Angle, Rect};

use self::carry::Ride;
use crate::contact::{BoxId, Contact, Solid};
use crate::nearby::Nearby;
use crate::solids::Solids;
use crate::units::{Area, PIXEL, Point, point, to_units};

/// A long move is made in legs of this length, so that it follows the ground as several short ones would.
const LEG: i64 = 8 * PIXEL;
const HIGHEST_STEP: i64 = 256 * PIXEL;
/// A slope is given as its rise over this run.
const RUN: i64 = 4096;

/// An upright box that moves among [`Solids`], and slides along them. The game keeps its velocity.
///
/// Whatever its speed, it never enters a solid or passes through one. Its place is a whole number of 1/256 pixels.
///
/// ```
/// # use {truetick_core::*, truetick_collision::*};
/// let mut solids = Solids::new();
/// let ledge: BoxId = solids.add_box(Rect::new(vec2(0.0, 100.0), vec2(200.0, 20.0)));
///
/// let mut hero = Body::new(Rect::new(vec2(50.0, 0.0), vec2(10.0, 20.0)));
/// hero.move_by(vec2(0.0, 500.0), &solids);
/// assert_eq!(hero.feet(), vec2(55.0, 100.0));
///
/// let ground: Contact = hero.ground().unwrap();
/// assert_eq!(ground.solid(), Solid::Box(ledge));
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Body {
    area: Area,
    is_top_down: bool,
    /// The rise of the steepest floor, over `RUN`.
    max_rise: i64,
    step_height: i64,
    ground: Option<Contact>,
    wall: Option<Contact>,
    ceiling: Option<Contact>,
    /// The last move found it crushed.
    is_crushed: bool,
    /// A box has crushed it since that move.
    is_newly_crushed: bool,
    /// The one-way box that it is dropping through, which must not catch it again on its own way down.
    dropped_from: Option<BoxId>,
    /// How a box has carried it up or down since its last move.
    last_ride: Option<Ride>,
}

impl Body {
    /// A body seen from the side: it stands on floors, walks up slopes and rides boxes.
    pub fn new(rect: Rect) -> Self {
        let body = Self {
            area: Area::from_rect(rect),
            is_top_down: false,
            max_rise: 0,
            step_height: PIXEL / 2,
            ground: None,
            wall: None,
            ceiling: None,
            is_crushed: false,
            is_newly_crushed: false,
            dropped_from: None,
            last_ride: None,
        };
        body.with_max_slope(Angle::from_degrees(50.0))
    }

    /// A body seen from above: every surface is a wall to slide along.
    pub fn top_down(rect: Rect) -> Self {
        Self { is_top_down: true, ..Self::new(rect) }
    }

    /// The steepest slope that is a floor, from 1° to 89°; 50° by default. A steeper one is a wall.
    pub fn with_max_slope(self, slope: Angle) -> Self {
        let degrees = f64::from(slope.degrees()).clamp(1.0, 89.0);
        let rise = libm::tan(degrees.to_radians()) * RUN as f64;
        Self { max_rise: (rise as i64).max(RUN / 64) + 1, ..self }
    }

    /// The highest step that it walks up and down, of at most 256 pixels. Seen from above, it is how far the body
    /// steps aside to slip round a corner.
    ///
    /// The default, half a pixel, forgives shapes that were drawn by hand.
    pub fn with_step_height(self, pixels: f32) -> Self {
        Self { step_height: to_units(pixels).clamp(0, HIGHEST_STEP), ..self }
    }

    /// Where it is.
    pub fn rect(&self) -> Rect {
        self.area.to_rect()
    }

    /// The middle of its bottom edge.
    pub fn feet(&self) -> Vec2 {
        (point(self.area.min.x, self.area.max.y).to_pixels() + self.area.max.to_pixels()) / 2.0
    }

    /// Puts it somewhere else, or gives it another size, whatever is in the way. It forgets what it touched.
    pub fn set_rect(&mut self, rect: Rect) {
        let Self { is_top_down, max_rise, step_height, .. } = *self;
        *self = Self { is_top_down, max_rise, step_height, ..Self::new(rect) };
    }

    /// Moves it by `motion` as far as `solids` allow, and returns how far it went.
    ///
    /// A floor or a ceiling takes away the vertical part of the motion, and a wall the horizontal part. A body on the
    /// ground follows it downhill, unless `motion` points up.
    pub fn move_by(&mut self, motion: Vec2, solids: &Solids) -> Vec2 {
        let start = self.area.min;
        let mut rest = (start + Point::from_pixels(motion)).within_world() - start;
        let is_rising = rest.y < 0;
        if is_rising || self.ground.is_some() {
            self.dropped_from = None;
        }
        let mut nearby = Nearby::new(solids, self.dropped_from);
        nearby.around(self.area.swept(rest.shortened(LEG)));

        (self.wall, self.ceiling) = (None, None);
        self.last_ride = None;
        let is_stuck = !self.escape(&mut nearby);
        self.is_crushed = std::mem::take(&mut self.is_newly_crushed) || is_stuck;
        if is_stuck {
            return Vec2::ZERO;
        }
        loop {
            let (leg, before) = (rest.shortened(LEG), self.area);
            rest -= leg;
            if self.is_top_down {
                self.glide(leg, &mut nearby);
            } else {
                self.walk(leg, is_rising, &mut nearby);
            }
            if self.area == before {
                // More of the same would get no further.
                rest = if rest.x.abs() > rest.y.abs() { point(0, rest.y) } else { point(rest.x, 0) };
            }
            if rest == Point::ZERO {
                return (self.area.min - start).to_pixels();
            }
        }
    }

    /// Lets go of the one-way platform that it stands on, and tells whether there was one. The next one down holds.
    pub fn drop_through(&mut self, solids: &Solids) -> bool {
        let sunk = self.area.moved(Point::DOWN);
        let Some(ground) = self.ground else { return false };
        if !Nearby::new(solids, None).is_free(sunk) {
            return false;
        }
        self.area = sunk;
        self.ground = None;
        if let Solid::Box(id) = ground.solid {
            self.dropped_from = Some(id);
        }
        true
    }

    /// Whether it stands on something.
    pub fn is_grounded(&self) -> bool {
        self.ground.is_some()
    }

    /// What it stands on.
    pub fn ground(&self) -> Option<Contact> {
        self.ground
    }

    /// The wall that its last move ran into.
    pub fn wall(&self) -> Option<Contact> {
        self.wall
    }

    /// The ceiling that its last move ran into.
    pub fn ceiling(&self) -> Option<Contact> {
        self.ceiling
    }

    /// Whether a box has pushed it against another solid, or it is too deep in one to get out. Ask after `move_by`.
    pub fn is_crushed(&self) -> bool {
        self.is_crushed || self.is_newly_crushed
    }

    /// Goes straight until something stops it.
    fn advance(&mut self, motion: Point, nearby: &mut Nearby) -> Option<Contact> {
        let advance = nearby.advance(self.area, motion);
        self.area = self.area.moved(advance.motion);
        advance.contact
    }
}
