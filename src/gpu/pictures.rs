//! Where each picture is on the GPU. A frame requests all that it draws, has them admitted, and then asks for their
//! places.

mod atlas;
mod images;
mod mipmaps;
mod slot;
mod targets;
mod upload;

use glam::{IVec2, UVec2};
use truetick_core::host::render::{Area, ImageUpload, PictureSource};
use truetick_core::{Error, Filter, Image};

use self::images::Images;
use self::targets::Targets;
use super::Device;
use super::layouts::Layouts;
use super::textures::{Spot, TextureId, Textures};

pub(super) struct Pictures {
    pub(super) textures: Textures,
    pub(super) targets: Targets,
    images: Images,
    pixel_art: bool,
    longest_side: u32,
}

/// What is kept of an image: all of it, or a frame with its mipmaps.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Part {
    area: Area,
    has_mipmaps: bool,
    /// It is the chain that the image's large crops share.
    is_shared: bool,
}

/// Where a source's image is, and how it is read.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Place {
    pub(super) texture: TextureId,
    /// The same, except for a target's mipmaps, where it is the target's.
    pub(super) original: TextureId,
    pub(super) layer: u32,
    /// The texel under the image's top left corner. Of a chain, only the frame is there.
    pub(super) origin: IVec2,
    pub(super) is_sharp: bool,
    pub(super) has_mipmaps: bool,
    pub(super) is_in_shared_chain: bool,
}

impl Part {
    fn whole(image: &Image) -> Self {
        Self { area: image.area(), has_mipmaps: false, is_shared: false }
    }

    fn level_area(self, level: u32) -> Area {
        mipmaps::level_area(self.area.size, level, self.is_shared)
    }

    /// The room that it takes.
    fn texels(self) -> UVec2 {
        if self.has_mipmaps { mipmaps::chain_size(self.area.size, self.is_shared) } else { self.area.size }
    }
}

impl Pictures {
    pub(super) fn new(device: &Device, layouts: &Layouts, pixel_art: bool) -> Self {
        let mut textures = Textures::new(layouts);
        let images = Images::new(device, &mut textures);
        Self { textures, targets: Targets::default(), images, pixel_art, longest_side: device.longest_side }
    }

    /// A texture to bind where none is needed.
    pub(super) fn atlas(&self) -> TextureId {
        self.images.atlas()
    }

    pub(super) fn is_sharp(&self, filter: Option<Filter>) -> bool {
        filter.map_or(self.pixel_art, |filter| filter == Filter::Sharp)
    }

    pub(super) fn begin_frame(&mut self) {
        self.images.begin_frame();
        self.targets.sweep(&mut self.textures);
    }

    /// What a source needs of its image.
    pub(super) fn part(&self, source: &PictureSource, is_shrunk: bool) -> Part {
        let (image, area) = (source.region.image(), source.layout.area());
        // Such a crop holds a whole texel of every level, so it need not read one that reaches outside it.
        let is_large = area.size.min_element() >= 2 * mipmaps::BLOCK;
        let is_shared = is_large && source.region.is_crop() && area != image.area() && !image.is_target();
        let chain = Part { area: if is_shared { image.area() } else { area }, has_mipmaps: true, is_shared };
        let wants_chain = is_shrunk && !self.is_sharp(image.filter()) && chain.area.pixels() > 1;
        if wants_chain && chain.texels().max_element() <= self.longest_side { chain } else { Part::whole(image) }
    }

    pub(super) fn request(&mut self, device: &Device, source: &PictureSource, is_shrunk: bool) -> Result<(), Error> {
        let (image, part) = (source.region.image(), self.part(source, is_shrunk));
        device.check_size("an image", image.area().size)?;
        if image.is_target() {
            self.targets.request(device, &mut self.textures, image, part);
        } else {
            self.images.request(image, part);
        }
        Ok(())
    }

    /// For a pass that draws to it.
    pub(super) fn request_target(&mut self, device: &Device, target: &Image) {
        self.targets.request(device, &mut self.textures, target, Part::whole(target));
    }

    /// Returns the bytes uploaded.
    pub(super) fn admit(&mut self, device: &Device) -> u64 {
        self.images.admit(device, &mut self.textures)
    }

    pub(super) fn place(&self, source: &PictureSource, is_shrunk: bool) -> Place {
        let (image, part) = (source.region.image(), self.part(source, is_shrunk));
        let (spot, original) = if image.is_target() {
            let own = self.targets.texture(image);
            (Spot::of(if part.has_mipmaps { self.targets.chain(image, part.area) } else { own }), own)
        } else {
            let spot = self.images.spot(image, part);
            (spot, spot.texture)
        };
        Place {
            texture: spot.texture,
            original,
            layer: spot.layer,
            origin: spot.corner.as_ivec2() - part.area.corner.as_ivec2(),
            is_sharp: self.is_sharp(image.filter()),
            has_mipmaps: part.has_mipmaps,
            is_in_shared_chain: part.is_shared,
        }
    }
}
