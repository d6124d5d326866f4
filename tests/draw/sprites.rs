use std::f32::consts::FRAC_PI_2;

use crate::*;

/// Red and green above blue and white.
fn quarters() -> Image {
    painted(2, 2, |x, y| [RED, GREEN, BLUE, WHITE][(y * 2 + x) as usize])
}

#[test]
#[ignore = "needs a GPU"]
fn a_colour_is_read_back_as_the_same_bytes_on_vulkan_and_on_gl() {
    for &backend in backends() {
        let brown = [128, 64, 32, 255];
        let sprites = vec![dot(brown).at(vec2(0.5, 0.5)), dot(WHITE).at(vec2(1.5, 0.5)).tint(brown.into())];
        let image = both_ways(canvas(3, 2).backend(backend), brown.into(), sprites.clone());
        assert_eq!(image, solid(3, 2, brown));
        let image = both_ways(canvas(3, 2).backend(backend), Color::BLACK, sprites);
        assert_eq!(image, painted(3, 2, |x, y| if x < 2 && y == 0 { brown } else { BLACK }));
    }
}

#[test]
#[ignore = "needs a GPU"]
fn a_sprite_turns_clockwise_and_flips_about_its_pivot() {
    let corner = Sprite::new(quarters()).at(vec2(2.0, 2.0)).pivot(Vec2::ZERO);
    let shown = |sprite: Sprite, x, y| {
        let image = both_ways(canvas(4, 4), Color::BLACK, vec![sprite]);
        assert_eq!(lit(&image), Some([x, y, x + 2, y + 2]));
        [image.pixel(x, y), image.pixel(x + 1, y), image.pixel(x, y + 1)]
    };
    assert_eq!(shown(Sprite::new(quarters()).at(vec2(2.0, 2.0)), 1, 1), [RED, GREEN, BLUE]);
    assert_eq!(shown(corner.clone().flip_x(true), 0, 2), [GREEN, RED, WHITE]);
    assert_eq!(shown(corner.clone().flip_y(true), 2, 0), [BLUE, WHITE, RED]);
    assert_eq!(shown(corner.rotation(FRAC_PI_2), 0, 2), [BLUE, RED, WHITE]);
}

#[test]
#[ignore = "needs a GPU"]
fn size_and_scale_multiply() {
    let sprite = Sprite::new(solid(3, 5, RED)).at(vec2(20.0, 20.0)).size(vec2(4.0, 8.0)).scale(vec2(3.0, 0.5));
    assert_eq!(lit(&both_ways(canvas(40, 40), Color::BLACK, vec![sprite])), Some([14, 18, 26, 22]));
}

#[test]
#[ignore = "needs a GPU"]
fn no_colour_bleeds_in_from_a_neighbouring_frame() {
    let sheet = Sheet::grid(&painted(12, 12, |x, y| if (x / 4, y / 4) == (1, 1) { RED } else { GREEN }), 3, 3).unwrap();
    for pixel_art in [false, true] {
        let sprite = |index: u8| {
            let step = f32::from(index);
            let scale = Vec2::splat([0.37, 1.0, 2.5, 3.0][usize::from(index % 4)]);
            Sprite::new(&sheet.frames()[4]).at(vec2(10.13 + step * 20.27, 10.4)).scale(scale).rotation(if index < 8 {
                0.0
            } else {
                step
            })
        };
        let sprites: Vec<_> = (0..12).map(sprite).collect();
        let image = picture(canvas(256, 20).pixel_art(pixel_art), move |frame| {
            sprites.iter().for_each(|sprite| frame.draw(sprite))
        });
        assert_eq!(bounds(&image, |pixel| pixel[1] > 0), None);
        assert!(area(&image) > 700.0);
    }
}

