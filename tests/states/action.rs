//! The saved forms of hit boxes, particles, light and scripts.

use serde::{Deserialize, Serialize};
use truetick::prelude::*;

#[derive(Serialize, Deserialize)]
struct Action {
    hitboxes: Hitboxes<u8>,
    occluders: Occluders,
    light: Light,
    emitter: Emitter,
    script: Script<char>,
    timer: Timer,
    hit_stop: HitStop,
    camera: FollowCamera,
    transition: Transition<u8>,
}

impl Action {
    fn new(assets: &Assets) -> Self {
        let shapes = [
            Hitbox::circle(3.0),
            Hitbox::capsule(Vec2::X, Vec2::Y, 1.0),
            Hitbox::rect(Vec2::ONE),
            Hitbox::polygon(&Vec2::AXES),
        ];
        let second = Time::from_secs(1);
        let steps =
            [Script::new().fire('a').wait(second / 7), Script::new().tween('b', 0.0..9.0, second, Easing::OutBack)];
        let mut action = Self {
            hitboxes: (0..).zip(shapes).collect(),
            occluders: Occluders::new(),
            light: Light::cone(Vec2::ONE, 90.0, 0.5, 1.0),
            emitter: Emitter::new(&assets.load("sparks/trail.toml").unwrap()),
            script: Script::new().repeat(2, Script::new().together(steps)).until('c'),
            timer: Timer::every(second),
            hit_stop: HitStop::default(),
            camera: FollowCamera::new(Vec2::ZERO)
                .with_bounds(Rect::new(Vec2::ZERO, Vec2::splat(900.0)), Vec2::splat(90.0)),
            transition: Transition::new(),
        };
        action.occluders.add(&Hitbox::rect(Vec2::ONE));
        action.emitter.burst(Burst::at(Vec2::X).count(5));
        action.hit_stop.hold(second);
        action.camera.shake(1.0);
        action.transition.start(2, Wipe::Iris(Vec2::ONE), second);
        action
    }

    fn run(&mut self, ticks: std::ops::Range<u64>) -> String {
        for tick in ticks.map(|index| Tick::new(index, 60)) {
            self.emitter.set_position(Vec2::X * tick.index() as f32);
            self.emitter.advance(tick);
            self.script.advance(tick);
            self.timer.advance(tick);
            self.hit_stop.advance(tick);
            self.camera.follow(tick, Vec2::splat(400.0));
            self.transition.advance(tick);
        }
        serde_json::to_string(self).unwrap()
    }
}

/// The file is stored data, and is never made again.
#[test]
fn what_was_saved_after_three_ticks_goes_on_as_it_did() {
    let assets = Assets::new("assets");
    let mut saved: Action = assets.restoring(|| serde_json::from_str(include_str!("action-1.json"))).unwrap();
    assert_eq!(saved.run(3..20), Action::new(&assets).run(0..20));
}
