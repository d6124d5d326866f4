//! What the tests of all crates share, with scenes that draw on this machine's GPU.
#![allow(dead_code)]

pub use test_support::*;
use truetick::prelude::*;

pub fn scene<S: 'static>(
    config: Config,
    state: S,
    update: fn(&mut S, &mut Context),
    render: fn(&S, &mut Frame, Alpha),
) -> Headless<Scene<S>> {
    scene_on(config, state, update, render)
}
