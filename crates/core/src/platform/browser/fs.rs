//! As much of `std::fs` as the library uses, over the files of `fs.js`. A folder exists once it has held a file.

use std::ffi::OsString;
use std::io::{self, Cursor, ErrorKind, Read, Seek, SeekFrom, Write};
use std::path::{Component, Path, PathBuf};
use std::time::SystemTime;

mod js {
    use wasm_bindgen::prelude::*;

    #[wasm_bindgen(module = "/src/platform/browser/fs.js")]
    extern "C" {
        pub(super) type Content;
        pub(super) fn find(path: &str) -> Option<Content>;
        #[wasm_bindgen(js_name = isFolder)]
        pub(super) fn is_folder(path: &str) -> bool;
        #[wasm_bindgen(js_name = readSaves)]
        pub(super) fn read_saves();
        pub(super) fn list(folder: &str) -> Vec<String>;
        pub(super) fn create(path: &str) -> Content;
        pub(super) fn length(content: &Content) -> f64;
        pub(super) fn bytes(content: &Content) -> Vec<u8>;
        pub(super) fn append(content: &Content, more: &[u8]);
        pub(super) fn truncate(content: &Content, length: f64);
        #[wasm_bindgen(catch)]
        pub(super) fn rename(from: &str, to: &str) -> Result<(), Exception>;
        #[wasm_bindgen(catch)]
        pub(super) fn remove(path: &str) -> Result<(), Exception>;

        pub(super) type Exception;
        #[wasm_bindgen(method, getter)]
        pub(super) fn message(this: &Exception) -> String;
    }
}

pub(crate) struct File(Access);

enum Access {
    Reading(Cursor<Vec<u8>>),
    Writing(js::Content),
}

impl File {
    pub(crate) fn open(path: impl AsRef<Path>) -> io::Result<Self> {
        read(path).map(|bytes| Self(Access::Reading(Cursor::new(bytes))))
    }

    pub(crate) fn create(path: impl AsRef<Path>) -> io::Result<Self> {
        Ok(Self(Access::Writing(js::create(&resolve(path)))))
    }

    pub(crate) fn sync_all(&self) -> io::Result<()> {
        Ok(())
    }

    pub(crate) fn set_len(&self, length: u64) -> io::Result<()> {
        let Access::Writing(content) = &self.0 else { return Err(ErrorKind::PermissionDenied.into()) };
        js::truncate(content, length as f64);
        Ok(())
    }
}

/// What is written always goes to the end.
impl Seek for File {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        match &mut self.0 {
            Access::Reading(bytes) => bytes.seek(to),
            Access::Writing(content) => Ok(js::length(content) as u64),
        }
    }
}

impl Read for File {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let Access::Reading(bytes) = &mut self.0 else { return Err(ErrorKind::PermissionDenied.into()) };
        bytes.read(buffer)
    }
}

impl Write for File {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let Access::Writing(content) = &self.0 else { return Err(ErrorKind::PermissionDenied.into()) };
        js::append(content, bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

pub(crate) struct Metadata {
    /// `None` for a folder.
    length: Option<u64>,
}

impl Metadata {
    pub(crate) fn is_file(&self) -> bool {
        self.length.is_some()
    }

    pub(crate) fn is_dir(&self) -> bool {
        self.length.is_none()
    }

    pub(crate) fn len(&self) -> u64 {
        self.length.unwrap_or(0)
    }

    pub(crate) fn modified(&self) -> io::Result<SystemTime> {
        Err(ErrorKind::Unsupported.into())
    }
}

pub(crate) struct DirEntry(PathBuf);

impl DirEntry {
    pub(crate) fn path(&self) -> PathBuf {
        self.0.clone()
    }

    pub(crate) fn file_name(&self) -> OsString {
        self.0.file_name().unwrap_or_default().to_owned()
    }

    pub(crate) fn metadata(&self) -> io::Result<Metadata> {
        metadata(&self.0)
    }
}

pub(crate) fn metadata(path: impl AsRef<Path>) -> io::Result<Metadata> {
    let path = resolve(path);
    match js::find(&path) {
        Some(content) => Ok(Metadata { length: Some(js::length(&content) as u64) }),
        None if js::is_folder(&path) => Ok(Metadata { length: None }),
        None => Err(ErrorKind::NotFound.into()),
    }
}

pub(crate) fn canonicalize(path: impl AsRef<Path>) -> io::Result<PathBuf> {
    metadata(&path).map(|_| resolve(path).into())
}

pub(crate) fn read(path: impl AsRef<Path>) -> io::Result<Vec<u8>> {
    Ok(js::bytes(&js::find(&resolve(path)).ok_or(ErrorKind::NotFound)?))
}

pub(crate) fn read_dir(folder: impl AsRef<Path>) -> io::Result<impl Iterator<Item = io::Result<DirEntry>>> {
    let folder = folder.as_ref().to_owned();
    if metadata(&folder)?.is_file() {
        return Err(ErrorKind::NotADirectory.into());
    }
    Ok(js::list(&resolve(&folder)).into_iter().map(move |name| Ok(DirEntry(folder.join(name)))))
}

pub(super) fn read_saves_again() {
    js::read_saves();
}

pub(crate) fn create_dir_all(_: &Path) -> io::Result<()> {
    Ok(())
}

pub(crate) fn rename(from: &Path, to: &Path) -> io::Result<()> {
    metadata(from)?;
    js::rename(&resolve(from), &resolve(to)).map_err(|refusal| io::Error::other(refusal.message()))
}

pub(crate) fn remove_file(path: impl AsRef<Path>) -> io::Result<()> {
    metadata(&path)?;
    js::remove(&resolve(path)).map_err(|refusal| io::Error::other(refusal.message()))
}

/// From the root, which is also the working folder, and with no `..`.
fn resolve(path: impl AsRef<Path>) -> String {
    let mut resolved = PathBuf::from("/");
    for part in path.as_ref().components() {
        match part {
            Component::Normal(name) => resolved.push(name),
            Component::ParentDir => _ = resolved.pop(),
            _ => {}
        }
    }
    resolved.to_string_lossy().into_owned()
}
