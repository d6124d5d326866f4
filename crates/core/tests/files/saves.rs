//! Writing, reading, listing and deleting saves.

use std::collections::BTreeMap;

use serde_json::json;

use crate::*;
use test_support::fuzzing::fuzz;

/// One run, which reads the save and then saves each of `values` in a tick of its own.
fn save_all(folder: &Folder, values: &[u32]) {
    let mut game = start(folder.config());
    tick(&mut game, |ctx| _ = ctx.saved::<[u32; 1]>("slot"));
    values.iter().for_each(|&value| tick(&mut game, move |ctx| ctx.save("slot", &[value]).unwrap()));
    game.finish().unwrap();
}

/// What a new run finds, and whether that is the fallback.
fn saved(folder: &Folder) -> (Result<Option<u32>, Error>, bool) {
    let read = |ctx: &mut Context| {
        (ctx.saved("slot").map(|it| it.map(|[value]: [u32; 1]| value)), ctx.save_was_restored("slot"))
    };
    tick(&mut start(folder.config()), read)
}

#[test]
fn a_save_is_read_back_at_once_and_in_the_next_run_as_name_dot_json() {
    let folder = Folder::new();
    let mut game = start(folder.config());
    tick(&mut game, |ctx| {
        assert_eq!(ctx.saved::<Json>("Slot 1").unwrap(), None);
        (0..100).for_each(|coins| ctx.save("Slot 1", &json!({"coins": coins})).unwrap());
        assert_eq!(ctx.saved("Slot 1").unwrap(), Some(json!({"coins": 99})));
    });
    drop(game);
    assert_eq!(folder.read("saves/Slot 1.json"), "{\n  \"coins\": 99\n}\n");
    assert_eq!(tick(&mut start(folder.config()), |ctx| ctx.saved("Slot 1").unwrap()), Some(json!({"coins": 99})));
}

#[test]
fn init_and_cleanup_can_save_also_when_the_game_fails_or_panics() {
    let folder = Folder::new();
    let failing = |ctx: &mut Context| ctx.save("init", &1).map_err(Into::into).and(Err("no".into()));
    Headless::<Puppet>::with(folder.config(), failing).unwrap_err();
    let mut game = start(folder.config());
    game.app_mut().at_cleanup = Some(Box::new(|ctx| ctx.save("cleanup", &2).unwrap()));
    let panics = move || tick(&mut game, |ctx| assert!(ctx.save("update", &3).is_err(), "told to panic"));
    std::panic::catch_unwind(std::panic::AssertUnwindSafe(panics)).unwrap_err();
    assert_eq!(
        ["init", "cleanup", "update"].map(|name| folder.read(&format!("saves/{name}.json"))),
        ["1\n", "2\n", "3\n"]
    );
}

#[cfg(target_os = "linux")]
#[test]
fn with_no_folder_a_headless_game_keeps_its_saves_in_memory() {
    let home = Folder::new();
    home.write("Files/slot.json", "5");
    caps::under(&format!("export XDG_DATA_HOME='{}'", home.path("").display()), || {
        let mut game = start(Config::new("Files"));
        assert_eq!(tick(&mut game, |ctx| ctx.saved::<u32>("slot").unwrap()), None);
        tick(&mut game, |ctx| ctx.save("slot", &6).unwrap());
        assert_eq!(tick(&mut game, |ctx| ctx.saved("slot").unwrap()), Some(6));
    });
    assert_eq!((home.list("Files"), home.read("Files/slot.json")), (vec!["slot.json".into()], "5".into()));
}

