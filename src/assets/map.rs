//! Tile maps: picks the reader for a file by its content.

mod fields;
mod files;
mod ldtk;
mod tiled;

use std::path::Path;

use self::files::Files;
use super::decode::Follower;
use super::json::Node;
use super::{Decode, Reader, WeakAsset};
use crate::error::Error;
use crate::map::TileMap;
use crate::version::Versioned;

impl Decode for TileMap {
    fn decode(path: &Path, reader: &mut Reader<'_>) -> Result<Self, Error> {
        let document = files::parse(path, &reader.read_text(path)?)?;
        let top = Node::top(path, &document);
        let files = &mut Files::new(reader);
        match top.get("type").and_then(Node::as_text) {
            _ if top.get("defs").is_some() => ldtk::read(top, files),
            _ if top.get("layerInstances").is_some() => Err(top.error("it is one level; load its .ldtk project")),
            Some("map") => tiled::read(top, files),
            Some(kind @ ("tileset" | "template" | "world")) => {
                Err(top.error(format_args!("it is a {kind}, not a map")))
            }
            _ if top.get("orientation").is_some() => tiled::read(top, files),
            _ => Err(top.error("it is not a Tiled map or an LDtk project")),
        }
    }

    /// Compressed cells take far more memory than their file does.
    fn cache_weight(&self, sources: u64) -> u64 {
        let cells = |map: TileMap| map.level.layers.iter().map(|layer| layer.capacity()).sum::<u64>();
        sources + self.levels().map(cells).sum::<u64>() * size_of::<u32>() as u64
    }

    fn weak_handle(&self) -> Option<WeakAsset<Self>> {
        Some(WeakAsset::new(self.weak()))
    }

    fn reload_follower(&self) -> Option<Box<dyn Follower<Self>>> {
        Some(Box::new(self.successor().downgrade()))
    }
}
