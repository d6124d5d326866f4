//! What a search has found.

use std::fmt;
use std::path::Path;

use rustc_hash::FxHashMap;
use truetick_core::Error;
use truetick_core::error::printable;
use truetick_core::host::sandbox::{Blueprint, RecordingBytes};

use crate::rules::FindingKind;

/// What [`ExplorerOn::run`](crate::ExplorerOn::run) has found. As text it is a line for each finding.
///
/// ```
/// # use {truetick_core::*, truetick_explore::*};
/// fn keep_faults(report: &Report) -> Result<(), Error> {
///     let panics = report.findings().iter().filter(|finding| finding.kind() == FindingKind::Panic);
///     for (index, finding) in panics.enumerate() {
///         println!("{}", finding.message());
///         finding.route().save(format!("panic-{index}.replay"))?;
///     }
///     Ok(())
/// }
/// ```
#[derive(Clone)]
pub struct Report {
    pub(crate) findings: Vec<Finding>,
    pub(crate) goal: Option<Route>,
    pub(crate) has_goal: bool,
    pub(crate) ticks: u64,
    pub(crate) goal_after: Option<u64>,
    pub(crate) places: Vec<Place>,
    /// The paths of the fields that places stand for.
    pub(crate) field_names: FxHashMap<u64, String>,
    pub(crate) blueprint: Blueprint,
    pub(crate) save_picture: fn(&Blueprint, &Path, &Path) -> Result<(), Error>,
}

/// One fault of the game, with the way to it.
///
/// [`Report`] has an example.
#[derive(Clone, Debug, PartialEq)]
pub struct Finding {
    pub(crate) kind: FindingKind,
    pub(crate) message: String,
    pub(crate) route: Route,
}

/// A way through the game from its start.
///
/// [`Report`] has an example.
#[derive(Clone, Debug, PartialEq)]
pub struct Route {
    pub(crate) recording: RecordingBytes,
    pub(crate) ticks: u64,
    pub(crate) found_ticks: u64,
    pub(crate) presses: usize,
}

/// A cell that the search has been in.
///
/// ```
/// # use {truetick_core::*, truetick_explore::*};
/// fn most_visited(report: &Report) -> Option<&[i32]> {
///     report.places().iter().max_by_key(|place| place.visits()).map(Place::numbers)
/// }
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Place {
    pub(crate) field: u64,
    pub(crate) numbers: Vec<i32>,
    pub(crate) visits: u64,
    pub(crate) found_after: u64,
}

impl Report {
    /// One for each cause, in the order of their kinds.
    pub fn findings(&self) -> &[Finding] {
        &self.findings
    }

    /// The way to the goal, if it was reached.
    pub fn goal(&self) -> Option<&Route> {
        self.goal.as_ref()
    }

    /// How many ticks the search has played: its budget, unless hangs have ended it.
    pub fn ticks(&self) -> u64 {
        self.ticks
    }

    /// How many ticks the search had played when it first reached the goal.
    pub fn ticks_to_goal(&self) -> Option<u64> {
        self.goal_after
    }

    /// The cells that it has been in, in the order in which it found them.
    pub fn places(&self) -> &[Place] {
        &self.places
    }
}

impl Finding {
    /// What kind of fault it is.
    pub fn kind(&self) -> FindingKind {
        self.kind
    }

    /// What went wrong, and where.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// A short route whose last tick shows it.
    pub fn route(&self) -> &Route {
        &self.route
    }
}

impl Route {
    /// How many ticks its recording has, with those of a recording that the search started from.
    pub fn ticks(&self) -> u64 {
        self.ticks
    }

    /// How many it had before it was shrunk.
    pub fn ticks_as_found(&self) -> u64 {
        self.found_ticks
    }

    /// How many times the explorer presses something on it.
    pub fn presses(&self) -> usize {
        self.presses
    }

    /// Writes it as an ordinary recording, for `--replay` and `Config::replay`. It fails if the file cannot be written, or
    /// is no recording.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        self.recording.save(path.as_ref())
    }
}

impl Place {
    /// The first six whole numbers that its `cell` is made of.
    pub fn numbers(&self) -> &[i32] {
        &self.numbers
    }

    /// How often the game came into it.
    pub fn visits(&self) -> u64 {
        self.visits
    }

    /// How many ticks the search had played when it found it.
    pub fn found_after(&self) -> u64 {
        self.found_after
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.summary())?;
        self.findings
            .iter()
            .try_for_each(|Finding { kind, message, route }| write!(f, "\n{kind:?} ({route}): {}", printable(message)))
    }
}

impl fmt::Debug for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl fmt::Display for Route {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}, {}", counted(self.ticks, "tick", "ticks"), counted(self.presses as u64, "press", "presses"))
    }
}

impl Report {
    pub(crate) fn summary(&self) -> String {
        let (ticks, cells) = (counted(self.ticks, "tick", "ticks"), counted(self.places.len() as u64, "cell", "cells"));
        let goal = match &self.goal {
            Some(route) => format!(" The goal was reached ({route})."),
            None if self.has_goal => " The goal was not reached.".into(),
            None => String::new(),
        };
        format!("{} in {ticks} and {cells}.{goal}", counted(self.findings.len() as u64, "finding", "findings"))
    }
}

pub(crate) fn counted(count: u64, one: &str, many: &str) -> String {
    format!("{count} {}", if count == 1 { one } else { many })
}
