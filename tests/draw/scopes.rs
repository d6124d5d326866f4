//! Scissors, transforms and blend modes.

use std::f32::consts::FRAC_PI_2;

use crate::*;

type Flood = fn(&mut Frame, [u8; 4]);

/// Every kind of thing, each covering far more than the canvas in one colour.
const FLOODS: [Flood; 6] = [
    |frame, color| frame.draw(dot(color).size(Vec2::splat(900.0))),
    |frame, color| frame.draw(Shape::circle(Vec2::ZERO, 900.0).color(color.into())),
    |frame, color| frame.draw(Shape::polygon(&CORNERS).color(color.into())),
    |frame, color| frame.draw(Mesh::new(&CORNERS.map(|at| Vertex::colored(at, color.into())), &[0, 1, 2])),
    |frame, color| {
        frame.draw(NineSlice::new(solid(3, 3, color), [1; 4]).at(Vec2::splat(-450.0)).size(Vec2::splat(900.0)))
    },
    |frame, color| {
        let mut batch = SpriteBatch::new();
        batch.spawn(dot(color).size(Vec2::splat(900.0)));
        frame.draw(&batch);
    },
];
const CORNERS: [Vec2; 3] = [vec2(-900.0, -400.0), vec2(900.0, -400.0), vec2(0.0, 900.0)];

#[test]
#[ignore = "needs a GPU"]
fn nested_scissors_and_transforms_under_a_turned_camera_clip_every_kind_of_thing_to_the_turned_rectangles() {
    let camera = Camera::new(vec2(100.0, 50.0)).with_zoom(1.5).with_rotation(0.4);
    let transform = Affine2::from_scale_angle_translation(vec2(2.0, 0.75), 0.7, vec2(104.0, 47.0));
    let (screen, outer, inner) =
        (rect(0.0, 0.0, 48.0, 60.0), rect(88.0, 41.0, 25.0, 19.0), rect(-5.0, -20.0, 7.0, 33.0));
    // How far a pixel's centre is inside all three, in their own units.
    let depth = |x, y| {
        let inside = |area: Rect, point: Vec2| (point - area.position).min(area.end() - point).min_element();
        let world = camera.to_world(centre(x, y), vec2(64.0, 64.0));
        inside(screen, centre(x, y))
            .min(inside(outer, world))
            .min(inside(inner, transform.inverse().transform_point2(world)))
    };
    let pixels = (0..64).flat_map(|x| (0..64).map(move |y| depth(x, y)));
    assert!(pixels.clone().all(|depth| depth.abs() > 1e-4) && pixels.filter(|&depth| depth > 0.0).count() > 400);
    for &backend in backends() {
        let mut game = still(canvas(64, 64).backend(backend), |_| {});
        for flood in FLOODS {
            game.app_mut().state = Box::new(move |frame| {
                frame.scissor(screen, |frame| {
                    frame.layer(0, Some(camera), |frame| {
                        frame.scissor(outer, |frame| {
                            frame.transform(transform, |frame| frame.scissor(inner, |frame| flood(frame, RED)));
                        });
                    });
                });
            });
            assert_near(
                &game.render(1.0).unwrap(),
                &painted(64, 64, |x, y| if depth(x, y) > 0.0 { RED } else { BLACK }),
                0,
            );
        }
    }
}

#[test]
#[ignore = "needs a GPU"]
fn a_scissor_is_in_canvas_pixels_in_any_window_and_an_empty_one_shows_nothing() {
    let draw = |frame: &mut Frame| {
        frame.scissor(rect(2.0, -5.0, 3.0, f32::INFINITY), |frame| FLOODS[0](frame, RED));
        for empty in [rect(5.0, 5.0, -3.0, 2.0), rect(50.0, 0.0, 5.0, 5.0), rect(f32::NAN, 0.0, 9.0, 9.0)] {
            frame.scissor(empty, |frame| FLOODS[0](frame, GREEN));
        }
    };
    assert_eq!(lit(&still(canvas(10, 10), draw).render_window(1.0, 50, 30).unwrap()), Some([16, 0, 25, 30]));
}

#[test]
#[ignore = "needs a GPU"]
fn transforms_nest_from_the_inside_out_and_a_layer_drops_them_but_keeps_the_scissor_and_the_blend() {
    let draw = |frame: &mut Frame| {
        frame.clear(BLUE.into());
        frame.transform(Affine2::from_translation(vec2(8.0, 0.0)), |frame| {
            frame.transform(Affine2::from_scale_angle_translation(Vec2::splat(2.0), FRAC_PI_2, Vec2::ZERO), |frame| {
                frame.draw(laid(solid(2, 1, RED)).at(vec2(1.0, 0.0)));
            });
            frame.scissor(rect(-8.0, 0.0, 2.0, 9.0), |frame| {
                frame.blend(BlendMode::Add, |frame| frame.layer(1, None, |frame| frame.draw(laid(solid(4, 1, GREEN)))));
            });
        });
    };
    assert_draws(canvas(10, 8), draw, 1, |x, y| match (x, y) {
        (6..8, 2..6) => RED,
        (0..2, 0) => [0, 255, 255, 255],
        _ => BLUE,
    });
}

