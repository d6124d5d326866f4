//! What the speakers play, with a simulated sound card and clock.

use test_support::sound_card::{Card, FRAME, Machine};

use crate::*;

const CARD: Card = Card { rate: 8000, ppm: 0.0, period: 80, lead: 0.02 };

fn machine(is_timed: bool, ppm: f64) -> Machine {
    let mut machine = Machine::new(Config::new("Band"), is_timed, Card { ppm, ..CARD });
    machine.run(2.0);
    machine
}

fn tap_space(machine: &mut Machine) {
    machine.driver.latch().set_button(Key::Space.into(), 0, true);
    machine.driver.latch().set_button(Key::Space.into(), 0, false);
}

type Mishap = fn(&mut Machine, f64);

const MISHAPS: [(&str, Mishap); 9] = [
    ("a short stall", |machine, _| machine.stall(0.3)),
    ("a stall that drops ticks", |machine, _| machine.stall(2.0)),
    ("a slow tick", |machine, _| {
        machine.stall(0.1);
        machine.frame(true);
    }),
    ("a stopped process", |machine, _| machine.freeze(0.3)),
    ("the game's pause", |machine, _| {
        tap_space(machine);
        machine.run(0.7);
        tap_space(machine);
    }),
    ("the developer's pause", |machine, _| {
        machine.driver.time_controls().toggle_pause();
        machine.run(0.7);
        machine.driver.time_controls().toggle_pause();
    }),
    ("a rewind", |machine, _| {
        machine.driver.time_controls().set_rewinding(true);
        machine.run(1.3);
        machine.driver.time_controls().set_rewinding(false);
    }),
    ("a slower device", |machine, ppm| machine.plug_in(Card { rate: 11_025, ppm: -ppm, period: 256, lead: 0.15 })),
    ("the first device again", |machine, ppm| machine.plug_in(Card { ppm, ..CARD })),
];

fn play_for_an_hour(ppm: f64) {
    let mut machine = machine(true, ppm);
    let (mut worst, mut most_jitter) = (0.0_f64, 0.0_f64);
    for (name, mishap) in MISHAPS.iter().cycle().take(60) {
        mishap(&mut machine, ppm);
        machine.run(1.0);
        machine.clicks.clear();
        let error = machine.worst_error(59.0);
        let offsets = || machine.clicks.iter().zip(0..).map(|(heard, beat)| heard - f64::from(beat) / 2.0);
        let jitter = offsets().fold(f64::MIN, f64::max) - offsets().fold(f64::MAX, f64::min);
        assert!(machine.clicks.len() >= 117);
        assert!(error < 0.001 && jitter < 0.001, "after {name} at {:.0} s: {error}, {jitter}", machine.now);
        (worst, most_jitter) = (worst.max(error), most_jitter.max(jitter));
    }
    println!("{ppm} ppm: the song is off by {:.2} ms at most, and clicks by {:.2}", worst * 1e3, most_jitter * 1e3);
}

#[test]
fn for_an_hour_on_a_fast_card_a_song_keeps_its_place_and_a_metronome_its_beat() {
    play_for_an_hour(500.0);
}

#[test]
fn for_an_hour_on_a_slow_card_a_song_keeps_its_place_and_a_metronome_its_beat() {
    play_for_an_hour(-500.0);
}

#[test]
fn the_latency_is_the_cards_and_one_frame_and_little_more() {
    let latency = machine(true, 0.0).shown.unwrap().latency;
    let least = CARD.lead + CARD.period as f64 / f64::from(CARD.rate) + FRAME;
    assert!((least..least + 0.01).contains(&latency), "{latency}");
}

#[test]
fn a_timed_song_goes_back_after_a_hitch_with_no_click() {
    let mut machine = machine(true, 0.0);
    machine.run(2.5);
    machine.largest_step = 0.0;
    machine.stall(1.5);
    let before = machine.place();
    machine.run(0.2);
    assert!(machine.place() < before - 0.3 && machine.largest_step < 0.005, "{}", machine.largest_step);
}

#[test]
fn other_music_plays_on_through_a_hitch_until_render_asks_for_its_time() {
    let mut machine = machine(false, 0.0);
    let before = machine.place();
    machine.stall(1.5);
    machine.run(1.0);
    assert!(machine.ahead_of(before + 2.5).unwrap().abs() < 0.003);
    machine.asks = true;
    machine.run(1.0);
    assert!(machine.ahead_of(machine.shown.unwrap().told.unwrap()).unwrap().abs() < 0.001);
}

#[test]
fn an_untimed_sound_that_comes_late_is_still_heard() {
    let mut machine = machine(true, 0.0);
    machine.run(0.25);
    machine.clicks.clear();
    machine.stall(0.4);
    machine.run(0.1);
    assert_eq!(machine.clicks.len(), 1);
}
