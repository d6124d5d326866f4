//! Skeletons, and the meshes that they are drawn with, as pixels.

use truetick::MeshTemplate;
use truetick::prelude::*;

use crate::support::{canvas, painted, scene};

const COLORS: [[u8; 4]; 4] = [[255, 0, 0, 255], [0, 255, 0, 255], [0, 0, 255, 255], [255; 4]];

/// It is 20 × 20: red and green over blue and white.
fn quarters() -> Image {
    painted(20, 20, |x, y| COLORS[(y / 10 * 2 + x / 10) as usize])
}

#[test]
#[ignore = "needs a GPU"]
fn a_picture_turns_with_its_bone_and_a_crowd_is_one_draw_call() {
    let quarter_turn = Motion::new().turns("bone", Track::constant(std::f32::consts::FRAC_PI_2));
    let rig = Rig::new(&Sheet::grid(&quarters(), 1, 1).unwrap()).bone("bone", None, Vec2::ZERO, Vec2::X);
    let skeleton = rig.slot("slot", &["bone"], &["0"], Vec2::ZERO).clip("turned", quarter_turn).build().unwrap();
    let render = |clip: &SkeletonClip, frame: &mut Frame, _| {
        let stance = clip.sample(Time::ZERO);
        frame.draw(stance.pose().at(vec2(10.0, 10.0)));
        frame.draw(stance.pose().at(vec2(30.0, 10.0)).flip_x(true));
        frame.draw(stance.pose().at(vec2(50.0, 10.0)).tint(Color::rgb(0, 255, 0)));
    };
    let mut game = scene(canvas(60, 20), skeleton.clip("turned").unwrap(), |_, _| {}, render);
    let (picture, [red, green, blue, white]) = (game.render(1.0).unwrap(), COLORS);
    let row = |y| [5, 15, 25, 35, 45, 55].map(|x| picture.pixel(x, y));
    assert_eq!(row(5), [blue, red, red, blue, [0, 0, 0, 255], [0, 0, 0, 255]]);
    assert_eq!(row(15), [white, green, green, white, green, green]);
    assert_eq!(game.draw(1.0).unwrap().draw_calls, 1);
}

#[test]
#[ignore = "needs a GPU"]
fn a_template_draws_the_pixels_that_a_mesh_does() {
    const POINTS: [Vec2; 4] = [vec2(3.0, 2.0), vec2(37.0, 8.0), vec2(30.0, 38.0), vec2(6.0, 25.0)];
    const UVS: [Vec2; 4] = [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y];
    const INDICES: [u32; 6] = [0, 1, 2, 2, 3, 0];
    let render = |&is_template: &bool, frame: &mut Frame, _| {
        let (picture, tint) = (quarters(), Color::rgba(255, 200, 100, 180));
        let template = MeshTemplate::new(&picture, &UVS, &INDICES).unwrap();
        let vertices: [Vertex; 4] = std::array::from_fn(|index| Vertex::textured(POINTS[index], UVS[index]));
        for _ in 0..2 {
            // This forgets what the frame has listed.
            frame.clear(Color::rgb(0, 0, 90));
            match is_template {
                true => frame.draw(template.at(&POINTS).tint(tint).additive(true)),
                false => frame.draw(Mesh::new(&vertices, &INDICES).texture(&picture).tint(tint).additive(true)),
            }
        }
    };
    let [mesh, template] =
        [false, true].map(|kind| scene(canvas(40, 40), kind, |_, _| {}, render).render(1.0).unwrap());
    assert!(mesh.pixel(10, 10)[0] > 100 && mesh.rgba() == template.rgba());
}
