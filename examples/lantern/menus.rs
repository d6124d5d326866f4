//! The screens around the play. `entrance` goes from 0 to 1 as one slides in.

use truetick::prelude::*;

use super::SCREEN;
use super::controls::Action;
use super::effects::Sparks;
use super::gifts::{Gift, Gifts};
use super::hud::{panel, write};
use super::media::{CREAM, FIRE, GOLD, INK, LILAC, Media, RED};
use super::night::Night;
use super::settings::Settings;

const MIDDLE: f32 = SCREEN.x / 2.0;
const CARD_PITCH: f32 = 112.0;

pub fn title(
    frame: &mut Frame,
    media: &Media,
    settings: &Settings,
    best: u32,
    fireflies: &Sparks,
    age: Time,
    entrance: f32,
) {
    frame.draw(Sprite::new(&media.hills).pivot(Vec2::ZERO));
    frame.draw(Sprite::new(&media.moon).at(vec2(356.0, 50.0)));
    let bearer = Sprite::new(media.idle.sample(age.wrapped(media.idle.length())));
    frame.draw(media.light(vec2(MIDDLE + 21.0, 184.0), 48.0, FIRE.faded(0.55)));
    frame.draw(bearer.at(vec2(MIDDLE, 179.0)).scale(Vec2::splat(2.0)));
    fireflies.draw(frame);
    let top = vec2(MIDDLE, 44.0 * entrance);
    for (drop, color) in [(6.0, INK), (4.0, Color::hex(0xBC3A66)), (2.0, FIRE), (0.0, GOLD)] {
        for widen in [0.0, 2.0] {
            let name = Text::new("Lantern").font(&media.font).size(40.0).align(Align::Center);
            frame.draw(name.at(top + vec2(widen, drop)).color(color));
        }
    }
    write(frame, media, "Keep the light until dawn", vec2(MIDDLE, 94.0), 8.0, LILAC);
    if age.as_secs_f32().fract() < 0.7 {
        write(frame, media, "Press space", vec2(MIDDLE, 122.0), 8.0, CREAM);
    }
    if best > 0 {
        write(frame, media, &format!("Best {best}"), vec2(MIDDLE, 106.0), 8.0, GOLD);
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

pub fn gifts(frame: &mut Frame, media: &Media, owned: &Gifts, offer: [Gift; 3], chosen: usize, entrance: f32) {
    let top = dim(frame, entrance);
    write(frame, media, "Choose a gift", top + vec2(0.0, 44.0), 16.0, GOLD);
    write(frame, media, "Every gift gives back a heart", top + vec2(0.0, 188.0), 8.0, LILAC);
    for (i, gift) in offer.into_iter().enumerate() {
        let (card, is_chosen, size) = (gift.card(), i == chosen, vec2(104.0, 100.0));
        let top = top + vec2(CARD_PITCH * (i as f32 - 1.0), if is_chosen { 72.0 } else { 78.0 });
        let corner = top - vec2(size.x / 2.0, 0.0);
        panel(frame, media, corner, size);
        if is_chosen {
            frame.draw(Shape::rect(corner - 1.0, size + 2.0).rounded(3.0).outline(2.0).color(GOLD));
            frame.draw(media.light(top + vec2(1.0, 27.0), 22.0, FIRE.faded(0.3)));
        }
        frame.draw(Sprite::new(&media.icons[gift as usize]).at(top + vec2(0.0, 26.0)).scale(Vec2::splat(3.0)));
        let level = owned.level(gift) + 1.0;
        let name = if level > 1.0 && gift != Gift::Heart { format!("{} {level}", card.name) } else { card.name.into() };
        write(frame, media, &name, top + vec2(0.0, 52.0), 8.0, GOLD);
        let effect = Text::new(card.effect).font(&media.font).size(8.0).align(Align::Center).wrap(94.0);
        frame.draw(effect.at(top + vec2(0.0, 68.0)).color(if is_chosen { CREAM } else { LILAC }));
    }
}

/// The card that is nearest to `point`.
pub fn gift_at(point: Vec2) -> usize {
    (((point.x - MIDDLE) / CARD_PITCH + 1.5) as usize).min(2)
}

pub fn trouble(frame: &mut Frame, media: &Media, trouble: &str) {
    write(frame, media, trouble, vec2(MIDDLE, 2.0), 8.0, RED);
}

pub fn over(frame: &mut Frame, media: &Media, night: &Night, best: u32, entrance: f32) {
    let (score, seconds) = (&night.score, night.clock.as_secs_f32() as u32);
    let (heading, color) = if night.is_won() { ("Dawn!", GOLD) } else { ("The light is out", RED) };
    // The bearer stays in view, between the heading and the panel.
    panel(frame, media, vec2(MIDDLE - 124.0, 34.0 * entrance - 12.0), vec2(248.0, 32.0));
    write(frame, media, heading, vec2(MIDDLE, 34.0 * entrance - 3.0), 16.0, color);
    let top = vec2(MIDDLE, SCREEN.y - 78.0 * entrance);
    panel(frame, media, top - vec2(124.0, 0.0), vec2(248.0, 72.0));
    write(frame, media, &score.points.to_string(), top + vec2(0.0, 9.0), 16.0, GOLD);
    let record = if score.points < best { format!("Best {best}") } else { "Your best!".into() };
    let (minutes, seconds) = (seconds / 60, seconds % 60);
    let tally = format!("{minutes}:{seconds:02}   {} banished   Combo {}\n{record}", score.banished, score.best_combo);
    write(frame, media, &tally, top + vec2(0.0, 30.0), 8.0, CREAM);
    write(frame, media, "Space: again    Esc: quit", top + vec2(0.0, 56.0), 8.0, LILAC);
}

/// Darkens the game, and returns the middle of a sliding menu's top edge.
fn dim(frame: &mut Frame, entrance: f32) -> Vec2 {
    frame.draw(Shape::rect(Vec2::ZERO, SCREEN).color(INK.faded(0.55 * entrance.min(1.0))));
    vec2(MIDDLE, 60.0 * (1.0 - entrance))
}
