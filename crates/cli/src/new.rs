//! `truetick new`: a game that already runs.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process;

use clap::{Arg, ArgMatches, Command, value_parser};
use serde_json::{Value, json};

use crate::failure::Failure;
use crate::files::{Files, resolved};

pub const ICON: &[u8] = include_bytes!("../template/assets/icon.png");
const VERSION: &str = env!("CARGO_PKG_VERSION");
/// The names that the game's own code needs for something else.
const TAKEN: [&str; 2] = ["truetick", "serde"];

/// Each has its path in the game, and its content.
const TEXTS: [(&str, &str); 10] = [
    ("Cargo.toml", include_str!("../template/Cargo.toml.in")),
    ("README.md", include_str!("../template/README.md")),
    ("clippy.toml", include_str!("../template/clippy.toml")),
    ("rustfmt.toml", include_str!("../template/rustfmt.toml")),
    (".gitattributes", include_str!("../template/gitattributes")),
    (".gitignore", include_str!("../template/gitignore")),
    (".github/workflows/ci.yml", include_str!("../template/ci.yml")),
    ("src/main.rs", include_str!("../template/src/main.rs")),
    ("src/scene.rs", include_str!("../template/src/scene.rs")),
    ("src/tests.rs", include_str!("../template/src/tests.rs")),
];

const ASSETS: [(&str, &[u8]); 4] = [
    ("icon.png", ICON),
    ("cloud.png", include_bytes!("../template/assets/cloud.png")),
    ("night.png", include_bytes!("../template/assets/night.png")),
    ("catch.wav", include_bytes!("../template/assets/catch.wav")),
];

pub fn command() -> Command {
    let path = |name: &'static str| Arg::new(name).value_parser(value_parser!(PathBuf));
    Command::new("new")
        .about("Makes a game that already runs, with a title, options, a save and tests")
        .arg(path("name").value_name("NAME").required(true).help("The game's name, and the folder to make"))
        .arg(Arg::new("git").long("git").value_name("URL").help("Take truetick from this repository"))
        .arg(path("path").long("path").value_name("DIR").conflicts_with("git").help("Take truetick from this checkout"))
        .after_help("With neither flag, the game takes truetick from where this command was built.")
}

pub fn run(matches: &ArgMatches, out: &mut dyn Write) -> Result<(), Failure> {
    let folder = matches.get_one::<PathBuf>("name").expect("it is required");
    let name = resolved(folder).file_name().unwrap_or_default().to_string_lossy().into_owned();
    let is_empty = folder.read_dir().is_ok_and(|mut entries| entries.next().is_none());
    if folder.symlink_metadata().is_ok() && !is_empty {
        return Err(Failure::Call(format!("{} is there already, and is not an empty folder", folder.display())));
    }
    check_name(&name)?;
    let (dependency, install) = source(matches)?;

    let mut files = Files::default();
    for (path, text) in TEXTS {
        // The first two hold nothing but letters, digits, spaces, `-` and `_`.
        let text = text.replace("new-game", &name).replace("New Game", &title_of(&name));
        files.add(path, text.replace("{dependency}", &dependency).replace("{install}", &install));
    }
    ASSETS.into_iter().for_each(|(name, bytes)| files.add(&format!("assets/{name}"), bytes));
    files.write_to(folder)?;
    writeln!(out, "Made {}, with truetick = {dependency}. In that folder:", folder.display())?;
    Ok(writeln!(
        out,
        "    truetick dev     plays it, and follows your edits\n    cargo test       tests it\n    truetick ship    packs it for a shop"
    )?)
}

/// Cargo is asked, so that its rules are not written twice.
fn check_name(name: &str) -> Result<(), Failure> {
    if TAKEN.contains(&name) {
        return Err(Failure::Call(format!(
            "a game cannot be named \"{name}\", since it depends on a package of that name"
        )));
    }
    let scratch = tempfile::tempdir().map_err(|cause| Failure::io(&std::env::temp_dir(), cause))?;
    let mut cargo = process::Command::new("cargo");
    cargo.args(["init", "--quiet", "--color=never", "--vcs=none", &format!("--name={name}")]).arg(scratch.path());
    let answer = cargo.output().map_err(|cause| Failure::File(format!("cannot run cargo: {cause}")))?;
    let words = String::from_utf8_lossy(&answer.stderr);
    match words.lines().find_map(|line| line.strip_prefix("error: ")) {
        Some(reason) => Err(Failure::Call(format!("cargo does not take that name: {reason}"))),
        None => Ok(()),
    }
}

/// The game's dependency on truetick, and how its CI installs this command. Both are text for a file.
fn source(matches: &ArgMatches) -> Result<(String, String), Failure> {
    let quoted = |text: &str| json!(text).to_string();
    let released = quoted(&format!("cargo install truetick-cli --version {VERSION}"));
    if let Some(url) = matches.get_one::<String>("git") {
        let install =
            format!("cargo install truetick-cli --git '{}'", url.replace('\'', "%27").replace("${{", "$%7B%7B"));
        return Ok((format!("{{ git = {} }}", quoted(url)), quoted(&install)));
    }
    let own = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let checkout = match matches.get_one::<PathBuf>("path") {
        Some(path) if !is_checkout(path) => {
            return Err(Failure::Call(format!("{} has no Cargo.toml of the package truetick", path.display())));
        }
        Some(path) => path,
        None if is_checkout(&own) => &own,
        None => return Ok((quoted(VERSION), released)),
    };
    Ok((format!("{{ path = {} }}", quoted(&resolved(checkout).to_string_lossy())), released))
}

fn is_checkout(folder: &Path) -> bool {
    let manifest = fs::read_to_string(folder.join("Cargo.toml")).unwrap_or_default();
    toml::from_str::<Value>(&manifest).is_ok_and(|manifest| manifest["package"]["name"] == "truetick")
}

/// `star-catcher` is `Star Catcher`.
fn title_of(name: &str) -> String {
    let capitalised = |word: &str| {
        let mut letters = word.chars();
        Some(String::from_iter(letters.next()?.to_uppercase().chain(letters)))
    };
    let title = Vec::from_iter(name.split(['-', '_']).filter_map(capitalised)).join(" ");
    if title.is_empty() { name.to_owned() } else { title }
}
