//! `truetick sample`: a timeline's pose and events, one JSON line a frame.

use std::io::Write;

use clap::{ArgMatches, Command};
use serde_json::{Value, json};
use truetick::{Animation, Event};

use crate::failure::Failure;
use crate::input;

pub fn command() -> Command {
    Command::new("sample")
        .about("Prints a timeline's pose and events, one JSON line a frame")
        .arg(input::arg("A timeline"))
        .args(input::timeline_args())
}

pub fn run(matches: &ArgMatches, out: &mut dyn Write) -> Result<(), Failure> {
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
