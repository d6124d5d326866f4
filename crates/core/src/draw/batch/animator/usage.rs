//! How many bytes of images a batch holds that none of its sprites shows any more.

use std::ops::Range;

use rustc_hash::FxHashMap;

use crate::draw::PictureSource;
use crate::picture::{Image, ImageUpload};

#[derive(Clone, Debug, Default)]
pub(super) struct Usage {
    sets: Vec<Set>,
    set_of_source: Vec<u32>,
    /// By an image's revision, how often the sets that have sprites name it.
    uses: FxHashMap<u64, u32>,
    pub(super) unused_bytes: u64,
}

/// The sources of one clip, or of one still picture.
#[derive(Clone, Debug)]
struct Set {
    sources: Range<usize>,
    sprites: u32,
}

impl Usage {
    /// The sources that have been added, up to `end`, belong together.
    pub(super) fn add_set(&mut self, end: usize) {
        self.sets.push(Set { sources: self.set_of_source.len()..end, sprites: 0 });
        self.set_of_source.resize(end, self.sets.len() as u32 - 1);
    }

    /// Counts a sprite that starts to show `source`, and the rest of its set.
    #[inline]
    pub(super) fn enter(&mut self, source: u32, sources: &[PictureSource]) {
        let set = &mut self.sets[self.set_of_source[source as usize] as usize];
        set.sprites += 1;
        if set.sprites > 1 {
            return;
        }
        for image in images(&sources[set.sources.clone()]) {
            if self.uses.get(&image.revision()) == Some(&0) {
                self.unused_bytes -= image.bytes();
            }
            *self.uses.entry(image.revision()).or_default() += 1;
        }
    }

    /// Counts a sprite that stops, and tells whether it was its set's last.
    #[inline]
    pub(super) fn leave(&mut self, source: u32, sources: &[PictureSource]) -> bool {
        let set = &mut self.sets[self.set_of_source[source as usize] as usize];
        set.sprites -= 1;
        if set.sprites > 0 {
            return false;
        }
        for image in images(&sources[set.sources.clone()]) {
            let Some(uses) = self.uses.get_mut(&image.revision()) else { continue };
            *uses -= 1;
            if *uses == 0 {
                self.unused_bytes += image.bytes();
            }
        }
        true
    }
}

fn images(sources: &[PictureSource]) -> impl Iterator<Item = &Image> {
    let runs = sources.chunk_by(|one, next| one.region.image().revision() == next.region.image().revision());
    runs.map(|run| run[0].region.image())
}
