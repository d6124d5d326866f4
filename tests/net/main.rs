//! Rollback play. Only `udp` and `window` have sockets, on the loopback interface; the rest play in memory.

mod agreeing;
#[path = "../support/desktop.rs"]
mod desktop;
mod game;
mod lan;
mod leaving;
mod long_matches;
mod machines;
mod menus;
mod privacy;
mod strangers;
#[path = "../support/mod.rs"]
mod support;
mod udp;
mod window;
