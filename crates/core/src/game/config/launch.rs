//! What one start of the game is asked to do, by its flags or by its `Config`.

use std::path::PathBuf;

use glam::UVec2;

use super::check_size;
use crate::error::Error;
use crate::game::network::Players;

#[derive(Clone, Debug, Default)]
pub(in crate::game) struct LaunchOptions {
    pub(in crate::game) headless: bool,
    /// The game ends after this many.
    pub(in crate::game) ticks: Option<u64>,
    pub(in crate::game) screenshot: Option<PathBuf>,
    pub(in crate::game) capture: CaptureOptions,
    pub(in crate::game) record: Option<PathBuf>,
    pub(in crate::game) replay: Option<PathBuf>,
    pub(in crate::game) seek: Option<u64>,
    /// Whether `--no-verify` was given.
    pub(in crate::game) tolerates_differences: bool,
    pub(in crate::game) dump_state: Option<PathBuf>,
    /// The path in the state that `--break` names.
    pub(in crate::game) breakpoint: Option<String>,
    /// The folder of `truetick dev`, if that runs the game.
    pub(in crate::game) dev_folder: Option<PathBuf>,
    /// Whether `--check` was given.
    pub(in crate::game) checks_determinism: bool,
    /// The ticks that `--explore` has asked for, and the folder for its report.
    pub(in crate::game) explore: Option<(u64, Option<PathBuf>)>,
    /// What `--host`, `--join` or `--spectate` has asked for.
    pub(in crate::game) role: Option<Role>,
}

#[derive(Clone, Debug, Default)]
pub(in crate::game) struct CaptureOptions {
    pub(in crate::game) path: Option<PathBuf>,
    pub(in crate::game) size: Option<UVec2>,
    pub(in crate::game) fps: Option<f64>,
    pub(in crate::game) blur: Option<u32>,
}

#[derive(Clone, Debug)]
pub(in crate::game) enum Role {
    Host { address: String, players: Players },
    Join { invitation: String, is_spectator: bool },
}

#[derive(Debug)]
pub(in crate::game) struct MatchRequest {
    pub(in crate::game) role: Role,
    /// The greeting as JSON.
    pub(in crate::game) greeting: Option<String>,
}

impl LaunchOptions {
    pub(in crate::game) fn match_request(&self) -> Option<MatchRequest> {
        self.role.clone().map(|role| MatchRequest { role, greeting: None })
    }
}

impl CaptureOptions {
    pub(super) fn check(&self) -> Result<(), Error> {
        if let Some(fps) = self.fps.filter(|fps| !(0.1..=1000.0).contains(fps)) {
            return Err(Error::invalid(format!("a film has from 0.1 to 1000 frames a second, not {fps}")));
        }
        if let Some(blur) = self.blur.filter(|blur| !(1..=256).contains(blur)) {
            return Err(Error::invalid(format!("a film's frame is blurred from 1 to 256 pictures, not {blur}")));
        }
        self.size.map_or(Ok(()), |size| check_size("film", size))
    }
}
