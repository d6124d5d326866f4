//! What `update` can call: text's measures, saves, sums, tracks and rewinding.

use std::hint::black_box;

use test_support::{Scene, scene_on};
use truetick::prelude::*;

use crate::{Case, Setup, Work, constant, linear};

pub const CASES: &[Case] = &[
    linear("measure and caret, by letters", 8000, |setup| {
        let words = words(setup);
        Box::new(move || {
            _ = black_box((Text::new(&words).wrap(400.0).measure(), Text::new(&words).wrap(400.0).caret(9)))
        })
    }),
    linear("one letter added, by letters", 5000, |setup| {
        let mut words = words(setup);
        Box::new(move || {
            words.push('a');
            black_box(Text::new(&words).wrap(400.0).measure());
        })
    }),
    linear("a checksum, by numbers", 100_000, |mut setup| {
        let numbers: Vec<f32> = (0..setup.size).map(|_| setup.rng.f32()).collect();
        Box::new(move || _ = black_box(Checksum::new().with(black_box(&numbers))))
    }),
    linear("a grid as JSON, by cells", 100_000, |setup| {
        let grid = grid(setup);
        Box::new(move || drop(black_box(serde_json::to_string(&grid))))
    }),
    linear("a grid as a save, by cells", 100_000, saving),
    linear("a batch saved and loaded, by sprites", 10_000, |setup| {
        let image: Image = Assets::new("assets").load("bunny.png").unwrap();
        let (mut batch, mut rng) = (SpriteBatch::new(), setup.rng);
        (0..setup.size).for_each(|_| _ = batch.spawn(Sprite::new(&image).at(rng.direction() * 300.0)));
        round_trip(batch)
    }),
    linear("a map saved and loaded, by changed cells", 100_000, |mut setup| {
        let mut map = TileMap::new(1000, 1000, Vec2::ONE).unwrap();
        map.add_layer("Ground").unwrap();
        for index in 0..setup.size as i32 {
            map.set_value("Ground", ivec2(index % 1000, index / 1000), setup.rng.range(1..9)).unwrap();
        }
        round_trip(map)
    }),
    linear("Track::with_event for each", 1000, |setup| {
        let track = Track::tween(0.0_f32, 1.0, Time::from_secs(100), Easing::Linear);
        Box::new(move || {
            drop(
                (0..setup.size as i64)
                    .fold(track.clone(), |track, index| track.with_event(Time::from_millis(index), "a")),
            )
        })
    }),
    constant("rewinding ten ticks while recording, by ticks", 216_000, rewinding),
];

fn words(Setup { size, mut rng, .. }: Setup) -> String {
    (0..size).map(|_| if rng.chance(0.2) { ' ' } else { char::from(rng.range(b'a'..=b'z')) }).collect()
}

fn grid(Setup { size, mut rng, .. }: Setup) -> Vec<Vec<u8>> {
    (0..size / 100).map(|_| (0..100).map(|_| rng.range(0..10)).collect()).collect()
}

fn saving(setup: Setup) -> Work {
    let update = |grid: &mut Vec<Vec<u8>>, ctx: &mut Context| ctx.save("grid", grid).unwrap();
    let mut game: Headless<Scene<_>> = scene_on(Config::new("Growth"), grid(setup), update, |_, _, _| {});
    Box::new(move || game.step(1).unwrap())
}

fn round_trip<T: serde::Serialize + serde::de::DeserializeOwned + 'static>(value: T) -> Work {
    let update = |value: &mut T, ctx: &mut Context| {
        ctx.save("value", value).unwrap();
        *value = ctx.saved("value").unwrap().unwrap();
    };
    let mut game: Headless<Scene<_>> = scene_on(Config::new("Growth"), value, update, |_, _, _| {});
    Box::new(move || game.step(1).unwrap())
}

#[derive(Clone)]
struct Counter(u64);

impl App for Counter {
    fn init(_: &mut Context) -> AppResult<Self> {
        Ok(Self(0))
    }

    fn update(&mut self, ctx: &mut Context) -> AppResult {
        self.0 ^= ctx.rng().u64();
        Ok(())
    }

    fn render(&self, _: &mut Frame, _: Alpha) {}

    fn checksum(&self) -> Option<u64> {
        Some(self.0)
    }

    fn snapshot(&self) -> Option<Self> {
        Some(self.clone())
    }
}

fn rewinding(Setup { size, folder, .. }: Setup) -> Work {
    let mut game = Headless::<Counter>::new(Config::new("Growth").record(folder.join("a.replay"))).unwrap();
    game.step(size as u64).unwrap();
    Box::new(move || {
        game.seek(size as u64 - 10).unwrap();
        game.step(10).unwrap();
    })
}
