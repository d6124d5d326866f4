//! The chunks of an animated WebP. Each frame is decoded as a still, because the decoder's own blending of frames
//! can fail an assertion in a debug build.

/// Whether its header says that it is animated.
pub(in crate::assets) fn is_animated(file: &[u8]) -> bool {
    file.get(8..16) == Some(b"WEBPVP8X") && file.get(20).is_some_and(|flags| flags & 2 != 0)
}

/// The contents of each chunk of that kind, or `None` if the file is cut short.
pub(in crate::assets) fn chunks<'a>(file: &'a [u8], kind: &[u8; 4]) -> Option<Vec<&'a [u8]>> {
    let contents = |chunk: &'a [u8]| chunk.get(8..)?.get(..number(&chunk[4..8]) as usize);
    let (mut rest, mut found) = (contents(file)?.get(4..)?, Vec::new());
    while !rest.is_empty() {
        let data = contents(rest)?;
        found.extend(rest.starts_with(kind).then_some(data));
        rest = rest.get(8 + data.len().next_multiple_of(2)..).unwrap_or_default();
    }
    Some(found)
}

/// From up to four bytes, the lowest first.
pub(in crate::assets) fn number(bytes: &[u8]) -> u32 {
    bytes.iter().rfold(0, |number, &byte| number << 8 | u32::from(byte))
}

/// A file of its own for the picture in a frame. `size` is that field of the frame's header.
pub(in crate::assets) fn still(size: &[u8], picture: &[u8]) -> Vec<u8> {
    let with_alpha = [b"VP8X\x0a\0\0\0\x10\0\0\0", size].concat();
    let header = if picture.starts_with(b"ALPH") { &with_alpha[..] } else { &[] };
    let length = (4 + header.len() + picture.len()) as u32;
    [b"RIFF", &length.to_le_bytes(), b"WEBP", header, picture].concat()
}
