//! Tiled's project file, which alone has the types and the defaults of custom classes.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use truetick_core::formats::json::Node;
use truetick_core::{AppResult, AssetFile, AssetReader, Embedded, Error, Json, Load};

use super::classes::{Class, Classes, MemberType};
use super::properties::{PropertyReader, class_named_by};
use crate::limits;
use crate::load::files::Files;

/// Those of the nearest project file: beside `map`, or above it in the asset folder. One that lay outside that folder
/// would be missing when the game is shipped.
pub(super) fn classes_for(map: &Path, reader: &AssetReader) -> Result<Classes, Error> {
    let map = reader.canonical(map);
    let roots: Vec<_> = reader.roots().iter().map(|root| reader.canonical(root)).collect();
    let is_among_assets = |folder: &&Path| roots.iter().any(|root| folder.starts_with(root));
    for folder in map.parent().into_iter().chain(map.ancestors().skip(2).take_while(is_among_assets)) {
        if let ProjectIn(Some(path)) = reader.consult(folder)? {
            return reader.load(&path);
        }
    }
    Ok(Classes::default())
}

/// The first project file in a folder. It is an asset so that a map is not reloaded for each file that comes or goes.
#[derive(Clone, Hash)]
struct ProjectIn(Option<PathBuf>);

impl Load for ProjectIn {
    const READS_ITSELF: bool = true;

    fn load(folder: &AssetFile) -> AppResult<Self> {
        let is_project = |path: &PathBuf| {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            name.ends_with(".tiled-project") && !Embedded::leaves_out(&name)
        };
        Ok(Self(folder.reader().list(folder.path()).unwrap_or_default().into_iter().find(is_project)))
    }
}

impl Load for Classes {
    const READS_ITSELF: bool = true;

    fn load(file: &AssetFile) -> AppResult<Self> {
        let mut files = Files::new(file.reader());
        let document = files.document(file.path())?;
        let mut project = Project { files, classes: Self::default(), unread: HashMap::new() };
        let types = Node::top(file.path(), &document).list_of("propertyTypes")?;
        for node in &types {
            project.unread.insert(node.text_of("name")?, *node);
        }
        for node in types {
            project.define(node.text_of("name")?, 0)?;
        }
        Ok(project.classes)
    }
}

struct Project<'a> {
    files: Files<'a>,
    classes: Classes,
    unread: HashMap<&'a str, Node<'a>>,
}

impl Project<'_> {
    /// Reads a class, after the classes of its members. One that contains itself has no defaults there.
    fn define(&mut self, name: &str, depth: u64) -> Result<(), Error> {
        let Some(node) = self.unread.remove(name) else { return Ok(()) };
        limits::CLASS_DEPTH.check(depth).map_err(|cause| node.error(cause))?;
        let mut class = Class::default();
        for member in node.list_of("members")? {
            let member_type =
                MemberType { kind: member.text_of("type")?.into(), class: class_named_by(member)?.into() };
            self.define(&member_type.class, depth + 1)?;
            let value = PropertyReader { classes: &self.classes, files: &mut self.files }.whole_value(member)?;
            limits::CLASS_DEPTH.check(depth_of(&value)).map_err(|cause| member.error(cause))?;
            class.defaults.set(member.text_of("name")?, value);
            class.types.insert(member.text_of("name")?.into(), member_type);
        }
        Arc::make_mut(&mut self.classes.0).insert(name.into(), class);
        Ok(())
    }
}

fn depth_of(value: &Json) -> u64 {
    let members = value.as_object().into_iter().flat_map(|members| members.values());
    members.chain(value.as_array().into_iter().flatten()).map(|inner| 1 + depth_of(inner)).max().unwrap_or(0)
}
