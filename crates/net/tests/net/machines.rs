//! Machines that take turns on one thread, a frame at a time.

use std::cell::RefCell;
use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::time::Duration;

use truetick::net::Transport;
use truetick::prelude::*;

use super::lan::{Lan, Weather};
use super::tally::Tally;

pub const HOST: SocketAddr = SocketAddr::new(IpAddr::V4(Ipv4Addr::LOCALHOST), 7000);
pub const FRAME: Duration = Duration::from_nanos(16_666_667);

thread_local!(static BACKGROUND: RefCell<Option<Box<dyn FnMut()>>> = RefCell::default());

/// A call that blocks lets the machines of `in_background` play.
pub fn play_in_background() {
    if let Some(mut play) = BACKGROUND.take() {
        play();
        BACKGROUND.set(Some(play));
    }
}

pub struct Machines<A: App = Tally> {
    pub lan: Lan,
    /// In the order of their seats.
    pub games: Vec<Headless<A>>,
    /// The first error of each.
    pub errors: Vec<Option<Error>>,
}

impl<A: App> Machines<A> {
    /// Games that are each alone.
    pub fn new(lan: Lan, configs: impl IntoIterator<Item = Config>) -> Self {
        let start = |config: Config| Headless::new(config.transport(lan.clone())).unwrap();
        let games: Vec<_> = configs.into_iter().map(start).collect();
        Self { errors: games.iter().map(|_| None).collect(), lan, games }
    }

    /// Has one more game host, or join, as from its menu. It does so in its next tick.
    pub fn add(&mut self, config: Config, players: usize) {
        let is_host = self.games.is_empty();
        self.add_with(config, |ctx| if is_host { ctx.host(HOST, players, &()) } else { ctx.join(HOST, &()) });
    }

    /// Adds a game whose menu does that.
    pub fn add_with(&mut self, config: Config, menu: impl FnOnce(&mut Context)) {
        let init = |ctx: &mut Context| {
            menu(ctx);
            A::init(ctx)
        };
        self.games.push(Headless::with(config.transport(self.lan.clone()), init).unwrap());
        self.errors.push(None);
    }

    /// Ends that machine as a crash does, with no goodbye.
    pub fn crash(&mut self, place: usize) {
        std::mem::forget(self.games.remove(place));
        self.errors.remove(place);
    }

    /// Runs one frame of each machine that `is_running`.
    pub fn frame_of(&mut self, is_running: impl Fn(usize) -> bool) {
        self.lan.wait(FRAME);
        for (place, game) in self.games.iter_mut().enumerate() {
            if let Err(error) = game.advance(if is_running(place) { FRAME } else { Duration::ZERO }) {
                self.errors[place].get_or_insert(error);
            }
        }
    }

    pub fn frames(&mut self, count: u32) {
        (0..count).for_each(|_| self.frame_of(|_| true));
    }

    /// Runs frames until `is_there`, which may also play. That takes less than ten minutes.
    pub fn until(&mut self, mut is_there: impl FnMut(&mut [Headless<A>]) -> bool) {
        for _ in 0..36_000 {
            if is_there(&mut self.games) {
                return;
            }
            self.frames(1);
        }
        panic!("it never got there: {:?}, {:?}", self.games, self.errors);
    }

    pub fn play_to_the_end(&mut self) {
        self.until(|games| games.iter().all(Headless::has_quit));
    }

    /// Does `work`, whose calls may block. Meanwhile these machines play on.
    pub fn in_background<T>(self, work: impl FnOnce(&Lan) -> T) -> (Self, T) {
        let lan = self.lan.clone();
        let mut due = lan.now() + FRAME;
        let machines = std::rc::Rc::new(RefCell::new(self));
        let shared = std::rc::Rc::clone(&machines);
        BACKGROUND.set(Some(Box::new(move || {
            let machines = &mut *shared.borrow_mut();
            if machines.lan.now() >= due {
                due += FRAME;
                machines.games.iter_mut().for_each(|game| _ = game.advance(FRAME).unwrap());
            }
        })));
        let done = work(&lan);
        BACKGROUND.take();
        (std::rc::Rc::into_inner(machines).unwrap().into_inner(), done)
    }
}

/// A match that all are about to begin. The first config is the host's, and the guests are seated in order.
pub fn seated<A: App>(weather: Weather, seed: u64, configs: impl IntoIterator<Item = Config>) -> Machines<A> {
    let configs = Vec::from_iter(configs);
    let players = configs.len();
    let mut machines = Machines::new(Lan::new(weather, seed), []);
    for config in configs {
        // That is time enough for the one before to take its seat.
        machines.frames(120);
        machines.add(config, players);
    }
    machines
}

/// A match of `Tally` that has begun on every machine.
pub fn playing(weather: Weather, configs: impl IntoIterator<Item = Config>) -> Machines {
    let mut machines = seated(weather, 1, configs);
    machines.until(|games| games.iter().all(|game: &Headless<Tally>| game.app().is_networked));
    machines
}

pub fn for_ticks(config: Config, ticks: u64) -> Config {
    config.with_args_from(["--ticks", &ticks.to_string()])
}

/// Why each game has gone back to its menu, once all have.
pub fn match_errors(machines: &mut Machines) -> Vec<String> {
    machines.until(|games| games.iter().all(|game| game.app().error.is_some()));
    machines.games.iter().filter_map(|game| game.app().error.clone()).collect()
}
