//! Lays frames of one size out on a few shared images, so that sprites of one sheet draw from one texture.

use std::path::Path;

use glam::{UVec2, uvec2};

use crate::error::Error;
use crate::limits;
use crate::picture::{Image, Region};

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
    let bytes = 4 * u64::from(size.element_product()) * (count as u64 + 1);
    limits::room(bytes).map_err(|cause| Error::bad_file(path, "its frames", cause))?;
    let most = (PAGE_SIDE / size).max(UVec2::ONE);
    let mut canvas = vec![[0; 4]; size.element_product() as usize];
    let mut regions = Vec::with_capacity(count);
    while regions.len() < count {
        let here = most.element_product().min((count - regions.len()) as u32);
        let rows = here.div_ceil(most.x);
        let columns = here.div_ceil(rows);
        let page = uvec2(columns, rows) * size;
        let corners = (0..here).map(|cell| uvec2(cell % columns, cell / columns) * size);
        let mut rgba = vec![0; page.element_product() as usize * 4];
        for (index, corner) in (regions.len()..).zip(corners.clone()) {
            draw(index, &mut canvas)?;
            let lines = rgba.as_chunks_mut().0.chunks_mut(page.x as usize).skip(corner.y as usize);
            for (line, pixels) in lines.zip(canvas.chunks(size.x as usize)) {
                line[corner.x as usize..][..pixels.len()].copy_from_slice(pixels);
            }
        }
        let image = Image::from_rgba(page.x, page.y, rgba)?;
        for corner in corners {
            regions.push(Region::new(&image, corner.x, corner.y, size.x, size.y)?);
        }
    }
    Ok(regions)
}
