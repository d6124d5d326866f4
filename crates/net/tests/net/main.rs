//! Rollback play. Only `udp` has sockets, on the loopback interface; the rest play in memory.

// The tests name the engine as a game does.
extern crate self as truetick;

pub use truetick_core::*;
pub use truetick_net as net;

pub mod prelude {
    pub use truetick_core::prelude::*;
    pub use truetick_net::NetConfig;
}

mod agreeing;
mod in_time;
mod invitations;
mod lan;
mod latecomers;
mod leaving;
mod long_matches;
mod machines;
mod menus;
mod outside;
mod pacing;
mod privacy;
mod strangers;
mod tally;
mod thousand;
mod udp;
mod ui;
