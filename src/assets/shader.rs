//! WGSL files.

use std::path::Path;

use super::{Decode, Reader, WeakAsset, text};
use crate::error::Error;
use crate::shader::{Mistake, Shader};
use crate::version::Versioned;

impl Decode for Shader {
    fn decode(path: &Path, reader: &mut Reader<'_>) -> Result<Self, Error> {
        let source = text::decode(path, &reader.read_text(path)?)?;
        let shader = Self::named(&path.display().to_string(), &source);
        shader.map_err(|Mistake { place, cause }| Error::bad_file(path, place, cause))
    }

    fn weak_handle(&self) -> Option<WeakAsset<Self>> {
        Some(WeakAsset::new(self.weak()))
    }

    fn hand_over(&self, new: &Self) {
        self.replace_with(new);
    }
}
