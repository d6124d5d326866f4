//! The flags that every game has.

use std::ffi::OsString;
use std::path::PathBuf;

use clap::error::ErrorKind;
use clap::{Arg, ArgAction, ArgMatches, Command, value_parser};
use glam::UVec2;

use super::config::{Args, Config, Role};
use crate::error::Error;
use crate::input::PLAYERS;
use crate::platform::IS_BROWSER;

/// Stands for `{` in the game's own words while clap lays the help out, since clap takes `{n}` for a line break.
const BRACE: &str = "\u{e000}";

/// Applies the flags to `config`, and checks the result. If they ask for help, it returns that text.
pub(super) fn read(config: &mut Config, of_process: fn() -> Vec<OsString>) -> Result<Option<String>, Error> {
    let args: Vec<OsString> = match std::mem::take(&mut config.args) {
        Args::None => Vec::new(),
        Args::OfProcess => of_process(),
        Args::Given(args) => args,
    };
    let command = command(config)?;
    // Sites add to an address what they like.
    let args = if config.ignore_unknown_flags || IS_BROWSER { known_only(args, &command) } else { args };
    let mut flags = match command.try_get_matches_from(args) {
        Ok(flags) => flags,
        Err(help) if help.kind() == ErrorKind::DisplayHelp => {
            return Ok(Some(help.to_string().replace(BRACE, "{")));
        }
        Err(wrong) => {
            return Err(Error::Usage { cause: wrong.to_string().trim_start_matches("error: ").trim_end().into() });
        }
    };
    config.launch.headless = flags.get_flag("headless");
    config.vsync &= !flags.get_flag("no-vsync");
    config.launch.ticks = flags.remove_one("ticks");
    config.launch.screenshot = flags.remove_one("screenshot");
    config.launch.record = flags.remove_one("record").or(config.launch.record.take());
    config.launch.replay = flags.remove_one("replay").or(config.launch.replay.take());
    config.seed = flags.remove_one("seed").or(config.seed);
    config.max_fps = flags.remove_one("max-fps").or(config.max_fps);
    read_capture(config, &mut flags)?;
    read_time_travel(config, &mut flags)?;
    config.launch.explore = flags.remove_one("explore").map(|ticks| (ticks, flags.remove_one("explore-dir")));
    for option in &mut config.options {
        if let Some(value) = flags.remove_one(&option.name) {
            option.value = value;
        }
    }
    let has_end = config.launch.ticks.is_some() || config.launch.replay.is_some() || config.launch.explore.is_some();
    if config.launch.headless && !has_end {
        return Err(Error::Usage {
            cause: "--headless needs --ticks N or --replay FILE, or it would never end".into(),
        });
    }
    config.check()?;
    Ok(None)
}

/// The flags that `command` has, with their values.
fn known_only(args: Vec<OsString>, command: &Command) -> Vec<OsString> {
    // A launcher's `-w 1280 -h 720` asks for no help.
    let is_alone = args.len() == 1;
    let (mut known, mut args) = (Vec::new(), args.into_iter());
    while let Some(arg) = args.next() {
        let text = arg.to_string_lossy().into_owned();
        let name = text.strip_prefix("--").and_then(|rest| rest.split('=').next());
        match command.get_arguments().find(|flag| flag.get_long() == name) {
            Some(flag) if flag.get_action().takes_values() && !text.contains('=') => {
                known.push(arg);
                known.extend(args.next());
            }
            Some(_) => known.push(arg),
            None if text == "--help" || (text == "-h" && is_alone) => known.push(arg),
            None => log::warn!("{text} is no flag of this game, and is ignored"),
        }
    }
    known
}

fn read_capture(config: &mut Config, flags: &mut ArgMatches) -> Result<(), Error> {
    let capture = &mut config.launch.capture;
    capture.path = flags.remove_one("capture").or(capture.path.take());
    let mut settings = ["capture-size", "capture-fps", "capture-blur"].into_iter();
    if let Some(name) = settings.find(|name| capture.path.is_none() && flags.contains_id(name)) {
        return Err(Error::Usage { cause: format!("--{name} needs --capture") });
    }
    capture.size = flags.remove_one("capture-size").or(capture.size);
    capture.fps = flags.remove_one("capture-fps").or(capture.fps);
    capture.blur = flags.remove_one("capture-blur").or(capture.blur);
    Ok(())
}

fn parse_size(text: &str) -> Result<UVec2, &'static str> {
    let sides = text.split_once(['x', 'X', '×']);
    let size = sides.and_then(|(width, height)| Some(UVec2::new(width.parse().ok()?, height.parse().ok()?)));
    size.ok_or("write it as WIDTHxHEIGHT, such as 1920x1080")
}

