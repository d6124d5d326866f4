//! The clock on simulated displays. With `--nocapture` these print the table in docs/loop.md.

use std::f64::consts::TAU;

use crate::display::{Dice, Display};

/// Each display must have `least_gain` times less judder than a plain accumulator, on every seed.
fn hold(least_gain: f64, most_drift_ms: f64, displays: impl IntoIterator<Item = Display>) {
    let seeds = std::env::var("TRUETICK_PACING_SEEDS").map_or(2, |seeds| seeds.parse().unwrap());
    let mut short = Vec::new();
    for display in displays {
        let mut scores: Vec<_> = (1..=seeds).map(|seed| display.score(seed)).collect();
        scores.sort_by(|a, b| a.gain().total_cmp(&b.gain()));
        let (worst, median) = (scores[0].gain(), &scores[scores.len() / 2]);
        let drift = scores.iter().map(|score| score.drift_ms).fold(0.0, f64::max);
        let (name, plain, judder) = (&display.name, median.plain_ms, median.judder_ms);
        println!("| {name} | {plain:.3} | {judder:.4} | {:.2} | {worst:.2} | {drift:.1} |", median.gain());
        if worst < least_gain || drift > most_drift_ms {
            short.push(display.name);
        }
    }
    assert!(short.is_empty(), "these fall short: {short:#?}");
}

fn missing(hz: f64, percent: f64, noise_ms: f64) -> Display {
    let period = move |_, dice: &mut Dice| if dice.unit() * 100.0 < percent { 2.0 / hz } else { 1.0 / hz };
    Display::new(&format!("{hz} Hz, {percent}% missed, {noise_ms} ms noise"), noise_ms, period)
}

fn switching(from: f64, to: f64) -> Display {
    Display::new(&format!("{from} Hz, then {to} Hz"), 0.7, move |t, _| 1.0 / if t < 60.0 { from } else { to })
}

fn variable(low_ms: f64, high_ms: f64, noise_ms: f64) -> Display {
    let name = format!("variable, {low_ms} to {high_ms} ms, {noise_ms} ms noise");
    Display::new(&name, noise_ms, move |_, dice| dice.between(low_ms, high_ms) / 1e3)
}

fn wandering(percent: f64, cycle: f64, noise_ms: f64) -> Display {
    let name = format!("wandering by {percent}% in {cycle} s, {noise_ms} ms noise");
    Display::new(&name, noise_ms, move |t, _| (1.0 + percent / 100.0 * (t * TAU / cycle).sin()) / 90.0)
}

#[test]
fn a_steady_display_of_any_rate_has_fifty_times_less_judder() {
    let displays = [(30.0, 2.0), (50.0, 1.0), (59.94, 1.0), (60.0, 0.05), (60.0, 2.0), (75.0, 1.0)];
    let fast = [(90.0, 1.5), (143.98, 0.7), (165.0, 0.7), (239.76, 0.4), (360.0, 0.3), (500.0, 0.2)];
    hold(50.0, 2.0, displays.into_iter().chain(fast).map(|(hz, noise_ms)| Display::steady(hz, noise_ms)));
}

#[test]
fn a_wrong_or_senseless_hint_does_no_harm() {
    let hints = [60.0, 30.0, 59.0, 120.0, 144.0, 240.0, 1e9, 0.0, -60.0, f64::NAN, f64::INFINITY];
    let slow = hints.map(|hz| Display::steady(60.0, 1.0).hint(hz));
    hold(50.0, 2.0, slow.into_iter().chain([Display::steady(144.0, 0.7).hint(60.0)]));
}

#[test]
fn missed_refreshes_keep_the_rhythm() {
    let often = [0.1, 1.0, 5.0, 30.0, 50.0, 80.0].map(|percent| missing(60.0, percent, 1.0));
    let in_bursts = |t: f64, dice: &mut Dice| if t % 10.0 > 9.0 { dice.between(1.0, 7.0).floor() } else { 1.0 } / 60.0;
    let others = [
        missing(60.0, 5.0, 2.0),
        missing(144.0, 10.0, 0.7).hint(60.0),
        missing(240.0, 2.0, 0.4),
        missing(60.0, 100.0, 1.0).hint(60.0),
        missing(60.0, 99.0, 1.0).hint(60.0),
        Display::new("60 Hz, bursts of misses", 1.0, in_bursts),
        Display::new("60 Hz, half rate at times", 1.0, |t, _| if t % 20.0 < 10.0 { 1.0 / 60.0 } else { 2.0 / 60.0 }),
        Display::new("60 Hz, half-second stalls", 1.0, |_, dice| if dice.unit() < 0.002 { 0.5 } else { 1.0 / 60.0 }),
    ];
    hold(20.0, 4.0, often.into_iter().chain(others));
}

