//! How a region was cut, so that it can be cut again from a reloaded image or sheet.

use std::sync::Arc;

use glam::{UVec2, Vec2};

use super::{Extent, Layout, Region};
use crate::error::Error;
use crate::picture::{Filter, Image, Named, SheetFile, Slice, SliceKeys};
use crate::version::reload_count;

/// Past the edge of any image, and small enough for sums of it to fit an `i32`.
pub(super) const FAR: UVec2 = UVec2::splat(1 << 29);

#[derive(Clone, Default)]
pub(super) struct Recipe {
    pub(super) base: Base,
    /// The part of the base that is shown, as if the base were an image.
    pub(super) window: Option<Layout>,
    pub(super) pivot: Option<Vec2>,
    pub(super) filter: Option<Filter>,
    /// Its sheet's slices, and its index among that sheet's frames.
    slices: Option<(Arc<Named<SliceKeys>>, usize)>,
}

#[derive(Clone, Default)]
pub(super) enum Base {
    #[default]
    Image,
    /// It grows with the image.
    Cell {
        counts: UVec2,
        cell: UVec2,
    },
    Frame {
        sheet: SheetFile,
        name: Arc<str>,
        index: usize,
    },
}

impl Recipe {
    pub(super) fn of_window(window: Layout) -> Self {
        Self { window: Some(window), ..Self::default() }
    }

    pub(super) fn cropped(self, start: UVec2, size: UVec2) -> Self {
        let first = Layout { size, ..Layout::plain(start.min(FAR), size.min(FAR)) };
        let window = self.window.map_or(first, |window| window.cropped(start, size));
        Self { window: Some(window), pivot: None, slices: None, ..self }
    }

    pub(super) fn with_pivot(self, pivot: Vec2) -> Self {
        Self { pivot: Some(pivot), ..self }
    }
}

impl Region {
    /// One of the `counts` equal cells of `image`.
    pub(in crate::picture) fn cell(image: &Image, counts: UVec2, cell: UVec2) -> Self {
        let size = (image.layout().size / counts).max(UVec2::ONE);
        let recipe = Recipe { base: Base::Cell { counts, cell }, ..Recipe::default() };
        Self::part(image.layout().cropped(cell * size, size), image, recipe)
    }

    /// The same region, which follows the frame of that name from now on.
    pub(in crate::picture) fn as_frame_of(&self, sheet: &SheetFile, name: &str, index: usize) -> Self {
        let base = Base::Frame { sheet: sheet.clone(), name: name.into(), index };
        Self::part(*self.layout(), self.image(), Recipe { base, slices: self.recipe().slices, ..Recipe::default() })
    }

    pub(in crate::picture) fn with_slices(&self, slices: &Arc<Named<SliceKeys>>, index: usize) -> Self {
        Self::part(*self.layout(), self.image(), Recipe { slices: Some((Arc::clone(slices), index)), ..self.recipe() })
    }

    /// The same pixels, drawn with `filter`: see [`Image::with_filter`].
    #[must_use]
    pub fn with_filter(&self, filter: Filter) -> Self {
        Self::part(*self.layout(), &self.image().with_filter(filter), Recipe { filter: Some(filter), ..self.recipe() })
    }

    /// The slice of that name, or `None` if this frame does not have it. It fails if its sheet has none, and lists those
    /// that exist. [`Sprite::slice`](crate::Sprite::slice) places it.
    pub fn slice(&self, name: &str) -> Result<Option<Slice>, Error> {
        match &self.extent {
            Extent::Part(part) if let Some((slices, index)) = &part.recipe.slices => {
                Ok(Slice::at(slices.get("slice", name)?, *index))
            }
            _ => Err(Error::unknown_name("slice", name, [""; 0])),
        }
    }

    /// Whether the game has cut it, with [`new`](Self::new) or [`crop`](Self::crop). A sheet's frame is no crop.
    pub fn is_crop(&self) -> bool {
        matches!(&self.extent, Extent::Part(part) if part.recipe.window.is_some())
    }

    pub(super) fn recipe(&self) -> Recipe {
        match &self.extent {
            Extent::Whole(_) => Recipe::default(),
            Extent::Part(part) => part.recipe.clone(),
        }
    }

    /// The same cut of its file's newest version. `None` if it is that, or if the file has lost the frame.
    #[inline]
    pub fn newer(&self) -> Option<Self> {
        if reload_count() == 0 { None } else { self.cut_again() }
    }

    #[cold]
    fn cut_again(&self) -> Option<Self> {
        let Recipe { base, window, pivot, filter, .. } = match &self.extent {
            Extent::Whole(image) => return image.reloaded().map(Self::from),
            Extent::Part(part) => &part.recipe,
        };
        let region = match base {
            Base::Image => self.image().reloaded()?.into(),
            Base::Cell { counts, cell } => Self::cell(&self.image().reloaded()?, *counts, *cell),
            Base::Frame { sheet, name, index } => sheet.successor.get()?.namesake(name, *index).ok()?,
        };
        Some(region.changed(*window, *filter, *pivot))
    }

    /// A base after the rest of a recipe.
    pub(super) fn changed(mut self, window: Option<Layout>, filter: Option<Filter>, pivot: Option<Vec2>) -> Self {
        if let Some(window) = window {
            let shown = self.layout().cropped(window.corner, window.trimmed);
            let layout = Layout { offset: shown.offset.saturating_add(window.offset), size: window.size, ..shown };
            self = Self::part(layout, self.image(), Recipe { window: Some(window), slices: None, ..self.recipe() });
        }
        if let Some(filter) = filter {
            self = self.with_filter(filter);
        }
        pivot.map(|pivot| self.with_pivot(pivot)).unwrap_or(self)
    }
}
