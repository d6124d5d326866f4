mod edits;
mod notes;
mod saved;

use std::collections::HashMap;
use std::sync::Arc;

use glam::{UVec2, uvec2};

use self::notes::Notes;
use self::saved::{Cells, Change, Recipe};
use super::{Clip, Image, Named, Region, Slice};
use crate::anim::PlayStyle;
use crate::error::Error;
use crate::limits;
use crate::picture::ImageUpload;
use crate::saved::AssetPath;
use crate::time::Time;
use crate::version::{Successor, Versioned};

/// Frames, and the named clips that are made of them: an artist's file, or an image cut into a grid.
///
/// ```
/// # use truetick_core as truetick;
/// # use truetick::prelude::*;
/// # let image = Image::from_rgba(64, 16, vec![0; 64 * 16 * 4])?;
/// let hero = Sheet::grid(&image, 4, 1)?.with_clip("run", 1..4, Time::from_millis(80))?;
/// assert_eq!(hero.clip("run")?.length(), Time::from_millis(240));
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Sheet(Arc<Contents>);

#[derive(Clone, Debug)]
struct Contents {
    /// Every frame, with its duration.
    whole: Clip,
    names: Vec<String>,
    frame_by_name: HashMap<String, usize>,
    clips: Named<(Vec<usize>, Clip)>,
    slices: Arc<Named<SliceKeys>>,
    notes: Notes,
    /// The file of the sheet, or of the image that was cut into it.
    path: AssetPath,
    recipe: Recipe,
    successor: Successor<Sheet>,
}

/// How a frame or a clip finds its sheet's file, and the newest version of that.
#[derive(Clone, Debug)]
pub(super) struct SheetFile {
    pub(super) path: AssetPath,
    pub(super) successor: Successor<Sheet>,
}

/// A slice's shape from each frame on, in order of frames. `None` hides it.
pub(crate) type SliceKeys = Vec<(usize, Option<Slice>)>;

impl Sheet {
    /// How long a frame lasts when its file does not say.
    pub(crate) const DEFAULT_FRAME_TIME: Time = Time::from_millis(100);

    /// Cuts `image` into equal cells, row by row. It fails unless they fill it exactly.
    pub fn grid(image: &Image, columns: u32, rows: u32) -> Result<Self, Error> {
        let (width, height) = (image.width(), image.height());
        if !width.is_multiple_of(columns) || !height.is_multiple_of(rows) {
            let cause = format!("an image of {width}×{height} does not divide into {columns} columns and {rows} rows");
            return Err(Error::invalid(cause));
        }
        let sheet = Self::of_cells(columns, rows, |cell| Ok(Region::cell(image, uvec2(columns, rows), cell)))?;
        Ok(sheet.cut_from(image, Cells::Grid { columns, rows }))
    }

    /// Cuts `image` into as many cells of `width` by `height` pixels as fit, row by row.
    ///
    /// The first starts `margin` pixels from the top and the left, and `spacing` pixels lie between neighbours. It fails if
    /// no cell fits.
    pub fn tiles(image: &Image, width: u32, height: u32, margin: u32, spacing: u32) -> Result<Self, Error> {
        let step = uvec2(width, height).saturating_add(UVec2::splat(spacing));
        let fit = |side: u32, cell: u32, step: u32| Some(side.checked_sub(margin)?.checked_sub(cell)? / step + 1);
        let counts = (width > 0 && height > 0)
            .then(|| fit(image.width(), width, step.x).zip(fit(image.height(), height, step.y)));
        let Some((columns, rows)) = counts.flatten() else {
            let (across, down) = (image.width(), image.height());
            let cause =
                format!("no cell of {width}×{height} fits an image of {across}×{down} with a margin of {margin}");
            return Err(Error::invalid(cause));
        };
        let sheet = Self::of_cells(columns, rows, |cell| {
            let corner = cell * step + margin;
            Region::new(image, corner.x, corner.y, width, height)
        })?;
        Ok(sheet.cut_from(image, Cells::Tiles { width, height, margin, spacing }))
    }

    fn cut_from(mut self, image: &Image, cells: Cells) -> Self {
        let contents = Arc::make_mut(&mut self.0);
        contents.path = image.path().clone();
        contents.recipe = Recipe { cells: Some(cells), filter: image.filter(), edits: Vec::new() };
        self
    }

