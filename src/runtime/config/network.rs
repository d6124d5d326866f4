//! What a game asks for when it hosts or joins, and how the runs after its first one are set up.

use super::Config;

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
    /// As JSON.
    pub(in crate::runtime) greeting: Option<String>,
}

impl Config {
    /// Takes out what `--host` or `--join` has asked for.
    pub(in crate::runtime) fn take_match_request(&mut self) -> Option<MatchRequest> {
        self.role.take().map(|role| MatchRequest { role, greeting: None })
    }

    /// For a game that begins again on its own machine. What was asked of the first run alone is left out.
    pub(in crate::runtime) fn restarted(&self) -> Self {
        Self { replay: None, seek: None, record: None, capture: None, ..self.clone() }
    }

    /// For the match that the game has agreed to, after `earlier` others.
    #[cfg(feature = "net")]
    pub(in crate::runtime) fn for_match(&self, agreement: &crate::net::Agreement, earlier: u32) -> Self {
        let mut config = self.restarted();
        config.seed = Some(agreement.seed);
        for option in &mut config.options {
            if let Some(value) = agreement.options.get(&option.name) {
                option.value.clone_from(value);
            }
        }
        config.greetings = Some(agreement.greetings.clone());
        config.local_player = Some(agreement.player);
        config.is_checked = false;
        config.record = self.record.as_ref().map(|path| numbered(path, earlier + 1));
        config
    }
}

/// `run.replay` for the first, and then `run-2.replay` and so on.
#[cfg(feature = "net")]
fn numbered(path: &std::path::Path, number: u32) -> std::path::PathBuf {
    if number == 1 {
        return path.to_owned();
    }
    let mut name = path.file_stem().unwrap_or_default().to_owned();
    name.push(format!("-{number}"));
    path.with_file_name(name).with_added_extension(path.extension().unwrap_or_default())
}
