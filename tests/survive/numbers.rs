//! NaN and huge numbers from a game. Playbacks, batches, shapes and sounds meet theirs in their own tests.

use std::hint::black_box;
use std::time::Duration;

use serde_json::json;

use crate::caps::capped;
use crate::*;

/// Each call gives an ordinary value or an odd one.
struct Odd(Rng);

impl Odd {
    fn pick<T: Copy>(&mut self, values: &[T]) -> T {
        *self.0.choose(values).unwrap()
    }

    fn f64(&mut self) -> f64 {
        let huge = self.pick(&[f64::NAN, f64::INFINITY, f64::MAX, f32::MAX.into(), 1e19, 5e-324, 1e-40, 0.0]);
        self.pick(&[huge, -huge, 0.5, 3.0])
    }

    fn f32(&mut self) -> f32 {
        self.f64() as f32
    }

    fn vec2(&mut self) -> Vec2 {
        vec2(self.f32(), self.f32())
    }

    fn u32(&mut self) -> u32 {
        self.pick(&[0, 0, 1, 1, 2, 2, 3, 6, 65_536, i32::MAX as u32, 1 << 31, u32::MAX - 1, u32::MAX])
    }

    fn i64(&mut self) -> i64 {
        self.pick(&[i64::MIN, -i64::MAX, -1, 0, 1, 7, 705_600_000, i64::MAX])
    }

    fn time(&mut self) -> Time {
        Time::from_units(self.i64())
    }

    fn index(&mut self) -> usize {
        self.pick(&[0, 1, 4, 1 << 31, usize::MAX])
    }

    fn tick(&mut self) -> Tick {
        Tick::new(self.i64() as u64, self.u32()).scaled(self.f64())
    }

    fn duration(&mut self) -> Duration {
        self.pick(&[Duration::ZERO, Duration::from_nanos(1), Duration::from_secs(1 << 40), Duration::MAX])
    }
}

fn rounds(count: u64, mut round: impl FnMut(&mut Odd)) {
    capped(|| (0..count).for_each(|seed| round(&mut Odd(Rng::new(seed)))));
}

#[test]
fn time_divided_by_zero_saturates() {
    let second = Time::from_secs(1);
    assert_eq!([second, Time::ZERO, -second].map(|time| time / 0), [Time::MAX, Time::ZERO, Time::from_units(i64::MIN)]);
}

#[test]
fn times_ticks_and_values_take_any_number() {
    rounds(5000, |odd| {
        let time = Time::from_secs(odd.i64()) + Time::from_millis(odd.i64()) - Time::from_secs_f64(odd.f64());
        let time = -time.scaled(odd.f64()) * odd.i64() / odd.i64();
        assert!(time.wrapped(odd.time()) >= Time::ZERO);
        let tick = odd.tick();
        let alpha = Alpha::new(tick, odd.f32()).with_fraction(odd.f32());
        assert!((0.0..=1.0).contains(&alpha.fraction()));
        let mut camera = Smooth::new(Camera::new(odd.vec2()).with_zoom(odd.f32()));
        camera.set(tick, Camera::new(odd.vec2()).with_rotation(odd.f32()));
        black_box(camera.at(alpha).to_world(camera.get().to_canvas(odd.vec2(), odd.vec2()), odd.vec2()));
        black_box(Angle::from_degrees(odd.f32()).interpolate(&Angle::from_radians(odd.f32()), odd.f32()));
        let color = Color::hex(odd.u32()).faded(odd.f32()).interpolate(&Color::WHITE, odd.f32());
        black_box(color.add_offset(&Color::BLACK, &color, odd.f32()) * color);
        let mut rng = Rng::new(odd.i64() as u64);
        black_box((rng.range(odd.f32()..odd.f32()), rng.range(odd.vec2()..=odd.vec2()), rng.chance(odd.f64())));
        let (start, end) = (odd.i64(), odd.i64());
        assert!((start..=end.max(start)).contains(&rng.range(start..=end)));
    });
}

#[test]
fn a_clock_gives_a_fraction_from_0_to_1_whatever_it_is_told() {
    rounds(500, |odd| {
        let (mut clock, mut now) = (truetick::Clock::new(60).unwrap(), Duration::ZERO);
        for _ in 0..200 {
            let _ = (clock.set_rate(odd.u32()), clock.set_max_ticks(odd.u32()));
            clock.set_refresh_hint(Some(odd.f64()));
            now = if odd.0.chance(0.02) { odd.duration() } else { now.saturating_add(Duration::from_millis(16)) };
            assert!((0.0..=1.0).contains(&clock.advance(now).fraction()));
        }
    });
}

#[test]
fn a_region_too_large_for_an_image_is_refused() {
    capped(|| {
        let region = Region::from(solid(2, 2, RED));
        assert_refused(region.crop(0, 0, 16_384, 16_385).to_image(), "268451840 pixels in one picture");
        assert_refused(region.crop(1, 1, u32::MAX, u32::MAX).to_image(), "pixels on a side");
    });
}

