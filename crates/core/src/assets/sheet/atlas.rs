//! What all atlases share: rectangles on an image that is in another file.

use std::path::{Path, PathBuf};

use glam::{IVec2, UVec2, Vec2};

use super::repaint::{self, Repaint};
use crate::assets::AssetReader;
use crate::error::Error;
use crate::formats::{beside, last_part};
use crate::limits;
use crate::picture::{Image, ImageUpload, Layout, Region, Sheet};
use crate::time::Time;

/// The frames that lie on one image.
pub(super) struct Page<'a> {
    /// The file that describes them.
    pub(super) path: &'a Path,
    /// The image's name and size, as far as that file gives them.
    pub(super) image: Option<&'a str>,
    pub(super) size: Option<UVec2>,
    /// Whether an image named like the file can be meant. It cannot where the file has several pages.
    pub(super) is_alone: bool,
    /// Whether the image's colours have been multiplied by their alpha.
    pub(super) is_premultiplied: bool,
    pub(super) frames: Vec<Entry>,
}

/// One frame, as an atlas describes it.
#[derive(Clone)]
pub(super) struct Entry {
    pub(super) name: String,
    pub(super) layout: Layout,
    pub(super) duration: Time,
    pub(super) repaint: Repaint,
}

impl Entry {
    pub(super) fn new(name: String, layout: Layout) -> Self {
        Self { name, layout, duration: Sheet::DEFAULT_FRAME_TIME, repaint: Repaint::default() }
    }
}

/// A count of pixels. Some packers write fractions, which are rounded.
pub(super) fn whole(value: f64, may_be_negative: bool) -> Result<i32, String> {
    let most = limits::SIDE.most as f64;
    let least = if may_be_negative { -most } else { 0.0 };
    if (least..=most).contains(&value) {
        Ok(value.round() as i32)
    } else {
        Err(format!("{value} is not from {least} to {most}"))
    }
}

/// `layout` as a part of an untrimmed frame. A `size` of zero stands for that of the pixels.
pub(super) fn untrimmed(layout: Layout, offset: IVec2, size: UVec2) -> Layout {
    let size = if size.min_element() > 0 { size } else { layout.trimmed.max(UVec2::ONE) };
    Layout { offset, size, ..layout }
}

/// A pivot, if it is a usable one.
pub(super) fn pivot(fractions: Vec2) -> Result<Vec2, String> {
    let is_near = fractions.abs().cmple(Vec2::splat(limits::SIDE.most as f32)).all();
    if is_near { Ok(fractions) } else { Err(format!("the pivot {fractions} is too far from the frame")) }
}

impl Page<'_> {
    /// `pixels` counts those of all the pages so far.
    pub(super) fn load(self, reader: &AssetReader, pixels: &mut u64) -> Result<Vec<(String, Region, Time)>, Error> {
        let (image_path, mut image) = self.find_image(reader)?;
        let counted = limits::SHEET_PIXELS.add(pixels, image.area().pixels());
        counted.map_err(|cause| Error::bad_file(self.path, "the image", cause))?;
        if self.is_premultiplied {
            image = repaint::straight_alpha(&image)?;
        }
        let place = |name: &str, cause| Error::bad_file(self.path, format_args!("frame {name:?}"), cause);
        // All are counted before any is copied.
        for Entry { name, layout, repaint, .. } in &self.frames {
            limits::SHEET_PIXELS.add(pixels, repaint.cost(layout)).map_err(|cause| place(name, cause))?;
        }
        let frames = self.frames.into_iter().map(|Entry { name, layout, duration, repaint }| {
            let region = limits::pixels(layout.size.x, layout.size.y).and_then(|_| {
                let region = Region::from_layout(&image, layout).and_then(|region| repaint.apply(region));
                region.map_err(|cause| format!("{cause} ({})", image_path.display()))
            });
            let region = region.map_err(|cause| place(&name, cause))?;
            Ok((name, region, duration))
        });
        frames.collect()
    }

    /// The name in the file is often stale. This takes the first candidate that holds the frames and has the stated
    /// size, or else the first that holds the frames, or else the first.
    fn find_image(&self, reader: &AssetReader) -> Result<(PathBuf, Image), Error> {
        let far = |layout: &Layout| layout.corner + layout.stored();
        let needed = self.frames.iter().map(|frame| far(&frame.layout)).fold(UVec2::ZERO, UVec2::max);
        let (candidates, mut best) = (self.candidates(), None);
        for candidate in &candidates {
            if !reader.is_file(candidate) {
                continue;
            }
            let image: Image = match reader.load(candidate) {
                Err(_) if best.is_some() => continue,
                loaded => loaded?,
            };
            let size = image.size().as_uvec2();
            let score = (size.cmpge(needed).all(), self.size.is_none_or(|stated| stated == size));
            if best.as_ref().is_none_or(|(known, _)| score > *known) {
                best = Some((score, (candidate.clone(), image)));
            }
            if score == (true, true) {
                break;
            }
        }
        best.map(|(_, found)| found).ok_or_else(|| {
            let tried: String = candidates.iter().map(|path| format!("\n  {}", path.display())).collect();
            let cause = match candidates.first() {
                None => "it is not named".into(),
                Some(first) => format!("cannot find it{}; tried:{tried}", reader.hint(first)),
            };
            Error::bad_file(self.path, "the image", cause)
        })
    }

    fn candidates(&self) -> Vec<PathBuf> {
        let mut all = Vec::new();
        // For the web, a packer may add "?v=123".
        let name = self.image.and_then(|name| name.split('?').next()).filter(|name| !last_part(name).is_empty());
        if let Some(name) = name {
            // Windows and macOS forgive the wrong case.
            all.extend([name, last_part(name), &last_part(name).to_lowercase()].map(|name| beside(self.path, name)));
        }
        if self.is_alone {
            all.extend(["png", "PNG", "webp", "jpg"].map(|ending| self.path.with_extension(ending)));
            // For "hero.png.json".
            all.extend(Some(self.path.with_extension("")).filter(|path| path.extension().is_some()));
        }
        all.extend(name.map(|name| beside(self.path, name).with_extension("png")));
        let is_new = |&(index, path): &(usize, &PathBuf)| path != self.path && !all[..index].contains(path);
        all.iter().enumerate().filter(is_new).map(|(_, path)| path.clone()).collect()
    }
}
