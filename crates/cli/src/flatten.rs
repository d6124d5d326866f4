//! `truetick flatten`: a timeline with every reference expanded.

use std::io::Write;
use std::path::PathBuf;

use clap::{Arg, ArgMatches, Command, value_parser};

use crate::failure::Failure;
use crate::input;

pub fn command() -> Command {
    let out = Arg::new("out").long("out").short('o').value_name("OUT.keys").value_parser(value_parser!(PathBuf));
    Command::new("flatten")
        .about("Writes a timeline as one file, with every reference expanded")
        .arg(input::arg("A timeline"))
        .arg(out.help("The file to write [default: standard output]"))
        .args(input::timeline_args())
}

pub fn run(matches: &ArgMatches, out: &mut dyn Write) -> Result<(), Failure> {
    let timeline = input::load_timeline(matches)?;
    let Some(path) = matches.get_one::<PathBuf>("out") else { return Ok(timeline.flatten(out)?) };
    let inserted = timeline.insertions().map(|insertion| insertion.path());
    input::refuse_to_replace(inserted.chain([input::path(matches)]), path)?;
    Ok(timeline.save_flattened(path)?)
}
