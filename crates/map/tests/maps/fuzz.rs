//! Damaged copies of one small map of each kind.

use serde_json::json;

use crate::tiled::{DOOR, packed, tmj};
use crate::*;
use test_support::fuzzing::fuzz;

/// The largest map that is allowed has 512 MiB of cells, and twice as much again is held while they are unpacked.
const MIB: u64 = 2400;

fn fixtures() -> Vec<String> {
    let set = r#"<tileset firstgid="5" tilewidth="4" tileheight="2" margin="0" spacing="1"><tileoffset x="1" y="2"/>
        <image source="tiles.png" trans="ff0000"/><tile id="0"><animation><frame tileid="1" duration="20"/></animation>
        <objectgroup><object width="2" height="3"><capsule/></object></objectgroup></tile></tileset>
        <imagelayer repeatx="1" parallaxx="0.5"><image source="tiles.png"/></imagelayer>
        <objectgroup><object gid="5" x="1" y="2" width="3" height="4" rotation="5"/></objectgroup>"#;
    let chunk = csv_layer("offsetx='1'", r#"<chunk x="-1" y="0" width="2" height="1">5,536870913</chunk>"#);
    let layer = |compression| {
        json!({"type": "tilelayer", "width": 2, "height": 2, "encoding": "base64", "compression": compression,
            "data": packed(compression, &[1, 2, 0, 4])})
    };
    vec![
        tmx("orientation='hexagonal' hexsidelength='2' infinite='1'", &format!("{set}<group>{chunk}</group>")),
        tmx("orientation='oblique' skewx='1' skewy='2'", &(csv_layer("", "1,2,3,4") + DOOR)),
        tmj(["zlib", "gzip", "zstd"].map(layer).into()),
        ldtk_project().to_string(),
    ]
}

#[test]
fn a_damaged_map_is_drawn_or_refused_as_a_bad_file() {
    let (folder, fixtures) = (Folder::new(), fixtures());
    fixtures.iter().for_each(|file| drop(folder.load("level.map", file).unwrap()));
    let render = |maps: &Vec<TileMap>, frame: &mut Frame, _| maps.iter().for_each(|map| frame.draw(map));
    let mut game = scene(canvas(32, 32), Vec::new(), |_, _| {}, render);
    fuzz(3000, MIB, |seed| {
        let file = mutate::file(fixtures[seed as usize % fixtures.len()].as_bytes(), &mut Rng::new(seed));
        let map = folder.load("level.map", file).map_err(|error| {
            assert!(matches!(error, Error::BadFile { .. }), "{error}");
            error.to_string()
        })?;
        map.objects().for_each(|object| drop(object.outline()));
        map.cell_rect(map.cell_at(map.picture_bounds().end()));
        game.app_mut().state = map.levels().collect();
        game.draw(1.0).unwrap();
        Ok(())
    });
}

#[test]
fn a_damaged_world_or_project_is_read_or_refused_as_a_bad_file() {
    let folder = crate::worlds::folder_of_maps();
    let files = [("all.world", crate::worlds::world()), ("a.tiled-project", crate::classes::project())];
    fuzz(1000, MIB, |seed| {
        files.iter().for_each(|(name, whole)| folder.write(name, whole.to_string()));
        let (name, whole) = &files[seed as usize % 2];
        folder.write(name, mutate::file(whole.to_string().as_bytes(), &mut Rng::new(seed)));
        Assets::new(folder.0.path()).load::<TileMap>("all.world").map(drop).map_err(|error| {
            assert!(matches!(error, Error::BadFile { .. }), "{error}");
            error.to_string()
        })
    });
}
