//! TrueType and OpenType fonts, and AngelCode's BMFont.

mod bmfont;
mod records;

use std::path::Path;

use super::{Decode, Reader, WeakAsset};
use crate::draw::Font;
use crate::error::Error;
use crate::version::Versioned;

impl Decode for Font {
    fn decode(path: &Path, reader: &mut Reader<'_>) -> Result<Self, Error> {
        let bytes = reader.read(path)?;
        match records::Form::of(&bytes) {
            Some(form) => bmfont::read(path, &bytes, form, reader).map(Self::from_bitmap),
            None => Self::from_bytes(&bytes).map_err(|cause| Error::bad_file(path, "its tables", cause)),
        }
    }

    fn weak_handle(&self) -> Option<WeakAsset<Self>> {
        Some(WeakAsset::new(self.weak()))
    }

    fn hand_over(&self, new: &Self) {
        self.replace_with(new);
    }
}
