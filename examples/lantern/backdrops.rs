//! What is drawn around the play and behind the menus. `entrance` goes from 0 to 1 as a screen slides in.

use truetick::prelude::*;

use super::SCREEN;
use super::controls::Action;
use super::hud::{panel, write};
use super::media::{CREAM, FIRE, GOLD, INK, LILAC, Media, RED};
use super::night::Night;
use super::settings::Settings;

const MIDDLE: f32 = SCREEN.x / 2.0;

pub fn title(
    frame: &mut Frame,
    media: &Media,
    settings: &Settings,
    best: u32,
    fireflies: &Emitter,
    age: Time,
    entrance: f32,
) {
    frame.draw(Sprite::new(&media.hills).pivot(Vec2::ZERO));
    frame.draw(Sprite::new(&media.moon).at(vec2(356.0, 50.0)));
    let bearer = Sprite::new(media.idle.sample(age.wrapped(media.idle.length())));
    frame.draw(media.light(vec2(MIDDLE + 21.0, 184.0), 48.0, FIRE.faded(0.55)));
    frame.draw(bearer.at(vec2(MIDDLE, 179.0)).scale(Vec2::splat(2.0)));
    frame.draw(fireflies);
    let top = vec2(MIDDLE, 44.0 * entrance);
    for (drop, color) in [(6.0, INK), (4.0, Color::hex(0xBC3A66)), (2.0, FIRE), (0.0, GOLD)] {
        for widen in [0.0, 2.0] {
            let name = Text::new("Lantern").font(&media.font).size(40.0).align(Align::Center);
            frame.draw(name.at(top + vec2(widen, drop)).color(color));
        }
    }
    write(frame, media, "Keep the light until dawn", vec2(MIDDLE, 94.0), 8.0, LILAC);
    if best > 0 {
        write(frame, media, &format!("Best {best}"), vec2(MIDDLE, 8.0), 8.0, GOLD);
    }
    let [dash, flare] = [Action::Dash, Action::Flare].map(|action| settings.key(action));
    write(
        frame,
        media,
        &format!("Arrows: run    {dash}: dash    {flare}: flare    Esc: pause"),
        vec2(MIDDLE, 217.0),
        8.0,
        LILAC,
    );
}

/// The timeline draws its own sprites. `Caption` is a kind of layer that only this game knows.
pub fn cutscene(frame: &mut Frame, media: &Media, pose: &Pose) {
    frame.draw(pose);
    write(frame, media, pose.text("Caption", "Text").unwrap_or_default(), vec2(MIDDLE, 216.0), 8.0, CREAM);
    write(frame, media, "Space: skip", vec2(36.0, 8.0), 8.0, LILAC.faded(0.6));
}

pub fn dim(frame: &mut Frame, entrance: f32) {
    frame.draw(Shape::rect(Vec2::ZERO, SCREEN).color(INK.faded(0.75 * entrance.min(1.0))));
}

pub fn verdict(frame: &mut Frame, media: &Media, night: &Night, entrance: f32) {
    let (heading, color) = if night.is_won() { ("Dawn!", GOLD) } else { ("The light is out", RED) };
    panel(frame, media, vec2(MIDDLE - 124.0, 34.0 * entrance - 12.0), vec2(248.0, 32.0));
    write(frame, media, heading, vec2(MIDDLE, 34.0 * entrance - 3.0), 16.0, color);
}

pub fn trouble(frame: &mut Frame, media: &Media, trouble: &str) {
    write(frame, media, trouble, vec2(MIDDLE, 2.0), 8.0, RED);
}
