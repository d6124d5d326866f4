//! The `truetick` command. Each subcommand has a file, with its `command` and its `run`.

mod dev;
mod failure;
mod files;
mod flatten;
mod input;
mod inspect;
mod new;
mod package;
mod progress;
mod render;
mod rustc;
mod sample;
mod serve;
mod ship;
mod skeleton;
mod tools;
mod view;
mod web;

use std::io::{self, BufWriter, Write};
use std::process::ExitCode;

use clap::{ArgMatches, Command};

use failure::Failure;

/// Results go to the writer, which is standard output.
type Run = fn(&ArgMatches, &mut dyn Write) -> Result<(), Failure>;

fn main() -> ExitCode {
    if let Some(status) = rustc::run_as_wrapper() {
        return status;
    }
    env_logger::init_from_env(env_logger::Env::default().default_filter_or("truetick=warn"));
    let subcommands: Vec<(Command, Run)> = vec![
        (new::command(), new::run),
        (dev::command(), dev::run),
        (ship::command(), ship::run),
        (serve::command(), serve::run),
        (inspect::command(), inspect::run),
        (render::command(), render::run),
        (flatten::command(), flatten::run),
        (sample::command(), sample::run),
        (view::command(), view::run),
        (web::command(), web::run),
    ];
    let matches = Command::new("truetick")
        .version(env!("CARGO_PKG_VERSION"))
        .about("Starts a game, runs it while it is edited, ships it, and looks into its files")
        .after_help("The exit status is 0 on success, 1 for a bad file and 2 for a bad call.")
        .subcommand_required(true)
        .arg_required_else_help(true)
        .subcommands(subcommands.iter().map(|(command, _)| command.clone()))
        .get_matches();
    let mut out = BufWriter::new(io::stdout().lock());
    let result = subcommands.iter().try_for_each(|(command, run)| {
        matches.subcommand_matches(command.get_name()).map_or(Ok(()), |matches| run(matches, &mut out))
    });
    let flushed = out.flush().map_err(Failure::from);
    result.and(flushed).map_or_else(Failure::report, |()| ExitCode::SUCCESS)
}
