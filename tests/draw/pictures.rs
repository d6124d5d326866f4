//! Filters, mipmaps and changing an image's pixels.

use crate::*;

/// White lines, one pixel in four, on black: 64 on average, and anything from 0 to 255 if it is sampled.
fn lines(width: u32, height: u32) -> Image {
    painted(width, height, |x, _| if x % 4 == 0 { WHITE } else { BLACK })
}

#[test]
#[ignore = "needs a GPU"]
fn each_image_has_its_own_filter_in_one_draw_call_whatever_the_games_is() {
    let pair = painted(2, 1, |x, _| [BLACK, RED][x as usize]);
    let sprite = |filter, y| laid(pair.with_filter(filter)).size(vec2(8.0, 1.0)).at(vec2(0.0, y));
    let sprites = vec![sprite(Filter::Sharp, 0.0), sprite(Filter::Smooth, 1.0)];
    let reds = [[0, 0, 0, 0, 255, 255, 255, 255], [0, 0, 32, 96, 159, 223, 255, 255]];
    for pixel_art in [false, true] {
        let image = both_ways(canvas(8, 2).pixel_art(pixel_art), Color::BLACK, sprites.clone());
        assert_near(&image, &painted(8, 2, |x, y| [reds[y as usize][x as usize], 0, 0, 255]), 1);
    }
    let stats = still(null(8, 2), move |frame| sprites.iter().for_each(|sprite| frame.draw(sprite))).draw(1.0).unwrap();
    assert_eq!(stats.draw_calls, 1);
}

#[test]
#[ignore = "needs a GPU"]
fn a_smooth_picture_is_its_average_at_every_scale_down_to_a_64th() {
    let ways: [fn(&mut Frame, &Image, f32); 4] = [
        |frame, image, scale| frame.draw(Sprite::new(image).scale(Vec2::splat(scale)).at(vec2(2.3, 2.1)).rotation(0.3)),
        |frame, image, scale| {
            frame.layer(0, Some(Camera::new(Vec2::ZERO).with_zoom(scale)), |frame| frame.draw(Sprite::new(image)))
        },
        |frame, image, scale| {
            let mut batch = SpriteBatch::new();
            batch.spawn(Sprite::new(image).size(image.size() * scale).at(vec2(2.0, 2.0)));
            frame.draw(&batch);
        },
        |frame, image, scale| {
            let corners = [Vec2::ZERO, Vec2::X, Vec2::Y].map(|uv| Vertex::textured(uv * image.size() * scale, uv));
            frame.draw(Mesh::new(&corners, &[0, 1, 2]).texture(image));
        },
    ];
    for (&backend, image) in backends().iter().cycle().zip([lines(640, 700), lines(2100, 640)]) {
        let mut game = still(canvas(4, 4).backend(backend), |_| {});
        for (way, scale) in
            ways.into_iter().flat_map(|way| [0.25, 0.17, 0.06, 1.0 / 32.0, 1.0 / 64.0].map(|scale| (way, scale)))
        {
            let image = image.clone();
            game.app_mut().state = Box::new(move |frame| way(frame, &image, scale));
            assert_near(&game.render(1.0).unwrap(), &solid(4, 4, [64, 64, 64, 255]), 1);
        }
    }
}

#[test]
#[ignore = "needs a GPU"]
fn mipmaps_keep_a_picture_in_its_place_and_its_soft_edges_bright() {
    let quarters = painted(96, 64, |x, y| [[RED, GREEN], [BLUE, CLEAR]][y as usize / 32][x as usize / 48]);
    let image = both_ways(canvas(6, 4), Color::WHITE, vec![laid(quarters).scale(Vec2::splat(1.0 / 16.0))]);
    assert_near(&image, &painted(6, 4, |x, y| [[RED, GREEN], [BLUE, WHITE]][y as usize / 2][x as usize / 3]), 1);
    let holes = painted(64, 64, |x, y| if (x + y) % 2 == 0 { RED } else { CLEAR });
    let image = both_ways(canvas(4, 4), Color::WHITE, vec![laid(holes).size(vec2(4.0, 4.0))]);
    assert_near(&image, &solid(4, 4, [255, 127, 127, 255]), 1);
}

#[test]
#[ignore = "needs a GPU"]
fn no_neighbouring_frame_bleeds_in_at_any_mipmap_level() {
    let art = painted(111, 135, |x, y| if (x / 37, y / 45) == (1, 1) { RED } else { GREEN });
    let middle = Sheet::grid(&art, 3, 3).unwrap().frames()[4].clone();
    let scales = [0.7, 0.45, 0.3, 0.2, 0.11, 0.06, 0.04];
    let sprite = |(index, scale): (u8, f32)| {
        Sprite::new(&middle)
            .at(vec2(20.5 + f32::from(index) * 40.0, 20.5))
            .scale(Vec2::splat(scale))
            .rotation(index.into())
    };
    let image = both_ways(canvas(280, 40), Color::BLACK, (0..).zip(scales).map(sprite).collect());
    assert_eq!(bounds(&image, |pixel| pixel != RED && pixel != BLACK), None);
    assert!((0..7).all(|index| image.pixel(20 + index * 40, 20) == RED));
}

