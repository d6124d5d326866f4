//! Clips, playbacks and batches across a reload.

use truetick::prelude::*;

use crate::studio::*;

fn ms(millis: i64) -> Time {
    Time::from_millis(millis)
}

fn colors(clip: &Clip) -> Vec<[u8; 4]> {
    clip.frames().iter().map(|frame| frame.pixel(0, 0)).collect()
}

#[test]
fn saving_the_image_behind_an_atlas_reloads_its_clips() {
    let (studio, sheet) = hero();
    studio.change("hero.png", strip(4, &[WHITE, BLUE, GREEN, RED]));
    assert_eq!(colors(&sheet.clip("run").unwrap().newer().unwrap()), [WHITE, BLUE]);
    assert_eq!(colors(&sheet.whole_clip().newer().unwrap()), [WHITE, BLUE, GREEN, RED]);
}

#[test]
fn a_playback_keeps_its_place_though_it_is_told_to_play_the_old_clip_in_every_tick() {
    let (studio, sheet) = hero();
    let run = sheet.clip("run").unwrap();
    let mut playback = Playback::new(run.clone());
    for index in 0..25 {
        match index {
            5 => studio.change("hero.json", atlas(100, "run", [0, 2], "forward")),
            10 => studio.change("hero.json", atlas(100, "run", [1, 3], "forward")),
            15 => studio.change("hero.json", atlas(100, "renamed", [0, 0], "forward")),
            _ => {}
        }
        playback.play(&run);
        playback.advance(tick(index));
    }
    assert_eq!(playback.time(), ms(250));
    assert_eq!(colors(playback.animation()), [GREEN, BLUE, WHITE], "the last version that had the name");
    studio.change("hero.json", atlas(100, "run", [0, 3], "forward"));
    playback.play(&studio.load::<Sheet>("hero.json").clip("run").unwrap());
    playback.advance(tick(25));
    assert_eq!((playback.time(), playback.animation().length()), (ms(260), ms(400)));
}

#[test]
fn a_clip_keeps_the_events_and_the_style_that_the_game_gave_it() {
    let (studio, sheet) = hero();
    let run = sheet.clip("run").unwrap().with_event(ms(150), "step").with_style(PlayStyle::default());
    for (millis, at) in [(50, 100), (200, 150)] {
        studio.change("hero.json", atlas(millis, "run", [0, 1], "reverse"));
        let newer = run.newer().unwrap();
        assert_eq!(newer.events(), [Event::new(ms(at), "step")]);
        assert_eq!(newer.style(), Some(PlayStyle::default()));
    }
    assert!(sheet.clip("run").unwrap().newer().unwrap().events().is_empty());
}

#[test]
fn a_clip_keeps_its_pivot_its_loop_and_its_frame_events_and_takes_the_files_new_ones() {
    let (studio, sheet) = hero();
    let sheet = sheet.with_pivot(Vec2::ONE);
    let run = sheet.clip("run").unwrap().looped().with_frame_event(1, "mine");
    let more = r#""layers": [{"cels": [{"frame": 2, "data": "step"}]}], "frameTags":[{"repeat": 1, "#;
    studio.change("hero.json", atlas(50, "run", [2, 3], "reverse").replace("\"frameTags\":[{", more));
    let newer = run.newer().unwrap();
    assert_eq!((newer.frames()[0].pivot(), newer.style()), (Vec2::ONE, Some(PlayStyle::default().with_backward(true))));
    let events = newer.events().iter().step_by(2).map(|event| (event.name(), event.time()));
    assert_eq!(Vec::from_iter(events), [("step", ms(0)), ("mine", ms(50))]);
}

#[test]
fn a_playback_takes_up_a_tags_new_direction_unless_the_game_chose_one() {
    let (studio, sheet) = hero();
    let plain = Playback::new(sheet.clip("run").unwrap());
    let mut both = [plain.clone(), plain.with_looping(Looping::Once)];
    (0..5).for_each(|index| both.iter_mut().for_each(|playback| playback.advance(tick(index))));
    studio.change("hero.json", atlas(100, "run", [0, 1], "reverse"));
    both.iter_mut().for_each(|playback| playback.advance(tick(5)));
    assert_eq!(both.map(|playback| playback.time()), [ms(40), ms(60)]);
}

#[test]
fn a_playback_that_stands_still_draws_the_new_version() {
    let (studio, sheet) = hero();
    let playback = Playback::new(sheet.clip("run").unwrap());
    studio.change("hero.json", atlas(100, "run", [2, 3], "forward"));
    assert_eq!(playback.at(Alpha::new(tick(0), 1.0)).pixel(0, 0), BLUE);
}

#[test]
fn what_was_cut_from_an_image_is_cut_again_as_a_restart_would() {
    let studio = Studio::new();
    let cut = |image: Image| {
        let grid = Sheet::grid(&image, 2, 1).unwrap();
        let part = Region::new(&image, 2, 0, 4, 4).unwrap();
        let whole = Region::from(&image).with_pivot(Vec2::ONE);
        let frames =
            [grid.frames()[1].clone(), whole, part.crop(1, 1, 6, 2).crop(1, 0, 4, 2).with_pivot(Vec2::ZERO), part];
        Clip::new(&frames, ms(100)).unwrap().with_event(ms(50), "step")
    };
    let first = cut(studio.save("a.png", strip(4, &[RED, GREEN])).load("a.png"));
    for side in [8, 5] {
        studio.change("a.png", strip(side, &[BLUE, WHITE]));
        let newer = first.newer().unwrap();
        assert_eq!(newer, cut(studio.load("a.png")));
        assert_eq!((newer.frames()[0].width(), newer.frames()[0].pixel(0, 0)), (side, WHITE));
        assert!(newer.newer().is_none());
    }
    studio.change("a.png", strip(1, &[RED]));
    assert_eq!(colors(&first.newer().unwrap()), [[0; 4], RED, [0; 4], [0; 4]], "what lies outside is clear");
}

#[test]
fn a_batchs_sprites_keep_their_places_in_the_new_clip() {
    let (studio, sheet) = hero();
    let run = Playback::new(sheet.clip("run").unwrap());
    let mut batch = SpriteBatch::<()>::new();
    let ids = [(); 3].map(|()| batch.spawn(Sprite::new(&sheet.frames()[0])));
    batch.play(ids[1], &run);
    batch.play(ids[2], &run.with_looping(Looping::Once));
    (0..35).for_each(|index| batch.advance(tick(index)));
    studio
        .save("hero.png", strip(4, &[WHITE, BLUE, GREEN, RED]))
        .save("hero.json", atlas(100, "run", [0, 2], "forward"));
    studio.reload_until(|| sheet.clip("run").unwrap().newer().is_some_and(|run| colors(&run) == [WHITE, BLUE, GREEN]));
    (35..45).for_each(|index| batch.advance(tick(index)));
    let seen: Vec<_> = batch.iter().map(|it| (it.region().pixel(0, 0), it.time(), it.is_finished())).collect();
    // The loop stood at 350 − 200 ms, and has run 100 ms since.
    assert_eq!(seen, [(WHITE, ms(0), false), (GREEN, ms(250), false), (GREEN, ms(300), true)]);
}
