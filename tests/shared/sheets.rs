//! Sheets as exporters really write them, from the folder `cases`. Their `a.png` starts red, then green.

use serde_json::Value;
use truetick::prelude::*;

const RED: [u8; 4] = [255, 0, 0, 255];
const GREEN: [u8; 4] = [0, 255, 0, 255];

fn case(name: &str) -> Result<Sheet, Error> {
    Assets::new(crate::shared().join("cases")).load(name)
}

#[test]
#[ignore = "needs ../shared"]
fn each_atlas_gives_its_one_frame() -> AppResult {
    let cases: [(&str, &str, &[[u8; 4]]); 5] = [
        ("gdx.atlas", "hero", &[RED, GREEN]),
        ("cocos.plist", "hero.png", &[RED, GREEN]),
        ("sparrow_v1.xml", "a0000", &[RED, GREEN]),
        ("flipped.xml", "a0000", &[GREEN, RED]),
        ("raw_less_than.xml", "<0000", &[RED]),
    ];
    for (file, name, pixels) in cases {
        let sheet = case(file)?;
        assert_eq!((sheet.frames().len(), sheet.frame(name)?.to_image()?.rgba()), (1, pixels.as_flattened()), "{file}");
    }
    Ok(())
}

#[test]
#[ignore = "needs ../shared"]
fn numbered_symbols_are_clips_and_their_frames_line_up() -> AppResult {
    let sheet = case("numbered_symbols.xml")?;
    for (name, frames) in [("attack", &[0, 1, 2, 3][..]), ("attack1", &[0, 1]), ("attack2", &[2, 3])] {
        assert_eq!(sheet.clip_frames(name)?, frames);
    }
    let pivots: Vec<_> = case("heights.xml")?.frames().iter().map(|frame| frame.pivot() * frame.size()).collect();
    assert_eq!(pivots, [vec2(1.0, 2.0); 2]);
    Ok(())
}

#[test]
#[ignore = "needs ../shared"]
fn formats_that_are_not_read_are_named() {
    for (file, format) in [("spritemap.json", "Adobe Animate"), ("easeljs.json", "EaselJS")] {
        let message = case(file).unwrap_err().to_string();
        assert!(message.contains(format) && message.contains("JSON"), "{message}");
    }
}

#[test]
#[ignore = "needs ../shared"]
fn a_real_export_has_the_same_clips_once_its_keys_are_sorted() -> AppResult {
    let (samples, folder) = (crate::shared().join("samples/peachy"), tempfile::tempdir()?);
    let mut json: Value = serde_json::from_slice(&std::fs::read(samples.join("man.json"))?)?;
    json.sort_all_objects();
    std::fs::write(folder.path().join("man.json"), json.to_string())?;
    std::fs::copy(samples.join("man.png"), folder.path().join("man.png"))?;
    let (right, sorted): (Sheet, Sheet) =
        (Assets::new(samples).load("man.json")?, Assets::new(folder.path()).load("man.json")?);
    assert_eq!(sorted.clip_names().len(), 8);
    for name in right.clip_names() {
        assert_eq!(sorted.clip(name)?, right.clip(name)?, "{name}");
    }
    Ok(())
}
