//! Saves, when the process is killed or the disk is full.

use std::io::{BufRead, BufReader};
use std::process::Stdio;
use std::time::{Duration, SystemTime};
use std::{env, thread};

use crate::*;

/// In a child process, the folder to save to.
const CHILD: &str = "TRUETICK_TEST_SAVES";
/// Several blocks of any disk.
const COPIES: usize = 3000;

/// The number that the save holds, after a check that all of it is from one write.
fn count(ctx: &mut Context) -> u32 {
    let copies: Vec<u32> = ctx.saved("count").unwrap().unwrap_or(vec![0; COPIES]);
    assert!(copies == [copies[0]; COPIES] && !ctx.save_was_restored("count"));
    copies[0]
}

#[test]
fn kill_9_at_random_moments_during_1000_saves_always_leaves_the_old_or_the_new() {
    if let Some(saves) = env::var_os(CHILD) {
        let mut game = start(Config::new("Files").save_dir(saves));
        for _ in 0..1000 {
            tick(&mut game, |ctx| {
                // A headless tick waits for the write of the one before.
                let written = count(ctx);
                println!("\nwritten {written}");
                ctx.save("count", &vec![written + 1; COPIES]).unwrap();
            });
        }
        return;
    }
    let (folder, mut dice, mut found, mut kills) = (Folder::new(), Rng::new(1), 0, 0);
    while found < 1000 {
        let mut child = caps::again("").env(CHILD, folder.path("saves")).stdout(Stdio::piped()).spawn().unwrap();
        let lines = BufReader::new(child.stdout.take().unwrap()).lines().map_while(Result::ok);
        let mut written = lines.filter_map(|line| line.strip_prefix("written ")?.parse::<u32>().ok());
        let before_the_kill = written.nth(dice.range(0..12)).unwrap();
        thread::sleep(Duration::from_micros(dice.range(0..3000)));
        child.kill().unwrap();
        child.wait().unwrap();
        let old = written.last().unwrap_or(before_the_kill);
        found = tick(&mut start(folder.config()), count);
        assert!(found == old || found == old + 1, "{found} after {old}");
        kills += 1;
    }
    let drafts = folder.list("saves").iter().filter(|name| name.ends_with(".tmp")).count();
    println!("{kills} kills in {found} saves left {drafts} drafts");
    assert!(drafts > 0, "no kill fell inside a write");
}

#[test]
fn the_drafts_of_a_killed_game_are_removed_once_they_are_old() {
    let folder = Folder::new();
    for (name, age) in [(".7-0.tmp", 3600), (".8-0.tmp", 5), (".notes.tmp", 3600)] {
        let file = fs::File::create(folder.write("saves/other.json", "1").path("saves").join(name)).unwrap();
        file.set_modified(SystemTime::now() - Duration::from_secs(age)).unwrap();
    }
    tick(&mut start(folder.config()), |ctx| ctx.save("slot", &1).unwrap());
    assert_eq!(folder.list("saves"), [".8-0.tmp", ".notes.tmp", "other.json", "slot.json"]);
}

#[test]
fn on_a_full_disk_the_game_is_told_and_both_old_saves_stay_whole() {
    caps::under(&caps::small_disk(1), || {
        let folder = Folder::new();
        let mut game = start(folder.config());
        for text in ["first".to_owned(), "second".into(), "x".repeat(600)] {
            tick(&mut game, move |ctx| ctx.save("slot", &text).unwrap());
        }
        assert!(tick(&mut game, |ctx| ctx.save_error("slot").unwrap().contains("File too large")));
        game.finish().unwrap();
        assert_eq!(folder.list("saves"), ["slot.json", "slot.json.bak"]);
        assert_eq!(
            [folder.read("saves/slot.json"), folder.read("saves/slot.json.bak")],
            ["\"second\"\n", "\"first\"\n"]
        );
    });
}
