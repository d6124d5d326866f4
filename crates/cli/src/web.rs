//! `truetick web`: the game in the current package, as a folder that any static server can serve.

mod build;
mod site;
mod tools;

use std::io::Write;
use std::path::PathBuf;

use clap::{Arg, ArgAction, ArgMatches, Command, value_parser};

use self::build::{Package, Program};
use self::site::Site;
use crate::failure::Failure;

pub fn command() -> Command {
    let valued = |name: &'static str, value: &'static str, help: &'static str| {
        Arg::new(name).long(name).value_name(value).help(help)
    };
    let folder = |name, help| valued(name, "DIR", help).value_parser(value_parser!(PathBuf));
    Command::new("web")
        .about("Builds the game in this package for the browser: a folder, and beside it a zip for itch.io")
        .arg(valued("example", "NAME", "Build this example"))
        .arg(valued("bin", "NAME", "Build this binary, where the package has several").conflicts_with("example"))
        .arg(valued("features", "LIST", "Cargo features, such as truetick/net"))
        .arg(folder("out", "The folder to write [default: target/site/NAME]"))
        .arg(
            folder("assets", "A folder to ship, from the package's own; it may be repeated [default: assets]")
                .action(ArgAction::Append),
        )
        .arg(
            Arg::new("no-assets")
                .long("no-assets")
                .help("Ship no folder, as for a game that embeds its assets")
                .action(ArgAction::SetTrue)
                .conflicts_with("assets"),
        )
}

pub fn run(matches: &ArgMatches, out: &mut dyn Write) -> Result<(), Failure> {
    let text = |name| matches.get_one::<String>(name).map(String::as_str);
    tools::need_target()?;
    let package = Package::here(text("features"))?;
    let program = match (text("example"), text("bin")) {
        (Some(name), _) => Program::example(name),
        (None, Some(name)) => Program::binary(name),
        (None, None) => package.only_binary()?,
    };
    tools::need_bindgen(&package.bindgen_version)?;

    let mut site = Site::new(&program.name);
    match matches.get_many::<PathBuf>("assets") {
        Some(mut folders) => folders.try_for_each(|folder| site.add_assets(&package.folder, folder))?,
        None if matches.get_flag("no-assets") || !package.folder.join("assets").exists() => {}
        None => site.add_assets(&package.folder, "assets".as_ref())?,
    }
    let usual = || package.target_folder.join("site").join(&program.name);
    let folder = matches.get_one::<PathBuf>("out").cloned().unwrap_or_else(usual);
    site.check_place(&folder)?;
    site.add_program(&package.build(&program)?)?;
    let zip = site.write(&folder)?;
    writeln!(out, "Wrote {} and {}. To try it:", folder.display(), zip.display())?;
    Ok(writeln!(out, "    python3 -m http.server --bind 127.0.0.1 --directory {}", folder.display())?)
}
