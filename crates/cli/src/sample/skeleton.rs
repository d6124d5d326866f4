//! A skeleton's poses, as JSON.

use std::io::Write;

use clap::{Arg, ArgMatches};
use serde_json::{Map, Value, json};
use truetick::prelude::*;

use crate::failure::Failure;
use crate::input::{self, Input};
use crate::skeleton::Take;

pub fn args() -> [Arg; 3] {
    let seconds = |text: &str| {
        text.parse().ok().filter(|secs| (0.0..1e9).contains(secs)).map(Time::from_secs_f64).ok_or("give seconds from 0")
    };
    [
        input::armature_arg(),
        Arg::new("clip").long("clip").value_name("NAME").help("A skeleton's clip [default: its setup pose]"),
        Arg::new("time")
            .long("time")
            .value_name("SECONDS")
            .value_parser(seconds)
            .help("One moment of it [default: each frame]"),
    ]
}

pub fn run(matches: &ArgMatches, out: &mut dyn Write) -> Result<(), Failure> {
    let Input::Skeleton(skeleton) = input::choose_armature(input::load_to_read(matches)?, matches)? else {
        return Err(Failure::Call("--clip and --time are for a skeleton".into()));
    };
    let take = Take::new(&skeleton, matches.get_one::<String>("clip").map(String::as_str))?;
    if let Some(&time) = matches.get_one::<Time>("time") {
        let loops = take.style().is_some_and(|style| style.looping() == Looping::Loop) && take.length() > Time::ZERO;
        return Ok(writeln!(out, "{}", pose(&take, if loops { time.wrapped(take.length()) } else { time }))?);
    }
    (0..take.frame_count()).try_for_each(|index| Ok(writeln!(out, "{}", pose(&take, take.frame_start(index)))?))
}

fn pose(take: &Take, time: Time) -> Value {
    let pose = take.sample(time).pose();
    let bones: Map<String, Value> =
        pose.bones().map(|bone| (bone.name.into(), numbers(bone.transform.to_cols_array()))).collect();
    let mut slots = Vec::new();
    pose.for_each_slot(|slot| {
        let vertices = numbers(slot.vertices.iter().flat_map(Vec2::to_array));
        slots.push(json!({ "name": slot.name(), "attachment": slot.attachment, "color": numbers(slot.color.to_array()), "vertices": vertices }));
    });
    let clip = take.clip.as_ref().map(SkeletonClip::name);
    json!({ "armature": take.skeleton.name(), "clip": clip, "time": time.as_secs_f64(), "bones": bones, "slots": slots })
}

/// To four decimal places, past which an `f32` has only noise.
fn numbers(numbers: impl IntoIterator<Item = f32>) -> Value {
    numbers.into_iter().map(|number| (f64::from(number) * 1e4).round() / 1e4 + 0.0).collect()
}
