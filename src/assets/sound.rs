//! WAV, OGG Vorbis and MP3 files.

use std::path::Path;

use super::{Decode, Reader, WeakAsset};
use crate::audio::Sound;
use crate::error::Error;

impl Decode for Sound {
    fn decode(path: &Path, reader: &mut Reader<'_>) -> Result<Self, Error> {
        let sound = Self::from_file_bytes(&reader.read(path)?);
        let sound = sound.map_err(|(place, cause)| Error::bad_file(path, place, cause))?;
        Ok(sound.with_name(path.file_name().unwrap_or_default().to_string_lossy()))
    }

    fn cache_weight(&self, _: u64) -> u64 {
        (self.samples().len() * size_of::<[f32; 2]>()) as u64
    }

    fn weak_handle(&self) -> Option<WeakAsset<Self>> {
        Some(WeakAsset::new(self.weak()))
    }
}
