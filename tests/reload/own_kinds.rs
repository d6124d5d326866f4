//! A game's own kind of file follows its reloads through a `Handle`.

use truetick::glam::Affine2;
use truetick::prelude::*;

use crate::studio::*;
use crate::support::{canvas, scene};

/// Its text, the names in the folder `parts`, and whether there is a file `extra`.
#[derive(Clone, Debug, PartialEq)]
struct Kit(String, Vec<String>, bool);

impl Load for Kit {
    fn load(file: &AssetFile) -> AppResult<Self> {
        Ok(Self(file.text()?.into(), file.list("parts")?, file.has_file("extra")))
    }
}

#[test]
fn a_handle_keeps_its_version_and_finds_the_newest() {
    let studio = Studio::new();
    studio.save("a.kit", "first").save("parts/wheel", "").save("parts/.hidden", "");
    let kit: Handle<Kit> = studio.load("a.kit");
    assert!(kit.newest().is_same(&kit));
    for (file, text) in [("a.kit", "second"), ("parts/axle", ""), ("extra", "")] {
        let before = Kit::clone(&kit.newest());
        studio.save(file, text).reload_until(|| *kit.newest() != before);
    }
    assert_eq!(*kit, Kit("first".into(), vec!["wheel".into()], false));
    assert_eq!(*kit.newest(), Kit("second".into(), vec!["axle".into(), "wheel".into()], true));
    assert!(kit.newest().is_same(&studio.load("a.kit")));
}

#[test]
#[ignore = "needs a GPU"]
fn a_static_batch_shows_the_newest_version_of_its_pictures() {
    let studio = Studio::new();
    let image: Image = studio.save("tile.png", strip(8, &[RED])).load("tile.png");
    let mut batch = StaticBatch::new();
    let picture = batch.add_picture(&Region::new(&image, 0, 0, 8, 8).unwrap());
    batch.push(picture, Affine2::IDENTITY, Color::WHITE);
    let mut game = scene(canvas(8, 8), batch, |_, _| {}, |batch, frame, _| frame.draw(batch));
    assert_eq!(game.render(1.0).unwrap().pixel(4, 4), RED);
    studio.change("tile.png", strip(8, &[BLUE]));
    assert_eq!(game.render(1.0).unwrap().pixel(4, 4), BLUE);
}
