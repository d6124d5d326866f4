//! How one run begins. The `Config` says it, unless a replay or a match says otherwise.

use std::path::PathBuf;

use glam::UVec2;

use super::Config;
use super::config::GameOption;
use super::network::Agreement;
use crate::replay::Greetings;

#[derive(Clone)]
pub(super) struct RunSetup {
    pub(super) seed: u64,
    pub(super) size: UVec2,
    pub(super) tick_rate: u32,
    pub(super) options: Vec<GameOption>,
    pub(super) record: Option<PathBuf>,
    pub(super) replay: Option<PathBuf>,
    /// Those two are the files of `truetick dev`. What is replayed is then no more than the way to the present.
    pub(super) is_dev: bool,
    pub(super) checks_determinism: bool,
    /// Only a match has them, whether it is live or replayed.
    pub(super) greetings: Option<Greetings>,
    /// Whether other machines are playing it now.
    pub(super) is_live_match: bool,
    /// Only a live match has one, and not on a spectator's machine.
    pub(super) local_player: Option<usize>,
    /// Why the match before this run failed.
    pub(super) match_error: Option<String>,
}

impl RunSetup {
    /// For the run that the game is started with.
    pub(super) fn first(config: &Config) -> Self {
        Self { record: config.launch.record.clone(), replay: config.launch.replay.clone(), ..Self::alone(config, None) }
    }

    /// For a game that begins again on its own machine. It is neither recorded nor replayed.
    pub(super) fn alone(config: &Config, match_error: Option<String>) -> Self {
        Self {
            seed: config.seed.unwrap_or(0),
            size: config.size,
            tick_rate: config.tick_rate,
            options: config.options.clone(),
            record: None,
            replay: None,
            is_dev: false,
            checks_determinism: config.launch.checks_determinism,
            greetings: None,
            is_live_match: false,
            local_player: None,
            match_error,
        }
    }

    /// For the match that the game has agreed to, after `earlier` others.
    pub(super) fn of_match(config: &Config, agreement: &Agreement, earlier: u32) -> Self {
        let mut setup = Self::alone(config, None);
        setup.seed = agreement.seed;
        for option in &mut setup.options {
            if let Some(value) = agreement.options.get(&option.name) {
                option.value.clone_from(value);
            }
        }
        setup.greetings = Some(agreement.greetings.clone());
        setup.is_live_match = true;
        setup.local_player = agreement.player;
        setup.checks_determinism = false;
        setup.record = config.launch.record.as_ref().map(|path| numbered(path, earlier + 1));
        setup
    }

    /// Whether the run is recorded, replayed, or compared with those of other machines.
    pub(super) fn is_compared(&self) -> bool {
        !self.is_dev && (self.record.is_some() || self.replay.is_some() || self.greetings.is_some())
    }

    pub(super) fn is_spectator(&self) -> bool {
        self.is_live_match && self.local_player.is_none()
    }

    /// Whether anything could ask for a tick that has passed.
    pub(super) fn can_go_back(&self, config: &Config) -> bool {
        let has_controls = config.launch.headless || config.has_function_keys() || self.replay.is_some();
        has_controls && config.snapshots > 0 && !self.is_live_match
    }
}

/// `run.replay` for the first, and then `run-2.replay` and so on.
fn numbered(path: &std::path::Path, number: u32) -> PathBuf {
    if number == 1 {
        return path.to_owned();
    }
    let mut name = path.file_stem().unwrap_or_default().to_owned();
    name.push(format!("-{number}"));
    path.with_file_name(name).with_added_extension(path.extension().unwrap_or_default())
}
