//! Each limit in docs/limits.md on what a game asks for, from just past it. The limits on a kind of file are tested
//! with that kind.

use crate::caps::{capped, capped_at};
use crate::*;

#[test]
fn the_caps_stop_a_test_that_takes_too_much() {
    capped(|| assert_eq!(Vec::<u8>::new().try_reserve(256 << 20).is_err(), cfg!(target_os = "linux")));
}

#[test]
fn a_canvas_or_a_window_has_at_most_16384_pixels_on_a_side_and_a_second_100000_ticks() {
    capped(|| {
        scene(canvas(16_384, 16_384).window_size(16_384, 1).tick_rate(100_000), (), |_, _| {}, |_, _, _| {});
        assert_refused(Headless::<Scene<()>>::new(canvas(1, 16_385)), "from 1 to 16384");
        assert_refused(Headless::<Scene<()>>::new(null().window_size(16_385, 1)), "from 1 to 16384");
        assert_refused(Headless::<Scene<()>>::new(null().tick_rate(100_001)), "from 1 to 100000");
    });
}

#[test]
fn an_image_that_is_drawn_has_at_most_16384_pixels_on_a_side() {
    capped(|| {
        let mut game =
            scene(null(), solid(16_385, 1, RED), |_, _| {}, |image, frame, _| frame.draw(Sprite::new(image)));
        assert_refused(game.draw(1.0), "16385×1 is larger than the GPU allows, which is 16384×16384");
    });
}

#[test]
fn a_frame_has_fewer_than_2_to_the_22_shapes() {
    capped_at(1024, || {
        let render = |&count: &u32, frame: &mut Frame, _| {
            (0..count).for_each(|index| frame.draw(Shape::circle(Vec2::ZERO, 1.0 + (index % 2) as f32)));
        };
        let mut game = scene(null(), 1 << 22, |_, _| {}, render);
        assert_refused(game.draw(1.0), "4194304 shapes or different pictures in one frame; the limit is 4194303");
        game.app_mut().state = 3;
        assert_eq!(game.draw(1.0).unwrap().quads, 3);
    });
}

#[test]
fn a_sound_has_at_most_2_to_the_26_samples_at_up_to_384_khz() {
    capped(|| {
        let samples = std::iter::repeat_n(0.0, (1 << 26) + 1);
        assert_refused(Sound::from_mono(8000, samples), "67108865 samples in one sound; the limit is 67108864");
        Sound::from_mono(384_000, [0.0]).unwrap();
        assert_refused(Sound::from_mono(384_001, [0.0]), "from 1 to 384000");
    });
}

#[test]
fn a_headless_game_keeps_2_to_the_18_sound_commands() {
    capped(|| {
        let click = Sound::from_mono(8000, [0.5]).unwrap();
        let mut game = scene(null(), click, |click, ctx| _ = ctx.play(&*click), |_, _, _| {});
        game.step((1 << 18) + 1).unwrap();
        assert_eq!((game.sounds().len(), game.sounds()[0].tick()), (1 << 18, 1));
        assert_refused(game.mix(8000), "more than the 262144 sound commands");
    });
}

#[test]
fn a_gif_has_at_most_65535_pixels_on_a_side_and_a_day_for_a_frame() {
    capped(|| {
        let (folder, day) = (tempfile::tempdir().unwrap(), Time::from_secs(86_400));
        let mut gif = truetick::GifWriter::new(folder.path().join("out.gif")).unwrap();
        assert_refused(gif.push(&solid(65_536, 1, RED), day), "at most 65535 pixels on a side");
        assert_refused(gif.push(&solid(1, 1, RED), day + Time::from_units(1)), "from zero to a day");
        gif.push(&solid(65_535, 1, RED), day).unwrap();
    });
}
