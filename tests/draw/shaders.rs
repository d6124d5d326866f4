//! What a game's shader is given, and what becomes of its result.

use truetick::glam::{Mat4, Vec3, Vec4};

use crate::*;

fn shaded(material: Material, draw: impl Fn(&mut Frame) + Clone) -> impl Fn(&mut Frame) + Clone {
    move |frame| frame.shade(&material, &draw)
}

fn byte(share: f32) -> u8 {
    (share * 255.0).round() as u8
}

/// A frame of 4×4 whose only stored pixels are a white 2×1 at (1, 2), packed turned beside a green neighbour.
fn trimmed() -> Region {
    let folder = tempfile::tempdir().unwrap();
    painted(2, 2, |x, _| if x == 0 { WHITE } else { GREEN }).save(folder.path().join("a.png")).unwrap();
    let json = r#"{"frames": {"a": {"frame": {"x": 0, "y": 0, "w": 2, "h": 1}, "rotated": true, "trimmed": true,
        "spriteSourceSize": {"x": 1, "y": 2, "w": 2, "h": 1}, "sourceSize": {"w": 4, "h": 4}}}, "meta": {"image": "a.png"}}"#;
    std::fs::write(folder.path().join("a.json"), json).unwrap();
    Assets::new(folder.path()).load::<Sheet>("a.json").unwrap().frames()[0].clone()
}

#[test]
#[ignore = "needs a GPU"]
fn a_shader_that_returns_the_tinted_picture_changes_nothing_that_can_be_drawn() {
    let art = painted(8, 8, |x, y| [x as u8 * 30, y as u8 * 30, 90, 255 - x as u8 * 9]);
    let everything = move |frame: &mut Frame| {
        let sprite = Sprite::new(&art).tint(Color::rgba(255, 200, 100, 200));
        frame.draw(sprite.clone().at(vec2(9.2, 9.3)).scale(Vec2::splat(1.7)).flash(0.3));
        frame.draw(sprite.clone().at(vec2(14.0, 9.0)).additive(true).rotation(0.4));
        frame.draw(sprite.clone().at(vec2(25.0, 9.0)).scale(Vec2::splat(0.3)));
        frame.draw(Sprite::new(trimmed()).at(vec2(35.0, 9.0)).scale(Vec2::splat(3.0)).flip_x(true));
        let mut batch = SpriteBatch::new();
        batch.spawn(sprite.at(vec2(50.0, 9.0)));
        frame.draw(&batch);
        frame.draw(Text::new("Ag").at(vec2(2.0, 18.0)).color(GREEN.into()));
        frame.draw(Shape::circle(vec2(32.0, 28.0), 7.0).outline(2.5).color(RED.into()));
        frame.draw(Shape::polygon(&[vec2(42.0, 20.0), vec2(60.0, 24.0), vec2(46.0, 38.0)]));
        frame.draw(Shape::polygon(&[vec2(2.0, 38.0), vec2(30.0, 38.5), vec2(30.0, 39.0)]));
    };
    for (&backend, pixel_art) in backends().iter().cycle().zip([false, true]) {
        let config = canvas(64, 40).pixel_art(pixel_art).backend(backend);
        let through = picture(config.clone(), shaded(shading("return picture(at.uv) * at.tint;"), everything.clone()));
        assert_near(&through, &picture(config, everything.clone()), 2);
    }
}

#[test]
#[ignore = "needs a GPU"]
fn uv_runs_over_the_untrimmed_frame_and_the_picture_is_clear_where_it_was_trimmed() {
    let (sprite, mut batch) = (laid(trimmed()), SpriteBatch::new());
    batch.spawn(sprite.clone().at(vec2(4.0, 0.0)));
    let draw = shaded(shading("return vec4(at.uv, picture(at.uv).a * at.size.x / 4.0, 1.0);"), move |frame| {
        frame.draw(&sprite);
        frame.draw(&batch);
    });
    assert_draws(canvas(8, 4), draw, 1, |x, y| {
        let uv = centre(x % 4, y) / 4.0;
        [byte(uv.x), byte(uv.y), if (1..3).contains(&(x % 4)) && y == 2 { 255 } else { 0 }, 255]
    });
}

