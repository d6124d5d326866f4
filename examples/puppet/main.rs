//! A fox made of bones. It walks and runs over hills with its feet on the ground, and blows bubbles at the mouse.

pub mod fox;
pub mod hills;

use truetick::prelude::*;

use self::fox::Fox;

const SCREEN: Vec2 = vec2(960.0, 540.0);
const HELP: &str = "A, D: walk    Shift: run    mouse: aim and blow    H: hat    F4: rewind";
const BUBBLE_LIFE: f32 = 2.5;

#[derive(Clone)]
pub struct Puppet {
    pub fox: Fox,
    pub bubbles: Vec<Bubble>,
    camera: Smooth<Camera>,
}

#[derive(Clone)]
pub struct Bubble {
    pub place: Smooth<Vec2>,
    velocity: Vec2,
    radius: f32,
    age: Smooth<f32>,
}

impl App for Puppet {
    fn init(ctx: &mut Context) -> AppResult<Self> {
        let fox = Fox::new(&ctx.load("puppet/puppet.toml")?)?;
        Ok(Self { camera: Smooth::new(Camera::new(focus(&fox))), fox, bubbles: Vec::new() })
    }

    fn update(&mut self, ctx: &mut Context) -> AppResult {
        let (tick, input) = (ctx.tick(), ctx.input());
        let camera = Camera::new(self.camera.get().position.lerp(focus(&self.fox), 5.0 * tick.secs()));
        self.camera.set(tick, camera);
        self.fox.update(tick, input, input.cursor().map(|cursor| camera.to_world(cursor, SCREEN)))?;

        if input.held(MouseButton::Left) && tick.index().is_multiple_of(4) {
            let pose = self.fox.pose(Alpha::new(tick, 1.0))?;
            let wand = pose.bone("wand")?;
            let velocity = wand.direction() * 520.0 + ctx.rng().direction() * 50.0;
            let radius = ctx.rng().range(7.0..18.0);
            self.bubbles.push(Bubble { place: Smooth::new(wand.end()), velocity, radius, age: Smooth::new(0.0) });
        }
        for bubble in &mut self.bubbles {
            bubble.velocity = bubble.velocity.lerp(vec2(0.0, -40.0), 1.8 * tick.secs());
            *bubble.place.edit(tick) += bubble.velocity * tick.secs();
            *bubble.age.edit(tick) += tick.secs();
        }
        self.bubbles.retain(|bubble| bubble.age.get() < BUBBLE_LIFE);
        Ok(())
    }

    fn render(&self, frame: &mut Frame, alpha: Alpha) {
        let camera = self.camera.at(alpha);
        hills::draw_distance(frame, camera.position.x);
        frame.layer(1, Some(camera), |frame| {
            hills::draw_ground(frame, camera.position.x);
            // `update` has reported any name that the rig lacks.
            if let Ok(pose) = self.fox.pose(alpha) {
                frame.draw(pose);
            }
            for bubble in &self.bubbles {
                let (place, age) = (bubble.place.at(alpha), bubble.age.at(alpha));
                let radius = bubble.radius * (0.4 + 5.0 * age).min(1.0);
                let white = Color::WHITE.faded((3.0 * (BUBBLE_LIFE - age)).min(1.0));
                frame.draw(Shape::circle(place, radius).color(white.faded(0.22)));
                frame.draw(Shape::circle(place, radius).outline(2.0).color(white));
                frame.draw(Shape::circle(place - 0.4 * radius, 0.18 * radius).color(white));
            }
        });
        let help = Text::new(HELP).size(17.0).pivot(Vec2::splat(0.5)).at(vec2(SCREEN.x / 2.0, SCREEN.y - 20.0));
        frame.layer(2, None, |frame| frame.draw(help));
    }

    fn snapshot(&self) -> Option<Self> {
        Some(self.clone())
    }

    fn state(&self) -> impl serde::Serialize {
        (&self.fox, Vec::from_iter(self.bubbles.iter().map(|bubble| bubble.place.get())))
    }
}

fn focus(fox: &Fox) -> Vec2 {
    vec2(fox.x.get(), 0.6 * hills::height(fox.x.get()) - 130.0)
}

pub fn config() -> Config {
    Config::new("Puppet").size(SCREEN.x as u32, SCREEN.y as u32).function_keys(true)
}

fn main() -> Result<(), Error> {
    run::<Puppet>(config().with_args())
}
