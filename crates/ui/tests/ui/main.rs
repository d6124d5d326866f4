//! Menus, played with each device and with no window.

mod devices;
mod exact;
mod fields;
mod focus;
mod generated;
mod layout;
mod readers;
mod rig;
mod themes;
mod touch_controls;

#[global_allocator]
static HEAP: test_support::heap::Counting = test_support::heap::Counting;
