//! Warnings for names that are nearly the format's own. A file may have names of its own, so they are not errors.

use std::collections::HashSet;

use crate::channel::Kind;
use crate::document::{Document, Fields};

const MOST_WARNINGS: usize = 20;

const TOP_FIELDS: &[&str] = &["layers", "framerate", "duration", "animdb", "pack"];
const LAYER_FIELDS: &[&str] = &["keyframes", "target", "visible", "validFrom", "validUpto", "validHoldAfter"];
const KEY_FIELDS: &[&str] = &["value"];

pub(super) fn warn(document: &Document) {
    let types = Kind::NAMES.map(|(name, _)| name);
    let mut checker = Checker { document, seen: HashSet::new(), warnings: 0 };
    checker.fields(&document.fields, TOP_FIELDS, &|| "the top level".into());
    for layer in &document.layers {
        let place = || layer.place.clone();
        checker.name(&layer.type_name, &types, &place);
        checker.fields(&layer.fields, LAYER_FIELDS, &place);
        for key in &layer.keys {
            let place = || key.place(&layer.place);
            checker.fields(&key.fields, KEY_FIELDS, &place);
            checker.fields(&key.value, layer.kind.fields(), &place);
        }
    }
}

struct Checker<'a> {
    document: &'a Document,
    /// The unknown names so far, each with the names that it was held against.
    seen: HashSet<(&'a str, &'a [&'static str])>,
    warnings: usize,
}

impl<'a> Checker<'a> {
    fn fields(&mut self, fields: &'a Fields, known: &'a [&'static str], place: &dyn Fn() -> String) {
        fields.keys().for_each(|name| self.name(name, known, place));
    }

    fn name(&mut self, name: &'a str, known: &'a [&'static str], place: &dyn Fn() -> String) {
        if known.contains(&name) || self.warnings == MOST_WARNINGS || !self.seen.insert((name, known)) {
            return;
        }
        if let Some(meant) = near_miss(name, known) {
            self.warnings += 1;
            let path = self.document.path.display();
            log::warn!("{path}: {}: {name:?} is taken as a name of the game's own; did you mean {meant:?}?", place());
        }
    }
}

/// It is stricter than the guess in an error, since most unknown names are meant.
fn near_miss(name: &str, known: &[&'static str]) -> Option<&'static str> {
    const LONGEST: usize = 40;
    /// In a shorter word, one other letter makes another word: "Hand" is no slip for "Head".
    const SHORTEST_MISTYPED: usize = 5;
    let name = letters(Some(name).filter(|name| name.len() <= LONGEST)?);
    let distance = |known: &'static str| {
        let right = letters(known);
        let slips = strsim::osa_distance(&name, &right);
        let is_near = root(&name) == root(&right) || (slips == 1 && right.len() >= SHORTEST_MISTYPED);
        is_near.then_some((slips, known))
    };
    known.iter().copied().filter_map(distance).min().map(|(_, known)| known)
}

/// In lower case, without spaces and punctuation.
fn letters(name: &str) -> String {
    name.chars().filter(|sign| sign.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// What "rotate" and "rotation" share.
fn root(word: &str) -> &str {
    let mut roots = ["ility", "ion", "ing", "le", "e", "s"].into_iter().filter_map(|ending| word.strip_suffix(ending));
    // "Scale" keeps its l, as "scaling" does.
    roots.find(|root| root.len() >= 4).unwrap_or(word)
}
