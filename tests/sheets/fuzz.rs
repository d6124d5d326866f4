//! Damaged copies of one small file of each kind. `TRUETICK_FUZZ_SECS` keeps the mutations going for that long.

use std::time::{Duration, Instant};

use image::ImageFormat;

use crate::build::{Ase, words};
use crate::*;

fn fixtures() -> Vec<Vec<u8>> {
    let layers = Ase::new(4, 2, 32, 3).tileset([RED, GREEN, BLUE, WHITE]).layer([1, 2, 0, 0, 255]);
    let layers = layers.layer([1, 1, 0, 3, 200]).layer([1, 0, 1, 12, 99]).tag("a", [0, 1, 2, 3]).slice("b", &[[1; 11]]);
    let layers = layers.tiles(0, &[1, 1025]).dot(2, RED).frame(9).any_cel([2, 1, 9, -1], 1, &[&words(&[0])]);
    let indexed = Ase::new(2, 1, 8, 1).chunk(4, &[&[1, 0, 0, 1, 1, 2, 3]]).palette(0, &[RED, BLUE]);
    let indexed = indexed.layer([9, 0, 0, 0, 255]).any_cel([0, 0, 255, 0], 0, &[&words(&[2, 1]), &[0, 1]]);
    let json = r#"{"frames":{"a1":{"frame":{"x":0,"y":0,"w":1,"h":2},"rotated":true,"spriteSourceSize":{"x":1,"y":0},
        "sourceSize":{"w":2,"h":2},"anchor":{"x":0.5,"y":1},"duration":10}},"animations":{"b":["a1"]},"meta":{
        "image":"sheet.png","related_multi_packs":["sheet.dat"],"frameTags":[{"name":"a","from":0,"to":0}]}}"#;
    let xml = r#"<?xml version="1.0"?><!-- é --><TextureAtlas imagePath="sheet.png"><SubTexture name="a1" x="0" y="0"
        width="2" height="1" rotated="true" frameX="-1" frameWidth="2" frameHeight="2" pivotX="1"/></TextureAtlas>"#;
    let frames = [(0, &[1, 2][..], gif::DisposalMethod::Previous, 2), (1, &[3], gif::DisposalMethod::Background, 2)];
    let mut all = vec![layers.bytes(), indexed.bytes(), json.into(), xml.into(), build::gif(2, None, &frames)];
    all.extend([build::apng(true), build::animated_webp(&[RED, BLUE])]);
    let formats = [ImageFormat::Png, ImageFormat::Jpeg, ImageFormat::WebP, ImageFormat::Bmp];
    all.extend(formats.map(|format| build::encode(2, &[RED, GREEN, BLUE, CLEAR], format)));
    all
}

#[test]
fn a_file_that_is_cut_anywhere_is_refused() {
    let folder = Folder::new();
    for (kind, file) in fixtures().into_iter().enumerate() {
        folder.sheet("sheet.dat", &file).unwrap();
        let loads = |&length: &usize| !matches!(folder.sheet("sheet.dat", &file[..length]), Err(Error::BadFile { .. }));
        assert_eq!((0..file.len()).filter(loads).collect::<Vec<_>>(), [0; 0], "fixture {kind} of {} bytes", file.len());
    }
}

#[test]
fn a_mutated_file_loads_or_is_refused_as_a_bad_file() {
    const ROUNDS: u64 = 300;
    let secs = std::env::var("TRUETICK_FUZZ_SECS").map_or(0, |secs| secs.parse().unwrap());
    let (folder, fixtures, end) = (Folder::new(), fixtures(), Instant::now() + Duration::from_secs(secs));
    let mut count = 0;
    for round in (0..).take_while(|&round| round < ROUNDS || Instant::now() < end) {
        for (kind, fixture) in fixtures.iter().enumerate() {
            let file = mutated(fixture, round * 100 + kind as u64);
            let loaded = std::panic::catch_unwind(|| folder.sheet("sheet.dat", &file).map(drop));
            let is_fine = matches!(loaded, Ok(Ok(()) | Err(Error::BadFile { .. })));
            assert!(is_fine, "fixture {kind}, round {round}: {loaded:?} from b\"{}\"", file.escape_ascii());
            count += 1;
        }
    }
    println!("{count} mutated files");
}

fn mutated(fixture: &[u8], mut state: u64) -> Vec<u8> {
    let mut below = |bound: usize| {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (state >> 33) as usize % bound
    };
    let mut file = fixture.to_vec();
    for _ in 0..=below(3) {
        let (at, from) = (below(file.len()), below(file.len()));
        match below(8) {
            0 => _ = file.remove(at),
            1 => _ = file.splice(at..at, fixture.iter().skip(from).take(below(12)).copied()),
            2 => file.iter_mut().skip(at).take(4).for_each(|byte| *byte = 255),
            3 => file[at] = file[from],
            4 => file[at] = below(4) as u8,
            5 => file[at] = b"-9e.<>\"/"[below(8)],
            _ => file[at] ^= 1 << below(8),
        }
    }
    if file.starts_with(b"\x89PNG") {
        mend_checksums(&mut file);
    }
    file
}

/// Otherwise nearly every mutation of a PNG would stop at the first check.
fn mend_checksums(png: &mut [u8]) -> Option<()> {
    let mut at = 8;
    loop {
        let end = at + 8 + u32::from_be_bytes(*png.get(at..)?.first_chunk()?) as usize;
        let checksum = crc32fast::hash(png.get(at + 4..end)?);
        png.get_mut(end..end + 4)?.copy_from_slice(&checksum.to_be_bytes());
        at = end + 4;
    }
}
