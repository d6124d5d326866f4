//! A pivot for a whole sheet, and events from Aseprite's user data.

use crate::build::{Ase, longs, words};
use crate::*;

fn noted(file: Ase, text: &str) -> Ase {
    file.chunk(0x2020, &[&longs(&[1]), &words(&[text.len() as i32]), text.as_bytes()])
}

/// The names that each frame of a clip fires as it appears.
fn fired(clip: Clip) -> Vec<String> {
    let mut playback = Playback::new(clip);
    let names = (0..playback.animation().frames().len() as u64).map(|index| {
        playback.advance(Tick::new(index, if index == 0 { 100 } else { 10 }));
        playback.events().map(|event| event.name()).collect::<Vec<_>>().join(" ")
    });
    names.collect()
}

#[test]
fn the_user_data_of_cels_are_events_of_every_clip() {
    let layers = noted(Ase::new(1, 1, 32, 1).plain_layer(), "on a layer").layer([0, 0, 0, 0, 255]);
    let first = noted(layers.tag("back", [1, 3, 1, 0]), "on a tag").dot(0, RED);
    let second = noted(noted(first.frame(100).dot(0, RED), " step ").dot(1, RED).chunk(0x2006, &[&[0; 36]]), "dust");
    let third = second.frame(100).dot(0, RED).chunk(0x2020, &[&longs(&[2]), &RED]);
    let sheet = load(third.frame(100).any_cel([0, 0, 255, 0], 1, &[&words(&[1])]).bytes());
    assert_eq!(fired(sheet.whole_clip()), ["", "step dust", "", "step"]);
    assert_eq!(fired(sheet.clip("back").unwrap()), ["step", "", "dust step"]);
    let sheet = sheet.with_clip("own", [3, 0], Time::from_millis(100)).unwrap();
    assert_eq!(fired(sheet.clip("own").unwrap()), ["step", ""]);
}

#[test]
fn the_user_data_in_aseprites_json_are_events_too() {
    let frame = r#"{"frame": {"x": 0, "y": 0, "w": 1, "h": 1}}"#;
    let layers =
        r#"[{"name": "plain"}, 7, {"cels": [{"frame": 1, "data": "step"}, {"frame": 0}, {"frame": 9, "data": "x"}]}]"#;
    let sheet = load(format!(r#"{{"frames": [{frame}, {frame}], "meta": {{"layers": {layers}}}}}"#));
    assert_eq!(fired(sheet.whole_clip()), ["", "step"]);
}

#[test]
fn a_sheet_has_at_most_64_mib_of_events() {
    test_support::caps::capped(|| {
        let first = noted(Ase::new(1, 1, 32, 1).plain_layer().dot(0, RED), &"x".repeat(60_000));
        let linked = (0..600).fold(first, |file, _| file.frame(100).any_cel([0, 0, 255, 0], 1, &[&words(&[0])]));
        assert_refused(linked.bytes(), "bytes of events in one sheet; the limit is 67108864");
    });
}

#[test]
fn a_sheets_pivot_is_on_every_frame_of_every_clip_earlier_or_later() {
    let (feet, ms) = (vec2(0.5, 1.0), Time::from_millis(1));
    let plain = Sheet::grid(&image(2, &[RED, GREEN]), 2, 1).unwrap().with_clip("early", [1], ms).unwrap();
    let sheet = plain.clone().with_pivot(feet).with_clip("late", [0], ms).unwrap();
    let clips = [sheet.whole_clip(), sheet.clip("early").unwrap(), sheet.clip("late").unwrap()];
    assert_eq!(Vec::from_iter(clips.iter().flat_map(Clip::frames).map(Region::pivot)), [feet; 4]);
    assert_eq!((sheet.frame("1").unwrap().pivot(), plain.frames()[1].pivot()), (feet, Vec2::splat(0.5)));
}

#[test]
fn a_snapped_jab_shows_each_cel_for_one_tick_and_keeps_its_events() {
    let file = Ase::new(1, 1, 32, 1).plain_layer().frame(17).frame(17);
    let sheet = load(noted(file.frame(17).dot(0, RED), "hit").frame(3).frame(0).tag("jab", [1, 4, 0, 0]).bytes());
    let ticks_of = |clip: Clip| {
        let mut playback = Playback::new(clip);
        Vec::from_iter((0..3).map(|index| {
            playback.advance(Tick::new(index, 60));
            (playback.animation().frame_index(playback.time()), playback.fired("hit"))
        }))
    };
    assert_eq!(ticks_of(sheet.clip("jab").unwrap()), [(0, false), (1, false), (2, true)]);
    let jab = sheet.snapped(60).clip("jab").unwrap();
    assert_eq!(ticks_of(jab.clone()), [(1, false), (2, true), (3, false)]);
    let tick = Tick::new(0, 60).dt();
    assert_eq!(jab.length(), tick * 4);
    assert_eq!(Vec::from_iter(jab.events().iter().map(Event::time)), [tick * 2, tick * 3 - Time::from_units(1)]);
}

#[test]
fn a_slice_is_where_the_sprite_shows_it() {
    let keys = [[1, 5, 2, 3, 1, 0, 0, 0, 0, 0, 0]];
    let sheet = load(Ase::new(8, 8, 32, 1).slice("hit", &keys).frame(100).bytes()).with_pivot(vec2(0.5, 1.0));
    let mut playback = Playback::new(sheet.whole_clip());
    assert_eq!(Sprite::new(playback.get()).slice("hit").unwrap(), None);
    playback.seek(Time::from_millis(150));
    let sprite = Sprite::new(playback.get()).at(vec2(100.0, 50.0));
    let found = |sprite: Sprite| {
        let rect = sprite.slice("hit").unwrap().unwrap();
        [rect.position.x, rect.position.y, rect.size.x, rect.size.y].map(|it| (it * 1000.0).round() / 1000.0)
    };
    assert_eq!(found(sprite.clone()), [101.0, 44.0, 3.0, 1.0]);
    assert_eq!(found(sprite.clone().flip_x(true).scale(Vec2::splat(2.0))), [92.0, 38.0, 6.0, 2.0]);
    assert_eq!(found(sprite.clone().rotation(std::f32::consts::FRAC_PI_2)), [105.0, 51.0, 1.0, 3.0]);
    assert!(sprite.slice("hti").unwrap_err().to_string().contains("hit"));
    assert!(Sprite::new(playback.get().crop(0, 0, 4, 4)).slice("hit").is_err());
}
