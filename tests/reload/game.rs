//! A game for the window tests: it fills the canvas with `dot.png` from the folder `$ASSETS`.

use truetick::prelude::*;

struct Dot(Image);

impl App for Dot {
    fn init(ctx: &mut Context) -> AppResult<Self> {
        Ok(Self(ctx.load("dot.png")?))
    }

    fn update(&mut self, _: &mut Context) -> AppResult {
        Ok(())
    }

    fn render(&self, frame: &mut Frame, _: Alpha) {
        frame.draw(Sprite::new(&self.0).size(frame.size()).pivot(Vec2::ZERO));
    }
}

fn main() -> AppResult {
    let folder = std::env::var("ASSETS")?;
    Ok(run::<Dot>(Config::new("Dot").size(400, 300).asset_dir(folder).hot_reload(true).with_args())?)
}
