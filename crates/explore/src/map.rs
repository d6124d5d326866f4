//! Maps of where a search has been. They know nothing of the game but the numbers in its cells.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use truetick_core::{Color, Error, Image, Lerp};

use crate::report::{Place, Report};

const MOST_FIELDS: usize = 3;
/// A number before the two axes, such as a level's, gives a map for each of its values if it has no more than this.
const MOST_LAYERS: usize = 12;
const MOST_PIXELS: i64 = 512;
const SELDOM: Color = Color::hex(0xffd45e);
const OFTEN: Color = Color::hex(0x4a5fc1);

pub(crate) struct Map {
    pub(crate) title: String,
    /// It has a pixel for each cell, or for several in a large game.
    pub(crate) image: Image,
}

pub(crate) fn maps(report: &Report) -> Result<Vec<Map>, Error> {
    let mut by_field = BTreeMap::<u64, Vec<&Place>>::new();
    for place in report.places.iter().filter(|place| !place.numbers.is_empty()) {
        by_field.entry(place.field).or_default().push(place);
    }
    let mut fields = Vec::from_iter(by_field);
    fields.sort_by_cached_key(|(_, places)| {
        Reverse(BTreeSet::from_iter(places.iter().map(|place| place.numbers.first_chunk::<2>())).len())
    });
    let mut maps = Vec::new();
    for (field, places) in fields.into_iter().take(MOST_FIELDS) {
        let name = report.field_names.get(&field).map_or("Cells", String::as_str);
        let (axes, layer) = choose_axes(&places);
        let mut layers = BTreeMap::<Option<i64>, Vec<&Place>>::new();
        for place in places {
            layers.entry(layer.map(|layer| number(place, layer))).or_default().push(place);
        }
        for (value, places) in layers {
            let title = value.map_or(name.into(), |value| format!("{name} with {value}"));
            maps.push(Map { title, image: picture(&places, axes)? });
        }
    }
    Ok(maps)
}

fn number(place: &Place, index: usize) -> i64 {
    place.numbers.get(index).copied().unwrap_or(0).into()
}

/// The two neighbouring numbers that vary most are x and y.
fn choose_axes(places: &[&Place]) -> ([usize; 2], Option<usize>) {
    let most = places.iter().map(|place| place.numbers.len()).max().unwrap_or(0).max(2);
    let values = |index| BTreeSet::from_iter(places.iter().map(|place| number(place, index))).len();
    let values = Vec::from_iter((0..most).map(values));
    let x = (0..most - 1).min_by_key(|&index| Reverse(values[index] * values[index + 1])).unwrap_or(0);
    ([x, x + 1], (0..x).find(|&index| (2..=MOST_LAYERS).contains(&values[index])))
}

fn picture(places: &[&Place], axes: [usize; 2]) -> Result<Image, Error> {
    let ranges = axes.map(|axis| {
        let all = places.iter().map(|place| number(place, axis));
        let least = all.clone().min().unwrap_or(0);
        (least, all.max().unwrap_or(0) - least + 1)
    });
    let step = (ranges[0].1.max(ranges[1].1) - 1) / MOST_PIXELS + 1;
    let [width, height] = ranges.map(|(_, span)| ((span - 1) / step + 1) as usize);
    let mut visits = vec![0; width * height];
    for place in places {
        let [x, y] = [0, 1].map(|side| ((number(place, axes[side]) - ranges[side].0) / step) as usize);
        visits[y * width + x] += place.visits;
    }
    let most = (visits.iter().copied().max().unwrap_or(0).max(2) as f32).ln();
    let color = |count: u64| {
        if count == 0 { Color::TRANSPARENT } else { SELDOM.interpolate(&OFTEN, (count as f32).ln() / most) }
    };
    Image::from_rgba(width as u32, height as u32, visits.into_iter().map(color).flat_map(<[u8; 4]>::from).collect())
}
