//! Timing, for the benchmarks.

use std::time::Instant;

/// The median of each in microseconds, over that many `rounds`. They take turns, so that a busy machine slows all alike.
pub fn race<const N: usize>(rounds: usize, mut racers: [&mut dyn FnMut(); N]) -> [f64; N] {
    let mut times = [(); N].map(|()| Vec::new());
    for _ in 0..rounds {
        for (racer, times) in racers.iter_mut().zip(&mut times) {
            let start = Instant::now();
            racer();
            times.push(start.elapsed());
        }
    }
    times.map(|mut times| times.select_nth_unstable(rounds / 2).1.as_secs_f64() * 1e6)
}
