//! Picks the reader for a file by its content.

use truetick_core::formats::json::{Node, Value};
use truetick_core::formats::text;
use truetick_core::{AppResult, AssetFile, Error, Handle, Load, WeakAsset};

use crate::armature::Armature;
use crate::attachment::Content;
use crate::skeleton::Skeleton;
use crate::{dragonbones, rig};

const SPINE: &str = "it is a Spine skeleton, which is not read, since Spine's runtimes are not free; \
    DragonBones and LoongBones can import it, or Spine can export its frames as a sheet";
const BINARY: &str = "it is DragonBones' binary format; export it as JSON";

impl Load for Skeleton {
    fn load(file: &AssetFile) -> AppResult<Self> {
        let armatures = read(file)?;
        Ok(Self::first_of(Handle::loaded(armatures, file.asset_path())))
    }

    fn downgrade(&self) -> Option<WeakAsset<Self>> {
        Some(WeakAsset::of_handle(self, |skeleton| &skeleton.file, Self::first_of))
    }
}

impl Skeleton {
    /// Whether `file` looks like a skeleton or a rig, for a tool that opens files of any kind.
    pub fn recognizes(file: &AssetFile) -> bool {
        let text = || text::decode(file.path(), &file.reader().read_text(file.path())?);
        let has_key = |text: String| ["\"armature\"", "\"bones\""].iter().any(|key| text.contains(key));
        match &*ending(file) {
            "json" => text().is_ok_and(has_key),
            other => ["toml", "ron", "skel", "dbbin"].contains(&other),
        }
    }

    /// Editors list an armature's parts before it as well as after.
    fn first_of(file: Handle<Vec<Armature>>) -> Self {
        let mut is_nested = vec![false; file.len()];
        for attachment in file.iter().flat_map(|armature| &armature.slots).flat_map(|slot| &slot.attachments) {
            if let Content::Armature { index, .. } = attachment.content {
                is_nested[index] = true;
            }
        }
        Self { index: is_nested.iter().position(|is_nested| !is_nested).unwrap_or(0), file }
    }
}

fn read(file: &AssetFile) -> Result<Vec<Armature>, Error> {
    let refuse = |cause| Err(Error::bad_file(file.path(), "the whole file", cause));
    match &*ending(file) {
        _ if file.bytes().starts_with(b"DBDT") => return refuse(BINARY),
        "skel" => return refuse(SPINE),
        "toml" | "ron" => return rig::read(file),
        _ => {}
    }
    let json = Value::parse_but(file.path(), file.text()?, dragonbones::BULK)?;
    let top = Node::top(file.path(), &json);
    let has = |key| top.get(key).is_some();
    if has("armature") {
        dragonbones::read(file, top)
    } else if has("skeleton") || has("skins") || has("animations") {
        refuse(SPINE)
    } else if has("SubTexture") {
        refuse("it is a DragonBones atlas; load the _ske.json beside it")
    } else if has("bones") {
        rig::read(file)
    } else {
        refuse("it has neither \"armature\", as a DragonBones file does, nor \"bones\", as a rig does")
    }
}

fn ending(file: &AssetFile) -> String {
    file.path().extension().unwrap_or_default().to_string_lossy().to_lowercase()
}
