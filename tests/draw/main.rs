//! Drawing. Tests that read pixels need a GPU; those that count work use `Backend::Null`.

mod batch;
mod batch_model;
mod canvas;
mod cost;
mod device;
mod shapes;
mod sprites;
#[path = "../support/mod.rs"]
mod support;
mod text;

use support::{canvas, scene, solid};
use truetick::prelude::*;

const RED: [u8; 4] = [255, 0, 0, 255];
const GREEN: [u8; 4] = [0, 255, 0, 255];
const BLUE: [u8; 4] = [0, 0, 255, 255];
const WHITE: [u8; 4] = [255; 4];
const BLACK: [u8; 4] = [0, 0, 0, 255];

type Painter = Box<dyn Fn(&mut Frame)>;

fn still(config: Config, draw: impl Fn(&mut Frame) + 'static) -> Headless<support::Scene<Painter>> {
    scene(config, Box::new(draw) as Painter, |_, _| {}, |draw, frame, _| draw(frame))
}

fn picture(config: Config, draw: impl Fn(&mut Frame) + 'static) -> Image {
    still(config, draw).render(1.0).unwrap()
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

fn null(width: u32, height: u32) -> Config {
    canvas(width, height).backend(Backend::Null)
}
