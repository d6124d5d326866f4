//! WGSL files.

use super::{AssetFile, Load, WeakAsset};
use crate::error::{AppResult, Error};
use crate::formats::text;
use crate::shader::{Shader, ShaderError};

impl Load for Shader {
    const READS_ITSELF: bool = true;

    fn load(file: &AssetFile) -> AppResult<Self> {
        let (path, reader) = (file.path(), file.reader());
        let source = text::decode(path, &reader.read_text(path)?)?;
        let shader = Self::named(&path.display().to_string(), file.asset_path(), &source);
        Ok(shader.map_err(|ShaderError { place, cause }| Error::bad_file(path, place, cause))?)
    }

    fn downgrade(&self) -> Option<WeakAsset<Self>> {
        Some(WeakAsset::of(&self.0, Self).following(self, |shader| shader))
    }
}
