//! The text of a `.keys` file, and the document in it. Both are cached, so a file is read and parsed once.

use std::path::Path;
use std::sync::Arc;

use crate::assets::{Decode, Reader, WeakAsset, text};
use crate::error::Error;
use crate::timeline::Document;

#[derive(Clone)]
pub(super) struct KeysText(pub(super) Arc<String>);

impl Decode for KeysText {
    fn decode(path: &Path, reader: &mut Reader<'_>) -> Result<Self, Error> {
        Ok(Self(Arc::new(text::decode(path, &reader.read_text(path)?)?)))
    }

    fn weak_handle(&self) -> Option<WeakAsset<Self>> {
        Some(WeakAsset::of(&self.0, Self))
    }
}

impl Decode for Arc<Document> {
    fn decode(path: &Path, reader: &mut Reader<'_>) -> Result<Self, Error> {
        Document::parse(path, &reader.load::<KeysText>(path)?.0).map(Self::new)
    }

    /// Parsed, it is a few times the size of its text.
    fn cache_weight(&self, sources: u64) -> u64 {
        4 * sources
    }

    fn weak_handle(&self) -> Option<WeakAsset<Self>> {
        Some(WeakAsset::of(self, |document| document))
    }
}