#[test]
fn grids_crops_and_clips_of_any_size_are_refused_or_draw() {
    let image = solid(6, 6, RED);
    let render = |region: &Region, frame: &mut Frame, _| {
        frame.draw(Sprite::new(region));
        frame.draw(NineSlice::new(region, [1, u32::MAX, 0, 1 << 31]));
        let mut batch = SpriteBatch::<()>::new();
        batch.spawn(Sprite::new(region));
        frame.draw(&batch);
    };
    let mut game = scene(null(), Region::from(&image), |_, _| {}, render);
    rounds(1500, |odd| {
        let sheet = Sheet::grid(&image, odd.u32(), odd.u32())
            .or_else(|_| Sheet::tiles(&image, odd.u32(), odd.u32(), odd.u32(), odd.u32()))
            .and_then(|sheet| sheet.with_clip("clip", [odd.index()], odd.time()));
        let region = sheet.map(|sheet| sheet.whole_clip().sample(odd.time()));
        let region = region.or_else(|_| Region::new(&image, odd.u32(), odd.u32(), odd.u32(), odd.u32()));
        let mut region = region.unwrap_or_else(|_| Region::from(&image));
        for _ in 0..odd.pick(&[1, 2]) {
            region = region.crop(odd.u32(), odd.u32(), odd.u32(), odd.u32()).with_pivot(odd.vec2());
        }
        assert!([RED, [0; 4]].contains(&region.pixel(odd.u32(), odd.u32())));
        assert_eq!(region.to_image().is_ok(), region.width().max(region.height()) < 65_536);
        assert!(Image::from_rgba(odd.u32(), odd.u32(), vec![0; 5]).is_err());
        if let Ok(clip) = Clip::timed([0; 3].map(|_| (region.clone(), odd.time()))) {
            let clip = clip.with_event(odd.time(), "a").with_frame_event(odd.index(), "b");
            assert!(clip.frame_index(odd.time()) < 3 && clip.frame_start(odd.index()) <= clip.length());
        }
        game.app_mut().state = region;
        game.draw(odd.f32()).unwrap();
    });
}

#[test]
fn poses_blend_and_draw_with_any_number() {
    let folder = tempfile::tempdir().unwrap();
    let values =
        |n: f64| json!({"Texture": "a.png", "Scale": [n, 1], "Rotate": n, "Z": n, "Alpha": n, "Vertex 2": [n, n]});
    let keys = json!([{"time": 0, "value": values(-1e308)}, {"time": 2, "value": values(1.0)}, {"time": 4, "value": values(1e308)}]);
    let layers =
        ["Sprite", "Eye", "Overlay", "Background Texture"].map(|kind| json!({"type": kind, "keyframes": keys}));
    std::fs::write(folder.path().join("top.keys"), json!({"layers": layers}).to_string()).unwrap();
    solid(2, 2, RED).save(folder.path().join("a.png")).unwrap();
    let timeline: Timeline = Assets::new(folder.path()).load("top.keys").unwrap();
    let render = |(pose, seed): &(Pose, u64), frame: &mut Frame, _| {
        let odd = &mut Odd(Rng::new(*seed));
        let placed = PlacedPose::new(pose).at(odd.vec2()).scale(odd.vec2()).rotation(odd.f32()).z(odd.u32() as i32);
        frame.layer(odd.u32() as i32, Some(Camera::new(odd.vec2()).with_zoom(odd.f32())), |frame| frame.draw(placed));
    };
    let mut game = scene(null(), (Pose::default(), 0), |_, _| {}, render);
    rounds(300, |odd| {
        let (one, other) = (timeline.sample(odd.time()), timeline.sample(timeline.frame_start(odd.index())));
        let pose = one.interpolate(&other, odd.f32()).add_offset(&other, &Pose::default(), odd.f32());
        black_box(pose.to_json());
        game.app_mut().state = (pose, odd.0.u64());
        game.draw(1.0).unwrap();
    });
}

#[test]
fn a_game_that_is_fed_any_number_goes_on_and_its_recording_opens() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("run.replay");
    let update = |odd: &mut Odd, ctx: &mut Context| {
        let _ = ctx.set_tick_rate(odd.u32());
        black_box((ctx.cursor_in(Camera::new(odd.vec2())), ctx.input().pad(odd.index()).left_stick()));
    };
    rounds(1, |odd| {
        let mut game = scene(null().record(&path), Odd(odd.0.fork()), update, |_, _, _| {});
        for _ in 0..500 {
            game.move_cursor(odd.vec2());
            (0..9).for_each(|_| game.turn_wheel(odd.vec2()));
            game.set_pad_axis(odd.index(), PadAxis::LeftX, odd.f32());
            game.set_pad_button(odd.index(), PadButton::South, true);
            game.set_pad_connected(odd.index(), false);
            game.step(1).unwrap();
            game.advance(odd.duration()).unwrap();
        }
        assert!(game.render_window(f32::NAN, u32::MAX, 1).is_err() && game.render_window(0.5, 1, 0).is_err());
        let ticks = game.ticks();
        game.finish().unwrap();
        assert_eq!(Recording::open(&path).unwrap().ticks(), ticks);
    });
}
