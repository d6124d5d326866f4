//! Runs a game: one tick driver, and two hosts for it, the window and [`Headless`].
//!
//! | part | lasts for | what it is |
//! |---|---|---|
//! | `simulation` | a run | the game and its context; it takes a tick's input and gives its effects |
//! | `run` | from `init` to `cleanup` | a simulation with its replay, recording, saves and snapshots |
//! | `session` | the process | the player's input, the clock, the GPU and the speakers |
//! | `driver` | the process | the loop: a session, and one run after another |

mod app;
mod args;
mod capture;
mod check;
mod checksum;
mod config;
mod context;
mod cursor;
mod driver;
mod effects;
mod headless;
mod live_input;
mod loading;
mod messages;
mod painter;
mod replay;
mod rewind;
mod rng;
#[cfg(feature = "net")]
mod rollback;
mod run;
mod run_recorder;
mod saves;
mod screenshot;
mod session;
mod setup;
mod simulation;
mod sound_output;
mod soundtrack;
mod start;
mod state;
mod time_controls;
mod window;

pub use app::App;
pub use checksum::Checksum;
pub use config::Config;
pub use context::{Context, Loading};
pub use cursor::Cursor;
pub use headless::Headless;
pub use rng::{RandomRange, Rng};
pub use screenshot::Screenshot;
pub use start::{run, run_with};
