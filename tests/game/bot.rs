//! A player made of code. It looks at the game and presses keys, and changes nothing in any other way.

use truetick::prelude::*;

use crate::lantern::game::{Game, Screen};
use crate::lantern::night::{Night, WORLD};
use crate::lantern::shadow::Phase;

#[derive(Clone, Copy, Debug)]
pub struct Skill {
    /// The ticks from one decision to the next.
    pub interval: u64,
    /// The ticks from a decision until its keys are pressed.
    pub lag: u64,
    /// How likely a decision is to overlook what is red.
    pub carelessness: f64,
}

pub const NOVICE: Skill = Skill { interval: 24, lag: 12, carelessness: 0.6 };
pub const FAIR: Skill = Skill { interval: 15, lag: 8, carelessness: 0.25 };
pub const EXPERT: Skill = Skill { interval: 8, lag: 3, carelessness: 0.0 };

pub struct Bot {
    skill: Skill,
    rng: Rng,
}

impl Bot {
    pub fn new(skill: Skill) -> Self {
        Self { skill, rng: Rng::new(1) }
    }

    /// Makes one decision, and runs the ticks until the next.
    pub fn act(&mut self, game: &mut Headless<Game>) {
        let night = &game.app().night;
        let (way, dashes) = plan(night, self.skill.lag as f32 / 60.0, self.rng.chance(self.skill.carelessness));
        let here = night.bearer.position.get();
        let flares = night.charge >= 1.0 && night.shadows.iter().filter(|it| it.touches(here, 140.0)).count() > 14;
        game.step(self.skill.lag).unwrap();
        for (key, lean) in [(Key::Left, -way.x), (Key::Right, way.x), (Key::Up, -way.y), (Key::Down, way.y)] {
            if lean > 0.5 { game.press(key) } else { game.release(key) }
        }
        match game.app().screen {
            Screen::Playing if flares => game.tap(Key::X),
            Screen::Playing if dashes => game.tap(Key::Space),
            Screen::Choosing { .. } => game.tap(Key::Enter),
            _ => {}
        }
        game.step(self.skill.interval - self.skill.lag).unwrap();
    }

    /// Plays until the night is over, or the game has run that many ticks.
    pub fn play_until(&mut self, game: &mut Headless<Game>, tick: u64) {
        while game.app().screen != Screen::Over && game.ticks() < tick {
            self.act(game);
        }
        [Key::Left, Key::Right, Key::Up, Key::Down].into_iter().for_each(|key| game.release(key));
    }
}

/// The best of eight directions in `lag` seconds from now, and whether to dash there.
fn plan(night: &Night, lag: f32, is_careless: bool) -> (Vec2, bool) {
    let here = night.bearer.position.get() + night.bearer.velocity.clamp_length_max(160.0) * lag;
    let places = |is_red: bool| {
        let shadows = night.shadows.iter().filter(move |it| (it.phase != Phase::Walk && !is_careless) == is_red);
        shadows.map(|it| it.position.get() + it.velocity * lag - here)
    };
    let orbs = night.orbs.iter().filter(|_| !is_careless).map(|orb| orb.position + *orb.data * (lag + 0.1) - here);
    let (prey, red): (Vec<_>, Vec<_>) = (places(false).collect(), places(true).chain(orbs).collect());
    let ways = || (0..8).map(|i| Vec2::from_angle(i as f32 * std::f32::consts::FRAC_PI_4));
    let along = |way: Vec2, things: &[Vec2], length: f32, width: f32| {
        things
            .iter()
            .filter(|it| it.distance(way * it.dot(way).clamp(0.0, length)) < width && it.dot(way) > 0.0)
            .count() as f32
    };
    let best = |worth: &dyn Fn(Vec2) -> f32| ways().max_by(|&a, &b| worth(a).total_cmp(&worth(b))).unwrap();
    let homeward = |way: Vec2| way.dot(WORLD / 2.0 - here) / 400.0;

    let haul = |way| along(way, &prey, 62.0, 16.0) - 20.0 * along(way, &red, 100.0, 24.0);
    let attack = best(&|way| haul(way) + homeward(way) / 2.0);
    if night.bearer.recharge < 0.1 && haul(attack) > 0.0 {
        return (attack, true);
    }
    let closeness =
        |way: Vec2, things: &[Vec2]| things.iter().map(|it| 1.0 / (1.0 + it.distance_squared(way * 22.0))).sum::<f32>();
    let embers: Vec<_> = night.embers.iter().map(|ember| ember.position - here).collect();
    let appetite = if night.bearer.recharge < 0.1 { 0.3 } else { -1.0 };
    let worth = |way| closeness(way, &embers) * 0.2 + closeness(way, &prey) * appetite - closeness(way, &red) * 2.0;
    (best(&|way| worth(way) * 3000.0 + homeward(way)), false)
}
