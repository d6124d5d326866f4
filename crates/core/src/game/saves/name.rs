//! Names that stay in their folder, and mean the same on every system.

use crate::error::Error;
use crate::limits::SAVE_NAME_BYTES;

const ENDING: &str = ".json";

pub(in crate::game) fn check(name: &str) -> Result<(), Error> {
    let cause = if name.is_empty() {
        "it is empty".into()
    } else if let Some(sign) = name.chars().find(|&sign| is_forbidden(sign)) {
        format!("it holds {sign:?}")
    } else if name.trim_matches(['.', ' ']) != name {
        "it starts or ends with a dot or a space".into()
    } else if is_device(name) {
        "on Windows that is a device".into()
    } else if let Err(cause) = SAVE_NAME_BYTES.check(name.len() as u64) {
        cause
    } else {
        return Ok(());
    };
    Err(Error::invalid(format!("{name:?} cannot name a save: {cause}")))
}

pub(in crate::game) fn file(name: &str) -> String {
    format!("{name}{ENDING}")
}

/// `None` if that is not the file of a save.
pub(super) fn of_file(file: &str) -> Option<&str> {
    file.strip_suffix(ENDING).filter(|name| check(name).is_ok())
}

/// Whether that is the file of a save, its fallback or a copy that was kept.
pub(super) fn belongs_to_save(file: &str) -> bool {
    of_file(file).or_else(|| of_file(file.rsplit_once('.')?.0)).is_some()
}

/// The name of the folder of the game with that `id`. Players' saves are found by it, so it may never change.
pub(super) fn folder(id: &str) -> String {
    let name = portable(id);
    if name == id { name } else { format!("{name}-{:08x}", crc32fast::hash(id.as_bytes())) }
}

/// `title` as a name that every system allows. Several titles may give the same one.
pub(super) fn portable(title: &str) -> String {
    let title = title.replace(is_forbidden, "_");
    let name = title[..title.floor_char_boundary(SAVE_NAME_BYTES.most as usize)].trim_matches(['.', ' ']);
    if name.is_empty() || is_device(name) { format!("_{name}") } else { name.into() }
}

fn is_forbidden(sign: char) -> bool {
    sign.is_control() || "/\\:*?\"<>|".contains(sign)
}

/// Windows takes these for devices, whatever ending follows.
fn is_device(name: &str) -> bool {
    let stem = name.split('.').next().unwrap_or(name).trim_end().to_ascii_uppercase();
    let port = stem.strip_prefix("COM").or(stem.strip_prefix("LPT"));
    let is_port = port.is_some_and(|rest| rest.chars().count() == 1 && rest.chars().all(char::is_numeric));
    is_port || ["CON", "PRN", "AUX", "NUL", "CONIN$", "CONOUT$"].contains(&&*stem)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_title_gives_one_folder_that_every_system_allows() {
        let long = "é".repeat(80);
        let cases = [("Lantern", "Lantern"), ("Fox 2: A/B?", "Fox 2_ A_B_"), ("..", "_"), ("", "_"), ("nul", "_nul")];
        for (title, folder) in cases.into_iter().chain([(&*long, &long[..100])]) {
            assert_eq!(portable(title), folder);
        }
        assert_eq!(["Fox Run", "Fox: Run"].map(folder), ["Fox Run", "Fox_ Run-cc869388"]);
    }
}
