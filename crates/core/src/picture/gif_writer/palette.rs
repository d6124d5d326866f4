//! Turns pixels into at most 256 colours and an index for each pixel.

use std::collections::HashMap;

use glam::{Vec3, vec3};

use super::{CLEAR, Pixel};

/// `None` if there are too many colours.
pub(super) fn exact(pixels: &[Pixel]) -> Option<(Vec<Pixel>, Vec<u8>)> {
    let (mut colors, mut known) = (Vec::new(), HashMap::new());
    let mut indices = Vec::with_capacity(pixels.len());
    for run in pixels.chunk_by(|a, b| a == b) {
        let index = *known.entry(u32::from_le_bytes(run[0])).or_insert_with(|| {
            colors.push(run[0]);
            colors.len() - 1
        });
        indices.resize(indices.len() + run.len(), u8::try_from(index).ok()?);
    }
    Some((colors, indices))
}

/// Counts the pixels in a cube of 64³ cells, then keeps splitting the group of cells with the largest error.
pub(super) fn reduced(pixels: &[Pixel]) -> (Vec<Pixel>, Vec<u8>) {
    const CELLS: usize = 1 << 18;
    let key = |&[r, g, b, _]: &Pixel| usize::from(r >> 2) << 12 | usize::from(g >> 2) << 6 | usize::from(b >> 2);
    let (mut cells, mut slots) = (Vec::new(), vec![u32::MAX; CELLS]);
    for pixel in pixels.iter().filter(|&&pixel| pixel != CLEAR) {
        let slot = &mut slots[key(pixel)];
        if *slot == u32::MAX {
            *slot = cells.len() as u32;
            cells.push(Cell { key: key(pixel), count: 0.0, mean: Vec3::ZERO });
        }
        let cell = &mut cells[*slot as usize];
        cell.count += 1.0;
        cell.mean += (vec3(pixel[0].into(), pixel[1].into(), pixel[2].into()) - cell.mean) / cell.count;
    }
    let mut groups = vec![Group::new(cells)];
    while groups.len() < 255 {
        let splittable = groups.iter().enumerate().filter(|(_, group)| group.cells.len() > 1);
        let Some((worst, _)) = splittable.max_by(|a, b| a.1.error.element_sum().total_cmp(&b.1.error.element_sum()))
        else {
            break;
        };
        let halves = groups.swap_remove(worst).split();
        groups.extend(halves);
    }
    let (mut colors, mut index_of) = (vec![CLEAR], vec![0; CELLS]);
    for group in groups {
        for cell in &group.cells {
            index_of[cell.key] = colors.len() as u8;
        }
        let [r, g, b] = group.mean.to_array().map(|channel| (channel + 0.5) as u8);
        colors.push([r, g, b, 255]);
    }
    (colors, pixels.iter().map(|pixel| if *pixel == CLEAR { 0 } else { index_of[key(pixel)] }).collect())
}

struct Cell {
    key: usize,
    count: f32,
    mean: Vec3,
}

struct Group {
    cells: Vec<Cell>,
    mean: Vec3,
    /// The sum of the squared distances from the mean, in each channel.
    error: Vec3,
}

impl Group {
    fn new(cells: Vec<Cell>) -> Self {
        let mean = cells.iter().map(|cell| cell.mean * cell.count).sum::<Vec3>()
            / cells.iter().map(|cell| cell.count).sum::<f32>();
        let error = |cell: &Cell| (cell.mean - mean) * (cell.mean - mean) * cell.count;
        Self { error: cells.iter().map(error).sum(), mean, cells }
    }

    /// Cuts at the mean of the channel that varies most.
    fn split(self) -> [Self; 2] {
        let channel = self.error.max_position();
        let is_low = |cell: &Cell| cell.mean[channel] < self.mean[channel];
        let (low, high) = self.cells.into_iter().partition(is_low);
        [Self::new(low), Self::new(high)]
    }
}
