//! Logic sees `Text::measure`, so recordings depend on every bit of it. A change of `measures.txt` makes the recordings
//! of some games differ, and belongs in the changelog.

use crate::*;

const TEXTS: &[&str] = &[
    "",
    " ",
    "\n",
    "A",
    "AVAW. To Vo T. oo",
    "AVATAR WAVE To Yo, P.A.T. \"A\" L'T r. y, f) 7.4 11",
    "The quick brown fox jumps over the lazy dog.",
    "office fluffy fjord first afflict -> => != === www",
    "Score: 1234567890  x3  (99%)  $4.50  1/2  12:05",
    "1,174.71",
    "   leading spaces, and trailing ones   ",
    "one     two      three",
    "well-known mother-in-law --flag a--b end- -start - alone",
    "pages 10-15, level-2, 2024-01-31, (a)-1",
    "and/or path/to/file.png http://a.b/c?d=e&f a|b {x}[y](z) 50%off why?not yes!no a+b c\\d",
    "wait ! what ? ( so ) , then ; and : \" this \" / that .",
    "Supercalifragilisticexpialidocious AVAVAVAVAVAVAVAVAVAV",
    "first line\nsecond, longer line\n\nfourth\n",
    "from Windows\r\nline two \r\n",
    "A\u{7}V bell\u{0}s",
    "\tone\n\t\ttwo\n\t\t\t\t\tfive",
    "!\"#$%&'()*+,-./ 0123456789:;<=>?@ ABCDEFGHIJKLMNOPQRSTUVWXYZ [\\]^_` abcdefghijklmnopqrstuvwxyz {|}~",
    "Größe Übung café naïve Ångström señor Łódź čeština İstanbul",
    "« Où ça ? » dit-il, l’été… à 20\u{a0}°C – vraiment—oui ¿qué? 5 €",
    "Καλημέρα κόσμε, ΑΥΤΟ ΤΟ ΓΑΛΑ.",
    "Г. Съешь ещё этих мягких булок и/или ГАТУ, кто-то",
    "To Г. Vo мир AV κόσμε Тот A Т Y",
    "← ↑ → ■ ● ± × ÷ ≤ ½",
    "no font has \u{10ffff} or \u{f8f0}",
];
const SIZES: [f32; 7] = [1.0, 8.0, 13.37, 16.0, 24.0, 100.0 / 3.0, 1000.0];

fn fonts() -> [(&'static str, Font); 6] {
    [
        ("built-in", Font::default()),
        ("ubuntu", font(epaint_default_fonts::UBUNTU_LIGHT)),
        ("pixel", font(include_bytes!("../../../../assets/lantern/pixel.ttf"))),
        ("both", font(BOTH)),
        ("gpos", font(GPOS)),
        ("kern", font(KERN)),
    ]
}

/// A checksum of the text's measures at every size, line spacing and wrap width.
fn checksum(text: &Text<'_>) -> u32 {
    let mut sum = crc32fast::Hasher::new();
    for (size, spacing) in SIZES.into_iter().zip([1.0, 1.3, 0.85].into_iter().cycle()) {
        let text = text.clone().size(size).line_spacing(spacing);
        let widths = (0..40).map(|step| step as f32 * 0.61 * size);
        for width in widths.chain([-1.0, text.measure().x, f32::INFINITY]) {
            let measure = text.clone().wrap(width).measure();
            sum.update(&measure.x.to_le_bytes());
            sum.update(&measure.y.to_le_bytes());
        }
    }
    sum.finalize()
}

#[test]
fn text_measures_the_same_to_the_bit_on_every_platform() {
    let mut rows = Vec::new();
    for (name, font) in fonts() {
        for (index, words) in TEXTS.iter().enumerate() {
            let text = Text::new(*words).font(&font);
            rows.push(format!("{name} {index} {} {:08x}", text.measure(), checksum(&text)));
        }
    }
    let frozen: Vec<_> = include_str!("measures.txt").lines().collect();
    let changed: Vec<_> = rows.iter().zip(&frozen).filter(|(row, frozen)| row != frozen).collect();
    assert!(changed.is_empty() && rows.len() == frozen.len(), "{changed:#?}");
}
