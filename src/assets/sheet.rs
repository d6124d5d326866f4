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

use std::path::Path;

use image::ImageFormat;

pub(super) use self::atlas::beside;
use super::decode::Follower;
use super::image::unread::Unread;
use super::{Decode, Reader, WeakAsset, image as still, text};
use crate::error::Error;
use crate::picture::Sheet;
use crate::version::Versioned;

impl Decode for Sheet {
    fn decode(path: &Path, reader: &mut Reader<'_>) -> Result<Self, Error> {
        let ending = path.extension().unwrap_or_default().to_ascii_lowercase();
        let is_text = ["json", "xml", "plist", "atlas"].iter().any(|text| ending == *text);
        let bytes = if is_text { reader.read_text(path)? } else { reader.read(path)? };
        let start = text::start(&bytes);
        let parts = match (still::format(&bytes), start.chars().next()) {
            _ if still::is_aseprite(&bytes) => aseprite::read(path, &bytes),
            (Some(ImageFormat::Gif), _) => animated::gif(path, &bytes),
            (Some(ImageFormat::Png), _) => animated::png(path, &bytes),
            (Some(ImageFormat::WebP), _) if still::webp::is_animated(&bytes) => animated::webp(path, &bytes),
            (Some(format), _) => still::decode(path, &bytes, format).map(parts::Parts::still),
            (None, _) if let Some(kind) = Unread::by_magic(&bytes) => Err(kind.error(path)),
            (None, Some('<')) => xml::read(path, &bytes, reader),
            (None, _) if gdx::is_atlas(&start) => gdx::read(path, &bytes, reader),
            (None, _) if let Some(error) = unread::text(path, &start) => Err(error),
            (None, Some('{' | '[' | '/')) => json::read(path, &bytes, reader),
            (None, _) => Err(still::foreign(path, &bytes, "an Aseprite file, an atlas or an image")),
        };
        parts?.into_sheet(path)
    }

    fn cache_weight(&self, _: u64) -> u64 {
        self.bytes()
    }

    fn weak_handle(&self) -> Option<WeakAsset<Self>> {
        Some(WeakAsset::new(self.weak()))
    }

    fn reloadable(self) -> Self {
        self.linked()
    }

    /// Its frames and clips hold its link, and may outlive it.
    fn reload_follower(&self) -> Option<Box<dyn Follower<Self>>> {
        Some(Box::new(self.successor().downgrade()))
    }
}
