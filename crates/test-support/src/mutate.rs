//! Damage that knows a little of each format, so that it gets past lengths, checksums and compression.

use miniz_oxide::deflate::compress_to_vec_zlib;
use miniz_oxide::inflate::decompress_to_vec_zlib;
use truetick_core::prelude::*;

use crate::sheets::Ase;

/// Mostly one or two changes, and now and then many.
fn changes(dice: &mut Rng) -> u32 {
    let most = if dice.chance(0.1) { 12 } else { 3 };
    dice.range(1..most)
}

pub fn file(original: &[u8], dice: &mut Rng) -> Vec<u8> {
    if original.starts_with(b"\x89PNG") && dice.chance(0.9) {
        return png(original, dice);
    }
    if b"{<".contains(&original[0]) {
        return text(original, dice);
    }
    let mut file = original.to_vec();
    (0..changes(dice)).for_each(|_| bytes(&mut file, dice));
    file
}

pub fn text(original: &[u8], dice: &mut Rng) -> Vec<u8> {
    let mut file = original.to_vec();
    for _ in 0..changes(dice) {
        if dice.chance(0.6) { number(&mut file, dice) } else { bytes(&mut file, dice) }
    }
    file
}

pub fn aseprite(mut original: Ase, dice: &mut Rng) -> Vec<u8> {
    let mut whole = 0;
    for _ in 0..changes(dice) {
        let frame = dice.range(0..original.frames.len());
        match dice.range(0..20) {
            0..4 => whole += 1,
            4 => original.frames.push(original.frames[frame].clone()),
            // The canvas, the depth and the flags.
            5 => original.header[dice.range(8..16_usize)] = *dice.choose(&[0, 1, 3, 8, 16, 32]).unwrap(),
            _ => chunks(&mut original.frames[frame].1, 4, dice),
        }
    }
    for chunk in original.frames.iter_mut().flat_map(|(_, chunks)| chunks) {
        let length = (chunk.len() as u32).to_le_bytes();
        chunk[..4].copy_from_slice(&length);
    }
    let mut file = original.bytes();
    (0..whole).for_each(|_| bytes(&mut file, dice));
    file
}

fn png(original: &[u8], dice: &mut Rng) -> Vec<u8> {
    let (mut rest, mut all) = (&original[8..], Vec::new());
    while let Some((length, after)) = rest.split_first_chunk() {
        let (chunk, after) = after.split_at(4 + u32::from_be_bytes(*length) as usize);
        all.push(chunk.to_vec());
        rest = &after[4..];
    }
    (0..changes(dice)).for_each(|_| chunks(&mut all, 4, dice));
    let wrap = |chunk: &Vec<u8>| {
        [&(chunk.len() as u32 - 4).to_be_bytes()[..], chunk, &crc32fast::hash(chunk).to_be_bytes()].concat()
    };
    original[..8].iter().copied().chain(all.iter().flat_map(wrap)).collect()
}

/// Drops, repeats or moves a chunk, or damages what follows its first `head` bytes.
fn chunks(all: &mut Vec<Vec<u8>>, head: usize, dice: &mut Rng) {
    if all.is_empty() {
        return;
    }
    let (one, other) = (dice.range(0..all.len()), dice.range(0..all.len()));
    match dice.range(0..10) {
        0 => _ = all.remove(one),
        1 => all.insert(other, all[one].clone()),
        2 => all.swap(one, other),
        _ => {
            let mut body = all[one].split_off(head);
            if dice.chance(0.5) || packed(&mut body, dice).is_none() {
                bytes(&mut body, dice);
            }
            all[one].extend(body);
        }
    }
}

/// Damages what is inside the zlib stream that `body` ends with, if it has one.
fn packed(body: &mut Vec<u8>, dice: &mut Rng) -> Option<()> {
    let (at, mut inside) = (0..body.len()).find_map(|at| Some((at, decompress_to_vec_zlib(&body[at..]).ok()?)))?;
    bytes(&mut inside, dice);
    let (old, new) = (body.split_off(at), compress_to_vec_zlib(&inside, 1));
    // A tileset gives the stream's length first.
    if body.ends_with(&(old.len() as u32).to_le_bytes()) {
        body[at - 4..].copy_from_slice(&(new.len() as u32).to_le_bytes());
    }
    body.extend(new);
    Some(())
}

/// Replaces one number in a text.
fn number(text: &mut Vec<u8>, dice: &mut Rng) {
    const ODD: &str = "0 1 2 3 -1 0.5 255 65535 65536 2147483647 4294967295 18446744073709551616 1e38 -1e308 NaN null";
    let digits: Vec<usize> = (0..text.len()).filter(|&at| text[at].is_ascii_digit()).collect();
    if let Some(&at) = dice.choose(&digits) {
        text.splice(at..=at, dice.choose(&ODD.split(' ').collect::<Vec<_>>()).unwrap().bytes());
    }
}

fn bytes(file: &mut Vec<u8>, dice: &mut Rng) {
    if file.is_empty() {
        return;
    }
    let (at, from) = (dice.range(0..file.len()), dice.range(0..file.len()));
    match dice.range(0..9) {
        0 => _ = file.remove(at),
        1 => {
            let copy: Vec<u8> = file.iter().skip(from).take(dice.range(0..12)).copied().collect();
            file.splice(at..at, copy);
        }
        2 => file.iter_mut().skip(at).take(4).for_each(|byte| *byte = 255),
        3 => file[at] = file[from],
        4 => file[at] = dice.range(0..4_u32) as u8,
        5 => file[at] = *dice.choose(b"-9e.<>\"/").unwrap(),
        6 => file[at] = dice.u32() as u8,
        _ => file[at] ^= 1 << dice.range(0..8_u32),
    }
}
