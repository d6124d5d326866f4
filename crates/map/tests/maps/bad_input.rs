//! Damaged maps, and each limit from just past it.

use serde_json::json;

use crate::tiled::{packed, tmj};
use crate::*;
use test_support::caps::{capped, capped_at};

#[track_caller]
fn assert_refused_in(folder: &Folder, file: &str, words: &str) {
    let error = folder.load("level.map", file).unwrap_err();
    assert!(matches!(error, Error::BadFile { .. }) && error.to_string().contains(words), "{error}");
}

#[track_caller]
fn assert_refused(file: &str, words: &str) {
    assert_refused_in(&Folder::new(), file, words);
}

#[test]
fn a_fault_in_xml_is_named_by_its_line() {
    assert_refused(
        &tmx("", &csv_layer("", "1,1,1,5")),
        "level.map: line 3, data: cell (1, 1): no tileset has the tile 5",
    );
    assert_refused(&tmx("", &csv_layer("", "1,1,1")), "line 3, data: it has 3 cells, but its width and height need 4");
    assert_refused(&tmx("", &csv_layer("", "1,x,1,1")), "cell 1 is \"x\"");
    assert_refused(&tmx("", &csv_layer("opacity='NaN'", "")), "line 3, opacity: expected a number");
    assert_refused(&tmx("orientation='round'", ""), "line 1, orientation: expected one of \"orthogonal\"");
    assert_refused(&tmx("", "").replace("tiles.png", "lost.png"), "line 2, image: cannot find");
    assert_refused(&tmx("", "")[..80], "cut short");
}

#[test]
fn a_fault_in_json_is_named_by_its_path() {
    let layer = json!({"type": "tilelayer", "width": 2, "height": 2, "data": [1, 1, -1, 1]});
    assert_refused(&tmj(json!([layer])), "layers[0].data[2]: expected a whole number");
    let mut project = ldtk_project();
    project["levels"][0]["layerInstances"][1]["autoLayerTiles"][3]["src"] = json!([16, 0]);
    assert_refused(&project.to_string(), "levels[0].layerInstances[1].autoLayerTiles: tile 3: its `src` lies outside");
}

