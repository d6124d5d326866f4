//! The 19 blend modes. The formulas are those of the W3C's compositing standard, with Aseprite's rounding.

use crate::assets::sheet::pages::Pixel;

/// Each function takes what is below, then what is above.
#[derive(Clone, Copy)]
pub(super) enum Mode {
    Normal,
    /// From 0 to 255.
    ByChannel(fn(i32, i32) -> i32),
    /// From 0 to 1.
    ByColor(fn(Rgb, Rgb) -> Rgb),
}

type Rgb = [f64; 3];

impl Mode {
    pub(super) fn from_number(number: u16) -> Option<Self> {
        Some(match number {
            0 => Self::Normal,
            1 => Self::ByChannel(scale),
            2 => Self::ByChannel(screen),
            3 => Self::ByChannel(|below, above| hard_light(above, below)),
            4 => Self::ByChannel(i32::min),
            5 => Self::ByChannel(i32::max),
            6 => Self::ByChannel(|below, above| divide(below, 255 - above)),
            7 => Self::ByChannel(|below, above| 255 - divide(255 - below, above)),
            8 => Self::ByChannel(hard_light),
            9 => Self::ByChannel(soft_light),
            10 => Self::ByChannel(|below, above| (below - above).abs()),
            11 => Self::ByChannel(|below, above| below + above - 2 * scale(below, above)),
            12 => Self::ByColor(|below, above| with_luma(with_saturation(above, saturation(below)), luma(below))),
            13 => Self::ByColor(|below, above| with_luma(with_saturation(below, saturation(above)), luma(below))),
            14 => Self::ByColor(|below, above| with_luma(above, luma(below))),
            15 => Self::ByColor(|below, above| with_luma(below, luma(above))),
            16 => Self::ByChannel(|below, above| (below + above).min(255)),
            17 => Self::ByChannel(|below, above| (below - above).max(0)),
            18 => Self::ByChannel(divide),
            _ => return None,
        })
    }

    #[inline]
    pub(super) fn blend(self, below: Pixel, above: Pixel, opacity: u8) -> Pixel {
        let alpha = scale(above[3].into(), opacity.into());
        let plain = over(below, above, alpha);
        let [r, g, b] = match self {
            _ if below[3] == 0 => return plain,
            Self::Normal => return plain,
            Self::ByChannel(mix) => [0, 1, 2].map(|at| mix(below[at].into(), above[at].into()) as u8),
            Self::ByColor(mix) => {
                let [below, above] = [below, above].map(|pixel| [0, 1, 2].map(|at| f64::from(pixel[at]) / 255.0));
                mix(below, above).map(|channel| (channel * 255.0) as u8)
            }
        };
        // In Aseprite's newer method, a mode fades toward Normal where what is below is translucent.
        let (mixed, cover) = (over(below, [r, g, b, 0], alpha), i32::from(below[3]));
        let toward = |from: Pixel, amount: i32| {
            std::array::from_fn(|at| {
                (i32::from(from[at]) + scale(i32::from(mixed[at]) - i32::from(from[at]), amount)) as u8
            })
        };
        toward(toward(plain, cover), scale(cover, alpha))
    }
}

/// `value * amount / 255`, rounded.
#[inline]
pub(super) fn scale(value: i32, amount: i32) -> i32 {
    let product = value * amount + 128;
    (product + (product >> 8)) >> 8
}

/// The colour of `above`, with an opacity of `alpha`, over `below`.
#[inline]
fn over(below: Pixel, above: Pixel, alpha: i32) -> Pixel {
    if below[3] == 0 || alpha == 255 {
        return [above[0], above[1], above[2], alpha as u8];
    }
    let total = alpha + i32::from(below[3]) - scale(below[3].into(), alpha);
    let mix = |at: usize| i32::from(below[at]) + (i32::from(above[at]) - i32::from(below[at])) * alpha / total;
    [mix(0) as u8, mix(1) as u8, mix(2) as u8, total as u8]
}

fn screen(below: i32, above: i32) -> i32 {
    below + above - scale(below, above)
}

fn hard_light(below: i32, above: i32) -> i32 {
    if above < 128 { scale(below, 2 * above) } else { screen(below, 2 * above - 255) }
}

fn divide(value: i32, by: i32) -> i32 {
    match value {
        0 => 0,
        _ if value >= by => 255,
        _ => (value * 255 + by / 2) / by,
    }
}

fn soft_light(below: i32, above: i32) -> i32 {
    let (below, above) = (f64::from(below) / 255.0, f64::from(above) / 255.0);
    let lightest = if below <= 0.25 { ((16.0 * below - 12.0) * below + 4.0) * below } else { below.sqrt() };
    let change = if above <= 0.5 {
        (2.0 * above - 1.0) * below * (1.0 - below)
    } else {
        (2.0 * above - 1.0) * (lightest - below)
    };
    ((below + change) * 255.0 + 0.5) as i32
}

fn luma([r, g, b]: Rgb) -> f64 {
    0.3 * r + 0.59 * g + 0.11 * b
}

fn extremes([r, g, b]: Rgb) -> (f64, f64) {
    (r.min(g).min(b), r.max(g).max(b))
}

fn saturation(color: Rgb) -> f64 {
    let (least, most) = extremes(color);
    most - least
}

fn with_luma(color: Rgb, wanted: f64) -> Rgb {
    let shift = wanted - luma(color);
    let mut color = color.map(|channel| channel + shift);
    let (grey, (least, most)) = (luma(color), extremes(color));
    if least < 0.0 {
        color = color.map(|channel| grey + (channel - grey) * grey / (grey - least));
    }
    if most > 1.0 {
        color = color.map(|channel| grey + (channel - grey) * (1.0 - grey) / (most - grey));
    }
    color
}

/// Where two channels are equal, Aseprite long took one channel for two of the three ranks, and so left another as it
/// was. The pictures that it exported show that, so this does the same.
fn with_saturation(mut color: Rgb, wanted: f64) -> Rgb {
    let ([r, g, b], (least, most)) = (color, extremes(color));
    let lowest = if r < g.min(b) { 0 } else { 1 + usize::from(g >= b) };
    let highest = if r > g.max(b) { 0 } else { 1 + usize::from(g <= b) };
    let middle = match (r > g, g > b) {
        (true, true) | (false, false) => 1,
        (true, false) if r > b => 2,
        (false, true) if b > r => 2,
        _ => 0,
    };
    (color[middle], color[highest]) =
        if most > least { ((color[middle] - least) * wanted / (most - least), wanted) } else { (0.0, 0.0) };
    color[lowest] = 0.0;
    color
}
