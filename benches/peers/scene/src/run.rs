//! The simulated clock, and a program's side of its exchange with `compare.py`.
//!
//! `PROGRAM SPRITES WARM_UP FRAMES` prints three lines:
//!
//! 1. `ready`, before the first frame. It then waits for a line of input, so that a profiler can attach.
//! 2. `times`, then the start of each measured frame and the end of the last, in nanoseconds of Unix time.
//!    Nothing waits between the warm-up and these frames, so a pipelined engine is as full at the end as at the start.
//! 3. `still`, when the last picture has had time to reach the screen. It exits at the next line of input.

use std::time::{SystemTime, UNIX_EPOCH};

use crate::{FRAME, TICK};

/// How often the last picture is drawn again, to push it through an engine's pipeline.
const STILL_FRAMES: u32 = 3;

pub struct Run {
    pub sprites: usize,
    warm_up: u32,
    /// The number of the last measured frame, counted from 1.
    last: u32,
    frame: u32,
    times: Vec<u128>,
}

/// What a program does in one frame.
#[derive(Clone, Copy)]
pub struct Step {
    /// Whether 1/144 s passes. It does not once the measured frames are over.
    pub advances: bool,
    /// Whether a tick is due before drawing.
    pub ticks: bool,
    /// The moment to draw, for [`Body::position_at`](crate::Body::position_at).
    pub into_tick: u32,
}

impl Run {
    pub fn from_args() -> Self {
        let numbers: Result<Vec<u32>, _> = std::env::args().skip(1).map(|arg| arg.parse()).collect();
        let Ok(&[sprites @ 1..=2_000_000, warm_up @ 0..=1_000_000, frames @ 1..=1_000_000]) = numbers.as_deref() else {
            eprintln!("expected SPRITES (1 to 2000000), WARM_UP (0 to 1000000) and FRAMES (1 to 1000000)");
            std::process::exit(2);
        };
        let times = Vec::with_capacity(frames as usize + 1);
        Self { sprites: sprites as usize, warm_up, last: warm_up + frames, frame: 0, times }
    }

    /// The ticks in the whole run, and the moment that its last picture shows.
    pub fn end(&self) -> (u32, u32) {
        (self.last * FRAME / TICK, self.last * FRAME % TICK)
    }

    /// Call at the start of every frame. Ends the process when the run is over.
    pub fn next_frame(&mut self) -> Step {
        self.frame += 1;
        if self.frame == 1 {
            say_and_wait("ready");
        }
        if (self.warm_up + 1..=self.last + 1).contains(&self.frame) {
            self.times.push(SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_nanos());
        }
        if self.frame == self.last + 1 {
            println!("times {}", self.times.iter().map(u128::to_string).collect::<Vec<_>>().join(" "));
        }
        if self.frame > self.last + STILL_FRAMES {
            say_and_wait("still");
            std::process::exit(0);
        }
        let advances = self.frame <= self.last;
        let into_tick = self.frame.min(self.last) * FRAME % TICK;
        Step { advances, ticks: advances && into_tick < FRAME, into_tick }
    }
}

/// With `NO_WINDOW` set, a program draws to a texture, and waits for the frame before.
pub fn has_window() -> bool {
    std::env::var_os("NO_WINDOW").is_none()
}

fn say_and_wait(word: &str) {
    println!("{word}");
    // With no input to read, the program runs straight through.
    let _ = std::io::stdin().read_line(&mut String::new());
}
