//! Sound files: those that scripts/test_sounds.py makes, and ways to build more.

pub const OGG: &[u8] = include_bytes!("sounds/tones.ogg");
pub const OPUS: &[u8] = include_bytes!("sounds/tones.opus");
pub const MP3: &[u8] = include_bytes!("sounds/tones.mp3");
pub const FLAC: &[u8] = include_bytes!("sounds/tones.flac");
pub const FLAC_IN_OGG: &[u8] = include_bytes!("sounds/tones_flac.ogg");
pub const MS_ADPCM: &[u8] = include_bytes!("sounds/tones_ms_adpcm.wav");
pub const IMA_ADPCM: &[u8] = include_bytes!("sounds/tones_ima_adpcm.wav");
/// Each is half a second at 32 kHz, with 440 Hz on the left and 660 Hz on the right.
pub const TONES: [(&str, &[u8]); 6] = [
    ("tones.ogg", OGG),
    ("tones.mp3", MP3),
    ("tones.flac", FLAC),
    ("tones_flac.ogg", FLAC_IN_OGG),
    ("tones_ms_adpcm.wav", MS_ADPCM),
    ("tones_ima_adpcm.wav", IMA_ADPCM),
];
pub const VBR_MP3: &[u8] = include_bytes!("sounds/varying.mp3");
/// 72,000 samples at 48 kHz. Its tags loop 11,000 to 20,999.
pub const SONG: &[u8] = include_bytes!("sounds/song.ogg");

/// `format` is 1 for integers and 3 for floats.
pub fn wav(format: u16, channels: u16, rate: u32, bits: u16, data: &[u8]) -> Vec<u8> {
    let block = channels * bits / 8;
    let short = |values: [u16; 2]| values.map(u16::to_le_bytes).concat();
    let long = |value: u32| value.to_le_bytes().to_vec();
    let fields = [short([format, channels]), long(rate), long(rate * u32::from(block)), short([block, bits])];
    chunk(b"RIFF", &[b"WAVE".to_vec(), chunk(b"fmt ", &fields.concat()), chunk(b"data", data)].concat())
}

pub fn chunk(name: &[u8; 4], body: &[u8]) -> Vec<u8> {
    [name, &(body.len() as u32).to_le_bytes(), body].concat()
}

/// A `smpl` chunk with one loop, from sample `first` to `last`.
pub fn sampler(first: u32, last: u32) -> Vec<u8> {
    chunk(b"smpl", &[0, 0, 0, 60, 0, 0, 0, 1, 0, 0, 0, first, last, 0, 0].map(u32::to_le_bytes).concat())
}

/// `FLAC` with those Vorbis comments in place of its own.
pub fn tagged_flac(tags: &[&str]) -> Vec<u8> {
    const LAST_BLOCK_OF_COMMENTS: u8 = 0x84;
    let (stream_info, rest) = FLAC.split_at(42);
    assert_eq!(rest[0], LAST_BLOCK_OF_COMMENTS);
    let frames = &rest[4 + usize::from(rest[3])..];
    let mut comments = [0, tags.len() as u32].map(u32::to_le_bytes).concat();
    for tag in tags {
        comments.extend((tag.len() as u32).to_le_bytes());
        comments.extend(tag.as_bytes());
    }
    [stream_info, &[LAST_BLOCK_OF_COMMENTS, 0, 0, comments.len() as u8], &comments, frames].concat()
}

pub const CONTINUED_PAGE: u8 = 1;
pub const LAST_PAGE: u8 = 4;

/// Of an OGG file.
#[derive(Clone)]
pub struct Page {
    pub flags: u8,
    /// How many samples there are up to its end.
    pub granule: u64,
    pub segments: Vec<u8>,
    pub body: Vec<u8>,
}

pub fn pages(mut file: &[u8]) -> Vec<Page> {
    let mut pages = Vec::new();
    while !file.is_empty() {
        let (header, rest) = file.split_at(27);
        let (segments, rest) = rest.split_at(header[26].into());
        let (body, rest) = rest.split_at(segments.iter().copied().map(usize::from).sum());
        let granule = u64::from_le_bytes(header[6..14].try_into().unwrap());
        pages.push(Page { flags: header[5], granule, segments: segments.to_vec(), body: body.to_vec() });
        file = rest;
    }
    pages
}

pub fn ogg(pages: &[Page]) -> Vec<u8> {
    let shift = |crc: u32, _| if crc >> 31 == 1 { crc << 1 ^ 0x04C1_1DB7 } else { crc << 1 };
    let table: Vec<u32> = (0..256).map(|byte| (0..8).fold(byte << 24, shift)).collect();
    let mut file = Vec::new();
    for (number, page) in (0_u32..).zip(pages) {
        let serial_number_crc = [1, number, 0].map(u32::to_le_bytes).concat();
        let header = [&b"OggS\0"[..], &[page.flags], &page.granule.to_le_bytes(), &serial_number_crc].concat();
        let mut bytes = [&header[..], &[page.segments.len() as u8], &page.segments, &page.body].concat();
        let crc = bytes.iter().fold(0_u32, |crc, &byte| crc << 8 ^ table[usize::from(byte ^ (crc >> 24) as u8)]);
        bytes[22..26].copy_from_slice(&crc.to_le_bytes());
        file.extend(bytes);
    }
    file
}

/// One stream of just over five minutes, which repeats the middle pages of `SONG`.
pub fn five_minute_ogg() -> Vec<u8> {
    let song = pages(SONG);
    assert!(song[2..].iter().all(|page| page.flags & CONTINUED_PAGE == 0));
    let (start, middle) = (&song[..3], &song[3..song.len() - 1]);
    let period = middle[middle.len() - 1].granule - start[2].granule;
    let mut long = start.to_vec();
    for round in 0..(300 * 48_000_u64).div_ceil(period) {
        long.extend(middle.iter().map(|page| Page { granule: page.granule + round * period, ..page.clone() }));
    }
    long.last_mut().unwrap().flags |= LAST_PAGE;
    ogg(&long)
}
