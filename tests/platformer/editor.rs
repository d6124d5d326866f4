//! The levels in Tiled itself.

use std::process::Command;

use truetick::prelude::*;

/// All that a game reads of it.
fn content(map: &TileMap) -> Vec<String> {
    let mut lines = vec![format!("{:?} {:?} {:?}", map.bounds(), map.background(), sorted(map.properties()))];
    for layer in map.layers() {
        lines.push(format!(
            "{} {} {} {:?}",
            layer.name(),
            layer.offset(),
            layer.parallax(),
            sorted(layer.properties())
        ));
        lines.extend(layer.tiles().map(|it| format!("{} {} {}", it.cell(), it.info().id(), it.transform())));
        lines.extend(layer.objects().iter().map(|it| {
            format!("{} {} {} {:?} {:?}", it.id(), it.name(), it.class(), it.outline(), sorted(it.properties()))
        }));
        lines.push(format!("{:?}", Solids::from_layer(map, layer.name()).unwrap().outlines(map.bounds())));
    }
    lines
}

fn sorted(properties: &truetick::Properties) -> std::collections::BTreeMap<&str, &Json> {
    properties.iter().collect()
}

#[test]
#[ignore = "needs Tiled"]
fn each_level_loads_the_same_after_tiled_has_saved_it_again() {
    let folder = tempfile::tempdir().unwrap();
    let assets = Assets::new(concat!(env!("CARGO_MANIFEST_DIR"), "/assets/platformer"));
    for name in ["meadow", "river", "peak"] {
        let original = content(&assets.load(format!("{name}.tmx")).unwrap());
        for format in ["tmx", "json"] {
            let saved = folder.path().join(format!("{name}.{format}"));
            let mut tiled = Command::new("tiled");
            tiled.env("QT_QPA_PLATFORM", "offscreen").env("HOME", folder.path()).args(["--export-map", format]);
            let output = tiled.arg(format!("assets/platformer/{name}.tmx")).arg(&saved).output().unwrap();
            assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
            assert_eq!(content(&assets.load(&saved).unwrap()), original, "{name}.{format}");
        }
    }
}
