//! TrueType and OpenType fonts, and AngelCode's BMFont.

mod bmfont;
mod records;

use truetick_core::{AppResult, AssetFile, Error, Load, WeakAsset};

use crate::Font;

impl Load for Font {
    const READS_ITSELF: bool = true;

    fn load(file: &AssetFile) -> AppResult<Self> {
        let (path, reader) = (file.path(), file.reader());
        let bytes = reader.read(path)?;
        Ok(match records::Form::of(&bytes) {
            Some(form) => {
                bmfont::read(path, &bytes, form, reader).map(|face| Self::from_bitmap(face, file.asset_path()))
            }
            None => Self::from_scalable(&bytes, file.asset_path())
                .map_err(|cause| Error::bad_file(path, "its tables", cause)),
        }?)
    }

    fn downgrade(&self) -> Option<WeakAsset<Self>> {
        Some(WeakAsset::of_handle(self, |font| &font.0, Self))
    }
}