#[test]
fn a_name_cannot_leave_the_folder_or_mean_something_else_on_another_system() {
    let folder = Folder::new();
    let mut game = start(folder.write("outside.json", "1").config());
    let absolute = folder.path("outside").display().to_string();
    let long = "x".repeat(101);
    let bad = [
        "",
        ".",
        "..",
        "../outside",
        "..\\outside",
        "a/b",
        &absolute,
        "C:a",
        "a\0",
        "a\n",
        ".a",
        "a.",
        " a",
        "nul",
        "Com1.x",
        "a*",
        &long,
    ];
    for name in bad.map(String::from) {
        tick(&mut game, move |ctx| {
            assert_refused(ctx.save(&name, &2), "cannot name a save");
            assert_refused(ctx.saved::<u32>(&name), "cannot name a save");
            assert_refused(ctx.delete_save(&name), "cannot name a save");
        });
    }
    assert_eq!((folder.list(""), folder.read("outside.json")), (vec!["outside.json".into()], "1".into()));
    for name in ["Füchsin 2", "v1.2", "console", &long[1..]].map(String::from) {
        tick(&mut game, move |ctx| ctx.save(&name, &2).unwrap());
    }
    drop(game);
    assert_eq!(folder.list("saves").len(), 4);
}

#[test]
fn what_could_not_be_read_again_is_refused_and_the_old_save_stays() {
    caps::capped_at(512, || {
        let folder = Folder::new();
        save_all(&folder, &[1]);
        let nested = |depth| (0..depth).fold(json!(0), |inner, _| json!([inner]));
        tick(&mut start(folder.config()), move |ctx| {
            assert_refused(ctx.save("slot", &[Some(vec2(0.0, f32::NAN))]), "it holds the number NaN");
            assert_refused(ctx.save("slot", &BTreeMap::from([((1, 2), 3)])), "key must be a string");
            assert_refused(ctx.save("slot", &nested(61)), "61 levels of nesting; the limit is 60");
            assert_refused(ctx.save("slot", &"x".repeat((1 << 26) - 2)), "67108865 bytes of text; the limit is");
            assert_eq!(ctx.saved("slot").unwrap(), Some([1]));
            ctx.save("deep", &nested(60)).unwrap();
            assert_eq!(ctx.saved("deep").unwrap(), Some(nested(60)));
        });
        assert_eq!(saved(&folder).0.unwrap(), Some(1));
    });
}

#[test]
fn a_damaged_save_gives_the_one_before_and_is_kept_when_the_game_saves_again() {
    for damage in ["", "[\n  3", "\0\0\0\0\0\0\0\0"] {
        let folder = Folder::new();
        save_all(&folder, &[1, 2, 3, 3]);
        folder.write("saves/slot.json", damage);
        assert!(matches!(saved(&folder), (Ok(Some(2)), true)));
        assert_eq!(folder.read("saves/slot.json"), damage, "reading changes nothing");
        save_all(&folder, &[4]);
        assert_eq!(folder.list("saves"), ["slot.json", "slot.json.bak", "slot.json.damaged-1"]);
        assert_eq!(
            [folder.read("saves/slot.json.damaged-1"), folder.read("saves/slot.json.bak")],
            [damage, "[\n  2\n]\n"]
        );
        assert!(matches!(saved(&folder), (Ok(Some(4)), false)));
    }
}

#[test]
fn with_no_fallback_the_error_names_the_line_and_each_damaged_file_is_kept() {
    let folder = Folder::new();
    for damage in ["[\n  1,,\n]", "[\n  2,,\n]"] {
        assert_refused(saved(folder.write("saves/slot.json", damage)).0, "slot.json: line 2, column 5: expected value");
        save_all(&folder, &[7]);
    }
    assert_eq!(
        [1, 2].map(|count| folder.read(&format!("saves/slot.json.damaged-{count}"))),
        ["[\n  1,,\n]", "[\n  2,,\n]"]
    );
}

#[test]
fn a_save_of_another_shape_is_an_error_and_outlasts_any_number_of_new_ones() {
    let (folder, newer) = (Folder::new(), "{\"from\": \"a newer version\"}");
    let mut game = start(folder.write("saves/slot.json", newer).config());
    assert_refused(tick(&mut game, |ctx| ctx.saved::<u32>("slot")), "slot.json: line 1, column ");
    (0..3).for_each(|value| tick(&mut game, move |ctx| ctx.save("slot", &value).unwrap()));
    drop(game);
    assert_eq!(folder.list("saves"), ["slot.json", "slot.json.bak", "slot.json.damaged-1"]);
    assert_eq!(folder.read("saves/slot.json.damaged-1"), newer);
}

