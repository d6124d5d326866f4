//! A game that a program plays, and whose effects go nowhere: no save, no sound, no network and no `ctx.effect`.

mod blueprint;

use std::any::Any;
use std::path::Path;
use std::sync::Arc;

use glam::Vec2;

pub use self::blueprint::{Blueprint, Purpose};
use super::app::Game;
use super::check::DeterminismCheck;
use super::effects::{Effect, WindowRequest};
use super::simulation::{GameState, Simulation};
use super::tree;
use crate::anim::Json;
use crate::error::Error;
use crate::input::{Controls, Latch, Seats, Witness};
use crate::replay::{Fingerprint, Recorder, TickInput};

/// A game that is played tick by tick, and can be put back. A [`Blueprint`] starts it. It never runs `cleanup`.
pub struct Sandbox {
    simulation: Simulation<dyn Game>,
    hands: Hands,
    seats: Seats,
    witness: &'static Witness,
    check: Option<DeterminismCheck<dyn Game>>,
    recorder: Option<Arc<Recorder>>,
    /// The newest tick's input. It is kept for its memory.
    input: TickInput,
}

/// What the player holds, and what it has learned.
#[derive(Clone, Default)]
struct Hands {
    latch: Latch,
    held: Controls,
    asked: Controls,
}

/// A moment that a [`Sandbox`] can go back to.
pub struct SandboxState {
    game: GameState<dyn Game>,
    hands: Hands,
}

/// How a tick has ended its run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// The game has quit.
    Quit,
    /// It would begin again from `init`, alone or in a match.
    Restart,
}

/// The bytes of a recording that a [`Sandbox`] has made.
#[derive(Clone, PartialEq, Eq)]
pub struct RecordingBytes(Vec<u8>);

impl Sandbox {
    /// The game, which is of the type that its blueprint was made for.
    #[inline]
    pub fn game(&self) -> &dyn Any {
        &*self.simulation.app
    }

    /// How many ticks have run, those of a recording that it started from included.
    #[inline]
    pub fn ticks(&self) -> u64 {
        self.simulation.ticks()
    }

    /// The canvas's size.
    pub fn size(&self) -> Vec2 {
        self.simulation.ctx.size()
    }

    /// The controls that logic has asked about on its way here. Of an action's bindings, it has the first.
    pub fn asked(&mut self) -> Controls {
        self.hands.asked = self.hands.asked | self.seats.take_interests(self.witness);
        self.hands.asked
    }

    /// The controls that the player holds.
    pub fn held(&self) -> Controls {
        self.hands.held
    }

    /// Holds those controls from the next tick on, and lets go of all others.
    pub fn hold(&mut self, controls: Controls) {
        self.hands.latch.hold(std::mem::replace(&mut self.hands.held, controls), controls);
    }

    /// The way to move the mouse and to type.
    pub fn latch(&mut self) -> &mut Latch {
        &mut self.hands.latch
    }

    /// Runs one tick.
    #[inline]
    pub fn step(&mut self) -> Result<Option<Ending>, Error> {
        self.gather_input();
        self.run_tick()
    }

    /// The game's [`checksum`](crate::App::checksum).
    pub fn checksum(&self) -> Result<Option<u64>, Error> {
        self.simulation.app.checksum()
    }

    /// The game's [`state`](crate::App::state) as JSON, if it has one.
    pub fn state(&self) -> Result<Option<Json>, Error> {
        self.simulation.app.tree()
    }

    /// The path of the first NaN in the game's state.
    pub fn path_of_nan(&self) -> Result<Option<String>, Error> {
        let state = if self.simulation.app.has_nan() { self.state()? } else { None };
        Ok(state.and_then(|state| tree::path_of_text(&state, &|text| text == "NaN")))
    }

    /// This moment. It needs [`App::snapshot`](crate::App::snapshot).
    pub fn save(&mut self) -> Result<SandboxState, Error> {
        self.asked();
        Ok(SandboxState { game: self.simulation.save_to(PURPOSE)?, hands: self.hands.clone() })
    }

