//! Why a call failed, and the exit status that goes with it.

use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

use truetick::Error;

pub enum Failure {
    /// A file cannot be read, understood or written.
    File(String),
    /// The arguments are wrong, or ask for something that the file does not have.
    Call(String),
    /// Standard output cannot be written.
    Output(io::Error),
}

impl Failure {
    pub fn io(path: &Path, cause: io::Error) -> Self {
        Self::File(format!("{}: {cause}", path.display()))
    }

    pub fn report(self) -> ExitCode {
        let (status, message) = match self {
            // Whoever reads the pipe, such as `head`, has all that it wants.
            Self::Output(cause) if cause.kind() == io::ErrorKind::BrokenPipe => return ExitCode::SUCCESS,
            Self::Output(cause) => (1, format!("cannot write to standard output: {cause}")),
            Self::File(message) => (1, message),
            Self::Call(message) => (2, message),
        };
        // `eprintln!` would panic if standard error is closed.
        let _ = writeln!(io::stderr(), "error: {message}");
        ExitCode::from(status)
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        match error {
            Error::Invalid { .. } | Error::Usage { .. } | Error::UnknownName { .. } => Self::Call(error.to_string()),
            _ => Self::File(error.to_string()),
        }
    }
}

impl From<io::Error> for Failure {
    fn from(cause: io::Error) -> Self {
        Self::Output(cause)
    }
}
