//! `truetick inspect`: what a file holds.

mod sheet;

use std::io::Write;

use clap::{Arg, ArgAction, ArgMatches, Command};

use crate::failure::Failure;
use crate::input::{self, Input};

pub fn command() -> Command {
    Command::new("inspect")
        .about("Lists what a file holds")
        .arg(input::arg("A sheet or an image"))
        .arg(Arg::new("json").long("json").action(ArgAction::SetTrue).help("Print JSON, for scripts"))
}

pub fn run(matches: &ArgMatches, out: &mut dyn Write) -> Result<(), Failure> {
    match (input::load(matches)?, matches.get_flag("json")) {
        (Input::Sheet(found), true) => Ok(writeln!(out, "{}", sheet::json(&found)?)?),
        (Input::Sheet(found), false) => sheet::text(&found, out),
    }
}
