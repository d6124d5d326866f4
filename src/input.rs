//! Buttons, and the latch that turns events into one `Input` a tick.
