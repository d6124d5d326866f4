//! What waiting rooms cost the server: `cargo bench --package truetick-online --features server`. It needs Linux.
//!
//! The callers are in the same process, so their memory counts too. They answer no pings, so the server drops the first if
//! opening all takes longer than it waits.

#![allow(clippy::disallowed_methods, clippy::disallowed_types, reason = "examples/clippy.toml is for games")]

#[allow(dead_code)]
#[path = "../tests/server/calls.rs"]
mod calls;

use std::time::Instant;

use calls::{Call, serve, settings};
use truetick_online::server::Settings;

fn resident_megabytes() -> f64 {
    let status = std::fs::read_to_string("/proc/self/status").unwrap();
    let line = status.lines().find_map(|line| line.strip_prefix("VmRSS:")).unwrap();
    line.trim().trim_end_matches(" kB").parse::<f64>().unwrap() * 1024.0 / 1e6
}

fn main() {
    let rooms: u16 = std::env::args().find_map(|arg| arg.parse().ok()).unwrap_or(1000);
    rlimit::increase_nofile_limit(3 * u64::from(rooms)).unwrap();
    let server = serve(Settings { rooms: rooms.into(), ..settings() });
    let (empty, started) = (resident_megabytes(), Instant::now());
    let open = |room: u16| Call::open(server, &format!("host={room:04X}"), room);
    let hosts = Vec::from_iter((0..rooms).map(|room| open(room).unwrap()));
    println!("{} rooms opened in {:.2?}", hosts.len(), started.elapsed());
    println!("the process has {:.1} MB; with no rooms it had {empty:.1} MB", resident_megabytes());
    println!("one more is told: {}", open(rooms).err().expect("a room has been dropped meanwhile"));
}