#[test]
#[ignore = "needs a GPU"]
fn a_picture_is_the_same_to_the_bit_wherever_it_lies_in_the_atlas() {
    let art = painted(40, 40, |x, y| [(x * y * 37) as u8, (x * 91) as u8, (y * 53) as u8, 255]);
    for pixel_art in [false, true] {
        let after = |filler: Image| {
            let (mut game, art) =
                (still(canvas(99, 99).pixel_art(pixel_art), move |frame| frame.draw(laid(&filler))), art.clone());
            game.draw(1.0).unwrap();
            let _keeps_the_filler = std::mem::replace(
                &mut game.app_mut().state,
                Box::new(move |frame| {
                    for scale in [2.13, 0.93, 0.37] {
                        frame.draw(Sprite::new(&art).at(vec2(50.3, 50.1)).scale(Vec2::splat(scale)).rotation(scale));
                    }
                }),
            );
            game.render(1.0).unwrap()
        };
        assert_near(&after(solid(1, 1, RED)), &after(solid(2048, 1900, RED)), 0);
    }
}

#[test]
fn set_pixels_changes_one_image_and_leaves_its_clones_and_regions() {
    let mut image = solid(3, 2, RED);
    let (clone, region) = (image.clone(), Region::new(&image, 1, 1, 2, 1).unwrap());
    image.set_pixels(1, 1, &solid(2, 1, CLEAR)).unwrap();
    assert_eq!(image, painted(3, 2, |x, y| if x > 0 && y == 1 { CLEAR } else { RED }));
    assert_eq!((clone, region.pixel(0, 0)), (solid(3, 2, RED), RED));
    for (x, y) in [(2, 0), (0, 2), (u32::MAX, 0)] {
        let message = image.set_pixels(x, y, &solid(2, 1, BLUE)).unwrap_err().to_string();
        assert!(message.contains(&format!("2×1 pixels at ({x}, {y})")) && message.contains("3×2"), "{message}");
    }
    assert_eq!(image.pixel(2, 0), RED);
}

#[test]
fn changing_a_few_pixels_uploads_a_few_whoever_holds_the_old_ones() {
    for side in [256, 2100] {
        let render =
            |images: &Vec<Image>, frame: &mut Frame, _| images.iter().for_each(|image| frame.draw(laid(image)));
        let mut game = scene(null(8, 8), vec![solid(side, side, RED)], |_, _| {}, render);
        game.draw(1.0).unwrap();
        let mut kept = Vec::new();
        for round in 0..3 {
            let images = &mut game.app_mut().state;
            match round {
                1 => kept.push(images[0].clone()),
                2 => images.push(images[0].clone()),
                _ => {}
            }
            images[0].set_pixels(3, 4, &solid(2, 2, BLUE)).unwrap();
            images[0].set_pixels(side - 1, side - 1, &solid(1, 1, BLUE)).unwrap();
            let (changed, steady) = (game.draw(1.0).unwrap(), game.draw(1.0).unwrap());
            assert_eq!(changed.uploaded_bytes - steady.uploaded_bytes, 5 * 4, "round {round}");
        }
    }
}

#[test]
#[ignore = "needs a GPU"]
fn an_edited_image_and_its_older_selves_look_as_images_made_anew_do() {
    let render = |images: &Vec<Image>, frame: &mut Frame, _| {
        for (row, image) in (0_u8..).zip(images) {
            let at = vec2(0.0, f32::from(row) * 90.0);
            frame.draw(laid(image).at(at));
            frame.draw(
                laid(Region::new(image, 9, 5, 130, 80).unwrap()).at(at + vec2(150.0, 0.0)).scale(Vec2::splat(0.1)),
            );
        }
    };
    for &backend in backends() {
        let config = canvas(164, 180).backend(backend);
        let [mut edited, mut anew] = [(); 2].map(|()| scene(config.clone(), Vec::new(), |_, _| {}, render));
        let (mut history, mut rng) = (vec![lines(150, 90)], Rng::new(7));
        for _ in 0..40 {
            let mut image = if rng.chance(0.5) { history[history.len() - 1].clone() } else { history.pop().unwrap() };
            for _ in 0..rng.range(1..5) {
                let patch = solid(rng.range(1..30), rng.range(1..30), rng.u32().to_le_bytes());
                image.set_pixels(rng.range(0..120), rng.range(0..60), &patch).unwrap();
            }
            history.push(image);
            let shown = vec![history[history.len() - 1].clone(), rng.choose(&history).unwrap().clone()];
            anew.app_mut().state =
                shown.iter().map(|it| Image::from_rgba(150, 90, it.rgba().to_vec()).unwrap()).collect();
            edited.app_mut().state = shown;
            assert_near(&edited.render(1.0).unwrap(), &anew.render(1.0).unwrap(), 1);
            edited.app_mut().state.clear();
        }
    }
}

#[test]
#[ignore = "needs a GPU"]
fn a_large_crop_that_is_drawn_small_looks_like_its_own_image_and_nothing_around_it_bleeds_in() {
    let is_inside = |x, y| (37..237).contains(&x) && (101..401).contains(&y);
    let image = painted(301, 515, |x, y| if is_inside(x, y) { [0, (x / 2) as u8, (y / 2) as u8, 255] } else { RED });
    let crop = Region::new(&image, 37, 101, 200, 300).unwrap();
    for (scale, tolerance) in [(0.5, 2), (0.2, 5), (0.03, 40)] {
        let [shared, own] = [crop.clone(), crop.to_image().unwrap().into()]
            .map(|region| picture(canvas(100, 150), move |frame| frame.draw(laid(&region).scale(Vec2::splat(scale)))));
        assert_near(&shared, &own, tolerance);
        assert_eq!(area(&shared), 0.0);
    }
}
