//! WAV, OGG Vorbis, FLAC and MP3 files.

use std::borrow::Cow;
use std::path::Path;

use super::{AssetFile, Load, WeakAsset};
use crate::audio::{Music, Sound};
use crate::error::{AppResult, Error};

impl Load for Sound {
    const READS_ITSELF: bool = true;

    fn load(file: &AssetFile) -> AppResult<Self> {
        let (path, reader) = (file.path(), file.reader());
        let sound = Self::from_file(reader.read(path)?, &path.display());
        let sound = sound.map_err(|fault| Error::bad_file(path, fault.place, fault.cause))?;
        Ok(sound.with_name(file_name(path)).with_path(file.asset_path()))
    }

    fn weight(&self, _: u64) -> u64 {
        (self.samples().len() * size_of::<[f32; 2]>()) as u64
    }

    fn downgrade(&self) -> Option<WeakAsset<Self>> {
        Some(WeakAsset::new(self.weak()))
    }
}

impl Load for Music {
    const READS_ITSELF: bool = true;

    fn load(file: &AssetFile) -> AppResult<Self> {
        let (path, reader) = (file.path(), file.reader());
        let music = Self::from_file(reader.read(path)?, &path.display());
        let music = music.map_err(|fault| Error::bad_file(path, fault.place, fault.cause))?;
        Ok(music.with_name(file_name(path)).with_path(file.asset_path()))
    }

    fn downgrade(&self) -> Option<WeakAsset<Self>> {
        Some(WeakAsset::new(self.weak()))
    }
}

fn file_name(path: &Path) -> Cow<'_, str> {
    path.file_name().unwrap_or_default().to_string_lossy()
}
