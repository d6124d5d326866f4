//! Nothing that a run did not understand in full is destroyed, and no failure to save is silent.

use std::collections::BTreeMap;

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::*;

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Progress {
    coins: u32,
    bag: Vec<Item>,
}

#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
struct Item {
    name: String,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind")]
enum Tagged {
    Fox { scores: BTreeMap<i32, u32> },
    Owl,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Flattened {
    #[serde(flatten)]
    inner: Tagged,
}

/// One run, which reads the save as a `T` and then writes three others.
fn play<T: DeserializeOwned>(folder: &Folder, new: &'static str) {
    let mut game = start(folder.config());
    tick(&mut game, |ctx| _ = ctx.saved::<T>("slot"));
    for spaces in 0..3 {
        let value: Json = serde_json::from_str(&new.replace('0', &spaces.to_string())).unwrap();
        tick(&mut game, move |ctx| ctx.save("slot", &value).unwrap());
    }
    game.finish().unwrap();
}

pub fn holds(folder: &Folder, words: &str) -> bool {
    let mut of_saves = folder.list("saves").into_iter().filter(|name| name.contains(".json"));
    of_saves.any(|name| folder.read(&format!("saves/{name}")).contains(words))
}

fn with_save(json: &str) -> Folder {
    let folder = Folder::new();
    folder.write("saves/slot.json", json);
    folder
}

#[test]
fn a_save_with_keys_that_the_game_ignored_at_any_depth_is_kept() {
    for old in [r#"{"gold": 777}"#, r#"{"bag": [{"name": "a"}, {"name": "b", "charm": 777}]}"#] {
        let folder = with_save(old);
        play::<Progress>(&folder, r#"{"coins": 0}"#);
        assert_eq!(folder.read("saves/slot.json.partly-read-1"), old);
    }
    for play in [play::<Tagged>, play::<Flattened>] {
        let folder = with_save(r#"{"kind": "Fox", "scores": {}, "charm": 777}"#);
        play(&folder, r#"{"kind": "Fox", "scores": {"0": 1}}"#);
        assert!(holds(&folder, "777"));
    }
}

#[test]
fn a_save_that_was_understood_leaves_no_copy_even_if_the_new_one_has_fewer_keys() {
    let folder = with_save(r#"{"coins": 9, "bag": [{"name": "a"}]}"#);
    play::<Progress>(&folder, r#"{"coins": 0}"#);
    folder.write("saves/slot.json", r#"{"kind": "Fox", "scores": {"7": 1}}"#);
    play::<Tagged>(&folder, r#"{"kind": "Fox", "scores": {"0": 1}}"#);
    assert_eq!(folder.list("saves"), ["slot.json", "slot.json.bak"]);
}

#[test]
fn a_save_that_could_not_be_opened_at_the_start_is_kept() {
    let folder = Folder::new();
    folder.write("saves/slot.json/in the way", "");
    let mut game = start(folder.config());
    assert_eq!(tick(&mut game, |ctx| ctx.saved_or_default::<u32>("slot").unwrap()), 0);
    fs::remove_dir_all(folder.path("saves/slot.json")).unwrap();
    folder.write("saves/slot.json", "777");
    (1..4).for_each(|value| tick(&mut game, move |ctx| ctx.save("slot", &value).unwrap()));
    game.finish().unwrap();
    assert!(holds(&folder, "777"));
}

#[test]
fn what_a_second_instance_wrote_is_kept() {
    let folder = with_save("10");
    let [mut one, mut other] = [(); 2].map(|()| start(folder.config()));
    for game in [&mut one, &mut other] {
        assert_eq!(tick(game, |ctx| ctx.saved("slot").unwrap()), Some(10));
    }
    tick(&mut one, |ctx| ctx.save("slot", &60).unwrap());
    drop(one);
    (11..=12).for_each(|coins| tick(&mut other, move |ctx| ctx.save("slot", &coins).unwrap()));
    drop(other);
    assert_eq!([folder.read("saves/slot.json"), folder.read("saves/slot.json.unread-1")], ["12\n", "60\n"]);
}

#[test]
fn the_last_save_before_a_panic_is_kept_whatever_cleanup_and_later_runs_write() {
    let folder = Folder::new();
    let mut game = start(folder.config());
    tick(&mut game, |ctx| ctx.save("slot", &777).unwrap());
    game.app_mut().at_cleanup = Some(Box::new(|ctx| ctx.save("slot", &5).unwrap()));
    std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| tick(&mut game, |_| panic!("told to")))).unwrap_err();
    drop(game);
    play::<u32>(&folder, "0");
    assert_eq!(folder.read("saves/slot.json.before-failure-1"), "777\n");
}

#[test]
fn a_fallback_whose_save_is_missing_is_kept() {
    let folder = Folder::new();
    play::<u32>(folder.write("saves/slot.json.bak", "777"), "0");
    assert!(holds(&folder, "777"));
}

#[test]
fn a_save_that_is_deleted_unread_is_kept() {
    let folder = with_save("777");
    tick(&mut start(folder.config()), |ctx| ctx.delete_save("slot").unwrap());
    assert_eq!(folder.list("saves"), ["slot.json.unread-1"]);
}

#[test]
fn of_many_copies_the_oldest_and_the_newest_stay() {
    let folder = Folder::new();
    for number in 100..140 {
        play::<Progress>(folder.write("saves/slot.json", format!(r#"{{"gold": {number}}}"#)), r#"{"coins": 0}"#);
    }
    assert!(holds(&folder, "100") && holds(&folder, "139") && !holds(&folder, "120"));
    assert_eq!(folder.list("saves").iter().filter(|name| name.contains("partly-read")).count(), 16);
}

#[test]
fn a_write_that_failed_is_tried_again_within_a_second_and_needs_no_fallback() {
    let folder = Folder::new();
    let mut game = start(folder.write("saves", "in the way").config());
    tick(&mut game, |ctx| ctx.save("slot", &1).unwrap());
    game.step(1).unwrap();
    fs::remove_file(folder.path("saves")).unwrap();
    game.step(60).unwrap();
    assert_eq!(folder.read("saves/slot.json"), "1\n");

    folder.write("saves/slot.json.bak/in the way", "");
    tick(&mut game, |ctx| ctx.save("slot", &2).unwrap());
    assert!(tick(&mut game, |ctx| ctx.save_error("slot").is_none()));
    assert_eq!(folder.read("saves/slot.json"), "2\n");
}

#[test]
fn a_game_that_never_asks_about_a_failed_write_ends_with_the_error() {
    let folder = Folder::new();
    let mut game = start(folder.write("saves", "in the way").config());
    tick(&mut game, |ctx| ctx.save("slot", &1).unwrap());
    game.step(100).unwrap();
    assert_refused(game.finish(), "slot.json: ");
}

#[test]
fn after_a_replay_a_save_says_that_it_is_not_kept() {
    let folder = Folder::new();
    start(folder.config().record(folder.path("run"))).step(3).unwrap();
    let mut game = start(folder.config().replay(folder.path("run")));
    let error = |ctx: &mut Context| ctx.save_error("slot").map(String::from);
    for expected in [None, Some("nothing is kept after a replay")] {
        game.step(1).unwrap();
        tick(&mut game, |ctx| ctx.save("slot", &1).unwrap());
        assert_eq!(tick(&mut game, error).as_deref(), expected);
    }
    game.finish().unwrap();
    assert!(folder.list("saves").is_empty());
}

#[test]
fn a_value_reads_back_or_is_refused() {
    tick(&mut start(Folder::new().config()), |ctx| {
        let fox = || Tagged::Fox { scores: BTreeMap::from([(-1, 2), (3, 4)]) };
        ctx.save("tagged", &fox()).and(ctx.save("flat", &Flattened { inner: fox() })).unwrap();
        assert_eq!(ctx.saved("tagged").unwrap(), Some(fox()));
        assert_eq!(ctx.saved("flat").unwrap(), Some(Flattened { inner: fox() }));
        assert_refused(ctx.save("slot", &[Some(None::<u8>)]), "`Some(None)`");
        assert_refused(ctx.save("slot", &Some(())), "`Some(None)`");
        ctx.save("slot", &(Some([None::<u8>]), Some(1), None::<u8>)).unwrap();
    });
}

#[test]
fn the_way_that_the_manual_teaches_starts_on_an_empty_or_mistyped_save_and_loses_nothing() {
    for bad in ["", r#"{"coins": "777"}"#, r#"{"coins": 777,}"#] {
        let folder = with_save(bad);
        tick(&mut start(folder.config()), |ctx| {
            let progress: Progress = ctx.saved_or_default("slot").unwrap();
            ctx.save("slot", &progress).unwrap();
        });
        assert_eq!(folder.read("saves/slot.json.damaged-1"), bad);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_relative_folder_is_the_same_from_every_working_folder_and_takes_in_the_saves_that_were_there() {
    let home = Folder::new();
    home.write("one/saves/slot.json", "7").write("other/notes.txt", "");
    caps::under(&format!("cd '{0}'; export XDG_DATA_HOME='{0}/data'", home.path("").display()), || {
        for (place, coins) in [("one", 7), ("../other", 8), ("../one", 9)] {
            std::env::set_current_dir(place).unwrap();
            tick(&mut start(Config::new("Fox").save_dir("saves")), move |ctx| {
                assert_eq!(ctx.saved("slot").unwrap(), Some(coins));
                ctx.save("slot", &(coins + 1)).unwrap();
            });
        }
    });
    assert_eq!(home.read("one/saves/slot.json"), "7");
}
