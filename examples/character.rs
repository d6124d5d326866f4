//! Idle, run and jump from one Aseprite file, with events on the clips that raise dust.
//!
//! The arrow keys run, and Space jumps.

use truetick::prelude::*;

const GROUND: f32 = 149.0;
const RUN_SPEED: f32 = 90.0;
const JUMP_HEIGHT: f32 = 44.0;
/// The frames of `jump` in which the feet leave the ground and meet it again.
const TAKEOFF: usize = 1;
const LANDING: usize = 6;

struct Character {
    idle: Clip,
    run: Clip,
    jump: Clip,
    playback: Playback<Clip>,
    x: Smooth<f32>,
    faces_left: bool,
    puff: Clip,
    /// Each puff carries its velocity.
    dust: SpriteBatch<Vec2>,
    /// From the sky to the ground.
    scenery: Sheet,
}

impl Character {
    fn is_jumping(&self) -> bool {
        *self.playback.animation() == self.jump && !self.playback.is_finished()
    }

    /// The arc follows the clip's own time, so the feet and the pictures always agree.
    fn height(&self, alpha: Alpha) -> f32 {
        if *self.playback.animation() != self.jump {
            return 0.0;
        }
        let (takeoff, landing) = (self.jump.frame_start(TAKEOFF), self.jump.frame_start(LANDING));
        let flight = (self.playback.time_at(alpha) - takeoff).as_secs_f32() / (landing - takeoff).as_secs_f32();
        (4.0 * flight * (1.0 - flight) * JUMP_HEIGHT).max(0.0)
    }

    fn draw_scenery(&self, frame: &mut Frame, camera_x: f32) {
        for (strip, parallax) in self.scenery.frames().iter().zip([0.05, 0.15, 0.5, 1.0]) {
            let width = strip.size().x;
            let left = -(camera_x * parallax).rem_euclid(width);
            for x in [left, left + width] {
                frame.draw(Sprite::new(strip).pivot(Vec2::ZERO).at(vec2(x, 0.0)));
            }
        }
    }
}

impl App for Character {
    fn init(ctx: &mut Context) -> AppResult<Self> {
        // The file gives the clips, each frame's duration, that `jump` plays once, and the pivot at the feet.
        let hero: Sheet = ctx.load("hero.aseprite")?;
        let (idle, run, jump) = (hero.clip("idle")?, hero.clip("run")?, hero.clip("jump")?);
        Ok(Self {
            playback: Playback::new(idle.clone()),
            idle,
            run: run.with_frame_event(0, "step").with_frame_event(4, "step"),
            jump: jump.with_frame_event(TAKEOFF, "thump").with_frame_event(LANDING, "thump"),
            x: Smooth::new(0.0),
            faces_left: false,
            puff: Clip::new(Sheet::grid(&ctx.load("dust.png")?, 6, 1)?.frames(), Time::from_millis(70))?,
            dust: SpriteBatch::new(),
            scenery: Sheet::grid(&ctx.load("glade.png")?, 1, 4)?,
        })
    }

    fn update(&mut self, ctx: &mut Context) -> AppResult {
        let (tick, input) = (ctx.tick(), ctx.input());
        if input.pressed(Key::Escape) {
            ctx.quit();
        }
        let direction = input.axis(Key::Left, Key::Right);
        *self.x.edit(tick) += direction * RUN_SPEED * tick.secs();
        if direction != 0.0 {
            self.faces_left = direction < 0.0;
        }

        if !self.is_jumping() {
            if input.held(Key::Space) {
                self.playback = Playback::new(self.jump.clone());
            } else {
                // `play` leaves a clip alone if it is already playing.
                self.playback.play(if direction == 0.0 { &self.idle } else { &self.run });
            }
        }
        self.playback.advance(tick);

        for event in self.playback.events() {
            let drifts: &[f32] = if event.name() == "step" { &[-12.0 * direction] } else { &[-45.0, 45.0] };
            for &drift in drifts {
                let puff = Playback::new(self.puff.clone()).with_looping(Looping::Once);
                self.dust.spawn_playing(
                    &puff,
                    |sprite| sprite.at(vec2(self.x.get(), GROUND - 3.0)),
                    vec2(drift, -10.0),
                );
            }
        }
        self.dust.advance(tick);
        self.dust.retain(tick, |puff| {
            *puff.position += *puff.data * tick.secs();
            !puff.is_finished()
        });
        Ok(())
    }

    fn render(&self, frame: &mut Frame, alpha: Alpha) {
        let (x, height, centre) = (self.x.at(alpha), self.height(alpha), frame.size() / 2.0);
        self.draw_scenery(frame, x);
        frame.layer(1, Some(Camera::new(vec2(x, centre.y))), |frame| {
            let shadow = vec2(20.0 - height / 5.0, 3.0);
            frame.draw(Shape::rect(vec2(x, GROUND) - shadow / 2.0, shadow).rounded(1.5).color(Color::hex(0x3c8560)));
            frame.draw(&self.dust);
            frame.draw(Sprite::new(self.playback.at(alpha)).at(vec2(x, GROUND - height)).flip_x(self.faces_left));
        });
        let help = Text::new("Left and Right run. Space jumps.").size(8.0).color(Color::hex(0x1b1533));
        frame.draw(help.align(Align::Center).at(vec2(centre.x, 5.0)));
    }
}

fn main() -> Result<(), Error> {
    run::<Character>(Config::new("Character").size(320, 180).window_size(1280, 720).pixel_art(true).with_args())
}
