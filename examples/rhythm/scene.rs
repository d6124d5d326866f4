//! The picture: a river at night, down which the notes come as lanterns. All that moves goes by what is being heard.

use truetick::prelude::*;

use super::SCREEN;
use super::calibration::{Calibration, EARLIEST, TAPS};
use super::game::{Game, Screen};
use super::performance::{Grade, Judgement, Performance};
use super::song::{BAR, BARS, BEAT, KEYS};

const COLORS: [Color; 4] = [Color::hex(0xFF7A8A), Color::hex(0xFFC95E), Color::hex(0x6FE3C1), Color::hex(0x86A8FF)];
const NIGHT: Color = Color::hex(0x0D1026);
const DUSK: Color = Color::hex(0x5A2F63);
const CREAM: Color = Color::hex(0xFFF4DC);
const GRADES: [Grade; 4] = [Grade::Perfect, Grade::Great, Grade::Good, Grade::Miss];
const MIDDLE: f32 = SCREEN.x / 2.0;
const HORIZON: f32 = 190.0;
/// Where a note is when it must be hit.
const SHORE: f32 = 462.0;
const LANE_WIDTH: f32 = 118.0;
/// A note is in sight for this many seconds.
const SIGHT: f32 = 2.0;

pub fn draw(game: &Game, frame: &mut Frame) {
    let sound = match &game.screen {
        Screen::Menu => None,
        Screen::Playing(performance) => Some(performance.song),
        Screen::Calibrating(calibration) => Some(calibration.metronome),
    };
    let heard = sound.and_then(|sound| frame.sound_time(sound));
    let pulse = heard.map_or(0.0, |heard| 1.0 - heard.wrapped(BEAT).as_secs_f32() / BEAT.as_secs_f32());
    draw_night(frame, pulse * pulse);
    match &game.screen {
        Screen::Menu => draw_menu(game, frame),
        Screen::Playing(performance) => draw_performance(performance, game.input, heard.unwrap_or_default(), frame),
        Screen::Calibrating(calibration) => draw_calibration(calibration, frame),
    }
}

fn draw_night(frame: &mut Frame, pulse: f32) {
    gradient(frame, [0.0, HORIZON], [NIGHT, DUSK]);
    gradient(frame, [HORIZON, SCREEN.y], [Color::hex(0x2A2350), NIGHT]);
    let mut rng = Rng::new(7);
    for _ in 0..90 {
        let at = vec2(rng.range(0.0..SCREEN.x), rng.range(0.0..HORIZON - 30.0));
        frame.draw(Shape::circle(at, rng.range(0.5..1.3) + 0.4 * pulse).color(CREAM.faded(rng.range(0.3..0.9))));
    }
    glow(frame, vec2(790.0, 74.0), 27.0 + 2.0 * pulse, CREAM);
    for hill in 0..9 {
        let (x, height) = (hill as f32 * 120.0, rng.range(22.0..52.0));
        let corners = [vec2(x - 130.0, HORIZON), vec2(x, HORIZON - height), vec2(x + 130.0, HORIZON)];
        frame.draw(Shape::polygon(&corners).color(Color::hex(if hill % 2 == 0 { 0x1B1738 } else { 0x251C47 })));
    }
    for ripple in 0..14 {
        let (y, half) = (HORIZON + 8.0 + ripple as f32 * 9.0, rng.range(6.0..26.0) + 5.0 * pulse);
        let color = CREAM.faded(0.3 - ripple as f32 * 0.02);
        frame.draw(Shape::line(vec2(790.0 - half, y), vec2(790.0 + half, y), 1.5).color(color));
    }
}

fn draw_menu(game: &Game, frame: &mut Frame) {
    write(frame, "Paper Boats", 60.0, 54.0, CREAM);
    for bar in 0..BARS {
        let at = vec2(MIDDLE + (bar as f32 - 7.5) * 34.0, 292.0);
        if bar == game.bar {
            glow(frame, at, 11.0, COLORS[bar % 4]);
        } else {
            frame.draw(Shape::circle(at, 6.0).color(COLORS[bar % 4].faded(if bar > game.bar { 0.8 } else { 0.2 })));
        }
    }
    write(frame, &format!("Enter plays from bar {}", game.bar + 1), 226.0, 26.0, CREAM);
    write(frame, "Left and Right choose a bar to practise from", 322.0, 16.0, CREAM.faded(0.6));
    if !game.results.is_empty() {
        let count = |grade| game.results.iter().filter(|judgement| judgement.grade == grade).count();
        let counts = GRADES.map(|grade| format!("{grade:?} {}", count(grade)));
        write(frame, &counts.join("    "), 385.0, 24.0, COLORS[1]);
    }
    let offset = format!("C calibrates: presses now count {:.0} ms earlier", millis(game.offset));
    write(frame, &offset, 480.0, 16.0, CREAM.faded(0.6));
}

