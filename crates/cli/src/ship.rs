//! `truetick ship`: the game in the current package, as the files that a shop takes.

mod desktop;
mod icon;
mod licences;
mod listing;
mod target;

use std::io::{self, Write};
use std::path::PathBuf;

use clap::{Arg, ArgAction, ArgMatches, Command, value_parser};

use self::listing::Listing;
use self::target::{System, Target};
use crate::failure::Failure;
use crate::files::{self, Files, check_archive_place, write_archive};
use crate::package::{self, Package, Recipe};
use crate::tools;
use crate::web::{self, Site};

const PROFILE: [&str; 2] = ["inherits='release'", "strip=true"];
const LICENCES: &str = "LICENSES.txt";

/// One archive to make.
struct Job {
    target: Target,
    package: Package,
    listing: Listing,
    assets: Files,
    linker: Option<String>,
    path: PathBuf,
}

pub fn command() -> Command {
    let out = Arg::new("out").long("out").value_name("DIR").value_parser(value_parser!(PathBuf));
    let target = Arg::new("target").long("target").value_name("TARGET").action(ArgAction::Append).value_delimiter(',');
    Command::new("ship")
        .about("Builds the game in this package, and packs it with its assets and licences for a shop")
        .arg(out.help("The folder to write to [default: target/ship]"))
        .arg(
            target.help(
                "linux, windows, macos, web, or one of Rust's targets; it may be repeated [default: this machine]",
            ),
        )
        .args(package::flags())
}

pub fn run(matches: &ArgMatches, out: &mut dyn Write) -> Result<(), Failure> {
    let host = tools::host()?;
    let names = matches.get_many::<String>("target").map_or(vec![&host], Iterator::collect);
    // A build takes minutes, so all that can be refused is refused before the first.
    let jobs =
        names.into_iter().map(|name| Job::plan(matches, Target::named(name, &host)?)).collect::<Result<Vec<_>, _>>()?;
    let count = jobs.len();
    for (number, job) in (1..).zip(jobs) {
        let _ = writeln!(io::stderr(), "[{number}/{count}] Building {} for {}", job.listing.title, job.target.triple);
        writeln!(out, "{}", job.run()?)?;
        out.flush()?;
    }
    Ok(())
}

impl Job {
    fn plan(matches: &ArgMatches, target: Target) -> Result<Self, Failure> {
        let linker = target.need_linker()?;
        tools::need_target(&target.triple)?;
        let package = Package::here(matches, &target.triple)?;
        if target.system == System::Web {
            web::need_tools(&package)?;
        }
        let listing = Listing::of(&package)?;
        let folder = matches.get_one::<PathBuf>("out").cloned().unwrap_or_else(|| package.target_folder.join("ship"));
        let path = folder.join(format!("{}-{}-{}", package.name, package.own.version, target.file_ending()));
        check_archive_place(&path)?;
        Ok(Self { assets: package.assets(&folder)?, target, package, listing, linker, path })
    }

    /// It gives a line for the user.
    fn run(self) -> Result<String, Failure> {
        let Self { target, package, listing, mut assets, linker, path } = self;
        let licences = licences::text(&package.linked(&target.triple)?)?;
        let mut remark = String::new();
        let files = if target.system == System::Web {
            let icons = [192, 512].map(|side| (side, listing.icon.png(side))).into();
            let mut files =
                Site { title: &listing.title, program: web::build(&package)?, assets, icons }.into_files()?;
            files.add(LICENCES, licences);
            files
        } else {
            let recipe = Recipe { triple: &target.triple, profile: "shipped", settings: &PROFILE, linker };
            let program = files::read(&package.build(&recipe)?)?;
            remark
                .extend(desktop::glibc_needed_by(&program).map(|minor| format!(" It needs glibc 2.{minor} or later.")));
            assets.add(LICENCES, licences);
            match target.system {
                System::Windows => desktop::for_windows(&listing, program, assets)?,
                System::Macos => desktop::for_macos(&listing, program, assets),
                _ => desktop::for_linux(&listing, program, assets),
            }
        };
        write_archive(&files, &path)?;
        Ok(format!("Wrote {}.{remark}", path.display()))
    }
}
