//! What a reference inserts.

use std::collections::HashSet;

use serde_json::json;
use truetick::prelude::*;

use crate::folder::*;

/// A top file of 40 frames over `part`, in which `Head` rises from 0 to 5 in 6 frames.
fn over_part(layers: impl IntoIterator<Item = Json>) -> Timeline {
    Folder::new().write("part.keys", file(6, [ramp(5, 5.0)])).write("top.keys", file(40, layers)).load("top.keys")
}

#[test]
fn the_worked_example_gives_its_numbers() {
    assert_eq!(heads(&Folder::greeting(true).load("top.keys"), [3, 6, 10, 19]), [12.0, 28.0, 50.0, 50.0]);
    assert_eq!(heads(&Folder::greeting(false).load("top.keys"), [9, 10]), [46.0, 40.0]);
}

#[test]
fn an_insertion_that_holds_ends_at_the_next_reference() {
    let timeline = over_part([references(&[(20, "part", true), (2, "part", true), (23, "part", true)])]);
    assert_eq!(heads(&timeline, [1, 2, 19, 20, 22, 23, 39]), [-1.0, 0.0, 5.0, 0.0, 2.0, 0.0, 5.0]);
    let bounds: Vec<_> = timeline.layers().map(|layer| (layer.valid_frames(), layer.hold_after())).collect();
    assert_eq!(bounds, [(2.0..20.0, 7.0), (20.0..23.0, 25.0), (23.0..f64::INFINITY, 28.0)]);
}

#[test]
fn an_insertion_that_does_not_hold_plays_to_its_end_and_overlaps_the_next() {
    let timeline = over_part([references(&[(0, "part", false), (3, "part", false)])]);
    assert_eq!(heads(&timeline, [4, 5, 6, 8, 9]), [5.0, 7.0, 3.0, 5.0, -1.0]);
}

#[test]
fn a_blank_reference_only_ends_the_hold_before_it() {
    assert_eq!(heads(&over_part([references(&[(0, "part", true), (9, "", true)])]), [8, 9]), [5.0, -1.0]);
}

#[test]
fn deeper_bounds_shift_and_the_tighter_one_wins() {
    let folder = Folder::new();
    folder.write("inner.keys", file(10, [ramp(9, 9.0)]));
    folder.write("middle.keys", file(6, [references(&[(2, "inner", false)])]));
    folder.write("top.keys", file(60, [references(&[(10, "middle", true), (40, "middle", false)])]));
    let timeline = folder.load("top.keys");
    assert_eq!(heads(&timeline, [11, 12, 15, 21, 22, 45, 46]), [-1.0, 0.0, 3.0, 3.0, -1.0, 3.0, -1.0]);
    let tree: Vec<_> = timeline.insertions().map(|insertion| (insertion.depth(), insertion.frames())).collect();
    assert_eq!(tree, [(0, 10.0..16.0), (1, 12.0..22.0), (0, 40.0..46.0), (1, 42.0..52.0)]);
}

#[test]
fn a_file_at_another_rate_keeps_its_real_speed() {
    let folder = Folder::new();
    folder.write("part.keys", with(file(12, [ramp(12, 12.0), events(&[(6, "half")])]), "framerate", 30));
    folder.write("top.keys", with(file(30, [references(&[(3, "part", false)])]), "framerate", 25));
    let timeline = folder.load("top.keys");
    assert_eq!(heads(&timeline, [3, 8, 12, 13]), [0.0, 6.0, 10.8, -1.0]);
    assert_eq!(timeline.events()[0].time(), Time::from_millis(320));
}

#[test]
fn inserted_layers_take_the_place_of_the_reference_layer_in_time_order() {
    let named = |name: &str| with(still("Eye Texture", json!({"Texture": name})), "name", name);
    let folder = Folder::new();
    folder.write("a.keys", file(9, [named("a1"), named("a2")])).write("b.keys", file(9, [named("b1")]));
    folder.write("top.keys", file(9, [references(&[(5, "a", false), (1, "b", false)]), named("last")]));
    let timeline = folder.load("top.keys");
    let layers: Vec<_> = timeline.layers().map(|layer| (layer.name(), layer.is_inserted())).collect();
    assert_eq!(layers, [("b1", true), ("a1", true), ("a2", true), ("last", false)]);
    assert_eq!(pose(&timeline, 0).text("Eye Texture", "Texture"), Some("last"));
    assert_eq!(pose(&timeline, 6).text("Eye Texture", "Texture"), Some("b1"));
}

