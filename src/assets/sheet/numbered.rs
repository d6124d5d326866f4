//! Clips from frame names such as `run_0001.png`, for sheets that have no tags.

use std::collections::HashMap;

use super::parts::{Tag, TagFrames};

pub(super) fn tags<'a>(names: impl Iterator<Item = &'a str>) -> Vec<Tag> {
    let (mut groups, mut by_stem) = (Vec::new(), HashMap::new());
    for (index, name) in names.enumerate() {
        let Some((stem, digits)) = split(name) else { continue };
        let group = *by_stem.entry(stem).or_insert_with(|| {
            groups.push((stem, Vec::new()));
            groups.len() - 1
        });
        // By length and then by digits, numbers of any size sort by value.
        let digits = digits.trim_start_matches('0');
        groups[group].1.push((digits.len(), digits, index));
    }
    let tags = groups.into_iter().map(|(stem, mut members)| {
        members.sort_unstable();
        let frames = TagFrames::List(members.into_iter().map(|(.., index)| index).collect());
        Tag { name: stem.into(), frames, style: None }
    });
    tags.collect()
}

/// What comes before the number, without separators, and the number.
pub(super) fn split(name: &str) -> Option<(&str, &str)> {
    const ENDINGS: [&str; 13] =
        ["png", "ase", "aseprite", "gif", "jpg", "jpeg", "webp", "bmp", "tga", "psd", "svg", "tif", "tiff"];
    let is_ending = |text: &str| ENDINGS.iter().any(|ending| ending.eq_ignore_ascii_case(text));
    let name = name.rsplit_once('.').filter(|(_, ending)| is_ending(ending)).map_or(name, |(name, _)| name);
    let name = name.trim_end_matches([')', ']', ' ']);
    let (stem, digits) = name.split_at(name.trim_end_matches(|sign: char| sign.is_ascii_digit()).len());
    let stem = stem.trim_end_matches([' ', '_', '-', '.', '/', '\\', ':', '#', '(', '[']);
    (!stem.is_empty() && !digits.is_empty()).then_some((stem, digits))
}
