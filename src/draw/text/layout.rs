//! Breaks text into lines, and places glyphs along them. It allocates nothing.

use ab_glyph::GlyphId;

use super::Font;

const SPACES_IN_A_TAB: f32 = 4.0;

pub(super) struct Line<'a> {
    pub(super) text: &'a str,
    pub(super) width: f32,
}

pub(super) struct Placed<'a> {
    pub(super) font: &'a Font,
    pub(super) id: GlyphId,
    pub(super) x: f32,
    /// Where the pen stands after it.
    end: f32,
    letter: char,
    /// Where the letter starts in the text.
    byte: usize,
}

pub(super) fn glyphs<'a>(text: &'a str, font: &'a Font, size: f32) -> impl Iterator<Item = Placed<'a>> {
    let (mut pen, mut previous) = (0.0, None::<(u64, GlyphId)>);
    text.char_indices().filter(|&(_, letter)| letter == '\t' || !letter.is_control()).map(move |(byte, letter)| {
        let (font, id) = font.glyph(if letter == '\t' { ' ' } else { letter });
        let left = previous.replace((font.revision(), id)).filter(|&(revision, _)| revision == font.revision());
        let x = pen + left.map_or(0.0, |(_, left)| font.kerning(left, id) * size);
        pen = x + font.advance(id) * size * if letter == '\t' { SPACES_IN_A_TAB } else { 1.0 };
        Placed { font, id, x, end: pen, letter, byte }
    })
}

/// There is always at least one.
pub(super) fn lines<'a>(text: &'a str, font: &'a Font, size: f32, widest: f32) -> impl Iterator<Item = Line<'a>> {
    text.split('\n').flat_map(move |paragraph| {
        let mut rest = Some(paragraph);
        std::iter::from_fn(move || {
            let (line, after) = first_line(rest?, font, size, widest);
            rest = Some(after.trim_start_matches(is_space)).filter(|after| !after.is_empty());
            Some(line)
        })
    })
}

fn first_line<'a>(text: &'a str, font: &'a Font, size: f32, widest: f32) -> (Line<'a>, &'a str) {
    // A width that was measured from this text must fit it, whatever the rounding.
    let widest = widest + size / 1000.0;
    let (mut width, mut last_letter, mut last_break) = (0.0, None, None);
    for placed in glyphs(text, font, size) {
        let starts_space = is_space(placed.letter) && last_letter.is_some_and(|letter| !is_space(letter));
        if starts_space || matches!(last_letter, Some('-' | '–' | '—')) {
            last_break = Some((placed.byte, width));
        }
        if placed.end > widest && last_letter.is_some() && !is_space(placed.letter) {
            let (byte, width) = last_break.unwrap_or((placed.byte, width));
            return (Line { text: &text[..byte], width }, &text[byte..]);
        }
        // Spaces at the end of a line may hang past its limit.
        width = if is_space(placed.letter) { placed.end.min(widest).max(width) } else { placed.end };
        last_letter = Some(placed.letter);
    }
    (Line { text, width }, "")
}

fn is_space(letter: char) -> bool {
    matches!(letter, ' ' | '\t' | '\r')
}
