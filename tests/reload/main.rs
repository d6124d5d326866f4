//! Hot reload, embedded assets and the viewer.

#[path = "../support/mod.rs"]
mod support;

mod drawing;
mod own_kinds;
mod playing;
mod saving;
mod shipping;
mod skeletons;
mod studio;
mod timelines;
mod window;
use test_support::desktop;
