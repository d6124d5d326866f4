//! The saved forms themselves.

use std::fs;

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::json;
use truetick::prelude::*;

use crate::zoo::Zoo;

/// The first version of the forms wrote it. It is never written again.
pub const STORED: &str = include_str!("zoo-1.json");

struct Idle;

impl App for Idle {
    fn init(_: &mut Context) -> AppResult<Self> {
        Ok(Self)
    }

    fn update(&mut self, _: &mut Context) -> AppResult {
        Ok(())
    }

    fn render(&self, _: &mut Frame, _: Alpha) {}
}

pub fn in_init<R>(config: Config, work: impl FnOnce(&mut Context) -> R) -> R {
    let mut result = None;
    let init = |ctx: &mut Context| {
        result = Some(work(ctx));
        Ok(Idle)
    };
    Headless::with(config, init).unwrap().finish().unwrap();
    result.unwrap()
}

fn form(value: &impl Serialize) -> Json {
    serde_json::from_str(&serde_json::to_string(value).unwrap()).unwrap()
}

fn read<T: DeserializeOwned>(form: &Json) -> T {
    Assets::new("assets").restoring(|| serde_json::from_str(&form.to_string())).unwrap()
}

#[test]
fn a_state_that_the_first_version_saved_opens_whole() {
    let stored: Json = serde_json::from_str(STORED).unwrap();
    assert_eq!(form(&read::<Zoo>(&stored)), stored);
}

#[test]
fn assets_come_back_equal() {
    let game = Headless::<Zoo>::new(Config::new("Zoo")).unwrap();
    let (old, new) = (&game.app().files, read::<Zoo>(&form(game.app())).files);
    assert!(old.images == new.images && old.regions == new.regions && old.clips == new.clips);
    assert_eq!((new.images[0].filter(), new.regions[4].image().filter()), (Some(Filter::Sharp), Some(Filter::Smooth)));
    for (old, new) in old.sheets.iter().zip(&new.sheets) {
        assert_eq!(old.whole_clip(), new.whole_clip());
        assert!(old.clip_names().all(|name| old.clip(name).unwrap() == new.clip(name).unwrap()));
    }
    assert_eq!([new.sounds[0].name(), new.sounds[1].name()], ["jump.wav", "hop"]);
    assert_eq!(new.music.loop_range(), old.music.loop_range());
    assert_eq!(*new.bytes, *old.bytes);
}

#[test]
fn the_forms_are_those_of_the_manual_with_hot_reload_and_without() {
    for assets in [Assets::new("assets"), Assets::new("assets").with_hot_reload()] {
        let (hero, dust): (Sheet, Image) = (assets.load("hero.aseprite").unwrap(), assets.load("./dust.png").unwrap());
        assert_eq!(form(&dust), json!("dust.png"));
        assert_eq!(form(&Region::new(&dust, 1, 2, 3, 4).unwrap()), json!({"file": "dust.png", "crop": [1, 2, 3, 4]}));
        assert_eq!(form(&hero.frames()[3]), json!({"file": "hero.aseprite", "frame": ["3", 3]}));
        assert!(!hero.frames()[3].is_crop());
        let run = hero.clip("run").unwrap();
        assert_eq!(form(&run.looped()), json!({"file": "hero.aseprite", "name": "run", "edits": ["looped"]}));
        let mut map: TileMap = assets.load("platformer/meadow.tmx").unwrap();
        map.set_value("Ground", ivec2(4, 2), 7).unwrap();
        map.set_value("Ground", ivec2(5, 2), 8).unwrap();
        let layers = json!([{"name": "Ground", "values": [[[4, 2], [7, 8]]]}]);
        assert_eq!(form(&map), json!({"file": "platformer/meadow.tmx", "layers": layers}));
    }
}

