//! The folder of a game's saves, and bringing in those that lie where it used to keep them.

use std::cmp::Reverse;
use std::io;
use std::path::{Path, PathBuf};

use super::name;
use crate::file;
use crate::game::Config;
use crate::identity::Identity;
use crate::platform::{self, data_folder, fs};

/// Among the player's data, it holds the folder of each game, so that none is another program's.
const GAMES: &str = "truetick";
/// It has a line for each folder whose saves have been copied in, so that a deleted save does not come back.
const IMPORTED: &str = ".imported";

/// The folder that a run reads and writes. A headless run has none unless it was given one.
pub(in crate::game) fn find(config: &Config) -> Option<PathBuf> {
    let own = |id: &str| data_folder().join(GAMES).join(name::folder(id));
    let (home, home_by_title) = (own(&config.game.id()), own(&config.game.id_from_title()));
    let (folder, earlier) = match &config.save_dir {
        None if config.launch.headless => return None,
        None => (home, [home_by_title].into_iter().chain(folders_by_title(&config.game)).collect()),
        Some(dir) if let Some(fixed) = platform::fixed_data_folder(dir) => return Some(fixed),
        Some(dir) => {
            let beside_game = std::env::current_exe().map(|game| game.with_file_name(""));
            let starts = [Ok(home_by_title), std::env::current_dir(), beside_game].into_iter().flatten();
            (home.join(dir), starts.map(|start| start.join(dir)).collect::<Vec<_>>())
        }
    };
    for source in earlier.iter().filter(|&source| *source != folder) {
        if let Err(cause) = import(source, &folder) {
            log::error!("cannot copy the saves in {} to {}: {cause}", source.display(), folder.display());
        }
    }
    Some(folder)
}

/// The folders that are named after the game's title: that of this version, and then the others from the last used.
fn folders_by_title(game: &Identity) -> Vec<PathBuf> {
    let id_of = |folder: &str| Identity::of_title(folder).id();
    let exact = name::portable(&game.title);
    let names = fs::read_dir(data_folder()).into_iter().flatten().flatten();
    let names = names.filter_map(|entry| entry.file_name().into_string().ok());
    let mut names: Vec<String> = names.filter(|name| id_of(name) == id_of(&exact)).collect();
    let last_used = |name: &str| fs::metadata(data_folder().join(name)).and_then(|found| found.modified()).ok();
    names.sort_by_cached_key(|name| Reverse((*name == exact, last_used(name), name.clone())));
    names.iter().map(|name| data_folder().join(name)).collect()
}

/// Copies each save that `folder` lacks, once. Nothing in `source` changes.
fn import(source: &Path, folder: &Path) -> io::Result<()> {
    let mut imported = fs::read(folder.join(IMPORTED)).unwrap_or_default();
    let line = format!("{source:?}\n").into_bytes();
    if imported.split_inclusive(|&byte| byte == b'\n').any(|done| done == line) {
        return Ok(());
    }
    let entries = fs::read_dir(source).into_iter().flatten().flatten();
    let files = entries.filter(|entry| fs::metadata(entry.path()).is_ok_and(|found| found.is_file()));
    let names = files.filter_map(|entry| entry.file_name().into_string().ok());
    let names: Vec<String> = names.filter(|file| name::belongs_to_save(file)).collect();
    if names.is_empty() {
        return Ok(());
    }
    fs::create_dir_all(folder)?;
    let _lock = platform::lock_saves(folder);
    for name in names.iter().filter(|name| fs::metadata(folder.join(name)).is_err()) {
        let mut copy = file::Draft::create(&folder.join(name))?;
        io::copy(&mut fs::File::open(source.join(name))?, &mut copy)?;
        copy.commit()?;
    }
    imported.extend(line);
    file::replace(&folder.join(IMPORTED), &imported)
}
