//! The numbers in a tile layer's cells, in each encoding.

use std::io::Read;

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;
use truetick_core::Error;
use truetick_core::formats::json::Node;

#[derive(Clone, Copy)]
enum Compression {
    None,
    Zlib,
    Gzip,
    Zstd,
}

/// `data` belongs to `layer` or to one of its chunks, and must hold `count` cells.
pub(super) fn read(layer: Node<'_>, data: Node<'_>, count: usize) -> Result<Vec<u32>, Error> {
    let is_base64 = layer.choice("encoding", &[("csv", false), ("base64", true)])?;
    let gids: Vec<u32> = match data.as_text() {
        None => data.list()?.map(Node::count).collect::<Result<_, _>>()?,
        Some(text) if is_base64 => {
            let compressions = [
                ("", Compression::None),
                ("zlib", Compression::Zlib),
                ("gzip", Compression::Gzip),
                ("zstd", Compression::Zstd),
            ];
            let compression = layer.choice("compression", &compressions)?;
            let bytes = unpack(text, compression, count * 4).map_err(|cause| data.error(cause))?;
            bytes.as_chunks().0.iter().copied().map(u32::from_le_bytes).collect()
        }
        Some(text) => csv(text).map_err(|cause| data.error(cause))?,
    };
    if gids.len() != count {
        return Err(data.error(format_args!("it has {} cells, but its width and height need {count}", gids.len())));
    }
    Ok(gids)
}

fn csv(text: &str) -> Result<Vec<u32>, String> {
    let text = text.trim().trim_end_matches(',');
    let words = text.split(',').filter(|_| !text.is_empty()).map(str::trim).enumerate();
    let wrong = |index, word: &str| {
        format!("cell {index} is {:?}, not a tile's number", word.chars().take(20).collect::<String>())
    };
    words.map(|(index, word)| word.parse().map_err(|_| wrong(index, word))).collect()
}

/// It stops just past `length`, however much the data would give.
fn unpack(text: &str, compression: Compression, length: usize) -> Result<Vec<u8>, String> {
    let signs: Vec<u8> = text.bytes().filter(|&sign| !sign.is_ascii_whitespace() && sign != b'=').collect();
    let packed = STANDARD_NO_PAD.decode(signs).map_err(|cause| format!("it is not base64: {cause}"))?;
    let damaged = |cause: &dyn std::fmt::Display| format!("its compressed data is damaged: {cause}");
    let stream: Box<dyn Read> = match compression {
        Compression::None => Box::new(&packed[..]),
        Compression::Zlib => Box::new(flate2::read::ZlibDecoder::new(&packed[..])),
        Compression::Gzip => Box::new(flate2::read::GzDecoder::new(&packed[..])),
        Compression::Zstd => {
            Box::new(ruzstd::decoding::StreamingDecoder::new(&packed[..]).map_err(|cause| damaged(&cause))?)
        }
    };
    let mut bytes = Vec::new();
    stream.take(length as u64 + 1).read_to_end(&mut bytes).map_err(|cause| damaged(&cause))?;
    if bytes.len() > length {
        return Err(format!("it has more than the {} cells that its width and height need", length / 4));
    }
    Ok(bytes)
}
