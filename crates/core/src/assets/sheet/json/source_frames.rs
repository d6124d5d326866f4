//! Aseprite's tags, slices and notes count the frames of the artist's file. The JSON may hold only some of those
//! (exported with `--tag`, a range or "ignore empty"), or hold them in another order (a tool has reordered its keys).
//! The frames' names tell which they are.

use std::collections::HashMap;
use std::ops::RangeInclusive;
use std::path::Path;

use crate::assets::sheet::atlas::Entry;
use crate::assets::sheet::numbered::{self, SEPARATORS};
use crate::assets::sheet::parts::Parts;
use crate::assets::sheet::tag::TagFrames;
use crate::error::Error;

#[derive(Clone, Copy)]
pub(super) struct Export<'a> {
    pub(super) path: &'a Path,
    /// Whether the frames are an object, whose order a tool may have changed.
    pub(super) is_keyed: bool,
    pub(super) is_aseprite: bool,
}

struct Span<'a> {
    name: &'a str,
    frames: RangeInclusive<usize>,
}

impl Span<'_> {
    fn len(&self) -> usize {
        self.frames.end() - self.frames.start() + 1
    }
}

/// Puts `frames` in the artist's order, and makes `parts` count them as they are there.
pub(super) fn match_up(frames: &mut Vec<Entry>, parts: &mut Parts, export: Export<'_>) -> Result<(), Error> {
    if export.is_keyed {
        reorder(frames, &by_number(&names(frames), export.is_aseprite));
    }
    let spans = parts.tags.iter().map(|tag| match tag.frames {
        TagFrames::Span(first, last) if first <= last => Some(Span { name: &tag.name, frames: first..=last }),
        _ => None,
    });
    // A tag that runs backward is reported later.
    let Some(spans) = spans.collect::<Option<Vec<_>>>() else { return Ok(()) };
    let Some(end) = spans.iter().map(|span| *span.frames.end()).max().filter(|_| !frames.is_empty()) else {
        return Ok(());
    };
    let (names, count) = (names(frames), frames.len());
    let sources = by_tag_names(&names, &spans).filter(|sources| export.is_keyed || sources.is_sorted());
    let sources = sources.or_else(|| by_numbers(&names, &spans, end, export));
    let mut sources = match sources {
        Some(sources) => sources,
        None if end < count => return Ok(()),
        None => by_length(count, &spans, export)?,
    };
    let mut order: Vec<usize> = (0..count).collect();
    order.sort_by_key(|&index| sources[index]);
    reorder(frames, &order);
    sources.sort_unstable();
    renumber(parts, &sources);
    Ok(())
}

fn names(frames: &[Entry]) -> Vec<&str> {
    frames.iter().map(|frame| &*frame.name).collect()
}

fn reorder(frames: &mut Vec<Entry>, order: &[usize]) {
    if !order.is_sorted() {
        *frames = order.iter().map(|&index| frames[index].clone()).collect();
    }
}

/// The order in which `man 2` comes before `man 10` again. Unless the names `are_indices` of the artist's frames, it
/// changes only those that were sorted as text.
fn by_number(names: &[&str], are_indices: bool) -> Vec<usize> {
    let mut order: Vec<usize> = (0..names.len()).collect();
    let stems = names.iter().map(|name| numbered::stem_and_digits(name).0).zip(0..);
    for (_, places) in numbered::grouped(stems) {
        if are_indices || places.is_sorted_by(|&a, &b| names[a] < names[b]) {
            let mut frames = places.clone();
            numbered::sort_by_number(&mut frames, names);
            places.into_iter().zip(frames).for_each(|(place, frame)| order[place] = frame);
        }
    }
    order
}

