//! The fox. Its state is a mixer and a few numbers, and its pose follows from those at any moment.

use truetick::prelude::*;

use super::hills;

const HATS: [Option<&str>; 4] = [Some("cap"), Some("crown"), Some("top hat"), None];
const FADE: Time = Time::from_millis(180);

#[derive(Clone, serde::Serialize)]
pub struct Fox {
    pub x: Smooth<f32>,
    faces_left: bool,
    hat: usize,
    gait: Mixer<SkeletonClip>,
    aim: SkeletonClip,
    nod: Playback<SkeletonClip>,
    /// Where it aims, and how far it has raised its arm for that.
    target: Smooth<Vec2>,
    raised: Smooth<f32>,
}

impl Fox {
    pub fn new(skeleton: &Skeleton) -> AppResult<Self> {
        let mut gait = Mixer::new();
        for (name, weight) in [("idle", 1.0), ("walk", 0.0), ("run", 0.0)] {
            gait.insert(name, Playback::new(skeleton.clip(name)?.in_place("root")?).with_weight(weight));
        }
        let (aim, nod) = (skeleton.clip("aim")?.part("arm")?, Playback::new(skeleton.clip("nod")?.additive()));
        let (x, target, raised) = (Smooth::new(0.0), Smooth::new(Vec2::ZERO), Smooth::new(0.0));
        Ok(Self { x, faces_left: false, hat: 0, gait, aim, nod, target, raised })
    }

    pub fn update(&mut self, tick: Tick, input: Input, mouse: Option<Vec2>) -> AppResult {
        let holds = |keys: [Key; 2]| keys.iter().any(|&key| input.held(key));
        let way = i32::from(holds([Key::D, Key::Right])) - i32::from(holds([Key::A, Key::Left]));
        let pace = if holds([Key::ShiftLeft, Key::ShiftRight]) { "run" } else { "walk" };
        self.gait.cross_fade(tick, if way == 0 { "idle" } else { pace }, FADE, Easing::InOutSine)?;
        self.gait.advance(tick);
        self.faces_left = if way == 0 { self.faces_left } else { way < 0 };
        *self.x.edit(tick) += self.gait.root_motion(tick).x * self.facing();

        if input.pressed(Key::H) {
            self.hat = (self.hat + 1) % HATS.len();
            self.nod.restart();
        }
        self.nod.advance(tick);
        self.target.set(tick, mouse.unwrap_or(self.target.get()));
        let change = if mouse.is_some() { 6.0 } else { -6.0 } * tick.secs();
        self.raised.set(tick, (self.raised.get() + change).clamp(0.0, 1.0));
        Ok(self.pose(Alpha::new(tick, 1.0)).map(drop)?)
    }

    /// Logic and `render` both ask here, so the bubbles leave the wand where it is drawn.
    pub fn pose(&self, alpha: Alpha) -> Result<SkeletonPose, Error> {
        let (x, raised) = (self.x.at(alpha), self.raised.at(alpha));
        let gait = self.gait.at(alpha).unwrap_or_else(|| self.aim.skeleton().setup());
        let stance = gait.with(&self.aim.sample(Time::ZERO), raised).with(&self.nod.at(alpha), 1.0);
        let mut pose = stance.pose().at(vec2(x, hills::height(x))).flip_x(self.faces_left);

        // Each foot follows the ground under it, and the hip sinks with the lower one.
        let mut sink = 0.0_f32;
        for foot in ["foot", "far foot"] {
            let ankle = pose.bone(foot)?.start();
            let drop = hills::height(ankle.x) - hills::height(x);
            pose.move_bone(foot, ankle + Vec2::Y * drop)?;
            pose.turn_bone(foot, hills::slope(ankle.x) * self.facing())?;
            sink = sink.max(drop);
        }
        pose.move_bone("hip", pose.bone("hip")?.start() + Vec2::Y * sink)?;
        pose.aim_bone("arm", self.target.at(alpha), raised)?;
        pose.set_attachment("hat", HATS[self.hat])?;
        Ok(pose)
    }

    fn facing(&self) -> f32 {
        if self.faces_left { -1.0 } else { 1.0 }
    }
}
