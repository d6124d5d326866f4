use std::sync::Arc;

use super::{Clip, Image, Region};
use crate::error::Error;

/// Frames, and the named clips that are made of them.
#[derive(Clone, Debug)]
pub struct Sheet(Arc<Contents>);

#[derive(Debug)]
struct Contents {
    frames: Vec<Region>,
    clips: Vec<(String, Clip)>,
}

impl Sheet {
    /// Cuts `image` into equal cells, row by row. The cells must fill it exactly.
    pub fn grid(image: &Image, columns: u32, rows: u32) -> Result<Self, Error> {
        let (width, height) = (image.width(), image.height());
        if !width.is_multiple_of(columns) || !height.is_multiple_of(rows) {
            let cause = format!("an image of {width}×{height} does not divide into {columns} columns and {rows} rows");
            return Err(Error::invalid(cause));
        }
        let (width, height) = (width / columns, height / rows);
        let cells = (0..rows).flat_map(|row| (0..columns).map(move |column| (column * width, row * height)));
        let frames = cells.map(|(x, y)| Region::new(image, x, y, width, height)).collect::<Result<_, _>>()?;
        Ok(Self(Arc::new(Contents { frames, clips: Vec::new() })))
    }

    /// Every frame, in the file's order.
    pub fn frames(&self) -> &[Region] {
        &self.0.frames
    }

    /// The clip of that name. The error lists the names that exist.
    pub fn clip(&self, name: &str) -> Result<Clip, Error> {
        let found = self.0.clips.iter().find(|(known, _)| known == name);
        found
            .map(|(_, clip)| clip.clone())
            .ok_or_else(|| Error::unknown_name("clip", name, self.0.clips.iter().map(|(name, _)| name)))
    }
}
