use truetick::prelude::*;

use test_support::{Scene, canvas, scene};

fn refusal(config: Config) -> String {
    Headless::<Scene<()>>::new(config).unwrap_err().to_string()
}

#[test]
fn each_wrong_setting_is_named_when_the_game_starts() {
    let cases = [
        (canvas(0, 10), "the canvas is 0×10"),
        (canvas(16_385, 10), "from 1 to 16384"),
        (canvas(8, 8).window_size(5, 0), "the window is 5×0"),
        (canvas(8, 8).tick_rate(0), "the tick rate is 0"),
        (canvas(8, 8).tick_rate(100_001), "from 1 to 100000"),
        (canvas(8, 8).max_ticks_per_frame(0), "ticks a frame is 0"),
        (canvas(8, 8).max_fps(0), "frames a second is 0"),
        (canvas(8, 8).option("seed", 1, ""), "\"seed\" cannot name an option"),
        (canvas(8, 8).option("--lives", 1, ""), "\"--lives\" cannot name an option"),
    ];
    for (config, words) in cases {
        let message = refusal(config);
        assert!(message.contains(words), "{message}");
    }
}

#[test]
fn each_wrong_flag_is_named() {
    let cases: [(&[&str], &str); 6] = [
        (&["--tick", "5"], "--ticks"),
        (&["--ticks", "many"], "'many'"),
        (&["--seed"], "--seed"),
        (&["--headless"], "needs --ticks"),
        (&["--screenshot", "a.jpg"], "must end in .png"),
        (&["stray"], "'stray'"),
    ];
    for (args, words) in cases {
        let message = refusal(canvas(8, 8).with_args_from(args));
        assert!(message.contains(words), "{message}");
    }
}

#[test]
fn flags_win_over_the_builder_and_mix_with_the_games_own() {
    let config = canvas(8, 8)
        .with_args_from(["--lives=-2", "--seed", "42", "--ticks", "1"])
        .seed(1)
        .option("lives", 3, "")
        .option("name", "Ada", "");
    let update = |_: &mut (), ctx: &mut Context| {
        assert_eq!(*ctx.rng(), Rng::new(42));
        assert_eq!((ctx.option("lives").ok(), ctx.option("name").ok()), (Some(-2), Some("Ada".to_owned())));
        assert!(ctx.option::<u32>("lives").unwrap_err().to_string().contains("'-2' for '--lives'"));
        assert!(ctx.option::<u32>("live").unwrap_err().to_string().contains("did you mean \"lives\""));
    };
    let mut game = scene(config, (), update, |_, _, _| {});
    game.step(9).unwrap();
    assert_eq!(game.ticks(), 1);
}

#[test]
fn an_error_prints_its_message_as_debug() {
    let error = truetick::Clock::new(0).unwrap_err();
    assert_eq!(format!("{error:?}"), error.to_string());
}
