//! Where a text's glyphs land, and at what size they are rasterised.

use glam::{Affine2, Mat2, Vec2, vec2};
use truetick_core::{Color, Frame, Region, reload_count};

use super::pictures::{LARGEST_EM, WIDEST_RIM};
use super::stamp::{GlyphKey, Quarters, Stamp};
use crate::font::Face;
use crate::layout::{Glyph, Layout};
use crate::span::Style;
use crate::{Letter, Text};

/// No glyph reaches more ems from its pen.
const REACH: f32 = 4.0;

/// From a text's own coordinates to the layer's.
#[derive(Clone, Copy)]
pub(super) struct Placement {
    origin: Vec2,
    /// The text's x axis.
    turn: Vec2,
    /// The most pixels that a unit has.
    density: f32,
    /// The pixels to a unit along each axis, if the text stands upright on them.
    upright_scale: Option<Vec2>,
    /// From the text's own coordinates to pixels, after `origin_pixel`.
    to_pixels: Mat2,
    origin_pixel: Vec2,
    surface_size: Vec2,
    has_square_rims: bool,
    z: i32,
}

/// What the glyphs of one style and face share.
struct Strike {
    stamp: Stamp,
    grid: Option<Vec2>,
    /// In pixels.
    reach: f32,
}

struct Raster {
    /// Of an em.
    size: Quarters,
    texel: Vec2,
    /// If there is one, pens are put on a grid with this many lines to a unit.
    grid: Option<Vec2>,
}

impl Placement {
    pub(super) fn new(text: &Text<'_>, frame: &Frame) -> Self {
        let (view, density) = (frame.view(), frame.pixels_per_unit());
        let is_upright = text.rotation == 0.0
            && view.is_upright()
            && view.axes.abs_diff_eq(Mat2::IDENTITY * density, density / 500.0);
        let turn = if text.rotation == 0.0 { Vec2::X } else { Vec2::from_angle(text.rotation) };
        let origin_pixel = view.to_pixels(text.at);
        Self {
            // The whole text moves by whole pixels, so that its letters do not jostle.
            origin: if is_upright { view.to_point(origin_pixel.round()) } else { text.at },
            turn,
            density,
            upright_scale: is_upright.then(|| vec2(view.axes.x_axis.x, view.axes.y_axis.y)),
            to_pixels: view.axes * Mat2::from_cols(turn, turn.perp()),
            origin_pixel,
            surface_size: frame.size_in_pixels(),
            has_square_rims: frame.is_pixel_art(),
            z: text.z,
        }
    }

    pub(super) fn moved(&self, offset: Vec2) -> Self {
        let offset = self.upright_scale.map_or(offset, |scale| snapped(offset, scale));
        Self { origin: self.origin + self.turn.rotate(offset), ..*self }
    }

    /// `letters` is empty, or has all that are revealed, as the game has changed them.
    #[inline(always)]
    pub(super) fn each_stamp(&self, text: &Text<'_>, layout: &Layout, letters: &[Letter], mut take: impl FnMut(Stamp)) {
        let shift = text.shift(layout);
        for glyphs in layout.glyphs.chunk_by(|one, other| one.style == other.style && one.face == other.face) {
            let Some(strike) = self.strike(text, &glyphs[0]) else { continue };
            let (low, high) = (-self.origin_pixel - strike.reach, self.surface_size - self.origin_pixel + strike.reach);
            for glyph in glyphs.iter().take_while(|glyph| (glyph.letter as usize) < text.reveal) {
                let key = GlyphKey { id: glyph.id, ..strike.stamp.key };
                let mut stamp = Stamp { key, pen: shift + glyph.pen, ..strike.stamp };
                if let Some(letter) = letters.get(glyph.letter as usize) {
                    (stamp.pen, stamp.color, stamp.opacity) = (stamp.pen + letter.offset, letter.color, letter.opacity);
                }
                let pixel = self.to_pixels * stamp.pen;
                if pixel.cmpge(low).all() && pixel.cmple(high).all() && stamp.opacity > 0.0 {
                    stamp.pen = strike.grid.map_or(stamp.pen, |grid| snapped(stamp.pen, grid));
                    take(stamp);
                }
            }
        }
    }

    /// `None` if it is too small to be seen.
    fn strike(&self, text: &Text<'_>, glyph: &Glyph) -> Option<Strike> {
        let style = text.style(glyph.style as usize);
        let (face, pixels) = (style.font.face(glyph.face as usize), style.size * self.density);
        if !(pixels >= Quarters::STEP && pixels.is_finite()) {
            return None;
        }
        let rim_width = text.outline.filter(|_| style.icon.is_none()).map_or(0.0, |outline| outline.width.abs());
        let Raster { size, texel, grid } = self.raster(&style, face, rim_width > 0.0);
        let rim = if rim_width > 0.0 { (rim_width / texel.x).clamp(Quarters::STEP, WIDEST_RIM) } else { 0.0 };
        // A grid font follows its image, and so must the rims that were made from that.
        let reloads = if face.is_scalable() { 0 } else { reload_count() };
        let key = GlyphKey {
            face: face.id.wrapping_add(reloads),
            id: 0,
            size,
            rim: Quarters::of(rim),
            has_square_rim: self.has_square_rims,
        };
        let stamp = Stamp {
            key,
            style: glyph.style,
            face: glyph.face,
            pen: Vec2::ZERO,
            texel,
            color: style.color,
            opacity: 1.0,
            is_icon: style.icon.is_some(),
        };
        let width = style.icon_size().map_or(0.0, |size| size.x).max(REACH * style.size);
        let shadow = text.shadow.map_or(0.0, |shadow| shadow.offset.length());
        Some(Strike { stamp, grid, reach: (width + rim * texel.x + shadow) * self.density })
    }

    fn raster(&self, style: &Style<'_>, face: &Face, has_rim: bool) -> Raster {
        if let Some(icon) = style.icon {
            let texel = Vec2::splat(style.size / icon.size().y);
            return Raster { size: Quarters::ZERO, texel, grid: self.upright_scale };
        }
        if !face.is_scalable() {
            let texel = Vec2::splat(face.scaled(1.0, style.size));
            return Raster { size: Quarters::ZERO, texel, grid: Some(texel.recip()) };
        }
        let pixels = style.size * self.density;
        let size = Quarters::of(pixels.min(LARGEST_EM));
        if let Some(scale) = self.upright_scale.filter(|_| pixels <= LARGEST_EM + Quarters::STEP) {
            // Upright glyphs that were rasterised for this size are put on whole pixels, which keeps them sharp.
            return Raster { size, texel: scale.recip(), grid: Some(scale) };
        }
        // Rims can be merged only if their texels line up.
        let texel = Vec2::splat(style.size / size.get());
        Raster { size, texel, grid: has_rim.then(|| texel.recip()) }
    }

    /// Draws `region` with its top left corner at `corner`, in the text's own coordinates.
    #[inline(always)]
    pub(super) fn push(&self, frame: &mut Frame, region: &Region, corner: Vec2, texel: Vec2, color: Color) {
        let corner = self.origin + self.turn.rotate(corner);
        frame.draw_texels(
            region,
            Affine2::from_cols(self.turn * texel.x, self.turn.perp() * texel.y, corner),
            color,
            self.z,
        );
    }
}

/// The nearest point of a grid with `lines` to a unit. The cast is much quicker than `round`, which is a call.
#[inline]
fn snapped(point: Vec2, lines: Vec2) -> Vec2 {
    let steps = point * lines;
    (steps + Vec2::splat(0.5).copysign(steps)).as_ivec2().as_vec2() / lines
}
