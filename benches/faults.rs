//! Plays one example with the explorer and then at random, for the same ticks, and tells what each finds:
//! `cargo bench --bench faults -- lantern`. It is for faults that have been planted; `faults.txt` lists twenty.
#![allow(dead_code)]

#[path = "../examples/lantern/main.rs"]
mod lantern;
#[path = "../examples/platformer/main.rs"]
mod platformer;
#[path = "../examples/playtest/rules.rs"]
mod rules;
#[path = "../examples/sumo/main.rs"]
mod sumo;

use std::panic::{AssertUnwindSafe, catch_unwind};

use truetick::host::sandbox::{Blueprint, Controls, Purpose};
use truetick::prelude::*;

const TICKS: u64 = 1_000_000;
/// Random play begins again after this many, which is longer than any of the games lasts.
const LIFE: u64 = 25_000;

type Rule<A> = fn(&A) -> bool;

fn compare<A: App>(explorer: Explorer<A>, config: Config, goal: Rule<A>, invariants: &[(&str, Rule<A>)]) {
    let explorer =
        invariants.iter().fold(explorer.goal(goal), |explorer, &(name, holds)| explorer.invariant(name, holds));
    println!("explorer: {:?}", explorer.run(TICKS));
    let random = catch_unwind(AssertUnwindSafe(|| play_at_random(config, goal, invariants)));
    println!("random: {:?}", random.unwrap_or_else(|_| Err("a panic".into())));
}

/// Every few ticks it flips one of the controls that logic has asked about, but for those that pause or leave. It
/// tells whether it has reached the goal.
fn play_at_random<A: App>(config: Config, goal: Rule<A>, invariants: &[(&str, Rule<A>)]) -> AppResult<bool> {
    let (mut sandbox, mut rng) = (Blueprint::new::<A>(config)?.start(Purpose::Search)?, Rng::new(0));
    let (start, mut has_won) = (sandbox.save()?, false);
    let leaving = (0..2).fold(Controls::of(Key::Escape, 0), |all, pad| all | Controls::of(PadButton::Select, pad));
    for tick in 0..TICKS {
        if rng.chance(0.12) {
            let controls = Vec::from_iter(sandbox.asked().without(leaving).each());
            sandbox.hold(sandbox.held() ^ rng.choose(&controls).copied().unwrap_or(Controls::NONE));
        }
        let has_ended = sandbox.step()?.is_some();
        let game = sandbox.game().downcast_ref().ok_or("it is another game")?;
        if let Some((name, _)) = invariants.iter().find(|(_, holds)| !holds(game)) {
            return Err((*name).into());
        }
        has_won |= goal(game);
        if tick % 64 == 0
            && let Some(path) = sandbox.path_of_nan()?
        {
            return Err(format!("{path} is NaN").into());
        }
        if has_ended || sandbox.ticks() == LIFE {
            sandbox.restore(&start)?;
        }
    }
    Ok(has_won)
}

fn test_lantern() {
    use lantern::game::{Game, Screen};
    use lantern::night::WORLD;
    let explorer = Explorer::<Game>::new(lantern::config())
        .cell(|game| (std::mem::discriminant(&game.screen), game.night.clock.as_secs_f32() as u32))
        .score(|game| game.night.bearer.hearts);
    let invariants: [(_, Rule<Game>); _] = [
        ("the bearer is in the world", |game| Rect::new(Vec2::ZERO, WORLD).contains(game.night.bearer.position.get())),
        ("the hearts are at most five", |game| game.night.bearer.hearts <= lantern::bearer::HEARTS),
        ("the flare's charge is from 0 to 1", |game| (0.0..=1.0).contains(&game.night.charge)),
        ("no shadow is far off", |game| game.night.shadows.iter().all(|it| it.position.get().length() < 3000.0)),
        ("the best combo is the best", |game| game.night.score.combo <= game.night.score.best_combo),
        ("the sparks are bounded", |game| game.night.effects.sparks.count() < 50_000),
    ];
    compare(explorer, lantern::config(), |game| game.screen == Screen::Over && game.night.is_won(), &invariants);
}

fn test_platformer() {
    use platformer::game::{Game, LEVELS};
    let invariants: [(_, Rule<Game>); _] = [
        ("the fox is no faster than a mushroom throws it", |game| game.level.fox.velocity.length() < 600.0),
        ("the beetles stay in the level", |Game { level, .. }| {
            level.beetles.iter().all(|it| level.map.bounds().contains(it.body.feet()))
        }),
        ("no berry is lost", |Game { level, .. }| level.berries_in_all() == level.map.objects_of("Berry").count()),
        ("the lifts stay on their lines", |game| {
            game.level.lifts.iter().all(|it| {
                it.ends.iter().all(|end| end.distance(it.position.get()) < it.ends[0].distance(it.ends[1]) + 1.0)
            })
        }),
    ];
    compare(rules::explorer(0), platformer::config(), |game| game.progress.bests.len() == LEVELS.len(), &invariants);
}

fn test_sumo() {
    use sumo::bout::{FULL_RADIUS, WINS_NEEDED};
    use sumo::game::Game;
    let explorer = Explorer::<Game>::new(sumo::config()).cell(|Game { bout, .. }| {
        let penguins = Vec::from_iter(bout.penguins.iter().map(|it| (it.wins, (it.position.get() / 120.0).as_ivec2())));
        (std::mem::discriminant(&bout.phase), bout.age.as_secs_f32() as u32 / 2, penguins)
    });
    let invariants: [(_, Rule<Game>); _] = [
        ("the floe has its size", |game| (1.0..=FULL_RADIUS).contains(&game.bout.radius.get())),
        ("nobody has too many wins", |game| game.bout.penguins.iter().all(|it| it.wins <= WINS_NEEDED)),
        ("breath is from 0 to 1", |game| game.bout.penguins.iter().all(|it| (0.0..=1.0).contains(&it.breath))),
        ("nobody flies away", |game| {
            game.bout.penguins.iter().all(|it| it.position.get().length() < 3.0 * FULL_RADIUS)
        }),
        ("the shaking is slight", |game| game.bout.shake.get().length() < 50.0),
    ];
    compare(explorer, sumo::config(), |game| game.bout.penguins.iter().any(|it| it.wins == WINS_NEEDED), &invariants);
}

fn main() {
    for name in std::env::args() {
        match &*name {
            "lantern" => test_lantern(),
            "platformer" => test_platformer(),
            "sumo" => test_sumo(),
            _ => {}
        }
    }
}
