//! Playback, easings, tracks and the mixer, through the public API.

// The tests name the engine as a game does.
extern crate truetick_core as truetick;

mod easing;
mod events;
mod interpolation;
mod mixer;
mod playback;
mod properties;
mod shown;
mod tags;
mod track;

use truetick::prelude::*;

const MODES: [Looping; 4] = [Looping::Once, Looping::Loop, Looping::PingPong, Looping::PingPongLoop];

fn ms(millis: i64) -> Time {
    Time::from_millis(millis)
}

/// Tick `index`, lasting `dt`.
fn tick(index: u64, dt: Time) -> Tick {
    Tick::new(index, Time::UNITS_PER_SEC as u32).scaled(dt.as_units() as f64)
}

/// A track whose value is its time in milliseconds.
fn ramp(length: Time) -> Track<f64> {
    Track::new([(Time::ZERO, 0.0), (length, length.as_secs_f64() * 1000.0)]).unwrap()
}

/// A clip with frames of 100 ms. `letter` names them A, B, C and so on.
fn clip(frames: u32) -> Clip {
    let pixels = (0..frames).flat_map(|index| [b'A' + index as u8, 0, 0, 255]).collect();
    let sheet = Sheet::grid(&Image::from_rgba(frames, 1, pixels).unwrap(), frames, 1).unwrap();
    Clip::new(sheet.frames(), ms(100)).unwrap()
}

fn letter(frame: Region) -> char {
    frame.pixel(0, 0)[0].into()
}

fn style(looping: Looping, backward: bool, passes: u32) -> PlayStyle {
    PlayStyle::new(looping).with_backward(backward).with_passes(Some(passes))
}

fn fired<A: Animation>(playback: &Playback<A>) -> String {
    playback.events().map(|event| event.name()).collect()
}

/// Advances by each of `millis`, and gives the time in milliseconds after each.
fn times<A: Animation, const N: usize>(playback: &mut Playback<A>, millis: [i64; N]) -> [f64; N] {
    std::array::from_fn(|index| {
        playback.advance(tick(index as u64, ms(millis[index])));
        playback.time().as_units() as f64 / ms(1).as_units() as f64
    })
}

fn all_easings() -> Vec<Easing> {
    let beziers = [
        Easing::CubicBezier(0.25, 0.1, 0.25, 1.0),
        Easing::CubicBezier(0.0, 0.0, 1.0, 1.0),
        Easing::CubicBezier(0.7, -0.6, 0.3, 1.6),
        Easing::CubicBezier(0.3, 2.0, 0.7, -1.0),
    ];
    [Easing::NAMED, &beziers, &[Easing::Steps(7), Easing::StepsAtStart(3)]].concat()
}

#[track_caller]
fn assert_near(found: impl Into<f64>, expected: f64, tolerance: f64) {
    let found = found.into();
    assert!((found - expected).abs() <= tolerance, "{found} is not within {tolerance} of {expected}");
}
