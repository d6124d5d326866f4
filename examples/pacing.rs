//! Feeds a [`Clock`] by hand, to try it on a simulated display.
//!
//! Standard input holds the refresh rate that the system reports (Hz, 0 for unknown), then one wake-up time a line
//! (nanoseconds). For each wake-up it prints the game time that the frame shows (seconds).
//!
//! ```text
//! printf '60\n0\n17000000\n33000000\n' | cargo run --example pacing
//! ```

use std::io::{self, BufWriter, Write};
use std::time::Duration;

use truetick::{AppResult, Clock};

const RATE: u32 = 60;

fn main() -> AppResult {
    let input = io::read_to_string(io::stdin())?;
    let mut words = input.split_whitespace();
    let mut output = BufWriter::new(io::stdout().lock());

    let hint = words.next().ok_or("the input is empty; it starts with a refresh rate")?;
    let hint = hint.parse().map_err(|_| format!("{hint} is not a refresh rate"))?;
    let mut clock = Clock::new(RATE)?;
    clock.set_refresh_hint(Some(hint));

    let mut ticks = 0;
    for word in words {
        let nanos = word.parse().map_err(|_| format!("{word} is not a count of nanoseconds"))?;
        let step = clock.advance(Duration::from_nanos(nanos));
        ticks += u64::from(step.ticks());
        writeln!(output, "{:.9}", (ticks as f64 + f64::from(step.fraction())) / f64::from(RATE))?;
    }
    Ok(output.flush()?)
}
