//! Runs a game: one tick driver, and two hosts for it, the window and [`Headless`].
//!
//! The loop itself is in `driver.rs`.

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
mod feed;
mod headless;
mod loading;
mod messages;
mod painter;
mod past;
mod rng;
mod run;
mod saves;
mod screenshot;
mod snapshot;
mod sound_output;
mod soundtrack;
mod state;
mod tape;
mod time_controls;
mod window;

pub use app::App;
pub use checksum::Checksum;
pub use config::Config;
pub use context::{Context, Loading};
pub use cursor::Cursor;
pub use headless::Headless;
pub use rng::{RandomRange, Rng};
pub use run::{run, run_with};
pub use screenshot::Screenshot;
