//! The sea, the floe, the penguins and the score, all from shapes.

use std::f32::consts::TAU;

use truetick::glam::Affine2;
use truetick::prelude::*;

use super::SCREEN;
use super::bout::{Bout, FULL_RADIUS, Phase, WINS_NEEDED};
use super::penguin::{Penguin, RADIUS};

pub const COLORS: [Color; 4] = [Color::hex(0xff5d5d), Color::hex(0x3fa7ff), Color::hex(0xffc94a), Color::hex(0x5fd68a)];
pub const INK: Color = Color::hex(0x141d33);
const NAMES: [&str; 4] = ["Red", "Blue", "Gold", "Green"];
const SEA: Color = Color::hex(0x1b4a73);
const FOAM: Color = Color::hex(0x6fb7d9);
const ICE: Color = Color::hex(0xe9f6fc);
const BEAK: Color = Color::hex(0xffa22e);

pub fn label(words: &str, size: f32) -> Text<'_> {
    Text::new(words).size(size).align(Align::Center).pivot(Vec2::splat(0.5)).outline(1.0 + size / 24.0, INK)
}

pub fn draw(frame: &mut Frame, bout: &Bout, secs: f32, alpha: Alpha) {
    frame.clear(SEA);
    frame.transform(Affine2::from_translation(SCREEN / 2.0 + bout.shake.at(alpha)), |frame| {
        waves(frame, secs);
        floe(frame, bout.radius.at(alpha), secs);
        for (player, it) in bout.penguins.iter().enumerate() {
            penguin(frame, it, COLORS[player], secs, alpha);
            if frame.local_player() == Some(player) && bout.phase == Phase::Ready {
                frame.draw(label("you", 20.0).at(it.position.at(alpha) - vec2(0.0, 56.0)).color(COLORS[player]));
            }
        }
        bout.spray.draw(frame, alpha);
    });
}

/// No tick runs in a lobby, so it moves by real time.
pub fn draw_lobby(frame: &mut Frame, lobby: &LobbyView, alpha: Alpha) {
    let secs = frame.real_time().as_secs_f32();
    frame.clear(SEA);
    frame.transform(Affine2::from_translation(SCREEN / 2.0), |frame| {
        waves(frame, secs);
        frame.transform(Affine2::from_scale(vec2(1.7, 0.5)), |frame| floe(frame, FULL_RADIUS, secs));
        for seat in 0..lobby.seats {
            let at = vec2(140.0 * (seat as f32 - (lobby.seats - 1) as f32 / 2.0), -10.0);
            if seat < lobby.players() {
                penguin(frame, &Penguin::new(at, 0), COLORS[seat], secs, alpha);
                frame.draw(label(NAMES[seat], 24.0).at(at + vec2(0.0, 60.0)).color(COLORS[seat]));
            } else {
                frame.draw(Shape::circle(at, RADIUS).outline(4.0).color(FOAM));
            }
        }
    });
    let middle = |y: f32| vec2(SCREEN.x / 2.0, y);
    if let Some(invitation) = &lobby.invitation {
        frame.draw(label("Send this to your friends. It has been copied.", 20.0).at(middle(44.0)));
        frame.draw(label(invitation, 30.0).wrap(SCREEN.x - 60.0).at(middle(96.0)).color(COLORS[2]));
    }
    frame.draw(label(&lobby.status, 22.0).at(middle(440.0)));
}

pub fn draw_score(frame: &mut Frame, bout: &Bout) {
    if let Some(line) = frame.connection() {
        let words =
            format!("ping {} ms   rollback {}   delay {}", line.ping.as_millis(), line.rollback, line.input_delay);
        frame.draw(label(&words, 14.0).at(vec2(SCREEN.x / 2.0, SCREEN.y - 14.0)).color(FOAM));
    }
    for (player, penguin) in bout.penguins.iter().enumerate() {
        let centre = vec2([90.0, SCREEN.x - 90.0][player % 2], [36.0, SCREEN.y - 72.0][player / 2]);
        let name = if bout.has_left[player] { "has left" } else { NAMES[player] };
        frame.draw(label(name, 26.0).at(centre).color(COLORS[player]));
        for win in 0..WINS_NEEDED {
            let at = centre + vec2(30.0 * (win as f32 - 1.0), 36.0);
            frame.draw(Shape::circle(at, 12.0).color(INK));
            frame.draw(Shape::circle(at, 9.0).color(if win < penguin.wins { COLORS[player] } else { SEA }));
        }
    }
    let (words, color) = match bout.phase {
        Phase::Ready => ("Ready".into(), Color::WHITE),
        Phase::Wrestling if bout.age < Time::from_millis(500) => ("Push!".into(), COLORS[2]),
        Phase::Wrestling => return,
        Phase::Won(None) => ("All wet".into(), Color::WHITE),
        Phase::Won(Some(player)) if bout.penguins[player].wins == WINS_NEEDED => {
            (format!("{} is the champion!", NAMES[player]), COLORS[player])
        }
        Phase::Won(Some(player)) => (format!("{} wins", NAMES[player]), COLORS[player]),
    };
    frame.draw(label(&words, 52.0).at(vec2(SCREEN.x / 2.0, 140.0)).color(color));
}