#[test]
#[ignore = "needs a GPU"]
fn scopes_leave_the_order_of_drawing_alone() {
    let draw = |frame: &mut Frame| {
        let row = |from: f32, color, z| block(rect(from, 0.0, 9.0, 1.0), color).z(z);
        frame.scissor(rect(0.0, 0.0, 9.0, 9.0), |frame| frame.draw(row(3.0, WHITE, 3)));
        frame.shade(&shading("return at.tint;"), |frame| frame.draw(row(0.0, RED, -1)));
        frame.draw(row(2.0, BLUE, 2));
        frame.transform(Affine2::from_translation(Vec2::X), |frame| frame.draw(row(0.0, GREEN, 1)));
    };
    assert_draws(canvas(4, 1), draw, 0, |x, _| [RED, GREEN, BLUE, WHITE][x as usize]);
}

#[test]
#[ignore = "needs a GPU"]
fn each_blend_mode_does_its_sums_on_translucent_pixels_for_every_kind_of_thing() {
    let (old, new) = ([51, 102, 153, 204], [153, 51, 102, 102]);
    let premultiplied =
        |[r, g, b, a]: [u8; 4]| [r, g, b, 255].map(|channel| f32::from(channel) * f32::from(a) / 65_025.0);
    let (under, over) = (premultiplied(old), premultiplied(new));
    let expected = |mode| {
        let channel = |index: usize| match (mode, over[index], under[index]) {
            (BlendMode::Add | BlendMode::Multiply, _, old) if index == 3 => old,
            (BlendMode::Normal, new, old) => new + old * (1.0 - over[3]),
            (BlendMode::Add, new, old) => new + old,
            (BlendMode::Multiply, new, old) => old * (new + 1.0 - over[3]),
            (BlendMode::Screen, new, old) => new + old * (1.0 - new),
            (_, _, old) => old * (1.0 - over[3]),
        };
        let straight = [channel(0) / channel(3), channel(1) / channel(3), channel(2) / channel(3), channel(3)];
        straight.map(|share| (share * 255.0).round() as u8)
    };
    const MODES: [BlendMode; 5] =
        [BlendMode::Normal, BlendMode::Add, BlendMode::Multiply, BlendMode::Screen, BlendMode::Erase];
    let draw = move |frame: &mut Frame| {
        frame.clear(old.into());
        for (x, mode) in (0_u8..).zip(MODES) {
            let cell = |y: u8| rect(x.into(), y.into(), 1.0, 1.0);
            for (y, flood) in (0..).zip(FLOODS) {
                frame.scissor(cell(y), |frame| frame.blend(mode, |frame| flood(frame, new)));
            }
            frame.scissor(cell(6), |frame| frame.group(Group::new().blend(mode), |frame| frame.clear(new.into())));
        }
    };
    assert_draws(canvas(5, 7), draw, 2, |x, _| expected(MODES[x as usize]));
}

#[test]
#[ignore = "needs a GPU"]
fn text_under_a_transform_is_drawn_anew_at_its_size() {
    let scaled = picture(canvas(90, 50), |frame| {
        let double = Affine2::from_scale_angle_translation(Vec2::splat(2.0), 0.0, vec2(4.0, 6.0));
        frame.scissor(rect(0.0, 0.0, 40.0, 50.0), |frame| {
            frame.transform(double, |frame| frame.draw(Text::new("Word")))
        });
    });
    let plain = picture(canvas(90, 50), |frame| frame.draw(Text::new("Word").size(32.0).at(vec2(4.0, 6.0))));
    assert!(area(&scaled) > 100.0);
    assert_near(&scaled, &painted(90, 50, |x, y| if x < 40 { plain.pixel(x, y) } else { BLACK }), 1);
}

#[test]
#[ignore = "needs a GPU"]
fn clear_ignores_scopes_and_they_hold_after_it() {
    let draw = |frame: &mut Frame| {
        FLOODS[0](frame, RED);
        frame.scissor(rect(0.0, 0.0, 1.0, 1.0), |frame| {
            frame.shade(&shading("return extra(0, at.uv);").extra(0, solid(1, 1, GREEN)), |frame| {
                frame.clear(BLUE.into());
                FLOODS[0](frame, WHITE);
            });
        });
    };
    assert_draws(canvas(2, 1), draw, 0, |x, _| [GREEN, BLUE][x as usize]);
}

#[test]
fn a_frame_tells_what_is_visible_through_a_transform_and_a_scissor() {
    let draw = |frame: &mut Frame| {
        frame.transform(Affine2::from_scale_angle_translation(Vec2::splat(2.0), 0.0, vec2(4.0, 0.0)), |frame| {
            assert_eq!((frame.visible(), frame.pixels_per_unit()), (rect(-2.0, 0.0, 10.0, 5.0), 2.0));
            frame.scissor(rect(1.0, 1.0, 50.0, 2.0), |frame| assert_eq!(frame.visible(), rect(1.0, 1.0, 7.0, 2.0)));
        });
    };
    still(null(20, 10), draw).draw(1.0).unwrap();
}

#[test]
fn at_most_256_turned_scissors_nest() {
    fn nest(frame: &mut Frame, depth: u32) {
        match depth {
            0 => frame.draw(dot(RED)),
            _ => frame.scissor(rect(-9.0, -9.0, 18.0, 18.0), |frame| nest(frame, depth - 1)),
        }
    }
    let render =
        |&depth: &u32, frame: &mut Frame, _| frame.transform(Affine2::from_angle(0.1), |frame| nest(frame, depth));
    let mut game = scene(null(8, 8), 257, |_, _| {}, render);
    let message = game.draw(1.0).unwrap_err().to_string();
    assert!(message.contains("257 turned scissors inside one another; the limit is 256"), "{message}");
    game.app_mut().state = 256;
    assert_eq!(game.draw(1.0).unwrap().quads, 1);
}
