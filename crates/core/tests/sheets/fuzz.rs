//! Damaged copies of one small file of each kind.

use image::ImageFormat;

use crate::build::{Ase, words};
use crate::*;
use test_support::fuzzing::fuzz;

/// The largest sheet that is allowed has 2 GiB of pixels, and as much again may be held while it is made.
const MIB: u64 = 4400;

fn aseprites() -> [Ase; 3] {
    let layers = Ase::new(4, 2, 32, 3).tileset([RED, GREEN, BLUE, WHITE]).layer([1, 2, 0, 0, 255]);
    let layers = layers.layer([1, 1, 0, 3, 200]).layer([1, 0, 1, 12, 99]).tag("a", [0, 1, 2, 3]).slice("b", &[[1; 11]]);
    let layers = layers.tiles(0, &[1, 1025]).dot(2, RED).frame(9).any_cel([2, 1, 9, -1], 1, &[&words(&[0])]);
    let indexed = Ase::new(2, 1, 8, 1).chunk(4, &[&[1, 0, 0, 1, 1, 2, 3]]).palette(0, &[RED, BLUE]);
    let indexed = indexed.layer([9, 0, 0, 0, 255]).any_cel([0, 0, 255, 0], 0, &[&words(&[2, 1]), &[0, 1]]);
    let grey = Ase::new(2, 2, 16, 1).plain_layer().cel([0, 1, 128, 0], 2, &[9, 255, 200, 40]).tag("c", [0, 0, 3, 2]);
    [layers, indexed, grey]
}

fn fixtures() -> Vec<Vec<u8>> {
    let json = r#"{"frames":{"a1":{"frame":{"x":0,"y":0,"w":1,"h":2},"rotated":true,"spriteSourceSize":{"x":1,"y":0},
        "sourceSize":{"w":2,"h":2},"anchor":{"x":0.5,"y":1},"duration":10}},"animations":{"b":["a1"]},"meta":{
        "image":"sheet.png","related_multi_packs":["sheet.dat"],"frameTags":[{"name":"a","from":0,"to":0}]}}"#;
    let xml = r#"<?xml version="1.0"?><!-- é --><TextureAtlas imagePath="sheet.png"><SubTexture name="a1" x="0" y="0"
        width="2" height="1" rotated="true" frameX="-1" frameWidth="2" frameHeight="2" pivotX="1" flipX="true"/></TextureAtlas>"#;
    let frames = [(0, &[1, 2][..], gif::DisposalMethod::Previous, 2), (1, &[3], gif::DisposalMethod::Background, 2)];
    let mut all = vec![json.into(), xml.into(), build::gif(2, None, &frames)];
    all.extend([build::apng(true), build::animated_webp(&[RED, BLUE])]);
    let formats =
        [ImageFormat::Png, ImageFormat::Jpeg, ImageFormat::WebP, ImageFormat::Bmp, ImageFormat::Tga, ImageFormat::Qoi];
    all.extend(formats.map(|format| build::encode(2, &[RED, GREEN, BLUE, CLEAR], format)));
    all
}

#[test]
fn a_file_that_is_cut_anywhere_is_refused() {
    let folder = Folder::new();
    for (kind, file) in fixtures().into_iter().chain(aseprites().map(Ase::bytes)).enumerate() {
        folder.sheet("sheet.dat", &file).unwrap();
        let loads = |&length: &usize| !matches!(folder.sheet("sheet.dat", &file[..length]), Err(Error::BadFile { .. }));
        assert_eq!((0..file.len()).filter(loads).collect::<Vec<_>>(), [0; 0], "fixture {kind} of {} bytes", file.len());
    }
}

#[test]
fn a_damaged_sheet_plays_or_is_refused_as_a_bad_file() {
    let (folder, fixtures) = (Folder::new(), fixtures());
    fuzz(3000, MIB, |seed| {
        // Every other round is for JSON or XML, whose readers are our own.
        let kind = (seed / 2) as usize % if seed % 2 == 0 { 2 } else { fixtures.len() };
        play(&folder, mutate::file(&fixtures[kind], &mut Rng::new(seed)))
    });
}

#[test]
fn a_damaged_atlas_plays_or_is_refused_as_a_bad_file() {
    let fixtures = [
        gdx::OLD.into(),
        gdx::NEW.into(),
        plist::plist("frame={{0,0},{1,2}} rotated offset={0.5,0} sourceSize={2,2} sourceColorRect={{1,0},{1,2}}"),
        plist::plist("textureRect={{0,0},{3,2}} anchor={0,1} verticesUV=0_0_3_0_0_2_3_2 triangles=0_1_2_1_2_3"),
        plist::POLYGON.into(),
        exports::export(["a 0", "a 2", "a 3"], "b 0 1, c 2 3").to_string(),
        exports::export(["a #c 0", "a #b 0", "a #b 1"], "b 1 2, c 4 4").to_string(),
    ];
    let folder = Folder::new();
    fuzz(3000, MIB, |seed| {
        play(&folder, mutate::text(fixtures[seed as usize % fixtures.len()].as_bytes(), &mut Rng::new(seed)))
    });
}

#[test]
fn a_damaged_aseprite_file_plays_or_is_refused_as_a_bad_file() {
    let (folder, fixtures) = (Folder::new(), aseprites());
    fuzz(3000, MIB, |seed| play(&folder, mutate::aseprite(fixtures[seed as usize % 3].clone(), &mut Rng::new(seed))));
}

fn play(folder: &Folder, file: Vec<u8>) -> Result<(), String> {
    let sheet = folder.sheet("sheet.dat", file).map_err(|error| {
        assert!(matches!(error, Error::BadFile { .. }), "{error}");
        error.to_string()
    })?;
    for clip in sheet.clip_names().map(|name| sheet.clip(name).unwrap()).chain([sheet.whole_clip()]) {
        let mut playback = Playback::new(clip);
        (0..3).for_each(|index| playback.advance(Tick::new(index, 7)));
        let frame = playback.get();
        if frame.width().max(frame.height()) < 100 {
            frame.to_image().unwrap();
        }
    }
    Ok(())
}
