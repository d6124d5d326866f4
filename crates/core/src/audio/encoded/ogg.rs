//! Where an OGG file ends. Some encoders mark no page as the last, so only a broken page shows that a part is missing.

const SIGNATURE: &[u8] = b"OggS";
/// Its last byte is the number of segments, whose lengths follow.
const HEADER_BYTES: usize = 27;

/// Whether it is an OGG file that ends inside a page.
pub(super) fn is_cut_short(file: &[u8]) -> bool {
    let mut rest = file;
    while rest.starts_with(SIGNATURE) {
        match after_page(rest) {
            Some(after) => rest = after,
            None => return true,
        }
    }
    false
}

fn after_page(bytes: &[u8]) -> Option<&[u8]> {
    let (header, rest) = bytes.split_at_checked(HEADER_BYTES)?;
    let (lengths, body) = rest.split_at_checked(header[HEADER_BYTES - 1].into())?;
    body.get(lengths.iter().copied().map(usize::from).sum()..)
}