    fn of_cells(columns: u32, rows: u32, cut: impl Fn(UVec2) -> Result<Region, Error>) -> Result<Self, Error> {
        limits::FRAMES.check(u64::from(columns) * u64::from(rows)).map_err(Error::invalid)?;
        let frames = (0..columns * rows).map(|index| {
            let region = cut(uvec2(index % columns, index / columns))?;
            Ok((index.to_string(), region, Self::DEFAULT_FRAME_TIME))
        });
        Self::from_frames(frames.collect::<Result<_, Error>>()?, Named::new())
    }

    pub(crate) fn from_frames(frames: Vec<(String, Region, Time)>, slices: Named<SliceKeys>) -> Result<Self, Error> {
        let (names, mut timed): (Vec<_>, Vec<_>) =
            frames.into_iter().map(|(name, region, time)| (name, (region, time))).unzip();
        let slices = Arc::new(slices);
        if !slices.entries.is_empty() {
            for (index, (region, _)) in timed.iter_mut().enumerate() {
                *region = region.with_slices(&slices, index);
            }
        }
        // Backward, so that the first of two frames with one name keeps it.
        let frame_by_name = names.iter().cloned().zip(0..names.len()).rev().collect();
        let whole = Clip::timed(timed)?;
        let (clips, (notes, path, recipe, successor)) = (Named::new(), Default::default());
        Ok(Self(Arc::new(Contents { whole, names, frame_by_name, clips, slices, notes, path, recipe, successor })))
    }

    /// The same sheet, with frames and clips that know its file, and find their namesakes in the version that replaces it.
    pub(crate) fn of_file(mut self, file: AssetPath) -> Self {
        let Contents { whole, names, clips, path, successor, .. } = Arc::make_mut(&mut self.0);
        *path = file;
        let file = SheetFile { path: path.clone(), successor: successor.clone() };
        let frames = whole.frames().iter().zip(names).enumerate();
        let frames: Vec<_> = frames.map(|(index, (frame, name))| frame.as_frame_of(&file, name, index)).collect();
        for (name, (indices, clip)) in &mut clips.entries {
            *clip = clip.as_clip_of(&file, Some(name), indices.iter().map(|&at| frames[at].clone()).collect());
        }
        *whole = whole.as_clip_of(&file, None, frames);
        self
    }

    /// The same sheet with a clip that shows each of `frames` for `frame_time`. It replaces a clip of that name. It fails
    /// if there is no frame, if the sheet lacks one, or if the time is negative.
    pub fn with_clip(
        mut self,
        name: &str,
        frames: impl IntoIterator<Item = usize>,
        frame_time: Time,
    ) -> Result<Self, Error> {
        self.add_clip(name, frames.into_iter().map(|index| (index, Some(frame_time))), None)?;
        let frames = self.clip_frames(name)?.to_vec();
        Arc::make_mut(&mut self.0).recipe.edits.push(Change::Clip { name: name.into(), frames, frame_time });
        Ok(self)
    }

    /// A frame with no time of its own in the clip lasts as long as it does in the sheet.
    pub(crate) fn add_clip(
        &mut self,
        name: &str,
        frames: impl IntoIterator<Item = (usize, Option<Time>)>,
        style: Option<PlayStyle>,
    ) -> Result<(), Error> {
        let (mut indices, mut timed) = (Vec::new(), Vec::new());
        for (index, time) in frames {
            let Some(usual) = self.frame_duration(index) else {
                let last = self.frames().len() - 1;
                return Err(Error::invalid(format!("clip \"{name}\" has frame {index}, but the last frame is {last}")));
            };
            limits::CLIP_FRAMES.check(indices.len() as u64 + 1).map_err(Error::invalid)?;
            indices.push(index);
            timed.push((self.frames()[index].clone(), time.unwrap_or(usual)));
        }
        let mut clip = style.into_iter().fold(Clip::timed(timed)?, Clip::with_style);
        let contents = Arc::make_mut(&mut self.0);
        contents.notes.add_to(&mut clip, indices.iter().copied())?;
        contents.clips.insert(name, (indices, clip));
        Ok(())
    }

    /// Makes events of the `texts` that the artist put on frames, in the whole clip and in those that are added later.
    pub(crate) fn set_notes(&mut self, texts: Vec<(usize, Arc<str>)>) -> Result<(), Error> {
        let Contents { whole, names, notes, .. } = Arc::make_mut(&mut self.0);
        *notes = Notes::new(texts);
        notes.add_to(whole, 0..names.len())
    }

