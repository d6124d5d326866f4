//! Clips from frame names such as `run_0001.png`, for sheets that have no tags.

use std::collections::{HashMap, HashSet};
use std::hash::Hash;

use super::tag::{Tag, TagFrames};

/// What may stand between a name and its number.
pub(super) const SEPARATORS: [char; 10] = [' ', '_', '-', '.', '/', '\\', ':', '#', '(', '['];

/// Adobe Animate puts so many digits after a symbol's name, which may itself end in one.
const COUNTER_DIGITS: usize = 4;

pub(super) fn tags(names: &[&str]) -> Vec<Tag> {
    let tag = |name: &str, frames| Tag { name: name.into(), frames: TagFrames::List(frames), style: None };
    let numbered = (0..names.len()).filter_map(|index| Some((split(names[index])?.0, index)));
    let (mut tags, mut of_symbols) = (Vec::new(), Vec::new());
    for (stem, mut frames) in grouped(numbered) {
        sort_by_number(&mut frames, names);
        for (symbol, own) in symbols(&frames, names) {
            if symbol.ends_with(|sign: char| sign.is_ascii_digit()) {
                of_symbols.push(tag(symbol, own));
            } else {
                // "attack2" is no part of a symbol that is named "attack".
                frames = own;
            }
        }
        tags.push(tag(stem, frames));
    }
    let taken: HashSet<String> = tags.iter().map(|tag| tag.name.clone()).collect();
    tags.extend(of_symbols.into_iter().filter(|tag| !taken.contains(&tag.name)));
    tags
}

/// The frames of one stem by symbol, if they are like `attack10000`, `attack10001` and `attack20000`.
fn symbols<'a>(frames: &[usize], names: &[&'a str]) -> Vec<(&'a str, Vec<usize>)> {
    let parsed: Option<Vec<_>> = frames.iter().map(|&index| symbol(without_ending(names[index]))).collect();
    let parsed = parsed.unwrap_or_default();
    let is_numbered = |symbol: &str| symbol.trim_end_matches('0').ends_with(|sign: char| sign.is_ascii_digit());
    let counts_on = parsed.iter().any(|&(_, counter)| counter == 9999);
    if counts_on || !parsed.iter().any(|(symbol, _)| is_numbered(symbol)) {
        return Vec::new();
    }
    // Each starts at 0 or 1, unlike a date or an id.
    let started: HashSet<_> = parsed.iter().filter(|&&(_, counter)| counter <= 1).map(|&(symbol, _)| symbol).collect();
    let groups = grouped(parsed.iter().map(|&(symbol, _)| symbol).zip(frames.iter().copied()));
    if groups.len() == started.len() { groups } else { Vec::new() }
}

/// The symbol and the counter in a name such as `attack20007`.
pub(super) fn symbol(name: &str) -> Option<(&str, u32)> {
    let (symbol, counter) = name.split_at_checked(name.len().checked_sub(COUNTER_DIGITS)?)?;
    let is_counter = counter.bytes().all(|byte| byte.is_ascii_digit());
    Some((symbol, counter.parse().ok()?)).filter(|_| is_counter && !symbol.is_empty())
}

/// The indices that have each key, in the order in which the keys first come.
pub(super) fn grouped<K: Copy + Eq + Hash>(keyed: impl Iterator<Item = (K, usize)>) -> Vec<(K, Vec<usize>)> {
    let (mut groups, mut positions) = (Vec::new(), HashMap::new());
    for (key, index) in keyed {
        let position = *positions.entry(key).or_insert_with(|| {
            groups.push((key, Vec::new()));
            groups.len() - 1
        });
        groups[position].1.push(index);
    }
    groups
}

/// Sorts indices of `names` by the numbers that those end in.
pub(super) fn sort_by_number(frames: &mut [usize], names: &[&str]) {
    frames.sort_by_cached_key(|&index| {
        // By length and then by digits, numbers of any size sort by value.
        let digits = stem_and_digits(names[index]).1.trim_start_matches('0');
        (digits.len(), digits)
    });
}

/// What comes before the number, without separators, and the number. Neither is empty.
pub(super) fn split(name: &str) -> Option<(&str, &str)> {
    Some(stem_and_digits(name)).filter(|(stem, digits)| !stem.is_empty() && !digits.is_empty())
}

/// As `split`, but either may be empty.
pub(super) fn stem_and_digits(name: &str) -> (&str, &str) {
    let name = without_ending(name).trim_end_matches([')', ']', ' ']);
    let (stem, digits) = name.split_at(name.trim_end_matches(|sign: char| sign.is_ascii_digit()).len());
    (stem.trim_end_matches(SEPARATORS), digits)
}

pub(super) fn without_ending(name: &str) -> &str {
    const ENDINGS: [&str; 14] =
        ["png", "ase", "aseprite", "gif", "jpg", "jpeg", "webp", "bmp", "tga", "qoi", "psd", "svg", "tif", "tiff"];
    let is_ending = |text: &str| ENDINGS.iter().any(|ending| ending.eq_ignore_ascii_case(text));
    name.rsplit_once('.').filter(|(_, ending)| is_ending(ending)).map_or(name, |(name, _)| name)
}