#[test]
#[ignore = "needs a GPU"]
fn picture_and_extra_never_show_a_neighbour() {
    let sheet = Sheet::grid(&painted(12, 12, |x, y| if (x / 4, y / 4) == (1, 1) { RED } else { GREEN }), 3, 3).unwrap();
    let middle = sheet.frames()[4].clone();
    let wide = shading("let uv = at.uv * 9.0 - 4.0; return (picture(uv) + extra(3, uv)) / 2.0;").extra(3, &middle);
    assert_draws(
        canvas(16, 16),
        shaded(wide, move |frame| frame.draw(laid(&middle).scale(Vec2::splat(4.0)))),
        0,
        |_, _| RED,
    );
}

#[test]
#[ignore = "needs a GPU"]
fn a_shape_keeps_its_outline_whatever_the_shader_returns_and_its_uv_goes_over_its_bounds() {
    const WEDGE: [Vec2; 3] = [vec2(8.0, 8.0), vec2(56.0, 8.0), vec2(8.0, 56.0)];
    const SLIVER: [Vec2; 3] = [vec2(8.0, 8.0), vec2(56.0, 8.0), vec2(8.0, 14.0)];
    let shapes = [
        (Shape::circle(vec2(32.0, 32.0), 24.0), std::f32::consts::PI * 576.0, 48.0),
        (Shape::polygon(&WEDGE), 1152.0, 48.0),
        (Shape::polygon(&SLIVER), 144.0, 6.0),
    ];
    for (shape, expected, height) in shapes {
        let image =
            picture(canvas(64, 64), shaded(shading("return vec4(1.0, at.uv, 1.0);"), move |frame| frame.draw(shape)));
        assert!((area(&image) / expected - 1.0).abs() < 0.015, "{}", area(&image));
        assert_near(
            &solid(1, 1, image.pixel(28, 10)),
            &solid(1, 1, [255, byte(20.5 / 48.0), byte(2.5 / height), 255]),
            1,
        );
    }
}

#[test]
#[ignore = "needs a GPU"]
fn the_position_is_in_canvas_pixels_whatever_the_camera_the_window_and_the_group() {
    let ruler = shaded(shading("return vec4(at.position / 10.0, 0.0, 1.0);"), |frame| {
        frame.draw(dot(RED).size(Vec2::splat(99.0)))
    });
    for &backend in backends() {
        let ruler = ruler.clone();
        let mut game = still(canvas(10, 10).backend(backend), move |frame| {
            frame.layer(0, Some(Camera::new(Vec2::ONE).with_rotation(1.0)), |frame| frame.group(Group::new(), &ruler));
        });
        let expected = painted(30, 50, |x, y| {
            let share = (centre(x, y) - vec2(0.0, 10.0)) / 30.0;
            if (10..40).contains(&y) { [byte(share.x), byte(share.y), 0, 255] } else { BLACK }
        });
        assert_near(&game.render_window(1.0, 30, 50).unwrap(), &expected, 1);
    }
}

#[test]
#[ignore = "needs a GPU"]
fn every_kind_of_parameter_reaches_the_shader_and_one_that_is_not_set_is_zero() {
    let source = "
        struct Params {
            number: f32, pair: vec2f, whole: i32, triple: vec3f, switched: u32, color: vec4f, unset: vec4f,
            list: array<vec4f, 3>, matrix: mat4x4f,
        }
        fn shade(at: Pixel) -> vec4f {
            var values = array(
                vec3(params.number, params.pair),
                vec3(f32(-params.whole) / 255.0, f32(params.switched), 0.0),
                params.triple,
                params.color.rga,
                params.unset.rgb + params.list[2].rgb,
                params.list[1].rgb,
                params.matrix[3].rgb,
            );
            return vec4(values[u32(at.position.x)], 1.0);
        }";
    let material = Material::new(&Shader::from_wgsl(source).unwrap())
        .set("number", 0.9)
        .set("number", 0.2)
        .set("pair", vec2(0.4, 0.6))
        .set("whole", -77)
        .set("switched", true)
        .set("triple", Color::rgb(1, 2, 3))
        .set("color", Color::rgba(255, 100, 0, 102))
        .set("list", [Vec4::ONE, Vec4::new(0.2, 0.0, 0.8, 0.0)])
        .set("matrix", Mat4::from_translation(Vec3::new(1.0, 0.4, 0.0)));
    let row = [[51, 102, 153], [77, 255, 0], [1, 2, 3], [102, 40, 102], [0, 0, 0], [51, 0, 204], [255, 102, 0]];
    let draw = move |frame: &mut Frame| frame.group(Group::new().material(&material), |_| {});
    assert_draws(canvas(7, 1), draw, 0, |x, _| [row[x as usize][0], row[x as usize][1], row[x as usize][2], 255]);
}

