//! Processes that play through a bad network.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};

use serde_json::Value;
use truetick::prelude::*;

use crate::game::{Tally, config};
use crate::relay::{BREEZE, Relay, STORM, Weather, free_address};
use crate::support::example;

struct Match {
    /// The host is first.
    machines: Vec<Child>,
    folder: tempfile::TempDir,
    _relay: Relay,
}

impl Match {
    fn start(players: usize, ticks: u64, weather: Weather) -> Self {
        let (host, folder) = (free_address(), tempfile::tempdir().unwrap());
        let relay = Relay::start(host, weather);
        let machine = |index: usize| {
            let mut command = Command::new(example("net_probe"));
            match index {
                0 => command.args(["--host", &host.to_string(), "--players", &players.to_string()]),
                _ => command.args(["--join", &relay.address.to_string()]),
            };
            command.args(["--ticks", &ticks.to_string(), "--record"]).arg(folder.path().join(index.to_string()));
            command.stdout(Stdio::piped()).spawn().unwrap()
        };
        Self { machines: (0..players).map(machine).collect(), folder, _relay: relay }
    }

    fn kill_once_it_plays(&mut self, index: usize) {
        BufReader::new(self.machines[index].stdout.take().unwrap()).lines().next().unwrap().unwrap();
        self.machines[index].kill().unwrap();
    }

    /// What that machine printed last. Its recording must replay to the same, with a checksum for every tick.
    fn report(&mut self, index: usize) -> Value {
        let last = BufReader::new(self.machines[index].stdout.take().unwrap()).lines().last();
        assert!(self.machines[index].wait().unwrap().success());
        let report: Value = serde_json::from_str(&last.unwrap().unwrap()).unwrap();
        let file = self.folder.path().join(index.to_string());
        let recording = Recording::open(&file).unwrap();
        assert_eq!(
            (recording.checked_ticks(), recording.players()),
            (report["saw"]["ticks"].as_u64().unwrap(), Some(self.machines.len()))
        );
        assert_eq!(replayed(&file).sum, report["saw"]["sum"]);
        report
    }
}

impl Drop for Match {
    fn drop(&mut self) {
        for machine in &mut self.machines {
            let _ = machine.kill();
            let _ = machine.wait();
        }
    }
}

fn replayed(file: &Path) -> Tally {
    let mut game = Headless::<Tally>::new(config().replay(file)).unwrap();
    game.step(game.replay_ticks_left()).unwrap();
    game.app().clone()
}

/// The sum is of every tick, so an equal one at the end means that all were equal.
fn agree_for_10_000_ticks(players: usize) {
    let mut game = Match::start(players, 10_000, STORM);
    let reports: Vec<_> = (0..players).map(|index| game.report(index)).collect();
    let saw = &reports[0]["saw"];
    assert!(reports.iter().all(|report| report["saw"] == *saw), "{reports:?}");
    assert!(saw["ticks"] == 10_000 && saw["lost_at"][0].is_null());

    // The guests took their seats in any order.
    let mut tapped: Vec<_> = reports.iter().map(|report| report["tapped"].as_u64().unwrap()).collect();
    let mut seen: Vec<_> = (0..players).map(|player| saw["taps"][player].as_u64().unwrap()).collect();
    tapped[1..].sort();
    seen[1..].sort();
    assert!(tapped == seen && tapped[0] > 1000, "{tapped:?} were tapped, and {seen:?} seen");
    assert_eq!(saw["sounds"], seen.iter().sum::<u64>());
}

#[test]
fn two_machines_and_their_recordings_agree_on_every_tick_and_tap() {
    agree_for_10_000_ticks(2);
}

#[test]
fn four_machines_and_their_recordings_agree_on_every_tick_and_tap() {
    agree_for_10_000_ticks(4);
}

#[test]
fn a_guest_that_is_killed_is_lost_in_one_tick_for_all_who_remain() {
    let mut game = Match::start(4, 1000, BREEZE);
    game.kill_once_it_plays(2);
    let saw = [0, 1, 3].map(|index| game.report(index)["saw"].take());
    assert!(saw[0] == saw[1] && saw[0] == saw[2], "{saw:?}");
    let lost: Vec<_> = saw[0]["lost_at"].as_array().unwrap().iter().filter_map(Value::as_u64).collect();
    assert!(matches!(lost[..], [60..900]), "{lost:?}");
}

#[test]
fn a_guest_whose_host_is_killed_goes_on_alone() {
    let mut game = Match::start(3, 1000, BREEZE);
    game.kill_once_it_plays(0);
    let saw = game.report(1)["saw"].take();
    assert_eq!(saw["ticks"], 1000);
    assert!(
        saw["lost_at"][0].is_u64() && saw["lost_at"].as_array().unwrap().iter().filter(|it| it.is_u64()).count() == 2
    );
}

/// Never record it again.
#[test]
fn the_frozen_recording_of_a_match_replays_and_seeks() {
    let file = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/net/v2-match.replay");
    let tally = replayed(&file);
    assert_eq!((tally.sum, tally.lost_at), (7_464_281_634_053_414_261, [None, None, Some(117), None]));
    let mut game = Headless::<Tally>::new(config().replay(&file)).unwrap();
    [900, 50, 1000].into_iter().for_each(|tick| game.seek(tick).unwrap());
    assert_eq!(game.app().sum, tally.sum);
}
