//! `--explore`: a search with no rules, its progress on the terminal, and its report in a folder.

use std::io::{self, Write};
use std::path::PathBuf;
use std::time::Duration;

use truetick_core::Error;
use truetick_core::host::Devices;
use truetick_core::host::sandbox::Blueprint;

use crate::explorer::Options;
use crate::page::check_unused;
use crate::report::counted;
use crate::search::Progress;

const TELL_EVERY: Duration = Duration::from_secs(1);

/// Does what `--explore` asks. With no `folder` the report goes to the first of `explore-1`, `explore-2` and so on that
/// does not exist. It fails if there is a finding, so that the process does.
pub fn run_from_flags<D: Devices>(blueprint: Blueprint, ticks: u64, folder: Option<PathBuf>) -> Result<(), Error> {
    let unused = || (1..=u32::MAX).map(|number| PathBuf::from(format!("explore-{number}"))).find(|path| !path.exists());
    folder.as_deref().map_or(Ok(()), check_unused)?;
    let (mut options, mut next) = (Options::default(), TELL_EVERY);
    options.on_progress = Box::new(move |progress| {
        if progress.elapsed >= next || progress.ticks >= ticks {
            next = progress.elapsed + TELL_EVERY;
            let _ = writeln!(io::stderr(), "{progress}");
        }
    });
    let report = options.run::<D>(blueprint, ticks)?;
    let _ = writeln!(io::stdout(), "{report}");
    let folder = folder.or_else(unused).unwrap_or_default();
    report.save(&folder)?;
    let page = folder.join("index.html");
    match report.findings().len() {
        0 => _ = writeln!(io::stdout(), "The report is {}", page.display()),
        count => {
            return Err(Error::invalid(format!(
                "{}; see {}",
                counted(count as u64, "finding", "findings"),
                page.display()
            )));
        }
    }
    Ok(())
}

impl std::fmt::Display for Progress {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let (speed, findings) = (self.ticks as f64 / self.elapsed.as_secs_f64(), self.findings as u64);
        let (cells, findings) = (counted(self.cells as u64, "cell", "cells"), counted(findings, "finding", "findings"));
        write!(f, "{} ticks, {speed:.0} a second, {cells}, {findings}", self.ticks)?;
        f.write_str(if self.has_goal { ", and the goal" } else { "" })
    }
}
