//! How many bytes of images a batch holds that none of its sprites shows any more.

use rustc_hash::FxHashMap;

use crate::draw::Source;
use crate::picture::Image;

#[derive(Clone, Debug, Default)]
pub(super) struct Usage {
    /// By an image's revision, how often the programs that are in use name it.
    uses: FxHashMap<u64, u32>,
    pub(super) unused_bytes: u64,
}

impl Usage {
    /// A program with these `sources` has its first sprite.
    pub(super) fn add(&mut self, sources: &[Source]) {
        for image in images(sources) {
            if self.uses.get(&image.revision()) == Some(&0) {
                self.unused_bytes -= image.bytes();
            }
            *self.uses.entry(image.revision()).or_default() += 1;
        }
    }

    /// It has lost its last.
    pub(super) fn remove(&mut self, sources: &[Source]) {
        for image in images(sources) {
            let Some(uses) = self.uses.get_mut(&image.revision()) else { continue };
            *uses -= 1;
            if *uses == 0 {
                self.unused_bytes += image.bytes();
            }
        }
    }
}

fn images(sources: &[Source]) -> impl Iterator<Item = &Image> {
    let runs = sources.chunk_by(|one, next| one.region.image().revision() == next.region.image().revision());
    runs.map(|run| run[0].region.image())
}
