//! Playing a timeline's audio keys, in step with its playback.
//!
//! A playback has no identity, so each call finds the sounds that it started by where the last call left off.

use truetick_core::{Alpha, Animation, Context, Playback, SoundId, Time};

use crate::Timeline;

/// A velocity is rounded to whole units of time in each tick. A change of less than this share is no change.
const SAME_SPEED: f32 = 1e-4;

/// The methods that timelines add to [`Context`].
///
/// ```
/// # use {truetick_core::*, truetick_timeline::*};
/// fn update(ctx: &Context, scene: &mut Playback<Timeline>) {
///     scene.advance(ctx.tick());
///     ctx.play_audio_keys(scene);
/// }
/// ```
pub trait TimelineContext {
    /// Plays the audio keys of `playback`, each at its own time inside this tick, and returns the new sounds' ids. Call it
    /// in each tick, after `advance`.
    ///
    /// The sounds follow the playback's seek, pause and rate. They ring on where it finishes, loops or waits at an event.
    /// Keys that were skipped stay silent. A file that is missing or damaged gives one warning.
    fn play_audio_keys(&self, playback: &Playback<Timeline>) -> Vec<SoundId>;
}

impl TimelineContext for Context {
    fn play_audio_keys(&self, playback: &Playback<Timeline>) -> Vec<SoundId> {
        if playback.animation().0.audio.is_empty() {
            return Vec::new();
        }
        self.with_storage(|Followers(all): &mut Followers| {
            let tick = self.tick();
            let start = playback.time_at(Alpha::new(tick, 0.0));
            let mut follower = take_follower(all, playback.animation(), start, tick.index());
            let started = follower.follow(self, playback, start);
            all.retain(|other| other.next_tick >= tick.index() || other.is_sounding(self));
            all.push(follower);
            started
        })
    }
}

/// In the order of the calls.
#[derive(Clone, Default)]
struct Followers(Vec<Follower>);

/// What the last call for one playback has left.
#[derive(Clone)]
struct Follower {
    timeline: Timeline,
    /// The playback's time, and the tick that is to go on from there.
    time: Time,
    next_tick: u64,
    sounds: Vec<SoundId>,
    pitch: f32,
    is_paused: bool,
    /// It has finished, or waits at an event, and its sounds ring on.
    is_ringing_out: bool,
    /// It has jumped, and the sounds that last through its new place have not been started yet.
    has_jumped: bool,
}

/// The follower that left off at `start`; or else one of the last tick, whose playback has jumped; or else a new one.
fn take_follower(all: &mut Vec<Follower>, timeline: &Timeline, start: Time, tick: u64) -> Follower {
    let is_free = |follower: &Follower| {
        follower.next_tick <= tick && follower.timeline.newer().as_ref().unwrap_or(&follower.timeline) == timeline
    };
    let has_jumped = |follower: &Follower| follower.next_tick == tick && !follower.is_ringing_out;
    let found = all.iter().position(|follower| is_free(follower) && follower.time == start);
    let found = found.or_else(|| all.iter().position(|follower| is_free(follower) && has_jumped(follower)));
    found.map(|index| all.remove(index)).unwrap_or_else(|| Follower {
        timeline: timeline.clone(),
        time: start,
        next_tick: tick,
        sounds: Vec::new(),
        pitch: 1.0,
        is_paused: false,
        is_ringing_out: false,
        has_jumped: true,
    })
}

impl Follower {
    fn is_sounding(&self, ctx: &Context) -> bool {
        self.sounds.iter().any(|&id| ctx.sound_time(id).is_some())
    }

    /// `start` is the playback's time as this tick began.
    fn follow(&mut self, ctx: &Context, playback: &Playback<Timeline>, start: Time) -> Vec<SoundId> {
        let tick = ctx.tick();
        let has_advanced = playback.advanced_in(tick);
        let has_skipped = has_advanced && playback.events().any(|event| event.is_skipped());
        // In ticks with no call its sounds have played on, and the playback has not.
        let has_missed_ticks = self.next_tick < tick.index() && !self.is_ringing_out && !self.is_paused;
        if self.time != start || has_skipped || has_missed_ticks {
            self.sounds.drain(..).for_each(|id| ctx.stop_sound(id, Time::ZERO));
            self.has_jumped = true;
        }
        self.sounds.retain(|&id| ctx.sound_time(id).is_some());
        self.timeline = playback.animation().clone();
        self.time = playback.time();
        self.next_tick = tick.index() + 1;
        self.is_ringing_out = playback.is_finished() || playback.is_waiting();

        let velocity = playback.velocity(tick);
        self.set_paused(ctx, velocity == 0.0 && !self.is_ringing_out);
        if velocity != 0.0 {
            self.set_pitch(ctx, velocity.abs() as f32);
        }
        let known = self.sounds.len();
        if velocity != 0.0 && std::mem::take(&mut self.has_jumped) && velocity > 0.0 {
            self.start_lasting_keys(ctx, playback, start);
        }
        if has_advanced {
            self.start_crossed_keys(ctx, playback);
        }
        self.sounds[known..].to_vec()
    }

    fn set_paused(&mut self, ctx: &Context, is_paused: bool) {
        if std::mem::replace(&mut self.is_paused, is_paused) != is_paused {
            let change = if is_paused { Context::pause_sound } else { Context::resume_sound };
            self.sounds.iter().for_each(|&id| change(ctx, id, Time::ZERO));
        }
    }

    fn set_pitch(&mut self, ctx: &Context, pitch: f32) {
        if (pitch / self.pitch - 1.0).abs() > SAME_SPEED {
            self.pitch = pitch;
            self.sounds.iter().for_each(|&id| ctx.set_sound_pitch(id, pitch, Time::ZERO));
        }
    }

    /// Starts the keys before `start` whose sounds last beyond it.
    fn start_lasting_keys(&mut self, ctx: &Context, playback: &Playback<Timeline>, start: Time) {
        for event in self.timeline.events().iter().take_while(|event| event.time() <= start) {
            let played = start - event.time();
            let Some(file) = self.timeline.audio_file(event).filter(|file| played < file.length()) else { continue };
            let is_crossed = played == Time::ZERO && playback.events().any(|fired| fired.time() == start);
            if let Some(play) = file.play().filter(|_| !is_crossed) {
                self.sounds.push(ctx.play(play.pitch(self.pitch).skip(played).when(ctx.time())));
            }
        }
    }

    fn start_crossed_keys(&mut self, ctx: &Context, playback: &Playback<Timeline>) {
        for event in playback.events().filter(|event| !event.is_skipped()) {
            if let Some(play) = self.timeline.audio_file(&event).and_then(|file| file.play()) {
                let when = ctx.time() + ctx.tick().dt().scaled(event.fraction());
                self.sounds.push(ctx.play(play.pitch(self.pitch).when(when)));
            }
        }
    }
}
