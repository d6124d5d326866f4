//! GIF, APNG and animated WebP: each frame is a patch on the canvas that the frames before it left.

use std::path::Path;

use glam::{UVec2, uvec2};

use super::pages::{self, Pixel};
use super::parts::{self, Parts};
use crate::assets::image::png::Png;
use crate::assets::image::{self as still, webp};
use crate::error::Error;
use crate::limits;
use crate::picture::Sheet;
use crate::time::Time;

struct Patch {
    corner: UVec2,
    size: UVec2,
    rgba: Vec<u8>,
    /// Whether it is blended over the canvas, or replaces that part of it.
    blends: bool,
    afterwards: Disposal,
    duration: Time,
}

/// What becomes of a patch's rectangle before the next frame.
enum Disposal {
    Keep,
    Clear,
    Restore,
}

pub(super) fn gif(path: &Path, bytes: &[u8]) -> Result<Parts, Error> {
    let failure = |place: &str, cause| match cause {
        gif::DecodingError::Io(_) | gif::DecodingError::UnexpectedEof => Error::bad_file(path, place, still::CUT_SHORT),
        other => Error::bad_file(path, place, other),
    };
    let open = |skip_pixels: bool| {
        let mut options = gif::DecodeOptions::new();
        options.set_color_output(gif::ColorOutput::RGBA);
        options.allow_unknown_blocks(true);
        options.skip_frame_decoding(skip_pixels);
        options.read_info(bytes).map_err(|cause| failure("the header", cause))
    };
    // A GIF does not say how many frames it has, so a first pass counts them.
    let mut decoder = open(true)?;
    let (mut size, mut count, mut total) = (uvec2(decoder.width().into(), decoder.height().into()), 0, 0);
    while let Some(frame) = decoder.next_frame_info().map_err(|cause| failure(&format!("frame {count}"), cause))? {
        let (width, height) = (frame.width.into(), frame.height.into());
        if count == 0 {
            // As in browsers, a canvas that is too small for the first frame grows.
            size = size.max(uvec2(u32::from(frame.left) + width, u32::from(frame.top) + height));
        }
        let checked = limits::pixels(width, height).and_then(|pixels| limits::SHEET_PIXELS.add(&mut total, pixels));
        let checked = checked.and_then(|()| pages::check(size, count + 1));
        checked.map_err(|cause| Error::bad_file(path, format_args!("frame {count}"), cause))?;
        count += 1;
    }
    // The file counts the plays after the first.
    let plays = match decoder.repeat() {
        gif::Repeat::Infinite => 0,
        gif::Repeat::Finite(repeats) => u32::from(repeats) + 1,
    };
    let mut decoder = open(false)?;
    compose(path, size, count, plays, |place| {
        let frame = decoder.next_frame_info().map_err(|cause| failure(place, cause))?;
        let frame = frame.ok_or_else(|| Error::bad_file(path, place, still::CUT_SHORT))?;
        let size = uvec2(frame.width.into(), frame.height.into());
        let mut patch = Patch {
            corner: uvec2(frame.left.into(), frame.top.into()),
            size,
            rgba: vec![0; size.element_product() as usize * 4],
            blends: true,
            afterwards: match frame.dispose {
                gif::DisposalMethod::Any | gif::DisposalMethod::Keep => Disposal::Keep,
                gif::DisposalMethod::Background => Disposal::Clear,
                gif::DisposalMethod::Previous => Disposal::Restore,
            },
            // Browsers show a delay of 0 or 1 as 10, and files rely on it.
            duration: Time::from_millis(if frame.delay < 2 { 100 } else { i64::from(frame.delay) * 10 }),
        };
        if !patch.rgba.is_empty() {
            decoder.read_into_buffer(&mut patch.rgba).map_err(|cause| failure(place, cause))?;
        }
        Ok(patch)
    })
}

pub(super) fn png(path: &Path, bytes: &[u8]) -> Result<Parts, Error> {
    let mut png = Png::open(path, bytes)?;
    let Some(animation) = png.info().animation_control else { return png.still().map(Parts::still) };
    let size = UVec2::from(png.info().size());
    let parts = compose(path, size, animation.num_frames.into(), animation.num_plays, |place| {
        // A first picture with no frame control is a stand-in for viewers that do not animate.
        if png.info().frame_control.is_none() {
            png.next("the pixels")?;
        }
        let image = png.next(place)?;
        let control = png.info().frame_control.ok_or_else(|| Error::bad_file(path, place, "it has no fcTL chunk"))?;
        let per_second = if control.delay_den == 0 { 100 } else { control.delay_den };
        Ok(Patch {
            corner: uvec2(control.x_offset, control.y_offset),
            size: uvec2(image.width(), image.height()),
            rgba: image.rgba().to_vec(),
            blends: control.blend_op == png::BlendOp::Over,
            afterwards: match control.dispose_op {
                png::DisposeOp::None => Disposal::Keep,
                png::DisposeOp::Background => Disposal::Clear,
                png::DisposeOp::Previous => Disposal::Restore,
            },
            duration: or_default(Time::from_secs(control.delay_num.into()) / per_second.into()),
        })
    })?;
    png.finish().map(|()| parts)
}

