//! Text formats that are taken for sheets and are not read, and what to export in their place.

use std::path::Path;

use crate::error::Error;
use crate::formats::json::Node;
use crate::formats::unsupported::{AS_SHEET, cause};

const FROM_PACKER: &str = "export the sheet as JSON (Hash), Starling XML or a libGDX atlas";
const AS_MAP: &str = "load it as a TileMap";

/// For JSON that could not be read as a sheet.
pub(super) fn json(top: Node<'_>) -> Option<Error> {
    let has = |keys: &[&str]| keys.iter().all(|key| top.get(key).is_some());
    let from_animate = "use Generate Sprite Sheet there, with Starling or JSON as the data format";
    let cause = match () {
        () if has(&["ATLAS"]) => cause("the sprite map of an Adobe Animate texture atlas", from_animate),
        () if has(&["AN"]) || has(&["ANIMATION"]) => {
            cause("the animation of an Adobe Animate texture atlas", from_animate)
        }
        () if has(&["images", "frames"]) => cause("an EaselJS (CreateJS) sprite sheet", FROM_PACKER),
        () if has(&["mc", "res"]) => cause("an Egret movie clip", FROM_PACKER),
        () if has(&["armature"]) => "it is a DragonBones skeleton; load it as a Skeleton".into(),
        () if has(&["skeleton", "bones"]) => {
            cause("a Spine skeleton", "export its frames with a texture atlas, and load the .atlas file")
        }
        () if has(&["fr", "ip", "layers"]) => cause("a Lottie animation", AS_SHEET),
        () if has(&["piskel"]) => cause("a Piskel document", "export it as PNG with PixiJS's JSON, or as a GIF"),
        () if has(&["tilewidth"]) => format!("it is a map or a tileset of Tiled's; {AS_MAP}"),
        () if has(&["defs", "levels"]) => format!("it is an LDtk project; {AS_MAP}"),
        () => return None,
    };
    Some(top.error(cause))
}

/// The cause for XML that is neither a Starling atlas nor a property list.
pub(super) fn xml(root: roxmltree::Node<'_, '_>) -> String {
    let holds = |name: &str| root.children().any(|child| child.has_tag_name(name));
    match root.tag_name().name() {
        "TextureAtlas" if holds("sprite") => cause("TexturePacker's generic XML", FROM_PACKER),
        "data" if holds("struct") => cause("a TexturePacker project", FROM_PACKER),
        "spriter_data" => cause("a Spriter project (SCML)", AS_SHEET),
        "map" | "tileset" => format!("it is a map or a tileset of Tiled's; {AS_MAP}"),
        other => format!("<{other}> holds no <SubTexture>, so this is not a Starling atlas"),
    }
}

/// For text that is neither JSON nor XML.
pub(super) fn text(path: &Path, start: &str) -> Option<Error> {
    const KINDS: [(&str, &str); 4] = [
        ("[gd_resource", "a Godot resource"),
        ("fileFormatVersion:", "a Unity .meta file"),
        ("%YAML", "a Unity asset or other YAML"),
        (":format=", "a TexturePacker sheet for Unity"),
    ];
    let first = start.lines().map(str::trim).find(|line| !line.is_empty() && !line.starts_with('#'))?;
    let (_, name) = KINDS.iter().find(|(start, _)| first.starts_with(start))?;
    Some(Error::bad_file(path, "the whole file", cause(name, FROM_PACKER)))
}
