use crate::build::{Ase, words};
use crate::*;

fn dot_file(flags: i32) -> Ase {
    Ase::new(1, 1, 32, flags)
}

fn first(file: Ase) -> Vec<Pixel> {
    pixels(&load(file.bytes()), 0)
}

fn blended(below: Pixel, above: Pixel, mode: i32) -> Pixel {
    first(dot_file(1).plain_layer().layer([1, 0, 0, mode, 255]).dot(0, below).dot(1, above))[0]
}

#[test]
fn each_blend_mode_gives_its_formula() {
    // Worked out from the W3C's formulas. Exclusion rounds its product, and the four colour modes round down.
    let right = [
        [60, 180, 100],
        [47, 71, 20],
        [213, 209, 130],
        [171, 141, 39],
        [60, 100, 50],
        [200, 180, 100],
        [255, 255, 82],
        [21, 35, 0],
        [94, 164, 39],
        [177, 125, 41],
        [140, 80, 50],
        [166, 138, 110],
        [30, 180, 80],
        [184, 104, 64],
        [49, 169, 89],
        [210, 110, 60],
        [255, 255, 150],
        [140, 0, 0],
        [255, 142, 128],
    ];
    for (mode, [r, g, b]) in (0..).zip(right) {
        assert_eq!(blended([200, 100, 50, 255], [60, 180, 100, 255], mode), [r, g, b, 255], "mode {mode}");
    }
}

#[test]
fn a_blend_mode_fades_toward_normal_where_what_is_below_is_translucent() {
    assert_eq!(blended(CLEAR, WHITE, 1), WHITE);
    // White multiplied by black is black; it is mixed in by 128/255, twice: 255, 127, 63.
    assert_eq!(blended([0, 0, 0, 128], WHITE, 1), [63, 63, 63, 255]);
}

#[test]
fn opacities_multiply_and_that_of_a_layer_counts_only_with_its_flag() {
    let file = |flags| dot_file(flags).layer([1, 0, 0, 0, 128]).cel([0, 0, 128, 0], 1, &RED);
    assert_eq!(first(file(1)), [[255, 0, 0, 64]]);
    assert_eq!(first(file(0)), [[255, 0, 0, 128]]);
}

#[test]
fn hidden_layers_reference_layers_and_members_of_hidden_groups_do_not_show() {
    let file = dot_file(1).plain_layer().layer([0, 0, 0, 0, 255]).layer([65, 0, 0, 0, 255]);
    let file = file.layer([0, 1, 0, 0, 255]).layer([1, 1, 1, 0, 255]).layer([1, 0, 2, 0, 255]);
    assert_eq!(first(file.dot(0, RED).dot(1, BLUE).dot(2, BLUE).dot(5, BLUE)), [RED]);
}

#[test]
fn a_group_has_an_opacity_and_a_mode_only_with_its_flag() {
    let file = |flags, mode, opacity| {
        let layers = dot_file(flags).plain_layer().layer([1, 1, 0, mode, opacity]);
        layers.layer([1, 0, 1, 0, 255]).layer([1, 0, 1, 0, 255]).dot(0, RED).dot(2, GREEN).dot(3, BLUE)
    };
    assert_eq!(first(file(1, 16, 0)), [BLUE]);
    assert_eq!(first(file(3, 0, 51)), [[204, 0, 51, 255]]);
    assert_eq!(first(file(3, 16, 255)), [[255, 0, 255, 255]]);
}

#[test]
fn a_z_index_counts_empty_layers_and_wins_a_tie() {
    let file = |z| dot_file(1).plain_layer().plain_layer().plain_layer().cel([0, 0, 255, z], 1, &RED).dot(2, BLUE);
    assert_eq!((first(file(1)), first(file(2))), (vec![BLUE], vec![RED]));
}

#[test]
fn the_transparent_index_is_solid_only_in_a_background_layer() {
    let file = |flags| Ase::new(2, 1, 8, 1).palette(0, &[RED, GREEN]).layer([flags, 0, 0, 0, 255]);
    assert_eq!(first(file(1).cel([0, 0, 255, 0], 2, &[0, 1])), [RED, CLEAR]);
    assert_eq!(first(file(9).cel([0, 0, 255, 0], 2, &[0, 1])), [RED, GREEN]);
}

