//! Writing a file under a temporary name.

use std::fs::{self, File};
use std::io::{self, BufWriter};
use std::path::Path;

use crate::failure::Failure;

/// An older file at `path` stays whole until the new one is.
pub fn replace(path: &Path, write: impl FnOnce(&mut BufWriter<File>) -> io::Result<()>) -> Result<(), Failure> {
    let attempt = || {
        let folder = std::path::absolute(path)?.with_file_name("");
        fs::create_dir_all(&folder)?;
        let (file, draft) = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?.into_parts();
        let mut file = BufWriter::new(file);
        write(&mut file)?;
        file.into_inner()?.sync_all()?;
        Ok(draft.persist(path)?)
    };
    attempt().map_err(|cause| Failure::io(path, cause))
}
