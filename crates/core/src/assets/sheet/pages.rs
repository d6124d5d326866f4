//! Lays frames of one size out on a few shared images, so that sprites of one sheet draw from one texture.
//! A frame that is mostly clear is trimmed.

use std::path::Path;

use glam::{UVec2, uvec2};

use crate::error::Error;
use crate::limits;
use crate::picture::{Area, Image, Layout, Region};

pub(super) type Pixel = [u8; 4];

/// Every GPU can hold this. A larger frame gets a page to itself.
const PAGE_SIDE: u32 = 2048;

/// Whether `count` frames of that size are allowed.
pub(super) fn check(size: UVec2, count: u64) -> Result<(), String> {
    if size.min_element() == 0 {
        return Err(format!("a canvas of {}×{} has no pixels", size.x, size.y));
    }
    limits::FRAMES.check(count)?;
    limits::SHEET_PIXELS.check(limits::pixels(size.x, size.y)? * count)
}

/// Calls `draw` for each frame in turn. It gets the canvas as it left it, clear at first. `check` comes before this.
pub(super) fn fill(
    path: &Path,
    size: UVec2,
    count: usize,
    mut draw: impl FnMut(usize, &mut [Pixel]) -> Result<(), Error>,
) -> Result<Vec<Region>, Error> {
    check_room(path, u64::from(size.element_product()) * (count as u64 + 1))?;
    let (mut pages, mut canvas) = (Pages::new(size), Canvas::new(Area::whole(size)));
    for index in 0..count {
        draw(index, &mut canvas.pixels)?;
        pages.add(&canvas)?;
    }
    pages.finish()
}

/// Whether there is memory for that many `pixels`.
pub(super) fn check_room(path: &Path, pixels: u64) -> Result<(), Error> {
    limits::room(4 * pixels).map_err(|cause| Error::bad_file(path, "its frames", cause))
}

/// A part of a frame. The rest of the frame is clear.
pub(super) struct Canvas {
    pub(super) area: Area,
    pub(super) pixels: Vec<Pixel>,
}

impl Canvas {
    pub(super) fn new(area: Area) -> Self {
        Self { area, pixels: vec![[0; 4]; area.pixels() as usize] }
    }

    /// Each row, with its y in the frame.
    fn rows(&self) -> impl Iterator<Item = (u32, &[Pixel])> {
        (self.area.corner.y..).zip(self.pixels.chunks(self.area.size.x.max(1) as usize))
    }

    /// The box around its pixels that are not all zero.
    fn inked(&self) -> Option<Area> {
        let of_row = |(y, row): (u32, &[Pixel])| {
            let first = row.iter().position(|&pixel| pixel != [0; 4])? as u32;
            let last = row.iter().rposition(|&pixel| pixel != [0; 4])? as u32;
            Some(Area { corner: uvec2(self.area.corner.x + first, y), size: uvec2(last + 1 - first, 1) })
        };
        self.rows().filter_map(of_row).reduce(Area::union)
    }

    /// Copies the pixels that it shares with `from`, if that is moved by `shift`.
    fn copy(&mut self, from: &Canvas, shift: UVec2) {
        let shared = self.area.intersection(Area { corner: from.area.corner + shift, ..from.area });
        for y in (shared.corner.y..shared.end().y).take_while(|_| !shared.is_empty()) {
            let start = uvec2(shared.corner.x, y);
            let (to, source) = (self.index_of(start), from.index_of(start - shift));
            self.pixels[to..][..shared.size.x as usize]
                .copy_from_slice(&from.pixels[source..][..shared.size.x as usize]);
        }
    }

    #[inline]
    pub(super) fn index_of(&self, point: UVec2) -> usize {
        let inside = point - self.area.corner;
        inside.y as usize * self.area.size.x as usize + inside.x as usize
    }
}

/// Frames go onto a page in rows, as they come.
pub(super) struct Pages {
    size: UVec2,
    regions: Vec<Region>,
    /// The frames of the page that is being filled, each with its corner there.
    waiting: Vec<(UVec2, Canvas)>,
    /// Where the next one goes.
    pen: UVec2,
    page_size: UVec2,
}

impl Pages {
    pub(super) fn new(size: UVec2) -> Self {
        Self { size, regions: Vec::new(), waiting: Vec::new(), pen: UVec2::ZERO, page_size: UVec2::ZERO }
    }

    /// Returns its index among the frames.
    pub(super) fn add(&mut self, frame: &Canvas) -> Result<usize, Error> {
        let mut kept = Canvas::new(self.kept_part(frame));
        kept.copy(frame, UVec2::ZERO);
        let size = kept.area.size;
        if self.pen.x + size.x > PAGE_SIDE {
            self.pen = uvec2(0, self.page_size.y);
        }
        if self.pen.y + size.y > PAGE_SIDE {
            self.end_page()?;
        }
        self.waiting.push((self.pen, kept));
        self.page_size = self.page_size.max(self.pen + size);
        self.pen.x += size.x;
        Ok(self.regions.len() + self.waiting.len() - 1)
    }

    pub(super) fn finish(mut self) -> Result<Vec<Region>, Error> {
        self.end_page()?;
        Ok(self.regions)
    }

    fn kept_part(&self, frame: &Canvas) -> Area {
        let whole = Area::whole(self.size);
        // A clear border keeps its edges smooth when it is turned or scaled.
        let inked = frame.inked().unwrap_or(Area::whole(UVec2::ONE));
        let bordered = Area::between(inked.corner.saturating_sub(UVec2::ONE), inked.end() + 1).intersection(whole);
        if 2 * bordered.pixels() < whole.pixels() { bordered } else { whole }
    }

    fn end_page(&mut self) -> Result<(), Error> {
        if self.waiting.is_empty() {
            return Ok(());
        }
        let mut page = Canvas::new(Area::whole(std::mem::take(&mut self.page_size)));
        let mut layouts = Vec::new();
        for (corner, mut frame) in self.waiting.drain(..) {
            let offset = std::mem::take(&mut frame.area.corner).as_ivec2();
            page.copy(&frame, corner);
            layouts.push(Layout { offset, size: self.size, ..Layout::plain(corner, frame.area.size) });
        }
        let image = Image::from_rgba(page.area.size.x, page.area.size.y, page.pixels.into_flattened())?;
        for layout in layouts {
            self.regions.push(Region::from_layout(&image, layout)?);
        }
        self.pen = UVec2::ZERO;
        Ok(())
    }
}