#[test]
fn actions_keep_their_pad_and_their_sum() {
    let plain = Actions::new().with(3_u8, PadButton::South);
    let mut actions: Actions<u8> = read(&form(&plain.clone().with_pad(1)));
    assert_eq!(Checksum::new().with(&actions), Checksum::new().with(&plain));
    assert_eq!(form(&plain), json!({"3": ["Pad South"]}));
    let mut game = test_support::scene_on::<_, truetick::System>(
        Config::new("Pads"),
        Input::default(),
        |seen, ctx| *seen = ctx.input(),
        |_, _, _| {},
    );
    for (pad, is_heard) in [(0, false), (1, true)] {
        game.set_pad_button(pad, PadButton::South, true);
        game.step(1).unwrap();
        actions.update(Tick::new(0, 60), game.app().state);
        assert_eq!(actions.held(3), is_heard);
    }
}

#[test]
fn what_has_no_file_in_the_asset_folder_is_summed_and_shown_but_refused_by_its_path() {
    #[derive(Serialize)]
    struct Art {
        score: u32,
        icons: Vec<Region>,
    }

    impl App for Art {
        fn init(ctx: &mut Context) -> AppResult<Self> {
            let mut edited: Image = ctx.load("glow.png")?;
            edited.set_pixels(0, 0, &Image::from_rgba(1, 1, vec![0; 4])?)?;
            let outside: Image = ctx.load("../dust.png")?;
            let art =
                Self { score: 3, icons: vec![ctx.load::<Image>("glow.png")?.into(), edited.into(), outside.into()] };
            let refusals =
                [ctx.save("art", &art), ctx.save("art", &Some(&art.icons[2..]))].map(|it| it.unwrap_err().to_string());
            assert_eq!(refusals[0], r#"cannot save "art": icons[1]: it was made in code, and has no file"#);
            assert_eq!(refusals[1], r#"cannot save "art": [0]: "../dust.png" lies outside the asset folder"#);
            Ok(art)
        }

        fn update(&mut self, _: &mut Context) -> AppResult {
            Ok(())
        }

        fn render(&self, _: &mut Frame, _: Alpha) {}

        fn state(&self) -> impl Serialize {
            self
        }
    }

    let folder = tempfile::tempdir().unwrap();
    let dump = folder.path().join("state.json");
    let config =
        Config::new("Art").asset_dir("assets/lantern").with_args_from(["--dump-state", dump.to_str().unwrap()]);
    let game = Headless::<Art>::new(config).unwrap();
    assert!(game.app().checksum().is_some());
    game.finish().unwrap();
    let shown: Json = serde_json::from_str(&fs::read_to_string(dump).unwrap()).unwrap();
    assert_eq!(shown["icons"][1], "it was made in code, and has no file");
}

#[test]
fn the_id_of_a_sound_names_it_in_the_same_run_and_no_sound_in_the_next() {
    let saves = tempfile::tempdir().unwrap();
    for is_first_run in [true, false] {
        in_init(Config::new("Ids").save_dir(saves.path()), |ctx| {
            let playing = ctx.play(&ctx.load::<Sound>("platformer/audio/jump.wav").unwrap());
            if is_first_run {
                ctx.save("id", &playing).unwrap();
            }
            let saved: SoundId = ctx.saved("id").unwrap().unwrap();
            assert_eq!((saved == playing, form(&saved)), (is_first_run, form(&playing)));
        });
    }
}

#[test]
fn a_key_that_is_not_understood_beside_an_asset_keeps_the_file_and_one_that_is_does_not() {
    for (key, is_kept) in [("filter", false), ("glow", true)] {
        let saves = tempfile::tempdir().unwrap();
        fs::write(saves.path().join("art.json"), json!({"file": "dust.png", key: "Sharp"}).to_string()).unwrap();
        in_init(Config::new("Art").save_dir(saves.path()), |ctx| {
            ctx.saved::<Region>("art").unwrap();
            ctx.save("art", &ctx.load::<Image>("dust.png").unwrap()).unwrap();
        });
        assert_eq!(saves.path().join("art.json.partly-read-1").exists(), is_kept);
    }
}