#[test]
fn an_inserted_id_has_the_referring_id_in_front_and_a_number_behind() {
    let folder = Folder::new();
    folder.write("inner.keys", file(1, [with(ramp(1, 1.0), "id", "c")]));
    folder.write("middle.keys", file(1, [with(references(&[(0, "inner", true)]), "id", "b")]));
    folder.write("top.keys", file(9, [with(references(&[(0, "middle", true), (4, "middle", true)]), "id", "a")]));
    let ids: Vec<_> = folder.load("top.keys").layers().map(|layer| layer.id()).collect();
    assert_eq!(ids, ["a-b-c.000.000", "a-b-c.000.001"]);
}

#[test]
fn ids_end_up_unique_whatever_the_files_say() {
    let own = ["x", "x", "x~2", "x", "r-layer1.005", "r-layer1.0006"].map(|id| with(ramp(1, 1.0), "id", id));
    let inserting = with(references(&[(0, "part", true)]), "id", "r");
    let timeline =
        over_part(own[..5].iter().cloned().chain([inserting.clone(), inserting, own[5].clone(), ramp(1, 1.0)]));
    assert_eq!(timeline.layers().map(|layer| layer.id()).collect::<HashSet<_>>().len(), 9);
}

#[test]
fn a_sprite_without_a_target_shows_once_for_each_insertion() {
    let folder = Folder::new();
    folder.write("star.keys", file(9, [still("Sprite", json!({"Z": 1}))]));
    folder.write("top.keys", file(9, [references(&[(0, "star", false), (2, "star", false)])]));
    assert_eq!([1, 2].map(|frame| pose(&folder.load("top.keys"), frame).targets().count()), [1, 2]);
}

#[test]
fn only_the_top_file_says_where_it_is_safe_to_hold() {
    let folder = Folder::greeting(true);
    assert_eq!(fired(&folder.load("top.keys")), [(6, "REFERENCED_HOLD_SAFE")]);
    assert_eq!(fired(&folder.load("blink.keys")), [(2, "HOLD_SAFE")]);
}

#[test]
fn an_event_fires_only_inside_its_span_and_the_top_duration() {
    let folder = Folder::new();
    folder.write("part.keys", file(4, [events(&[(1, "in"), (3, "last"), (5, "past")])]));
    let keys = [(0, "part", false), (10, "part", true), (20, "part", true), (23, "part", true)];
    let timeline = folder.write("top.keys", file(26, [references(&keys)])).load("top.keys");
    assert_eq!(
        fired(&timeline),
        [(1, "in"), (3, "last"), (11, "in"), (13, "last"), (15, "past"), (21, "in"), (24, "in")]
    );
}

#[test]
fn paths_from_another_pack_are_rebased_once() {
    let paths = |stem: &str| {
        let texture = with(still("Sprite", json!({"Texture": format!("{stem}.png")})), "target", stem);
        [texture, still("Audio Event", json!({"AudioEvent": {"file": stem}})), still("Pixi", json!({"Pixi": stem}))]
    };
    let inserting = |stem, next| file(1, paths(stem).into_iter().chain([references(&[(0, next, true)])]));
    let folder = Folder::new();
    folder.write("top.keys", inserting("top", "near")).write("near.keys", inserting("near", "far"));
    folder.write("woods/deep/far.keys", inserting("far", "project://back.keys"));
    folder.write("back.keys", inserting("back", "fixed")).write("woods/fixed.keys", file(1, paths("sea://fixed")));
    let timeline: Timeline = folder.assets().with_pack("woods", "woods").load("top.keys").unwrap();
    let expected = ["top", "near", "woods://far", "project://back", "sea://fixed"];
    let files: Vec<_> = timeline.events().iter().map(|event| event.payload()["file"].as_str().unwrap()).collect();
    assert_eq!(files, expected.map(|path| [path; 2]).concat());
    let pose = pose(&timeline, 0);
    let textures: Vec<_> = pose.targets().map(|target| pose.text(target, "Texture").unwrap()).collect();
    assert_eq!(textures, expected.map(|path| format!("{path}.png")));
    assert_flattens(&timeline);
}

#[test]
fn a_chain_of_any_depth_needs_no_stack() {
    const DEPTH: usize = 5000;
    let folder = Folder::new();
    for level in 0..DEPTH {
        let next = references(&[(0, &format!("{}.keys", level + 1), true)]);
        folder.write(&format!("{level}.keys"), file(2, [ramp(1, 1.0), next]));
    }
    folder.write(&format!("{DEPTH}.keys"), file(2, []));
    let on_a_small_stack = std::thread::Builder::new().stack_size(128 << 10);
    let heads = on_a_small_stack.spawn(move || heads(&folder.load("0.keys"), [1])).unwrap().join().unwrap();
    assert_eq!(heads, [DEPTH as f64]);
}