#[test]
#[ignore = "needs a GPU"]
fn materials_of_one_shader_each_keep_their_own_parameters_and_pictures() {
    let source = "struct Params { red: f32 } fn shade(at: Pixel) -> vec4f { return vec4(params.red, 0, 0, 0) + extra(2, at.uv) + extra(1, at.uv); }";
    let shader = Shader::from_wgsl(source).unwrap();
    let draw = move |frame: &mut Frame| {
        for x in 0..20_u8 {
            let material =
                Material::new(&shader).set("red", f32::from(x) / 255.0).extra(2, solid(1, 1, [0, x, 0, 255]));
            frame.shade(&material, |frame| frame.draw(dot(WHITE).at(centre(x.into(), 0))));
        }
    };
    assert_draws(canvas(20, 1), draw, 0, |x, _| [x as u8, x as u8, 0, 255]);
}

#[test]
#[ignore = "needs a GPU"]
fn colours_are_premultiplied_both_ways_and_a_groups_opacity_holds_whatever_its_shader_does() {
    let draw = |frame: &mut Frame| {
        let glass = |x| dot([200, 100, 0, 102]).at(centre(x, 0));
        frame.clear(Color::rgb(0, 0, 100));
        frame.shade(&shading("return vec4(picture(at.uv).rgb, 1.0);"), |frame| frame.draw(glass(0)));
        frame.shade(&shading("return vec4(straight(picture(at.uv)).rgb, 1.0);"), |frame| frame.draw(glass(1)));
        frame.shade(&shading("return premultiplied(vec4(1.0, 0.0, 0.0, 0.2));"), |frame| frame.draw(glass(2)));
        frame.scissor(rect(3.0, 0.0, 1.0, 1.0), |frame| {
            frame.group(Group::new().opacity(0.2).material(&shading("return vec4(1.0, 0.0, 0.0, 1.0);")), |_| {});
        });
    };
    let row = [[80, 40, 0, 255], [200, 100, 0, 255], [51, 0, 80, 255], [51, 0, 80, 255]];
    assert_draws(canvas(4, 1), draw, 1, |x, _| row[x as usize]);
}

#[test]
#[ignore = "needs a GPU"]
#[cfg(target_os = "linux")]
fn a_shader_that_the_driver_cannot_compile_is_left_out_and_the_device_stays() {
    // Mesa reads this once, so it takes a process of its own. OpenGL ES 3.0 cannot reverse bits.
    const OLD_MESA: &str = "unset MESA_GLSL_VERSION_OVERRIDE; export MESA_GL_VERSION_OVERRIDE=2.1 MESA_GLES_VERSION_OVERRIDE=3.0 \
        __EGL_VENDOR_LIBRARY_FILENAMES=/usr/share/glvnd/egl_vendor.d/50_mesa.json";
    caps::under(OLD_MESA, || {
        let (too_new, target) = (
            shading("return vec4(0.0, f32(reverseBits(u32(at.position.x + 1.0))), 0.0, 1.0);"),
            Target::new(1, 1).unwrap(),
        );
        let mut game = still(canvas(2, 1).backend(Backend::Gl), move |frame| {
            if frame.stats().draw_calls == 0 {
                frame.draw_to(&target, |frame| frame.clear(BLUE.into()));
            } else {
                frame.shade(&too_new, |frame| frame.draw(laid(solid(1, 1, RED))));
            }
            frame.draw(Sprite::new(&target).at(centre(1, 0)));
        });
        game.draw(1.0).unwrap();
        assert_near(&game.render(1.0).unwrap(), &painted(2, 1, |x, _| [RED, BLUE][x as usize]), 0);
    });
}

#[test]
#[ignore = "needs a GPU"]
fn a_shader_can_use_the_names_that_the_engine_uses() {
    let source = "
        struct Corner { call: f32 }
        const INDEX = 1.0;
        var<private> sources: f32;
        fn turned(place: Corner) -> f32 { return place.call * INDEX + sources; }
        fn shade(at: Pixel) -> vec4f { return vec4(turned(Corner(1.0)), 0.0, 0.0, 1.0); }";
    let material = Material::new(&Shader::from_wgsl(source).unwrap());
    assert_draws(canvas(1, 1), shaded(material, |frame| frame.draw(laid(solid(1, 1, BLUE)))), 0, |_, _| RED);
}
