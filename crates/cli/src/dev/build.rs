//! Builds a game with cargo, and tells when one of its sources has changed since.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::fs;
use std::io::{self, BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::SystemTime;

use serde::Deserialize;

use crate::failure::Failure;

pub struct Builder {
    flags: Vec<OsString>,
    /// Every source that a build has named, and its folder, which changes when a file is added or renamed.
    watched: BTreeSet<PathBuf>,
    started: SystemTime,
}

#[derive(Deserialize)]
pub struct Program {
    pub executable: PathBuf,
    /// Cargo has had nothing to do for it.
    #[serde(rename = "fresh")]
    pub is_fresh: bool,
    manifest_path: PathBuf,
}

#[derive(Deserialize)]
struct Report {
    message: Diagnostic,
    manifest_path: PathBuf,
}

#[derive(Deserialize)]
struct Diagnostic {
    level: String,
    rendered: String,
    spans: Vec<Span>,
}

#[derive(Deserialize)]
struct Span {
    /// From the workspace's folder.
    file_name: PathBuf,
}

impl Program {
    pub fn package(&self) -> &Path {
        self.manifest_path.parent().unwrap_or(Path::new(""))
    }
}

impl Builder {
    pub fn new(flags: Vec<OsString>) -> Self {
        Self { flags, watched: BTreeSet::new(), started: SystemTime::now() }
    }

    /// The inner error is the compiler's first. All that it says goes to the terminal too.
    pub fn build(&mut self) -> Result<Result<Program, String>, Failure> {
        self.started = SystemTime::now();
        let cannot_run = |cause| Failure::File(format!("cannot run cargo: {cause}"));
        let mut cargo = Command::new("cargo");
        cargo.args(["build", "--message-format=json"]).args(&self.flags).stdout(Stdio::piped());
        let mut cargo = cargo.spawn().map_err(cannot_run)?;
        let (mut programs, mut first_error) = (Vec::<Program>::new(), None);
        for line in cargo.stdout.take().into_iter().flat_map(|out| BufReader::new(out).lines().map_while(Result::ok)) {
            programs.extend(serde_json::from_str(&line));
            let Ok(Report { message, manifest_path }) = serde_json::from_str(&line) else { continue };
            let _ = write!(io::stderr(), "{}", message.rendered);
            // A new file that has never compiled is in no list of sources.
            for span in &message.spans {
                let mut places = manifest_path.ancestors().map(|folder| folder.join(&span.file_name));
                places.find(|path| path.is_file()).into_iter().for_each(|path| self.watch(path));
            }
            first_error = first_error.or((message.level == "error").then_some(message.rendered));
        }
        if !cargo.wait().map_err(cannot_run)?.success() {
            return Ok(Err(first_error.unwrap_or("The build has failed: see the terminal.".into()).trim_end().into()));
        }
        let [program] = <[_; 1]>::try_from(programs).map_err(|programs| {
            Failure::Call(format!("that builds {} programs; choose one with --bin or --example", programs.len()))
        })?;
        let listing = fs::read_to_string(program.executable.with_extension("d")).unwrap_or_default();
        sources(&listing).into_iter().chain([program.manifest_path.clone()]).for_each(|path| self.watch(path));
        Ok(Ok(program))
    }

    pub fn is_outdated(&self) -> bool {
        // A file from the future would otherwise be built without end.
        let since = self.started..SystemTime::now();
        self.watched
            .iter()
            .any(|path| fs::metadata(path).and_then(|file| file.modified()).is_ok_and(|time| since.contains(&time)))
    }

    fn watch(&mut self, path: PathBuf) {
        self.watched.extend(path.parent().map(Path::to_owned));
        self.watched.insert(path);
    }
}

/// The files in cargo's `listing`, which is a rule for `make`.
fn sources(listing: &str) -> Vec<PathBuf> {
    let names = listing.split_once(": ").map_or("", |(_, names)| names.trim_end()).replace("\\ ", "\0");
    names.split(' ').filter(|name| !name.is_empty()).map(|name| name.replace('\0', " ").into()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_listing_may_have_spaces_and_drives_in_its_paths() {
        let found = sources("C:\\My\\ game\\a.exe: C:\\My\\ game\\main.rs /b.rs\r\n");
        assert_eq!(found, [Path::new("C:\\My game\\main.rs"), Path::new("/b.rs")]);
    }
}
