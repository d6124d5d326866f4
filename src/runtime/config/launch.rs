//! What one start of the game is asked to do, by its flags or by its `Config`.

use std::path::PathBuf;

#[derive(Clone, Debug, Default)]
pub(in crate::runtime) struct LaunchOptions {
    pub(in crate::runtime) headless: bool,
    /// The game ends after this many.
    pub(in crate::runtime) ticks: Option<u64>,
    pub(in crate::runtime) screenshot: Option<PathBuf>,
    pub(in crate::runtime) capture: Option<PathBuf>,
    pub(in crate::runtime) record: Option<PathBuf>,
    pub(in crate::runtime) replay: Option<PathBuf>,
    pub(in crate::runtime) seek: Option<u64>,
    /// Whether `--check` was given.
    pub(in crate::runtime) checks_determinism: bool,
    /// What `--host` or `--join` has asked for.
    pub(in crate::runtime) role: Option<Role>,
}

#[derive(Clone, Debug)]
#[cfg_attr(not(feature = "net"), expect(dead_code))]
pub(in crate::runtime) enum Role {
    Host { address: String, players: usize },
    Join { address: String },
}

#[derive(Debug)]
#[cfg_attr(not(feature = "net"), expect(dead_code))]
pub(in crate::runtime) struct MatchRequest {
    pub(in crate::runtime) role: Role,
    /// The greeting as JSON.
    pub(in crate::runtime) greeting: Option<String>,
}

impl LaunchOptions {
    pub(in crate::runtime) fn match_request(&self) -> Option<MatchRequest> {
        self.role.clone().map(|role| MatchRequest { role, greeting: None })
    }
}