#[test]
#[ignore = "needs a GPU"]
fn a_soft_edge_has_no_dark_fringe_over_a_bright_ground() {
    let blob =
        painted(4, 4, |x, y| if (1..3).contains(&x) && (1..3).contains(&y) { [255, 255, 0, 255] } else { [0; 4] });
    let image =
        both_ways(canvas(40, 40), Color::WHITE, vec![Sprite::new(blob).at(vec2(20.0, 20.0)).scale(Vec2::splat(8.0))]);
    assert_eq!(bounds(&image, |pixel| pixel[0] < 254 || pixel[1] < 254), None);
    assert!(bounds(&image, |pixel| (50..200).contains(&pixel[2])).is_some());
}

#[test]
#[ignore = "needs a GPU"]
fn a_trimmed_and_rotated_frame_lies_where_the_plain_one_would() {
    // An L of 3×2 pixels at (1, 3) in a frame of 8×6, stored turned clockwise.
    let upright = [[RED, GREEN, BLUE], [WHITE, RED, RED]];
    let plain = painted(8, 6, |x, y| {
        upright
            .get((y as usize).wrapping_sub(3))
            .and_then(|row| row.get((x as usize).wrapping_sub(1)))
            .copied()
            .unwrap_or([0; 4])
    });
    let folder = tempfile::tempdir().unwrap();
    painted(2, 3, |x, y| upright[1 - x as usize][y as usize]).save(folder.path().join("l.png")).unwrap();
    let json = r#"{"frames": {"l": {"frame": {"x": 0, "y": 0, "w": 3, "h": 2}, "rotated": true, "trimmed": true,
        "spriteSourceSize": {"x": 1, "y": 3, "w": 3, "h": 2}, "sourceSize": {"w": 8, "h": 6}}}, "meta": {"image": "l.png"}}"#;
    std::fs::write(folder.path().join("l.json"), json).unwrap();
    let packed = Assets::new(folder.path()).load::<Sheet>("l.json").unwrap().frames()[0].clone();

    let draw = |region: Region| {
        let sprite = Sprite::new(&region).scale(Vec2::splat(2.0));
        let sprites = vec![
            sprite.clone().at(vec2(10.0, 10.0)),
            sprite.clone().at(vec2(30.0, 10.0)).flip_x(true),
            sprite.at(vec2(50.0, 10.0)).flip_y(true).rotation(FRAC_PI_2),
            Sprite::new(region.crop(2, 2, 4, 2)).at(vec2(70.0, 10.0)),
        ];
        let corners = [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::ONE].map(|uv| Vertex::textured(uv * vec2(16.0, 12.0), uv));
        let mesh = move |frame: &mut Frame| frame.draw(Mesh::new(&corners, &[0, 1, 2, 1, 3, 2]).texture(&region));
        (
            both_ways(canvas(80, 20).pixel_art(true), Color::BLACK, sprites),
            picture(canvas(16, 12).pixel_art(true), mesh),
        )
    };
    let expected = draw(plain.into());
    assert_eq!((expected.0.pixel(4, 10), expected.0.pixel(35, 10), lit(&expected.1)), (RED, RED, Some([2, 6, 8, 10])));
    assert_eq!(draw(packed), expected);
}

#[test]
#[ignore = "needs a GPU"]
fn blending_is_in_gamma_space_and_additive_light_and_flashes_do_their_sums() {
    let at = |x: f32| dot([200, 100, 0, 255]).at(vec2(x + 0.5, 0.5));
    let sprites =
        vec![at(0.0).tint(Color::WHITE.faded(0.5)), at(1.0).additive(true), at(2.0).flash(1.0), at(3.0).flash(0.5)];
    let expected = [[150, 100, 50, 255], [255, 200, 100, 255], WHITE, [228, 178, 128, 255]];
    assert_near(
        &both_ways(canvas(4, 1), Color::rgb(100, 100, 100), sprites),
        &painted(4, 1, |x, _| expected[x as usize]),
        1,
    );
}

