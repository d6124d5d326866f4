//! Where a line may start, by Unicode's rules (UAX #14). As in print, a dash also stays with the word that it follows.

use super::cells::{Cell, bytes_of};

pub(super) fn find(text: &str, paragraph: &mut [Cell]) {
    let bytes = bytes_of(paragraph);
    let offsets = unicode_linebreak::linebreaks(&text[bytes.clone()]).map(|(at, _)| bytes.start + at);
    let ends_word = |at: usize| text[..at].ends_with(|letter: char| letter.is_lowercase() || letter.is_uppercase());
    let mut offsets = offsets.filter(|&at| !(text[at..].starts_with('—') && ends_word(at))).peekable();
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
