//! What `truetick dev` shares with the game that it runs: a folder.
//!
//! Each run is recorded there. The next build replays that recording, and the player goes on from its end.

use std::path::Path;

use super::Config;
use super::setup::RunSetup;
use crate::error::Error;
use crate::platform::fs;

/// The variable of the environment that names the folder.
pub const FOLDER: &str = "TRUETICK_DEV";
/// The game shows the text of this file, while there is one.
pub const NOTE: &str = "note.txt";
/// Once there is such a file, the game ends, to make way for its next build.
pub const STOP: &str = "stop";

/// The recording that is replayed. It stays until the player has taken over, in case this build never gets that far.
const PAST: &str = "past.replay";
/// The recording that is written.
const PRESENT: &str = "present.replay";

/// Makes the run of `setup` go on from the one before it. It does nothing outside `truetick dev`.
pub(super) fn resume(config: &Config, setup: &mut RunSetup) -> Result<(), Error> {
    let Some(folder) = &config.launch.dev_folder else { return Ok(()) };
    let (past, present) = (folder.join(PAST), folder.join(PRESENT));
    let exists = |path: &Path| fs::metadata(path).is_ok();
    match setup.replay.take() {
        _ if exists(&past) => _ = fs::remove_file(&present),
        _ if exists(&present) => fs::rename(&present, &past).map_err(|source| Error::io(&past, source))?,
        Some(given) => {
            let bytes = fs::read(&given).map_err(|source| Error::io(&given, source))?;
            crate::file::replace(&past, &bytes).map_err(|source| Error::io(&past, source))?;
        }
        None => {}
    }
    (setup.replay, setup.record, setup.is_dev) = (exists(&past).then_some(past), Some(present), true);
    Ok(())
}

/// The player has taken over, so the recording that is written holds all that counts.
pub(super) fn forget_past(config: &Config) {
    config.launch.dev_folder.iter().for_each(|folder| _ = fs::remove_file(folder.join(PAST)));
}

/// The game begins again, with that `setup`. A match cannot be resumed, so it is not recorded here.
pub(super) fn begin_again(config: &Config, setup: &mut RunSetup) -> Result<(), Error> {
    forget_past(config);
    config.launch.dev_folder.iter().for_each(|folder| _ = fs::remove_file(folder.join(PRESENT)));
    if setup.greetings.is_some() { Ok(()) } else { resume(config, setup) }
}
