//! What a build without the default features says of the files that need one. `scripts/check-release` runs it.

#![cfg(not(any(feature = "flac", feature = "images", feature = "mp3", feature = "ron", feature = "toml")))]

use test_support::{sheets, sounds};
use truetick_core::prelude::*;

fn load<T: Asset>(name: &str, bytes: &[u8]) -> Result<T, Error> {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join(name), bytes).unwrap();
    Assets::new(folder.path()).load(name)
}

#[test]
fn a_file_that_needs_a_feature_names_it() {
    let refusals = [
        ("images", load::<Image>("a.bmp", &sheets::encode(1, &[[9; 4]], image::ImageFormat::Bmp)).err()),
        ("mp3", load::<Sound>("a.mp3", sounds::MP3).err()),
        ("flac", load::<Sound>("a.flac", sounds::FLAC).err()),
        ("flac", load::<Music>("a.ogg", sounds::FLAC_IN_OGG).err()),
        ("toml", load::<Data<Json>>("a.toml", b"[table]").err()),
        ("ron", load::<Data<Json>>("a.ron", b"[1]").err()),
    ];
    for (feature, error) in refusals {
        let message = error.unwrap().to_string();
        assert!(message.contains(&format!("feature `{feature}`")), "{message}");
    }
}

#[test]
fn the_usual_formats_need_none() {
    assert_eq!(load::<Image>("a.png", &sheets::png(1, &[[9; 4]])).unwrap().pixel(0, 0), [9; 4]);
    assert!(load::<Sound>("a.ogg", sounds::OGG).unwrap().length() > Time::ZERO);
    assert_eq!(*load::<Data<u32>>("a.json", b"7").unwrap(), 7);
}
