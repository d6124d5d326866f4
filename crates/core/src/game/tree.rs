//! A game's state as JSON, to show, to compare and to look into by a path such as `enemies[3].health`.

mod builder;

use serde::Serialize;

use crate::anim::Json;
use crate::error::Error;

/// A value in a message is cut to this many letters.
const MOST_SHOWN: usize = 120;

/// The error names the place of a value that refuses to be serialized.
pub(super) fn of(state: &impl Serialize) -> Result<Json, Error> {
    state.serialize(builder::Builder).map_err(|fault| {
        Error::invalid(format!("the game's state cannot be serialized: {}: {}", named(&fault.path), fault.cause))
    })
}

/// The first value that differs, in words: its path, and what it is in each.
pub(super) fn difference(one: &Json, other: &Json) -> Option<String> {
    let (path, one, other) = first_difference(Some(one), Some(other))?;
    Some(format!("{} is {} in one and {} in the other", named(&path), shown(one), shown(other)))
}

pub(super) fn find<'a>(state: &'a Json, path: &str) -> Option<&'a Json> {
    steps(path).try_fold(state, |value, step| value.get(step).or_else(|| value.get(step.parse::<usize>().ok()?)))
}

/// The path of the first value that `is_sought`. A tree holds as text both a number that is not finite and the reason why
/// an asset cannot be saved.
pub(super) fn path_of_text(state: &Json, is_sought: &dyn Fn(&str) -> bool) -> Option<String> {
    fn search(value: &Json, is_sought: &dyn Fn(&str) -> bool) -> Option<String> {
        let inside = |step: String, part| Some(step + &search(part, is_sought)?);
        match value {
            Json::Array(items) => items.iter().enumerate().find_map(|(index, item)| inside(format!("[{index}]"), item)),
            Json::Object(fields) => fields.iter().find_map(|(key, field)| inside(format!(".{key}"), field)),
            _ => value.as_str().filter(|text| is_sought(text)).map(|_| String::new()),
        }
    }
    search(state, is_sought).map(|path| path.trim_start_matches('.').into())
}

/// Puts the path of the part of `value` that JSON has refused before the `cause`.
pub(super) fn with_path(value: &impl Serialize, cause: String) -> String {
    let is_sought = |text: &str| text == cause || cause.starts_with(&format!("it holds the number {text},"));
    let path =
        value.serialize(builder::Builder).map_or_else(|fault| Some(fault.path), |tree| path_of_text(&tree, &is_sought));
    match path.as_deref().map(|path| path.trim_start_matches('.')) {
        None | Some("") => cause,
        Some(path) => format!("{path}: {cause}"),
    }
}

pub(super) fn steps(path: &str) -> impl Iterator<Item = &str> {
    path.split(['.', '[', ']']).filter(|step| !step.is_empty())
}

pub(super) fn shown(value: Option<&Json>) -> String {
    let text = value.map_or("absent".into(), Json::to_string);
    text.char_indices().nth(MOST_SHOWN).map_or(text.clone(), |(end, _)| format!("{}…", &text[..end]))
}

fn named(path: &str) -> &str {
    if path.is_empty() { "the state" } else { path.trim_start_matches('.') }
}

type Difference<'a> = (String, Option<&'a Json>, Option<&'a Json>);

fn first_difference<'a>(one: Option<&'a Json>, other: Option<&'a Json>) -> Option<Difference<'a>> {
    let inside = |step: String, (path, one, other): Difference<'a>| (step + &path, one, other);
    match (one, other) {
        (Some(Json::Array(one)), Some(Json::Array(other))) => (0..one.len().max(other.len())).find_map(|index| {
            first_difference(one.get(index), other.get(index)).map(|found| inside(format!("[{index}]"), found))
        }),
        (Some(Json::Object(one)), Some(Json::Object(other))) => {
            let mut keys = one.keys().chain(other.keys().filter(|&key| !one.contains_key(key)));
            keys.find_map(|key| {
                first_difference(one.get(key), other.get(key)).map(|found| inside(format!(".{key}"), found))
            })
        }
        _ => (one != other).then_some((String::new(), one, other)),
    }
}
