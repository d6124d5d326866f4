//! Building and posing skeletons. `benches/skeletons` has crowds of them.

use std::hint::black_box;

use truetick::prelude::*;

use crate::{Case, Setup, constant, frames, image, linear};

pub const CASES: &[Case] = &[
    linear("a rig built, by bones", 100, |setup| {
        let rig = spider(setup);
        Box::new(move || drop(black_box(rig.build())))
    }),
    linear("a skeleton drawn, by bones", 100, |setup| {
        let playback = Playback::new(spider(setup).build().unwrap().clip("walk").unwrap());
        frames(playback, |it, ctx| it.advance(ctx.tick()), |it, frame, alpha| frame.draw(it.at(alpha).pose()))
    }),
    constant("ten bones turned and read, by bones", 100, |setup| {
        let mut pose = spider(setup).build().unwrap().setup().pose();
        let names = Vec::from_iter(pose.bones().map(|bone| bone.name.to_owned()));
        Box::new(move || {
            for name in names.iter().rev().take(10) {
                pose.turn_bone(name, 0.1).unwrap();
                black_box(pose.bone(name).unwrap().end());
            }
        })
    }),
];

/// Each bone hangs from an earlier one, shows a picture, and turns.
fn spider(Setup { size, mut rng, .. }: Setup) -> Rig {
    let (mut rig, mut walk) = (Rig::new(&Sheet::grid(&image(8, 8), 1, 1).unwrap()), Motion::new());
    for index in 0..size {
        let (name, joint) = (index.to_string(), rng.direction() * 200.0);
        let parent = (index > 0).then(|| rng.range(0..index).to_string());
        rig = rig.bone(&name, parent.as_deref(), joint, joint + 10.0).slot(&name, &[&name], &["0"], joint);
        walk = walk.turns(&name, Track::tween(0.0, rng.f32(), Time::from_secs(1), Easing::InOutSine));
    }
    rig.clip("walk", walk)
}
