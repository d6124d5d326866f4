//! A game, and all that its logic can see and do.
//!
//! A game implements [`App`], and a [`Config`] says how it starts. Its logic sees the world only through its [`Context`],
//! which holds nothing that a recording could not. So [`Headless`] runs the same ticks as a window does.
//!
//! ```
//! # use truetick_core as truetick;
//! use truetick::prelude::*;
//!
//! #[derive(Clone)]
//! struct Dice(u32);
//!
//! impl App for Dice {
//!     fn init(_: &mut Context) -> AppResult<Self> {
//!         Ok(Self(0))
//!     }
//!     fn update(&mut self, ctx: &mut Context) -> AppResult {
//!         self.0 += ctx.rng().range(1..=6);
//!         Ok(())
//!     }
//!     fn render(&self, _: &mut Frame, _: Alpha) {}
//!     fn snapshot(&self) -> Option<Self> {
//!         Some(self.clone())
//!     }
//! }
//!
//! let mut game = Headless::<Dice>::new(Config::new("Dice"))?;
//! game.step(10)?;
//! let sum = game.app().0;
//! game.step(50)?;
//! game.seek(10)?;
//! assert_eq!(game.app().0, sum);
//! # Ok::<(), Error>(())
//! ```

// | part | lasts for | what it is |
// |---|---|---|
// | `simulation` | a run | the game and its context; it takes a tick's input and gives its effects |
// | `run` | from `init` to `cleanup` | a simulation with its replay, recording, saves and snapshots |
// | `session` | the process | the player's input, the clock, the GPU and the speakers |
// | `driver` | the process | the loop: a session, and one run after another |

mod app;
mod args;
mod capture;
mod check;
mod checksum;
mod config;
mod context;
pub(crate) mod crash;
mod cursor;
pub(crate) mod dev;
pub(crate) mod devices;
pub(crate) mod driver;
pub(crate) mod effects;
mod headless;
pub(crate) mod launch;
mod live_input;
mod loading;
mod mailbox;
mod messages;
pub(crate) mod network;
mod painter;
mod replay;
mod rewind;
mod rng;
mod rollback;
mod run;
mod run_recorder;
pub(crate) mod sandbox;
mod saves;
mod screenshot;
mod session;
mod setup;
mod simulation;
mod soundtrack;
mod state;
mod storage;
pub(crate) mod time_controls;
mod tree;
mod watch;

pub use app::App;
pub use checksum::Checksum;
pub use config::Config;
pub use context::{Context, Loading};
pub use cursor::Cursor;
pub use effects::Rumble;
pub use headless::{Headless, HeadlessOn};
pub use mailbox::Mailbox;
pub use rng::{RandomRange, Rng};
pub use screenshot::Screenshot;