#[allow(clippy::disallowed_methods, reason = "it only draws")]
fn waves(frame: &mut Frame, secs: f32) {
    let mut rng = Rng::new(7);
    for _ in 0..70 {
        let (home, swell) = ((vec2(rng.f32(), rng.f32()) - 0.5) * SCREEN, (1.3 * secs + rng.f32() * TAU).sin());
        let size = vec2(rng.range(24.0..60.0) + 10.0 * swell, 4.0);
        frame.draw(Shape::rect(home - size / 2.0, size).rounded(2.0).color(FOAM.faded(0.18 + 0.12 * swell)));
    }
}

#[allow(clippy::disallowed_methods, reason = "it only draws")]
fn floe(frame: &mut Frame, radius: f32, secs: f32) {
    let shore = |grown: f32, drop: f32| -> Vec<Vec2> {
        let mut rng = Rng::new(3);
        let corner = |index| Vec2::from_angle(TAU * index as f32 / 30.0) * (radius + grown + rng.range(0.0..9.0));
        (0..30).map(corner).map(|corner| corner + vec2(0.0, drop)).collect()
    };
    frame.draw(Shape::polygon(&shore(30.0 + 4.0 * (1.1 * secs).sin(), 14.0)).color(FOAM.faded(0.16)));
    frame.draw(Shape::polygon(&shore(12.0 + 3.0 * (1.1 * secs + 1.0).sin(), 14.0)).color(FOAM.faded(0.4)));
    frame.draw(Shape::polygon(&shore(0.0, 16.0)).color(Color::hex(0x8fcbe8)));
    frame.draw(Shape::polygon(&shore(0.0, 0.0)).color(ICE));
    let scratch = Color::hex(0xcde7f5);
    frame.draw(Shape::circle(Vec2::ZERO, 0.8 * radius).outline(5.0).color(scratch));
    frame.draw(Shape::circle(Vec2::ZERO, 22.0).outline(5.0).color(scratch));
}

/// It is drawn facing right, about its centre.
#[allow(clippy::disallowed_methods, reason = "it only draws")]
fn penguin(frame: &mut Frame, penguin: &Penguin, color: Color, secs: f32, alpha: Alpha) {
    let (at, sunk) = (penguin.position.at(alpha), penguin.sunk.at(alpha));
    if sunk > 0.0 {
        frame.draw(Shape::circle(at, RADIUS + 46.0 * sunk).outline(5.0).color(Color::WHITE.faded(1.0 - sunk)));
    } else {
        frame.draw(Shape::circle(at + vec2(0.0, 6.0), RADIUS + 1.0).color(INK.faded(0.18)));
        frame.draw(Shape::circle(at, RADIUS + 9.0).outline(3.0).color(color.faded(penguin.breath.powi(8) * 0.7)));
    }
    let waddle = (penguin.velocity.length() / 200.0).min(1.0) * (16.0 * secs).sin();
    let turn = penguin.facing.at(alpha).to_angle() + 0.12 * waddle;
    frame.transform(Affine2::from_scale_angle_translation(Vec2::splat(1.0 - sunk), turn, at), |frame| {
        for side in [-1.0, 1.0] {
            let flipper = [vec2(6.0, 20.0), vec2(-14.0 + 7.0 * waddle * side, 37.0), vec2(-14.0, 16.0)];
            frame.draw(Shape::polygon(&flipper.map(|point| point * vec2(1.0, side))).color(INK));
        }
        frame.draw(Shape::circle(Vec2::ZERO, RADIUS).color(INK));
        frame.draw(Shape::line(vec2(-8.0, 0.0), vec2(-32.0, 7.0 * waddle), 9.0).color(color));
        frame.draw(Shape::circle(vec2(4.0, 0.0), 19.0).color(color));
        frame.draw(Shape::polygon(&[vec2(18.0, -7.0), vec2(35.0, 0.0), vec2(18.0, 7.0)]).color(BEAK));
        frame.draw(Shape::circle(vec2(7.0, 0.0), 15.0).color(INK));
        for side in [-1.0, 1.0] {
            frame.draw(Shape::circle(vec2(13.0, 6.5 * side), 5.5));
            frame.draw(Shape::circle(vec2(15.0, 6.0 * side), 2.6).color(INK));
        }
    });
}
