//! Finds the layers that count at one frame, without a look at the others.

use std::ops::Range;

/// One layer of one target. Entries sort as a pose has them.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Entry {
    pub(super) group: u32,
    pub(super) layer: u32,
}

/// An interval tree in an array that is sorted by start. The root of any part of it is that part's middle.
#[derive(Default)]
pub(super) struct Schedule(Vec<Node>);

struct Node {
    frames: Range<f64>,
    /// The last end in the part whose root it is.
    last_end: f64,
    entry: Entry,
}

impl Schedule {
    pub(super) fn new(entries: impl Iterator<Item = (Range<f64>, Entry)>) -> Self {
        let mut nodes: Vec<_> = entries.map(|(frames, entry)| Node { last_end: frames.end, frames, entry }).collect();
        nodes.sort_by(|one, other| one.frames.start.total_cmp(&other.frames.start).then(one.entry.cmp(&other.entry)));
        find_last_ends(&mut nodes);
        Self(nodes)
    }

    /// In order.
    pub(super) fn at(&self, frame: f64) -> Vec<Entry> {
        let mut found = Vec::new();
        search(&self.0, frame, &mut found);
        found.sort_unstable();
        found
    }
}

fn find_last_ends(nodes: &mut [Node]) -> f64 {
    let (before, [root, after @ ..]) = nodes.split_at_mut(nodes.len() / 2) else { return f64::NEG_INFINITY };
    root.last_end = root.frames.end.max(find_last_ends(before)).max(find_last_ends(after));
    root.last_end
}

fn search(mut nodes: &[Node], frame: f64, found: &mut Vec<Entry>) {
    while let (before, [root, after @ ..]) = nodes.split_at(nodes.len() / 2)
        && frame < root.last_end
    {
        search(before, frame, found);
        if frame < root.frames.start {
            return;
        }
        found.extend(root.frames.contains(&frame).then_some(root.entry));
        nodes = after;
    }
}
