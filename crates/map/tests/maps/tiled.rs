use std::io::Write;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde::Deserialize;
use serde_json::json;
use truetick::ObjectShape;

use crate::*;

pub fn packed(compression: &str, gids: &[u32]) -> String {
    let bytes: Vec<u8> = gids.iter().flat_map(|gid| gid.to_le_bytes()).collect();
    STANDARD.encode(match compression {
        "zlib" => miniz_oxide::deflate::compress_to_vec_zlib(&bytes, 6),
        "zstd" => ruzstd::encoding::compress_to_vec(&bytes[..], ruzstd::encoding::CompressionLevel::Fastest),
        "gzip" => {
            let mut encoder = flate2::write::GzEncoder::new(Vec::new(), Default::default());
            encoder.write_all(&bytes).unwrap();
            encoder.finish().unwrap()
        }
        _ => bytes,
    })
}

pub fn tmj(layers: Json) -> String {
    let set = json!({"firstgid": 1, "name": "set", "tilewidth": 4, "tileheight": 4, "image": "tiles.png"});
    json!({"type": "map", "width": 2, "height": 2, "tilewidth": 4, "tileheight": 4, "tilesets": [set], "layers": layers})
        .to_string()
}

#[test]
fn every_encoding_gives_the_same_cells_in_xml_and_json() {
    let xml = |data: &str| tmx("", &format!(r#"<layer name="ground" width="2" height="2">{data}</layer>"#));
    let mut files = vec![
        tmx("", &csv_layer("", "\n1,0,\r\n4, 2\n")),
        xml(r#"<data><tile gid="1"/><tile/><tile gid="4"/><tile gid="2"/></data>"#),
        tmj(json!([{"type": "tilelayer", "name": "ground", "width": 2, "height": 2, "data": [1, 0, 4, 2]}])),
    ];
    for compression in ["", "zlib", "gzip", "zstd"] {
        let data = packed(compression, &[1, 0, 4, 2]);
        files.push(xml(&format!("<data encoding=\"base64\" compression=\"{compression}\">\n  {data}\n</data>")));
        files.push(tmj(json!([{"type": "tilelayer", "name": "ground", "width": 2, "height": 2,
            "encoding": "base64", "compression": compression, "data": data}])));
    }
    for file in files {
        assert_eq!(ids(&load(&file)), [Some(0), None, Some(3), Some(1)], "{file}");
    }
}

#[test]
fn an_infinite_map_has_negative_cells_and_the_bounds_of_its_chunks() {
    let chunk = r#"<chunk x="-2" y="16" width="2" height="1">0,3</chunk>"#;
    let empty = r#"<layer name="empty" width="2" height="2"><data encoding="csv"/></layer>"#;
    let map = load(&tmx(r#"infinite="1""#, &(csv_layer("", chunk) + empty)));
    let cells: Vec<_> = map.layer("ground").unwrap().tiles().map(|tile| (tile.cell(), tile.info().id())).collect();
    assert_eq!(cells, [(ivec2(-1, 16), 2)]);
    assert_eq!(map.bounds(), rect(-64.0, 64.0, 64.0, 64.0));
}

#[test]
fn flips_swap_the_axes_first_and_then_mirror() {
    // Where the point (1, 0) of a tile of 4×4 lands, by its horizontal, vertical and diagonal bits.
    let landings = [(1, 0), (0, 1), (1, 4), (0, 3), (3, 0), (4, 1), (3, 4), (4, 3)];
    for (bits, (x, y)) in (0_u32..).zip(landings) {
        let map = load(&tmx("", &csv_layer("", &format!("{},0,0,0", bits << 29 | 1))));
        let tile = map.layer("ground").unwrap().tiles().next().unwrap();
        assert_eq!(tile.transform().transform_point2(Vec2::X), ivec2(x, y).as_vec2(), "{bits:03b}");
    }
}

#[test]
fn groups_add_offsets_and_multiply_parallax() {
    let inner = csv_layer(r#"offsetx="1" parallaxx="0.5""#, "1,0,0,0");
    let map = load(&tmx("", &format!(r#"<group name="far" offsetx="2" parallaxx="0.5" visible="0">{inner}</group>"#)));
    let layer = map.layer("ground").unwrap();
    assert_eq!((layer.name(), layer.offset(), layer.parallax()), ("far/ground", vec2(3.0, 0.0), vec2(0.25, 1.0)));
    assert!(!layer.is_visible());
}

#[test]
fn an_object_overrides_its_template_which_overrides_its_tile() {
    let folder = Folder::new();
    let properties = |pairs: &[(&str, i32)]| -> Json {
        pairs.iter().map(|(name, value)| json!({"name": name, "type": "int", "value": value})).collect()
    };
    let tile = json!({"id": 7, "image": "../tiles.png", "x": 4, "width": 8, "height": 4, "type": "Coin",
        "properties": properties(&[("a", 1), ("b", 1), ("c", 1)])});
    folder.write("sets/items.tsj", json!({"name": "items", "tiles": [tile]}).to_string());
    folder.write(
        "sets/coin.tx",
        r#"<template><tileset firstgid="10" source="items.tsj"/><object name="gold" gid="17"><properties>
        <property name="b" type="int" value="2"/><property name="c" type="int" value="2"/></properties></object></template>"#,
    );
    let object = json!({"id": 5, "template": "sets/coin.tx", "x": 10, "y": 20, "properties": properties(&[("c", 3)])});
    let map = folder.load("level.tmj", tmj(json!([{"type": "objectgroup", "objects": [object]}]))).unwrap();
    let coin = map.object("gold").unwrap();
    assert_eq!((coin.id(), coin.class(), coin.bounds()), ("5", "Coin", rect(10.0, 16.0, 8.0, 4.0)));
    assert_eq!(coin.read::<Json>().unwrap(), json!({"a": 1, "b": 2, "c": 3}));
    assert_eq!(coin.tile(), map.tile("items", 7).ok());
    assert_eq!(map.info(coin.tile().unwrap()).unwrap().region().unwrap().pixel(0, 0), GREEN);
}

pub const DOOR: &str = r##"<objectgroup name="things"><object id="1" name="door" class="Door" x="1" y="2"><properties>
    <property name="speed" type="float" value="2"/><property name="locked" type="bool" value="true"/>
    <property name="glow" type="color" value="#80ff0000"/><property name="key" type="object" value="2"/>
    <property name="sign">two
lines</property>
    <property name="size" type="class"><properties><property name="w" type="int" value="3"/></properties></property>
    <property name="codes" type="list"><item type="int" value="4"/><item type="int" value="5"/></property>
    </properties><point/></object>
    <object id="2" name="key" x="8" y="8" rotation="90"><polygon points="0,0 4,0 0,2"/></object></objectgroup>"##;

#[test]
fn properties_of_every_type_read_into_a_struct() {
    #[derive(Debug, Deserialize, PartialEq)]
    struct Door {
        speed: f32,
        locked: bool,
        glow: Color,
        key: String,
        sign: String,
        size: Json,
        codes: Vec<u8>,
    }
    let map = load(&tmx("", DOOR));
    let door: Door = map.objects_of("Door").next().unwrap().read().unwrap();
    let (glow, sign) = (Color::rgba(255, 0, 0, 128), "two\nlines".into());
    assert_eq!(
        door,
        Door { speed: 2.0, locked: true, glow, key: "2".into(), sign, size: json!({"w": 3}), codes: vec![4, 5] }
    );
    assert_eq!(map.object_with_id(&door.key).unwrap().name(), "key");
}

#[test]
fn a_property_of_the_wrong_type_is_named_with_its_object() {
    #[derive(Debug, Deserialize)]
    struct Door {
        #[serde(rename = "locked")]
        _locked: String,
    }
    let message = load(&tmx("", DOOR)).object("door").unwrap().read::<Door>().unwrap_err().to_string();
    assert!(message.contains("\"door\"") && message.contains("the property \"locked\""), "{message}");
}

#[test]
fn an_object_turns_clockwise_about_its_position() {
    let map = load(&tmx("", DOOR));
    assert_eq!(map.object("key").unwrap().outline(), [vec2(8.0, 8.0), vec2(8.0, 12.0), vec2(6.0, 8.0)]);
    assert_eq!(map.object("door").unwrap().shape(), ObjectShape::Point);
}

#[test]
fn an_isometric_rectangle_of_one_tile_height_is_a_cells_diamond() {
    let file = tmx(r#"orientation="isometric""#, r#"<objectgroup><object x="4" width="4" height="4"/></objectgroup>"#);
    let map = load(&file.replacen(r#"tilewidth="4""#, r#"tilewidth="8""#, 1));
    let diamond = [vec2(12.0, 2.0), vec2(16.0, 4.0), vec2(12.0, 6.0), vec2(8.0, 4.0)];
    assert_eq!(map.objects().next().unwrap().outline(), diamond);
    assert_eq!(map.cell_rect(ivec2(1, 0)), rect(8.0, 2.0, 8.0, 4.0));
}
