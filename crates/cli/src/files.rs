//! The files that go into a site or an archive.

mod archive;
mod draft;

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fs;
use std::io::{self, Write};
use std::path::{Component, Path, PathBuf};

use truetick::Embedded;

pub use self::archive::{check_archive_place, write_archive};
use crate::failure::Failure;

/// Deeper than this, a link leads round in a circle.
const DEEPEST: usize = 32;

/// By their paths, which have `/` between folders.
#[derive(Default)]
pub struct Files(pub BTreeMap<String, Content>);

pub enum Content {
    Bytes(Vec<u8>),
    /// Bytes that may be run.
    Program(Vec<u8>),
    /// It is read only when it is written, since a game's assets may not fit in memory.
    Copy(PathBuf),
}

impl Content {
    pub fn read(&self) -> Result<Cow<'_, [u8]>, Failure> {
        match self {
            Self::Bytes(bytes) | Self::Program(bytes) => Ok(bytes.into()),
            Self::Copy(path) => Ok(read(path)?.into()),
        }
    }
}

impl Files {
    pub fn add(&mut self, path: &str, bytes: impl Into<Vec<u8>>) {
        self.0.insert(path.to_owned(), Content::Bytes(bytes.into()));
    }

    /// Adds what lies at `place` under `path`. Hidden files and editors' backups are left out.
    pub fn add_folder(&mut self, path: &str, place: &Path) -> Result<(), Failure> {
        let failed = |cause| Failure::io(place, cause);
        let found = fs::metadata(place).map_err(failed)?;
        if found.is_file() {
            self.0.insert(path.to_owned(), Content::Copy(place.to_owned()));
        } else if path.matches('/').count() > DEEPEST {
            return Err(failed(io::Error::other(format!("folders nest more than {DEEPEST} deep"))));
        } else if found.is_dir() {
            for entry in fs::read_dir(place).map_err(failed)? {
                let name = entry.map_err(failed)?.file_name();
                if !Embedded::leaves_out(&name.to_string_lossy()) {
                    self.add_folder(&inner_path(&Path::new(path).join(&name))?, &place.join(&name))?;
                }
            }
        }
        Ok(())
    }

    /// The same files, in that `folder`.
    pub fn inside(self, folder: &str) -> Self {
        Self(self.0.into_iter().map(|(path, content)| (format!("{folder}/{path}"), content)).collect())
    }

    /// Other files in `folder` stay.
    pub fn write_to(&self, folder: &Path) -> Result<(), Failure> {
        for (path, content) in &self.0 {
            let bytes = content.read()?;
            draft::replace(&folder.join(path), |file| file.write_all(&bytes))?;
        }
        Ok(())
    }
}

pub fn read(path: &Path) -> Result<Vec<u8>, Failure> {
    fs::read(path).map_err(|cause| Failure::io(path, cause))
}

/// A `path` that must lie inside the package, with `/` between its folders.
pub fn inner_path(path: &Path) -> Result<String, Failure> {
    let refuse = |cause: &str| Failure::Call(format!("{}: {cause}", path.display()));
    let names = path.components().filter(|part| *part != Component::CurDir).map(|part| match part {
        Component::Normal(name) => name.to_str().ok_or_else(|| refuse("its name is not Unicode")),
        _ => Err(refuse("give a path inside the package")),
    });
    Ok(names.collect::<Result<Vec<_>, _>>()?.join("/"))
}

/// `path` from the root, with no link and no `..`. It need not exist.
pub fn resolved(path: &Path) -> PathBuf {
    let mut whole = PathBuf::new();
    for part in std::path::absolute(path).unwrap_or_default().components() {
        match part {
            Component::ParentDir => _ = whole.pop(),
            name => whole.push(name),
        }
        whole = fs::canonicalize(&whole).unwrap_or(whole);
    }
    whole
}
