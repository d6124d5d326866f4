//! `truetick serve`: the signalling server of online matches, with the game's page beside it.

use std::io::Write;
use std::net::SocketAddr;
use std::path::PathBuf;

use clap::{Arg, ArgAction, ArgMatches, Command, value_parser};
use truetick_online::server::{Server, Settings};

use crate::failure::Failure;

/// It is no flag, since every user of a machine can read a command line.
const SECRET_VARIABLE: &str = "TRUETICK_TURN_SECRET";

pub fn command() -> Command {
    let valued = |name: &'static str, value: &'static str, help: &'static str| {
        Arg::new(name).long(name).value_name(value).help(help)
    };
    Command::new("serve")
        .about("Brings the players of online matches together, and serves the game's page")
        .after_help(format!("A TURN server's secret is read from {SECRET_VARIABLE}."))
        .arg(
            Arg::new("site")
                .value_name("SITE")
                .value_parser(value_parser!(PathBuf))
                .help("A folder from `truetick web`"),
        )
        .arg(
            valued("listen", "ADDRESS:PORT", "Where to listen")
                .value_parser(value_parser!(SocketAddr))
                .default_value("127.0.0.1:8000"),
        )
        .arg(
            valued("ice", "URL", "A STUN or TURN server for the players, such as stun:example.com:3478")
                .action(ArgAction::Append),
        )
        .arg(
            valued("rooms", "N", "The most matches at once")
                .value_parser(value_parser!(u32).range(1..))
                .default_value("1000"),
        )
        .arg(
            Arg::new("behind-proxy")
                .long("behind-proxy")
                .action(ArgAction::SetTrue)
                .help("Take players' addresses from X-Forwarded-For"),
        )
}

pub fn run(matches: &ArgMatches, out: &mut dyn Write) -> Result<(), Failure> {
    let settings = Settings {
        address: *matches.get_one("listen").expect("it has a default"),
        site: matches.get_one("site").cloned(),
        ice_urls: matches.get_many("ice").unwrap_or_default().cloned().collect(),
        turn_secret: std::env::var(SECRET_VARIABLE).ok(),
        rooms: *matches.get_one::<u32>("rooms").expect("it has a default") as usize,
        is_behind_proxy: matches.get_flag("behind-proxy"),
    };
    // Each connection may also have a file open.
    let files = 2 * settings.connections() as u64;
    if rlimit::increase_nofile_limit(files).is_ok_and(|allowed| allowed < files) {
        log::warn!("the system allows fewer than {files} open files, so the server may fill up early");
    }
    let server = Server::bind(settings).map_err(|cause| Failure::Call(cause.to_string()))?;
    let address = server.address()?;
    writeln!(out, "Serving at http://{address}/. A game hosts with --host ws://{address}")?;
    out.flush()?;
    Ok(server.run()?)
}
