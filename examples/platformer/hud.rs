//! What lies over the level, in canvas pixels: the count of berries, the minimap, and the words at the start and end.

use truetick::prelude::*;

use super::SCREEN;
use super::controls::Action;
use super::level::{Level, foot};
use super::media::{CREAM, GOLD, INK, LILAC, Media, ORANGE, RED};
use super::saves::{Best, Settings};
use super::scene::{BERRY, tile_sprite};

const MIDDLE: f32 = SCREEN.x / 2.0;

pub fn panel(frame: &mut Frame, rect: Rect) {
    frame.draw(Shape::from(rect).rounded(4.0).color(INK.faded(0.88)));
    frame.draw(Shape::from(rect).rounded(4.0).outline(1.0).color(LILAC));
}

pub fn berries(frame: &mut Frame, media: &Media, level: &Level) {
    frame.draw(Shape::rect(vec2(5.0, 5.0), vec2(54.0, 18.0)).rounded(3.0).color(INK.faded(0.6)));
    if let Some(berry) = tile_sprite(level, BERRY) {
        frame.draw(berry.at(vec2(15.0, 22.0)));
    }
    let count = format!("{}/{}", level.berries_eaten, level.berries_in_all());
    media.write(frame, &count, vec2(25.0, 10.0), 8.0, Align::Left, CREAM);
}

/// `picture` has a pixel for each cell. The land is drawn into it once, and what moves goes on top.
pub fn minimap(frame: &mut Frame, level: &Level, picture: &Target) {
    if frame.is_blank(picture) {
        frame.draw_to(picture, |frame| {
            for (name, color) in [("Ground", Color::hex(0x86e398)), ("Dangers", Color::hex(0x4f92da))] {
                for placed in level.map.layer(name).into_iter().flat_map(|layer| layer.tiles()) {
                    let color = if placed.info().class() == "Thorns" { LILAC } else { color };
                    frame.draw(Shape::rect(placed.cell().as_vec2(), Vec2::ONE).color(color));
                }
            }
        });
    }
    let size = level.map.size_in_cells().as_vec2();
    let corner = vec2(SCREEN.x - size.x - 7.0, 7.0);
    frame.draw(Shape::rect(corner - 2.0, size + 4.0).rounded(3.0).color(INK.faded(0.6)));
    frame.draw(Sprite::new(picture).pivot(Vec2::ZERO).at(corner).tint(Color::WHITE.faded(0.8)));
    let mut mark = |at: Vec2, size: Vec2, color| {
        let center = corner + (at / level.map.cell_size()).max(Vec2::ZERO);
        frame.draw(Shape::from(Rect::from_center(center, size)).color(color));
    };
    level.berries.iter().for_each(|berry| mark(berry.center(), Vec2::ONE, RED));
    level.lifts.iter().for_each(|lift| mark(lift.position.get() + vec2(24.0, 8.0), vec2(3.0, 1.0), CREAM));
    mark(foot(level.flag) - vec2(0.0, 24.0), vec2(1.0, 3.0), GOLD);
    mark(level.fox.body.rect().center(), vec2(3.0, 3.0), ORANGE);
}

/// The level's name and the keys, for the first seconds.
pub fn greeting(frame: &mut Frame, media: &Media, level: &Level, settings: &Settings) {
    let age = level.clock.as_secs_f32();
    let until = |end: f32| ((end - age) * 2.0).clamp(0.0, 1.0);
    frame.draw(Shape::rect(Vec2::ZERO, SCREEN).color(INK.faded(until(0.4))));
    media.write(frame, level.title(), vec2(MIDDLE, 46.0), 16.0, Align::Center, GOLD.faded(until(3.0)));
    let [left, right, down, jump] =
        [Action::Left, Action::Right, Action::Down, Action::Jump].map(|it| settings.key(it));
    let keys = format!("{left}, {right}: run   {jump}: jump   {down} + {jump}: drop   Esc: menu");
    media.write(frame, &keys, vec2(MIDDLE, SCREEN.y - 14.0), 8.0, Align::Center, CREAM.faded(until(6.0)));
}

#[allow(clippy::disallowed_methods, reason = "it only draws")]
pub fn result(frame: &mut Frame, media: &Media, level: &Level, best: Best, is_last: bool) {
    let time = level.finish.unwrap_or_default();
    let entrance = ((level.clock - time).as_secs_f32() * 3.0).min(1.0);
    let top = vec2(MIDDLE, 132.0 + 90.0 * (1.0 - entrance).powi(3));
    panel(frame, Rect::new(top - vec2(96.0, 0.0), vec2(192.0, 78.0)));
    let (heading, next) = if is_last { ("Home at last!", "Space: play again") } else { ("Well run!", "Space: go on") };
    let berries = format!("Berries {}/{}   best {}", level.berries_eaten, level.berries_in_all(), best.berries);
    let seconds = format!("Time {:.1}   best {:.1}", time.as_secs_f32(), best.time.as_secs_f32());
    for (words, y, size, color) in [
        (heading, 9.0, 16.0, GOLD),
        (&berries, 33.0, 8.0, CREAM),
        (&seconds, 45.0, 8.0, CREAM),
        (next, 62.0, 8.0, LILAC),
    ] {
        media.write(frame, words, top + vec2(0.0, y), size, Align::Center, color);
    }
}
