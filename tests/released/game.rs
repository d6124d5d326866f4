//! A game that sets nothing, with 5 MB of state. `main.rs` builds it for release, with the default features.

use truetick::prelude::*;

#[derive(Clone)]
struct Fox {
    coins: u32,
    world: Vec<u8>,
}

impl App for Fox {
    fn init(ctx: &mut Context) -> AppResult<Self> {
        let coins = ctx.saved_or_default("coins")?;
        println!("starts with {coins} coins");
        ctx.play(Play::new(&Sound::from_mono(1000, [0.25])?).looping(true));
        Ok(Self { coins, world: vec![1; 5_000_000] })
    }

    fn update(&mut self, ctx: &mut Context) -> AppResult {
        for button in ctx.input().pressed_buttons() {
            println!("sees {button}, with the cursor at {:?}", ctx.input().cursor());
        }
        if ctx.input().pressed(Key::C) {
            self.coins += u32::from(self.world[0]);
            ctx.save("coins", &self.coins)?;
        }
        if ctx.tick().index().is_multiple_of(60) {
            println!("second {}, fullscreen: {}", ctx.tick().index() / 60, ctx.input().is_fullscreen());
        }
        Ok(())
    }

    fn render(&self, frame: &mut Frame, _: Alpha) {
        frame.clear(Color::WHITE);
    }

    fn snapshot(&self) -> Option<Self> {
        println!("a snapshot");
        Some(self.clone())
    }
}

fn main() -> Result<(), Error> {
    let title = std::env::var("FOX_TITLE").unwrap_or("Fox".into());
    let config = Config::new(title).size(320, 200).embed(embed_assets!("$CARGO_MANIFEST_DIR/tests/released/assets"));
    if std::env::var_os("FOX_SEEKS").is_none() {
        return run::<Fox>(config.with_args());
    }
    let mut game = Headless::<Fox>::new(config)?;
    game.tap(Key::C);
    game.step(1200).and(game.seek(700)).and(game.seek(3))?;
    println!("has {} coins at tick {}", game.app().coins, game.ticks());
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    status.lines().filter(|line| line.starts_with("VmHWM")).for_each(|peak| println!("{peak}"));
    Ok(())
}
