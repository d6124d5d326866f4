//! Timelines, and the files that they are made from.

use std::fs;

use serde_json::json;
use truetick::prelude::*;

use crate::studio::*;

fn head(timeline: &Timeline) -> Option<f64> {
    timeline.newer().as_ref().unwrap_or(timeline).sample(Time::ZERO).number("Body", "Head")
}

#[test]
fn a_mixer_keeps_its_place_when_a_nested_file_is_saved() {
    let studio = Studio::new();
    studio.save("parts/nod.keys", pose(1)).save("top.keys", inserting(json!({"file": "parts/nod.keys"})));
    let mut mixer = Mixer::new().with("top", Playback::new(studio.load::<Timeline>("top.keys")));
    mixer.advance(tick(0));
    studio.change("parts/nod.keys", pose(2));
    mixer.advance(tick(1));
    assert_eq!(mixer.get().unwrap().number("Body", "Head"), Some(2.0));
    assert_eq!(mixer.playback("top").unwrap().time(), Time::from_millis(20));
}

#[test]
fn a_nested_file_that_was_missing_is_picked_up_when_it_appears() {
    for reference in [json!({"file": "new/deep/nod.keys"}), json!("nod")] {
        let studio = Studio::new();
        let top: Timeline = studio.save("top.keys", pose(1)).load("top.keys");
        studio.save("top.keys", inserting(reference)).wait_for_error("nod");
        assert_eq!(head(&top), Some(1.0));
        studio.save("new/deep/nod.keys", pose(2)).reload_until(|| head(&top) == Some(2.0));
        assert!(studio.assets.reload_errors().is_empty());
    }
}

#[test]
fn a_loader_with_a_library_is_reloaded_by_the_one_that_it_was_made_from() {
    let studio = Studio::new();
    studio.save("shelf/nod.keys", pose(1)).save("scenes/top.keys", inserting(json!("nod")));
    let top: Timeline = studio.assets.clone().with_library("shelf").load("scenes/top.keys").unwrap();
    studio.change("shelf/nod.keys", pose(2));
    assert_eq!(head(&top), Some(2.0));
}

#[test]
fn a_broken_or_deleted_texture_keeps_the_old_timeline() {
    let studio = Studio::new();
    let top: Timeline = studio.save("top.keys", showing("textures/dot.png")).load("top.keys");
    studio.change("textures/dot.png", strip(4, &[RED]));
    let good = top.newer().unwrap();
    studio.save("textures/dot.png", "").wait_for_error("empty");
    fs::remove_file(studio.path("textures/dot.png")).unwrap();
    studio.reload_until(|| matches!(&studio.assets.reload_errors()[..], [error] if !error.contains("empty")));
    assert!(good.newer().is_none());
    studio.change("top.keys", pose(1));
    assert!(studio.assets.reload_errors().is_empty(), "the texture is no longer used");
}

#[test]
fn saving_one_file_of_a_library_reloads_only_the_timelines_that_insert_it() {
    let studio = Studio::new();
    studio.save("nod.keys", pose(1)).save("bow.keys", pose(1));
    studio.save("nods.keys", inserting(json!("nod"))).save("bows.keys", inserting(json!("bow")));
    let [nods, bows] = ["nods.keys", "bows.keys"].map(|name| studio.load::<Timeline>(name));
    studio.save("nod.keys", pose(2)).reload_until(|| head(&nods) == Some(2.0));
    assert!(bows.newer().is_none());
    // A second file of that name changes what the name means.
    studio.save("more/bow.keys", pose(3)).wait_for_error("2 files answer");
}
