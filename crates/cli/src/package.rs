//! The game in the working folder, as cargo sees it, and building it.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use clap::{Arg, ArgAction, ArgMatches, value_parser};
use serde::Deserialize;

use crate::failure::Failure;
use crate::files::{Files, inner_path, resolved};
use crate::rustc;
use crate::tools::output;

pub struct Package {
    /// That of the program that is built.
    pub name: String,
    pub own: Member,
    /// All that it could depend on.
    pub others: Vec<Member>,
    pub target_folder: PathBuf,
    /// From the package's folder.
    asset_folders: Vec<PathBuf>,
    workspace: PathBuf,
    /// Cargo's flag for the kind of the program.
    kind: &'static str,
    features: String,
}

#[derive(Deserialize)]
struct Metadata {
    packages: Vec<Member>,
    target_directory: PathBuf,
    workspace_root: PathBuf,
}

#[derive(Deserialize)]
pub struct Member {
    pub name: String,
    pub version: String,
    pub manifest_path: PathBuf,
    pub license: Option<String>,
    pub license_file: Option<PathBuf>,
    pub repository: Option<String>,
    #[serde(default)]
    pub authors: Vec<String>,
    #[serde(default)]
    pub metadata: serde_json::Value,
    default_run: Option<String>,
    targets: Vec<Target>,
}

#[derive(Deserialize)]
struct Target {
    name: String,
    kind: Vec<String>,
}

/// A line that a build prints.
#[derive(Deserialize)]
struct Message {
    executable: Option<PathBuf>,
}

/// How a program is built.
pub struct Recipe<'a> {
    pub triple: &'a str,
    pub profile: &'a str,
    /// Of that profile, for a workspace that does not have it.
    pub settings: &'a [&'a str],
    /// The program to link with, where cargo would not find it.
    pub linker: Option<String>,
}

/// The flags that choose a program and its assets.
pub fn flags() -> [Arg; 5] {
    let valued = |name: &'static str, value: &'static str, help: &'static str| {
        Arg::new(name).long(name).value_name(value).help(help)
    };
    [
        valued("example", "NAME", "Build this example"),
        valued("bin", "NAME", "Build this binary, where the package has several").conflicts_with("example"),
        valued("features", "LIST", "Cargo features, such as truetick/net"),
        valued("assets", "DIR", "A folder to ship, from the package's own; it may be repeated [default: assets]")
            .value_parser(value_parser!(PathBuf))
            .action(ArgAction::Append),
        Arg::new("no-assets")
            .long("no-assets")
            .help("Ship no folder, as for a game that embeds its assets")
            .action(ArgAction::SetTrue)
            .conflicts_with("assets"),
    ]
}

impl Member {
    pub fn folder(&self) -> PathBuf {
        self.manifest_path.with_file_name("")
    }

    fn only_binary(&self) -> Result<String, Failure> {
        let binaries = self.targets.iter().filter(|target| target.kind == ["bin"]).map(|target| &*target.name);
        match self.default_run.as_deref().map_or_else(|| binaries.collect(), |name| vec![name])[..] {
            [name] => Ok(name.to_owned()),
            [] => Err(Failure::Call("this package has no binary; name an --example".into())),
            ref names => Err(Failure::Call(format!("choose a --bin: {}", names.join(", ")))),
        }
    }
}

