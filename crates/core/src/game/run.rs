//! One run of a game, from `init` to `cleanup`: a simulation with its replay, its recording, its saves and its past.

mod input;
mod seek;

use super::Context;
use super::app::{AppFactory, Game};
use super::check::DeterminismCheck;
use super::effects::{Effect, Restart};
use super::replay::Replay;
use super::rewind::{RewindBuffer, Snapshot};
use super::run_recorder::RunRecorder;
use super::saves::{self, Occasion, SaveWriter};
use super::session::Session;
use super::setup::RunSetup;
use super::simulation::{GameState, Simulation};
use crate::assets::Assets;
use crate::error::{AppResult, Error};
use crate::replay::{Fingerprint, TickInput};

pub(super) struct Run<A: ?Sized> {
    pub(super) simulation: Simulation<A>,
    /// It stays after its last tick.
    pub(super) replay: Option<Replay>,
    /// A run has one if it is recorded, replayed or a match, or has a folder for its crashes.
    pub(super) recorder: Option<RunRecorder>,
    /// There is none where saves stay in memory.
    pub(super) saves: Option<SaveWriter>,
    pub(super) has_quit: bool,
    /// The newest that was asked for, until the driver follows it.
    pub(super) restart: Option<Restart>,
    /// There is none if the game has no snapshots, or nothing could ask for them.
    rewind: Option<RewindBuffer<A>>,
    check: Option<DeterminismCheck<A>>,
    /// The newest tick's input. It is kept for its memory.
    input: TickInput,
    /// During a seek, the number of ticks that it is going to.
    seek_goal: Option<u64>,
    pub(super) is_fork: bool,
    /// Another run goes on with it, so what `cleanup` asks for is dropped.
    pub(super) is_interrupted: bool,
    is_cleaned_up: bool,
}

impl<A: Game + ?Sized> Run<A> {
    /// Runs `init`, and no tick. `start` must come next.
    pub(super) fn init(
        session: &Session,
        mut setup: RunSetup,
        factory: AppFactory<A>,
        init: impl FnOnce(&mut Context) -> AppResult<Box<A>>,
    ) -> Result<Self, Error> {
        let config = &session.config;
        let mut replay = Replay::open(config, &mut setup)?;
        // Under `truetick dev`, only a recording that the command line names is not the player's own.
        let is_foreign = replay.is_some() && config.launch.replay.is_some();
        let folder = if is_foreign { None } else { saves::folder::find(config) };
        let assets = open_assets(session, &setup, folder.is_some());
        if let Some(replay) = &mut replay {
            replay.look_for_assets(&assets);
        }
        let mut recorder = RunRecorder::open(config, &setup, &assets, folder.clone())?;
        let file = recorder.as_ref().and_then(RunRecorder::file);
        let (save_reader, mut saves) = saves::open(config, &setup, folder, replay.as_ref().map(Replay::saves), file);
        let mut ctx = Context::new(setup, config.seats.clone(), assets, save_reader);
        ctx.state.watch_input(recorder.as_ref().and_then(RunRecorder::witness));

        let app = init(&mut ctx).map_err(Error::from_app);
        if let Some(recorder) = &mut recorder {
            recorder.note_assets(replay.as_mut());
        }
        let app = app.inspect_err(|_| save_after_failure(&ctx, saves.as_mut()))?;
        Ok(Self { replay, recorder, saves, ..Self::of(Simulation::new(app, ctx, factory)) })
    }

    /// A run in the same state, with no files. As every copy of a game, it is dropped without `cleanup`.
    pub(super) fn fork(&self) -> Result<Self, Error> {
        Ok(Self { has_quit: self.has_quit, is_fork: true, is_cleaned_up: true, ..Self::of(self.simulation.fork()?) })
    }

    fn of(simulation: Simulation<A>) -> Self {
        Self {
            simulation,
            replay: None,
            recorder: None,
            saves: None,
            has_quit: false,
            restart: None,
            rewind: None,
            check: None,
            input: TickInput::default(),
            seek_goal: None,
            is_fork: false,
            is_interrupted: false,
            is_cleaned_up: false,
        }
    }

    /// Takes the session over, and carries out what `init` has asked for.
    pub(super) fn start(&mut self, session: &mut Session) -> Result<(), Error> {
        let Simulation { app, ctx, factory, .. } = &self.simulation;
        if ctx.setup.can_go_back(&session.config) && (factory.snapshot)(app).is_some() {
            self.rewind = Some(RewindBuffer::new(&session.config, self.replay_ticks_left()));
        }
        if self.replay.is_some() {
            session.live_input.detach(&ctx.state);
        }
        session.begin_run(ctx)?;
        self.commit_effects(session);
        if self.ctx().setup.checks_determinism {
            self.check = Some(DeterminismCheck::start(&mut self.simulation)?);
        }
        Ok(())
    }

