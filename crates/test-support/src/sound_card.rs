//! A simulated display and sound card, with clocks that differ, and a game that shows where its sounds are.

use std::cell::Cell;
use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use truetick_core::glam::uvec2;
use truetick_core::host::network::Network;
use truetick_core::host::{Devices, Driver, Launch, NoDevices, Player, SoundDevice};
use truetick_core::prelude::*;

pub const FRAME: f64 = 1.0 / 60.0;
/// In seconds. The level of the song's samples is its place in this, over eight.
const SONG: f64 = 4.0;
const SONG_RATE: u32 = 8000;
/// The song starts at this game time.
const START: f64 = 0.25;

thread_local! {
    static OPENED: Cell<Option<Player>> = const { Cell::new(None) };
    static ASKS: Cell<bool> = const { Cell::new(false) };
    static SHOWN: Cell<Option<Shown>> = const { Cell::new(None) };
}

pub struct Simulated;

impl Devices for Simulated {
    type Renderer = NoDevices;

    fn renderer(_: Backend, _: bool) -> NoDevices {
        NoDevices
    }

    fn speakers(player: Player) -> Box<dyn SoundDevice> {
        OPENED.set(Some(player));
        Box::new(NoDevices)
    }

    fn network() -> Option<Arc<dyn Network>> {
        None
    }
}

#[derive(Clone, Copy)]
pub struct Card {
    pub rate: u32,
    /// How much faster its clock is, in millionths.
    pub ppm: f64,
    /// How many samples it asks for at once, and how many seconds before they are heard.
    pub period: usize,
    pub lead: f64,
}

/// It plays a song on the left, and a click on the right every half second. Space pauses the song, or lets it go on.
#[derive(Clone)]
pub struct Band {
    song: SoundId,
    click: Sound,
    is_paused: bool,
    /// The game time that the song has spent paused.
    paused_for: Time,
}

/// What a frame has shown. Times are seconds.
#[derive(Clone, Copy, Debug)]
pub struct Shown {
    pub game_time: f64,
    pub latency: f64,
    /// Where the song should be by the game's own count, and where `Frame::sound_time` says that it is.
    pub place: f64,
    pub told: Option<f64>,
    pub is_paused: bool,
}

impl App for Band {
    fn init(ctx: &mut Context) -> AppResult<Self> {
        let level = |index: u32| [(f64::from(index) / f64::from(SONG_RATE) / 8.0) as f32, 0.0];
        let song = Play::new(&Sound::from_stereo(SONG_RATE, (0..SONG as u32 * SONG_RATE).map(level))?).looping(true);
        let song = ctx.play(if ctx.option("timed")? { song.when(Time::from_secs_f64(START)) } else { song });
        let click = Sound::from_stereo(SONG_RATE, [[0.0, 0.4]; 80])?;
        Ok(Self { song, click, is_paused: false, paused_for: Time::ZERO })
    }

    fn update(&mut self, ctx: &mut Context) -> AppResult {
        if (0..ctx.players()).any(|player| ctx.player(player).pressed(Key::Space)) {
            self.is_paused = !self.is_paused;
            let change = if self.is_paused { Context::pause_sound } else { Context::resume_sound };
            change(ctx, self.song, Time::from_millis(100));
        }
        if self.is_paused {
            self.paused_for += ctx.tick().dt();
        }
        if ctx.tick().index().is_multiple_of(u64::from(ctx.tick_rate()) / 2) {
            ctx.play(&self.click);
        }
        Ok(())
    }

    fn render(&self, frame: &mut Frame, _: Alpha) {
        let (game_time, latency) = (frame.time().as_secs_f64(), frame.audio_latency().as_secs_f64());
        let place = game_time - latency - START - self.paused_for.as_secs_f64();
        let told = ASKS.get().then(|| frame.sound_time(self.song)).flatten().map(Time::as_secs_f64);
        SHOWN.set(Some(Shown { game_time, latency, place, told, is_paused: self.is_paused }));
    }

    fn snapshot(&self) -> Option<Self> {
        Some(self.clone())
    }

    fn checksum(&self) -> Option<u64> {
        Some(Checksum::new().with(&self.paused_for).get())
    }
}

/// A machine that runs a `Band`. Times are seconds of the host's clock.
pub struct Machine {
    pub driver: Driver<Simulated>,
    pub now: f64,
    /// Whether `render` asks where the song is.
    pub asks: bool,
    pub shown: Option<Shown>,
    /// When each click has begun to be heard.
    pub clicks: Vec<f64>,
    /// The largest step between two samples of the song, but for where it loops.
    pub largest_step: f32,
    card: Card,
    player: Option<Player>,
    /// When the stream's first sample is heard, and how many it has.
    origin: f64,
    mixed: u64,
    /// The song's newest samples, each with when it is heard.
    song: VecDeque<(f64, f32)>,
    last: [f32; 2],
    dice: Rng,
}

