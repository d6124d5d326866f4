//! Formats that are not read: the error names each, and what to use in its place.

use crate::build::Ase;
use crate::*;

#[test]
fn a_picture_of_another_format_is_named_as_an_image_and_as_a_sheet() {
    let zipped = |kind: &str| [b"PK\x03\x04", &[0; 26][..], b"mimetype", kind.as_bytes()].concat();
    let files: [(&[u8], &str); 13] = [
        (b"8BPS\0\x01", "Photoshop"),
        (b"gimp xcf v011", "GIMP"),
        (&zipped("application/x-krita"), "Krita"),
        (&zipped("image/openraster"), "OpenRaster"),
        (b"II*\0\x08", "TIFF"),
        (b"MM\0*\0", "TIFF"),
        // Its length is the code of `<`.
        (b"\0\0\0\x3cftypavif", "AVIF"),
        (b"\0\0\0\x18ftypheic", "HEIC"),
        (b"DDS |\0\0\0", "DDS"),
        (b"\xabKTX 20\xbb", "KTX"),
        (b"CCZ!\0\0", "PVR"),
        (b"<?xml version='1.0'?>\n<!-- drawn -->\n<svg/>", "SVG"),
        (b"<!DOCTYPE svg [<!ENTITY a 'b'>]><svg/>", "SVG"),
    ];
    let folder = Folder::new();
    for (bytes, name) in files {
        for error in [folder.sheet("art.png", bytes).unwrap_err(), folder.load::<Image>("art.png").unwrap_err()] {
            let message = error.to_string();
            assert!(message.contains(name) && message.ends_with("which is not read; export it as PNG"), "{message}");
        }
    }
}

#[test]
fn a_sheet_of_another_format_is_named() {
    for (text, name, advice) in [
        (r#"{"ATLAS": {"SPRITES": []}, "meta": {"image": "sheet.png"}}"#, "Adobe Animate", "Generate Sprite Sheet"),
        (r#"{"images": ["sheet.png"], "frames": [[0, 0, 1, 1]]}"#, "EaselJS", "JSON (Hash)"),
        (r#"{"images": ["sheet.png"], "frames": {"width": 1, "height": 1}}"#, "EaselJS", "JSON (Hash)"),
        (r#"{"skeleton": {}, "bones": []}"#, "Spine", ".atlas"),
        (r#"{"fr": 30, "ip": 0, "layers": []}"#, "Lottie", "a GIF"),
        (r#"{"tilewidth": 8}"#, "Tiled", "TileMap"),
        (r#"<TextureAtlas><sprite n="a"/></TextureAtlas>"#, "generic XML", "Starling XML"),
        ("<spriter_data/>", "Spriter", "sprite sheet"),
        ("<!doctype html><meta charset=utf-8><svg>", "web page", "download"),
        ("[gd_resource type=\"SpriteFrames\"]", "Godot", "JSON (Hash)"),
        ("# Sprite sheet data for Unity\n\n:format=40300", "Unity", "JSON (Hash)"),
        ("bplist00", "binary property list", "plutil"),
    ] {
        assert_refused(text, name);
        assert_refused(text, advice);
    }
}

#[test]
fn an_atlas_that_only_mentions_another_format_loads() {
    let xml = r#"<!-- from <svg> --><TextureAtlas><SubTexture x="0" y="0" w="1" h="1"/></TextureAtlas>"#;
    let json = r#"{"images": [], "frames": [{"frame": {"x": 0, "y": 0, "w": 1, "h": 1}}]}"#;
    assert_eq!([xml, json].map(|text| pixels(&load(text), 0)), [[RED]; 2]);
}

#[test]
fn the_image_of_an_atlas_is_named_too_and_an_aseprite_file_is_no_image() {
    let folder = Folder::new();
    folder.write("page.dds", b"DDS |\0\0\0");
    let message = folder.sheet("a.atlas", "page.dds\nsize:1,1\na\nbounds:0,0,1,1").unwrap_err().to_string();
    assert!(message.contains("page.dds: byte 0: it is a DDS texture"), "{message}");
    folder.write("hero.ase", Ase::new(1, 1, 32, 1).bytes());
    assert!(folder.load::<Image>("hero.ase").unwrap_err().to_string().contains("load it as a Sheet"));
}
