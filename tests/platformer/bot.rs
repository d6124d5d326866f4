//! Finds a way through a level by trying moves on clones of it.

use std::collections::{BTreeMap, BTreeSet};

use truetick::prelude::*;

use crate::platformer::controls::Controls;
use crate::platformer::game::Game;
use crate::platformer::level::Level;

/// The ticks for which a move is held.
const HOLD: u64 = 8;

#[derive(Clone, Copy, Default)]
struct Move {
    run: i8,
    jump: bool,
}

#[derive(Clone)]
struct Attempt {
    level: Level,
    moves: Vec<Move>,
}

impl Attempt {
    fn then(&self, next: Move) -> Self {
        let mut attempt = self.clone();
        let was_jumping = self.moves.last().is_some_and(|last| last.jump);
        for index in 0..HOLD {
            let presses_jump = next.jump && !was_jumping && index == 0;
            let controls = Controls { run: next.run.into(), presses_jump, holds_jump: next.jump, holds_down: false };
            attempt.level.update(Tick::new(index, 60), controls);
        }
        attempt.moves.push(next);
        attempt
    }

    /// Attempts that agree in this are as good as the same. Every lift is back after four seconds.
    fn situation(&self) -> [i32; 5] {
        let fox = &self.level.fox;
        let place = (fox.body.feet() / 8.0).as_ivec2();
        let phase = self.level.clock.wrapped(Time::from_secs(4)).as_secs_f32() * 3.0;
        let holds_jump = self.moves.last().is_some_and(|last| last.jump);
        [place.x, place.y, (fox.velocity.y / 120.0) as i32, phase as i32, holds_jump.into()]
    }

    /// Lower is more promising: near the flag, soon, well fed, and with few jumps.
    fn cost(&self) -> i64 {
        let distance = (self.level.flag.position.x - self.level.fox.body.feet().x).abs() as i64;
        let jumps = self.moves.iter().filter(|it| it.jump).count() as i64;
        distance + 3 * self.moves.len() as i64 + jumps - 30 * self.level.berries_eaten as i64
    }
}

fn way_through(level: &Level) -> Vec<Move> {
    let mut waiting = BTreeMap::from([((0, 0), Attempt { level: level.clone(), moves: Vec::new() })]);
    let mut seen = BTreeSet::new();
    while let Some((_, attempt)) = waiting.pop_first() {
        for (run, jump) in [1, 0, -1].into_iter().flat_map(|run| [(run, false), (run, true)]) {
            let next = attempt.then(Move { run, jump });
            if next.level.finish.is_some() {
                return next.moves;
            }
            if next.level.back_at.is_none() && seen.insert(next.situation()) {
                waiting.insert((next.cost(), seen.len()), next);
            }
        }
    }
    panic!("there is no way through {}", level.title());
}

/// Plays the level to its flag, with the arrows and that key.
pub fn clear_level(game: &mut Headless<Game>, jump_key: Key) {
    let mut before = Move::default();
    for next in way_through(&game.app().level).into_iter().chain([Move::default()]) {
        let keys = |it: Move| [(Key::Left, it.run < 0), (Key::Right, it.run > 0), (jump_key, it.jump)];
        for ((key, was_down), (_, is_down)) in keys(before).into_iter().zip(keys(next)) {
            match (was_down, is_down) {
                (false, true) => game.press(key),
                (true, false) => game.release(key),
                _ => {}
            }
        }
        game.step(HOLD).unwrap();
        before = next;
    }
    assert!(game.app().level.finish.is_some());
}
