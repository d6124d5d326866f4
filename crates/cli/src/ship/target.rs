//! What a game is shipped for, and whether this machine can link for it.

use std::path::PathBuf;
use std::process::Command;
use std::{env, fs};

use crate::failure::Failure;
use crate::tools::WASM;

#[derive(Clone, Copy, PartialEq)]
pub enum System {
    Linux,
    Windows,
    Macos,
    Web,
}

/// Each has its name, what its triples hold, and its triple from a machine of another kind.
const SYSTEMS: [(System, &str, &str, &str); 4] = [
    (System::Linux, "linux", "-unknown-linux-", "x86_64-unknown-linux-gnu"),
    (System::Windows, "windows", "-windows-", "x86_64-pc-windows-gnu"),
    (System::Macos, "macos", "-apple-darwin", "aarch64-apple-darwin"),
    (System::Web, "web", WASM, WASM),
];

pub struct Target {
    pub system: System,
    pub triple: String,
    /// The system's name, and the processor's if it is not the usual one.
    label: String,
    is_own_system: bool,
    is_own_processor: bool,
}

impl Target {
    /// `name` is a system's, or a triple. `host` is the triple of this machine.
    pub fn named(name: &str, host: &str) -> Result<Self, Failure> {
        let Some((system, label, mark, foreign)) =
            SYSTEMS.into_iter().find(|(_, own, mark, _)| name == *own || name.contains(mark))
        else {
            return Err(Failure::Call(format!(
                "cannot ship for \"{name}\"; give linux, windows, macos, web, or a triple of those"
            )));
        };
        let is_own_system = host.contains(mark);
        let usual = if is_own_system { host } else { foreign };
        let triple = if name == label { usual } else { name };
        let label =
            if processor(triple) == processor(usual) { label.into() } else { format!("{label}-{}", processor(triple)) };
        Ok(Self {
            system,
            triple: triple.into(),
            label,
            is_own_system,
            is_own_processor: processor(triple) == processor(host),
        })
    }

    pub fn file_ending(&self) -> String {
        format!("{}.{}", self.label, if self.system == System::Linux { "tar.gz" } else { "zip" })
    }

    /// It gives the linker that cargo must be told of, if there is one.
    pub fn need_linker(&self) -> Result<Option<String>, Failure> {
        let (triple, processor) = (&self.triple, processor(&self.triple));
        let lacks = |what: &str| Err(Failure::File(format!("a build for {triple} needs {what}")));
        let (linker, package) = match self.system {
            System::Web => return Ok(None),
            _ if self.has_configured_linker() => return Ok(None),
            System::Linux if !(self.is_own_system && self.is_own_processor) => {
                (format!("{processor}-linux-gnu-gcc"), format!("gcc-{}-linux-gnu", processor.replace('_', "-")))
            }
            _ if self.is_own_system => return Ok(None),
            System::Macos => {
                return lacks("Apple's linker and SDK. Run this on a Mac, as the CI file of `truetick new` does");
            }
            _ if triple.ends_with("-msvc") => {
                return lacks("Microsoft's linker. Run this on Windows, or give --target windows");
            }
            _ => (format!("{processor}-w64-mingw32-gcc"), "mingw-w64".into()),
        };
        if Command::new(&linker).arg("--version").output().is_err() {
            return lacks(&format!("the linker {linker}. On Debian, install it:\n    sudo apt install {package}"));
        }
        Ok(Some(linker))
    }

    /// Whether the user has told cargo how to link for it.
    fn has_configured_linker(&self) -> bool {
        let variable = format!("CARGO_TARGET_{}_LINKER", self.triple.to_uppercase().replace(['-', '.'], "_"));
        let here = env::current_dir().unwrap_or_default();
        let home = env::var_os("CARGO_HOME").map(PathBuf::from).or_else(|| Some(env::home_dir()?.join(".cargo")));
        let mut configs = here.ancestors().map(|folder| folder.join(".cargo")).chain(home).filter_map(|folder| {
            toml::from_str::<serde_json::Value>(&fs::read_to_string(folder.join("config.toml")).ok()?).ok()
        });
        env::var_os(variable).is_some() || configs.any(|config| config["target"][&self.triple]["linker"].is_string())
    }
}

fn processor(triple: &str) -> &str {
    triple.split('-').next().unwrap_or_default()
}