#[test]
fn a_save_that_a_player_has_edited_is_read_in_any_encoding() {
    for bytes in encodings("[\n  8\n]\n") {
        assert!(matches!(saved(Folder::new().write("saves/slot.json", bytes)), (Ok(Some(8)), false)));
    }
}

#[test]
fn saves_are_listed_in_order_and_a_deleted_one_takes_its_fallback_along() {
    let folder = Folder::new();
    assert_eq!(tick(&mut start(folder.config()), |ctx| ctx.save_names().unwrap()), [""; 0]);
    save_all(&folder, &[1, 2]);
    folder.write("saves/zoo.json", "{").write("saves/notes.txt", "").write("saves/folder.json/inner.json", "1");
    tick(&mut start(folder.config()), |ctx| {
        assert_eq!(ctx.save_names().unwrap(), ["slot", "zoo"]);
        assert_eq!(ctx.saved("slot").unwrap(), Some([2]));
        ctx.save("auto", &1).and(ctx.delete_save("slot")).and(ctx.delete_save("never")).unwrap();
        assert_eq!(ctx.save_names().unwrap(), ["auto", "zoo"]);
        assert_eq!(ctx.saved::<Json>("slot").unwrap(), None);
    });
    assert_eq!(folder.list("saves"), ["auto.json", "folder.json", "notes.txt", "zoo.json"]);
}

#[test]
fn at_most_2_to_the_16_saves_are_listed() {
    caps::capped(|| {
        let folder = Folder::new();
        folder.write("saves/0.json", "");
        (1..65_536).for_each(|index| drop(fs::File::create(folder.path(&format!("saves/{index}.json"))).unwrap()));
        let names = || tick(&mut start(folder.config()), |ctx| ctx.save_names());
        assert_eq!(names().unwrap().len(), 65_536);
        folder.write("saves/one more.json", "");
        assert_refused(names(), "65537 saves; the limit is 65536");
    });
}

#[test]
fn a_write_that_fails_shows_in_the_next_tick_until_one_succeeds() {
    let folder = Folder::new();
    let mut game = start(folder.write("saves", "a file in the folder's place").config());
    let error = |ctx: &mut Context| ctx.save_error("slot").map(String::from);
    assert_eq!(tick(&mut game, move |ctx| ctx.save("slot", &[1]).map(|()| error(ctx)).unwrap()), None);
    assert!(tick(&mut game, error).is_some() && tick(&mut game, error).is_some());
    assert_eq!(tick(&mut game, |ctx| ctx.saved("slot").unwrap()), Some([1]));
    fs::remove_file(folder.path("saves")).unwrap();
    tick(&mut game, |ctx| ctx.save("slot", &[2]).unwrap());
    assert_eq!((tick(&mut game, error), saved(&folder).0.unwrap()), (None, Some(2)));
}

#[test]
fn at_the_end_a_failed_write_is_tried_again_and_one_that_nobody_heard_of_is_an_error() {
    let folder = Folder::new();
    let mut game = start(folder.write("saves", "").config());
    tick(&mut game, |ctx| ctx.save("slot", &[1]).unwrap());
    assert_refused(game.finish(), "slot.json: ");

    let mut game = start(folder.config());
    tick(&mut game, |ctx| ctx.save("slot", &[2]).unwrap());
    game.step(1).unwrap();
    fs::remove_file(folder.path("saves")).unwrap();
    game.finish().unwrap();
    assert_eq!(saved(&folder).0.unwrap(), Some(2));
}

#[test]
fn a_damaged_save_is_read_or_refused() {
    let folder = Folder::new();
    fuzz(1500, 256, |seed| {
        let bytes = data::damaged(&mut Rng::new(seed), values::FROZEN.into());
        let mut game = start(folder.write("saves/slot.json", bytes).config());
        let saved = tick(&mut game, |ctx| ctx.saved::<values::Everything>("slot")).map_err(|error| error.to_string());
        saved.map(|everything| _ = everything.unwrap().rng.range(0..7))
    });
}
