//! Drawing. Tests that read pixels need a GPU; those that count work use `Backend::Null`.

mod batch;
mod batch_model;
mod canvas;
mod cost;
mod device;
mod effects;
mod groups;
mod high_range;
mod instances;
mod light;
mod memory;
mod own_things;
mod particles;
mod pictures;
mod scopes;
mod shader_files;
mod shaders;
mod shapes;
mod sprites;
#[path = "../support/mod.rs"]
mod support;
mod targets;
mod text;
mod transitions;

use support::{canvas, painted, scene, solid};
use test_support::{caps, fuzzing};
use truetick::glam::Affine2;
use truetick::prelude::*;

const RED: [u8; 4] = [255, 0, 0, 255];
const GREEN: [u8; 4] = [0, 255, 0, 255];
const BLUE: [u8; 4] = [0, 0, 255, 255];
const WHITE: [u8; 4] = [255; 4];
const BLACK: [u8; 4] = [0, 0, 0, 255];

const CLEAR: [u8; 4] = [0; 4];

/// Vulkan and OpenGL, unless `WGPU_BACKEND` names one.
fn backends() -> &'static [Backend] {
    let has_both = cfg!(target_os = "linux") && std::env::var_os("WGPU_BACKEND").is_none();
    if has_both { &[Backend::Vulkan, Backend::Gl] } else { &[Backend::Auto] }
}

type Painter = Box<dyn Fn(&mut Frame)>;

fn still(config: Config, draw: impl Fn(&mut Frame) + 'static) -> Headless<support::Scene<Painter>> {
    scene(config, Box::new(draw) as Painter, |_, _| {}, |draw, frame, _| draw(frame))
}

fn picture(config: Config, draw: impl Fn(&mut Frame) + 'static) -> Image {
    still(config, draw).render(1.0).unwrap()
}

/// Checks on each backend that every pixel is within `tolerance` of what `expected` gives.
#[track_caller]
fn assert_draws(
    config: Config,
    draw: impl Fn(&mut Frame) + Clone + 'static,
    tolerance: u8,
    expected: impl Fn(u32, u32) -> [u8; 4],
) {
    for &backend in backends() {
        let image = picture(config.clone().backend(backend), draw.clone());
        assert_near(&image, &painted(image.width(), image.height(), &expected), tolerance);
    }
}

/// The picture of `sprites`, which must be the same whether they are drawn one by one or in a batch.
fn both_ways(config: Config, ground: Color, sprites: Vec<Sprite>) -> Image {
    let mut batch = SpriteBatch::new();
    for sprite in &sprites {
        batch.spawn(sprite.clone());
    }
    let render =
        |(is_batched, ground, sprites, batch): &(bool, Color, Vec<Sprite>, SpriteBatch), frame: &mut Frame, _| {
            frame.clear(*ground);
            if *is_batched { frame.draw(batch) } else { sprites.iter().for_each(|sprite| frame.draw(sprite)) }
        };
    let mut game = scene(config, (false, ground, sprites, batch), |_, _| {}, render);
    let single = game.render(1.0).unwrap();
    game.app_mut().state.0 = true;
    assert_near(&single, &game.render(1.0).unwrap(), 2);
    single
}

#[track_caller]
fn assert_near(left: &Image, right: &Image, tolerance: u8) {
    let differs = left.rgba().iter().zip(right.rgba()).position(|(a, b)| a.abs_diff(*b) > tolerance);
    let place = differs.map(|byte| (byte as u32 / 4 % left.width(), byte as u32 / 4 / left.width()));
    assert_eq!(place.map(|(x, y)| (x, y, left.pixel(x, y), right.pixel(x, y))), None);
}

/// Left, top, right and bottom of the pixels that pass `test`, the last two exclusive.
fn bounds(image: &Image, test: impl Fn([u8; 4]) -> bool) -> Option<[u32; 4]> {
    let points = (0..image.height()).flat_map(|y| (0..image.width()).map(move |x| (x, y)));
    let boxes = points.filter(|&(x, y)| test(image.pixel(x, y))).map(|(x, y)| [x, y, x + 1, y + 1]);
    boxes.reduce(|a, b| [a[0].min(b[0]), a[1].min(b[1]), a[2].max(b[2]), a[3].max(b[3])])
}

fn lit(image: &Image) -> Option<[u32; 4]> {
    bounds(image, |pixel| pixel != BLACK)
}

/// How many pixels' worth of full red there is.
fn area(image: &Image) -> f32 {
    image.rgba().chunks(4).map(|pixel| f32::from(pixel[0]) / 255.0).sum()
}

fn dot(color: [u8; 4]) -> Sprite {
    Sprite::new(solid(1, 1, color))
}

fn rect(x: f32, y: f32, width: f32, height: f32) -> Rect {
    Rect::new(vec2(x, y), vec2(width, height))
}

fn block(area: Rect, color: [u8; 4]) -> Shape<'static> {
    Shape::from(area).color(color.into())
}

/// A picture at its own size, from the origin.
fn laid(region: impl Into<Region>) -> Sprite {
    Sprite::new(region).pivot(Vec2::ZERO)
}

fn centre(x: u32, y: u32) -> Vec2 {
    vec2(x as f32, y as f32) + 0.5
}

/// A material whose `shade` has that body.
fn shading(body: &str) -> Material {
    Material::new(&Shader::from_wgsl(&format!("fn shade(at: Pixel) -> vec4f {{ {body} }}")).unwrap())
}

fn null(width: u32, height: u32) -> Config {
    canvas(width, height).backend(Backend::Null)
}
