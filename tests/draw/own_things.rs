//! What a game needs to draw things of its own: `Draw`, the frame's cache and `StaticBatch`.

use std::cell::Cell;

use truetick::glam::{Affine2, Mat2};
use truetick::prelude::*;

use crate::support::{canvas, painted, scene, solid};

fn whole(image: &Image) -> Region {
    Region::new(image, 0, 0, image.width(), image.height()).unwrap()
}

#[test]
fn a_cache_is_kept_from_frame_to_frame_until_it_goes_unused() {
    struct Counter<'a>(&'a Cell<Option<u32>>);

    impl Draw for Counter<'_> {
        fn draw(self, frame: &mut Frame) {
            *frame.cache::<u32>() += 1;
            self.0.set(Some(*frame.cache::<u32>()));
        }
    }

    let render = |count: &Cell<Option<u32>>, frame: &mut Frame, _| {
        if count.get().is_some() {
            frame.draw(Counter(count));
        }
    };
    let mut game = scene(canvas(8, 8).backend(Backend::Null), Cell::new(None), |_, _| {}, render);
    for (idle_frames, expected) in [(0, 1), (0, 2), (119, 3), (120, 1)] {
        game.app().state.set(None);
        (0..idle_frames).for_each(|_| _ = game.draw(1.0).unwrap());
        game.app().state.set(Some(0));
        game.draw(1.0).unwrap();
        assert_eq!(game.app().state.get(), Some(expected));
    }
}

#[test]
fn a_frame_tells_its_alpha_and_the_game_time_that_it_shows() {
    let render = |seen: &Cell<_>, frame: &mut Frame, alpha| seen.set(Some((frame.alpha() == alpha, frame.time())));
    let mut game = scene(canvas(8, 8).tick_rate(10).backend(Backend::Null), Cell::new(None), |_, _| {}, render);
    game.step(3).and(game.draw(0.5)).unwrap();
    assert_eq!(game.app().state.get(), Some((true, Time::from_millis(250))));
}

#[test]
fn a_static_batch_is_sent_once_and_a_new_picture_sends_no_sprite_again() {
    let [one, other] = [[255; 4], [9; 4]].map(|color| whole(&solid(2, 2, color)));
    let mut batch = StaticBatch::new();
    let picture = batch.add_picture(&one);
    (0..10_000)
        .for_each(|index| batch.push(picture, Affine2::from_translation(Vec2::splat(index as f32)), Color::WHITE));
    let mut game = scene(canvas(8, 8).backend(Backend::Null), batch, |_, _| {}, |batch, frame, _| frame.draw(batch));
    let (first, second) = (game.draw(1.0).unwrap(), game.draw(1.0).unwrap());
    game.app_mut().state.set_picture(picture, &other);
    let third = game.draw(1.0).unwrap();
    assert!(first.uploaded_bytes > 100_000 && second.uploaded_bytes < 1000 && third.uploaded_bytes < 2000);
    assert_eq!((second.draw_calls, game.app().state.len()), (1, 10_000));
}

#[test]
#[ignore = "needs a GPU"]
fn a_static_batch_shows_what_draw_picture_does_at_every_quarter_turn_flip_and_packing() {
    let folder = tempfile::tempdir().unwrap();
    painted(8, 8, |x, y| [30 * x as u8, 30 * y as u8, 200, 255]).save(folder.path().join("page.png")).unwrap();
    let frame = |turn| format!("f{turn}\nbounds: 1, 2, 3, 2\noffsets: 1, 0, 5, 4\nrotate: {turn}\n");
    let atlas = format!("page.png\nsize: 8, 8\n{}", [0, 90, 180, 270].map(frame).concat());
    std::fs::write(folder.path().join("page.atlas"), atlas).unwrap();
    let sheet: Sheet = Assets::new(folder.path()).load("page.atlas").unwrap();

    let mut placed = Vec::new();
    for (row, region) in sheet.frames().iter().enumerate() {
        let rights = [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y];
        let axes =
            rights.into_iter().flat_map(|right| [1.0, -1.0].map(|flip| Mat2::from_cols(right, right.perp() * flip)));
        for (column, axes) in axes.enumerate() {
            let corner = vec2(column as f32, row as f32) * 12.0 + 6.0;
            placed.push((region.clone(), Affine2::from_mat2_translation(axes, corner)));
        }
    }
    let mut batch = StaticBatch::new();
    for (region, transform) in &placed {
        let picture = batch.add_picture(region);
        batch.push(picture, *transform, Color::WHITE);
    }
    let one_by_one = |placed: &Vec<(Region, Affine2)>, frame: &mut Frame, _| {
        for (region, transform) in placed {
            frame.draw_picture(region, *transform * Affine2::from_scale(region.size()), Color::WHITE, 0);
        }
    };
    let expected = scene(canvas(96, 48).pixel_art(true), placed, |_, _| {}, one_by_one).render(1.0).unwrap();
    let found =
        scene(canvas(96, 48).pixel_art(true), batch, |_, _| {}, |batch, frame, _| frame.draw(batch)).render(1.0);
    assert_eq!(expected.rgba().chunks(4).filter(|pixel| pixel[2] == 200).count(), 32 * 6);
    assert!(found.unwrap() == expected);
}

#[test]
fn a_clone_of_a_static_batch_goes_its_own_way() {
    let mut batch = StaticBatch::new();
    let picture = batch.add_picture(&whole(&solid(2, 2, [255; 4])));
    batch.push(picture, Affine2::IDENTITY, Color::WHITE);
    let [mut longer, mut cleared] = [batch.clone(), batch.clone()];
    longer.push(picture, Affine2::IDENTITY, Color::WHITE);
    cleared.clear();
    cleared.push(picture, Affine2::IDENTITY, Color::WHITE);
    assert_eq!([batch.len(), longer.len(), cleared.len()], [1, 2, 0]);
}

#[test]
#[ignore = "needs a GPU"]
fn a_stretched_picture_looks_as_a_sprite_of_that_size_does() {
    let stripes = painted(4, 4, |x, y| [(x * 80) as u8, (y * 80) as u8, 0, 255]);
    let as_picture = |stripes: &Image, frame: &mut Frame, _| {
        let place = truetick::glam::Affine2::from_scale(vec2(10.0, 7.0));
        frame.draw_picture(&stripes.into(), place, Color::WHITE, 0);
    };
    let as_sprite = |stripes: &Image, frame: &mut Frame, _| {
        frame.draw(Sprite::new(stripes).pivot(Vec2::ZERO).size(vec2(10.0, 7.0)));
    };
    let [picture, sprite] = [as_picture, as_sprite]
        .map(|render| scene(canvas(12, 8).pixel_art(true), stripes.clone(), |_, _| {}, render).render(1.0).unwrap());
    assert!(picture == sprite);
}
