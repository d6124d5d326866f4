//! What a pad's USB ids tell.

use std::sync::LazyLock;

use truetick_core::PadKind;

pub(super) fn kind(vendor: u16) -> PadKind {
    match vendor {
        // Valve's pads, and the one that Steam stands in for any, bear an Xbox pad's letters.
        0x045e | 0x28de => PadKind::Xbox,
        0x054c => PadKind::PlayStation,
        0x057e => PadKind::Nintendo,
        _ => PadKind::Generic,
    }
}

/// Steam names the pads for which it has a stand-in, so that none counts twice.
pub(super) fn is_ignored(vendor: u16, product: u16) -> bool {
    static LISTS: LazyLock<[String; 2]> = LazyLock::new(|| {
        ["", "_EXCEPT"].map(|end| std::env::var(format!("SDL_GAMECONTROLLER_IGNORE_DEVICES{end}")).unwrap_or_default())
    });
    let [ignored, only] = &*LISTS;
    is_ignored_by(ignored, only, vendor, product)
}

fn is_ignored_by(ignored: &str, only: &str, vendor: u16, product: u16) -> bool {
    let name = format!("{vendor:#06x}/{product:#06x}");
    let names_it = |list: &str| list.split(',').any(|entry| entry.trim().eq_ignore_ascii_case(&name));
    if only.is_empty() { names_it(ignored) } else { !names_it(only) }
}

/// A motor's strength as drivers take it.
pub(super) fn magnitude(strength: f32) -> u16 {
    (strength * f32::from(u16::MAX)) as u16
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn steams_lists_name_the_pads_to_ignore_or_the_only_ones_to_hear() {
        let list = "0x054c/0x05c4, 0x045E/0x028E";
        assert_eq!([0x028e, 0x028f].map(|product| is_ignored_by(list, "", 0x045e, product)), [true, false]);
        assert_eq!([0x028e, 0x028f].map(|product| is_ignored_by("", list, 0x045e, product)), [false, true]);
        assert!(!is_ignored_by("", "", 0, 0));
    }
}
