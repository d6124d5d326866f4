//! Lights and their shadows.

#[path = "../../crates/light/tests/light/scenes.rs"]
mod scenes;

use std::f32::consts::FRAC_PI_2;

use self::scenes::{EYE, depth_in, scenes};
use crate::*;

fn lit_by(backend: Backend, draw: impl Fn(&mut Frame) + 'static) -> Image {
    picture(canvas(200, 200).backend(backend), move |frame| {
        frame.clear(Color::WHITE);
        draw(frame);
    })
}

fn dark<'a>() -> Lighting<'a> {
    Lighting::new(Color::BLACK)
}

/// It fully lights all of the picture.
fn flood(at: Vec2) -> Light {
    Light::point(at, 400.0).intensity(3.0)
}

fn red(image: &Image, x: u32, y: u32) -> u8 {
    image.pixel(x, y)[0]
}

#[test]
#[ignore = "needs a GPU"]
fn hard_shadows_are_the_polygons_that_shapely_gives() {
    for (index, (occluders, seen)) in scenes().enumerate() {
        let shot = lit_by(backends()[index % backends().len()], move |frame| {
            frame.draw(dark().occluders(&occluders).light(flood(EYE)))
        });
        for (x, y) in (0..200 * 200).map(|index| (index % 200, index / 200)) {
            let (point, is_lit) = (vec2(x as f32, y as f32) + 0.5, red(&shot, x, y) > 127);
            let depth = depth_in(&seen, point);
            assert!(is_lit == (depth > 0.0) || depth.abs() < 1.0, "scene {index} at {point}");
        }
    }
}

#[test]
#[ignore = "needs a GPU"]
fn any_number_add_up_over_the_ambient_light_and_fade_to_their_radius() {
    for &backend in backends() {
        let places = || (0..400).map(|index| vec2((index % 20) as f32, (index / 20) as f32) * 10.0 + 5.5);
        let shot = lit_by(backend, move |frame| {
            let lights = places().map(|at| Light::point(at, 4.0).color(Color::rgb(200, 0, 0)));
            frame.draw(Lighting::new(Color::rgb(20, 40, 60)).lights(lights).occluder(&Hitbox::circle(1.0)));
        });
        for at in places().map(|at| at.as_uvec2()) {
            assert_eq!(shot.pixel(at.x, at.y), [220, 40, 60, 255]);
            assert!(
                red(&shot, at.x + 2, at.y).abs_diff(20 + (200.0 * 0.75_f32.powi(3)) as u8) <= 1
                    && red(&shot, at.x + 4, at.y) == 20
            );
        }
    }
}

#[test]
#[ignore = "needs a GPU"]
fn a_cone_and_a_sun_shine_their_way_through_a_camera() {
    let under_camera = |light: Light| {
        lit_by(Backend::Auto, move |frame| {
            let post = Hitbox::rect(Vec2::splat(10.0)).at(vec2(5000.0, 7020.0));
            frame.layer(0, Some(Camera::new(vec2(5000.0, 7000.0)).with_zoom(2.0)), |frame| {
                frame.draw(dark().light(light).occluder(&post))
            });
        })
    };
    let cone = under_camera(Light::cone(vec2(5000.0, 7000.0), 400.0, FRAC_PI_2, 2.0).intensity(3.0));
    assert_eq!(
        [(100, 120), (140, 160), (100, 180), (180, 110), (100, 50)].map(|(x, y)| red(&cone, x, y)),
        [255, 255, 0, 0, 0]
    );
    let sun = under_camera(Light::directional(FRAC_PI_2));
    assert_eq!(bounds(&sun, |pixel| pixel[0] < 128), Some([90, 130, 110, 200]));
}

#[test]
#[ignore = "needs a GPU"]
fn a_soft_shadow_widens_as_the_lamps_size_says() {
    let shot = lit_by(Backend::Auto, |frame| {
        let wall = Hitbox::capsule(vec2(50.0, 100.0), vec2(50.0, 200.0), 0.0);
        frame.draw(dark().light(Light::point(vec2(0.0, 100.0), 9000.0).softness(6.0)).occluder(&wall));
    });
    // Twice as far as the wall, the blur is as wide as the lamp, and three times as far it is twice that.
    for (x, width) in [(100, 12), (150, 24)] {
        let blurred = (60..140).filter(|&y| (5..250).contains(&red(&shot, x, y))).count() as i32;
        assert!((blurred - width).abs() <= 3 && red(&shot, x, 100).abs_diff(128) < 40, "{blurred} at {x}");
    }
}

#[test]
#[ignore = "needs a GPU"]
fn a_normal_map_faces_the_light_as_its_sprite_is_turned_and_flipped() {
    for &backend in backends() {
        let brightness = |normal: [u8; 4], change: fn(Sprite) -> Sprite| {
            let sprite = change(Sprite::new(solid(8, 8, normal)).at(EYE).size(Vec2::splat(40.0)));
            let light = Light::directional(0.0).intensity(0.5);
            red(
                &lit_by(backend, move |frame| frame.draw(dark().light(light).normals(|frame| frame.draw(&sprite)))),
                100,
                100,
            )
        };
        // The sun comes from the left at 45°, and these slopes are as steep.
        let (left, up) = ([37, 128, 218, 255], [128, 218, 218, 255]);
        let found = [
            brightness([128, 128, 255, 255], |it| it),
            brightness(left, |it| it),
            brightness(left, |it| it.flip_x(true)),
            brightness(up, |it| it.rotation(-FRAC_PI_2)),
        ];
        assert!(
            found.into_iter().zip([128, 180, 0, 180]).all(|(found, expected)| found.abs_diff(expected) <= 3),
            "{found:?}"
        );
    }
}

#[test]
#[ignore = "needs a GPU"]
fn two_lightings_in_a_frame_have_their_own_shadows_and_a_glow_shines_in_the_dark() {
    let shot = lit_by(Backend::Auto, |frame| {
        for (left, post) in [(0.0, vec2(50.0, 60.0)), (100.0, vec2(150.0, 140.0))] {
            let lighting = dark().light(flood(vec2(left + 50.0, 100.0))).occluder(&Hitbox::circle(15.0).at(post));
            frame.scissor(Rect::new(vec2(left, 0.0), vec2(100.0, 200.0)), |frame| frame.draw(lighting));
        }
        frame.draw(Glow::new(|frame| frame.draw(Shape::circle(vec2(50.0, 8.0), 6.0))).radius(12.0));
    });
    assert_eq!(
        [(50, 35), (50, 170), (150, 35), (150, 170), (50, 8)].map(|(x, y)| red(&shot, x, y)),
        [0, 255, 255, 0, 255]
    );
    assert!((5..200).contains(&red(&shot, 58, 8)));
}
