//! What the player does, as logic sees it: one [`Input`] a tick.
//!
//! A [`Button`] is a [`Key`], a [`MouseButton`] or a [`PadButton`]. It changes at most once a tick, so no tap is lost
//! however short it is. [`Actions`] puts the game's own names on buttons and sticks, which the player can then rebind.
//!
//! ```
//! # use truetick_core as truetick;
//! use truetick::prelude::*;
//!
//! fn steer(ctx: &Context) -> (f32, bool) {
//!     let input = ctx.input();
//!     let run = input.axis(Key::Left, Key::Right) + input.pad(0).left_stick().x;
//!     (run, input.pressed(Key::Space) || input.pressed(PadButton::South))
//! }
//! ```

// A host pushes each event into a latch as a change. Before a tick, the latch applies to the last `Input` as many changes
// as one tick can show. A recording stores just those changes, and of the keyboard's only those that a `Witness` has heard
// logic ask about.

/// Declares an enum of buttons, and the list of its variants.
macro_rules! listed {
    ($(#[$doc:meta])* pub enum $name:ident { $($(#[$variant_doc:meta])* $variant:ident,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        #[allow(missing_docs)]
        pub enum $name {
            $($(#[$variant_doc])* $variant,)*
        }

        impl $name {
            pub(super) const ALL: &[Self] = &[$(Self::$variant),*];

            pub(super) fn all() -> impl Iterator<Item = Self> + Clone {
                Self::ALL.iter().copied()
            }
        }
    };
}

mod actions;
mod binding;
pub(crate) mod button;
mod change;
pub(crate) mod controls;
pub(crate) mod latch;
mod names;
pub(crate) mod packed;
mod pad;
mod pad_kind;
pub(crate) mod seats;
mod stamps;
mod state;
mod touch;
mod witness;

pub use actions::Actions;
pub use binding::{Binding, Scroll, Tilt};
pub(crate) use button::{ANY_KEY, PADS, is_key};
pub use button::{Button, Key, MouseButton, PadButton};
pub(crate) use change::Change;
pub(crate) use controls::Controls;
pub(crate) use latch::Latch;
pub(crate) use packed::{PackedInput, Sender};
pub use pad::{Pad, PadAxis};
pub use pad_kind::PadKind;
pub(crate) use seats::{PLAYERS, Seats};
pub(crate) use stamps::Offset;
pub use state::{Input, InputDevice};
pub use touch::Touch;
pub(crate) use witness::{Note, Origin, Witness};
