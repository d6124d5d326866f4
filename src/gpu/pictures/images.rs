//! The GPU's copies of images. A copy is made when its image is first drawn, and goes when the image does.

use rustc_hash::FxHashMap;
use truetick_core::Image;
use truetick_core::host::render::{Area, ImageUpload, LivenessToken};

use super::Part;
use super::atlas::Atlas;
use super::slot::{self, Slot};
use super::upload::{Destination, Uploader};
use crate::gpu::Device;
use crate::gpu::textures::{Move, Spot, TextureId, Textures};

/// Past this size, what has not been drawn for `IDLE_FRAMES` is dropped, even if the game holds it.
const COMFORTABLE_BYTES: u64 = 256 << 20;
const IDLE_FRAMES: u64 = 240;
/// A write to a texture takes about as long as this many more pixels in it would.
const PIXELS_PER_WRITE: u64 = 1024;

pub(super) struct Images {
    atlas: Atlas,
    /// By revision.
    stored: FxHashMap<u64, Stored>,
    /// What this frame needs and the GPU lacks.
    missing: Vec<(Image, Part)>,
    uploader: Uploader,
    frame: u64,
}

/// The parts of one image that the GPU has.
struct Stored {
    life: LivenessToken,
    area: Area,
    parts: FxHashMap<Part, Entry>,
}

struct Entry {
    slot: Slot,
    /// The frame that last drew it.
    drawn: u64,
}

impl Stored {
    fn new(image: &Image) -> Self {
        Self { life: image.liveness(), area: image.area(), parts: FxHashMap::default() }
    }

    /// `part`, or the same with mipmaps if it has that, which serves as well.
    fn serving(&self, part: Part) -> Part {
        let chain = Part { has_mipmaps: true, ..part };
        if self.parts.contains_key(&chain) { chain } else { part }
    }

    /// How many frames a part is kept without being drawn. Chains add to an image's size, and a crop that moves leaves
    /// a new one behind in each frame.
    fn patience(&self, is_crowded: bool) -> u64 {
        let texels: u64 = self.parts.keys().map(|part| Area::whole(part.texels()).pixels()).sum();
        let spare = 1 << 16;
        if texels > 3 * self.area.pixels() + spare {
            1
        } else if texels > 2 * self.area.pixels() + spare || is_crowded {
            IDLE_FRAMES
        } else {
            u64::MAX
        }
    }
}

impl Images {
    pub(super) fn new(device: &Device, textures: &mut Textures) -> Self {
        let atlas = Atlas::new(device, textures);
        Self { atlas, stored: FxHashMap::default(), missing: Vec::new(), uploader: Uploader::default(), frame: 0 }
    }

    pub(super) fn atlas(&self) -> TextureId {
        self.atlas.texture
    }

    pub(super) fn begin_frame(&mut self) {
        self.frame += 1;
        self.missing.clear();
    }

    /// Notes that this frame draws `part` of `image`.
    pub(super) fn request(&mut self, image: &Image, part: Part) {
        if !self.touch(image, part) {
            self.missing.push((image.clone(), part));
        }
    }

    /// Of a part that was requested and admitted.
    pub(super) fn spot(&self, image: &Image, part: Part) -> Spot {
        let stored = &self.stored[&image.revision()];
        stored.parts[&stored.serving(part)].slot.spot(&self.atlas)
    }

    /// Uploads what is missing and frees what is no longer needed. Returns the bytes uploaded.
    pub(super) fn admit(&mut self, device: &Device, textures: &mut Textures) -> u64 {
        let mut missing = std::mem::take(&mut self.missing);
        for (image, part) in missing.iter() {
            self.inherit(device, textures, image, *part);
        }
        self.sweep(textures);

        // Tall ones first pack better. A chain comes before the part that it serves for.
        missing.sort_by_key(|(_, part)| std::cmp::Reverse((part.has_mipmaps, part.texels().y)));
        missing.retain(|(image, part)| {
            let is_new = !self.touch(image, *part);
            if is_new {
                self.make_room(device, textures, image, *part);
            }
            is_new
        });
        self.atlas.commit(device, textures);
        for (image, part) in missing.drain(..) {
            let spot = self.spot(&image, part);
            self.uploader.write(&image, part.area, Destination { device, textures, spot, part });
        }
        self.missing = missing;

        if self.atlas.is_sparse() {
            let entries = self.stored.values_mut().flat_map(|stored| &mut stored.parts);
            slot::repack(device, textures, &mut self.atlas, entries.map(|(part, entry)| (*part, &mut entry.slot)));
        }
        std::mem::take(&mut self.uploader.bytes)
    }