impl Package {
    /// The one that holds the working folder, with what it depends on for that `triple`. `matches` has the [`flags`].
    pub fn here(matches: &ArgMatches, triple: &str) -> Result<Self, Failure> {
        let text = |name| matches.get_one::<String>(name).cloned();
        let features = text("features").unwrap_or_default();
        let manifest = output(Command::new("cargo").args(["locate-project", "--message-format=plain"]))
            .map_err(|_| Failure::Call("run this in the folder of a game's package".into()))?;
        let manifest = Path::new(manifest.trim());
        let flags = ["metadata", "--format-version=1", "--filter-platform", triple, "--features", &features];
        let mut metadata: Metadata = serde_json::from_str(&output(Command::new("cargo").args(flags))?)
            .map_err(|cause| Failure::File(format!("cannot read what `cargo metadata` prints: {cause}")))?;
        let Some(own) = metadata.packages.extract_if(.., |package| package.manifest_path == manifest).next() else {
            let cause = "it is a workspace; run this in the folder of the game's package";
            return Err(Failure::Call(format!("{}: {cause}", manifest.display())));
        };
        let (kind, name) = match (text("example"), text("bin")) {
            (Some(name), _) => ("--example", name),
            (None, Some(name)) => ("--bin", name),
            (None, None) => ("--bin", own.only_binary()?),
        };
        let asset_folders = match matches.get_many::<PathBuf>("assets") {
            Some(folders) => folders.cloned().collect(),
            None if matches.get_flag("no-assets") || !own.folder().join("assets").exists() => Vec::new(),
            None => vec!["assets".into()],
        };
        let Metadata { packages: others, target_directory: target_folder, workspace_root: workspace } = metadata;
        Ok(Self { name, own, others, target_folder, asset_folders, workspace, kind, features })
    }

    /// By their paths in the package. It fails if `out` lies among them, since it would then be packed the next time.
    pub fn assets(&self, out: &Path) -> Result<Files, Failure> {
        let mut files = Files::default();
        for folder in &self.asset_folders {
            let whole = self.own.folder().join(folder);
            if resolved(out).starts_with(resolved(&whole)) {
                let cause = "lies among the assets, so it would be packed the next time; give another --out";
                return Err(Failure::Call(format!("{} {cause}", out.display())));
            }
            files.add_folder(&inner_path(folder)?, &whole)?;
        }
        Ok(files)
    }

    /// The packages whose code goes into a build for that `triple`.
    pub fn linked(&self, triple: &str) -> Result<Vec<&Member>, Failure> {
        let edges = if self.kind == "--example" { "normal,dev,no-proc-macro" } else { "normal,no-proc-macro" };
        let flags = ["tree", "--prefix=none", "--edges", edges, "--target", triple, "--features", &self.features];
        let tree = output(Command::new("cargo").args(flags).arg("--package").arg(&self.own.name))?;
        let is_listed = |member: &&Member| {
            let version = format!("v{}", member.version);
            tree.lines().any(|line| line.split(' ').take(2).eq([&*member.name, &*version]))
        };
        Ok(self.others.iter().filter(is_listed).collect())
    }

    /// It gives the program's path. Cargo shows its progress.
    pub fn build(&self, recipe: &Recipe<'_>) -> Result<PathBuf, Failure> {
        let Recipe { triple, profile, .. } = *recipe;
        let has_own_runtime = triple.ends_with("-windows-msvc");
        let mut cargo = Command::new("cargo");
        cargo.arg(if has_own_runtime { "rustc" } else { "build" });
        cargo.args(["--profile", profile, "--target", triple, "--message-format=json-render-diagnostics"]);
        // Without `--package`, the features that a workspace's other members turn on would count too.
        cargo.args(["--package", &self.own.name, self.kind, &self.name, "--features", &self.features]);
        if !self.has_profile(profile) {
            cargo.args(recipe.settings.iter().map(|setting| format!("--config=profile.{profile}.{setting}")));
        }
        cargo.args(recipe.linker.iter().map(|linker| format!("--config=target.'{triple}'.linker='{linker}'")));
        if has_own_runtime {
            // Microsoft's C runtime is otherwise a DLL that not every PC has.
            cargo.args(["--", "-Ctarget-feature=+crt-static"]);
        }
        rustc::wrap(&mut cargo)?;
        let messages = output(&mut cargo)?;
        let program = messages.lines().rev().find_map(|line| serde_json::from_str::<Message>(line).ok()?.executable);
        program.ok_or_else(|| Failure::Call(format!("{} is not a program", self.name)))
    }

    fn has_profile(&self, name: &str) -> bool {
        let manifest = fs::read_to_string(self.workspace.join("Cargo.toml")).unwrap_or_default();
        toml::from_str::<serde_json::Value>(&manifest).is_ok_and(|manifest| manifest["profile"][name].is_object())
    }
}