    pub(super) fn ctx(&self) -> &Context {
        &self.simulation.ctx
    }

    /// How many ticks have run.
    #[inline]
    pub(super) fn ticks(&self) -> u64 {
        self.simulation.ticks()
    }

    pub(super) fn replay_ticks_left(&self) -> u64 {
        self.replay.as_ref().map_or(0, Replay::ticks_left)
    }

    /// The replay, unless the player has taken over from it.
    pub(super) fn playing_replay(&self) -> Option<&Replay> {
        self.replay.as_ref().filter(|replay| !replay.has_handed_over())
    }

    /// Whether the game has quit, failed or run all the ticks that were asked for.
    #[inline]
    pub(super) fn is_over(&self, session: &Session) -> bool {
        self.has_quit || session.is_last_tick(self.ticks())
    }

    /// Replaces an older recording now. Otherwise the first tick does, since a window may yet fail to open.
    pub(super) fn start_recording(&mut self) -> Result<(), Error> {
        self.recorder.as_mut().map_or(Ok(()), |recorder| recorder.start(self.replay.as_mut()))
    }

    /// Runs a new tick, on the input of the replay or of the player.
    #[inline]
    pub(super) fn play_tick(&mut self, session: &mut Session) -> Result<(), Error> {
        if self.rewind.is_some() {
            self.gather_and_remember_input(session);
        } else {
            self.gather_input(session);
        }
        self.step(session, |_| true)
    }

    /// Runs a tick on `self.input`, and commits the effects that are `wanted`. An error ends the game.
    #[inline]
    fn step(&mut self, session: &mut Session, wanted: fn(&Effect) -> bool) -> Result<(), Error> {
        let is_plain =
            self.recorder.is_none() && self.check.is_none() && session.capture.is_none() && !session.watch.is_on();
        let stepped =
            if is_plain { self.step_and_commit(session, wanted) } else { self.step_observed(session, wanted) };
        stepped.inspect_err(|error| self.fail(error))
    }

    #[cold]
    fn fail(&mut self, error: &Error) {
        self.has_quit = true;
        if let Some(recorder) = self.recorder.as_mut().filter(|_| self.simulation.has_failed()) {
            recorder.note_error(error);
        }
    }

    #[inline]
    fn step_and_commit(&mut self, session: &mut Session, wanted: fn(&Effect) -> bool) -> Result<(), Error> {
        let stepped = self.simulation.step(&self.input);
        if self.simulation.has_effects() {
            self.commit_wanted(session, wanted);
        }
        stepped
    }

    /// Also records the tick, compares it with the replay and with its rehearsals, and captures it.
    fn step_observed(&mut self, session: &mut Session, wanted: fn(&Effect) -> bool) -> Result<(), Error> {
        if let Some(recorder) = &mut self.recorder {
            recorder.begin_tick(&self.input, self.replay.as_mut())?;
        }
        if let Some(check) = &mut self.check {
            check.rehearse(&mut self.simulation, &self.input)?;
        }
        // Of a seek, only the last tick is ever shown.
        if session.watch.is_on() && self.seek_goal.is_none_or(|goal| self.ticks() + 1 == goal) {
            session.watch.begin_tick(self.ticks(), &*self.simulation.app)?;
        }
        self.step_and_commit(session, wanted)?;

        let Simulation { app, ctx, .. } = &self.simulation;
        let is_wanted = |recorder: &RunRecorder| recorder.wants_checksum(ctx.state.ticks, ctx.state.rate);
        let needs_checksum = self.check.is_some() || self.recorder.as_ref().is_some_and(is_wanted);
        let checksum = if needs_checksum { app.checksum()? } else { None };
        let fingerprint = checksum.map(Fingerprint::of);
        if let Some(recorder) = &mut self.recorder {
            recorder.end_tick(fingerprint, self.replay.as_mut())?;
        }
        if let Some(check) = &mut self.check {
            check.compare(ctx.tick().index(), app, checksum)?;
        }
        if let Some(replay) = &mut self.replay {
            replay.check(ctx.tick(), fingerprint, self.has_quit)?;
        }
        if self.seek_goal.is_none()
            && let Some(change) = session.watch.end_tick(&**app)?
        {
            ctx.messages.tell(change);
            session.time_controls.pause();
            // With no window, nobody could go on.
            self.has_quit |= session.config.launch.headless;
        }
        session.capture_tick(&self.simulation, self.replay_ticks_left())
    }

    fn commit_effects(&mut self, session: &mut Session) {
        self.commit_wanted(session, |_| true);
    }

