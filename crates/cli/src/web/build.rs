//! From a Cargo package to wasm, and the JavaScript that binds it.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde::Deserialize;

use super::tools::{TARGET, output};
use crate::failure::Failure;

/// Of a workspace that has no `[profile.web]` of its own. Players wait for the download, so it builds for size.
const PROFILE: [&str; 6] =
    ["inherits='release'", "lto=true", "codegen-units=1", "opt-level='s'", "debug=false", "panic='abort'"];

pub struct Package {
    pub folder: PathBuf,
    pub target_folder: PathBuf,
    pub bindgen_version: String,
    workspace: PathBuf,
    binaries: Vec<String>,
    features: String,
}

pub struct Program {
    pub name: String,
    /// Cargo's flag for it.
    flag: &'static str,
}

#[derive(Deserialize)]
struct Metadata {
    packages: Vec<Member>,
    target_directory: PathBuf,
    workspace_root: PathBuf,
}

#[derive(Deserialize)]
struct Member {
    name: String,
    version: String,
    manifest_path: PathBuf,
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

impl Program {
    pub fn example(name: &str) -> Self {
        Self { name: name.into(), flag: "--example" }
    }

    pub fn binary(name: &str) -> Self {
        Self { name: name.into(), flag: "--bin" }
    }
}

impl Package {
    /// The one that holds the working folder.
    pub fn here(features: Option<&str>) -> Result<Self, Failure> {
        let features = features.unwrap_or_default().to_owned();
        let manifest = output(Command::new("cargo").args(["locate-project", "--message-format=plain"]))
            .map_err(|_| Failure::Call("run this in the folder of a game's package".into()))?;
        let manifest = Path::new(manifest.trim());
        let flags = ["metadata", "--format-version=1", "--filter-platform", TARGET, "--features", &features];
        let metadata: Metadata = serde_json::from_str(&output(Command::new("cargo").args(flags))?)
            .map_err(|cause| Failure::File(format!("cannot read what `cargo metadata` prints: {cause}")))?;

        let refuse = |cause: &str| Failure::Call(format!("{}: {cause}", manifest.display()));
        let own = metadata.packages.iter().find(|package| package.manifest_path == manifest);
        let own = own.ok_or_else(|| refuse("it is a workspace; run this in the folder of the game's package"))?;
        let bindgen = metadata.packages.iter().find(|package| package.name == "wasm-bindgen");
        let bindgen = bindgen.ok_or_else(|| refuse("it does not depend on truetick"))?;
        // The page that this command writes and the JavaScript inside the game are made for each other.
        let engine = metadata.packages.iter().find(|package| package.name == "truetick");
        if let Some(Member { version, .. }) = engine.filter(|engine| engine.version != env!("CARGO_PKG_VERSION")) {
            let own = env!("CARGO_PKG_VERSION");
            return Err(refuse(&format!(
                "it uses truetick {version}, but this command is {own}; install that version"
            )));
        }
        let binaries = own.targets.iter().filter(|target| target.kind == ["bin"]).map(|target| target.name.clone());
        Ok(Self {
            folder: manifest.with_file_name(""),
            binaries: own.default_run.clone().map_or_else(|| binaries.collect(), |name| vec![name]),
            bindgen_version: bindgen.version.clone(),
            target_folder: metadata.target_directory,
            workspace: metadata.workspace_root,
            features,
        })
    }

    pub fn only_binary(&self) -> Result<Program, Failure> {
        match &self.binaries[..] {
            [name] => Ok(Program::binary(name)),
            [] => Err(Failure::Call("this package has no binary; name an --example".into())),
            names => Err(Failure::Call(format!("choose a --bin: {}", names.join(", ")))),
        }
    }

    /// Returns a folder with `game.js` and all that it imports.
    pub fn build(&self, program: &Program) -> Result<PathBuf, Failure> {
        let mut cargo = Command::new("cargo");
        cargo.args(["build", "--profile=web", "--target", TARGET, "--message-format=json-render-diagnostics"]);
        cargo.args([program.flag, &program.name, "--features", &self.features]);
        if !self.has_own_profile() {
            cargo.args(PROFILE.map(|setting| format!("--config=profile.web.{setting}")));
        }
        let messages = output(&mut cargo)?;
        let wasm = messages.lines().rev().find_map(|line| serde_json::from_str::<Message>(line).ok()?.executable);
        let wasm = wasm.ok_or_else(|| Failure::Call(format!("{} is not a program", program.name)))?;

        let bound = wasm.with_extension("bound");
        let _ = fs::remove_dir_all(&bound);
        let mut bindgen = Command::new("wasm-bindgen");
        bindgen.args(["--target=web", "--no-typescript", "--remove-name-section", "--out-name=game", "--out-dir"]);
        output(bindgen.arg(&bound).arg(&wasm))?;
        Ok(bound)
    }

    fn has_own_profile(&self) -> bool {
        let manifest = fs::read_to_string(self.workspace.join("Cargo.toml")).unwrap_or_default();
        toml::from_str::<serde_json::Value>(&manifest).is_ok_and(|manifest| manifest["profile"]["web"].is_object())
    }
}
