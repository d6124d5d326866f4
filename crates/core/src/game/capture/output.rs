//! What each kind of file does for a film.

use kira::Frame;

use crate::error::Error;
use crate::picture::Image;

pub(super) trait Output: Send {
    fn has_sound(&self) -> bool {
        true
    }

    /// All frames have the same size.
    fn add_frame(&mut self, frame: &Image) -> Result<(), Error>;

    fn add_sound(&mut self, samples: &[Frame]) -> Result<(), Error>;

    fn finish(self: Box<Self>) -> Result<(), Error>;
}
