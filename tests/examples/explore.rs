//! `--explore` on each example that has snapshots.

use std::fs;

use truetick::prelude::*;

use crate::launch;

#[test]
fn it_raises_no_false_alarm_and_leaves_a_report() {
    for (name, ticks) in
        [("lantern", 40_000), ("menus", 20_000), ("platformer", 100_000), ("rhythm", 100_000), ("sumo", 100_000)]
    {
        let (output, folder) = launch(name, &format!("--explore {ticks}"));
        let [said, told] = [&output.stdout, &output.stderr].map(|bytes| String::from_utf8_lossy(bytes));
        assert!(
            output.status.success() && said.starts_with(&format!("0 findings in {ticks} ticks")),
            "{name}: {said}{told}"
        );
        assert!(told.contains(" a second, "), "{name}: {told}");
        assert!(fs::read_to_string(folder.path().join("explore-1/index.html")).unwrap().contains("Where it has been"));
    }
}

#[test]
fn a_game_with_no_snapshots_is_told_the_line_to_add() {
    let (output, folder) = launch("minimal", "--explore 1000");
    assert!(!output.status.success() && String::from_utf8_lossy(&output.stderr).contains("Some(self.clone())"));
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
}

#[test]
#[ignore = "needs a GPU"]
fn a_finding_has_a_picture_of_the_moment_before_its_panic() {
    #[derive(Clone)]
    struct Counter(u8);

    impl App for Counter {
        fn init(_: &mut Context) -> AppResult<Self> {
            Ok(Self(0))
        }

        fn update(&mut self, ctx: &mut Context) -> AppResult {
            self.0 += u8::from(ctx.input().pressed(Key::Space));
            assert!(self.0 < 4);
            Ok(())
        }

        fn render(&self, frame: &mut Frame, _: Alpha) {
            frame.clear(Color::rgb(50 * self.0, 0, 0));
        }

        fn snapshot(&self) -> Option<Self> {
            Some(self.clone())
        }
    }

    let folder = tempfile::tempdir().unwrap();
    Explorer::<Counter>::new(Config::new("Counter").size(8, 8)).run(5000).unwrap().save(folder.path()).unwrap();
    assert_eq!(Assets::new(folder.path()).load::<Image>("finding-1.png").unwrap().pixel(4, 4), [150, 0, 0, 255]);
}
