//! The way to the sound device, which is opened when it is first needed.
//!
//! Once a frame, the game sends that frame's commands and tells which game time it shows. The `Player` plays each game
//! time a steady latency after it is shown.

mod device_clock;
mod frame_allowance;
mod player;

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::{Sender, channel};
use std::time::Duration;

use self::frame_allowance::FrameAllowance;
pub use self::player::Player;
use super::Command;
use crate::time::Time;

/// An open sound device. It takes its samples from the [`Player`] that it was opened with, until it is dropped.
pub trait SoundDevice {
    /// The game has just sent the player a frame's commands. A device with a thread of its own has no need to know.
    #[allow(unused_variables)]
    fn notify(&mut self, starts_sound: bool) {}
}

pub(crate) type OpenDevice = fn(Player) -> Box<dyn SoundDevice>;

/// Which game time is shown when.
#[derive(Clone, Copy)]
pub(crate) struct GameClock {
    pub(crate) game_time: Time,
    /// By the host's clock.
    pub(crate) shown_at: Duration,
    /// Game time to a second of real time. It is 0 while the game waits.
    pub(crate) speed: f64,
    /// The developer has paused or is rewinding, which holds every sound.
    pub(crate) is_frozen: bool,
    /// How long a frame is meant to take.
    pub(crate) frame: Duration,
}

/// What one frame sends.
struct Update {
    /// The game has jumped after that many of the `commands`. Those, and all earlier ones, must not wait for their times.
    stale: Option<usize>,
    commands: Vec<(Time, Command)>,
    clock: GameClock,
    /// How long after its game time is shown a command can come.
    allowance: Duration,
}

pub(crate) struct Speakers {
    open: OpenDevice,
    line: Option<Line>,
    commands: Vec<(Time, Command)>,
    stale: Option<usize>,
    allowance: FrameAllowance,
}

struct Line {
    /// If the device has dropped its player, updates are dropped too.
    updates: Sender<Update>,
    latency_nanos: Arc<AtomicU64>,
    device: Box<dyn SoundDevice>,
}

impl Speakers {
    pub(crate) fn new(open: OpenDevice) -> Self {
        Self { open, line: None, commands: Vec::new(), stale: None, allowance: FrameAllowance::default() }
    }

    /// It is heard after the next `end_frame`.
    pub(crate) fn send(&mut self, time: Time, command: Command) {
        if self.line.is_none() && matches!(command, Command::Play(..) | Command::Set(..)) {
            let ((updates, inbox), latency_nanos) = (channel(), Arc::default());
            let device = (self.open)(Player::new(inbox, Arc::clone(&latency_nanos)));
            self.line = Some(Line { updates, latency_nanos, device });
        }
        if self.line.is_some() {
            self.commands.push((time, command));
        }
    }

    /// The commands so far belong to another stretch of game time than those from now on.
    pub(crate) fn note_jump(&mut self) {
        self.stale = Some(self.commands.len());
    }

    pub(crate) fn end_frame(&mut self, clock: GameClock) {
        let allowance = self.allowance.after_frame(clock.shown_at, clock.frame);
        let Some(line) = &mut self.line else { return };
        let starts_sound = self.commands.iter().any(|(_, command)| matches!(command, Command::Play(..)));
        let (stale, commands) = (self.stale.take(), std::mem::take(&mut self.commands));
        let _ = line.updates.send(Update { stale, commands, clock, allowance });
        line.device.notify(starts_sound);
    }

    /// How long after a game time is shown it is heard. It is zero until a device plays.
    pub(crate) fn latency(&self) -> Time {
        let nanos = self.line.as_ref().map_or(0, |line| line.latency_nanos.load(Ordering::Relaxed));
        Time::from_secs_f64(Duration::from_nanos(nanos).as_secs_f64())
    }
}
