//! A cutscene made of nested timelines from two packs: see `assets/cutscene`.
//!
//! Space pauses, Left and Right set the direction, Enter goes on, S skips to the end and R starts again.

use truetick::prelude::*;

const HELP: &str = "Space pause    Left reverse    Right forward    S skip    R restart";

pub struct Cutscene {
    pub scene: Playback<Timeline>,
    /// Whether to wait for the player at `HOLD_SAFE`.
    waits: bool,
    shake: Smooth<f32>,
}

impl Cutscene {
    fn play_forward(&mut self) {
        self.scene.play_forward();
        if self.waits {
            self.scene.wait_at("HOLD_SAFE");
        }
    }

    fn obey(&mut self, input: Input) {
        if input.pressed(Key::Space) {
            if self.scene.is_paused() { self.play_forward() } else { self.scene.pause() }
        }
        if input.pressed(Key::Left) {
            self.scene.release();
            self.scene.play_backward();
        }
        if input.pressed(Key::Right) {
            self.play_forward();
        }
        if input.pressed(Key::Enter) && self.scene.is_waiting() {
            self.scene.release();
        }
        if input.pressed(Key::S) {
            self.scene.play_forward();
            self.scene.skip_remaining();
        }
        if input.pressed(Key::R) {
            self.scene.skip_to_start();
            self.play_forward();
        }
    }
}

impl App for Cutscene {
    fn init(ctx: &mut Context) -> AppResult<Self> {
        let scene = Playback::new(ctx.load::<Timeline>("cutscene/fallen_star.keys")?).with_looping(Looping::Once);
        let mut cutscene = Self { scene, waits: ctx.option("wait")?, shake: Smooth::new(0.0) };
        cutscene.play_forward();
        Ok(cutscene)
    }

    fn update(&mut self, ctx: &mut Context) -> AppResult {
        let tick = ctx.tick();
        self.obey(ctx.input());
        self.scene.advance(tick);
        *self.shake.edit(tick) *= -0.85;
        for event in self.scene.events().filter(|event| event.name() == "shake" && !event.is_skipped()) {
            self.shake.set(tick, event.payload()["pixels"].as_f64().unwrap_or_default() as f32);
        }
        Ok(())
    }

    fn render(&self, frame: &mut Frame, alpha: Alpha) {
        let (pose, centre) = (self.scene.at(alpha), frame.size() / 2.0);
        // A little larger than the canvas, so that a shake shows no edge.
        frame.draw(PlacedPose::new(&pose).at(centre + Vec2::Y * self.shake.at(alpha)).scale(Vec2::splat(1.025)));

        // `Caption` is no type of the format's own: a game can key whatever it wants to read.
        let line = |text, y, size, opacity| {
            Text::new(text).at(vec2(centre.x, y)).size(size).align(Align::Center).color(Color::WHITE.faded(opacity))
        };
        let opacity = pose.number("Caption", "Alpha").unwrap_or_default() as f32;
        frame.draw(line(pose.text("Caption", "Text").unwrap_or_default(), 36.0, 34.0, opacity));
        if self.scene.is_waiting() {
            frame.draw(line("Press Enter", 90.0, 24.0, 0.8));
        }
        frame.draw(line(HELP, 698.0, 15.0, 0.55));
        let progress = self.scene.time_at(alpha).as_secs_f32() / self.scene.animation().length().as_secs_f32();
        frame.draw(Shape::rect(Vec2::ZERO, vec2(frame.size().x * progress, 3.0)).color(Color::hex(0xFFD45E)));
    }
}

pub fn config() -> Config {
    let config = Config::new("The Fallen Star").pack("sky", "cutscene/sky").pack("meadow", "cutscene/meadow");
    config.option("wait", true, "Whether the scene waits for Enter half-way")
}

fn main() -> Result<(), Error> {
    run::<Cutscene>(config().with_args())
}
