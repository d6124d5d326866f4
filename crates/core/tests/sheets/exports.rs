//! Aseprite's JSON when it holds only some of the frames, or when a tool has sorted it.

use serde_json::{Map, Value, json};

use crate::*;

/// `tags` is like `idle 0 1, run 2 5`.
pub fn export(names: impl IntoIterator<Item: ToString>, tags: &str) -> Value {
    let dot = json!({"frame": {"x": 0, "y": 0, "w": 1, "h": 1}});
    let frames: Map<_, _> = names.into_iter().map(|name| (name.to_string(), dot.clone())).collect();
    let tag = |tag: &str| {
        let words: Vec<_> = tag.rsplitn(3, ' ').collect();
        json!({"name": words[2], "from": words[1], "to": words[0]})
    };
    let tags: Vec<_> = tags.split(", ").map(tag).collect();
    json!({"frames": frames, "meta": {"app": "https://www.aseprite.org/", "frameTags": tags}})
}

fn numbered(numbers: impl IntoIterator<Item = u32>, tags: &str) -> Value {
    export(numbers.into_iter().map(|number| format!("man {number}.aseprite")), tags)
}

fn clips_of(file: Value) -> String {
    clips(&load(file.to_string()))
}

#[test]
fn keys_that_were_sorted_as_text_go_back_to_the_order_of_their_numbers() {
    for pattern in ["man @.aseprite", "@", "man (Layer 1) @.ase"] {
        let right: Vec<_> = (0..12).map(|number| pattern.replace('@', &number.to_string())).collect();
        let mut file = export(&right, "up 0 2, down 3 11");
        file.sort_all_objects();
        assert_eq!(names(&load(file.to_string())), right);
    }
}

#[test]
fn keys_in_any_order_go_by_their_numbers() {
    let shuffled = numbered([3, 0, 5, 1, 4, 2], "up 0 2, down 3 5");
    assert_eq!(names(&load(shuffled.to_string())), Vec::from_iter((0..6).map(|it| format!("man {it}.aseprite"))));
}

#[test]
fn sorted_keys_that_name_their_tags_go_back_to_the_order_of_the_tags() {
    let file = export(["fast run_0", "fast run_1", "idle", "run_0", "run_1"], "run 0 1, idle 2 2, fast run 3 4");
    assert_eq!(names(&load(file.to_string())), ["run_0", "run_1", "idle", "fast run_0", "fast run_1"]);
}

#[test]
fn an_export_of_one_tag_has_that_clip_and_those_inside_it() {
    let file = export(["man #run 0.ase", "man #run 1.ase"], "idle 0 1, run 2 3, step 3 3, jump 4 5");
    assert_eq!(clips_of(file), "run [0, 1], step [1]");
    assert_eq!(clips_of(numbered(0..3, "idle 0 1, run 2 4")), "run [0, 1, 2]");
}

#[test]
fn an_export_that_is_split_by_tags_lacks_the_frames_between_them() {
    let file = export(["man #idle 0.ase", "man #idle 1.ase", "man #run 0.ase"], "idle 1 2, run 5 5");
    assert_eq!(clips_of(file), "idle [0, 1], run [2]");
}

#[test]
fn gaps_in_the_numbers_show_which_frames_were_left_out() {
    assert_eq!(clips_of(numbered([0, 2, 3, 5], "idle 0 2, run 3 5, gone 4 4")), "idle [0, 1], run [2, 3]");
    assert_eq!(clips_of(numbered([1, 2, 3], "idle 0 1, run 2 3")), "idle [0], run [1, 2]");
    assert_eq!(clips_of(numbered(4..7, "idle 0 3, run 4 5, hit 6 9")), "run [0, 1], hit [2]");
    // The tags fit, because the frames after them have none.
    assert_eq!(clips_of(numbered([0, 2, 3, 4, 5, 6], "idle 0 1, run 2 3")), "idle [0], run [1, 2]");
}

#[test]
fn slices_and_events_follow_their_frames() {
    let mut file = numbered([0, 2, 3], "run 0 3");
    let key = |frame, width| json!({"frame": frame, "bounds": {"x": 0, "y": 0, "w": width, "h": 1}});
    file["meta"]["slices"] = json!([{"name": "box", "keys": [key(0, 5), key(1, 6), key(3, 7)]}]);
    file["meta"]["layers"] = json!([{"cels": [{"frame": 1, "data": "gone"}, {"frame": 2, "data": "step"}]}]);
    let sheet = load(file.to_string());
    assert_eq!([0, 1, 2].map(|index| sheet.slice("box", index).unwrap().unwrap().bounds.size.x), [5.0, 6.0, 7.0]);
    let run = sheet.clip("run").unwrap();
    let events: Vec<_> = run.events().iter().map(|event| (event.name(), run.frame_index(event.time()))).collect();
    assert!(!events.is_empty() && events.iter().all(|&event| event == ("step", 1)), "{events:?}");
}

#[test]
fn tags_that_count_the_frames_as_they_are_stay() {
    for numbers in [[1, 2, 3, 4], [0, 2, 3, 7], [10, 11, 12, 13], [3, 1, 2, 0]] {
        assert_eq!(clips_of(numbered(numbers, "idle 0 1, run 2 3")), "idle [0, 1], run [2, 3]", "{numbers:?}");
    }
    let nested = export(["all 0", "all 1", "hit 0", "all 3"], "all 0 3, hit 2 2");
    assert_eq!(clips_of(nested), "all [0, 1, 2, 3], hit [2]");
    assert_eq!(clips_of(export(["run 0", "run 1", "run 2"], "idle 0 0, run 1 2")), "idle [0], run [1, 2]");
}

#[test]
fn where_the_frames_cannot_be_told_the_error_names_the_export_options() {
    for file in [numbered(0..2, "idle 0 1, run 2 3"), numbered([1, 2, 4], "idle 0 1, run 2 3")] {
        assert_refused(file.to_string(), "tag \"run\": it runs from frame 2 to frame 3, in a file of");
        assert_refused(file.to_string(), "exports with --tag, a frame range or \"ignore empty\"");
    }
}