#[test]
#[ignore = "needs a GPU"]
fn a_picture_on_a_clear_ground_has_straight_alpha() {
    let image = both_ways(canvas(1, 1), Color::TRANSPARENT, vec![dot([200, 100, 0, 128]).at(vec2(0.5, 0.5))]);
    assert_near(&image, &solid(1, 1, [200, 100, 0, 128]), 1);
}

#[test]
#[ignore = "needs a GPU"]
fn things_are_drawn_by_layer_then_z_then_call_order() {
    let image = picture(canvas(5, 1), |frame| {
        let at = |color, x: f32| dot(color).at(vec2(x + 0.5, 0.5));
        frame.draw(at(RED, 4.0).z(9));
        frame.clear(Color::BLACK);
        frame.layer(1, None, |frame| frame.draw(at(GREEN, 0.0).z(-9)));
        frame.draw(at(RED, 0.0).z(9));
        frame.draw(at(GREEN, 1.0).z(1));
        frame.draw(at(RED, 1.0));
        frame.draw(at(RED, 2.0));
        let mut batch = SpriteBatch::new();
        batch.spawn(at(RED, 2.0).z(5));
        batch.spawn(at(GREEN, 2.0));
        batch.spawn(at(RED, 3.0));
        frame.draw(&batch);
        frame.draw(at(GREEN, 3.0));
    });
    assert_eq!(image, painted(5, 1, |x, _| if x < 4 { GREEN } else { BLACK }));
}

#[test]
#[ignore = "needs a GPU"]
fn pixel_art_stays_sharp_at_a_fractional_position() {
    for x in [8.0, 8.25, 8.5, 8.8] {
        let sprite = Sprite::new(quarters()).at(vec2(x, 8.5)).scale(Vec2::splat(4.0));
        let image = both_ways(canvas(16, 16).pixel_art(true), Color::BLACK, vec![sprite]);
        for color in [RED, GREEN, BLUE, WHITE] {
            assert_eq!(image.rgba().chunks(4).filter(|pixel| *pixel == color).count(), 16);
        }
    }
}

#[test]
#[ignore = "needs a GPU"]
fn unscaled_pixel_art_is_the_same_in_a_batch_at_any_fractional_position() {
    let sheet = Sheet::grid(&painted(9, 3, |x, y| [x as u8 * 25, y as u8 * 100, 50, 255]), 3, 1).unwrap();
    let sprite = |step: u8| {
        let at = vec2(2.0 + f32::from(step) * 5.125, 2.0 + f32::from(step) / 8.0);
        Sprite::new(&sheet.frames()[1]).at(at).flip_x(step % 3 == 1).flip_y(step % 5 == 4).flash(f32::from(step) / 20.0)
    };
    let image = both_ways(canvas(88, 6).pixel_art(true), Color::BLACK, (0..16).map(sprite).collect());
    assert_eq!(image.rgba().chunks(4).filter(|pixel| *pixel != BLACK).count(), 16 * 9);
}

#[test]
#[ignore = "needs a GPU"]
fn unscaled_pixel_art_is_the_same_whatever_else_the_frame_has() {
    let art = painted(3, 3, |x, y| [x as u8 * 80, y as u8 * 100, 50, 255]);
    let row = move |frame: &mut Frame| {
        for step in 0..16_u8 {
            let at = vec2(2.0 + f32::from(step) * 5.125, 2.0 + f32::from(step) / 8.0);
            frame.draw(Sprite::new(&art).at(at).flip_x(step % 3 == 1).flip_y(step % 5 == 4));
        }
    };
    let alone = picture(canvas(88, 6).pixel_art(true), row.clone());
    let with_a_shape = picture(canvas(88, 6).pixel_art(true), move |frame| {
        row(frame);
        frame.draw(Shape::circle(vec2(-9.0, 0.0), 1.0));
    });
    assert_near(&alone, &with_a_shape, 0);
}

