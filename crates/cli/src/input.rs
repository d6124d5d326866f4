//! The file that a call names: the one place that decides what kind it is.

use std::path::{Path, PathBuf};

use clap::{Arg, ArgAction, ArgMatches, value_parser};
use truetick::{AppResult, AssetFile, Assets, Load, Sheet, Skeleton, TileMap, Timeline, TimelineAssets};

use crate::failure::Failure;
use crate::progress;

pub enum Input {
    Sheet(Sheet),
    Timeline(Timeline),
    Map(TileMap),
    Skeleton(Skeleton),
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
    let Seems { map, skeleton } = assets.load(&path).unwrap_or_default();
    let as_skeleton = || assets.load(&path).map(Input::Skeleton);
    let as_sheet = || assets.load(&path).map(Input::Sheet);
    // An atlas may hold the words that tell the others, and a map those of a skeleton.
    Ok(if map {
        assets.load(&path).map(Input::Map).or_else(|cause| as_sheet().or_else(|_| as_skeleton()).map_err(|_| cause))?
    } else if skeleton {
        as_skeleton().or_else(|cause| as_sheet().map_err(|_| cause))?
    } else {
        as_sheet()?
    })
}

/// Whether the file looks like a skeleton.
pub fn is_skeleton(matches: &ArgMatches) -> Result<bool, Failure> {
    Ok(assets(matches).load(absolute_path(matches)?).is_ok_and(|seems: Seems| seems.skeleton))
}

/// What the loaders say of a file.
#[derive(Clone, Default)]
struct Seems {
    map: bool,
    skeleton: bool,
}

impl Load for Seems {
    const READS_ITSELF: bool = true;

    fn load(file: &AssetFile) -> AppResult<Self> {
        Ok(Self { map: TileMap::recognizes(file), skeleton: Skeleton::recognizes(file) })
    }
}

pub fn armature_arg() -> Arg {
    Arg::new("armature")
        .long("armature")
        .value_name("NAME")
        .help("The armature of a skeleton's file [default: its main one]")
}

/// The armature that `--armature` names, for a subcommand that has it.
pub fn choose_armature(input: Input, matches: &ArgMatches) -> Result<Input, Failure> {
    match (input, matches.get_one::<String>("armature")) {
        (Input::Skeleton(skeleton), Some(name)) => Ok(Input::Skeleton(skeleton.armature(name)?)),
        (_, Some(_)) => Err(Failure::Call("--armature is for a skeleton".into())),
        (input, None) => Ok(input),
    }
}

pub fn level_arg() -> Arg {
    Arg::new("level").long("level").value_name("NAME").help("The level of an LDtk project [default: the first]")
}

/// The level that `--level` names, for a subcommand that has it.
pub fn choose_level(input: Input, matches: &ArgMatches) -> Result<Input, Failure> {
    match (input, matches.get_one::<String>("level")) {
        (Input::Map(map), Some(name)) => Ok(Input::Map(map.level(name)?)),
        (_, Some(_)) => Err(Failure::Call("--level is for a map".into())),
        (input, None) => Ok(input),
    }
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
