//! Atlases in XML: picks the reader by the elements.

use std::path::Path;

use super::parts::Parts;
use super::xml_fault::Fault;
use super::{plist, starling, unread};
use crate::assets::AssetReader;
use crate::error::Error;
use crate::formats::unsupported::UnsupportedFormat;
use crate::formats::xml;

pub(super) fn read(path: &Path, bytes: &[u8], reader: &AssetReader) -> Result<Parts, Error> {
    let or_markup = |error| UnsupportedFormat::by_markup(bytes).map_or(error, |kind| kind.error(path));
    let text = xml::escape_values(&xml::decode(path, bytes)?);
    let document = xml::parse(path, &text, "an atlas").map_err(or_markup)?;
    let error = |fault: Fault| xml::error_at(path, &text, fault.offset, fault.cause);
    let root = document.root_element();
    let page = if root.descendants().any(|node| starling::is_frame(&node)) {
        starling::page(path, root).map_err(error)?
    } else if root.has_tag_name("plist") {
        plist::page(path, root).map_err(error)?
    } else {
        return Err(or_markup(error(Fault::new(root, unread::xml(root)))));
    };
    Ok(Parts { frames: page.load(reader, &mut 0)?, ..Parts::default() })
}
