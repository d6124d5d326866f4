//! Draw calls, uploads and GPU memory, counted with no GPU.

use crate::*;

/// What a frame after a tick takes, and what one more frame takes, once the batch is on the GPU.
fn steady(update: fn(&mut SpriteBatch, &mut Context)) -> (FrameStats, FrameStats) {
    let mut game = scene(null(8, 8), support::swarm(10_000).0, update, |batch, frame, _| frame.draw(batch));
    game.step(1).unwrap();
    game.draw(0.0).unwrap();
    game.step(1).unwrap();
    (game.draw(0.0).unwrap(), game.draw(0.5).unwrap())
}

#[test]
fn a_batch_is_one_call_and_40_bytes_a_sprite_for_a_tick_and_none_for_a_frame() {
    let (ticked, unticked) = steady(|batch, ctx| {
        batch.advance(ctx.tick());
        batch.retain(ctx.tick(), |sprite| {
            *sprite.position += 1.0;
            *sprite.rotation += 0.1;
            true
        });
    });
    assert_eq!((ticked.draw_calls, ticked.quads, ticked.uploaded_bytes), (1, 10_000, 40 * 10_000));
    assert_eq!((unticked.draw_calls, unticked.uploaded_bytes), (1, 0));
}

#[test]
fn only_what_changed_is_uploaded() {
    assert_eq!(steady(|batch, ctx| batch.retain(ctx.tick(), |_| true)).0.uploaded_bytes, 0);
    assert_eq!(steady(|batch, ctx| batch.positions_mut(ctx.tick())[0].x += 1.0).0.uploaded_bytes, 8 * 10_000);
    let one = steady(|batch, ctx| {
        let id = batch.iter().next().unwrap().id();
        batch.get_mut(ctx.tick(), id).unwrap().position.x += 1.0;
    });
    assert!((1..=48 * 512).contains(&one.0.uploaded_bytes));
}

#[test]
fn ten_thousand_sprites_from_200_images_with_text_and_shapes_between_are_one_call() {
    let images: Vec<_> = (0..200).map(|index| solid(16 + index, 128, RED)).collect();
    let draw = move |frame: &mut Frame| {
        for (index, image) in images.iter().cycle().take(10_000).enumerate() {
            frame.draw(Sprite::new(image).z(index as i32 % 7).additive(index % 2 == 0));
        }
        frame.draw(Text::new("a").z(3));
        frame.draw(Shape::circle(Vec2::ZERO, 4.0).z(4));
    };
    let stats = still(null(64, 64), draw).draw(1.0).unwrap();
    assert_eq!((stats.draw_calls, stats.quads), (1, 10_002));
}

#[test]
fn text_of_ever_new_sizes_and_ever_new_images_keep_gpu_memory_bounded() {
    let update = |(size, batch): &mut (f32, SpriteBatch), ctx: &mut Context| {
        *size += 0.25;
        batch.retain(ctx.tick(), |_| false);
        batch.spawn(Sprite::new(solid(100, 100, RED)));
    };
    let render = |(size, batch): &(f32, SpriteBatch), frame: &mut Frame, _| {
        frame.draw(Text::new("abcdefgh\nIJKLMNOP").size(*size));
        frame.draw(batch);
    };
    let mut game = scene(null(1000, 1000), (8.0, SpriteBatch::new()), update, render);
    let mut uploaded = 0;
    for _ in 0..900 {
        game.step(1).unwrap();
        let stats = game.draw(1.0).unwrap();
        uploaded += stats.uploaded_bytes;
        assert!(stats.gpu_bytes < 70 << 20);
    }
    assert!(uploaded > 300 << 20, "{uploaded}");
}

#[test]
fn a_clone_that_is_drawn_in_a_batchs_place_uploads_nothing() {
    assert_eq!(steady(|batch, _| *batch = batch.clone()).0.uploaded_bytes, 0);
    let (moved, _) = steady(|batch, ctx| {
        let kept = batch.clone();
        batch.positions_mut(ctx.tick())[0].x += 1.0;
        drop(kept);
    });
    assert_eq!(moved.uploaded_bytes, 8 * 10_000);
}

#[test]
fn sprites_from_four_sheets_of_2048_pixels_in_any_order_are_one_call() {
    let sheets = [RED, GREEN, BLUE, WHITE].map(|color| Region::new(&solid(2048, 2048, color), 0, 0, 8, 8).unwrap());
    let draw = move |frame: &mut Frame| sheets.iter().cycle().take(1000).for_each(|it| frame.draw(Sprite::new(it)));
    assert_eq!(still(null(64, 64), draw).draw(1.0).unwrap().draw_calls, 1);
}

#[test]
fn no_tick_of_a_batch_that_replaces_its_sprites_uploads_much_more_than_the_others() {
    let update = |(batch, playback): &mut (SpriteBatch, Playback<Clip>), ctx: &mut Context| {
        batch.advance(ctx.tick());
        batch.retain(ctx.tick(), |sprite| {
            *sprite.position += 1.0;
            !ctx.rng().chance(0.02)
        });
        (batch.len()..50_000).for_each(|_| _ = batch.spawn_playing(playback, |sprite| sprite, ()));
    };
    let mut game = scene(null(8, 8), support::swarm(50_000), update, |(batch, _), frame, _| frame.draw(batch));
    game.draw(1.0).unwrap();
    for _ in 0..100 {
        game.step(1).unwrap();
        assert!((16..32).contains(&(game.draw(1.0).unwrap().uploaded_bytes / 50_000)));
    }
}

fn stats_of(draw: impl Fn(&mut Frame) + 'static) -> FrameStats {
    let mut game = still(null(700, 700), draw);
    game.draw(1.0).unwrap();
    game.draw(1.0).unwrap()
}

#[test]
fn a_thin_triangle_and_a_polygon_of_many_points_take_few_quads() {
    for width in [30.0, 10.0, 1.0, 0.1] {
        let points = [vec2(9.0, 9.0), vec2(50.0, 600.0), vec2(50.0 + width, 600.0)];
        assert!((1..=10).contains(&stats_of(move |frame| frame.draw(Shape::polygon(&points))).quads), "{width}");
    }
    let ring = Vec::from_iter((0..10_000).map(|index| Vec2::from_angle(index as f32 * 6.283e-4) * 300.0 + 350.0));
    assert!((100..3000).contains(&stats_of(move |frame| frame.draw(Shape::polygon(&ring).outline(2.0))).quads));
}

#[test]
fn sprites_in_transforms_of_their_own_are_one_call_and_panels_share_their_slices() {
    let image = solid(9, 9, RED);
    let panels = stats_of(move |frame| {
        for index in 0..100 {
            let turn = Affine2::from_angle_translation(index as f32, Vec2::splat(50.0));
            frame.transform(turn, |frame| frame.draw(NineSlice::new(&image, [3; 4]).size(Vec2::splat(20.0))));
        }
    });
    assert_eq!((panels.draw_calls, panels.uploaded_bytes), (1, (900 + 9) * 32));
}

#[test]
fn a_batch_knows_a_clip_again_that_has_been_restyled() {
    let update = |(batch, playback): &mut (SpriteBatch, Playback<Clip>), _: &mut Context| {
        let id = batch.iter().next().unwrap().id();
        batch.play(id, &Playback::new(playback.animation().clone().looped()));
    };
    let mut game = scene(null(8, 8), support::swarm(1), update, |(batch, _), frame, _| frame.draw(batch));
    game.draw(1.0).unwrap();
    game.step(10).unwrap();
    assert_eq!(game.draw(1.0).unwrap().uploaded_bytes, 8);
}