#[test]
fn a_file_of_another_kind_is_told_apart() {
    assert_refused("<tileset/>", "it is a tileset, not a map");
    assert_refused(r#"{"layerInstances": []}"#, "load its .ldtk project");
    assert_refused(r#"{"frames": []}"#, "not a Tiled map or an LDtk project");
    assert_refused("", "the file is empty");
}

#[test]
fn a_tileset_and_a_template_that_name_each_other_load() {
    let folder = Folder::new();
    folder.write(
        "a.tx",
        r#"<template><tileset firstgid="1" source="a.tsx"/><object gid="1" template="a.tx"/></template>"#,
    );
    let tile = r#"<tile id="0"><image source="tiles.png"/><objectgroup><object template="a.tx"/></objectgroup></tile>"#;
    folder.write("a.tsx", format!("<tileset>{tile}</tileset>"));
    let map = folder.load("level.tmx", tmx("", r#"<objectgroup><object template="a.tx"/></objectgroup>"#)).unwrap();
    assert_eq!(map.info(map.objects().next().unwrap().tile().unwrap()).unwrap().shapes().len(), 1);
}

#[test]
fn cells_are_counted_before_they_are_unpacked() {
    capped(|| {
        let layer = |size: &str, data: &str| {
            tmx("", &format!("<layer {size}><data encoding='base64' compression='zlib'>{data}</data></layer>"))
        };
        assert_refused(
            &layer("width='16384' height='8193'", "A"),
            "134234112 cells in one map; the limit is 134217728",
        );
        assert_refused(&layer("width='1048577' height='1'", "A"), "1048577 cells from the origin");
        assert_refused(&layer("x='1048576' width='1' height='1'", "A"), "the cell (1048577, 1) is too far");
        assert_refused(&layer("width='2' height='2'", &packed("zlib", &vec![0; 1 << 20])), "more than the 4 cells");
    });
}

#[test]
fn the_space_between_far_tiles_costs_nothing() {
    capped(|| {
        let mut project = ldtk_project();
        let mut layer = project["levels"][0]["layerInstances"][1].take();
        layer["autoLayerTiles"] = [-4_000_000, 4_000_000].map(|y| json!({"px": [1, y], "src": [0, 0]})).into();
        project["levels"][0]["layerInstances"] = vec![layer; 4096].into();
        assert_eq!(load(&project.to_string()).layers().flat_map(|layer| layer.tiles()).count(), 2 * 4096);
    });
}

#[test]
fn scattered_cells_count_by_the_memory_that_they_take() {
    capped_at(768, || {
        let chunk = |index: i32| {
            format!("<chunk x='{}' y='{}' width='1' height='1'>1</chunk>", index % 512 * 32, index / 512 * 32)
        };
        let chunks: String = (0..=1 << 17).map(chunk).collect();
        assert_refused(&tmx("infinite='1'", &csv_layer("", &chunks)), "134218752 cells in one map");
    });
}

#[test]
fn layers_tiles_and_copied_properties_are_limited() {
    capped_at(512, || {
        assert_refused(&tmx("", &"<objectgroup/>".repeat(4097)), "4097 layers");
        assert_refused(&tmx("", "").replace("tilewidth=\"4\"", "tilewidth='65536'"), "65536 pixels on a side");
        assert_refused(&tmx("", &"<group>".repeat(64)), "65 levels of nesting");
        let mut project = ldtk_project();
        project["defs"]["tilesets"][0]["pxWid"] = json!(4 * 1_048_577);
        assert_refused(&project.to_string(), "1048577 tiles in a map's tilesets");
        let folder = Folder::new();
        let property =
            |value: &str| format!("<properties><property name='p{}' value='{value}'/></properties>", value.len());
        folder.write("big.tx", format!("<template><object>{}</object></template>", property(&"x".repeat(1 << 20))));
        let objects = format!("<object template='big.tx'>{}</object>", property("")).repeat(256);
        let file = tmx("", &format!("<objectgroup>{objects}</objectgroup>"));
        assert_refused_in(&folder, &file, "bytes of objects and properties in one map; the limit is 268435456");
    });
}

/// Why the map `a.tmx` is refused, in a folder that `fill` has filled.
fn refusal_in(fill: impl FnOnce(&std::path::Path)) -> String {
    let folder = tempfile::tempdir().unwrap();
    fill(folder.path());
    Assets::new(folder.path()).load::<TileMap>("a.tmx").unwrap_err().to_string()
}

fn write_map_with(folder: &std::path::Path, tileset: &str) {
    let map = format!("<map width='1' height='1' tilewidth='1' tileheight='1'>{tileset}</map>");
    std::fs::write(folder.join("a.tmx"), map).unwrap();
}

#[test]
fn a_control_character_in_a_name_is_shown_as_text() {
    let message = refusal_in(|folder| write_map_with(folder, "<tileset firstgid='1' source='a&#10;b'/>"));
    assert!(message.contains("\\n") && !message.contains(char::is_control), "{message}");
}

#[test]
fn a_file_that_memory_cannot_hold_is_refused() {
    test_support::caps::capped(|| {
        let message =
            refusal_in(|folder| std::fs::File::create(folder.join("a.tmx")).unwrap().set_len(900_000_000).unwrap());
        assert!(message.contains("900000000 bytes of text; the limit is"), "{message}");
    });
}

#[cfg(target_os = "linux")]
#[test]
fn a_map_that_names_a_file_in_the_wrong_case_is_told_so() {
    let message = refusal_in(|folder| {
        solid(1, 1, [0; 4]).save(folder.join("tiles.png")).unwrap();
        write_map_with(
            folder,
            "<tileset firstgid='1' tilewidth='1' tileheight='1'><image source='Tiles.PNG'/></tileset>",
        );
    });
    assert!(message.contains("did you mean tiles.png? Case matters"), "{message}");
}
