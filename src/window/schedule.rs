//! When the event loop draws, when it runs logic alone, and how long it sleeps.

use std::time::Duration;

use truetick_core::host::platform::Instant;

use super::shell::State;

/// With vsync a display sets the pace. This holds where presenting turns out not to wait.
const MOST_FPS_WITH_VSYNC: f64 = 1000.0;
/// How often logic runs while nothing is drawn.
const UNSEEN_PERIOD: Duration = Duration::from_millis(16);
/// Wayland holds frames back from a hidden window without saying so. After this long, logic goes on alone.
const FRAME_PATIENCE: Duration = Duration::from_millis(100);

/// An event loop that is silent for this much longer than it meant to be was held by the system.
const HELD_AFTER: Duration = Duration::from_millis(250);

#[derive(Debug, PartialEq)]
pub(super) enum Due {
    Frame,
    Logic,
    /// A frame is overdue. It is asked for again, since the last request may have found the surface not ready.
    LogicAndFrame,
    Nothing,
}

pub(super) struct Schedule {
    max_fps: Option<u32>,
    next_frame: Instant,
    /// When a frame was asked for that has not come yet.
    asked: Option<Instant>,
    last_logic: Instant,
    /// Since `last_logic`, on logic and frames.
    work: Duration,
    wake: Instant,
}

impl Schedule {
    pub(super) fn new(max_fps: Option<u32>, now: Instant) -> Self {
        Self { max_fps, next_frame: now, asked: None, last_logic: now, work: Duration::ZERO, wake: now }
    }

    pub(super) fn set_max_fps(&mut self, max_fps: Option<u32>, now: Instant) {
        if std::mem::replace(&mut self.max_fps, max_fps) != max_fps {
            self.next_frame = self.next_frame.min(now);
        }
    }

    /// When to call `due` again, if no event comes first.
    pub(super) fn wake(&self) -> Instant {
        self.wake
    }

    pub(super) fn due(&mut self, now: Instant, window: State, tick_rate: u32) -> Due {
        if window.is_visible && now < self.next_frame && self.asked.is_none() {
            self.wake = self.next_frame;
            return Due::Nothing;
        }
        let is_held_back = self.asked.is_some_and(|asked| now >= asked + FRAME_PATIENCE);
        let period = UNSEEN_PERIOD.min(Duration::from_secs(16) / tick_rate);
        self.wake = now + period;
        if !window.is_visible || is_held_back {
            if now >= self.last_logic + period {
                return if window.is_visible { Due::LogicAndFrame } else { Due::Logic };
            }
            self.wake = self.last_logic + period;
        }
        if !window.is_visible || now < self.next_frame {
            return Due::Nothing;
        }
        self.wake = self.wake.max(*self.asked.get_or_insert(now) + FRAME_PATIENCE);
        Due::Frame
    }

    pub(super) fn ran_logic(&mut self, now: Instant) {
        (self.last_logic, self.work) = (now, Duration::ZERO);
    }

    pub(super) fn worked(&mut self, time: Duration) {
        self.work += time;
    }

    /// For how long the system has kept logic from running. A slow frame or a low `max_fps` is the game's own doing.
    pub(super) fn absence(&self, now: Instant) -> Duration {
        let frame = self.max_fps.map_or(Duration::ZERO, |fps| Duration::from_secs(1) / fps);
        let idle = (now - self.last_logic).saturating_sub(self.work.max(frame));
        if idle > HELD_AFTER { idle } else { Duration::ZERO }
    }

    /// The surface had no room, and may not have waited for any.
    pub(super) fn missed_frame(&mut self, now: Instant) {
        self.next_frame = now + UNSEEN_PERIOD;
        self.asked.get_or_insert(now);
    }

