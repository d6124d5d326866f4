//! How long the speakers wait for a frame's commands. It is a whole number of the frames that the game is meant to have,
//! so it is steady, and the same in each run.

use std::time::Duration;

/// For the ticks to run, and for a frame that wakes a little late.
const MARGIN: Duration = Duration::from_millis(3);
/// A longer frame is a hitch, and no reason to wait longer for all.
const LONGEST_FRAME: Duration = Duration::from_millis(120);
/// Frames are judged together for this long.
const ROUND: Duration = Duration::from_secs(1);
/// After this many rounds in which less would have done, it shrinks.
const CALM_ROUNDS: u32 = 5;

#[derive(Default)]
pub(super) struct FrameAllowance {
    /// Beside the one that there always is.
    extra_frames: u32,
    last_frame: Option<Duration>,
    calm_rounds: u32,
    round: Round,
}

#[derive(Default)]
struct Round {
    length: Duration,
    frames: u32,
    /// The frames that took more than the allowance.
    late: u32,
    /// Those that would have, with a frame less of it.
    nearly_late: u32,
}

impl FrameAllowance {
    /// `frame` is how long one is meant to take.
    pub(super) fn after_frame(&mut self, now: Duration, frame: Duration) -> Duration {
        let interval = now.saturating_sub(self.last_frame.replace(now).unwrap_or(now));
        let allowance = frame * (self.extra_frames + 1) + MARGIN;
        if interval <= LONGEST_FRAME {
            self.round.length += interval;
            self.round.frames += 1;
            self.round.late += u32::from(interval > allowance);
            self.round.nearly_late += u32::from(interval + frame > allowance);
        }
        if self.round.length >= ROUND {
            let Round { frames, late, nearly_late, .. } = std::mem::take(&mut self.round);
            self.calm_rounds = if nearly_late * 50 < frames { self.calm_rounds + 1 } else { 0 };
            if late * 10 > frames {
                self.extra_frames += 1;
            } else if self.calm_rounds >= CALM_ROUNDS {
                self.extra_frames = self.extra_frames.saturating_sub(1);
                self.calm_rounds = 0;
            }
        }
        allowance
    }
}
