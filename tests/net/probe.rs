//! One machine of a match, as a process: it plays at random until `--ticks`, and prints what it did and saw.

mod game;

use game::Tally;
use truetick::prelude::*;

fn main() -> AppResult {
    let args: Vec<String> = std::env::args().skip(1).collect();
    let ticks: u64 = args[args.iter().position(|arg| arg == "--ticks").ok_or("no --ticks")? + 1].parse()?;
    let mut game = Headless::<Tally>::new(game::config().with_args_from(args))?;
    let (rng, mut taps) = (&mut Rng::new(std::process::id().into()), 0);
    while !game.has_quit() {
        if game.ticks() == 100 {
            println!("playing");
        }
        if game.ticks() + 100 < ticks {
            taps += u32::from(game::fidget(&mut game, rng));
        }
        game.step(1)?;
    }
    let Tally { sum, taps: seen, lost_at, .. } = game.app();
    let (ticks, sounds) = (game.ticks(), game.sounds().len());
    let saw = serde_json::json!({ "ticks": ticks, "sum": sum, "taps": seen, "lost_at": lost_at, "sounds": sounds });
    println!("{}", serde_json::json!({ "tapped": taps, "saw": saw }));
    Ok(game.finish()?)
}
