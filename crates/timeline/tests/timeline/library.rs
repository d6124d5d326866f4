//! Which file a reference means.

use serde_json::json;
use truetick::prelude::*;

use crate::folder::*;

fn worth(head: i32) -> Json {
    file(1, [still("Body", json!({"Head": head}))])
}

fn inserting(links: &[&str]) -> Json {
    file(1, links.iter().map(|link| references(&[(0, link, false)])))
}

fn named(file: Json, name: &str) -> Json {
    with(file, "animdb", json!({"name": name}))
}

#[test]
fn the_mode_picks_the_field_and_the_other_may_be_stale() {
    let folder = Folder::new();
    folder.write("by_name.keys", worth(1)).write("by_file.keys", worth(2));
    for (mode, head) in [("name", 1.0), ("file", 2.0)] {
        let value = json!({"ReferenceMode": {"value": mode, "label": "x"},
            "KeysFileReference": {"file": "by_file.keys", "name": "by_name"}});
        assert_eq!(
            heads(&folder.write("top.keys", file(1, [still("Reference", value)])).load("top.keys"), [0]),
            [head]
        );
    }
}

#[test]
fn a_path_starts_at_the_referring_file_and_one_file_by_two_routes_is_fine() {
    let folder = Folder::new();
    folder.write("a/top.keys", inserting(&["../b/middle.keys", "..\\b\\c\\leaf.keys"]));
    folder.write("b/middle.keys", inserting(&["c/leaf.keys"])).write("b/c/leaf.keys", worth(3));
    assert_eq!(heads(&folder.load("a/top.keys"), [0]), [6.0]);
}

#[test]
fn a_name_is_a_stem_or_an_animdb_name_in_any_case_at_any_depth() {
    let folder = Folder::new();
    folder.write("x/y/Wave.keys", named(worth(1), "Big_Hello")).write("same.keys", named(worth(10), "Same"));
    folder.write("top.keys", inserting(&["wAVE", "big_hello", "SAME"]));
    assert_eq!(heads(&folder.load("top.keys"), [0]), [12.0]);
}

#[test]
fn given_libraries_replace_the_top_files_folder_and_may_overlap() {
    let folder = Folder::new();
    folder.write("game/top.keys", inserting(&["a", "b"])).write("game/a.keys", worth(100));
    folder.write("one/inner/a.keys", worth(1)).write("two/b.keys", worth(2));
    let assets = folder.assets().with_library("one").with_library("one/inner").with_library("two");
    assert_eq!(heads(&assets.load("game/top.keys").unwrap(), [0]), [3.0]);
    let missing = folder.assets().with_library("three").load::<Timeline>("game/top.keys");
    assert_says(&missing.unwrap_err().to_string(), &["cannot find three"]);
}

#[test]
fn two_files_with_one_name_are_an_error_only_for_those_that_use_it() {
    let folder = Folder::new();
    folder.write("a/nod.keys", worth(1)).write("b/other.keys", named(worth(2), "NOD"));
    folder.write("top.keys", inserting(&["nod"])).write("fine.keys", inserting(&["other"]));
    assert_says(&folder.error("top.keys"), &["top.keys", "nod.keys", "other.keys"]);
    assert_eq!(heads(&folder.load("fine.keys"), [0]), [2.0]);
}

#[test]
fn an_animdb_inside_a_payload_is_no_name() {
    let folder = Folder::new();
    let decoy = still("Event", json!({"Event": {"name": "e", "payload": {"animdb": {"name": "nod"}}}}));
    folder.write("nod.keys", worth(1)).write("decoy.keys", file(1, [decoy])).write("top.keys", inserting(&["nod"]));
    assert_eq!(heads(&folder.load("top.keys"), [0]), [1.0]);
}

#[test]
fn a_broken_file_elsewhere_in_the_library_stops_nothing() {
    let folder = Folder::new();
    folder.write_bytes("binary.keys", [0xC0, 0xFF]).write_bytes("cut.keys", r#"{"animdb": {"name": "good"}, "la"#);
    folder.write("good.keys", worth(4)).write("top.keys", inserting(&["good"])).write("bad.keys", inserting(&["cut"]));
    assert_eq!(heads(&folder.load("top.keys"), [0]), [4.0]);
    assert_says(&folder.error("bad.keys"), &["cut.keys", "line 1"]);
}

#[test]
fn a_file_is_read_once_for_all_the_timelines_of_one_cache() {
    let folder = Folder::new();
    folder.write("part.keys", worth(1)).write("first.keys", inserting(&["part"]));
    folder.write("second.keys", inserting(&["part", "part.keys"]));
    let assets = folder.assets();
    let elsewhere = assets.clone();
    std::thread::spawn(move || elsewhere.load::<Timeline>("first.keys").unwrap()).join().unwrap();
    folder.write("part.keys", worth(50));
    assert_eq!(heads(&assets.load("second.keys").unwrap(), [0]), [2.0]);
}

#[cfg(unix)]
#[test]
fn a_link_back_up_the_library_is_followed_once() {
    let folder = Folder::new();
    folder.write("sub/part.keys", worth(1)).write("top.keys", inserting(&["part"]));
    std::os::unix::fs::symlink(folder.path(""), folder.path("sub/up")).unwrap();
    assert_eq!(heads(&folder.load("top.keys"), [0]), [1.0]);
}
