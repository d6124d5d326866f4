use kira::Frame;

use super::*;
use crate::audio::mixer::Pace;
use crate::audio::sequencer::Sequencer;
use crate::audio::{Bus, Level, Sound};

/// Commands, each after its time in milliseconds.
type Script<'a> = &'a [(i64, Command)];

fn id(number: u32) -> SoundId {
    (0..number).fold(SoundId::default(), |id, _| id.next())
}

fn steady(level: f32, millis: usize) -> Play {
    Play::new(&Sound::from_mono(1000, vec![level; millis]).unwrap())
}

/// Its sample at `t` seconds is `t`, round and round.
fn ramp() -> Play {
    Play::new(&Sound::from_mono(1000, (0..1000).map(|index| index as f32 / 1000.0)).unwrap()).looping(true)
}

fn play(number: u32, play: Play) -> Command {
    Command::Play(id(number), play)
}

fn control(number: u32, control: Control) -> Command {
    Command::Control(id(number), control, Time::ZERO)
}

fn scene(script: Script) -> ActiveSounds {
    let mut scene = ActiveSounds::default();
    for (millis, command) in script.iter() {
        scene.apply(command, Time::from_millis(*millis));
    }
    scene
}

/// Speakers with a sample for each millisecond.
struct Ear {
    mixer: Sequencer,
    heard: Vec<f32>,
}

impl Ear {
    /// Hears `heard` until `at`, and then the jump to `wanted` at the game time `to`.
    fn after(heard: Script, at: i64, jump: Jump, wanted: Script, to: i64) -> Self {
        let mut ear = Self { mixer: Sequencer::new(1000), heard: Vec::new() };
        for (millis, command) in heard {
            ear.mixer.push(Time::from_millis(*millis), command.clone());
        }
        ear.until(at).mixer.set_playhead(units(Time::from_millis(to)));
        for command in scene(heard).changes_to(&scene(wanted), jump, Time::from_millis(to)) {
            ear.mixer.push(Time::from_millis(to), command);
        }
        ear
    }

    fn after_rollback(heard: Script, wanted: Script, at: i64) -> Self {
        Self::after(heard, at, Jump::Rollback, wanted, at)
    }

    fn until(&mut self, millis: i64) -> &mut Self {
        while self.heard.len() < millis as usize {
            let mut frame = [Frame::ZERO];
            self.mixer.render(&mut frame, Pace::OFFLINE);
            self.heard.push(frame[0].left);
        }
        self
    }

    #[track_caller]
    fn assert_at(&mut self, millis: i64, expected: f32) {
        let found = self.until(millis + 1).heard[millis as usize];
        assert!((found - expected).abs() < 0.01, "{found} at {millis} ms");
    }

    /// Over two seconds.
    fn sum(&mut self) -> f32 {
        self.until(2000).heard.iter().sum()
    }
}

#[test]
fn a_sound_that_a_rollback_moves_plays_once_even_if_it_has_ended() {
    for length in [20, 500] {
        let (heard, wanted) = ([(100, play(1, steady(0.5, length)))], [(190, play(1, steady(0.5, length)))]);
        assert_eq!(Ear::after_rollback(&heard, &wanted, 200).sum(), 0.5 * length as f32);
    }
}

#[test]
fn a_sound_that_only_the_true_ticks_have_plays_late_and_whole() {
    let mut ear = Ear::after_rollback(&[], &[(100, play(1, steady(0.5, 20)))], 200);
    ear.assert_at(200, 0.5);
    assert_eq!(ear.sum(), 10.0);
}

#[test]
fn one_more_of_the_same_sound_is_played_and_the_others_are_not() {
    let shot = |millis, number| (millis, play(number, steady(0.25, 20)));
    let heard = [shot(0, 1), shot(150, 2)];
    assert_eq!(Ear::after_rollback(&heard, &[shot(0, 1), shot(100, 2), shot(150, 3)], 200).sum(), 15.0);
}

#[test]
fn a_mispredicted_sound_or_loop_fades_out() {
    for wrong in [steady(0.5, 1000), steady(0.5, 10).looping(true)] {
        let mut ear = Ear::after_rollback(&[(100, play(1, wrong))], &[], 200);
        ear.assert_at(270, 0.0);
        assert!(ear.heard[200] > 0.4 && ear.heard[200..270].is_sorted_by(|a, b| a >= b));
    }
}

#[test]
fn a_loop_that_was_stopped_by_mistake_comes_back_where_it_would_be() {
    let wanted = [(0, play(1, ramp()))];
    let heard = [wanted[0].clone(), (1100, control(1, Control::Stop))];
    Ear::after_rollback(&heard, &wanted, 1200).assert_at(1500, 0.5);
}

#[test]
fn a_sound_answers_to_the_id_that_the_true_ticks_gave_it() {
    let hum = |level| steady(level, 10).looping(true);
    let heard = [(100, play(1, hum(0.5))), (110, play(2, hum(0.25)))];
    let mut ear = Ear::after_rollback(&heard, &[(110, play(1, hum(0.25))), (120, play(2, hum(0.125)))], 200);
    ear.assert_at(300, 0.375);
    ear.mixer.push(Time::ZERO, control(1, Control::Stop));
    ear.assert_at(400, 0.125);
}

#[test]
fn levels_pauses_and_settings_follow_the_true_ticks() {
    let start = (0, play(1, steady(0.5, 10).looping(true)));
    let changes = [
        (control(1, Control::Set(Level::Volume, 0.5)), 0.25),
        (control(1, Control::Pause), 0.0),
        (control(1, Control::Stop), 0.0),
        (Command::Set(Setting::Volume(Bus::SOUNDS), 0.5, Time::ZERO), 0.25),
        (Command::Set(Setting::Pause(Bus::SOUNDS), 1.0, Time::ZERO), 0.0),
    ];
    for (change, level) in changes {
        let changed = [start.clone(), (100, change)];
        Ear::after_rollback(&changed[..1], &changed, 200).assert_at(300, level);
        Ear::after_rollback(&changed, &changed[..1], 200).assert_at(300, 0.5);
    }
}

#[test]
fn after_a_seek_a_loop_of_the_future_has_ended_and_one_of_the_past_is_where_it_was() {
    let script = [
        (0, play(1, ramp())),
        (100, control(1, Control::Pause)),
        (200, control(1, Control::Resume)),
        (300, control(1, Control::Set(Level::Pitch, 2.0))),
        (300, play(2, steady(0.25, 20))),
        (900, play(3, steady(0.25, 10).looping(true))),
    ];
    // 100 ms, 100 ms, and twice 100 ms before the seek's goal; twice 100 ms after it.
    Ear::after(&script, 1000, Jump::Seek, &script[..5], 400).assert_at(1100, 0.6);
}

#[test]
fn a_scene_forgets_what_ended_long_ago() {
    let script: Vec<_> = (0..5000).map(|index| (index * 100, play(index as u32, steady(0.5, 20)))).collect();
    assert_eq!(scene(&script).cues.len(), 11);
}
