//! What can go wrong, in words that say what to do about it.
//!
//! A game's own functions return [`AppResult`], in which `?` takes any error. The engine's return [`Error`], whose message
//! names the file, the place and the cure.
//!
//! ```
//! # use truetick_core as truetick;
//! use truetick::prelude::*;
//!
//! let error = Error::unknown_name("clip", "rnu", ["idle", "run"]);
//! assert_eq!(error.to_string(), r#"no clip is named "rnu"; did you mean "run"? there are: idle, run"#);
//! ```

use std::fmt;
use std::path::{Path, PathBuf};

/// What a game's own functions return. `?` accepts any error.
///
/// ```
/// # use truetick_core::*;
/// fn level_number(name: &str) -> AppResult<u32> {
///     Ok(name.strip_prefix("level-").ok_or("That is no level.")?.parse()?)
/// }
/// assert_eq!(level_number("level-3").unwrap(), 3);
/// ```
pub type AppResult<T = ()> = Result<T, Box<dyn std::error::Error + Send + Sync>>;

/// A failure of the runtime, a file or a call. `Debug` prints the readable message, since `main` returns it.
///
/// ```
/// # use truetick_core::*;
/// let loaded = Assets::new("assets").load::<Image>("no-such-hat.png");
/// assert!(matches!(loaded, Err(Error::NotFound { .. })));
/// ```
#[derive(thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A function or a `Config` was given a value that it cannot use.
    #[error("{}", printable(cause))]
    #[non_exhaustive]
    Invalid {
        /// The value, and what is allowed.
        cause: String,
    },
    /// The command line is wrong.
    #[error("{cause}")]
    #[non_exhaustive]
    Usage {
        /// The flag, and what is wrong with it.
        cause: String,
    },
    /// An asset is in none of the places where it could be.
    #[error("cannot find {}; {}tried:{}", printable(path.display()), hint(near_miss.as_deref()), lines(tried))]
    #[non_exhaustive]
    NotFound {
        /// The path that was asked for.
        path: PathBuf,
        /// Every place that was tried.
        tried: Vec<PathBuf>,
        /// A file whose path differs only in case or in its slashes.
        near_miss: Option<PathBuf>,
    },
    /// The system refused to read or write a file.
    #[error("{}: {}", printable(path.display()), printable(source))]
    #[non_exhaustive]
    Io {
        /// The file.
        path: PathBuf,
        /// The system's reason.
        source: std::io::Error,
    },
    /// A file is damaged, of another kind, or past a limit.
    #[error("{}: {}: {}", printable(path.display()), printable(place), printable(cause))]
    #[non_exhaustive]
    BadFile {
        /// The file.
        path: PathBuf,
        /// Where in it: a line, a byte, a frame or a layer.
        place: String,
        /// What is wrong there.
        cause: String,
    },
    /// Nothing has the name that was asked for.
    #[error("no {kind} is named \"{}\"; {}", printable(name), printable(choices(name, known)))]
    #[non_exhaustive]
    UnknownName {
        /// What was looked for, such as "clip".
        kind: &'static str,
        /// The name that was asked for.
        name: String,
        /// The names that exist.
        known: Vec<String>,
    },
    /// There is no usable graphics adapter, or it cannot draw what was asked.
    #[error("{cause}")]
    #[non_exhaustive]
    Graphics {
        /// What failed, and what to install or change.
        cause: String,
    },
    /// The window cannot be opened.
    #[error("cannot open a window: {cause}")]
    #[non_exhaustive]
    Window {
        /// The system's reason.
        cause: String,
    },
    /// A replay did not go as its recording did.
    #[error("{}: the replay differs at tick {tick}: {}", printable(path.display()), printable(cause))]
    #[non_exhaustive]
    Diverged {
        /// The recording.
        path: PathBuf,
        /// The first tick that differs.
        tick: u64,
        /// What differs, and the assets that have changed.
        cause: String,
    },
    /// Two runs of one tick ended in different states: on two machines in a match, or under `--check`.
    #[error("the game differs at tick {tick}: {cause}")]
    #[non_exhaustive]
    Desync {
        /// The first tick that differs.
        tick: u64,
        /// Which runs differ, and what to look for.
        cause: String,
    },
    /// A match over the network could not begin, or go on.
    #[error("{cause}")]
    #[non_exhaustive]
    Network {
        /// What failed, or what the machines do not agree on.
        cause: String,
    },
    /// A picture is not the [`Screenshot`](crate::Screenshot) that a test expects.
    #[error("{}: {cause}", path.display())]
    #[non_exhaustive]
    Mismatch {
        /// The expected picture.
        path: PathBuf,
        /// What differs, and where to see it.
        cause: String,
    },
    /// The game's `init` or `update` returned an error of its own.
    #[error("{source}")]
    #[non_exhaustive]
    App {
        /// The game's error.
        source: Box<dyn std::error::Error + Send + Sync>,
    },
}