pub(super) fn webp(path: &Path, bytes: &[u8]) -> Result<Parts, Error> {
    let cut_short = |place: &str| Error::bad_file(path, place, still::CUT_SHORT);
    let frames = webp::chunks(bytes, b"ANMF").ok_or_else(|| cut_short("the chunks"))?;
    let pair = |fields: &[u8]| uvec2(webp::number(&fields[..3]), webp::number(&fields[3..6]));
    let size = pair(bytes.get(24..30).ok_or_else(|| cut_short("the header"))?) + 1;
    let plays = webp::chunks(bytes, b"ANIM").and_then(|found| found.first()?.get(4..6)).map_or(0, webp::number);
    let (count, mut frames) = (frames.len() as u64, frames.into_iter());
    compose(path, size, count, plays, |place| {
        let frame = frames.next().and_then(<[u8]>::split_first_chunk::<16>);
        let (header, picture) = frame.ok_or_else(|| cut_short(place))?;
        let image = still::decode(path, &webp::still(&header[6..12], picture), still::Format::WebP)?;
        if image.width() > size.x || image.height() > size.y {
            return Err(Error::bad_file(path, place, "it is larger than the canvas"));
        }
        Ok(Patch {
            corner: pair(header) * 2,
            size: uvec2(image.width(), image.height()),
            rgba: image.rgba().to_vec(),
            blends: header[15] & 2 == 0,
            afterwards: if header[15] & 1 == 0 { Disposal::Keep } else { Disposal::Clear },
            duration: or_default(Time::from_millis(webp::number(&header[12..15]).into())),
        })
    })
}

fn or_default(duration: Time) -> Time {
    if duration == Time::ZERO { Sheet::DEFAULT_FRAME_TIME } else { duration }
}

/// `next` gets the words that name its frame in an error. Zero `plays` is without end.
fn compose(
    path: &Path,
    size: UVec2,
    count: u64,
    plays: u32,
    mut next: impl FnMut(&str) -> Result<Patch, Error>,
) -> Result<Parts, Error> {
    pages::check(size, count).map_err(|cause| Error::bad_file(path, "the header", cause))?;
    let (mut durations, mut undo) = (Vec::new(), None::<Patch>);
    let regions = pages::fill(path, size, count as usize, |index, canvas| {
        if let Some(mut undo) = undo.take() {
            undo.each_pixel(canvas, size, |shown, saved| *shown = *saved);
        }
        let mut patch = next(&format!("frame {index}"))?;
        durations.push(patch.duration);
        // The patch swaps its pixels for those that it covers, and so becomes its own undoing.
        let blends = patch.blends;
        patch.each_pixel(canvas, size, |shown, own| {
            (*shown, *own) = (if blends { over(*shown, *own) } else { *own }, *shown);
        });
        if matches!(patch.afterwards, Disposal::Clear) {
            patch.rgba.fill(0);
        }
        undo = (!matches!(patch.afterwards, Disposal::Keep)).then_some(patch);
        Ok(())
    })?;
    let style = Some(parts::style(false, false, plays));
    Ok(Parts { style, ..Parts::unnamed(regions.into_iter().zip(durations)) })
}

impl Patch {
    /// Visits the canvas's pixel and the patch's own, wherever both exist.
    fn each_pixel(&mut self, canvas: &mut [Pixel], size: UVec2, visit: impl Fn(&mut Pixel, &mut Pixel)) {
        let lines = canvas.chunks_mut(size.x as usize).skip(self.corner.y as usize);
        for (line, own) in lines.zip(self.rgba.as_chunks_mut().0.chunks_mut(self.size.x.max(1) as usize)) {
            line.iter_mut().skip(self.corner.x as usize).zip(own).for_each(|(shown, own)| visit(shown, own));
        }
    }
}

fn over(below: Pixel, above: Pixel) -> Pixel {
    match above[3] {
        0 => below,
        255 => above,
        alpha => {
            let (top, bottom) = (u32::from(alpha) * 255, u32::from(below[3]) * u32::from(255 - alpha));
            let total = top + bottom;
            let mix = |at: usize| (u32::from(above[at]) * top + u32::from(below[at]) * bottom + total / 2) / total;
            [mix(0), mix(1), mix(2), (total + 127) / 255].map(|channel| channel as u8)
        }
    }
}
