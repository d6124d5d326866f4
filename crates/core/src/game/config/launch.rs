//! What one start of the game is asked to do, by its flags or by its `Config`.

use std::path::PathBuf;

#[derive(Clone, Debug, Default)]
pub(in crate::game) struct LaunchOptions {
    pub(in crate::game) headless: bool,
    /// The game ends after this many.
    pub(in crate::game) ticks: Option<u64>,
    pub(in crate::game) screenshot: Option<PathBuf>,
    pub(in crate::game) capture: Option<PathBuf>,
    pub(in crate::game) record: Option<PathBuf>,
    pub(in crate::game) replay: Option<PathBuf>,
    pub(in crate::game) seek: Option<u64>,
    /// Whether `--check` was given.
    pub(in crate::game) checks_determinism: bool,
    /// What `--host` or `--join` has asked for.
    pub(in crate::game) role: Option<Role>,
}

#[derive(Clone, Debug)]
pub(in crate::game) enum Role {
    Host { address: String, players: usize },
    Join { address: String },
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