    /// Tells whether the GPU has the part.
    fn touch(&mut self, image: &Image, part: Part) -> bool {
        let Some(stored) = self.stored.get_mut(&image.revision()) else { return false };
        stored.parts.get_mut(&stored.serving(part)).map(|entry| entry.drawn = self.frame).is_some()
    }

    fn make_room(&mut self, device: &Device, textures: &mut Textures, image: &Image, part: Part) {
        let stored = self.stored.entry(image.revision()).or_insert_with(|| Stored::new(image));
        if let Some(replaced) = stored.parts.remove(&Part { has_mipmaps: false, ..part }) {
            replaced.slot.free(textures, &mut self.atlas);
        }
        let slot = Slot::find(device, textures, &mut self.atlas, part);
        stored.parts.insert(part, Entry { slot, drawn: self.frame });
    }

    /// Gives an edited image the copy of an earlier revision, if there is one, and writes the edits since.
    fn inherit(&mut self, device: &Device, textures: &mut Textures, image: &Image, part: Part) {
        if self.stored.contains_key(&image.revision()) {
            self.touch(image, part);
            return;
        }
        let Some(edits) = image.edits().position(|edit| self.stored.contains_key(&edit.base)) else { return };
        let changes = || image.edits().take(edits + 1);
        let Some((base_revision, base)) = changes().last().and_then(|edit| self.stored.remove_entry(&edit.base)) else {
            return;
        };
        let mut heir = Stored::new(image);
        if base.parts.values().all(|entry| entry.drawn < self.frame) {
            heir.parts = base.parts;
        } else {
            // This frame draws both. A texture cannot be copied within itself, so the copy gets one of its own.
            if let Some((&part, entry)) = base.parts.get_key_value(&base.serving(part)) {
                let slot = Slot::own(device, textures, part);
                let (from, to) = (entry.slot.spot(&self.atlas), slot.spot(&self.atlas));
                textures.copy(device, [Move { from, to, size: part.texels() }]);
                heir.parts.insert(part, Entry { slot, drawn: self.frame });
            }
            self.stored.insert(base_revision, base);
        }

        let changes = || changes().map(|edit| edit.area);
        let cost_apart: u64 = changes().map(|area| area.pixels() + PIXELS_PER_WRITE).sum();
        let together = changes().reduce(Area::union).filter(|all| all.pixels() < cost_apart);
        for (&part, entry) in &heir.parts {
            let to = Destination { device, textures, spot: entry.slot.spot(&self.atlas), part };
            match together {
                Some(all) => self.uploader.write(image, all, to),
                None => changes().for_each(|area| self.uploader.write(image, area, to)),
            }
        }
        self.stored.insert(image.revision(), heir);
        self.touch(image, part);
    }

    fn sweep(&mut self, textures: &mut Textures) {
        let is_crowded = textures.bytes() > COMFORTABLE_BYTES;
        self.stored.retain(|_, stored| {
            let is_gone = stored.life.is_over();
            if !is_gone && !is_crowded && stored.parts.len() == 1 {
                return true;
            }
            let patience = if is_gone { 0 } else { stored.patience(is_crowded) };
            for (_, entry) in stored.parts.extract_if(|_, entry| self.frame - entry.drawn >= patience) {
                entry.slot.free(textures, &mut self.atlas);
            }
            !stored.parts.is_empty()
        });
    }
}
