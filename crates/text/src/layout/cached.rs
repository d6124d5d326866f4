//! Layouts, found again by all that they depend on. Colour, position and what is revealed are no part of that.

use std::cell::RefCell;
use std::hash::{Hash, Hasher};

use rustc_hash::FxHasher;

use super::Layout;
use crate::cache::{Cache, Weigh};
use crate::{Align, Text};

/// What a thread keeps of the texts that it has measured.
const MEASURED_BYTES: usize = 4 << 20;

pub(crate) struct LayoutCache {
    /// By the hash of their texts.
    entries: Cache<u64, Entry>,
    /// The last one that needed no entry.
    label: Layout,
}

struct Entry {
    string: Box<str>,
    settings: Settings,
    spans: Box<[StyleKey]>,
    layout: Layout,
}

/// Here and in `StyleKey`, an `f32` is kept as its bits.
#[derive(PartialEq, Hash)]
struct Settings {
    style: StyleKey,
    wrap: u32,
    line_spacing: u32,
    align: Align,
    ligatures: bool,
}

#[derive(PartialEq, Hash)]
struct StyleKey {
    start: usize,
    font: u64,
    size: u32,
    icon_width: Option<u32>,
}

/// For what logic asks, with no frame.
pub(crate) fn with_cached<T>(text: &Text<'_>, read: impl FnOnce(&Layout) -> T) -> T {
    thread_local! {
        static MEASURED: RefCell<LayoutCache> = RefCell::new(LayoutCache::new(MEASURED_BYTES, MEASURED_BYTES));
    }
    MEASURED.with_borrow_mut(|cache| read(cache.get(text)))
}

impl LayoutCache {
    pub(crate) fn new(spare_bytes: usize, most_bytes: usize) -> Self {
        Self { entries: Cache::new(spare_bytes, most_bytes), label: Layout::default() }
    }

    pub(crate) fn get(&mut self, text: &Text<'_>) -> &Layout {
        if self.label.try_label(text) {
            return &self.label;
        }
        let (settings, mut hasher) = (Settings::of(text), FxHasher::default());
        (&*text.text, &settings).hash(&mut hasher);
        span_keys(text).for_each(|key| key.hash(&mut hasher));
        let entry = self.entries.get(hasher.finish(), || Entry::new(text));
        let has_spans =
            entry.spans.len() == text.spans.len() && span_keys(text).zip(&entry.spans).all(|(a, b)| a == *b);
        if *entry.string != *text.text || entry.settings != settings || !has_spans {
            *entry = Entry::new(text);
        }
        &entry.layout
    }

    pub(crate) fn end_frame(&mut self) {
        self.entries.end_frame();
    }
}

impl Entry {
    #[cold]
    fn new(text: &Text<'_>) -> Self {
        let (string, spans) = (Box::from(&*text.text), span_keys(text).collect());
        Self { string, settings: Settings::of(text), spans, layout: Layout::new(text) }
    }
}

impl Weigh for Entry {
    fn weight(&self) -> usize {
        let Layout { glyphs, letters, .. } = &self.layout;
        self.string.len() + size_of_val(&*self.spans) + size_of_val(&**glyphs) + size_of_val(&**letters)
    }
}

impl Settings {
    #[inline]
    fn of(text: &Text<'_>) -> Self {
        Self {
            style: StyleKey::of(text, 0, 0),
            wrap: text.wrap.to_bits(),
            line_spacing: text.line_spacing.to_bits(),
            align: text.align,
            ligatures: text.ligatures,
        }
    }
}

impl StyleKey {
    #[inline]
    fn of(text: &Text<'_>, index: usize, start: usize) -> Self {
        let style = text.style(index);
        let icon_width = style.icon_size().map(|size| size.x.to_bits());
        Self { start, font: style.font.id(), size: style.size.to_bits(), icon_width }
    }
}

fn span_keys(text: &Text<'_>) -> impl Iterator<Item = StyleKey> {
    text.spans.iter().zip(1..).map(|(span, index)| StyleKey::of(text, index, span.byte))
}
