//! The rhythm game.

#[allow(dead_code)]
#[path = "../../examples/rhythm/main.rs"]
mod example;

use example::game::{Game, Screen};
use example::performance::Grade;
use example::song::{self, BAR, BEAT, KEYS};
use truetick::prelude::*;

/// Plays from that `bar` to the end. Each note is pressed as late as the next of `errors` says, or not at all.
fn perform(game: &mut Headless<Game>, bar: usize, errors: &[Option<i64>]) {
    (0..bar).for_each(|_| game.tap(Key::Right));
    game.step(40).unwrap();
    game.tap(Key::Enter);
    let heard_from = game.time() + BEAT + BAR - song::bar_start(bar) + game.app().offset;
    for (note, error) in song::notes().filter(|note| note.time >= song::bar_start(bar)).zip(errors.iter().cycle()) {
        let Some(millis) = *error else { continue };
        let time = heard_from + note.time + Time::from_millis(millis);
        game.press_at(KEYS[note.lane], time);
        game.release_at(KEYS[note.lane], time + Time::from_millis(30));
    }
    game.step(1).unwrap();
    while !matches!(game.app().screen, Screen::Menu) {
        game.step(1).unwrap();
    }
}

#[test]
fn presses_are_judged_to_the_millisecond_and_a_replay_judges_them_alike() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("song.replay");
    let mut game = Headless::<Game>::new(example::config().record(&path).with_args_from(["--check"])).unwrap();
    perform(&mut game, 0, &[Some(25), Some(26), Some(-25), Some(-60), Some(-61), None]);
    let results = game.app().results.clone();
    game.finish().unwrap();
    let grades: Vec<_> = results.iter().map(|judgement| judgement.grade).collect();
    assert_eq!(grades[..6], [Grade::Perfect, Grade::Great, Grade::Perfect, Grade::Great, Grade::Good, Grade::Miss]);
    assert_eq!((results.len(), results[1].late_by), (song::notes().count(), Time::from_millis(26)));

    let mut replay = Headless::<Game>::new(example::config().replay(&path)).unwrap();
    replay.step(replay.replay_ticks_left()).unwrap();
    assert_eq!(replay.app().results, results);
}

#[test]
fn practice_starts_the_song_and_its_notes_at_the_chosen_bar() {
    let mut game = Headless::<Game>::new(example::config()).unwrap();
    perform(&mut game, 14, &[Some(0)]);
    let errors: Vec<_> = game.app().results.iter().map(|judgement| judgement.late_by).collect();
    assert_eq!(errors, [Time::ZERO; 8]);
    assert_eq!(game.sounds().last().unwrap().skip(), Time::from_secs(28));
}

#[test]
fn calibration_finds_how_late_the_taps_are_whatever_one_stray_tap_does() {
    let mut game = Headless::<Game>::new(example::config()).unwrap();
    game.tap(Key::C);
    for beat in 1..=12 {
        let time = BEAT * beat + Time::from_millis(if beat == 5 { -90 } else { 183 });
        game.press_at(Key::D, time);
        game.release_at(Key::D, time + Time::from_millis(30));
    }
    game.step(400).unwrap();
    assert_eq!(game.app().offset, Time::from_millis(183));
}
