use truetick::prelude::*;

use crate::{RATE, Script, flat, run, warnings};

#[test]
fn headless_lists_each_sound_with_its_tick_and_settings_and_gives_no_warning() {
    let logged = warnings(|| {
        let mut game = Headless::with(Config::new("Sound"), |ctx| {
            ctx.play(&flat(0.5, 1).with_name("title"));
            Ok(Script(Box::new(|ctx, tick| {
                let wind = Play::new(&flat(0.5, 1).with_name("wind")).looping(true).fade_in(Time::from_secs(2));
                if tick == 4 {
                    ctx.play(wind.volume(0.5).volume(f32::NAN).pitch(99.0).pan(-0.25));
                }
            })))
        })
        .unwrap();
        game.step(9).unwrap();
        let [title, wind] = &game.sounds()[..] else { panic!("{:?}", game.sounds()) };
        assert_eq!((title.tick(), title.name(), title.volume(), title.is_looping()), (0, "title", 1.0, false));
        assert_eq!((wind.tick(), wind.name(), wind.volume(), wind.pitch(), wind.pan()), (4, "wind", 0.5, 16.0, -0.25));
        assert!(wind.is_looping() && wind.fade_in() == Time::from_secs(2) && wind.id() > title.id());
    });
    assert_eq!(logged, [""; 0]);
}

#[test]
fn two_runs_get_the_same_ids() {
    let ids = || run(3, |ctx, _| _ = ctx.play(&flat(0.5, 1))).sounds().iter().map(PlayedSound::id).collect::<Vec<_>>();
    assert!(ids() == ids() && ids().is_sorted_by(|a, b| a < b));
}

#[test]
fn a_long_run_keeps_its_newest_calls_and_refuses_to_mix_without_the_rest() {
    let sound = flat(0.5, 1);
    let game = run(262_150, move |ctx, _| _ = ctx.play(&sound));
    assert_eq!((game.sounds().len(), game.sounds()[0].tick()), (262_144, 6));
    assert!(game.mix(100).unwrap_err().to_string().contains("262144 sound commands"));
}

#[test]
fn a_mix_that_is_too_long_or_has_no_rate_is_refused() {
    let game = run(200_000, |_, _| {});
    assert!(game.mix(RATE).unwrap_err().to_string().contains("96000000 samples in one sound; the limit is 67108864"));
    assert!(game.mix(0).unwrap_err().to_string().contains("0 Hz"));
}
