//! What logic can ask of the speakers.

use std::sync::Arc;

use glam::Vec2;

use super::Context;
use super::placement::Placement;
use crate::audio::{Bus, Command, Control, Level, Play, Setting, SoundId};
use crate::draw::Camera;
use crate::game::effects::Effect;
use crate::time::Time;

/// Sound. Each call takes effect at the start of its tick, to the sample. None tells logic anything of the device, so a
/// game runs the same without one.
///
/// A `fade` is how long the change takes; `Time::ZERO` is at once. Values have the ranges that [`Play`] gives.
impl Context {
    /// Plays a `&Sound` once, a [`&Music`](crate::Music) in its loop, or a [`Play`] with its settings.
    pub fn play(&self, sound: impl Into<Play>) -> SoundId {
        let play = sound.into();
        let crowded_out = self.state.sounds.borrow().crowded_out(&play, self.time());
        for id in crowded_out {
            self.stop_sound(id, Time::ZERO);
        }
        let id = self.state.newest_sound.get().next();
        self.state.newest_sound.set(id);
        self.send(Command::Play(id, play));
        id
    }

    /// Plays a sound as it is heard from `camera`: to the side on which `point` lies, and fainter the farther that is
    /// off the canvas. This replaces the sound's own pan.
    pub fn play_at(&self, sound: impl Into<Play>, point: Vec2, camera: Camera) -> SoundId {
        let Placement { pan, nearness } = Placement::of(point, camera, self.size());
        self.play(sound.into().placed(pan, nearness))
    }

    /// Moves a sound, over one tick, to where [`play_at`](Self::play_at) would put it. Call it in each tick in which
    /// the point or the camera moves.
    pub fn place_sound(&self, id: SoundId, point: Vec2, camera: Camera) {
        let Placement { pan, nearness } = Placement::of(point, camera, self.size());
        self.set_level(id, Level::Pan, pan, self.tick().dt());
        self.set_level(id, Level::Nearness, nearness, self.tick().dt());
    }

    /// Fades `from` out and ends it, while `to` fades in. Returns the id of `to`.
    pub fn cross_fade(&self, from: SoundId, to: impl Into<Play>, fade: Time) -> SoundId {
        self.stop_sound(from, fade);
        self.play(to.into().fade_in(fade))
    }

    /// How far into its sound a playing is at the start of this tick, from game time alone. It is `None` once it has ended.
    ///
    /// It goes round a loop with the sound. Before a [scheduled](Play::when) start it counts up to where that begins.
    /// From this call on the game keeps time by the sound: after a hitch, it goes back to its place.
    pub fn sound_time(&self, id: SoundId) -> Option<Time> {
        let position = self.state.sounds.borrow().position(id, self.time())?;
        if !self.state.sounds.borrow().is_timed(id) {
            self.send(Command::Control(id, Control::KeepTime, Time::ZERO));
        }
        Some(position)
    }

    /// Goes on from that far into the sound, with no click. One that is paused stays so, and one that has ended too.
    pub fn seek_sound(&self, id: SoundId, position: Time) {
        if self.state.sounds.borrow().position(id, self.time()).is_some() {
            self.send(Command::Control(id, Control::Seek(position.max(Time::ZERO)), Time::ZERO));
        }
    }

    /// Fades a sound out and ends it.
    pub fn stop_sound(&self, id: SoundId, fade: Time) {
        self.send(Command::Control(id, Control::Stop, fade));
    }

    /// Fades out and ends every sound that has been played so far.
    pub fn stop_all_sounds(&self, fade: Time) {
        self.send(Command::StopAll(fade));
    }

    /// Fades a sound out and holds it. It resumes from where it is now, however long the fade.
    pub fn pause_sound(&self, id: SoundId, fade: Time) {
        self.send(Command::Control(id, Control::Pause, fade));
    }

    /// Fades a paused sound in from where it was held.
    pub fn resume_sound(&self, id: SoundId, fade: Time) {
        self.send(Command::Control(id, Control::Resume, fade));
    }

    /// Changes a sound's [volume](Play::volume).
    pub fn set_sound_volume(&self, id: SoundId, volume: f32, fade: Time) {
        self.set_level(id, Level::Volume, volume, fade);
    }

    /// Changes a sound's [pitch](Play::pitch).
    pub fn set_sound_pitch(&self, id: SoundId, pitch: f32, fade: Time) {
        self.set_level(id, Level::Pitch, pitch, fade);
    }

    /// Changes a sound's [pan](Play::pan).
    pub fn set_sound_pan(&self, id: SoundId, pan: f32, fade: Time) {
        self.set_level(id, Level::Pan, pan, fade);
    }

    /// Multiplies the volume of all sounds, later ones too. It starts at 1.
    pub fn set_master_volume(&self, volume: f32, fade: Time) {
        self.change_setting(Setting::MasterVolume, volume, fade);
    }

    /// Multiplies the volume of all sounds on `bus`, later ones too. It starts at 1.
    pub fn set_bus_volume(&self, bus: Bus, volume: f32, fade: Time) {
        self.change_setting(Setting::Volume(bus), volume, fade);
    }

    /// Fades a bus out and holds its sounds there. One that is played on it meanwhile waits.
    pub fn pause_bus(&self, bus: Bus, fade: Time) {
        self.change_setting(Setting::Pause(bus), 1.0, fade);
    }

    /// Fades a paused bus in again. A sound that is paused by itself stays so.
    pub fn resume_bus(&self, bus: Bus, fade: Time) {
        self.change_setting(Setting::Pause(bus), 0.0, fade);
    }

    /// Muffles a bus: what lies above `hertz` falls off by 12 dB an octave. From 20 to 20,000, at which the filter is
    /// off, as it is at the start. `f32::INFINITY` turns it off too.
    pub fn set_bus_low_pass(&self, bus: Bus, hertz: f32, fade: Time) {
        self.change_setting(Setting::Cutoff(bus), hertz, fade);
    }

    /// Adds the echo of a hall to a bus: from 0, as at the start, to 1. The sounds themselves stay as loud.
    pub fn set_bus_reverb(&self, bus: Bus, amount: f32, fade: Time) {
        self.change_setting(Setting::Reverb(bus), amount, fade);
    }

    fn change_setting(&self, setting: Setting, value: f32, fade: Time) {
        if let Some(value) = setting.admit(value) {
            self.send(Command::Set(setting, value, fade));
        }
    }

    fn set_level(&self, id: SoundId, level: Level, value: f32, fade: Time) {
        if let Some(value) = level.admit(value) {
            self.send(Command::Control(id, Control::Set(level, value), fade));
        }
    }

    fn send(&self, command: Command) {
        Arc::make_mut(&mut self.state.sounds.borrow_mut()).apply(&command, self.time());
        self.post(Effect::Sound(command, self.state.moment()));
    }
}
