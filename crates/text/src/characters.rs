//! What Unicode says of single characters.

/// Whether it is one of Unicode's default ignorable code points. As in HarfBuzz, the Hangul fillers are not.
pub(super) fn is_invisible(character: char) -> bool {
    matches!(
        u32::from(character),
        0xad | 0x34f | 0x61c | 0x17b4..=0x17b5 | 0x180b..=0x180f | 0x200b..=0x200f | 0x202a..=0x202e | 0x2060..=0x206f
            | 0xfe00..=0xfe0f | 0xfeff | 0xfff0..=0xfff8 | 0x1d173..=0x1d17a | 0xe0000..=0xe0fff
    )
}

/// The one character that a base and its accents make, if there is one.
pub(super) fn composed(mut parts: impl Iterator<Item = char>) -> Option<char> {
    let base = parts.next()?;
    parts.try_fold(base, |whole, part| char::from_u32(harfrust::unicode::compose(whole.into(), part.into())?))
}
