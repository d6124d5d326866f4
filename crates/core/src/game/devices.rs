//! What a host lends the loop: a GPU, speakers and a network.

use std::sync::Arc;

use glam::UVec2;

use super::network::Network;
use crate::audio::speakers::{Player, SoundDevice};
use crate::draw::{Backend, DrawList, FrameStats};
use crate::error::Error;
use crate::picture::Image;
use crate::platform::Instant;

/// The devices of a machine. The loop touches each only when a game first needs it.
pub trait Devices: 'static {
    /// What draws its frames.
    type Renderer: Renderer;

    /// A renderer that has not connected to anything yet.
    fn renderer(backend: Backend, pixel_art: bool) -> Self::Renderer;

    /// Opens the speakers. A game with no window never does.
    fn speakers(player: Player) -> Box<dyn SoundDevice>;

    /// What matches are played over, unless the game names another network.
    fn network() -> Option<Arc<dyn Network>>;
}

/// Draws draw lists. These calls are for pictures with no window; a host shows a window's frames by calls of its own.
pub trait Renderer: 'static {
    /// Connects to a device, unless it has one.
    fn connect(&mut self) -> Result<(), Error>;

    /// Lets go of a device that has failed, and tells why it did.
    fn take_failure(&mut self) -> Option<Error>;

    /// Draws a picture of that `size`, and keeps it. `started` is when the frame's `render` began.
    fn draw(&mut self, list: &DrawList, size: UVec2, started: Instant) -> Result<FrameStats, Error>;

    /// Reads back the picture that it drew last.
    fn read(&mut self, size: UVec2) -> Result<Image, Error>;

    /// Calls `found` with the revision of each target whose pixels it has.
    fn filled_targets(&self, found: &mut dyn FnMut(u64));

    /// Makes every target blank.
    fn wipe_targets(&mut self);

    /// Does what a driver's reset does, to show that a game survives it.
    fn lose_device(&mut self);
}

/// A machine with no GPU, no speakers and no network, for tests of logic.
///
/// Drawing runs the game's `render`, and counts the calls and the quads of its draw list. There is no picture to read.
#[derive(Clone, Copy, Debug, Default)]
pub struct NoDevices;

impl Devices for NoDevices {
    type Renderer = Self;

    fn renderer(_: Backend, _: bool) -> Self {
        Self
    }

    fn speakers(_: Player) -> Box<dyn SoundDevice> {
        Box::new(Self)
    }

    fn network() -> Option<Arc<dyn Network>> {
        None
    }
}

impl SoundDevice for NoDevices {}

impl Renderer for NoDevices {
    fn connect(&mut self) -> Result<(), Error> {
        Ok(())
    }

    fn take_failure(&mut self) -> Option<Error> {
        None
    }

    fn draw(&mut self, list: &DrawList, _: UVec2, started: Instant) -> Result<FrameStats, Error> {
        let retained: usize = list.retained.iter().map(|draw| draw.sprites.instances().alive).sum();
        let quads = list.quads.len() + retained;
        let draw_calls = list.calls.len() as u32;
        Ok(FrameStats { draw_calls, quads: quads as u64, cpu_time: started.elapsed(), ..FrameStats::default() })
    }

    fn read(&mut self, _: UVec2) -> Result<Image, Error> {
        Err(Error::graphics("the core alone has no GPU; for a picture, use truetick's own Headless"))
    }

    fn filled_targets(&self, _: &mut dyn FnMut(u64)) {}

    fn wipe_targets(&mut self) {}

    fn lose_device(&mut self) {}
}
