//! Where a line may start, by Unicode's rules (UAX #14).

use super::cells::{Cell, bytes_of};

pub(super) fn find(text: &str, paragraph: &mut [Cell]) {
    let bytes = bytes_of(paragraph);
    let mut offsets = unicode_linebreak::linebreaks(&text[bytes.clone()]).map(|(at, _)| bytes.start + at).peekable();
    // A break before a letter that takes no room passes on to the next letter.
    let mut is_allowed = false;
    for cell in paragraph {
        while let Some(offset) = offsets.next_if(|&offset| offset <= cell.bytes.start) {
            is_allowed |= offset == cell.bytes.start;
        }
        cell.may_start_line = is_allowed && cell.is_ink() && !cell.is_joined;
        is_allowed &= !cell.takes_room();
    }
}