fn draw_performance(performance: &Performance, input: Input, heard: Time, frame: &mut Frame) {
    for beat in 0..=4 {
        let (left, size) = place(-0.5, BEAT * beat - heard.wrapped(BEAT));
        frame.draw(Shape::line(left, vec2(SCREEN.x - left.x, left.y), 1.5).color(CREAM.faded(0.16 * size)));
    }
    for (lane, key) in KEYS.into_iter().enumerate() {
        let [(near, _), (far, _)] = [Time::ZERO, BAR].map(|ahead| place(lane as f32, ahead));
        frame.draw(Shape::line(near, far, 2.0).color(COLORS[lane].faded(0.2)));
        frame.draw(Shape::circle(near, 30.0).color(COLORS[lane].faded(if input.held(key) { 0.5 } else { 0.08 })));
        frame.draw(Shape::circle(near, 30.0).outline(2.5).color(COLORS[lane]));
        frame.draw(Text::new(format!("{key:?}")).at(near + vec2(0.0, 42.0)).size(18.0).align(Align::Center));
    }
    for note in performance.notes.iter().rev().filter(|note| note.time - heard < BAR) {
        let (at, size) = place(note.lane as f32, note.time - heard);
        let opacity = (SIGHT - (note.time - heard).as_secs_f32()) * 4.0;
        glow(frame, at, 23.0 * size, COLORS[note.lane].faded(opacity));
    }
    for judgement in &performance.judgements {
        draw_judgement(judgement, frame);
    }
    match performance.streak() {
        _ if performance.is_paused => write(frame, "Paused", 56.0, 54.0, CREAM),
        0 => {}
        streak => write(frame, &streak.to_string(), 56.0, 54.0, CREAM),
    }
    let share = heard.as_secs_f32() / (BAR * BARS as i64).as_secs_f32();
    frame.draw(Shape::rect(Vec2::ZERO, vec2(SCREEN.x * share.max(0.0), 4.0)).color(COLORS[1]));
    frame.draw(Text::new("Space pause    Esc menu").at(vec2(14.0, 14.0)).size(14.0).color(CREAM.faded(0.5)));
}

fn draw_judgement(judgement: &Judgement, frame: &mut Frame) {
    let age = (frame.time() - judgement.given).as_secs_f32() / 0.5;
    if age > 1.0 {
        return;
    }
    let (at, _) = place(judgement.lane as f32, Time::ZERO);
    let mut label = format!("{:?}", judgement.grade);
    let mut color = Color::hex(0x9A93B8);
    if judgement.grade != Grade::Miss {
        color = COLORS[judgement.lane];
        label += &format!("\n{:+.0} ms", millis(judgement.late_by));
        frame.draw(Shape::circle(at, 30.0 + 44.0 * age).outline(7.0 * (1.0 - age)).color(color.faded(1.0 - age)));
    }
    let text = Text::new(label).at(at - vec2(0.0, 84.0 + 26.0 * age)).size(18.0).align(Align::Center);
    let opacity = 2.0 - 2.0 * age;
    frame.draw(text.color(color.faded(opacity)).outline(2.0, NIGHT.faded(opacity)));
}

fn draw_calibration(calibration: &Calibration, frame: &mut Frame) {
    write(frame, "Tap D on each click that you hear", 226.0, 26.0, CREAM);
    write(frame, &format!("{} to go", TAPS - calibration.taps.len()), 60.0, 54.0, CREAM);
    let spot = |late_by: Time| vec2(MIDDLE - 250.0 + millis(late_by + EARLIEST), 350.0);
    frame.draw(Shape::line(spot(-EARLIEST), spot(BEAT - EARLIEST), 2.0).color(CREAM.faded(0.4)));
    frame.draw(Shape::line(spot(Time::ZERO) - Vec2::Y * 18.0, spot(Time::ZERO) + Vec2::Y * 18.0, 2.0).color(CREAM));
    calibration.taps.iter().for_each(|&tap| glow(frame, spot(tap), 5.0, COLORS[2]));
    let latency = format!("The speakers say that they are {:.0} ms behind", millis(frame.audio_latency()));
    write(frame, &latency, 480.0, 16.0, CREAM.faded(0.6));
}

/// Where a thing in that `lane` is, and how large, when it is that long `ahead` of the shore.
fn place(lane: f32, ahead: Time) -> (Vec2, f32) {
    let size = 1.0 / (1.0 + 1.3 * ahead.as_secs_f32().max(-0.4));
    (vec2(MIDDLE + (lane - 1.5) * LANE_WIDTH * size, HORIZON - 70.0 + (SHORE - HORIZON + 70.0) * size), size)
}

fn glow(frame: &mut Frame, at: Vec2, radius: f32, color: Color) {
    for ring in 1..=10 {
        frame.draw(Shape::circle(at, radius * (1.0 + 0.13 * ring as f32)).color(color.faded(0.025)).additive(true));
    }
    frame.draw(Shape::circle(at, radius).color(color));
    frame.draw(Shape::circle(at, radius * 0.6).color(color.faded(0.35)).additive(true));
}

fn gradient(frame: &mut Frame, [top, bottom]: [f32; 2], [above, below]: [Color; 2]) {
    let corners = [(0.0, top, above), (SCREEN.x, top, above), (0.0, bottom, below), (SCREEN.x, bottom, below)];
    let vertices = corners.map(|(x, y, color)| Vertex::colored(vec2(x, y), color));
    frame.draw(Mesh::new(&vertices, &[0, 1, 2, 2, 1, 3]));
}

fn write(frame: &mut Frame, text: &str, y: f32, size: f32, color: Color) {
    frame.draw(Text::new(text).at(vec2(MIDDLE, y)).size(size).align(Align::Center).color(color));
}

fn millis(time: Time) -> f32 {
    time.as_secs_f32() * 1000.0
}