    /// Goes to a moment that it has saved. It is for [`Purpose::Search`] alone.
    pub fn restore(&mut self, saved: &SandboxState) -> Result<(), Error> {
        let app = self.simulation.factory.copy(&*saved.game.app, PURPOSE)?;
        self.simulation.replace(GameState { app, state: saved.game.state.clone() });
        // A tick that has panicked leaves these behind.
        self.simulation.take_effects();
        self.asked();
        self.hands.clone_from(&saved.hands);
        Ok(())
    }

    /// Records one more tick without running it: one that is known not to end.
    pub fn record_unrun_tick(&mut self) {
        self.gather_input();
        if let Some(recorder) = &self.recorder {
            recorder.begin_tick(&self.input);
        }
        // A recording keeps text only once it has been asked for.
        self.simulation.ctx.state.begin_tick(&self.input);
        self.simulation.ctx.input().text();
    }

    /// All that a sandbox for [`Purpose::Record`] has run. With a `crash`, its last tick has failed with that message.
    pub fn recording(&self, crash: Option<&str>) -> Result<RecordingBytes, Error> {
        let recorder = self.recorder.as_ref().ok_or_else(|| Error::invalid("this sandbox does not record"))?;
        for (path, crcs) in self.simulation.ctx.assets.take_reads() {
            recorder.note_asset(&path, crcs.portable);
        }
        let bytes = crash.map_or_else(|| recorder.whole(), |message| recorder.of_crash(message).1);
        bytes.map(RecordingBytes).ok_or_else(|| Error::invalid("the recording is too long to be kept in memory"))
    }

    #[inline]
    fn gather_input(&mut self) {
        let ctx = &mut self.simulation.ctx;
        self.hands.latch.take(&ctx.state.input, || ctx.state.time..ctx.state.next_tick_end(), &mut self.input.changes);
        self.input.events.clear();
        if !ctx.state.loads.get_mut().pending().is_empty() {
            self.input.events.extend(ctx.finished_loads(true));
        }
    }

    #[inline]
    fn run_tick(&mut self) -> Result<Option<Ending>, Error> {
        if let Some(recorder) = &self.recorder {
            recorder.begin_tick(&self.input);
        }
        if let Some(check) = &mut self.check {
            check.rehearse(&mut self.simulation, &self.input)?;
        }
        self.simulation.step(&self.input)?;
        let Simulation { app, ctx, .. } = &self.simulation;
        if let Some(recorder) = &self.recorder {
            recorder.end_tick(app.checksum()?.map(Fingerprint::of))?;
        }
        if let Some(check) = &mut self.check {
            check.compare(ctx.tick().index(), &**app, app.checksum()?)?;
        }
        Ok(if self.simulation.has_effects() { self.drop_effects() } else { None })
    }

    fn drop_effects(&mut self) -> Option<Ending> {
        let (mut effects, mut ending) = (self.simulation.take_effects(), None);
        for effect in effects.drain(..) {
            match effect {
                Effect::Quit => ending = Some(Ending::Quit),
                Effect::Restart(_) => ending = ending.or(Some(Ending::Restart)),
                Effect::Window(WindowRequest::Fullscreen(is_on)) => self.hands.latch.set_fullscreen(is_on),
                _ => {}
            }
        }
        self.simulation.recycle(effects);
        ending
    }
}

/// What the message for a game with no snapshots says that it needs them for.
const PURPOSE: &str = "be explored";

impl RecordingBytes {
    /// Writes the file. It replaces a recording, and no other kind of file.
    pub fn save(&self, path: &Path) -> Result<(), Error> {
        Recorder::save(&self.0, path)
    }
}

impl std::fmt::Debug for Sandbox {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Sandbox(tick {})", self.ticks())
    }
}

impl std::fmt::Debug for SandboxState {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "SandboxState(tick {})", self.game.state.ticks)
    }
}

impl std::fmt::Debug for RecordingBytes {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "RecordingBytes({})", self.0.len())
    }
}
