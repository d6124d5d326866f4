//! The report's folder.

use std::fs;

use truetick_core::host::NoDevices;
use truetick_core::host::sandbox::Blueprint;
use truetick_core::prelude::*;
use truetick_explore::run_from_flags;

use crate::Explorer;
use crate::toy::{Walker, toy};

#[test]
fn the_page_has_each_recording_and_a_map_and_keeps_names_as_text() {
    toy!(Field { at: Walker }, |game, ctx| {
        game.at.walk(ctx, 9);
        game.at.y = game.at.y.min(4);
        assert!(game.at != Walker { x: 9, y: 4 }, "</pre><script>\u{1b}[2J");
    });
    let explorer = Explorer::<Field>::new(Config::new("<b>&")).cell(|game| game.at);
    let report = explorer.invariant("<img src=x>", |game| game.at != Walker { x: 0, y: 4 }).run(50_000).unwrap();
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path().join("new/report");
    report.save(&folder).unwrap();

    let page = fs::read_to_string(folder.join("index.html")).unwrap();
    for name in ["<b>&", "<script>", "<img src=x>"] {
        let as_text = name.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
        assert!(!page.contains(name) && page.contains(&as_text), "{name}");
    }
    assert!(page.contains("There is no picture: the core alone has no GPU") && !report.to_string().contains('\u{1b}'));
    assert_eq!(Recording::open(folder.join("finding-2.replay")).unwrap().ticks(), report.findings()[1].route().ticks());
    let map: Image = Assets::new(&folder).load("map-1.png").unwrap();
    assert_eq!((map.width(), map.height(), map.pixel(0, 4)[3], map.pixel(1, 4)[3]), (10, 5, 0, 255));

    assert!(report.save(&folder).unwrap_err().to_string().contains("new or empty"));
    assert!(report.findings()[0].route().save(folder.join("index.html")).is_err());
    assert_eq!(fs::read_to_string(folder.join("index.html")).unwrap(), page);
}

#[test]
fn the_command_fails_when_there_is_a_finding_and_names_the_page() {
    toy!(Button {}, |_game, ctx| {
        assert!(!ctx.input().pressed(Key::B));
    });
    let (folder, blueprint) = (tempfile::tempdir().unwrap(), Blueprint::new::<Button>(Config::new("Button")).unwrap());
    let error = run_from_flags::<NoDevices>(blueprint, 2000, Some(folder.path().into())).unwrap_err();
    assert_eq!(error.to_string(), format!("1 finding; see {}", folder.path().join("index.html").display()));
}
