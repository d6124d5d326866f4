//! The loop of every fuzz test.
//!
//! `TRUETICK_FUZZ_SECS` keeps it going for that long, and `TRUETICK_FUZZ_SEED` is the first round's seed.

use std::collections::HashSet;
use std::io::{Seek, Write};
use std::time::{Duration, Instant};
use std::{env, fs, panic, thread};

use crate::caps::{caps, is_child, under};

/// Calls `round` with one seed after another, at least `least` times, within `mib` MiB. It gives the message with which
/// its file was refused, if it was.
pub fn fuzz(least: u64, mib: u64, mut round: impl FnMut(u64) -> Result<(), String>) {
    let setting = |name| env::var(name).map_or(0, |number| number.parse::<u64>().unwrap());
    let (secs, first) = (setting("TRUETICK_FUZZ_SECS"), setting("TRUETICK_FUZZ_SEED"));
    let name = thread::current().name().unwrap().rsplit(':').next().unwrap().to_owned();
    // A round that runs out of memory or time cannot tell its seed afterwards.
    let note = env::current_exe().unwrap().with_file_name(&name).with_extension("seed");
    let rounds = || {
        let (mut note, started) = (fs::File::create(&note).unwrap(), Instant::now());
        let (mut accepted, mut refused, mut causes, mut slowest) = (0_u64, 0_u64, HashSet::new(), (Duration::ZERO, 0));
        for seed in (first..).take_while(|seed| seed - first < least || started.elapsed().as_secs() < secs) {
            note.rewind().and_then(|()| note.write_all(seed.to_string().as_bytes())).unwrap();
            let begun = Instant::now();
            match round(seed) {
                Ok(()) => accepted += 1,
                Err(message) => {
                    refused += 1;
                    causes.insert(gist(&message));
                }
            }
            slowest = slowest.max((begun.elapsed(), seed));
        }
        let (count, causes, secs) = (accepted + refused, causes.len(), started.elapsed().as_secs());
        eprintln!("{name}: {count} rounds in {secs} s from seed {first}");
        eprintln!(
            "  {accepted} accepted, {refused} refused in {causes} wordings; slowest, and its seed: {slowest:.1?}"
        );
        assert!(accepted.min(refused) > count / 50 && causes >= 5, "the damage is too heavy or too light");
    };
    if let Err(failure) = panic::catch_unwind(panic::AssertUnwindSafe(|| under(&caps(mib, secs + 60), rounds))) {
        if !is_child() {
            eprintln!(
                "to start at the last round: TRUETICK_FUZZ_SEED={}",
                fs::read_to_string(note).unwrap_or_default()
            );
        }
        panic::resume_unwind(failure);
    }
}

/// A message's cause, without the names and numbers in it.
fn gist(message: &str) -> String {
    let cause = message.splitn(3, ": ").last().unwrap_or_default();
    let words = cause.split('"').step_by(2).flat_map(str::split_whitespace);
    words.filter(|word| word.bytes().all(|byte| byte.is_ascii_lowercase())).take(8).collect()
}
