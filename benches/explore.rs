//! How fast and how deep the explorer plays: `cargo bench --bench explore`.

#[allow(dead_code)]
#[path = "../crates/explore/tests/explore/cave.rs"]
mod cave;
#[allow(dead_code)]
#[path = "../examples/platformer/main.rs"]
mod platformer;
#[path = "../examples/playtest/rules.rs"]
mod rules;

use std::cell::Cell;
use std::rc::Rc;
use std::time::{Duration, Instant};

use truetick::Route;
use truetick::prelude::*;

use self::cave::Cave;

const SEEDS: u64 = 5;

/// Ticks a second of a `Headless` that keeps no snapshots. Like the explorer, it plays at random from all along the `route`.
fn bare<A: App>(config: Config, route: &Route, ticks: u64) -> f64 {
    const STRETCH: u64 = 200;
    let folder = tempfile::tempdir().unwrap();
    route.save(folder.path().join("goal.replay")).unwrap();
    let mut guide = Headless::<A>::new(config.snapshots(0).replay(folder.path().join("goal.replay"))).unwrap();
    let (mut rng, mut spent, stretches) = (Rng::new(1), Duration::ZERO, ticks / STRETCH);
    for stretch in 0..stretches {
        guide.step(route.ticks() * stretch / stretches - guide.ticks()).unwrap();
        let (mut game, began) = (guide.fork().unwrap(), Instant::now());
        for _ in 0..STRETCH / 8 {
            let key = *rng.choose(&[Key::Left, Key::Right, Key::Space]).unwrap();
            if rng.chance(0.5) {
                game.press(key)
            } else {
                game.release(key)
            }
            game.step(8).unwrap();
        }
        spent += began.elapsed();
    }
    ticks as f64 / spent.as_secs_f64()
}

/// Ticks a second of the search itself.
fn searching<A: App>(explorer: Explorer<A>, ticks: u64) -> f64 {
    let seconds = Rc::new(Cell::new(0.0));
    let noted = Rc::clone(&seconds);
    explorer.on_progress(move |progress| noted.set(progress.elapsed.as_secs_f64())).run(ticks).unwrap();
    ticks as f64 / seconds.get()
}

fn speed<A: App>(name: &str, config: fn() -> Config, route: &Route, explorer: impl Fn() -> Explorer<A>, ticks: u64) {
    let best = |measure: &dyn Fn() -> f64| (0..2).map(|_| measure()).fold(0.0, f64::max);
    let bare = best(&|| bare::<A>(config(), route, ticks));
    let [one, two] = [1, 2].map(|threads| best(&|| searching(explorer().threads(threads), ticks)));
    println!(
        "{name}: bare {bare:.0} ticks a second; one thread {:.2} of that; two {:.2} times one",
        one / bare,
        two / one
    );
}

/// It gives the first route to the goal.
fn depth<A: App>(name: &str, explorer: impl Fn(u64) -> Explorer<A>, ticks: u64) -> Route {
    let mut route = None;
    for seed in 0..SEEDS {
        let began = Instant::now();
        let report = explorer(seed).run(ticks).unwrap();
        let won = report.ticks_to_goal().zip(report.goal());
        let won = won
            .map(|(after, route)| format!(" That took {after} ticks, and the route had {}.", route.ticks_as_found()));
        println!("{name}, seed {seed}, {:.1?}: {report}{}", began.elapsed(), won.unwrap_or_default());
        route = route.or(report.goal().cloned());
    }
    route.expect("some seed reaches the goal")
}

fn main() {
    let config = || Config::new("Cave");
    let cave = |seed| Explorer::<Cave>::new(config().seed(seed)).goal(|cave| cave.has_won);
    let through_cave = depth("the cave", |seed| cave(seed).cell(Cave::cell), 1_000_000);
    depth("the cave with no cell", cave, 1_000_000);
    let through_levels = depth("the platformer", rules::explorer, 1_000_000);
    speed("the cave", config, &through_cave, || cave(0).cell(Cave::cell), 5_000_000);
    speed("the platformer", platformer::config, &through_levels, || rules::explorer(0).goal(|_| false), 800_000);
    let with_no_code = || Explorer::<platformer::game::Game>::new(platformer::config());
    speed("the platformer with no code", platformer::config, &through_levels, with_no_code, 800_000);
}
