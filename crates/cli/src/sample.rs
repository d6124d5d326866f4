//! `truetick sample`: the poses of a timeline or a skeleton, one JSON line a frame.

mod skeleton;

use std::io::Write;

use clap::{Arg, ArgAction, ArgMatches, Command};
use serde_json::{Value, json};
use truetick::{Animation, Event};

use crate::failure::Failure;
use crate::input;

pub fn command() -> Command {
    Command::new("sample")
        .about("Prints the poses of a timeline or a skeleton, one JSON line a frame")
        .arg(input::arg("A timeline or a skeleton"))
        .args(input::timeline_args())
        .args(skeleton::args())
        .arg(Arg::new("json").long("json").action(ArgAction::SetTrue).help("Print JSON, as it does anyway"))
}

pub fn run(matches: &ArgMatches, out: &mut dyn Write) -> Result<(), Failure> {
    if skeleton::args().iter().any(|arg| matches.contains_id(arg.get_id().as_str())) || input::is_skeleton(matches)? {
        return skeleton::run(matches, out);
    }
    let timeline = input::load_timeline(matches)?;
    let mut events = timeline.events().iter().peekable();
    for frame in 0..timeline.frame_count() {
        let targets = timeline.sample(timeline.frame_start(frame)).to_json();
        let is_due =
            |event: &&Event| frame + 1 == timeline.frame_count() || event.time() < timeline.frame_start(frame + 1);
        let fired: Value = std::iter::from_fn(|| events.next_if(is_due)).map(event).collect();
        writeln!(out, r#"{{"frame":{frame},"targets":{targets},"events":{fired}}}"#)?;
    }
    Ok(())
}

pub fn event(event: &Event) -> Value {
    match event.payload() {
        Value::Null => json!({ "name": event.name() }),
        payload => json!({ "name": event.name(), "payload": payload }),
    }
}
