//! `truetick web`: the game in the current package, as a folder that any static server can serve.

mod site;

use std::fs;
use std::io::Write;
use std::path::PathBuf;
use std::process;

use clap::{Arg, ArgMatches, Command, value_parser};

pub use self::site::Site;
use crate::failure::Failure;
use crate::files::{Files, check_archive_place, resolved, write_archive};
use crate::package::{self, Package, Recipe};
use crate::tools::{self, WASM, output};

/// Players wait for the download, so it builds for size.
const PROFILE: [&str; 6] =
    ["inherits='release'", "lto=true", "codegen-units=1", "opt-level='s'", "debug=false", "panic='abort'"];

pub fn command() -> Command {
    let out = Arg::new("out").long("out").value_name("DIR").value_parser(value_parser!(PathBuf));
    Command::new("web")
        .about("Builds the game in this package for the browser: a folder, and beside it a zip for itch.io")
        .arg(out.help("The folder to write [default: target/site/NAME]"))
        .args(package::flags())
}

pub fn run(matches: &ArgMatches, out: &mut dyn Write) -> Result<(), Failure> {
    tools::need_target(WASM)?;
    let package = Package::here(matches, WASM)?;
    need_tools(&package)?;
    let usual = || package.target_folder.join("site").join(&package.name);
    let folder = matches.get_one::<PathBuf>("out").cloned().unwrap_or_else(usual);
    let named = if folder.file_name().is_some() { folder.components().collect() } else { resolved(&folder) };
    let zip = named.with_added_extension("zip");
    let assets = package.assets(&folder)?;
    Site::check_place(&folder)?;
    check_archive_place(&zip)?;

    let files = Site { title: &package.name, program: build(&package)?, assets, icons: Vec::new() }.into_files()?;
    files.write_to(&folder)?;
    write_archive(&files, &zip)?;
    writeln!(out, "Wrote {} and {}. To try it:", folder.display(), zip.display())?;
    Ok(writeln!(out, "    truetick serve {}", folder.display())?)
}

pub fn need_tools(package: &Package) -> Result<(), Failure> {
    let refuse = |cause: &str| Failure::Call(format!("{}: {cause}", package.own.manifest_path.display()));
    let version_of = |name| package.others.iter().find(|other| other.name == name).map(|other| &*other.version);
    let bindgen = version_of("wasm-bindgen").ok_or_else(|| refuse("it does not depend on truetick"))?;
    // The page that this command writes and the JavaScript inside the game are made for each other.
    let own = env!("CARGO_PKG_VERSION");
    if let Some(version) = version_of("truetick").filter(|&version| version != own) {
        return Err(refuse(&format!("it uses truetick {version}, but this command is {own}; install that version")));
    }
    tools::need_bindgen(bindgen)
}

/// It gives `game.js` and all that it imports.
pub fn build(package: &Package) -> Result<Files, Failure> {
    let wasm = package.build(&Recipe { triple: WASM, profile: "web", settings: &PROFILE, linker: None })?;
    let bound = wasm.with_extension("bound");
    let _ = fs::remove_dir_all(&bound);
    let mut bindgen = process::Command::new("wasm-bindgen");
    bindgen.args(["--target=web", "--no-typescript", "--remove-name-section", "--out-name=game", "--out-dir"]);
    output(bindgen.arg(&bound).arg(&wasm))?;
    let mut files = Files::default();
    files.add_folder("", &bound)?;
    Ok(files)
}