fn read_time_travel(config: &mut Config, flags: &mut ArgMatches) -> Result<(), Error> {
    let refuse = |cause: &str| Err(Error::Usage { cause: cause.into() });
    config.launch.seek = flags.remove_one("seek");
    config.launch.tolerates_differences = flags.get_flag("no-verify");
    config.launch.dump_state = flags.remove_one("dump-state");
    config.launch.breakpoint = flags.remove_one("break");
    config.launch.checks_determinism = flags.get_flag("check");
    if ["host", "join", "spectate"].iter().filter(|name| flags.contains_id(name)).count() > 1 {
        return refuse("--host, --join and --spectate cannot go together");
    }
    if flags.contains_id("players") && !flags.contains_id("host") {
        return refuse("--players needs --host");
    }
    config.launch.role = read_role(flags, config.seats.count);
    if config.launch.seek.is_some() && config.launch.replay.is_none() {
        return refuse("--seek needs --replay");
    }
    if config.launch.role.is_some() && config.launch.breakpoint.is_some() {
        return refuse("a match cannot pause for --break; record it, and then replay that");
    }
    if config.launch.role.is_some() && (config.launch.replay.is_some() || config.launch.checks_determinism) {
        return refuse("a match cannot have --replay or --check; record it, and then replay that with --check");
    }
    Ok(())
}

/// A host waits for as many players as the game has `seats`, unless a flag says otherwise.
fn read_role(flags: &mut ArgMatches, seats: usize) -> Option<Role> {
    if let Some(address) = flags.remove_one("host") {
        let players = flags.remove_one::<u8>("players").map_or(seats.max(2), usize::from);
        return Some(Role::Host { address, players: players.into() });
    }
    let is_spectator = flags.contains_id("spectate");
    let invitation = flags.remove_one(if is_spectator { "spectate" } else { "join" })?;
    Some(Role::Join { invitation, is_spectator })
}

fn command(config: &Config) -> Result<Command, Error> {
    let switch =
        |name: &'static str, help: &'static str| Arg::new(name).long(name).help(help).action(ArgAction::SetTrue);
    let valued = |name: &'static str, value: &'static str, help: &'static str| {
        Arg::new(name).long(name).value_name(value).help(help)
    };
    let file = |name, value, help| valued(name, value, help).value_parser(value_parser!(PathBuf));
    let ours = [
        switch("headless", "Run with no window; needs --ticks or --replay"),
        valued("ticks", "N", "Quit after N ticks").value_parser(value_parser!(u64)),
        file("screenshot", "FILE.png", "Save the canvas after the last tick"),
        file("capture", "FILE", "Save the run as a film: .gif, numbered .png, or .mp4, .mkv, .mov or .webm"),
        valued("capture-size", "WxH", "The film's size").value_parser(parse_size),
        valued("capture-fps", "N", "The film's frames a second").value_parser(value_parser!(f64)),
        valued("capture-blur", "N", "Average N pictures into each frame").value_parser(value_parser!(u32)),
        valued("seed", "N", "The random seed").value_parser(value_parser!(u64)),
        file("record", "FILE", "Save the run, to replay it"),
        file("replay", "FILE", "Play a recorded run again"),
        valued("max-fps", "N", "Draw at most N frames a second").value_parser(value_parser!(u32)),
        switch("no-vsync", "Do not wait for the display"),
        valued("seek", "N", "Start a replay at tick N").value_parser(value_parser!(u64)),
        switch("check", "Run every tick three times, and fail if they differ"),
        switch("no-verify", "Go on with a replay past a checksum that differs"),
        file("dump-state", "FILE.json", "Save the game's state after the last tick"),
        valued("break", "PATH", "Pause when this field of the state changes, such as enemies[3].health"),
        valued("explore", "TICKS", "Let the engine play that many ticks, and report the faults that it finds")
            .value_parser(value_parser!(u64))
            .conflicts_with_all([
                "ticks",
                "screenshot",
                "capture",
                "record",
                "seek",
                "dump-state",
                "break",
                "host",
                "join",
                "spectate",
            ]),
        file("explore-dir", "FOLDER", "A new folder for that report").requires("explore"),
        valued("host", "ADDRESS", "Host a match at ADDRESS:PORT, or through the server at ws://ADDRESS"),
        valued("join", "INVITATION", "Join a match, or come back to it"),
        valued("spectate", "INVITATION", "Watch a match"),
        valued("players", "N", "How many machines the host waits for, itself included")
            .value_parser(value_parser!(u8).range(2..=PLAYERS as i64)),
    ];
    let program = std::env::args_os().next().map(PathBuf::from);
    let program = program.as_deref().and_then(|path| path.file_name()).unwrap_or_default().to_string_lossy();
    let title = config.game.title.replace('{', BRACE);
    let mut command = Command::new(program.into_owned()).about(title).no_binary_name(true).args_override_self(true);
    for option in &config.options {
        let name = &option.name;
        let is_word = name.starts_with(char::is_alphanumeric) && !name.contains(['=', ' ']);
        if !is_word || name == "help" || ours.iter().any(|flag| flag.get_id() == name.as_str()) {
            return Err(Error::invalid(format!(
                "\"{name}\" cannot name an option: give a word without dashes in front that no other flag has"
            )));
        }
        let flag = Arg::new(name.clone()).long(name.clone()).value_name("VALUE").allow_negative_numbers(true);
        let default = if option.value.is_empty() { "\"\"" } else { &option.value };
        command = command.arg(flag.help(format!("{} [default: {default}]", option.help).replace('{', BRACE)));
    }
    Ok(command.args(ours))
}
