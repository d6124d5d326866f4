//! `truetick inspect`: what a file holds.

mod map;
mod recording;
mod sheet;
mod skeleton;
mod timeline;

use std::io::Write;

use clap::{Arg, ArgAction, ArgMatches, Command};
use truetick::Recording;

use crate::failure::Failure;
use crate::input::{self, Input};

pub fn command() -> Command {
    Command::new("inspect")
        .about("Lists what a file holds")
        .arg(input::arg("A sheet, an image, a timeline, a skeleton, a map or a recording"))
        .args(input::timeline_args())
        .arg(Arg::new("json").long("json").action(ArgAction::SetTrue).help("Print JSON, for scripts"))
}

pub fn run(matches: &ArgMatches, out: &mut dyn Write) -> Result<(), Failure> {
    let path = input::path(matches);
    if Recording::is_recording(path) || path.extension().is_some_and(|ending| ending == "replay") {
        let found = Recording::open(path)?;
        return match matches.get_flag("json") {
            true => Ok(writeln!(out, "{}", recording::json(&found))?),
            false => recording::text(&found, out),
        };
    }
    match (input::load_to_read(matches)?, matches.get_flag("json")) {
        (Input::Sheet(found), true) => Ok(writeln!(out, "{}", sheet::json(&found)?)?),
        (Input::Sheet(found), false) => sheet::text(&found, out),
        (Input::Map(found), true) => Ok(writeln!(out, "{}", map::json(&found))?),
        (Input::Map(found), false) => Ok(map::text(&found, out)?),
        (Input::Skeleton(found), true) => Ok(writeln!(out, "{}", skeleton::json(&found)?)?),
        (Input::Skeleton(found), false) => skeleton::text(&found, out),
        (Input::Timeline(found), true) => Ok(timeline::json(&found, out)?),
        (Input::Timeline(found), false) => Ok(timeline::text(&found, out)?),
    }
}

/// A name from a file must not be able to steer the terminal.
fn printable(name: &str) -> String {
    name.replace(char::is_control, "\u{fffd}")
}