#[test]
fn a_linked_cel_takes_the_palette_of_its_own_frame() {
    let link = |file: Ase| file.any_cel([0, 0, 255, 0], 1, &[&words(&[0])]);
    let file = Ase::new(1, 1, 8, 1).palette(2, &[RED]).plain_layer().cel([0, 0, 255, 0], 1, &[2]);
    let sheet = load(link(link(file.frame(30).palette(2, &[BLUE])).frame(0)).bytes());
    assert_eq!(all_pixels(&sheet), [[RED], [BLUE], [BLUE]]);
    assert_eq!(millis(&sheet), [100.0, 30.0, 70.0], "a duration of zero stands for the header's speed");
}

#[test]
fn old_palettes_count_unless_there_is_a_new_one() {
    let shown = |file: Ase, kind, color: &[u8]| {
        first(file.chunk(kind, &[&[1, 0, 2, 1], color]).plain_layer().cel([0, 0, 255, 0], 1, &[2]))
    };
    assert_eq!(shown(Ase::new(1, 1, 8, 1), 0x04, &[0, 255, 0]), [GREEN]);
    assert_eq!(shown(Ase::new(1, 1, 8, 1), 0x11, &[0, 63, 0]), [GREEN]);
    assert_eq!(shown(Ase::new(1, 1, 8, 1).palette(2, &[RED]), 0x04, &[0, 255, 0]), [RED]);
}

#[test]
fn a_raw_grey_cel_is_cut_to_the_canvas_and_unknown_chunks_are_passed_over() {
    let file = Ase::new(1, 1, 16, 1).plain_layer().chunk(0x7777, &[b"from the future"]);
    assert_eq!(first(file.any_cel([0, -1, 255, 0], 0, &[&words(&[3, 1]), &[1, 2, 3, 4, 5, 6]])), [[3, 3, 3, 4]]);
}

#[test]
fn tiles_flip_diagonally_first() {
    for (tile, right) in [
        (0, [CLEAR; 4]),
        (1, [RED, GREEN, BLUE, WHITE]),
        (1 + 256, [GREEN, RED, WHITE, BLUE]),
        (1 + 512, [BLUE, WHITE, RED, GREEN]),
        (1 + 1024, [RED, BLUE, GREEN, WHITE]),
        (1 + 1024 + 256, [BLUE, RED, WHITE, GREEN]),
        (2, [CLEAR; 4]),
    ] {
        let file = Ase::new(2, 2, 32, 1).tileset([RED, GREEN, BLUE, WHITE]).layer([1, 2, 0, 0, 255]);
        assert_eq!(first(file.tiles(0, &[tile])), right, "tile {tile}");
    }
}

#[test]
fn a_tag_gives_its_frames_direction_and_repeat() {
    let file = dot_file(1).tag("a", [0, 1, 0, 0]).tag("b", [1, 2, 1, 1]).tag("c", [0, 2, 3, 4]);
    let sheet = load(file.frame(20).frame(30).bytes());
    let style =
        |name| sheet.clip(name).unwrap().style().map(|style| (style.looping(), style.is_backward(), style.passes()));
    assert_eq!(style("a"), Some((Looping::Loop, false, None)));
    assert_eq!(style("b"), Some((Looping::Once, true, Some(1))));
    assert_eq!(style("c"), Some((Looping::PingPongLoop, true, Some(4))));
    assert_eq!(sheet.clip_frames("b").unwrap(), [1, 2]);
    assert_eq!(sheet.clip("b").unwrap().length(), Time::from_millis(50));
}

#[test]
fn the_last_of_two_tags_keeps_their_name() {
    let sheet = load(dot_file(1).tag("a", [0, 0, 0, 0]).tag("a", [1, 1, 0, 0]).frame(1).bytes());
    assert_eq!((sheet.clip_frames("a (1)").unwrap(), sheet.clip_frames("a").unwrap()), (&[0][..], &[1][..]));
}

