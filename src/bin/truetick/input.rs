//! The file that a call names: the one place that decides what kind it is.

use std::path::{Path, PathBuf};

use clap::{Arg, ArgAction, ArgMatches, value_parser};
use truetick::{Assets, Sheet, Timeline};

use crate::failure::Failure;
use crate::progress;

pub enum Input {
    Sheet(Sheet),
    Timeline(Timeline),
}

pub fn arg(help: &'static str) -> Arg {
    Arg::new("file").value_name("FILE").required(true).value_parser(value_parser!(PathBuf)).help(help)
}

pub fn path(matches: &ArgMatches) -> &Path {
    matches.get_one::<PathBuf>("file").expect("clap requires it")
}

/// Every subcommand that loads a file has these.
pub fn timeline_args() -> [Arg; 2] {
    let folder = |dir: &str| match std::path::absolute(dir) {
        Ok(dir) if dir.is_dir() => Ok(dir),
        _ => Err("it is not a folder"),
    };
    let pack = move |pack: &str| match pack.split_once('=') {
        Some((name, dir)) if !name.is_empty() => folder(dir).map(|dir| (name.to_owned(), dir)),
        _ => Err("write it as NAME=DIR"),
    };
    let repeatable = |name, value| Arg::new(name).long(name).value_name(value).action(ArgAction::Append);
    [
        repeatable("library", "DIR")
            .value_parser(folder)
            .help("A folder in which a timeline's references are found by name [default: the file's folder]"),
        repeatable("pack", "NAME=DIR").value_parser(pack).help("The root of an asset pack that a timeline uses"),
    ]
}

pub fn load(matches: &ArgMatches) -> Result<Input, Failure> {
    load_from(&assets(matches), matches)
}

/// For a call that draws nothing: a timeline's textures are left alone.
pub fn load_to_read(matches: &ArgMatches) -> Result<Input, Failure> {
    load_from(&assets(matches).without_timeline_textures(), matches)
}

/// The file as a timeline, whatever its name ends in, without its textures.
pub fn load_timeline(matches: &ArgMatches) -> Result<Timeline, Failure> {
    let _spinner = progress::spinner("loading");
    Ok(assets(matches).without_timeline_textures().load(absolute_path(matches)?)?)
}

pub fn refuse_to_replace<'a>(read: impl IntoIterator<Item = &'a Path>, out: &Path) -> Result<(), Failure> {
    let Ok(existing) = out.canonicalize() else { return Ok(()) };
    if read.into_iter().any(|file| file.canonicalize().is_ok_and(|file| file == existing)) {
        return Err(Failure::Call(format!("--out {}: that would replace the file that is read", out.display())));
    }
    Ok(())
}

pub fn load_from(assets: &Assets, matches: &ArgMatches) -> Result<Input, Failure> {
    let path = absolute_path(matches)?;
    let _spinner = progress::spinner("loading");
    if path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("keys")) {
        return Ok(Input::Timeline(assets.load(path)?));
    }
    Ok(Input::Sheet(assets.load(path)?))
}

/// A relative path would be looked for beside the executable too.
fn absolute_path(matches: &ArgMatches) -> Result<PathBuf, Failure> {
    std::path::absolute(path(matches)).map_err(|cause| Failure::File(cause.to_string()))
}

pub fn assets(matches: &ArgMatches) -> Assets {
    let libraries = matches.get_many::<PathBuf>("library").into_iter().flatten();
    let packs = matches.get_many::<(String, PathBuf)>("pack").into_iter().flatten();
    let assets = libraries.fold(Assets::new(""), Assets::with_library);
    packs.fold(assets, |assets, (name, dir)| assets.with_pack(name, dir))
}
