//! The core of the API, each name with its exact signature. Most of these tests fail by not compiling.
#![allow(clippy::type_complexity)]

use std::path::{Path, PathBuf};
use std::time::Duration;

use truetick::prelude::*;

/// Each function must coerce to the pointer type after it.
macro_rules! signatures {
    ($($($function:expr),+ => $signature:ty;)*) => {$($(let _: $signature = $function;)+)*};
}

type Made<T = ()> = Result<T, Error>;
type Init = fn(&mut Context) -> Result<Game, Box<dyn std::error::Error + Send + Sync>>;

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
fn the_smallest_game_runs_120_pixels_in_a_second() -> Made {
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

#[test]
fn the_runtime_has_its_signatures() {
    signatures! {
        Game::init => Init;
        Game::update => fn(&mut Game, &mut Context) -> AppResult<()>;
        Game::render => fn(&Game, &mut Frame, Alpha);
        Game::cleanup => fn(&mut Game, &mut Context);
        Game::checksum => fn(&Game) -> Option<u64>;
        run::<Game> => fn(Config) -> Made;
        run_with::<Game> => fn(Config, Init) -> Made;

        Config::new => fn(&'static str) -> Config;
        Config::new => fn(String) -> Config;
        Config::size, Config::window_size => fn(Config, u32, u32) -> Config;
        Config::scaling => fn(Config, Scaling) -> Config;
        Config::pixel_art, Config::vsync, Config::hot_reload => fn(Config, bool) -> Config;
        Config::tick_rate, Config::max_ticks_per_frame => fn(Config, u32) -> Config;
        Config::asset_dir => fn(Config, &'static str) -> Config;
        Config::asset_dir => fn(Config, &'static Path) -> Config;
        Config::asset_dir => fn(Config, PathBuf) -> Config;
        Config::seed => fn(Config, u64) -> Config;
        Config::with_args => fn(Config) -> Config;

        Context::tick => fn(&Context) -> Tick;
        Context::time => fn(&Context) -> Time;
        Context::input => fn(&Context) -> Input;
        Context::rng => fn(&mut Context) -> &mut Rng;
        Context::size => fn(&Context) -> Vec2;
        Context::load::<Sheet> => fn(&Context, &'static str) -> Made<Sheet>;
        Context::load::<Image> => fn(&Context, PathBuf) -> Made<Image>;
        Context::set_tick_rate => fn(&mut Context, u32) -> Made;
        Context::quit => fn(&Context);
        Context::play => fn(&Context, &'static Sound) -> SoundId;

        Input::held, Input::pressed, Input::released => fn(&Input, Key) -> bool;
        Input::held, Input::pressed, Input::released => fn(&Input, MouseButton) -> bool;
        Input::held, Input::pressed, Input::released => fn(&Input, PadButton) -> bool;
        Input::cursor => fn(&Input) -> Option<Vec2>;
        Rng::fork => fn(&mut Rng) -> Rng;

        Headless::new => fn(Config) -> Made<Headless<Game>>;
        Headless::with => fn(Config, Init) -> Made<Headless<Game>>;
        Headless::app => fn(&Headless<Game>) -> &Game;
        Headless::app_mut => fn(&mut Headless<Game>) -> &mut Game;
        Headless::has_quit => fn(&Headless<Game>) -> bool;
        Headless::step => fn(&mut Headless<Game>, u64) -> Made;
        Headless::press, Headless::release => fn(&mut Headless<Game>, Button);
        Headless::render => fn(&mut Headless<Game>, f32) -> Made<Image>;
    }
    let _ = [Scaling::Fit, Scaling::Integer, Scaling::Expand];
}

#[test]
fn time_has_its_signatures() {
    const _: [Time; 2] = [Time::ZERO, Time::from_millis(1)];
    signatures! {
        Time::from_millis => fn(i64) -> Time;
        Time::from_secs_f64 => fn(f64) -> Time;
        Time::as_secs_f64 => fn(Time) -> f64;
        std::ops::Add::add, std::ops::Sub::sub => fn(Time, Time) -> Time;

        Tick::new => fn(u64, u32) -> Tick;
        Tick::index => fn(Tick) -> u64;
        Tick::dt => fn(Tick) -> Time;
        Tick::secs => fn(Tick) -> f32;
        Tick::scaled => fn(Tick, f64) -> Tick;
        Alpha::new => fn(Tick, f32) -> Alpha;
        Alpha::fraction => fn(Alpha) -> f32;
        Lerp::interpolate => fn(&Angle, &Angle, f32) -> Angle;

        Smooth::new => fn(f32) -> Smooth<f32>;
        Smooth::get => fn(&Smooth<f32>) -> f32;
        Smooth::set => fn(&mut Smooth<f32>, Tick, f32);
        Smooth::edit => fn(&mut Smooth<f32>, Tick) -> &mut f32;
        Smooth::teleport => fn(&mut Smooth<f32>, f32);
        Smooth::at => fn(&Smooth<f32>, Alpha) -> f32;

        Clock::new => fn(u32) -> Made<Clock>;
        Clock::set_rate, Clock::set_max_ticks => fn(&mut Clock, u32) -> Made;
        Clock::set_refresh_hint => fn(&mut Clock, Option<f64>);
        Clock::advance => fn(&mut Clock, Duration) -> Step;
        Step::ticks => fn(Step) -> u32;
        Step::fraction => fn(Step) -> f32;
        Step::dropped => fn(Step) -> Duration;
    }
}

#[test]
fn animation_has_its_signatures() {
    type P = Playback<Clip>;
    signatures! {
        Clip::sample => fn(&Clip, Time) -> Region;
        Track::sample => fn(&Track<f32>, Time) -> f32;
        Timeline::sample => fn(&Timeline, Time) -> Pose;
        Timeline::length => fn(&Timeline) -> Time;

        P::new => fn(Clip) -> P;
        P::advance => fn(&mut P, Tick);
        P::get => fn(&P) -> Region;
        P::at => fn(&P, Alpha) -> Region;
        P::animation => fn(&P) -> &Clip;
        P::time => fn(&P) -> Time;
        P::time_at => fn(&P, Alpha) -> Time;
        P::seek => fn(&mut P, Time);
        P::changed => fn(&P, Tick) -> bool;
        P::play => fn(&mut P, &Clip);
        P::play_forward, P::play_backward, P::pause, P::stop, P::restart => fn(&mut P);
        P::skip_to_start, P::skip_to_end, P::skip_to_next_key, P::skip_to_prev_key => fn(&mut P);
        P::is_playing_forward, P::is_playing_backward, P::is_paused, P::is_stopped, P::is_finished => fn(&P) -> bool;

        Easing::apply, Easing::invert => fn(Easing, f64) -> f64;
        Track::new => fn([(Time, f32); 2]) -> Made<Track<f32>>;
        Mixer::at => fn(&Mixer<Timeline>, Alpha) -> Option<Pose>;
    }

    fn setting<T>(_set: fn(&mut P, T), _get: fn(&P) -> T, _with: fn(P, T) -> P) {}
    setting::<f64>(P::set_rate, P::rate, P::with_rate);
    setting::<f32>(P::set_weight, P::weight, P::with_weight);
    setting::<Looping>(P::set_looping, P::looping, P::with_looping);
    setting::<Easing>(P::set_easing, P::easing, P::with_easing);
    setting::<bool>(P::set_enabled, P::enabled, P::with_enabled);

    use Easing::*;
    let _ = [Looping::Once, Looping::Loop, Looping::PingPong, Looping::PingPongLoop];
    let _ = [Linear, InQuad, OutQuad, InOutQuad, OutInQuad, InCubic, OutCubic, InOutCubic, OutInCubic];
    let _ = [InQuart, OutQuart, InOutQuart, OutInQuart, InQuint, OutQuint, InOutQuint, OutInQuint];
    let _ = [InSine, OutSine, InOutSine, OutInSine];
}

#[test]
fn pictures_have_their_signatures() {
    const _: [Color; 4] = [Color::WHITE, Color::BLACK, Color::rgb(1, 2, 3), Color::rgba(1, 2, 3, 4)];
    signatures! {
        Color::rgb => fn(u8, u8, u8) -> Color;
        Color::rgba => fn(u8, u8, u8, u8) -> Color;
        Image::from_rgba => fn(u32, u32, Vec<u8>) -> Made<Image>;
        Image::width, Image::height => fn(&Image) -> u32;
        Image::pixel => fn(&Image, u32, u32) -> [u8; 4];
        Image::save => fn(&Image, &'static str) -> Made;
        PartialEq::eq => fn(&Region, &Region) -> bool;
        Sheet::grid => fn(&Image, u32, u32) -> Made<Sheet>;
        Sheet::frames => fn(&Sheet) -> &[Region];
        Sheet::clip => fn(&Sheet, &str) -> Made<Clip>;
        Clip::new => fn(&[Region], Time) -> Made<Clip>;
        Clip::with_event => fn(Clip, Time, &'static str) -> Clip;

        Sprite::new => fn(Region) -> Sprite;
        Sprite::at, Sprite::size, Sprite::scale, Sprite::pivot => fn(Sprite, Vec2) -> Sprite;
        Sprite::rotation => fn(Sprite, f32) -> Sprite;
        Sprite::tint => fn(Sprite, Color) -> Sprite;
        Sprite::flip_x => fn(Sprite, bool) -> Sprite;
        Sprite::z => fn(Sprite, i32) -> Sprite;
        Frame::clear => fn(&mut Frame, Color);
        Frame::draw => fn(&mut Frame, Sprite);
        Frame::layer => fn(&mut Frame, i32, Option<Camera>, fn(&mut Frame));
    }
}

#[test]
fn a_batch_has_its_signatures() {
    type B = SpriteBatch<u8>;
    signatures! {
        SpriteBatch::<()>::new => fn() -> SpriteBatch;
        SpriteBatch::spawn => fn(&mut SpriteBatch, Sprite) -> SpriteId;
        B::spawn_with => fn(&mut B, Sprite, u8) -> SpriteId;
        B::remove => fn(&mut B, SpriteId) -> bool;
        B::len => fn(&B) -> usize;
        B::clear => fn(&mut B);
        B::play => fn(&mut B, SpriteId, &Playback<Clip>);
        B::advance => fn(&mut B, Tick);
        B::teleport => fn(&mut B, SpriteId, Vec2);
        B::get_mut => fn(&mut B, Tick, SpriteId) -> Option<SpriteMut<u8>>;
        B::retain => fn(&mut B, Tick, fn(SpriteMut<u8>) -> bool);
        B::positions_mut => fn(&mut B, Tick) -> &mut [Vec2];
        |batch| batch.iter().next() => fn(&B) -> Option<SpriteRef<u8>>;
        |it| (it.position, it.rotation, it.scale, it.tint, it.data)
            => fn(SpriteMut<u8>) -> (&mut Vec2, &mut f32, &mut Vec2, &mut Color, &mut u8);
    }
}
