//! The score of "Paper Boats". The sound and the notes to hit are both made from it.

use truetick::prelude::*;

pub const BEAT: Time = Time::from_millis(500);
pub const BAR: Time = Time::from_secs(2);
pub const BARS: usize = SCORE.len();
pub const KEYS: [Key; 4] = [Key::D, Key::F, Key::J, Key::K];

/// In semitones from middle C.
const SCALE: [i32; 8] = [4, 7, 9, 12, 14, 16, 19, 21];
const A_MINOR: [i32; 3] = [-3, 0, 4];
const F_MAJOR: [i32; 3] = [-7, -3, 0];
const C_MAJOR: [i32; 3] = [0, 4, 7];
const G_MAJOR: [i32; 3] = [-5, -1, 2];

/// Each bar has a chord, and eight steps of the tune. A digit is a note of the scale, and a dot is a rest.
pub const SCORE: [([i32; 3], &str); 16] = [
    (A_MINOR, "2...3..."),
    (F_MAJOR, "4...3.2."),
    (C_MAJOR, "1...3..."),
    (G_MAJOR, "4.3.1..."),
    (A_MINOR, "2.3.5.3."),
    (F_MAJOR, "2.34.3.."),
    (C_MAJOR, "5.4.3.1."),
    (G_MAJOR, "4..1.0.."),
    (F_MAJOR, "7.6.5.3."),
    (G_MAJOR, "6.54.1.."),
    (A_MINOR, "5.67.53."),
    (C_MAJOR, "6.5.3.10"),
    (F_MAJOR, "235.7.5."),
    (G_MAJOR, "146.4.14"),
    (A_MINOR, "53235.43"),
    (A_MINOR, "2......."),
];

#[derive(Clone, Copy)]
pub struct Note {
    /// From the song's start.
    pub time: Time,
    pub semitones: i32,
    pub lane: usize,
}

pub fn bar_start(bar: usize) -> Time {
    BAR * bar as i64
}

/// The tune, in order.
pub fn notes() -> impl Iterator<Item = Note> {
    let steps = SCORE.iter().flat_map(|(_, tune)| tune.chars());
    steps.zip(0..).filter_map(|(step, index)| {
        let degree = step.to_digit(10)? as usize;
        Some(Note { time: BEAT / 2 * index, semitones: SCALE[degree], lane: degree % KEYS.len() })
    })
}
