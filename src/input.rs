//! What the player does, as logic sees it: one [`Input`] a tick.
//!
//! A host pushes each event into a latch as a change. Before a tick, the latch applies to the last `Input` as many
//! changes as one tick can show. A recording stores just those changes.

mod button;
mod change;
mod latch;
mod pad;
mod state;

#[cfg(any(feature = "gamepad", test))]
pub(crate) use button::PADS;
pub use button::{Button, Key, MouseButton, PadButton};
pub(crate) use change::Change;
pub(crate) use latch::Latch;
pub use pad::{Pad, PadAxis};
pub use state::Input;
