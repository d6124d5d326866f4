//! Presses keep their times in a match, and a song its place through rollbacks.

use test_support::sound_card::{Card, Machine};
use truetick::net::Transport;
use truetick::prelude::*;

use crate::lan::{Lan, STORM};
use crate::machines::{FRAME, HOST, seated};

#[derive(Clone, Default)]
struct Drummer(Vec<Time>, bool);

impl App for Drummer {
    fn init(ctx: &mut Context) -> AppResult<Self> {
        Ok(Self(Vec::new(), ctx.is_networked()))
    }

    fn update(&mut self, ctx: &mut Context) -> AppResult {
        self.0.extend(ctx.player(1).pressed_at(Key::Space));
        Ok(())
    }

    fn render(&self, _: &mut Frame, _: Alpha) {}

    fn snapshot(&self) -> Option<Self> {
        Some(self.clone())
    }

    fn checksum(&self) -> Option<u64> {
        Some(Checksum::new().with(&self.0).get())
    }
}

#[test]
fn every_machine_gets_a_press_with_the_time_that_it_had() {
    let mut machines = seated::<Drummer>(STORM, 1, [Config::new("Drums"), Config::new("Drums")]);
    machines.until(|games| games.iter().all(|game| game.app().1));
    let times = [1007, 4321, 9999].map(Time::from_millis);
    for time in times {
        machines.games[1].press_at(Key::Space, time);
        machines.games[1].release_at(Key::Space, time + Time::from_millis(50));
    }
    machines.until(|games| games.iter().all(|game| game.ticks() > 700));
    assert!(machines.games.iter().all(|game| game.app().0 == times), "{:?}", machines.games[0].app().0);
}

#[test]
fn a_song_that_a_rollback_has_paused_in_the_past_is_in_its_place_a_second_later() {
    let (lan, address) = (Lan::new(STORM, 1), HOST.to_string());
    let [mut host, mut guest] = [("--host", 500.0), ("--join", -500.0)].map(|(role, ppm)| {
        let config = Config::new("Band").transport(lan.clone()).with_args_from([role, &address]);
        Machine::new(config, true, Card { rate: 8000, ppm, period: 80, lead: 0.02 })
    });
    let mut frame = |host: &mut Machine, space: Option<bool>| {
        lan.wait(FRAME);
        space.inspect(|&down| guest.driver.latch().set_button(Key::Space.into(), 0, down));
        guest.frame(false);
        host.frame(false);
    };
    (0..600).for_each(|_| frame(&mut host, None));
    for _ in 0..20 {
        for is_paused in [true, false] {
            (0..60).for_each(|index| frame(&mut host, Some(index == 0)));
            assert_eq!(host.shown.unwrap().is_paused, is_paused);
        }
        for _ in 0..60 {
            frame(&mut host, None);
            let error = host.ahead_of(host.shown.unwrap().place).unwrap_or(0.0);
            assert!(error.abs() < 0.001, "{error} at {} s", host.now);
        }
    }
}