    pub(super) fn began_frame(&mut self, now: Instant, window: State) {
        // A hidden window may present without waiting, and not every platform tells; but it has lost the focus.
        let ceiling = match (window.vsync, window.is_focused) {
            (true, true) => MOST_FPS_WITH_VSYNC,
            (true, false) => window.refresh.unwrap_or(60.0) * 1.05,
            (false, _) => f64::INFINITY,
        };
        let period = Duration::from_secs_f64(self.max_fps.map_or(ceiling, f64::from).max(1.0).recip());
        // Counting from the last deadline keeps the rate exact; a late frame is not made up for.
        let deadline = if now < self.next_frame + period { self.next_frame.min(now) } else { now };
        (self.next_frame, self.asked) = (deadline + period, None);
    }
}

#[cfg(test)]
mod tests {
    use glam::UVec2;

    use super::*;

    const SHOWN: State =
        State { size: UVec2::ONE, scale_factor: 1.0, is_visible: true, is_focused: true, vsync: true, refresh: None };

    /// Ten seconds of an event loop whose timer is 0.3 ms late. Returns the frames, the logic runs and the wake-ups.
    fn simulate(max_fps: Option<u32>, window: State, frames_come: bool) -> (u32, u32, u32) {
        let start = Instant::now();
        let (mut schedule, mut now, mut counts) = (Schedule::new(max_fps, start), start, (0, 0, 0));
        while now < start + Duration::from_secs(10) {
            match schedule.due(now, window, 60) {
                Due::Frame if frames_come => {
                    schedule.began_frame(now, window);
                    schedule.ran_logic(now);
                    counts.0 += 1;
                    continue;
                }
                Due::Logic | Due::LogicAndFrame => {
                    schedule.ran_logic(now);
                    counts.1 += 1;
                }
                _ => {}
            }
            now = schedule.wake() + Duration::from_micros(300);
            counts.2 += 1;
        }
        counts
    }

    #[test]
    fn the_limiter_gives_its_rate_and_sleeps_once_a_frame() {
        assert_eq!(simulate(Some(40), SHOWN, true), (400, 0, 400));
    }

    #[test]
    fn a_hidden_window_draws_nothing_and_logic_goes_on() {
        let (frames, logic, wakes) = simulate(None, State { is_visible: false, ..SHOWN }, true);
        assert!(frames == 0 && (600..630).contains(&logic) && wakes < 630, "{frames} {logic} {wakes}");
    }

    #[test]
    fn logic_goes_on_while_a_compositor_holds_frames_back() {
        let (_, logic, wakes) = simulate(None, SHOWN, false);
        assert!((590..630).contains(&logic) && wakes < 630, "{logic} {wakes}");
    }

    #[test]
    fn at_any_tick_rate_the_loop_sleeps_while_it_waits_for_a_frame() {
        let now = Instant::now();
        let mut schedule = Schedule::new(None, now);
        assert_eq!((schedule.due(now, SHOWN, 100_000), schedule.wake()), (Due::Frame, now + FRAME_PATIENCE));
    }

    #[test]
    fn frames_are_asked_for_however_long_the_surface_has_had_no_room() {
        let mut now = Instant::now();
        let mut schedule = Schedule::new(None, now);
        for _ in 0..100 {
            let due = schedule.due(now, SHOWN, 60);
            assert!(matches!(due, Due::Frame | Due::LogicAndFrame), "{due:?}");
            if due == Due::LogicAndFrame {
                schedule.ran_logic(now);
            }
            schedule.missed_frame(now);
            now += UNSEEN_PERIOD + Duration::from_micros(300);
        }
    }

    #[test]
    fn a_long_silence_is_an_absence_unless_the_game_was_working_or_sleeping() {
        let (start, millis) = (Instant::now(), Duration::from_millis);
        let absence = |max_fps, work, silence| {
            let mut schedule = Schedule::new(max_fps, start);
            schedule.worked(millis(work));
            schedule.absence(start + millis(silence)).as_millis()
        };
        assert_eq!([absence(None, 5, 2005), absence(None, 5, 200)], [2000, 0]);
        assert_eq!([absence(None, 1900, 2000), absence(Some(1), 5, 1001)], [0, 0]);
    }

    #[test]
    fn an_unfocused_window_whose_vsync_never_waits_is_capped() {
        assert!((625..635).contains(&simulate(None, State { is_focused: false, ..SHOWN }, true).0));
    }
}
