//! Random play. Each leg has a temper of its own, since no one way of pressing suits all games.

use truetick_core::host::sandbox::Controls;
use truetick_core::{Rng, Vec2, vec2};

use crate::route::Move;

const LETTERS: [char; 12] = ['a', 'e', 'Z', '0', '7', ' ', '.', '-', '\u{8}', 'é', '語', '🦊'];

pub(crate) struct Policy {
    /// It leaves these alone. So a key that only pauses the game is absent from many legs.
    pub(crate) shunned: Controls,
    /// It taps one control at a time, as in a menu or a puzzle. Otherwise it flips one, and keeps the others as they are.
    taps: bool,
    /// A move lasts for up to this many ticks.
    longest: u64,
}

impl Policy {
    /// `inherited` are those that the leg which led here has done without.
    pub(crate) fn new(rng: &mut Rng, inherited: Controls, asked: Controls, is_long: bool) -> Self {
        let shunned = match rng.range(0..8) {
            0..3 => inherited,
            3 | 4 => inherited ^ pick(rng, asked),
            5 | 6 => asked.each().filter(|_| rng.chance(0.5)).fold(Controls::NONE, |all, one| all | one),
            _ => Controls::NONE,
        };
        let longest = *rng.choose(if is_long { &[6, 24, 100, 1000] } else { &[3, 8, 20, 40] }).unwrap_or(&1);
        Self { shunned, taps: rng.chance(0.3), longest }
    }

    pub(crate) fn next(&self, rng: &mut Rng, held: Controls, asked: Controls, canvas: Vec2) -> Move {
        let allowed = asked.without(self.shunned);
        let buttons = allowed.without(Controls::CURSOR | Controls::TEXT);
        let ticks = rng.range(1..=self.longest);
        let next = match self.taps {
            true if held.is_empty() => Move { ticks, held: pick(rng, buttons), ..Move::default() },
            true => Move { ticks: ticks.div_ceil(4), ..Move::default() },
            false if rng.chance(0.1) => Move { ticks, held, ..Move::default() },
            false => Move { ticks, held: (held & buttons) ^ pick(rng, buttons), ..Move::default() },
        };
        let is_press = next.presses(held) > 0;
        let points = asked.meets(Controls::CURSOR) && rng.chance(if is_press { 0.9 } else { 0.3 });
        let types = allowed.meets(Controls::TEXT) && rng.chance(0.5);
        let cursor = points.then(|| (vec2(rng.f32(), rng.f32()) * canvas).floor());
        Move { cursor, letter: types.then(|| rng.choose(&LETTERS).copied()).flatten(), ..next }
    }
}

fn pick(rng: &mut Rng, among: Controls) -> Controls {
    among.each().nth(rng.range(0..among.len().max(1))).unwrap_or_default()
}