/// Each frame's number in the artist's file, if every name holds a tag's, as in `hero #run 2.aseprite`.
fn by_tag_names(names: &[&str], spans: &[Span<'_>]) -> Option<Vec<usize>> {
    /// A tag's name is looked for in so many words at the end of a frame's.
    const WORDS: usize = 8;
    let by_name: HashMap<&str, usize> = spans.iter().map(|span| span.name).zip(0..).collect();
    let ending = |text: &str| {
        let starts = text.rmatch_indices(SEPARATORS).take(WORDS).map(|(at, _)| at + 1).chain([0]);
        starts.filter_map(|start| by_name.get(&text[start..]).copied()).last()
    };
    // The name of a tag's only frame may have no number.
    let tag_of = |name| ending(numbered::stem_and_digits(name).0).or_else(|| ending(numbered::without_ending(name)));
    let tags: Vec<usize> = names.iter().map(|name| tag_of(name)).collect::<Option<_>>()?;
    let mut sources = vec![0; names.len()];
    for (tag, mut frames) in numbered::grouped(tags.into_iter().zip(0..)) {
        if frames.len() > spans[tag].len() {
            return None;
        }
        numbered::sort_by_number(&mut frames, names);
        frames.into_iter().zip(spans[tag].frames.clone()).for_each(|(frame, source)| sources[frame] = source);
    }
    // The frames of a tag with another inside it cannot be placed in this way.
    let mut distinct = sources.clone();
    distinct.sort_unstable();
    distinct.is_sorted_by(|a, b| a < b).then_some(sources)
}

/// The numbers in the names, if they show that frames were left out and that the tags still count those.
/// `end` is the last frame of any tag.
fn by_numbers(names: &[&str], spans: &[Span<'_>], end: usize, export: Export<'_>) -> Option<Vec<usize>> {
    let stem = numbered::stem_and_digits(names[0]).0;
    let number = |name: &&str| {
        let (own_stem, digits) = numbered::stem_and_digits(name);
        digits.parse::<u32>().ok().filter(|_| own_stem == stem).map(|number| number as usize)
    };
    let numbers: Vec<usize> = names.iter().map(number).collect::<Option<_>>()?;
    let (count, first, last) = (numbers.len(), numbers[0], numbers[numbers.len() - 1]);
    if !numbers.is_sorted_by(|a, b| a < b) {
        return None;
    }
    let has_gaps = last - first >= count;
    let is_kept = |span: &Span<'_>| !kept(&numbers, &span.frames).is_empty();
    let is_told = if end >= count {
        // Names that count from 1 are not those of an export without frame 0, unless a tag ends on the last.
        let counts_from_one = first == 1 && end != last;
        (has_gaps || first > 0) && !counts_from_one && spans.iter().any(is_kept)
    } else {
        // Some versions adjust the tags, which then end on the last frame.
        export.is_aseprite && (has_gaps || first > 1) && end + 1 != count && spans.iter().all(is_kept)
    };
    is_told.then_some(numbers)
}

/// The frames of the only tag that is as long as the export.
fn by_length(count: usize, spans: &[Span<'_>], export: Export<'_>) -> Result<Vec<usize>, Error> {
    let mut fitting = spans.iter().filter(|span| span.len() == count);
    if let (Some(span), None) = (fitting.next(), fitting.next()) {
        if spans.len() > 1 {
            let (path, name) = (export.path.display(), span.name);
            log::warn!(
                "{path}: it lacks frames that its tags count; they are taken to be those of {name:?}, by their number"
            );
        }
        return Ok(span.frames.clone().collect());
    }
    let past = spans.iter().find(|span| *span.frames.end() >= count).unwrap_or(&spans[0]);
    let cause = format!(
        "it runs from frame {} to frame {}, in a file of {count} frames. Aseprite keeps the old numbers in the tags when it \
         exports with --tag, a frame range or \"ignore empty\"; export all frames, or put {{tag}} in their names",
        past.frames.start(),
        past.frames.end()
    );
    Err(Error::bad_file(export.path, format_args!("tag {:?}", past.name), cause))
}

/// Which of the exported frames lie in `span`. `sources` has their numbers, in order.
fn kept(sources: &[usize], span: &RangeInclusive<usize>) -> std::ops::Range<usize> {
    sources.partition_point(|source| source < span.start())..sources.partition_point(|source| source <= span.end())
}

/// Tags and notes whose frames were all left out are dropped.
fn renumber(parts: &mut Parts, sources: &[usize]) {
    parts.tags.retain_mut(|tag| {
        let TagFrames::Span(first, last) = &mut tag.frames else { return true };
        let kept = kept(sources, &(*first..=*last));
        (*first, *last) = (kept.start, kept.end.saturating_sub(1));
        !kept.is_empty()
    });
    parts.notes.retain_mut(|(frame, _)| sources.binary_search(frame).map(|index| *frame = index).is_ok());
    for (_, keys) in &mut parts.slices {
        keys.sort_by_key(|&(frame, _)| frame);
        for (frame, _) in keys.iter_mut() {
            *frame = sources.partition_point(|source| source < frame);
        }
    }
}