impl Machine {
    pub fn new(config: Config, is_timed: bool, card: Card) -> Self {
        let mut launch = Launch::new(config.option("timed", is_timed, "").snapshots(64), Band::init);
        launch.read_flags(Vec::new).unwrap();
        let mut machine = Self {
            driver: launch.start().unwrap(),
            now: 1.0,
            asks: is_timed,
            shown: None,
            clicks: Vec::new(),
            largest_step: 0.0,
            card,
            player: None,
            origin: 0.0,
            mixed: 0,
            song: VecDeque::new(),
            last: [0.0; 2],
            dice: Rng::new(1),
        };
        machine.take_player();
        machine
    }

    fn take_player(&mut self) {
        if let Some(player) = OPENED.take() {
            self.player = Some(player);
            self.plug_in(self.card);
        }
    }

    pub fn plug_in(&mut self, card: Card) {
        (self.card, self.origin, self.mixed) = (card, self.now + card.lead, 0);
        self.song.clear();
        self.player.iter_mut().for_each(|player| player.begin_stream(card.rate));
    }

    /// Runs frames for that long.
    pub fn run(&mut self, secs: f64) {
        (0..(secs / FRAME).round() as u32).for_each(|_| self.frame(false));
    }

    /// The loop wakes up to half a millisecond early or late. If it `is_overdue`, it runs only one tick.
    pub fn frame(&mut self, is_overdue: bool) {
        self.stall(FRAME);
        let woken = Duration::from_secs_f64(self.now + self.dice.range(-0.0005..0.0005));
        self.driver.catch_up(woken, || is_overdue).unwrap();
        self.take_player();
        ASKS.set(self.asks);
        self.driver.show(uvec2(8, 8), 1.0, woken, |_, _, _| {}, |_, _, _| Ok(FrameStats::default())).unwrap();
        self.shown = SHOWN.take();
    }

    /// The card plays on while no frame comes. It reports its times up to 2 ms late.
    pub fn stall(&mut self, secs: f64) {
        self.now += secs;
        let Some(player) = &mut self.player else { return };
        let Card { rate, ppm, period, lead } = self.card;
        let heard_at = |index: u64| self.origin + index as f64 / (f64::from(rate) * (1.0 + ppm / 1e6));
        while heard_at(self.mixed) - lead <= self.now {
            let heard = heard_at(self.mixed);
            player.report(self.mixed, Duration::from_secs_f64(heard + self.dice.range(0.0..0.002)));
            for [left, right] in player.mix(period, Duration::from_secs_f64(heard - lead)) {
                if right > 0.2 && self.last[1] <= 0.2 {
                    self.clicks.push(heard_at(self.mixed));
                }
                if left.max(self.last[0]) < 0.25 {
                    self.largest_step = self.largest_step.max((left - self.last[0]).abs());
                }
                self.song.push_back((heard_at(self.mixed), left));
                self.last = [left, right];
                self.mixed += 1;
            }
        }
        while self.song.pop_front_if(|&mut (heard, _)| heard < self.now).is_some() {}
    }

    /// The whole process stops, and the card runs dry.
    pub fn freeze(&mut self, secs: f64) {
        self.now += secs;
        self.origin += secs;
        self.song.clear();
    }

    /// How far into the song is being heard.
    pub fn place(&self) -> f64 {
        let (heard, level) = self.song[0];
        f64::from(level) * 8.0 - (heard - self.now)
    }

    /// How far the song is ahead of that `place`, going round its loop. Near the loop's step the level tells nothing.
    pub fn ahead_of(&self, place: f64) -> Option<f64> {
        let is_clear = (0.01..SONG - 0.01).contains(&place.rem_euclid(SONG));
        is_clear.then(|| (self.place() - place + SONG / 2.0).rem_euclid(SONG) - SONG / 2.0)
    }

    /// Runs frames for that long, and gives the furthest that the song has been from its place, or from where `render` was
    /// told that it is.
    pub fn worst_error(&mut self, secs: f64) -> f64 {
        let errors = (0..(secs / FRAME).round() as u32).flat_map(|_| {
            self.frame(false);
            let shown = self.shown.unwrap();
            [self.ahead_of(shown.place), self.ahead_of(shown.told.unwrap())]
        });
        errors.flatten().fold(0.0, |worst, error| error.abs().max(worst))
    }
}
