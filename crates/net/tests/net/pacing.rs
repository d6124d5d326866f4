//! The input delay, and what `render` is told of the line.

use truetick::Connection;
use truetick::prelude::*;

use crate::lan::Weather;
use crate::machines::playing;
use crate::tally::{config, fidget, seen};

/// Both ends of a line with that one-way `delay`, after twenty seconds.
fn settled(delay: u64, configs: [Config; 2]) -> [Connection; 2] {
    let (mut machines, dice) = (playing(Weather { delay, ..Weather::default() }, configs), &mut Rng::new(1));
    machines.frames(1200);
    let ends = [0, 1].map(|place| seen(&mut machines.games[place]).1.unwrap());
    let mut taps = 0;
    for _ in 0..300 {
        taps += u32::from(fidget(&mut machines.games[1], dice));
        machines.frames(1);
    }
    machines.frames(120);
    assert!(machines.games.iter().all(|game| game.app().taps[1] == taps));
    ends
}

#[test]
fn the_delay_is_half_the_lag_between_a_tick_and_a_tenth_of_a_second() {
    for (delay, ticks) in [(0, 1..=1), (95, 3..=3), (130, 4..=4), (240, 6..=6)] {
        for end in settled(delay, [config(), config()]) {
            assert!(ticks.contains(&end.input_delay), "{delay} ms: {end:?}");
            // A packet waits for up to a frame at each end.
            assert!((2 * delay..=2 * delay + 34).contains(&(end.ping.as_millis() as u64)), "{delay} ms: {end:?}");
            let lag = (delay * 60).div_ceil(1000) as u32;
            assert!((end.rollback + end.input_delay).abs_diff(lag) <= 2, "{delay} ms: {end:?}");
        }
    }
}

#[test]
fn a_delay_that_the_game_sets_holds_on_any_line() {
    for delay in [0, 130] {
        let configs = [0, 100].map(|millis| config().input_delay(Time::from_millis(millis)));
        assert_eq!(settled(delay, configs).map(|end| end.input_delay), [0, 6]);
    }
}