    pub(crate) fn set_whole_style(&mut self, style: PlayStyle) {
        Arc::make_mut(&mut self.0).whole = self.whole_clip().with_style(style);
    }

    /// A function that gives it back for as long as something holds it.
    pub(crate) fn weak(&self) -> impl Fn() -> Option<Self> + Send + use<> {
        let weak = Arc::downgrade(&self.0);
        move || weak.upgrade().map(Self)
    }

    /// About how much memory it keeps alive.
    pub(crate) fn bytes(&self) -> u64 {
        const FRAME_BYTES: usize = 256;
        const CLIP_FRAME_BYTES: usize = 32;
        let images = self.frames().iter().map(Region::image);
        let images: HashMap<u64, usize> = images.map(|image| (image.revision(), image.bytes() as usize)).collect();
        let clip_frames: usize = self.0.clips.entries.iter().map(|(_, (indices, _))| indices.len()).sum();
        (images.values().sum::<usize>() + self.frames().len() * FRAME_BYTES + clip_frames * CLIP_FRAME_BYTES) as u64
    }

    /// Every frame, in the file's order.
    pub fn frames(&self) -> &[Region] {
        self.0.whole.frames()
    }

    /// The frame of that name. It fails if there is none, and lists the names that exist.
    pub fn frame(&self, name: &str) -> Result<Region, Error> {
        let found = self.frame_index(name).map(|index| self.frames()[index].clone());
        found.ok_or_else(|| Error::unknown_name("frame", name, &self.0.names))
    }

    /// The frame that had this name and index in another version of the file. Several frames may share a name.
    pub(super) fn namesake(&self, name: &str, index: usize) -> Result<Region, Error> {
        if self.frame_name(index) == Some(name) { Ok(self.frames()[index].clone()) } else { self.frame(name) }
    }

    /// Where the frame of that name is in [`frames`](Self::frames).
    pub fn frame_index(&self, name: &str) -> Option<usize> {
        self.0.frame_by_name.get(name).copied()
    }

    /// The name of frame `index`. Where the file gives none, it is the index: "0", "1" and so on.
    pub fn frame_name(&self, index: usize) -> Option<&str> {
        self.0.names.get(index).map(String::as_str)
    }

    /// How long frame `index` lasts. Where the file does not say, it is 100 ms.
    pub fn frame_duration(&self, index: usize) -> Option<Time> {
        let whole = &self.0.whole;
        (index < self.frames().len()).then(|| whole.frame_start(index + 1) - whole.frame_start(index))
    }

    /// The clip of that name. It fails if there is none, and lists the names that exist.
    pub fn clip(&self, name: &str) -> Result<Clip, Error> {
        Ok(self.0.clips.get("clip", name)?.1.clone())
    }

    /// A clip of every frame, in the file's order: what an animated GIF or a file without tags shows.
    pub fn whole_clip(&self) -> Clip {
        self.0.whole.clone()
    }

    /// The names of its clips, in the file's order.
    pub fn clip_names(&self) -> impl ExactSizeIterator<Item = &str> {
        self.0.clips.names()
    }

    /// Where a clip's frames are in [`frames`](Self::frames), from first to last whichever way it plays. It fails if there
    /// is no such clip.
    pub fn clip_frames(&self, name: &str) -> Result<&[usize], Error> {
        Ok(&self.0.clips.get("clip", name)?.0)
    }

    /// The slice of that name as it is in frame `index`, or `None` if that frame does not have it. It fails if the sheet
    /// has no such slice.
    pub fn slice(&self, name: &str, index: usize) -> Result<Option<Slice>, Error> {
        Ok(Slice::at(self.slice_keys(name)?, index).filter(|_| index < self.frames().len()))
    }

    /// The frames in which a slice changes, in order, each with its shape from there on. It fails if the sheet has no such
    /// slice.
    pub fn slice_keys(&self, name: &str) -> Result<&[(usize, Option<Slice>)], Error> {
        Ok(self.0.slices.get("slice", name)?)
    }

    /// The names of its slices, in the file's order.
    pub fn slice_names(&self) -> impl ExactSizeIterator<Item = &str> {
        self.0.slices.names()
    }
}

impl Versioned for Sheet {
    fn successor(&self) -> &Successor<Self> {
        &self.0.successor
    }
}