#[test]
fn a_slice_lasts_from_key_to_key_and_gives_the_frames_their_pivot() {
    let keys = [[1, -2, 2, 6, 4, 1, 1, 2, 2, 4, 6], [3, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]];
    let sheet = load(Ase::new(8, 8, 32, 1).slice("feet", &keys).frame(1).frame(1).frame(1).bytes());
    let slices = [0, 1, 2, 3].map(|index| sheet.slice("feet", index).unwrap());
    assert_eq!(slices.map(|slice| slice.is_some()), [false, true, true, false]);
    let slice = slices[2].unwrap();
    assert_eq!(slice.bounds, Rect::new(vec2(-2.0, 2.0), vec2(6.0, 4.0)));
    assert_eq!((slice.center, slice.pivot), (Some(Rect::new(Vec2::ONE, vec2(2.0, 2.0))), Some(vec2(4.0, 6.0))));
    assert_eq!((sheet.frames()[0].pivot(), sheet.frames()[2].pivot()), (vec2(0.5, 0.5), vec2(0.25, 1.0)));
}

#[test]
fn frames_that_fill_several_pages_keep_their_order() {
    let add = |file: Ase, index| file.frame(1).dot(0, [index, 0, 0, 255]);
    let sheet = load((1..5).fold(Ase::new(1, 1025, 32, 1).plain_layer().frame(1), add).bytes());
    assert!(sheet.frames().iter().all(|frame| frame.image() == sheet.frames()[0].image()));
    let sheet = load((1..5).fold(Ase::new(683, 1025, 32, 1).plain_layer(), add).bytes());
    assert_eq!(sheet.frames().iter().map(|frame| frame.pixel(0, 0)[0]).collect::<Vec<_>>(), [0, 1, 2, 3, 4]);
}

#[test]
fn a_file_that_contradicts_itself_is_refused_with_the_place() {
    let one = || dot_file(1).plain_layer();
    assert_refused(Ase::new(1, 1, 24, 1).bytes(), "byte 12: the colour depth is 24");
    assert_refused(Ase::new(0, 1, 32, 1).bytes(), "byte 8: a canvas of 0×1 has no pixels");
    assert_refused(dot_file(1).dot(0, RED).bytes(), "byte 150: a cel is on layer 0");
    assert_refused(dot_file(1).layer([1, 0, 0, 19, 255]).bytes(), "byte 160: blend mode 19");
    assert_refused(one().layer([1, 0, 1, 0, 255]).bytes(), "has no group around it");
    assert_refused(one().any_cel([0; 4], 1, &[&words(&[0])]).bytes(), "links to frame 0");
    assert_refused(one().cel([0; 4], 2, &RED).bytes(), "the data of 2×1 pixels ends early");
    assert_refused(one().tag("run", [0, 1, 0, 0]).bytes(), "tag \"run\": it runs from frame 0 to frame 1");
    assert_refused(dot_file(1).layer([1, 2, 0, 0, 255]).tiles(0, &[1]).bytes(), "its tileset, 0, does not exist");
}

#[test]
fn a_small_cel_on_a_large_canvas_is_kept_small_and_linked_frames_are_kept_once() {
    let first = Ase::new(512, 512, 32, 1).plain_layer().cel([0, 300, 255, 0], 2, &[9; 8]);
    let file = (1..100).fold(first, |file, _| file.frame(50).any_cel([0, 300, 255, 0], 1, &[&words(&[0])]));
    let sheet = load(file.bytes());
    let last = &sheet.frames()[99];
    assert_eq!((last.size(), last.image().size()), (vec2(512.0, 512.0), vec2(4.0, 2.0)));
    assert_eq!([299, 300, 301, 302].map(|x| last.pixel(x, 0)), [[0; 4], [9; 4], [9; 4], [0; 4]]);
}

#[test]
fn as_layers_each_is_a_frame_of_its_own_also_one_that_is_hidden() {
    let hidden = [0, 0, 0, 0, 255];
    let file = build::Ase::new(2, 1, 32, 1).plain_layer().layer(hidden).dot(0, RED).cel([1, 1, 255, 0], 1, &GREEN);
    let folder = Folder::new();
    folder.write("parts.aseprite", file.frame(100).dot(0, BLUE).bytes());
    let layers: truetick::Layers = folder.load("parts.aseprite").unwrap();
    assert_eq!((layers.sheet().frames().len(), layers.sheet().frame_name(1)), (2, Some("layer")));
    assert_eq!([0, 1].map(|index| pixels(layers.sheet(), index)), [[RED, CLEAR], [CLEAR, GREEN]]);
}