impl Error {
    /// A function or a `Config` was given a value that it cannot use.
    pub fn invalid(cause: impl Into<String>) -> Self {
        Self::Invalid { cause: cause.into() }
    }

    /// The graphics adapter cannot do what was asked.
    pub fn graphics(cause: impl Into<String>) -> Self {
        Self::Graphics { cause: cause.into() }
    }

    /// The window cannot be opened.
    pub fn window(cause: impl ToString) -> Self {
        Self::Window { cause: cause.to_string() }
    }

    /// A match cannot begin, or go on.
    pub fn network(cause: impl Into<String>) -> Self {
        Self::Network { cause: cause.into() }
    }

    /// Two runs of that `tick` have ended in different states.
    pub fn desync(tick: u64, cause: impl Into<String>) -> Self {
        Self::Desync { tick, cause: cause.into() }
    }

    /// The system has refused to read or write the file at `path`.
    pub fn io(path: &Path, source: std::io::Error) -> Self {
        Self::Io { path: path.to_owned(), source }
    }

    /// The file at `path` is wrong at that `place`, such as `"line 3"` or `"the layer \"Sky\""`.
    pub fn bad_file(path: &Path, place: impl fmt::Display, cause: impl fmt::Display) -> Self {
        Self::BadFile { path: path.to_owned(), place: place.to_string(), cause: cause.to_string() }
    }

    /// No thing of that `kind`, such as `"clip"`, has that `name`. The message suggests the nearest that is `known`.
    pub fn unknown_name(kind: &'static str, name: &str, known: impl IntoIterator<Item: Into<String>>) -> Self {
        Self::UnknownName { kind, name: name.to_owned(), known: known.into_iter().map(Into::into).collect() }
    }

    /// An error that reads the same, to give more than once. One of the game's own keeps only its message.
    #[must_use]
    pub fn duplicate(&self) -> Self {
        match self {
            Self::Invalid { cause } => Self::invalid(cause),
            Self::NotFound { path, tried, near_miss } => {
                Self::NotFound { path: path.clone(), tried: tried.clone(), near_miss: near_miss.clone() }
            }
            Self::Io { path, source } => Self::io(path, std::io::Error::new(source.kind(), source.to_string())),
            Self::BadFile { path, place, cause } => Self::bad_file(path, place, cause),
            Self::UnknownName { kind, name, known } => Self::unknown_name(kind, name, known),
            other => Self::App { source: other.to_string().into() },
        }
    }

    /// One of our errors that passed through the game's `?` comes back as itself.
    pub(crate) fn from_app(source: Box<dyn std::error::Error + Send + Sync>) -> Self {
        source.downcast::<Self>().map_or_else(|source| Self::App { source }, |ours| *ours)
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// `text` with each control character written out, so that a name from a file cannot steer a terminal or pose as another
/// message. A line that is indented goes on with the same message, so the break before it stays.
pub fn printable(text: impl fmt::Display) -> String {
    let escape = |sign: char| if sign.is_control() { sign.escape_debug().collect() } else { sign.to_string() };
    let text = text.to_string();
    let lines: Vec<String> = text.split("\n  ").map(|line| line.chars().map(escape).collect()).collect();
    lines.join("\n  ")
}

/// A place in a text, as errors word it. Both count from 1.
pub fn line_and_column(line: usize, column: usize) -> String {
    format!("line {line}, column {column}")
}

/// The known name that `name` is most likely a slip for.
pub fn nearest<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    const LONGEST_COMPARED: usize = 200;
    let short = |text: &str| text.chars().take(LONGEST_COMPARED).collect::<String>().to_lowercase();
    let name = short(name);
    let slips = name.chars().count() / 3 + 1;
    let scored = known.into_iter().map(|other| (strsim::osa_distance(&name, &short(other)), other));
    scored.filter(|&(distance, _)| distance <= slips).min().map(|(_, other)| other)
}

fn choices(name: &str, known: &[String]) -> String {
    const MOST_LISTED: usize = 50;
    if known.is_empty() {
        return "there are none".into();
    }
    let guess = nearest(name, known.iter().map(String::as_str));
    let guess = guess.map(|other| format!("did you mean \"{other}\"? ")).unwrap_or_default();
    let listed = known[..known.len().min(MOST_LISTED)].join(", ");
    match known.len().saturating_sub(MOST_LISTED) {
        0 => format!("{guess}there are: {listed}"),
        more => format!("{guess}there are: {listed} and {more} more"),
    }
}

fn hint(near_miss: Option<&Path>) -> String {
    let ask = |path: &Path| {
        format!("did you mean {}? Case matters, and folders are parted by /; ", printable(path.display()))
    };
    near_miss.map(ask).unwrap_or_default()
}

fn lines(paths: &[PathBuf]) -> String {
    paths.iter().map(|path| format!("\n  {}", printable(path.display()))).collect()
}
