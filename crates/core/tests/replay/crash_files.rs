//! What a crash leaves beside the saves, in a run that nobody asked to record.

use std::path::Path;
use std::{fs, panic};

use truetick::host::last_crash;
use truetick::prelude::*;

use crate::game::*;

/// A is down from tick 100 on, and 50 ticks later the game calls `fail`.
fn play(config: Config, fail: fn() -> AppResult) -> Result<(), Error> {
    let mut held = 0;
    let mut game = start(config.version("1.2"), move |ctx| {
        held += u32::from(ctx.input().held(Key::A));
        if held > 50 {
            fail()?;
        }
        Ok(Some(ctx.rng().u64()))
    });
    game.step(100)?;
    game.type_text("a password");
    game.press(Key::A);
    game.step(100)
}

fn names(folder: &Path) -> Vec<String> {
    let mut names =
        Vec::from_iter(fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap()));
    names.sort();
    names
}

#[test]
fn an_error_and_a_panic_each_leave_a_recording_that_fails_again() {
    let (folder, _) = scratch();
    let config = || script().save_dir(folder.path());
    play(config(), || Err("the floor is gone".into())).unwrap_err();
    panic::catch_unwind(panic::AssertUnwindSafe(|| play(config(), || panic!("the floor is gone")))).unwrap_err();
    assert_eq!(last_crash(), Some(folder.path().join("crash-2.replay")));
    for name in ["crash-1.replay", "crash-2.replay"] {
        let path = folder.path().join(name);
        let recording = Recording::open(&path).unwrap();
        let (tick, message) = recording.crash().unwrap();
        assert!(tick == 150 && message.contains("the floor is gone"), "{tick}: {message}");
        assert_eq!((recording.version(), recording.checked_ticks(), recording.typed_text().as_str()), ("1.2", 2, ""));
        assert_eq!(play(config().replay(&path), || Err("again".into())).unwrap_err().to_string(), "again");
        #[cfg(unix)]
        assert_eq!(std::os::unix::fs::MetadataExt::mode(&fs::metadata(path).unwrap()) & 0o777, 0o600);
    }
    assert_eq!(names(folder.path()).len(), 2, "a replay leaves none");
}

#[test]
fn a_run_that_is_recorded_anyway_leaves_one_too() {
    let (folder, path) = scratch();
    play(script().save_dir(folder.path()).record(&path), || Err("no".into())).unwrap_err();
    let recording = Recording::open(folder.path().join("crash-1.replay")).unwrap();
    assert_eq!((recording.crash(), recording.checked_ticks()), (Some((150, "no")), 150));
}

#[cfg(unix)]
#[test]
fn it_is_written_before_any_other_hook_runs_and_with_no_unwinding() {
    const CHILD: &str = "TRUETICK_TEST_SAVES";
    if let Some(folder) = std::env::var_os(CHILD) {
        panic::set_hook(Box::new(|_| std::process::exit(9)));
        return play(script().save_dir(folder), || panic!("no")).unwrap();
    }
    let (folder, _) = scratch();
    assert_eq!(test_support::caps::again("").env(CHILD, folder.path()).output().unwrap().status.code(), Some(9));
    assert_eq!(Recording::open(folder.path().join("crash-1.replay")).unwrap().crash().unwrap().0, 150);
}

#[test]
fn a_good_end_and_a_panic_that_is_caught_leave_nothing() {
    let (folder, _) = scratch();
    play(script().save_dir(folder.path()), || Ok(())).unwrap();
    play(script().save_dir(folder.path()), || {
        panic::catch_unwind(|| panic!("caught")).unwrap_err();
        Ok(())
    })
    .unwrap();
    assert_eq!((names(folder.path()), last_crash()), (vec![], None));
}

#[test]
fn the_last_five_are_kept_and_no_other_file_is_touched() {
    let (folder, _) = scratch();
    fs::write(folder.path().join("crash-1.json"), "1").unwrap();
    for _ in 0..11 {
        play(script().save_dir(folder.path()), || Err("no".into())).unwrap_err();
    }
    let kept = ["1.json", "10.replay", "11.replay", "7.replay", "8.replay", "9.replay"];
    assert_eq!(names(folder.path()), kept.map(|name| format!("crash-{name}")));
}

#[test]
fn past_its_bound_only_the_message_is_left() {
    let ((folder, _), mailbox) = (scratch(), Mailbox::new());
    let config = script().version("1.2").save_dir(folder.path()).mailbox(&mailbox);
    let mut game = start(config, |ctx| if ctx.tick().index() < 1100 { Ok(None) } else { Err("no".into()) });
    let letter = "x".repeat(65_000);
    while mailbox.send("long", &letter).and_then(|()| game.step(1)).is_ok() {}
    assert_eq!(names(folder.path()), ["crash-1.txt"]);
    assert_eq!(fs::read_to_string(folder.path().join("crash-1.txt")).unwrap(), "Script 1.2\ntick 1100: no\n");
}

/// The bytes follow the manual, and every later release must read them.
#[test]
fn mail_and_a_crash_open_as_the_format_has_them() {
    let setup = b"\x06Script\x01\x08\x08\x3c\x00";
    let stream = [&setup[..], b"\x02\x5f\x0a\x00\x08[\"a\",7]\n\x7e\x60\x04\x02\x02no"].concat();
    let (_folder, path) = scratch();
    fs::write(&path, crate::version_2::file_of_version_2(&stream, 100)).unwrap();
    assert_eq!(Recording::open(&path).unwrap().crash(), Some((2, "no")));
    let mut game = start(script().replay(&path), |ctx| match ctx.received::<u32>("a")?[..] {
        [] => Ok(None),
        ref mail => Err(format!("{mail:?} at tick {}", ctx.tick().index()).into()),
    });
    assert_eq!(game.step(3).unwrap_err().to_string(), "[7] at tick 2");
}
