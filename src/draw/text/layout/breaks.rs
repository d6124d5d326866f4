//! Where a line may start.
//!
//! Unicode's rules (UAX #14) decide, except between two characters of the European alphabets and their signs. There a
//! line breaks after spaces and dashes and nowhere else, since recordings depend on it.

use super::cells::{Cell, Kind, bytes_of};

pub(super) fn find(text: &str, paragraph: &mut [Cell]) {
    let bytes = bytes_of(paragraph);
    let mut offsets = unicode_linebreak::linebreaks(&text[bytes.clone()]).map(|(at, _)| bytes.start + at).peekable();
    let mut unicode_allows = false;
    // The first character of the last letter that was not blank, and whether a blank has come since.
    let (mut previous, mut follows_blank) = (None, false);
    for cell in paragraph {
        while let Some(offset) = offsets.next_if(|&offset| offset <= cell.bytes.start) {
            unicode_allows |= offset == cell.bytes.start;
        }
        let (before, after) = text.split_at(cell.bytes.start);
        let first = after.chars().next();
        if cell.is_ink() && !cell.is_joined {
            cell.may_start_line = if previous.is_some_and(is_european) && first.is_some_and(is_european) {
                follows_blank || (previous.is_some_and(is_dash) && !is_inside_negative_number(before, after))
            } else {
                unicode_allows
            };
        }
        unicode_allows &= !cell.takes_room();
        if cell.is_blank() {
            follows_blank = true;
        } else if cell.kind != Kind::Control {
            (previous, follows_blank) = (first, false);
        }
    }
}

/// Latin, Greek and Cyrillic, punctuation and symbols; but nothing whose purpose is to allow or forbid a break.
fn is_european(character: char) -> bool {
    matches!(
        u32::from(character),
        0..=0xac | 0xae..=0x52f | 0x1e00..=0x1fff | 0x2013..=0x2026 | 0x2030..=0x205e | 0x2070..=0x2bff
    )
}

fn is_dash(character: char) -> bool {
    matches!(character, '-' | '–' | '—')
}

/// Whether `before` ends in a minus sign whose number starts `after`. In "10-15" and "level-2" it is a hyphen.
fn is_inside_negative_number(before: &str, after: &str) -> bool {
    let Some(before_sign) = before.strip_suffix(['-', '–']) else { return false };
    let ends_a_word = |last: char| (last.is_alphanumeric() && is_european(last)) || ")]}%.-".contains(last);
    let digits = after.strip_prefix(['.', '$', '€', '£']).unwrap_or(after);
    !before_sign.ends_with(ends_a_word) && digits.starts_with(|first: char| first.is_ascii_digit())
}
