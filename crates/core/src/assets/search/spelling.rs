//! Paths that are wrong only in their case or their slashes. Windows and macOS forgive that; other sources do not.

use std::path::{Path, PathBuf};

use crate::assets::source::Source;

/// The file that a forgiving disk would have found at `place`.
pub(super) fn near_miss(source: &dyn Source, place: &Path) -> Option<PathBuf> {
    let place = PathBuf::from(place.to_str()?.replace('\\', "/"));
    let start = place.ancestors().find(|start| source.kind(start).is_some())?;
    place.strip_prefix(start).ok()?.iter().try_fold(start.to_owned(), |folder, name| {
        let name = name.to_str()?.to_lowercase();
        let is_alike = |path: &PathBuf| path.file_name().is_some_and(|it| it.to_string_lossy().to_lowercase() == name);
        source.list(&folder).ok()?.into_iter().filter(is_alike).min()
    })
}

/// How to write `asked`, if it led to `canonical` only because the disk forgave it.
pub(super) fn forgiven(asked: &Path, canonical: &Path) -> Option<String> {
    let written = asked.to_str().filter(|_| asked.is_relative())?;
    let canonical = canonical.to_str()?.replace('\\', "/");
    let names: Vec<&str> = canonical.split('/').collect();
    let right = names[names.len().checked_sub(written.split(['/', '\\']).count())?..].join("/");
    (right != written && right.to_lowercase() == written.replace('\\', "/").to_lowercase()).then_some(right)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_path_that_only_a_forgiving_disk_finds_is_given_its_right_spelling() {
        let right = |asked: &str, canonical: &str| forgiven(asked.as_ref(), canonical.as_ref());
        assert_eq!(right("Art/Hero.png", "/game/assets/art/hero.png").as_deref(), Some("art/hero.png"));
        assert_eq!(right("art\\hero.png", r"\\?\C:\game\assets\art\hero.png").as_deref(), Some("art/hero.png"));
        for asked in ["art/hero.png", "link.png", "x/../art/hero.png", "./art/hero.png", "/Game/assets/art/hero.png"] {
            assert_eq!(right(asked, "/game/assets/art/hero.png"), None, "{asked}");
        }
    }
}
