//! GPU memory follows the pixels, and is given back.

use crate::support::Scene;
use crate::*;

const MB: u64 = 1 << 20;

fn blank(width: u32, height: u32) -> Image {
    Image::from_rgba(width, height, vec![0; (width * height * 4) as usize]).unwrap()
}

fn first(batch: &SpriteBatch) -> SpriteId {
    batch.iter().next().unwrap().id()
}

/// Draws each image at that scale.
fn gallery(scale: f32) -> Headless<Scene<(Vec<Image>, f32)>> {
    let render = |(images, scale): &(Vec<Image>, f32), frame: &mut Frame, _| {
        images.iter().for_each(|image| frame.draw(Sprite::new(image).scale(Vec2::splat(*scale))));
    };
    scene(null(8, 8), (Vec::new(), scale), |_, _| {}, render)
}

#[test]
fn images_of_any_shape_take_at_most_twice_their_pixels_and_32_mb_and_give_it_back() {
    let sets = [vec![(16_384, 64), (64, 16_384)], vec![(1100, 1100); 40], vec![(300, 200); 300]];
    for (sizes, scale) in sets.iter().flat_map(|sizes| [(sizes, 1.0), (sizes, 0.1)]) {
        let mut game = gallery(scale);
        game.app_mut().state.0 = sizes.iter().map(|&(width, height)| blank(width, height)).collect();
        for kept in [sizes.len(), sizes.len() / 4, 0] {
            // Every fourth stays, so that no page is emptied by chance.
            let (images, mut index) = (&mut game.app_mut().state.0, 0..);
            let step = images.len().checked_div(kept);
            images.retain(|_| step.is_some_and(|step| index.next().unwrap() % step == 0));
            let pixels: u64 = images.iter().map(|image| image.rgba().len() as u64).sum();
            let stats = game.draw(1.0).unwrap();
            assert!(stats.gpu_bytes <= 2 * pixels + 32 * MB, "{} MB for {} MB", stats.gpu_bytes / MB, pixels / MB);
            assert!(kept == sizes.len() || stats.uploaded_bytes < MB, "{} bytes again", stats.uploaded_bytes);
        }
    }
}

#[test]
fn a_full_atlas_uploads_only_what_is_new() {
    let mut game = gallery(1.0);
    for _ in 0..80 {
        game.app_mut().state.0.push(blank(512, 512));
        let stats = game.draw(1.0).unwrap();
        assert!((MB..MB + 8192).contains(&stats.uploaded_bytes) && stats.draw_calls == 1, "{stats:?}");
    }
}

#[test]
#[ignore = "needs a GPU"]
fn images_keep_their_pixels_as_pages_are_added_and_packed_again() {
    let render = |(images, batch): &(Vec<(u32, Image)>, SpriteBatch), frame: &mut Frame, _| {
        frame.draw(batch);
        images
            .iter()
            .for_each(|(x, image)| frame.draw(Sprite::new(Region::from(image).crop(499, 499, 1, 1)).at(centre(*x, 0))));
    };
    let color = |x: u32| [x as u8 * 4, 200, 7, 255];
    for &backend in backends() {
        let mut game = scene(canvas(50, 2).backend(backend), (Vec::new(), SpriteBatch::new()), |_, _| {}, render);
        let mut megabytes = Vec::new();
        for wanted in [0..10, 0..50, 47..50] {
            let (images, batch) = &mut game.app_mut().state;
            images.retain(|(x, _)| wanted.contains(x));
            batch.retain(Tick::new(0, 60), |sprite| wanted.contains(&(sprite.position.x as u32)));
            for x in wanted.clone().skip(images.len()) {
                let image = solid(500, 500, color(x));
                batch.spawn(Sprite::new(Region::from(&image).crop(0, 0, 1, 1)).at(centre(x, 1)));
                images.push((x, image));
            }
            assert_near(
                &game.render(1.0).unwrap(),
                &painted(50, 2, |x, _| if wanted.contains(&x) { color(x) } else { BLACK }),
                0,
            );
            megabytes.push(game.draw(1.0).unwrap().gpu_bytes / MB);
        }
        // Sixteen fit a page of 16 MB.
        assert_eq!(megabytes, [16, 64, 16]);
    }
}

#[test]
fn a_batch_that_is_given_a_new_image_in_each_tick_keeps_memory_flat() {
    let ways: [fn(&mut SpriteBatch, &mut Context); 3] = [
        |batch, _| batch.replace(first(batch), Sprite::new(blank(512, 512))),
        |batch, ctx| {
            let old = first(batch);
            batch.advance(ctx.tick());
            batch.spawn(Sprite::new(blank(512, 512)));
            batch.remove(old);
        },
        |batch, ctx| {
            if ctx.tick().index() == 0 {
                batch.advance(ctx.tick());
            }
            batch.replace(first(batch), Sprite::new(blank(512, 512)));
        },
    ];
    for way in ways {
        let mut batch = SpriteBatch::new();
        batch.spawn(dot(RED));
        let mut game = scene(null(8, 8), batch, way, |batch, frame, _| frame.draw(batch));
        for _ in 0..100 {
            game.step(1).unwrap();
            assert_eq!(game.draw(1.0).unwrap().gpu_bytes / MB, 16);
        }
    }
}

#[test]
fn an_image_with_thousands_of_edits_in_each_frame_keeps_memory_flat() {
    let (mut game, grain) = (gallery(1.0), blank(1, 1));
    game.app_mut().state.0.push(blank(512, 512));
    for _ in 0..30 {
        (0..5000).for_each(|index| game.app_mut().state.0[0].set_pixels(index % 512, index / 10, &grain).unwrap());
        assert_eq!(game.draw(1.0).unwrap().gpu_bytes / MB, 16);
    }
}

#[test]
fn a_crop_that_moves_in_each_frame_uploads_its_image_once() {
    let render = |(image, x): &(Image, u32), frame: &mut Frame, _| {
        frame.draw(Sprite::new(Region::from(image).crop(*x, 0, 600, 600)).scale(Vec2::splat(0.1)));
    };
    let mut game = scene(null(8, 8), (blank(700, 700), 0), |(_, x), _| *x += 1, render);
    game.draw(1.0).unwrap();
    for _ in 0..40 {
        game.step(1).unwrap();
        let stats = game.draw(1.0).unwrap();
        assert!(stats.gpu_bytes / MB == 18 && stats.uploaded_bytes < 100, "{stats:?}");
    }
}

#[test]
fn a_dropped_target_and_the_buffers_of_one_huge_frame_are_given_back() {
    let render = |target: &Option<Target>, frame: &mut Frame, _| {
        if let Some(target) = target {
            frame.draw_to(target, |frame| (0..200_000).for_each(|_| frame.draw(Shape::circle(Vec2::ZERO, 1.0))));
        }
    };
    let mut game = scene(null(8, 8), Target::new(4096, 4096).ok(), |_, _| {}, render);
    assert!(game.draw(1.0).unwrap().gpu_bytes > (16 + 64 + 9) * MB);
    game.app_mut().state = None;
    assert_eq!(game.draw(1.0).unwrap().gpu_bytes / MB, 16);
}
