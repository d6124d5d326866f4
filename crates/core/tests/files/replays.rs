//! Saves and own files in recordings.

use truetick::Bytes;

use crate::*;

/// All that logic can learn about saves over three ticks, and in `cleanup`.
fn explore(config: Config) -> Vec<String> {
    let look = |ctx: &mut Context| {
        let names = ["good", "restored", "damaged", "blocked", "absent", "new"];
        let saves = names.map(|name| (ctx.saved::<u32>(name), ctx.save_was_restored(name), ctx.save_error(name)));
        format!("{saves:?} {:?}", ctx.save_names())
    };
    let mut game = start(config);
    let mut seen = vec![tick(&mut game, look)];
    tick(&mut game, |ctx| ctx.save("new", &5).and(ctx.save("blocked", &6)).and(ctx.delete_save("good")).unwrap());
    seen.push(tick(&mut game, look));
    let (sender, receiver) = std::sync::mpsc::channel();
    let at_cleanup = move |ctx: &mut Context| {
        sender.send(format!("{:?}", ctx.saved::<u32>("last"))).unwrap();
        ctx.save("last", &0).unwrap();
    };
    game.app_mut().at_cleanup = Some(Box::new(at_cleanup));
    game.finish().unwrap();
    seen.extend(receiver);
    seen
}

#[test]
fn a_replay_sees_the_saves_of_its_recording_and_leaves_the_disk_alone() {
    let folder = Folder::new();
    folder.write("saves/good.json", "1").write("saves/restored.json", "{").write("saves/restored.json.bak", "2");
    folder.write("saves/damaged.json", "?").write("saves/blocked.json/file", "").write("saves/last.json", "3");
    let [first, second] = ["first.replay", "second.replay"].map(|name| folder.path(name));
    let live = explore(folder.write("saves/unread.json", "4").config().record(&first));
    assert!(live[0].starts_with("[(Ok(Some(1)), false, None), (Ok(Some(2)), true, None), (Err(damaged.json: line 1"));
    assert!(live[1].contains("(Ok(Some(6)), false, Some(\"it is not a plain file\"))") && live[2] == "Ok(Some(3))");
    let held: Vec<_> = Recording::open(&first).unwrap().saves().map(|(name, json)| format!("{name} {json}")).collect();
    assert_eq!(held, ["good 1", "last 3", "restored 2"]);

    fs::remove_dir_all(folder.path("saves")).unwrap();
    folder.write("saves/good.json", "70").write("saves/absent.json", "80");
    assert_eq!(explore(folder.config().replay(&first).record(&second)), live);
    assert_eq!(explore(folder.config().replay(&second)), live);
    assert_eq!(folder.list("saves"), ["absent.json", "good.json"]);
    assert_eq!(folder.read("saves/good.json"), "70");
}

#[test]
fn after_the_player_has_taken_over_a_replay_still_has_no_disk() {
    let folder = Folder::new();
    start(folder.write("saves/slot.json", "1").config().record(folder.path("run.replay"))).step(2).unwrap();
    let mut game = start(folder.config().replay(folder.path("run.replay")));
    game.step(5).unwrap();
    assert_eq!(tick(&mut game, |ctx| ctx.saved::<u32>("slot").unwrap()), None);
    let loading = tick(&mut game, |ctx| ctx.save("slot", &2).map(|()| ctx.load_later::<Bytes>("run.replay")).unwrap());
    assert!(tick(&mut game, move |ctx| loading.get(ctx).is_some()));
    drop(game);
    assert_eq!((folder.list("saves").len(), folder.read("saves/slot.json")), (1, "1".into()));
}

/// Its checksum is its level's gravity, or 0 without the level.
struct Faller(u64);

impl App for Faller {
    fn init(ctx: &mut Context) -> AppResult<Self> {
        Ok(Self(ctx.load::<Level>("levels/one.txt").map_or(0, |level| level.tuning.gravity as u64)))
    }

    fn update(&mut self, _: &mut Context) -> AppResult {
        Ok(())
    }

    fn render(&self, _: &mut Frame, _: Alpha) {}

    fn checksum(&self) -> Option<u64> {
        Some(self.0)
    }
}

#[test]
fn a_replay_that_differs_names_the_own_file_that_has_changed_or_is_missing() {
    let folder = Folder::new();
    folder.write("tuning.toml", TUNING).write("levels/one.txt", "../tuning.toml\n#\n");
    let play = |config| Headless::<Faller>::new(config).unwrap().step(3);
    play(folder.config().record(folder.path("run.replay"))).unwrap();
    let replay = || play(folder.config().replay(folder.path("run.replay")));
    replay().unwrap();
    folder.write("tuning.toml", TUNING.replace("9.5", "2.0"));
    assert_refused(replay(), "is not the recorded one; tuning.toml has changed since the recording");
    fs::remove_file(folder.path("tuning.toml")).unwrap();
    assert_refused(replay(), "is not the recorded one; tuning.toml is missing");
}

#[test]
fn line_endings_do_not_count_as_a_change_of_a_file() {
    let folder = Folder::new();
    folder.write("tuning.toml", TUNING).write("levels/one.txt", "../tuning.toml\n#\n");
    let play = |config| Headless::<Faller>::new(config).unwrap().step(3).unwrap();
    play(folder.config().record(folder.path("run.replay")));
    folder.write("tuning.toml", TUNING.replace('\n', "\r\n"));
    assert_eq!(test_support::warnings(|| play(folder.config().replay(folder.path("run.replay")))), [""; 0]);
}
