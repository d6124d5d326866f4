//! The widgets that come with it.

mod containers;
mod field;
mod keyboard;
mod rebind;
mod slots;
mod values;
