//! How exact the time of a press is in a real X11 window, and how soon `render` shows it: `cargo bench --bench presses`.
//!
//! It runs itself as the game on an Xvfb of its own, and presses a key there through XTEST.

#[cfg(target_os = "linux")]
fn main() -> truetick::AppResult {
    linux::main()
}

#[cfg(not(target_os = "linux"))]
fn main() {
    eprintln!("this benchmark needs X11");
}

#[cfg(target_os = "linux")]
mod linux {
    use std::cell::Cell;
    use std::time::{Duration, SystemTime};

    use test_support::desktop::Desktop;
    use truetick::prelude::*;
    use x11rb::connection::Connection;
    use x11rb::protocol::xproto::{KEY_PRESS_EVENT, KEY_RELEASE_EVENT};
    use x11rb::protocol::xtest::ConnectionExt;

    const PRESSES: usize = 200;
    const SPACE: u8 = 65;

    /// The time of a press that no frame has shown yet, and the start of its tick.
    struct Game(Cell<Option<(Time, Time)>>);

    impl App for Game {
        fn init(_: &mut Context) -> AppResult<Self> {
            Ok(Self(Cell::new(None)))
        }

        fn update(&mut self, ctx: &mut Context) -> AppResult {
            if let Some(time) = ctx.input().pressed_at(Key::Space) {
                self.0.set(Some((time, ctx.time())));
            }
            Ok(())
        }

        fn render(&self, _: &mut Frame, _: Alpha) {
            if let Some((press, tick)) = self.0.take() {
                println!("press {} {} {}", press.as_secs_f64(), tick.as_secs_f64(), now());
            }
        }
    }

    fn now() -> f64 {
        SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs_f64()
    }

    pub fn main() -> AppResult {
        if let Ok(fps) = std::env::var("PRESSES_FPS") {
            return Ok(run::<Game>(Config::new("Presses").size(64, 64).max_fps(fps.parse()?))?);
        }
        println!("ms over {PRESSES} presses: the spread from the 5th to the 95th percentile, and the median delay");
        println!("{:>4} {:>12} {:>14} {:>10}", "fps", "pressed_at", "the tick's", "to render");
        let desktop = Desktop::start();
        let (server, _) = x11rb::connect(Some(desktop.display()))?;
        for fps in ["30", "60", "144"] {
            let game = desktop.launch(&std::env::current_exe()?, &[], &[("PRESSES_FPS", fps)]);
            std::thread::sleep(Duration::from_secs(2));
            let (mut rng, mut sent) = (Rng::new(1), Vec::new());
            for _ in 0..PRESSES {
                sent.push(now());
                for event in [KEY_PRESS_EVENT, KEY_RELEASE_EVENT] {
                    server.xtest_fake_input(event, SPACE, 0, 0, 0, 0, 0)?;
                    server.flush()?;
                    std::thread::sleep(Duration::from_secs_f64(rng.range(0.04..0.08)));
                }
            }
            game.line("press ", PRESSES - 1);
            let lines = game.lines();
            let seen = || lines.iter().filter_map(|line| line.strip_prefix("press "));
            let [press, tick, render] = [0, 1, 2].map(|column| {
                let times = seen().filter_map(|line| line.split(' ').nth(column)?.parse::<f64>().ok());
                let mut errors: Vec<f64> = times.zip(&sent).map(|(time, sent)| (time - sent) * 1000.0).collect();
                errors.sort_by(f64::total_cmp);
                errors
            });
            let [press, tick] = [press, tick].map(|errors| errors[PRESSES * 95 / 100] - errors[PRESSES * 5 / 100]);
            println!("{fps:>4} {press:>12.2} {tick:>14.2} {:>10.2}", render[PRESSES / 2]);
        }
        Ok(())
    }
}
