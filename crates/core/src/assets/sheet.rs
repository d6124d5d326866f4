//! Sheets: picks the reader for a file by its content. Each reader fills in `Parts`, which become the sheet.

mod animated;
mod aseprite;
mod atlas;
mod gdx;
mod json;
mod numbered;
mod pages;
mod parts;
mod plist;
mod repaint;
mod starling;
mod tag;
mod unread;
mod xml;
mod xml_fault;

use super::{AssetFile, Load, WeakAsset, image as still};
use crate::error::AppResult;
use crate::formats::unsupported::UnsupportedFormat;
use crate::formats::{text, wrong_format};
use crate::picture::Sheet;

impl Load for Sheet {
    const READS_ITSELF: bool = true;

    fn load(file: &AssetFile) -> AppResult<Self> {
        let (path, reader) = (file.path(), file.reader());
        let ending = path.extension().unwrap_or_default().to_ascii_lowercase();
        let is_text = ["json", "xml", "plist", "atlas"].iter().any(|text| ending == *text);
        let bytes = if is_text { reader.read_text(path)? } else { reader.read(path)? };
        let start = text::start(&bytes);
        let parts = match (still::format(&bytes), start.chars().next()) {
            _ if still::is_aseprite(&bytes) => aseprite::read(path, &bytes),
            (Some(still::Format::Gif), _) => animated::gif(path, &bytes),
            (Some(still::Format::Png), _) => animated::png(path, &bytes),
            (Some(still::Format::WebP), _) if still::webp::is_animated(&bytes) => animated::webp(path, &bytes),
            (Some(format), _) => still::decode(path, &bytes, format).map(parts::Parts::still),
            (None, _) if let Some(kind) = UnsupportedFormat::by_magic(&bytes) => Err(kind.error(path)),
            (None, Some('<')) => xml::read(path, &bytes, reader),
            (None, _) if gdx::is_atlas(&start) => gdx::read(path, &bytes, reader),
            (None, _) if let Some(error) = unread::text(path, &start) => Err(error),
            (None, Some('{' | '[' | '/')) => json::read(path, &bytes, reader),
            (None, _) => Err(wrong_format(path, &bytes, "an Aseprite file, an atlas or an image")),
        };
        Ok(parts?.into_sheet(path)?.of_file(file.asset_path()))
    }

    fn weight(&self, _: u64) -> u64 {
        self.bytes()
    }

    fn downgrade(&self) -> Option<WeakAsset<Self>> {
        Some(WeakAsset::new(self.weak()).following(self, |sheet| sheet))
    }
}

/// An Aseprite file's layers, as the frames of a sheet: `ctx.load::<Layers>("knight.aseprite")?.sheet()`.
///
/// Each has its layer's name and the canvas's size, and is that layer alone in the file's first frame. Hidden layers count too.
///
/// ```
/// # use truetick_core::*;
/// fn hat(ctx: &Context) -> Result<Region, Error> {
///     ctx.load::<Layers>("knight.aseprite")?.sheet().frame("hat")
/// }
/// ```
#[derive(Clone, Debug)]
pub struct Layers(Sheet);

impl Layers {
    /// A frame for each layer, from the bottom up.
    pub fn sheet(&self) -> &Sheet {
        &self.0
    }
}

impl Load for Layers {
    fn load(file: &AssetFile) -> AppResult<Self> {
        let (path, bytes) = (file.path(), file.bytes());
        if !still::is_aseprite(bytes) {
            return Err(wrong_format(path, bytes, "an Aseprite file").into());
        }
        Ok(Self(aseprite::read_layers(path, bytes)?.into_sheet(path)?))
    }

    fn weight(&self, _: u64) -> u64 {
        self.0.bytes()
    }

    fn downgrade(&self) -> Option<WeakAsset<Self>> {
        let upgrade = self.0.weak();
        Some(WeakAsset::new(move || upgrade().map(Self)).following(self, Self::sheet))
    }
}
