//! Zips and tarballs. Each bears a mark, so that the command knows which it may replace.

use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::path::Path;
use std::time::SystemTime;

use flate2::read::GzDecoder;
use flate2::{Compression, GzBuilder};
use indicatif::ProgressBar;
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use super::{Content, Files, draft};
use crate::failure::Failure;
use crate::progress;

const MARK: &str = "Made by truetick";

/// Fails if there is something at `path` that this command has not made.
pub fn check_archive_place(path: &Path) -> Result<(), Failure> {
    if path.symlink_metadata().is_err() || is_ours(path) {
        return Ok(());
    }
    Err(Failure::Call(format!(
        "{} was not made by this command, so it is not replaced; give another --out",
        path.display()
    )))
}

/// It is a zip if `path` ends so, and otherwise a tarball.
pub fn write_archive(files: &Files, path: &Path) -> Result<(), Failure> {
    check_archive_place(path)?;
    let bar = progress::bar(files.0.len() as u64, "files");
    draft::replace(path, |out| if is_zip(path) { write_zip(files, out, &bar) } else { write_tar(files, out, &bar) })
}

fn is_zip(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ending == "zip")
}

fn is_ours(path: &Path) -> bool {
    let Some(file) = path.is_file().then(|| File::open(path).ok()).flatten() else { return false };
    if !is_zip(path) {
        return GzDecoder::new(file).header().and_then(|header| header.comment()) == Some(MARK.as_bytes());
    }
    let is_site =
        |zip: &ZipArchive<File>| ["game.json", "assets.bin"].iter().all(|name| zip.index_for_name(name).is_some());
    ZipArchive::new(file).is_ok_and(|zip| zip.comment() == MARK.as_bytes() || is_site(&zip))
}

/// Its bytes, their number and its Unix mode.
fn open(content: &Content) -> io::Result<(Box<dyn Read + '_>, u64, u32)> {
    Ok(match content {
        Content::Bytes(bytes) => (Box::new(&bytes[..]), bytes.len() as u64, 0o644),
        Content::Program(bytes) => (Box::new(&bytes[..]), bytes.len() as u64, 0o755),
        Content::Copy(path) => {
            let file = File::open(path).map_err(|cause| io::Error::other(format!("{}: {cause}", path.display())))?;
            let length = file.metadata()?.len();
            (Box::new(file.take(length)), length, 0o644)
        }
    })
}

fn write_zip(files: &Files, out: impl Write + Seek, bar: &ProgressBar) -> io::Result<()> {
    let mut zip = ZipWriter::new(out);
    zip.set_comment(MARK)?;
    for (path, content) in bar.wrap_iter(files.0.iter()) {
        let (mut bytes, length, mode) = open(content)?;
        zip.start_file(path, SimpleFileOptions::default().unix_permissions(mode).large_file(length >= 1 << 31))?;
        io::copy(&mut bytes, &mut zip)?;
    }
    zip.finish()?.flush()
}

fn write_tar(files: &Files, out: impl Write, bar: &ProgressBar) -> io::Result<()> {
    let mut tar = tar::Builder::new(GzBuilder::new().comment(MARK).write(out, Compression::default()));
    let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs();
    for (path, content) in bar.wrap_iter(files.0.iter()) {
        let (bytes, length, mode) = open(content)?;
        let mut header = tar::Header::new_gnu();
        header.set_size(length);
        header.set_mode(mode);
        header.set_mtime(now);
        header.set_uid(0);
        header.set_gid(0);
        tar.append_data(&mut header, path, bytes)?;
    }
    tar.into_inner()?.finish()?.flush()
}
