//! Maps that are saved while the game runs, and maps inside the executable.

use std::time::{Duration, Instant};

use crate::*;

fn save(folder: &Folder, assets: &Assets, name: &str, bytes: impl AsRef<[u8]>) {
    folder.write("draft", bytes);
    std::fs::rename(folder.path("draft"), folder.path(name)).unwrap();
    let started = Instant::now();
    while assets.reload() == 0 {
        assert!(started.elapsed() < Duration::from_secs(20), "no reload");
        std::thread::sleep(Duration::from_millis(10));
    }
}

#[test]
fn a_held_map_is_drawn_as_it_was_last_saved_unless_the_game_has_changed_it() {
    let folder = Folder::new();
    folder.write("level.tmx", tmx("", &csv_layer("", "1,0,0,0")));
    let assets = Assets::new(folder.path("")).with_hot_reload();
    let held: TileMap = assets.load("level.tmx").unwrap();
    let mut changed = held.clone();
    changed.set_tile("ground", ivec2(1, 1), held.tile("set", 0).unwrap()).unwrap();
    let renders: [fn(&TileMap, &mut Frame, Alpha); 2] =
        [|map, frame, _| frame.draw(map), |map, frame, _| frame.draw(map.layer("ground").unwrap())];
    let mut games = [(&held, renders[0]), (&held, renders[1]), (&changed, renders[0])]
        .map(|(map, render)| scene(canvas(8, 8), map.clone(), |_, _| {}, render));
    let mut tiles_drawn = || games.each_mut().map(|game| game.draw(1.0).unwrap().quads);
    assert_eq!(tiles_drawn(), [1, 1, 2]);
    save(&folder, &assets, "level.tmx", tmx("", &csv_layer("", "1,2,3,4")));
    assert_eq!(tiles_drawn(), [4, 4, 2]);
    assert_eq!(ids(&held), [Some(0), None, None, None]);
    assert_eq!(ids(&assets.load("level.tmx").unwrap()), [0, 1, 2, 3].map(Some));
}

#[test]
fn saving_a_tileset_reloads_the_map_that_uses_it() {
    let folder = Folder::new();
    let set = |class| {
        format!("<tileset name='more'><tile id='0' type='{class}'><image source='tiles.png'/></tile></tileset>")
    };
    folder.write("more.tsx", set("Ice"));
    folder.write("level.tmx", tmx("", "<tileset firstgid='5' source='more.tsx'/>"));
    let assets = Assets::new(folder.path("")).with_hot_reload();
    let _held: TileMap = assets.load("level.tmx").unwrap();
    save(&folder, &assets, "more.tsx", set("Lava"));
    let map: TileMap = assets.load("level.tmx").unwrap();
    assert_eq!(map.info(map.tile("more", 0).unwrap()).unwrap().class(), "Lava");
}

#[test]
fn an_embedded_map_finds_its_tileset_and_its_image() {
    let assets = Assets::new("nowhere").with_embedded(embed_assets!("$CARGO_MANIFEST_DIR/tests/maps/assets"));
    assert_eq!(ids(&assets.load("levels/one.tmx").unwrap()), [Some(0), Some(1), Some(2), None]);
}
