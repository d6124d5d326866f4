//! A sheet's frames as pictures, with no GPU.

use std::path::Path;

use truetick::glam::{IVec2, UVec2};
use truetick::{Animation, Clip, GifWriter, Image, Looping, Region, Sheet};

use super::Request;
use crate::failure::Failure;
use crate::progress;

/// Pivots can lie anywhere, so frames that are each small can need a huge canvas.
const LARGEST_CANVAS: u64 = 1 << 28;

pub fn render(sheet: &Sheet, request: &Request<'_>) -> Result<(), Failure> {
    if request.width.is_some() {
        return Err(Failure::Call("--width is for a timeline; a sheet's frames keep their size".into()));
    }
    let clip = request.clip.map_or_else(|| Ok(sheet.whole_clip()), |name| sheet.clip(name))?;
    let Some(index) = request.still(clip.frames().len() - 1)? else { return save_gif(&clip, &lap(&clip), request.out) };
    if request.is_gif {
        return save_gif(&clip, &[index], request.out);
    }
    Ok(clip.frames()[index].to_image()?.save(request.out)?)
}

/// The clip's frames in the order that one lap shows them.
fn lap(clip: &Clip) -> Vec<usize> {
    let style = clip.style().unwrap_or_default();
    let mut order: Vec<usize> = (0..clip.frames().len()).collect();
    if style.is_backward() {
        order.reverse();
    }
    if matches!(style.looping(), Looping::PingPong | Looping::PingPongLoop) {
        let back: Vec<usize> = order[1..].iter().rev().skip(1).copied().collect();
        order.extend(back);
    }
    order
}

/// Frames are placed with their pivots on one point, as a game draws them.
fn save_gif(clip: &Clip, order: &[usize], out: &Path) -> Result<(), Failure> {
    let corner = |frame: &Region| -(frame.pivot() * frame.size()).round().clamp_length_max(1e9).as_ivec2();
    let frames = || order.iter().map(|&index| &clip.frames()[index]);
    let least = frames().map(corner).fold(IVec2::MAX, IVec2::min);
    let most = frames().map(|frame| corner(frame) + frame.size().as_ivec2()).fold(IVec2::MIN, IVec2::max);
    let UVec2 { x: width, y: height } = (most - least).as_uvec2();
    if u64::from(width) * u64::from(height) > LARGEST_CANVAS {
        let cause = format!("the frames span {width}×{height} pixels; the limit is {LARGEST_CANVAS} in all");
        return Err(Failure::File(cause));
    }
    let mut gif = GifWriter::new(out)?;
    let bar = progress::bar(order.len() as u64, "frames");
    for (&index, frame) in order.iter().zip(frames()) {
        let at = (corner(frame) - least).as_uvec2();
        let mut canvas = vec![0; width as usize * height as usize * 4];
        let picture = frame.to_image()?;
        let rows = canvas.chunks_mut(width as usize * 4).skip(at.y as usize);
        for (row, pixels) in rows.zip(picture.rgba().chunks(frame.width() as usize * 4)) {
            row[at.x as usize * 4..][..pixels.len()].copy_from_slice(pixels);
        }
        gif.push(&Image::from_rgba(width, height, canvas)?, clip.frame_start(index + 1) - clip.frame_start(index))?;
        bar.inc(1);
    }
    Ok(gif.finish()?)
}