#[test]
fn noise_of_other_shapes_is_smoothed_too() {
    let shaped = |name| Display::new(name, 0.0, |_, _| 1.0 / 60.0);
    let displays = [
        shaped("60 Hz, exponential noise").late_by(|_, dice| -dice.unit().ln() / 1e3),
        shaped("60 Hz, even noise up to 6 ms").late_by(|_, dice| dice.between(0.0, 0.006)),
        shaped("60 Hz, noise either way").late_by(|_, dice| dice.normal() / 1e3),
        shaped("60 Hz, a millisecond timer").late_by(|t, _| (t * 1e3 + 0.1).ceil() / 1e3 - t),
    ];
    hold(20.0, 4.0, displays);
}

#[test]
fn noise_nearly_as_long_as_a_refresh_is_still_reduced() {
    let shaped = |name| Display::new(name, 0.0, |_, _| 1.0 / 60.0);
    let spikes = |_, dice: &mut Dice| if dice.unit() < 0.02 { 0.012 } else { 0.0005 } * dice.unit();
    let displays = [
        shaped("60 Hz, 2% spikes up to 12 ms").late_by(spikes),
        Display::steady(60.0, 3.0),
        Display::steady(144.0, 2.0),
        Display::steady(240.0, 1.0),
        Display::steady(500.0, 0.7),
        missing(144.0, 2.0, 1.5),
        shaped("60 Hz, log-normal noise").late_by(|_, dice| dice.normal().exp() * 0.0005),
        shaped("60 Hz, noise that comes and goes")
            .late_by(|t, dice| dice.normal().abs() * if t % 20.0 < 10.0 { 0.0002 } else { 0.002 }),
    ];
    hold(2.0, 60.0, displays);
}

#[test]
fn a_change_of_rate_or_phase_is_followed() {
    let pairs =
        [(60.0, 144.0), (144.0, 60.0), (60.0, 59.94), (60.0, 75.0), (60.0, 50.0), (60.0, 120.0), (165.0, 144.0)];
    let stalls = |_, dice: &mut Dice| if dice.unit() < 0.001 { dice.between(0.1, 2.0) } else { 1.0 / 60.0 };
    let others = [Display::new("60 Hz, stalls that shift the phase", 1.0, stalls), wandering(0.02, 60.0, 1.0)];
    hold(3.0, 17.0, pairs.map(|(from, to)| switching(from, to).hint(from)).into_iter().chain(others));
}

#[test]
fn a_display_with_no_rhythm_comes_to_no_harm() {
    let displays = [
        variable(7.0, 20.0, 0.3).hint(144.0),
        variable(7.0, 20.0, 0.02),
        variable(7.0, 9.0, 0.3).hint(144.0),
        variable(16.0, 17.3, 0.3).hint(60.0),
        variable(16.4, 16.9, 0.3).hint(60.0),
        variable(16.6, 16.7, 0.3).hint(60.0),
        variable(12.0, 14.0, 1.0),
        variable(10.0, 50.0, 1.0).hint(60.0),
        variable(0.2, 0.6, 0.02).hint(60.0),
        variable(1.0, 3.0, 0.3).hint(60.0),
        wandering(30.0, 10.0, 0.3),
        wandering(5.0, 30.0, 0.3),
        wandering(1.0, 5.0, 0.3),
        wandering(10.0, 60.0, 0.05),
        Display::new("variable, capped at 144 Hz", 0.3, |_, dice| dice.between(0.004, 0.009).max(1.0 / 144.0)),
        Display::new("variable, rare long frames", 0.3, |_, dice| (dice.between(-0.3, 0.02)).max(1.0 / 144.0)),
    ];
    hold(0.95, 17.0, displays);
}
