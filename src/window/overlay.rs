//! The developer's overlay: rates, a graph of frame times, dropped time, draw calls and the adapter.

use std::fmt::Write;
use std::time::Duration;

use glam::{Vec2, vec2};
use truetick_core::host::TimeControls;
use truetick_core::{Color, Frame, Shape};

use super::label::Label;

const GRAPHED_FRAMES: usize = 120;
const GRAPH: Vec2 = vec2(360.0, 48.0);
/// The frame time that fills the graph's height.
const GRAPH_SECS: f32 = 0.05;
const MARGIN: Vec2 = Vec2::splat(8.0);
pub(super) const PANEL: Color = Color::rgba(16, 18, 28, 224);
const KEYS: &str = "F5 pause  F6 step  F7 slower  F8 faster\nF9 lose the device  F10 lose the surface";

pub(super) struct Overlay {
    is_shown: bool,
    /// In seconds, oldest first.
    frame_times: [f32; GRAPHED_FRAMES],
    last_frame: Duration,
    /// When counting began, and the frames and ticks since.
    counted: (Duration, u64, u64),
    /// Frames and ticks a second, over the last whole count.
    rates: (f64, f64),
    text: String,
}

impl Default for Overlay {
    fn default() -> Self {
        let (frame_times, last_frame) = ([0.0; GRAPHED_FRAMES], Duration::ZERO);
        Self {
            is_shown: false,
            frame_times,
            last_frame,
            counted: (last_frame, 0, 0),
            rates: (0.0, 0.0),
            text: String::new(),
        }
    }
}

impl Overlay {
    pub(super) fn is_shown(&self) -> bool {
        self.is_shown
    }

    pub(super) fn toggle(&mut self) {
        self.is_shown = !self.is_shown;
    }

    pub(super) fn note_ticks(&mut self, ticks: u64) {
        self.counted.2 += ticks;
    }

    /// Even when it is hidden, it says so if time is paused or scaled.
    pub(super) fn draw(
        &mut self,
        frame: &mut Frame,
        scale_factor: f32,
        controls: &TimeControls,
        can_go_back: bool,
        adapter: Option<&str>,
    ) {
        self.note_frame(frame.real_time());
        self.text.clear();
        if controls.is_paused() && can_go_back {
            self.text += "paused: F5 resumes, F4 and F6 step\n";
        } else if controls.is_rewinding() {
            let _ = writeln!(self.text, "◀◀ rewinding ×{}", controls.speed());
        } else if controls.is_paused() {
            self.text += "paused: F5 resumes, F6 steps\n";
        } else if controls.speed() != 1.0 {
            let _ = writeln!(self.text, "speed ×{}", controls.speed());
        }
        if self.is_shown {
            let (stats, (frames, ticks)) = (frame.stats(), self.rates);
            let (dropped, cpu) = (controls.dropped().as_secs_f64(), stats.cpu_time.as_secs_f64() * 1e3);
            let _ = writeln!(self.text, "{frames:.0} frames/s  {ticks:.0} ticks/s  dropped {dropped:.2} s");
            let _ = writeln!(self.text, "{} draw calls  {} quads  {cpu:.2} ms to draw", stats.draw_calls, stats.quads);
            let _ = writeln!(self.text, "{}\n{KEYS}", adapter.unwrap_or("no adapter"));
            self.text += if can_go_back { "hold F4 to rewind" } else { "" };
        }
        if !self.text.is_empty() {
            self.draw_panel(frame, scale_factor);
        }
    }

    fn note_frame(&mut self, now: Duration) {
        self.frame_times.rotate_left(1);
        self.frame_times[GRAPHED_FRAMES - 1] = (now - std::mem::replace(&mut self.last_frame, now)).as_secs_f32();
        self.counted.1 += 1;
        let (secs, frames, ticks) = ((now - self.counted.0).as_secs_f64(), self.counted.1, self.counted.2);
        if secs >= 1.0 {
            (self.rates, self.counted) = ((frames as f64 / secs, ticks as f64 / secs), (now, 0, 0));
        }
    }

    /// In the top right corner, which games use less than the left.
    fn draw_panel(&self, frame: &mut Frame, scale_factor: f32) {
        let text = Label::new(self.text.trim_end(), 1.0, GRAPH.x, scale_factor);
        let words = text.size();
        let inside = if self.is_shown { vec2(GRAPH.x, words.y + MARGIN.y + GRAPH.y) } else { words };
        let corner = vec2((frame.window_size().x / scale_factor - inside.x - 2.0 * MARGIN.x).round(), 2.0 * MARGIN.y);
        frame.draw(Shape::rect(corner - MARGIN, inside + 2.0 * MARGIN).rounded(6.0).color(PANEL));
        text.draw(frame, corner, Color::WHITE);
        if !self.is_shown {
            return;
        }
        let (width, usual) = (GRAPH.x / GRAPHED_FRAMES as f32, self.rates.0.recip() as f32);
        for (index, &secs) in self.frame_times.iter().enumerate() {
            let height = (secs / GRAPH_SECS).min(1.0) * GRAPH.y;
            let color = Color::hex(if secs > usual * 1.5 { 0xff7a6b } else { 0x6fdc9c });
            frame.draw(
                Shape::rect(corner + vec2(index as f32 * width, inside.y - height), vec2(width - 1.0, height))
                    .color(color),
            );
        }
    }
}

/// In the middle of the window: what the game is waiting for.
pub(super) fn draw_status(frame: &mut Frame, scale_factor: f32, status: &str) {
    let window = frame.window_size() / scale_factor;
    let text = Label::new(status, 2.0, window.x - 8.0 * MARGIN.x, scale_factor);
    let size = text.size();
    let corner = ((window - size) / 2.0).floor();
    frame.draw(Shape::rect(corner - 3.0 * MARGIN, size + 6.0 * MARGIN).rounded(10.0).color(PANEL));
    text.draw(frame, corner, Color::WHITE);
}
