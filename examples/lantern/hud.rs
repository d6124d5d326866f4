//! Hearts, bars and the score, in canvas pixels; and the pieces that the backdrops share.

use truetick::prelude::*;

use super::SCREEN;
use super::bearer::{HEARTS, MERCY};
use super::controls::Action;
use super::media::{CREAM, FIRE, GOLD, ICE, INK, LILAC, Media, RED};
use super::night::{DAWN, Night};
use super::settings::Settings;

pub fn draw(frame: &mut Frame, media: &Media, night: &Night, settings: &Settings) {
    if night.bearer.mercy > MERCY - 0.05 {
        frame.draw(Shape::rect(Vec2::ZERO, SCREEN).color(RED.faded(0.2)));
    }
    draw_supplies(frame, media, night);
    draw_clock(frame, media, night);
    draw_score(frame, media, night);
    let hint = match night.clock.as_secs_f32() {
        _ if night.is_over() => "",
        ..5.0 => &format!("{}: dash through the shadows", settings.key(Action::Dash)),
        ..10.0 => "A dash that hits is ready again at once",
        33.0..38.0 => "Never dash into red!",
        _ if night.charge >= 1.0 => &format!("{}: flare", settings.key(Action::Flare)),
        _ => "",
    };
    write(frame, media, hint, vec2(SCREEN.x / 2.0, SCREEN.y - 16.0), 8.0, CREAM);
}

fn draw_supplies(frame: &mut Frame, media: &Media, night: &Night) {
    panel(frame, media, vec2(4.0, 4.0), vec2(64.0, 30.0));
    for i in 0..HEARTS {
        let heart = if i < night.bearer.hearts { &media.heart } else { &media.no_heart };
        frame.draw(Sprite::new(heart).at(vec2(15.0 + 10.0 * i as f32, 13.0)));
    }
    let flare = if night.charge >= 1.0 { CREAM } else { ICE };
    bar(frame, vec2(12.0, 20.0), vec2(48.0, 2.0), night.gifts.embers as f32 / night.gifts.price() as f32, GOLD);
    bar(frame, vec2(12.0, 25.0), vec2(48.0, 2.0), night.charge, flare);
}

fn draw_clock(frame: &mut Frame, media: &Media, night: &Night) {
    let (start, length) = (vec2(SCREEN.x / 2.0 - 50.0, 10.0), 100.0);
    let share = night.clock.as_secs_f32() / DAWN.as_secs_f32();
    bar(frame, start, vec2(length, 1.0), share, LILAC);
    frame.draw(Sprite::new(&media.sun).at(start + vec2(length + 6.0, 0.0)));
    frame.draw(Sprite::new(&media.crescent).at(start + vec2((length * share).round(), 0.0)));
}

fn draw_score(frame: &mut Frame, media: &Media, night: &Night) {
    let (score, middle) = (&night.score, SCREEN.x - 36.0);
    panel(frame, media, vec2(middle - 32.0, 4.0), vec2(64.0, 19.0));
    write(frame, media, &format!("{:07}", score.points), vec2(middle, 10.0), 8.0, CREAM);
    if score.combo >= 3 {
        let color = [CREAM, GOLD, FIRE][(score.multiplier() as usize - 1) / 3];
        let hop = if score.fuse > 0.96 { 2.0 } else { 0.0 };
        write(frame, media, &format!("×{}", score.multiplier()), vec2(middle, 28.0 - hop), 16.0, color);
        bar(frame, vec2(middle - 20.0, 46.0), vec2(40.0, 1.0), score.fuse, color);
        write(frame, media, &format!("Combo {}", score.combo), vec2(middle, 51.0), 8.0, color);
    }
}

/// Centred text with an outline. The font is sharp at multiples of 8.
pub fn write(frame: &mut Frame, media: &Media, text: &str, top: Vec2, size: f32, color: Color) {
    let text = Text::new(text).font(&media.font).size(size).align(Align::Center);
    frame.draw(text.at(top).color(color).outline(1.0, INK));
}

pub fn panel(frame: &mut Frame, media: &Media, corner: Vec2, size: Vec2) {
    frame.draw(NineSlice::new(&media.panel, [6; 4]).at(corner).size(size));
}

pub fn bar(frame: &mut Frame, corner: Vec2, size: Vec2, share: f32, color: Color) {
    frame.draw(Shape::rect(corner - 1.0, size + 2.0).color(INK));
    frame.draw(Shape::rect(corner, size).color(Color::hex(0x3B2A66)));
    frame.draw(Shape::rect(corner, vec2((size.x * share.clamp(0.0, 1.0)).round(), size.y)).color(color));
}
