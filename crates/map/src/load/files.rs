//! The files that a map names, and the totals that its limits apply to.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use truetick_core::formats::json::{Node, Value};
use truetick_core::formats::{beside, text, wrong_format};
use truetick_core::{AssetReader, Color, Error, Image, Json, Sheet};

use super::tiled::from_xml;
use crate::{Layer, Properties, TileTable, limits};

/// The keys of LDtk's long lists.
const BULK: [&str; 3] = ["autoLayerTiles", "gridTiles", "intGridCsv"];

pub(super) struct Files<'a> {
    pub(super) reader: &'a AssetReader,
    images: HashMap<(PathBuf, Option<Color>), Image>,
    pub(super) tiles: TileTable,
    pixels: u64,
    listed_cells: u64,
    kept_cells: u64,
    object_bytes: u64,
}

/// JSON as it is, and Tiled's XML as the JSON that says the same.
pub(super) fn parse(path: &Path, bytes: &[u8]) -> Result<Value, Error> {
    match text::start(bytes).chars().next() {
        Some('<') => from_xml(path, bytes),
        Some('{' | '[' | '/') => Value::parse_but(path, &text::decode(path, bytes)?, &BULK),
        _ => Err(wrong_format(path, bytes, "XML or JSON from Tiled or LDtk")),
    }
}

impl<'a> Files<'a> {
    pub(super) fn new(reader: &'a AssetReader) -> Self {
        let (images, tiles) = Default::default();
        Self { reader, images, tiles, pixels: 0, listed_cells: 0, kept_cells: 0, object_bytes: 0 }
    }

    /// The file that `name` names, from the file that holds it.
    pub(super) fn find(&self, name: Node<'_>) -> Result<PathBuf, Error> {
        let path = beside(name.path, name.text()?);
        if !self.reader.is_file(&path) {
            return Err(name.error(format_args!("cannot find {}{}", path.display(), self.reader.hint(&path))));
        }
        Ok(path)
    }

    /// The same for every spelling of a path.
    pub(super) fn identity(&self, path: &Path) -> PathBuf {
        self.reader.canonical(path)
    }

    pub(super) fn document(&mut self, path: &Path) -> Result<Value, Error> {
        parse(path, &self.reader.read_text(path)?)
    }

    /// An image, or the first frame of an Aseprite file. Pixels of the colour `key` become clear.
    pub(super) fn image(&mut self, name: Node<'_>, key: Option<Color>) -> Result<Image, Error> {
        let path = self.find(name)?;
        let identity = (self.identity(&path), key);
        if let Some(known) = self.images.get(&identity) {
            return Ok(known.clone());
        }
        let ending = path.extension().unwrap_or_default().to_ascii_lowercase();
        let mut image = match ending == "aseprite" || ending == "ase" {
            true => self.reader.load::<Sheet>(&path)?.frames()[0].to_image()?,
            false => self.reader.load::<Image>(&path)?,
        };
        limits::MAP_PIXELS
            .add(&mut self.pixels, u64::from(image.width()) * u64::from(image.height()))
            .map_err(|cause| name.error(cause))?;
        if let Some(Color { r, g, b, .. }) = key {
            let pixels = image.rgba().as_chunks::<4>().0.iter();
            let keyed = pixels.flat_map(|&pixel| if pixel == [r, g, b, 255] { [0; 4] } else { pixel });
            image = Image::from_rgba(image.width(), image.height(), keyed.collect())?;
        }
        self.images.insert(identity, image.clone());
        Ok(image)
    }

    /// Before they are made.
    pub(super) fn allow_tiles(&self, at: Node<'_>, count: u64) -> Result<(), Error> {
        limits::MAP_TILES.check(count.saturating_add(self.tiles.all.len() as u64)).map_err(|cause| at.error(cause))
    }

    /// Before they are read. Returns their number.
    pub(super) fn allow_cells(&mut self, at: Node<'_>, counts: glam::IVec2) -> Result<usize, Error> {
        let count = counts.x as u64 * counts.y as u64;
        limits::MAP_CELLS.add(&mut self.listed_cells, count).map_err(|cause| at.error(cause))?;
        Ok(count as usize)
    }

    /// As `layer` is filled: scattered cells take more memory than their number tells.
    pub(super) fn allow_growth(&self, at: Node<'_>, layer: &Layer) -> Result<(), Error> {
        limits::MAP_CELLS.check(self.kept_cells + layer.capacity()).map_err(|cause| at.error(cause))
    }

    pub(super) fn count_layer(&mut self, at: Node<'_>, layer: &Layer) -> Result<(), Error> {
        self.kept_cells += layer.capacity();
        self.allow_bytes(at, size_of::<Layer>() + layer.path.len())
    }

    pub(super) fn allow_bytes(&mut self, at: Node<'_>, bytes: usize) -> Result<(), Error> {
        limits::MAP_OBJECT_BYTES.add(&mut self.object_bytes, bytes as u64).map_err(|cause| at.error(cause))
    }

    /// `own` over `base`. Unless one of them is empty that makes a copy, which is counted.
    pub(super) fn inherit(&mut self, at: Node<'_>, base: &Properties, own: &Properties) -> Result<Properties, Error> {
        if base.iter().next().is_some() && own.iter().next().is_some() {
            self.allow_bytes(at, base.iter().chain(own.iter()).map(|(name, value)| name.len() + weight(value)).sum())?;
        }
        Ok(base.overridden_by(own))
    }
}

/// About how many bytes it takes.
pub(super) fn weight(value: &Json) -> usize {
    let inside = match value {
        Json::String(text) => text.len(),
        Json::Array(items) => items.iter().map(weight).sum(),
        Json::Object(entries) => entries.iter().map(|(key, item)| key.len() + weight(item)).sum(),
        _ => 0,
    };
    size_of::<Json>() + inside
}
