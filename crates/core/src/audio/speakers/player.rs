//! Keeps the mixer's playhead a steady latency behind the game time that is shown.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::Receiver;
use std::time::Duration;

use kira::Frame;

use super::device_clock::DeviceClock;
use super::{GameClock, Update};
use crate::audio::Command;
use crate::audio::course::units;
use crate::audio::mixer::{Limiter, Pace};
use crate::audio::sequencer::Sequencer;
use crate::time::Time;

/// Until a device tells its own.
const FIRST_SAMPLE_RATE: u32 = 48_000;
/// After a longer gap the machine has slept, and the game with it.
const LONGEST_GAP: Duration = Duration::from_secs(5);
/// A playhead that is further off than this, in seconds, jumps.
const JUMP_BEYOND: f64 = 0.0025;
/// One that is nearer catches up in about this many seconds.
const CATCH_UP_SECS: f64 = 0.15;
/// The most that it changes the speed for that. It is five cents, which nobody hears.
const MOST_TRIM: f64 = 0.003;
/// The latency is never longer than this beside the device's own, so a hitch leads no further back before a frame's time.
const UNSETTLED: Time = Time::from_millis(250);

/// Mixes a game's sounds for a device, on any thread. It may decode and allocate, so it is not for a real-time callback.
///
/// All times are those of the clock that the host gives [`Driver::catch_up`](crate::host::Driver::catch_up).
pub struct Player {
    inbox: Receiver<Update>,
    latency_nanos: Arc<AtomicU64>,
    sequencer: Sequencer,
    limiter: Limiter,
    sample_rate: u32,
    /// How many samples the device has been given.
    mixed: u64,
    device: DeviceClock,
    /// With the allowance for a frame.
    game: Option<(GameClock, Duration)>,
    frames: Vec<Frame>,
    last_mixed: Option<Duration>,
    has_played: bool,
}

impl Player {
    pub(super) fn new(inbox: Receiver<Update>, latency_nanos: Arc<AtomicU64>) -> Self {
        Self {
            inbox,
            latency_nanos,
            sequencer: Sequencer::new(FIRST_SAMPLE_RATE),
            limiter: Limiter::new(FIRST_SAMPLE_RATE),
            sample_rate: FIRST_SAMPLE_RATE,
            mixed: 0,
            device: DeviceClock::default(),
            game: None,
            frames: Vec::new(),
            last_mixed: None,
            has_played: false,
        }
    }

    /// A new stream begins, whose samples count from 0. Every sound goes on.
    pub fn begin_stream(&mut self, sample_rate: u32) {
        self.sample_rate = sample_rate.max(1);
        self.sequencer.mixer.set_sample_rate(self.sample_rate);
        self.limiter = Limiter::new(self.sample_rate);
        self.mixed = 0;
        self.device = DeviceClock::default();
    }

    /// The stream's sample of that `index` is `heard_at` that time. A report may be late, but must not be early.
    ///
    /// The stream is silent until the first, and needs several a second.
    pub fn report(&mut self, index: u64, heard_at: Duration) {
        self.device.report(self.seconds_of(index), heard_at.as_secs_f64());
    }

    /// The stream's next samples, as `[left, right]`.
    pub fn mix(&mut self, samples: usize, now: Duration) -> impl Iterator<Item = [f32; 2]> {
        // They come out of the limiter a little later.
        let start = self.device.heard(self.seconds_of(self.mixed + self.limiter.delay() as u64));
        self.mixed += samples as u64;
        self.last_mixed = Some(now);
        self.frames.clear();
        self.frames.resize(samples, Frame::ZERO);
        if let Some(start) = start {
            let lead = self.device.lead(now.as_secs_f64(), start + self.seconds_of(samples as u64));
            self.render(start, lead);
            self.limiter.apply(&mut self.frames);
        }
        self.frames.iter().map(|frame| [frame.left, frame.right])
    }

    /// For while there is no stream: it mixes the time up to `now`, and drops the samples.
    pub fn mix_for_nobody(&mut self, now: Duration) {
        let since = self.last_mixed.unwrap_or(now).max(now.saturating_sub(LONGEST_GAP));
        let samples = (now.saturating_sub(since).as_secs_f64() * f64::from(self.sample_rate)) as u64;
        self.last_mixed = Some(since + Duration::from_secs_f64(self.seconds_of(samples)));
        self.frames.resize(samples as usize, Frame::ZERO);
        self.render(since.as_secs_f64(), 0.0);
        self.latency_nanos.store(0, Ordering::Relaxed);
    }

    /// Whether the game has asked for a sound.
    pub fn has_played(&self) -> bool {
        self.has_played
    }

    /// Fills `frames`, whose first is `heard` at that time, and none of which is heard more than `lead` from now.
    fn render(&mut self, heard: f64, lead: f64) {
        self.take_updates();
        let Some((clock, allowance)) = self.game else { return };
        let latency = lead + allowance.as_secs_f64();
        self.latency_nanos.store((latency * 1e9) as u64, Ordering::Relaxed);
        let mut pace = Pace { speed: clock.speed, trim: 1.0, settled: units(clock.game_time - UNSETTLED) };
        let units_per_sec = clock.speed * Time::UNITS_PER_SEC as f64;
        if clock.speed > 0.0 {
            let wanted = units(clock.game_time) + (heard - latency - clock.shown_at.as_secs_f64()) * units_per_sec;
            let behind = (wanted - self.sequencer.playhead()) / units_per_sec;
            if behind.abs() > JUMP_BEYOND {
                self.sequencer.set_playhead(wanted);
            } else {
                pace.trim += (behind / CATCH_UP_SECS).clamp(-MOST_TRIM, MOST_TRIM);
            }
        } else if !clock.is_frozen {
            self.sequencer.flush();
        }
        self.sequencer.render(&mut self.frames, pace);
    }

    fn take_updates(&mut self) {
        for Update { stale, commands, clock, allowance } in self.inbox.try_iter() {
            self.has_played |= commands.iter().any(|(_, command)| matches!(command, Command::Play(..)));
            let mut commands = commands.into_iter();
            if let Some(stale) = stale {
                commands.by_ref().take(stale).for_each(|(time, command)| self.sequencer.push(time, command));
                self.sequencer.flush();
            }
            commands.for_each(|(time, command)| self.sequencer.push(time, command));
            self.sequencer.mixer.set_frozen(clock.is_frozen);
            self.game = Some((clock, allowance));
        }
    }

    fn seconds_of(&self, samples: u64) -> f64 {
        samples as f64 / f64::from(self.sample_rate)
    }
}

impl std::fmt::Debug for Player {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Player").field("sample_rate", &self.sample_rate).finish_non_exhaustive()
    }
}
