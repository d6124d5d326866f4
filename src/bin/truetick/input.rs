//! The file that a call names: the one place that decides what kind it is.

use std::path::{Path, PathBuf};

use clap::{Arg, ArgMatches, value_parser};
use truetick::{Assets, Sheet};

use crate::failure::Failure;
use crate::progress;

pub enum Input {
    Sheet(Sheet),
}

pub fn arg(help: &'static str) -> Arg {
    Arg::new("file").value_name("FILE").required(true).value_parser(value_parser!(PathBuf)).help(help)
}

pub fn path(matches: &ArgMatches) -> &Path {
    matches.get_one::<PathBuf>("file").expect("clap requires it")
}

pub fn load(matches: &ArgMatches) -> Result<Input, Failure> {
    // A relative path would be looked for beside the executable too.
    let path = std::path::absolute(path(matches)).map_err(|cause| Failure::File(cause.to_string()))?;
    let _spinner = progress::spinner("loading");
    Ok(Input::Sheet(Assets::new("").load(path)?))
}
