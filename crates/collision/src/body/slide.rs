//! One leg of a move.

use super::{Body, RUN};
use crate::contact::Contact;
use crate::nearby::Nearby;
use crate::units::{Point, divide_up, point};

/// The most surfaces that one leg slides along.
const MOST_SLIDES: usize = 8;

#[derive(Clone, Copy, PartialEq)]
enum Surface {
    Floor,
    Wall,
    Ceiling,
}

impl Body {
    fn surface(&self, contact: Contact) -> Surface {
        match contact.normal {
            Point { x, y } if x.abs() * RUN > y.abs() * self.max_rise => Surface::Wall,
            Point { y: ..0, .. } => Surface::Floor,
            _ => Surface::Ceiling,
        }
    }

    /// A leg of a body that is seen from the side.
    pub(super) fn walk(&mut self, leg: Point, is_rising: bool, nearby: &mut Nearby) {
        let start = self.area.min;
        if is_rising {
            self.ground = None;
        }
        let is_wedged = self.slide(leg, nearby);
        if self.ground.is_some() {
            let climbed = (start.y - self.area.min.y).max(0);
            let downhill = divide_up(leg.x.abs() * self.max_rise, RUN);
            self.settle(climbed + downhill + self.step_height, nearby);
        } else if !is_rising {
            self.settle(0, nearby);
        }
        if is_wedged && self.ground.is_none() {
            self.ground = self.wall.map(|wall| Contact { normal: Point::UP, ..wall });
        }
    }

    /// Makes `motion` along whatever is in the way. It tells whether two steep walls have stopped a fall between them.
    pub(super) fn slide(&mut self, motion: Point, nearby: &mut Nearby) -> bool {
        // `wanted` is what is left of the motion, and `heading` is that bent along the last surface.
        let (mut wanted, mut heading) = (motion, motion);
        let mut last_advance = Point::ZERO;
        for _ in 0..MOST_SLIDES {
            if heading == Point::ZERO {
                return false;
            }
            let before = self.area.min;
            let Some(contact) = self.advance(heading, nearby) else { return false };
            last_advance = self.area.min - before;
            wanted = point(left_of(wanted.x, last_advance.x), left_of(wanted.y, last_advance.y));

            let surface = self.surface(contact);
            match surface {
                Surface::Floor => self.ground = Some(contact),
                Surface::Ceiling => self.ceiling = Some(contact),
                Surface::Wall if self.step_up(wanted.x, nearby) => return false,
                Surface::Wall => self.wall = Some(contact),
            }
            if surface == Surface::Wall {
                wanted.x = 0;
                heading = along_wall(contact.normal, wanted.y);
            } else {
                wanted.y = 0;
                heading = along_floor(contact.normal, wanted.x);
            }
        }
        wanted.y > 0 && last_advance.y == 0
    }

    /// Stands on the floor that is at most `reach` below, if there is one.
    pub(super) fn settle(&mut self, reach: i64, nearby: &mut Nearby) {
        let fall = nearby.advance(self.area, point(0, reach + 1));
        self.ground = fall.contact.filter(|&contact| self.surface(contact) == Surface::Floor);
        if self.ground.is_some() {
            self.area = self.area.moved(fall.motion);
        }
    }

    /// Goes up, `across` and down again, if that ends on a floor.
    fn step_up(&mut self, across: i64, nearby: &mut Nearby) -> bool {
        if self.ground.is_none() || across == 0 {
            return false;
        }
        let mut trial = self.clone();
        trial.advance(point(0, -self.step_height), nearby);
        trial.advance(point(across, 0), nearby);
        if trial.area.min.x == self.area.min.x {
            return false;
        }
        trial.settle(self.step_height, nearby);
        let is_on_step = trial.ground.is_some() && trial.area.min.y < self.area.min.y;
        if is_on_step {
            *self = trial;
        }
        is_on_step
    }

    /// A leg of a body that is seen from above: each wall takes away the part of the motion that points into it.
    pub(super) fn glide(&mut self, leg: Point, nearby: &mut Nearby) {
        let mut heading = leg;
        for _ in 0..MOST_SLIDES {
            let before = self.area.min;
            let Some(contact) = self.advance(heading, nearby) else { return };
            let rest = heading - (self.area.min - before);
            if self.slip_round(contact.normal, rest, nearby) {
                return;
            }
            self.wall = Some(contact);
            heading = projected(contact.normal, rest);
            if heading.dot(leg) <= 0 {
                return;
            }
        }
    }

    /// Steps aside and makes `motion`, if that goes head on against a wall which it only clips.
    fn slip_round(&mut self, normal: Point, motion: Point, nearby: &mut Nearby) -> bool {
        let along = point(-normal.y, normal.x);
        if normal.dot(normal) != 1 || motion.dot(along).abs() >= motion.dot(-normal) {
            return false;
        }
        let forward = normal.times(motion.dot(normal));
        for side in [along, -along] {
            let aside = nearby.advance(self.area, side.times(self.step_height)).motion;
            let ahead = nearby.advance(self.area.moved(aside), forward).motion;
            if ahead != Point::ZERO {
                self.area = self.area.moved(aside + ahead);
                self.advance(motion - forward - aside, nearby);
                return true;
            }
        }
        false
    }
}

/// What is left to go on one axis. Being turned aside by a slope does not count.
fn left_of(wanted: i64, gone: i64) -> i64 {
    if wanted == 0 { 0 } else { wanted - gone }
}

/// The motion that goes `x` across and follows a surface, rounded away from it.
fn along_floor(normal: Point, x: i64) -> Point {
    point(x, normal.y.signum() * divide_up(-normal.x * x, normal.y.abs()))
}

/// The motion that goes `y` down and follows a surface, rounded away from it.
fn along_wall(normal: Point, y: i64) -> Point {
    point(normal.x.signum() * divide_up(-normal.y * y, normal.x.abs()), y)
}

/// The part of `motion` that lies along a surface.
fn projected(normal: Point, motion: Point) -> Point {
    let tangent = point(-normal.y, normal.x);
    let share =
        |axis: i64| (i128::from(axis) * i128::from(tangent.dot(motion)) / i128::from(normal.dot(normal))) as i64;
    if normal.y.abs() >= normal.x.abs() {
        along_floor(normal, share(tangent.x))
    } else {
        along_wall(normal, share(tangent.y))
    }
}
