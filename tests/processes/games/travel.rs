//! A game for the window's tests. It prints the moment that each frame shows, and each change of its tuning file.

use truetick::prelude::*;

#[derive(Clone)]
struct Probe {
    ticks: Smooth<f32>,
    speed: Data<u32>,
}

impl App for Probe {
    fn init(ctx: &mut Context) -> AppResult<Self> {
        Ok(Self { ticks: Smooth::new(0.0), speed: ctx.load("speed.json")? })
    }

    fn update(&mut self, ctx: &mut Context) -> AppResult {
        *self.ticks.edit(ctx.tick()) += 1.0;
        if ctx.reloaded("speed.json") {
            self.speed = ctx.load("speed.json")?;
            println!("reloaded {}", ctx.tick().index());
        }
        if ctx.input().pressed(Key::F4) {
            println!("logic saw F4");
        }
        Ok(())
    }

    fn render(&self, _: &mut Frame, alpha: Alpha) {
        println!("shown {} {}", self.ticks.at(alpha), *self.speed);
    }

    fn snapshot(&self) -> Option<Self> {
        std::env::var_os("NO_SNAPSHOT").is_none().then(|| self.clone())
    }

    fn checksum(&self) -> Option<u64> {
        Some(self.ticks.get() as u64)
    }
}

fn main() -> Result<(), Error> {
    let config = Config::new("Travel").size(432, 240).tick_rate(20).max_fps(60).hot_reload(true);
    run::<Probe>(config.asset_dir(std::env::var_os("ASSETS").unwrap_or_default()).with_args())
}
