//! The text of a `.keys` file, and the document in it. Both are cached, so a file is read and parsed once.

use std::path::Path;
use std::sync::Arc;

use truetick_core::formats::text;
use truetick_core::{AppResult, AssetFile, AssetReader, Error, Load, WeakAsset};

use crate::Document;

#[derive(Clone)]
pub(super) struct KeysText(pub(super) Arc<String>);

impl KeysText {
    /// Unlike loading it, this leaves nothing in the cache.
    pub(super) fn read(path: &Path, reader: &AssetReader) -> Result<Self, Error> {
        Ok(Self(Arc::new(text::decode(path, &reader.read_text(path)?)?)))
    }
}

impl Load for KeysText {
    const READS_ITSELF: bool = true;

    fn load(file: &AssetFile) -> AppResult<Self> {
        let (path, reader) = (file.path(), file.reader());
        Ok(Self::read(path, reader)?)
    }

    fn downgrade(&self) -> Option<WeakAsset<Self>> {
        Some(WeakAsset::of(&self.0, Self))
    }
}

#[derive(Clone)]
pub(super) struct KeysDocument(pub(super) Arc<Document>);

impl Load for KeysDocument {
    const READS_ITSELF: bool = true;

    fn load(file: &AssetFile) -> AppResult<Self> {
        let (path, reader) = (file.path(), file.reader());
        Ok(Document::parse(path, &reader.load::<KeysText>(path)?.0).map(|document| Self(Arc::new(document)))?)
    }

    /// Parsed, it is a few times the size of its text.
    fn weight(&self, sources: u64) -> u64 {
        4 * sources
    }

    fn downgrade(&self) -> Option<WeakAsset<Self>> {
        Some(WeakAsset::of(&self.0, Self))
    }
}
