//! `truetick render`: one frame as a PNG, or an animation as a film.

mod map;
mod sheet;
mod skeleton;
mod timeline;

use std::io::Write;
use std::path::{Path, PathBuf};

use clap::{Arg, ArgMatches, Command, value_parser};
use truetick::Rect;

use crate::failure::Failure;
use crate::input::{self, Input};

/// What the arguments ask for.
struct Request<'a> {
    out: &'a Path,
    is_gif: bool,
    is_video: bool,
    frame: Option<usize>,
    clip: Option<&'a str>,
    width: Option<u32>,
    area: Option<Rect>,
    fps: Option<f64>,
    blur: Option<u32>,
}

impl Request<'_> {
    /// The one frame to save, of those from 0 to `last`, or `None` for all of them.
    fn still(&self, last: usize) -> Result<Option<usize>, Failure> {
        let cause = match self.frame {
            Some(index) if index > last => format!("there is no frame {index}: the frames are 0 to {last}"),
            None if !self.is_gif && last == 0 => return Ok(Some(0)),
            None if !self.is_gif => format!("a PNG holds one frame: add --frame with 0 to {last}, or save a GIF"),
            frame => return Ok(frame),
        };
        Err(Failure::Call(cause))
    }
}

pub fn command() -> Command {
    let out = Arg::new("out").long("out").short('o').value_name("OUT").required(true);
    let frame = Arg::new("frame").long("frame").value_name("N").value_parser(value_parser!(usize));
    let width = Arg::new("width").long("width").value_name("PIXELS").value_parser(value_parser!(u32).range(1..=8192));
    let area =
        Arg::new("area").long("area").value_name("X,Y,W,H").allow_hyphen_values(true).value_parser(map::parse_area);
    let fps = Arg::new("fps").long("fps").value_name("N").value_parser(value_parser!(f64)).conflicts_with("frame");
    let blur = Arg::new("blur").long("blur").value_name("N").value_parser(value_parser!(u32)).conflicts_with("frame");
    Command::new("render")
        .about("Saves one frame as a PNG, an animation as a GIF, or a timeline as a film with sound")
        .arg(input::arg("A sheet, an image, a timeline, a skeleton or a map"))
        .args(input::timeline_args())
        .arg(
            out.value_parser(value_parser!(PathBuf))
                .help("The file to write: .png or .gif, or .mp4, .mkv, .mov or .webm"),
        )
        .arg(frame.allow_negative_numbers(true).help("The frame to save, from 0; with --clip, counted in the clip"))
        .arg(
            Arg::new("clip")
                .long("clip")
                .value_name("NAME")
                .help("The clip to save [default: every frame; a skeleton's setup pose]"),
        )
        .arg(width.help("The width of a timeline's picture, which is 16:9 [default: 1280], or of a skeleton's"))
        .arg(fps.help("The frames a second of a timeline's film [default: 60; in a GIF, the timeline's own]"))
        .arg(blur.help("Average N pictures into each frame of a timeline's film"))
        .args([input::level_arg(), input::armature_arg()])
        .arg(area.help("The pixels of a map to save [default: all of it]"))
}

pub fn run(matches: &ArgMatches, _: &mut dyn Write) -> Result<(), Failure> {
    let out = matches.get_one::<PathBuf>("out").expect("clap requires it");
    let ends_in = |ending: &str| out.extension().is_some_and(|found| found.eq_ignore_ascii_case(ending));
    let is_video = ["mp4", "mkv", "mov", "webm"].into_iter().any(ends_in);
    if !ends_in("png") && !ends_in("gif") && !is_video {
        let cause = "the name must end in .png or .gif, or for a timeline in .mp4, .mkv, .mov or .webm";
        return Err(Failure::Call(format!("--out {}: {cause}", out.display())));
    }
    input::refuse_to_replace([input::path(matches)], out)?;
    let (frame, clip) = (matches.get_one("frame").copied(), matches.get_one::<String>("clip").map(String::as_str));
    let (width, area) = (matches.get_one("width").copied(), matches.get_one("area").copied());
    let (fps, blur) = (matches.get_one("fps").copied(), matches.get_one("blur").copied());
    let request = Request { out, is_gif: ends_in("gif"), is_video, frame, clip, width, area, fps, blur };
    match input::choose_armature(input::choose_level(input::load(matches)?, matches)?, matches)? {
        Input::Map(_) | Input::Sheet(_) | Input::Skeleton(_) if is_video || fps.is_some() || blur.is_some() => {
            Err(Failure::Call("a video, --fps and --blur are for a timeline".into()))
        }
        Input::Map(found) => map::render(found, &request),
        _ if area.is_some() => Err(Failure::Call("--area is for a map".into())),
        Input::Sheet(found) => sheet::render(&found, &request),
        Input::Skeleton(found) => skeleton::render(&found, &request),
        Input::Timeline(found) => timeline::render(&found, &request),
    }
}
