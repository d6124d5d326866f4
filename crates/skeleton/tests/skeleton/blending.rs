//! Clips in a mixer: whole, for a part of the body, and added.

use truetick_core::prelude::*;
use truetick_skeleton::*;

use crate::files::*;

/// "hip" and "arm" are unrelated, so each shows only its own angle. Each clip is named after the degrees that it turns both by.
fn body() -> Skeleton {
    let sheet = Sheet::grid(&test_support::solid(2, 1, [255; 4]), 2, 1).unwrap();
    let rig = Rig::new(&sheet).bone("hip", None, Vec2::ZERO, Vec2::X).bone("arm", None, Vec2::ZERO, Vec2::X);
    let rig = rig.slot("hand", &["arm"], &["0", "1"], Vec2::ZERO);
    let clip = |rig: Rig, degrees: f32| {
        let turn = Track::constant(degrees.to_radians());
        let motion = Motion::new().turns("hip", turn.clone()).turns("arm", turn);
        rig.clip(&degrees.to_string(), motion.shows("hand", Time::ZERO, Some(if degrees == 60.0 { "1" } else { "0" })))
    };
    [20.0, 60.0, 170.0, -150.0].into_iter().fold(rig, clip).build().unwrap()
}

fn mixed(clips: impl IntoIterator<Item = (SkeletonClip, f32)>) -> Stance {
    let add = |mixer: Mixer<_>, (index, (clip, weight)): (usize, _)| {
        mixer.with(index.to_string(), Playback::new(clip).with_weight(weight))
    };
    clips.into_iter().enumerate().fold(Mixer::new(), add).get().unwrap()
}

#[track_caller]
fn assert_turned(stance: &Stance, hip: f32, arm: f32) {
    assert_about(degrees(&stance.pose(), "hip"), hip);
    assert_about(degrees(&stance.pose(), "arm"), arm);
}

#[test]
fn whole_clips_give_their_weighted_mean_the_short_way_round_and_the_heaviest_ones_attachment() {
    let body = body();
    let clip = |name| body.clip(name).unwrap();
    for (weight, mean, hand) in [(3.0, 50.0, "1"), (1.0 / 3.0, 30.0, "0")] {
        let stance = mixed([(clip("20"), 1.0), (clip("60"), weight)]);
        assert_turned(&stance, mean, mean);
        assert_eq!(slots(&stance.pose())[0].1, hand);
    }
    assert_turned(&mixed([(clip("170"), 1.0), (clip("-150"), 1.0)]), -170.0, -170.0);
}

#[test]
fn a_part_covers_its_bones_by_its_weight_in_any_order_and_leaves_the_rest() {
    let body = body();
    let (whole, part) = (body.clip("20").unwrap(), body.clip("60").unwrap().part("arm").unwrap());
    for (weight, arm) in [(0.25, 30.0), (1.0, 60.0), (5.0, 60.0)] {
        assert_turned(&mixed([(whole.clone(), 1.0), (part.clone(), weight)]), 20.0, arm);
        assert_turned(&mixed([(part.clone(), weight), (whole.clone(), 1.0)]), 20.0, arm);
    }
    let arms = mixed([(part.clone(), 1.0), (body.clip("170").unwrap().part("arm").unwrap(), 1.0)]);
    assert_turned(&whole.sample(Time::ZERO).with(&arms, 1.0), 20.0, 115.0);
    assert_turned(&body.setup().with(&part.sample(Time::ZERO), 0.5), 0.0, 30.0);
}

#[test]
fn an_additive_clip_or_mixer_adds_offsets() {
    let body = body();
    let [small, large] = ["20", "60"].map(|name| body.clip(name).unwrap());
    assert_turned(&mixed([(small.clone(), 1.0), (large.clone().additive().part("arm").unwrap(), 0.5)]), 20.0, 50.0);
    let mixer = Mixer::additive(body.setup())
        .with("small", Playback::new(small))
        .with("large", Playback::new(large).with_weight(0.5));
    assert_turned(&mixer.get().unwrap(), 50.0, 50.0);
}

#[test]
fn a_frame_turns_the_bones_at_its_own_time_and_does_not_cut_across_the_arc() {
    let sheet = Sheet::grid(&test_support::solid(1, 1, [255; 4]), 1, 1).unwrap();
    let spin = Track::new([(Time::ZERO, 0.0), (Time::from_secs(1), std::f32::consts::TAU)]).unwrap();
    let rig =
        Rig::new(&sheet).bone("hand", None, Vec2::ZERO, vec2(100.0, 0.0)).clip("a", Motion::new().turns("hand", spin));
    let (mut playback, tick) = (Playback::new(rig.build().unwrap().clip("a").unwrap()), Tick::new(0, 2));
    playback.advance(tick);
    assert_near(playback.at(Alpha::new(tick, 0.5)).pose().bone("hand").unwrap().end(), 0.0, 100.0);
}
