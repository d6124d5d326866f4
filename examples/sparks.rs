//! Fireworks, fired by a script. Click to add one, save a file in `assets/sparks` to change them, and hold F4 to rewind.

use serde::Serialize;
use truetick::prelude::*;

const CANVAS: Vec2 = vec2(960.0, 540.0);
const COLORS: [u32; 5] = [0xffc94d, 0xff5a82, 0x5ab8ff, 0x7dffa0, 0xc58aff];
const ROCKETS: usize = 3;

#[derive(Clone, PartialEq, Serialize)]
enum Cue {
    Launch(usize),
    Rise(usize),
    Bang(usize),
}

#[derive(Clone, Serialize)]
struct Show {
    script: Script<Cue>,
    /// Each has where it starts, and where it is bound.
    rockets: Vec<(Emitter, [Vec2; 2])>,
    blooms: [Emitter; 2],
    fountains: [Emitter; 2],
    camera: FollowCamera,
    sky: Image,
}

impl Show {
    fn bang(&mut self, at: Vec2, rng: &mut Rng) {
        let size = rng.range(0.7..1.25);
        for bloom in &mut self.blooms {
            bloom.burst(Burst::at(at).speed(size).tint(Color::hex(COLORS[rng.range(0..COLORS.len())])));
        }
        self.camera.shake(0.55);
    }
}

impl App for Show {
    fn init(ctx: &mut Context) -> AppResult<Self> {
        let emitter = |name: &str| ctx.load(format!("sparks/{name}.toml")).map(|effect| Emitter::new(&effect));
        let flight = |rocket: usize| {
            let rise = Script::new().fire(Cue::Launch(rocket)).tween(
                Cue::Rise(rocket),
                0.0..1.0,
                Time::from_millis(1100),
                Easing::OutQuad,
            );
            let round = rise.fire(Cue::Bang(rocket)).wait(Time::from_millis(500 + 370 * rocket as i64));
            Script::new().wait(Time::from_millis(450) * rocket as i64).forever(round)
        };
        let mut trail = emitter("trail")?;
        trail.set_streaming(false);
        let fountain = emitter("fountain")?;
        Ok(Self {
            script: Script::new().together((0..ROCKETS).map(flight)),
            rockets: vec![(trail, [Vec2::ZERO; 2]); ROCKETS],
            blooms: [emitter("bloom")?, emitter("glitter")?],
            fountains: [130, 830]
                .map(|x| fountain.clone().with_seed(x).with_position(vec2(x as f32, 535.0)).prewarmed()),
            camera: FollowCamera::new(CANVAS / 2.0),
            sky: ctx.load("dusk.jpg")?,
        })
    }

    fn update(&mut self, ctx: &mut Context) -> AppResult {
        let tick = ctx.tick();
        self.script.advance(tick);
        for index in 0..ROCKETS {
            let (trail, way) = &mut self.rockets[index];
            if self.script.fired(&Cue::Launch(index)) {
                *way = [
                    vec2(ctx.rng().range(400.0..560.0), 545.0),
                    ctx.rng().range(vec2(160.0, 110.0)..vec2(800.0, 240.0)),
                ];
                trail.teleport(way[0]);
                trail.set_streaming(true);
            }
            trail.set_position(way[0].lerp(way[1], self.script.value(&Cue::Rise(index)).unwrap_or(0.0)));
            trail.advance(tick);
            if self.script.fired(&Cue::Bang(index)) {
                trail.set_streaming(false);
                self.bang(self.rockets[index].1[1], ctx.rng());
            }
        }
        if let Some(click) = ctx.input().cursor().filter(|_| ctx.input().pressed(MouseButton::Left)) {
            self.bang(click, ctx.rng());
        }
        self.blooms.iter_mut().chain(&mut self.fountains).for_each(|emitter| emitter.advance(tick));
        self.camera.follow(tick, CANVAS / 2.0);
        Ok(())
    }

    fn render(&self, frame: &mut Frame, alpha: Alpha) {
        frame.layer(0, Some(self.camera.at(alpha)), |frame| {
            frame.draw(Sprite::new(&self.sky).at(CANVAS / 2.0).size(CANVAS * 1.04).tint(Color::hex(0x4a4a80)));
            let emitters = || self.rockets.iter().map(|(trail, _)| trail).chain(&self.blooms).chain(&self.fountains);
            frame.draw(Glow::new(|frame| emitters().for_each(|emitter| frame.draw(emitter))).radius(22.0));
        });
    }

    fn snapshot(&self) -> Option<Self> {
        Some(self.clone())
    }

    fn state(&self) -> impl Serialize {
        self
    }
}

fn main() -> Result<(), Error> {
    run::<Show>(Config::new("Sparks").size(CANVAS.x as u32, CANVAS.y as u32).with_args())
}
