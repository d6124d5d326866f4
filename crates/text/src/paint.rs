//! Draws a layout: the shadow, then the outline, then the letters.

mod glyph_cache;
mod mask;
mod merge;
mod path;
mod pictures;
mod placement;
mod stamp;

use truetick_core::{Color, Draw, Frame};

use self::glyph_cache::GlyphCache;
use self::merge::Merger;
use self::pictures::Pictures;
use self::placement::Placement;
use self::stamp::Stamp;
use super::{Letter, Text};

impl Text<'_> {
    /// It, to be drawn with each letter as `change` moves, colours or fades it: a wobble, a rainbow or a fade-in.
    #[must_use = "text shows only when it is drawn"]
    pub fn map_letters(self, change: impl Fn(Letter) -> Letter) -> impl Draw {
        Mapped { text: self, change }
    }
}

struct Mapped<'a, F> {
    text: Text<'a>,
    change: F,
}

impl<F: Fn(Letter) -> Letter> Draw for Mapped<'_, F> {
    fn draw(self, frame: &mut Frame) {
        paint(&self.text, frame, Some(&self.change));
    }
}

pub(super) fn paint(text: &Text<'_>, frame: &mut Frame, change: Option<&dyn Fn(Letter) -> Letter>) {
    frame.with_cache(|glyphs, frame| paint_with(glyphs, text, frame, change));
}

fn paint_with(glyphs: &mut GlyphCache, text: &Text<'_>, frame: &mut Frame, change: Option<&dyn Fn(Letter) -> Letter>) {
    let placement = Placement::new(text, frame);
    glyphs.keep_up(frame.real_time());
    let GlyphCache { layouts, pictures, merger, stamps, letters, .. } = glyphs;
    let layout = layouts.get(text);
    letters.clear();
    if let Some(change) = change {
        letters.extend(text.letters_in(layout).take(text.reveal).map(change));
    }
    stamps.clear();
    // Most text has one coat, for which no list of stamps is needed.
    if text.shadow.is_none() && text.outline.is_none() && letters.is_empty() {
        let mut painter = Painter { text, stamps, pictures, merger, frame };
        return placement.each_stamp(text, layout, &[], |stamp| painter.draw_letter(&placement, &stamp, stamp.color));
    }
    placement.each_stamp(text, layout, letters, |stamp| stamps.push(stamp));

    let mut painter = Painter { text, stamps, pictures, merger, frame };
    if let Some(shadow) = text.shadow {
        let moved = placement.moved(shadow.offset);
        painter.draw_rims(&moved, shadow.color, false);
        painter.draw_letters(&moved, |stamp| (!stamp.has_rim()).then_some(shadow.color));
    }
    if let Some(outline) = text.outline {
        let is_see_through = stamps.iter().any(|stamp| stamp.color.faded(stamp.opacity).a < u8::MAX);
        painter.draw_rims(&placement, outline.color, is_see_through);
    }
    painter.draw_letters(&placement, |stamp| Some(stamp.color));
}

struct Painter<'a> {
    text: &'a Text<'a>,
    stamps: &'a [Stamp],
    pictures: &'a mut Pictures,
    merger: &'a mut Merger,
    frame: &'a mut Frame,
}

impl Painter<'_> {
    /// Glyphs and icons, each in the colour that `color_of` gives, if it gives one.
    fn draw_letters(&mut self, placement: &Placement, color_of: impl Fn(&Stamp) -> Option<Color>) {
        for stamp in self.stamps {
            if let Some(color) = color_of(stamp) {
                self.draw_letter(
                    placement,
                    stamp,
                    if stamp.opacity < 1.0 { color.faded(stamp.opacity) } else { color },
                );
            }
        }
    }

    #[inline(always)]
    fn draw_letter(&mut self, placement: &Placement, stamp: &Stamp, color: Color) {
        if stamp.is_icon {
            self.draw_icon(placement, *stamp, color);
        } else if let Some(picture) = self.pictures.recent_letter(self.text, stamp) {
            placement.push(self.frame, &picture.region, stamp.corner(picture.bearing), stamp.texel, color);
        }
    }

    #[cold]
    fn draw_icon(&mut self, placement: &Placement, stamp: Stamp, color: Color) {
        if let Some(icon) = self.text.style(stamp.style as usize).icon {
            let size = icon.newer().map_or(icon.size(), |newest| newest.size());
            placement.push(self.frame, icon, stamp.pen, stamp.texel * icon.size() / size, color);
        }
    }

    /// The glyphs grown by the outline's width. `are_hollow` leaves out the glyphs themselves.
    fn draw_rims(&mut self, placement: &Placement, color: Color, are_hollow: bool) {
        let are_alike = |one: &Stamp, other: &Stamp| one.texel == other.texel && one.opacity == other.opacity;
        for stamps in self.stamps.chunk_by(are_alike) {
            let (first, color) = (&stamps[0], color.faded(stamps[0].opacity));
            let rimmed = stamps.iter().filter(|stamp| stamp.has_rim());
            if color.a == u8::MAX && !are_hollow {
                for stamp in rimmed {
                    if let Some(rim) = self.pictures.rim(self.text, stamp) {
                        placement.push(self.frame, &rim.region, stamp.corner(rim.bearing), stamp.texel, color);
                    }
                }
                continue;
            }
            for stamp in rimmed {
                let pen = (stamp.pen - first.pen) / first.texel;
                self.merger.add(self.pictures, self.text, stamp, pen, are_hollow);
            }
            self.merger.finish(|tile| {
                placement.push(self.frame, &tile.region, first.corner(tile.bearing), first.texel, color);
            });
        }
    }
}
