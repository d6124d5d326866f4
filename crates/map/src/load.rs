//! Tile maps: picks the reader for a file by its content.

mod fields;
mod files;
mod ldtk;
mod tiled;

use truetick_core::formats::json::Node;
use truetick_core::formats::text;
use truetick_core::{AppResult, AssetFile, Load, WeakAsset};

use self::files::Files;
use crate::TileMap;

impl Load for TileMap {
    const READS_ITSELF: bool = true;

    fn load(file: &AssetFile) -> AppResult<Self> {
        let (path, reader) = (file.path(), file.reader());
        let document = files::parse(path, &reader.read_text(path)?)?;
        let top = Node::top(path, &document);
        let files = &mut Files::new(reader);
        let map = match top.get("type").and_then(Node::as_text) {
            _ if top.get("defs").is_some() => ldtk::read(top, files),
            _ if top.get("layerInstances").is_some() => Err(top.error("it is one level; load its .ldtk project")),
            Some("map") => tiled::read(top, files),
            Some(kind @ ("tileset" | "template")) => Err(top.error(format_args!("it is a {kind}, not a map"))),
            _ if top.get("maps").or(top.get("patterns")).is_some() => tiled::read_world(top, files),
            _ if top.get("orientation").is_some() => tiled::read(top, files),
            _ => Err(top.error("it is not a Tiled map or an LDtk project")),
        };
        Ok(map?.with_path(file.asset_path()))
    }

    /// Compressed cells take far more memory than their file does.
    fn weight(&self, sources: u64) -> u64 {
        let cells = |map: TileMap| map.level.layers.iter().map(|layer| layer.capacity()).sum::<u64>();
        sources + self.levels().map(cells).sum::<u64>() * size_of::<u32>() as u64
    }

    fn downgrade(&self) -> Option<WeakAsset<Self>> {
        Some(WeakAsset::of_handle(self, |map| &map.file, Self::first_of))
    }
}

impl TileMap {
    /// Whether a file seems to be one of Tiled's or LDtk's, for a tool that opens any kind.
    ///
    /// It goes by the ending. Atlases come as `.json` and `.xml` too, so there it goes by a word that only maps have.
    pub fn recognizes(file: &AssetFile) -> bool {
        const WORDS: [&str; 3] = ["\"tilewidth\"", " tilewidth=", "\"layerInstances\""];
        let path = file.path();
        match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("tmx" | "tmj" | "world" | "ldtk" | "ldtkl" | "tsx" | "tsj" | "tx" | "tj") => true,
            Some("json" | "xml") => {
                let text = file.reader().read_text(path).and_then(|bytes| text::decode(path, &bytes));
                text.is_ok_and(|text| WORDS.iter().any(|word| text.contains(word)))
            }
            _ => false,
        }
    }
}
