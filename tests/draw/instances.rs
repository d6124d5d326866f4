//! Instances that a shader places.

use truetick::Instances;

use crate::*;

/// Squares of 4×4 in a row, each with the next picture.
fn row() -> Material {
    let source = "fn place_instance(index: u32) -> Placement {
        return Placement(vec2(4.0 * f32(index) + 2.0, 2.0), vec2(4.0, 0.0), vec2(0.0, 4.0), index, vec4(1.0));
    }
    fn shade(at: Pixel) -> vec4f { return picture(at.uv) * at.tint; }";
    Material::new(&Shader::from_wgsl(source).unwrap())
}

#[test]
#[ignore = "needs a GPU"]
fn each_shows_its_picture_also_from_a_texture_of_its_own() {
    for side in [4, 2100] {
        let pictures = [solid(4, 4, RED), solid(side, 4, GREEN), solid(4, 4, BLUE)].map(Region::from);
        let draw = move |frame: &mut Frame| frame.draw(Instances::new(&row(), 4).pictures(&pictures));
        assert_draws(canvas(20, 4).pixel_art(true), draw, 0, |x, _| [RED, GREEN, BLUE, BLUE, BLACK][x as usize / 4]);
    }
    assert_draws(
        canvas(12, 4),
        |frame| frame.draw(Instances::new(&row(), 2)),
        0,
        |x, _| if x < 8 { WHITE } else { BLACK },
    );
}

#[test]
#[ignore = "needs a GPU"]
fn a_shader_for_the_other_use_draws_no_instances_and_still_shades() {
    let draw = |frame: &mut Frame| {
        frame.shade(&row(), |frame| frame.draw(dot(RED).size(Vec2::splat(99.0))));
        frame.draw(Instances::new(&Material::new(&Shader::crt()), 9));
    };
    assert_draws(canvas(4, 4), draw, 0, |_, _| RED);
}

#[test]
#[ignore = "needs a GPU"]
fn lighten_keeps_the_brighter_of_each_channel() {
    let draw = |frame: &mut Frame| {
        frame.clear(Color::rgb(200, 10, 90));
        frame.blend(BlendMode::Lighten, |frame| frame.draw(dot([20, 150, 80, 255]).size(Vec2::splat(99.0))));
    };
    assert_draws(canvas(4, 4), draw, 0, |_, _| [200, 150, 90, 255]);
}