#[test]
#[ignore = "needs a GPU"]
fn a_nine_slice_keeps_its_corners_and_stretches_the_rest() {
    let part = |at: u32, size: u32| usize::from(at >= 2) + usize::from(at >= size - 1);
    let paint = move |x, y, width, height| {
        [[RED, GREEN, BLUE], [GREEN, WHITE, GREEN], [BLUE, GREEN, RED]][part(y, height)][part(x, width)]
    };
    let panel = NineSlice::new(painted(5, 5, |x, y| paint(x, y, 5, 5)), [2, 2, 1, 1]).size(vec2(23.0, 11.0));
    assert_eq!(
        picture(canvas(23, 11), move |frame| frame.draw(panel.clone())),
        painted(23, 11, |x, y| paint(x, y, 23, 11))
    );
}

#[test]
#[ignore = "needs a GPU"]
fn a_nine_slice_whose_borders_meet_is_a_whole_panel() {
    let is_rim = |x: u32, y: u32, width: u32, height: u32| x == 0 || y == 0 || x == width - 1 || y == height - 1;
    let panel = NineSlice::new(painted(16, 16, |x, y| if is_rim(x, y, 16, 16) { RED } else { BLUE }), [8; 4]);
    let draw = move |frame: &mut Frame| frame.draw(panel.clone().size(vec2(50.0, 30.0)));
    assert_draws(canvas(50, 30), draw, 0, |x, y| if is_rim(x, y, 50, 30) { RED } else { BLUE });
}

#[test]
#[ignore = "needs a GPU"]
fn pixel_art_far_into_a_texture_has_no_blended_pixel_at_a_whole_scale() {
    let art = painted(2040, 2040, |x, y| if (x + y) % 2 == 0 { RED } else { GREEN });
    let corner = Region::new(&art, 2030, 2030, 8, 8).unwrap();
    for &backend in backends() {
        let render = |(corner, scale): &(Region, f32), frame: &mut Frame, _| {
            frame.draw(laid(corner).at(vec2(0.3, 0.7)).scale(Vec2::splat(*scale)));
        };
        let config = canvas(100, 100).pixel_art(true).backend(backend);
        let mut game = scene(config, (corner.clone(), 5.0), |(_, scale), _| *scale += 1.0, render);
        for scale in 6..=12 {
            game.step(1).unwrap();
            let image = game.render(1.0).unwrap();
            let count = |color: [u8; 4]| image.rgba().chunks(4).filter(|pixel| *pixel == color).count();
            assert_eq!([count(RED), count(GREEN)], [32 * scale * scale; 2], "at {scale} times");
        }
    }
}

#[test]
#[ignore = "needs a GPU"]
fn pixel_art_is_the_same_whatever_else_the_frame_has() {
    let art = painted(5, 3, |x, y| [x as u8 * 50, y as u8 * 100, 255, 255]);
    let picture_with = |other: fn(&mut Frame)| {
        let art = art.clone();
        picture(canvas(128, 128).pixel_art(true), move |frame| {
            let mut rng = Rng::new(1);
            for _ in 0..300 {
                // A hair from the middle of a pixel, a rasteriser's own rounding would decide.
                let at = rng.range(Vec2::ZERO..Vec2::splat(120.0)).floor() + 0.5 + rng.range(-0.003..0.003);
                frame.draw(laid(&art).at(at).flip_x(rng.chance(0.5)));
            }
            other(frame);
        })
    };
    const AWAY: Vec2 = Vec2::splat(-99.0);
    let alone = picture_with(|_| {});
    assert_near(&alone, &picture_with(|frame| frame.draw(dot(RED).at(AWAY).rotation(1.0))), 0);
    assert_near(&alone, &picture_with(|frame| frame.draw(Shape::circle(AWAY, 1.0))), 0);
    let shrunk = |frame: &mut Frame| {
        frame.draw(Sprite::new(solid(9, 9, RED).with_filter(Filter::Smooth)).at(AWAY).size(Vec2::ONE))
    };
    assert_near(&alone, &picture_with(shrunk), 0);
}
