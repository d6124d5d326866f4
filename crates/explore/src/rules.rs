//! What the game's author has said about it, and the faults that it can have.

use std::any::Any;
use std::sync::Arc;

use truetick_core::Error;
use truetick_core::host::sandbox::Ending;

use crate::cell::Cell;
use crate::panics::Panic;

/// A function of the game, whose type is erased.
pub(crate) type Rule<T> = Arc<dyn Fn(&dyn Any) -> T + Send + Sync>;

#[derive(Clone, Default)]
pub(crate) struct Rules {
    pub(crate) cell: Option<Rule<Cell>>,
    pub(crate) score: Option<Rule<f64>>,
    pub(crate) goal: Option<Rule<bool>>,
    pub(crate) invariants: Vec<(String, Rule<bool>)>,
}

/// What kind of fault a [`Finding`](crate::Finding) is.
///
/// [`Report`](crate::Report) has an example.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum FindingKind {
    /// `update` panicked.
    Panic,
    /// `update` returned an error.
    Error,
    /// An invariant does not hold.
    Invariant,
    /// The state holds a NaN.
    Nan,
    /// A tick gave another checksum when it ran again.
    Desync,
    /// A tick does not end.
    Hang,
    /// The goal could not be reached from there.
    Stuck,
}

/// Faults with the same cause are one finding.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Cause {
    pub(crate) kind: FindingKind,
    /// A panic's place, an invariant's name, or the gist of a message.
    detail: String,
}

#[derive(Clone)]
pub(crate) struct Fault {
    pub(crate) cause: Cause,
    pub(crate) message: String,
}

/// Why play does not go on after a tick.
#[derive(Clone)]
pub(crate) enum Stop {
    Goal,
    Ended(Ending),
    Fault(Box<Fault>),
}

impl Rules {
    #[inline]
    pub(crate) fn judge(&self, game: &dyn Any) -> Option<Stop> {
        match self.invariants.iter().find(|(_, holds)| !holds(game)) {
            Some((name, _)) => {
                Some(Fault::new(FindingKind::Invariant, name, format!("\"{name}\" does not hold")).into())
            }
            None => self.goal.as_ref().is_some_and(|is_reached| is_reached(game)).then_some(Stop::Goal),
        }
    }
}

impl Fault {
    pub(crate) fn new(kind: FindingKind, detail: &str, message: String) -> Self {
        Self { cause: Cause { kind, detail: detail.into() }, message }
    }

    pub(crate) fn of_nan(path: &str) -> Self {
        Self::new(FindingKind::Nan, &gist(path), format!("{} is NaN", if path.is_empty() { "the state" } else { path }))
    }

    pub(crate) fn of_difference() -> Self {
        Self::new(FindingKind::Desync, "", "the same input, from the same snapshot, gave two checksums".into())
    }
}

impl From<Panic> for Fault {
    fn from(panic: Panic) -> Self {
        Self::new(FindingKind::Panic, &panic.place, panic.to_string())
    }
}

impl From<Error> for Fault {
    fn from(error: Error) -> Self {
        let message = error.to_string();
        match error {
            Error::Desync { .. } => Self { message, ..Self::of_difference() },
            _ => Self::new(FindingKind::Error, &gist(&message), message),
        }
    }
}

impl<T: Into<Fault>> From<T> for Stop {
    fn from(fault: T) -> Self {
        Self::Fault(Box::new(fault.into()))
    }
}

/// A message without its numbers and without what it quotes.
fn gist(message: &str) -> String {
    message.split('"').step_by(2).flat_map(str::chars).filter(|letter| letter.is_alphabetic()).collect()
}
