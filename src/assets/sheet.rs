//! Sheets: picks the reader for a file.

use std::path::Path;

use super::{Decode, Reader};
use crate::error::Error;
use crate::picture::Sheet;

impl Decode for Sheet {
    fn decode(path: &Path, reader: &mut Reader<'_>) -> Result<Self, Error> {
        Self::grid(&reader.load(path)?, 1, 1)
    }
}
