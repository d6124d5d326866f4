//! The least that a game has to implement. A new required item would stop these from compiling.

use truetick::prelude::*;

/// It has only the methods that `App` requires.
struct Game {
    position: Smooth<Vec2>,
    run: Playback<Clip>,
}

impl App for Game {
    fn init(ctx: &mut Context) -> AppResult<Self> {
        let hero: Sheet = ctx.load("hero.aseprite")?;
        Ok(Self { position: Smooth::new(ctx.size() / 2.0), run: Playback::new(hero.clip("run")?) })
    }

    fn update(&mut self, ctx: &mut Context) -> AppResult {
        let tick = ctx.tick();
        if ctx.input().held(Key::Right) {
            self.position.edit(tick).x += 120.0 * tick.secs();
            self.run.advance(tick);
        }
        Ok(())
    }

    fn render(&self, frame: &mut Frame, alpha: Alpha) {
        frame.draw(Sprite::new(self.run.at(alpha)).at(self.position.at(alpha)));
    }
}

/// It has only the items that `Animation` requires.
struct Stopwatch;

impl Animation for Stopwatch {
    type Sample = Time;

    fn length(&self) -> Time {
        Time::from_millis(1000)
    }

    fn sample(&self, time: Time) -> Time {
        time
    }
}

#[test]
fn the_smallest_game_runs_120_pixels_in_a_second() -> Result<(), Error> {
    let mut game = Headless::<Game>::new(Config::new("Runner").size(640, 360).with_args())?;
    game.press(Key::Right);
    game.step(60)?;
    assert!(game.app().position.get().abs_diff_eq(vec2(440.0, 180.0), 0.01));
    assert_eq!(game.app().checksum(), None);
    Ok(())
}

#[test]
fn an_animation_of_the_games_own_needs_only_a_length_and_a_sample() {
    let mut playback = Playback::new(Stopwatch);
    playback.advance(Tick::new(0, 4));
    assert_eq!((playback.get(), playback.events().count()), (Time::from_millis(250), 0));
}

#[test]
fn an_error_prints_its_message_as_debug() {
    let error = Clock::new(0).unwrap_err();
    assert_eq!(format!("{error:?}"), error.to_string());
}
