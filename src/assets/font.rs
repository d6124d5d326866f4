//! TrueType and OpenType fonts.

use std::path::Path;

use super::{Decode, Reader, WeakAsset};
use crate::draw::Font;
use crate::error::Error;
use crate::version::Versioned;

impl Decode for Font {
    fn decode(path: &Path, reader: &mut Reader<'_>) -> Result<Self, Error> {
        Self::from_bytes(&reader.read(path)?).map_err(|cause| Error::bad_file(path, "its tables", cause))
    }

    fn weak_handle(&self) -> Option<WeakAsset<Self>> {
        Some(WeakAsset::new(self.weak()))
    }

    fn hand_over(&self, new: &Self) {
        self.replace_with(new);
    }
}
