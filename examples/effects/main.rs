//! Light, a lake, palette swaps, a clipped list and effects over the whole screen.
//!
//! Up and Down choose an effect. The mouse carries a light. Save `assets/water.wgsl`, and the lake changes.

mod menu;
mod shore;

use menu::Menu;
use shore::{SHORE, Shore};
use truetick::prelude::*;

const CANVAS: Vec2 = vec2(400.0, 240.0);
const EFFECTS: [&str; 5] = ["plain", "bloom", "crt", "blur", "mosaic"];

struct Effects {
    shore: Shore,
    /// The shore once more, for the lake to mirror.
    mirror: Target,
    water: Shader,
    menu: Menu,
    seconds: Smooth<f32>,
}

impl Effects {
    /// How the whole scene is drawn.
    fn screen_effect(&self, frame: &Frame) -> Group {
        let material = match self.menu.chosen() {
            "bloom" => Material::new(&Shader::bloom()).set("threshold", 0.7).set("radius", 7.0).set("strength", 0.45),
            "crt" => Material::new(&Shader::crt()).set("curvature", 0.35).set("scanlines", 0.6).set("vignette", 0.5),
            "blur" => Material::new(&Shader::blur()).set("radius", 3.0),
            "mosaic" => return Group::new().resolution(0.25 / frame.pixels_per_unit()),
            _ => return Group::new(),
        };
        Group::new().material(&material)
    }

    fn draw_lake(&self, frame: &mut Frame, alpha: Alpha) {
        frame.draw_to(&self.mirror, |frame| self.shore.draw(frame, alpha));
        let water = Material::new(&self.water)
            .set("seconds", self.seconds.at(alpha))
            .set("walked", self.shore.walked(alpha))
            .set("deep", Color::hex(0x141a46));
        let lake = Sprite::new(&self.mirror).size(vec2(CANVAS.x, CANVAS.y - SHORE)).flip_y(true);
        frame.shade(&water, |frame| frame.draw(lake.at(vec2(CANVAS.x, CANVAS.y + SHORE) / 2.0)));
    }
}

impl App for Effects {
    fn init(ctx: &mut Context) -> AppResult<Self> {
        let effect: String = ctx.option("effect")?;
        let chosen = EFFECTS.iter().position(|name| *name == effect);
        Ok(Self {
            shore: Shore::new(ctx)?,
            mirror: Target::new(CANVAS.x as u32, SHORE as u32)?,
            water: ctx.load("water.wgsl")?,
            menu: Menu::new(&EFFECTS, chosen.ok_or(format!("the effects are {}", EFFECTS.join(", ")))?),
            seconds: Smooth::new(0.0),
        })
    }

    fn update(&mut self, ctx: &mut Context) -> AppResult {
        if ctx.input().pressed(Key::Escape) {
            ctx.quit();
        }
        *self.seconds.edit(ctx.tick()) += ctx.tick().secs();
        self.shore.update(ctx);
        self.menu.update(ctx);
        Ok(())
    }

    fn render(&self, frame: &mut Frame, alpha: Alpha) {
        frame.group(self.screen_effect(frame), |frame| {
            frame.scissor(Rect::new(Vec2::ZERO, vec2(CANVAS.x, SHORE)), |frame| self.shore.draw(frame, alpha));
            self.draw_lake(frame, alpha);
        });
        self.menu.draw(frame, alpha);
    }
}

fn main() -> Result<(), Error> {
    let config = Config::new("Effects").size(CANVAS.x as u32, CANVAS.y as u32).window_size(1200, 720).pixel_art(true);
    run::<Effects>(config.option("effect", "plain", "The effect to start with").with_args())
}
