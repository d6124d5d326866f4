//! How a game presents itself: `[package.metadata.truetick]` in its `Cargo.toml`.

use std::path::PathBuf;

use serde::Deserialize;

use super::icon::Icon;
use crate::failure::Failure;
use crate::package::Package;

const USUAL_ICON: &str = "assets/icon.png";

pub struct Listing {
    /// That of its program.
    pub name: String,
    pub version: String,
    pub title: String,
    pub bundle_id: String,
    pub icon: Icon,
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
struct Table {
    title: Option<String>,
    icon: Option<PathBuf>,
    bundle_id: Option<String>,
}

impl Listing {
    pub fn of(package: &Package) -> Result<Self, Failure> {
        let (own, name) = (&package.own, package.name.clone());
        let refuse = |cause: String| {
            Failure::File(format!("{}: [package.metadata.truetick]: {cause}", own.manifest_path.display()))
        };
        let table =
            Option::<Table>::deserialize(&own.metadata["truetick"]).map_err(|cause| refuse(cause.to_string()))?;
        let Table { title, icon, bundle_id } = table.unwrap_or_default();
        let title = title.unwrap_or_else(|| name.clone());
        if title.trim().is_empty() || title.chars().count() > 100 || title.contains(char::is_control) {
            return Err(refuse("the title must be one line of 1 to 100 characters".into()));
        }
        let usual = Some(USUAL_ICON.into()).filter(|path| own.folder().join(path).exists());
        let icon = icon.or(usual).map_or_else(|| Ok(Icon::built_in()), |path| Icon::load(&own.folder().join(path)))?;
        let bundle_id = bundle_id.unwrap_or_else(|| format!("game.{}", name.replace('_', "-")));
        Ok(Self { name, version: own.version.clone(), title, bundle_id, icon })
    }

    /// The version's three numbers, which are all that Windows and macOS take.
    pub fn numbers(&self) -> [u32; 3] {
        let mut parts = self.version.split(['.', '-', '+']).map(|part| part.parse().unwrap_or(0));
        [(); 3].map(|()| parts.next().unwrap_or(0))
    }
}