    fn commit_wanted(&mut self, session: &mut Session, wanted: fn(&Effect) -> bool) {
        let occasion = if self.simulation.has_failed() { Occasion::Failure } else { Occasion::Play };
        let mut effects = self.simulation.take_effects();
        for effect in effects.drain(..).filter(wanted) {
            self.commit(session, effect, occasion);
        }
        self.simulation.recycle(effects);
    }

    /// Whether its ticks are happening now, and to a player.
    fn is_live(&self) -> bool {
        self.playing_replay().is_none() && self.seek_goal.is_none() && !self.is_fork
    }

    /// Carries out one thing that logic has asked for.
    pub(super) fn commit(&mut self, session: &mut Session, effect: Effect, occasion: Occasion) {
        match effect {
            Effect::Sound(command, moment) => session.sound.send(command, moment),
            Effect::Save(_) if self.ctx().setup.is_spectator() => {}
            Effect::Save(change) => {
                let was_written = self.ctx().setup.is_dev && self.playing_replay().is_some();
                match &mut self.saves {
                    Some(saves) if was_written => saves.assume_written(change),
                    Some(saves) => saves.submit(change, occasion),
                    None => {}
                }
            }
            _ if effect.is_momentary() && !self.is_live() => {}
            Effect::Window(request) => session.ask_window(request),
            Effect::Call(effect) => effect(),
            Effect::Rumble(rumble) => session.rumble(rumble),
            Effect::Restart(restart) => self.restart = Some(restart),
            Effect::Quit => self.has_quit = true,
        }
    }

    /// `game` is a copy of the game as it is now.
    pub(super) fn snapshot(&self, session: &Session, game: GameState<A>) -> Snapshot<A> {
        Snapshot { game, bookmark: self.replay.as_ref().map(Replay::bookmark), sound: session.sound.mark() }
    }

    pub(super) fn restore(&mut self, session: &mut Session, snapshot: Snapshot<A>) {
        let left = self.simulation.replace(snapshot.game);
        session.live_input.detach(&left.state);
        session.sound.return_to(snapshot.sound);
        if let Some((replay, bookmark)) = self.replay.as_mut().zip(snapshot.bookmark) {
            replay.go_to(bookmark);
        }
    }

    /// Runs `cleanup`, and completes the saves and the recording.
    pub(super) fn finish(&mut self, session: &mut Session) -> Result<(), Error> {
        self.clean_up(session);
        // Both come after `cleanup`, which may read and write saves.
        let has_heard = |name: &str| self.simulation.ctx.messages.is_left_to_game(name);
        let saves = self.saves.as_mut().map_or(Ok(()), |saves| saves.finish(has_heard));
        let recording = self.recorder.as_mut().map_or(Ok(()), |recorder| recorder.finish(self.replay.as_mut()));
        saves.and(recording)
    }

    pub(super) fn is_cleaned_up(&self) -> bool {
        self.is_cleaned_up
    }

    /// Runs `cleanup`, unless it has run.
    pub(super) fn clean_up(&mut self, session: &mut Session) {
        if !std::mem::replace(&mut self.is_cleaned_up, true) {
            self.open_own_saves();
            self.simulation.app.cleanup(&mut self.simulation.ctx);
        }
        self.commit_wanted(session, if self.is_interrupted { |_| false } else { |_| true });
    }

    /// After a match, nothing has to be the same on every machine any more.
    fn open_own_saves(&mut self) {
        let ctx = &mut self.simulation.ctx;
        ctx.local_player = ctx.setup.local_player;
        if let Some(saves) = self.saves.as_mut().filter(|_| ctx.local_player.is_some()) {
            saves.take_outcomes(true);
            ctx.save_reader.leave_match();
            ctx.state.saves.written.take();
        }
    }
}

fn open_assets(session: &Session, setup: &RunSetup, keeps_crashes: bool) -> Assets {
    let mut assets = session.config.assets();
    if keeps_crashes || setup.is_compared() {
        assets = assets.with_read_log();
    }
    let with_hot_reload = session.config.with_hot_reload();
    if with_hot_reload.is_some() && setup.record.is_some() && setup.is_compared() {
        log::warn!("hot reload is off while a run is recorded, since its replay could not load the older files");
    }
    match with_hot_reload.filter(|_| !setup.is_compared()) {
        Some(with_hot_reload) => with_hot_reload(assets),
        None => assets,
    }
}

/// Of all that an `init` which failed has asked for, only its saves still matter.
fn save_after_failure(ctx: &Context, saves: Option<&mut SaveWriter>) {
    let Some(saves) = saves else { return };
    for effect in ctx.outbox.take() {
        if let Effect::Save(change) = effect {
            saves.submit(change, Occasion::Failure);
        }
    }
}
