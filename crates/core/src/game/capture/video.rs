//! A film as a video, through the user's `ffmpeg`. One run of it packs the pictures as they come, and a second adds the sound.
//!
//! It works inside the workshop, so no name that the user gave is among its arguments.

use std::fs::File;
use std::io::{self, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};

use kira::Frame;

use super::output::Output;
use super::workshop::{SOUND, Workshop};
use crate::error::Error;
use crate::picture::Image;

const LOG: &str = "ffmpeg.log";
/// What is clear turns black, as in a window. Players need even sides, 4:2:0 and to be told the colours.
const PICTURE_OPTIONS: &str = "-vf premultiply=inplace=1,pad=ceil(iw/2)*2:ceil(ih/2)*2,scale=out_color_matrix=bt709 \
    -pix_fmt yuv420p -colorspace bt709 -color_primaries bt709 -color_trc iec61966-2-1 -crf 18";

pub(super) struct Video {
    /// It starts with the first frame, which gives the size.
    packer: Option<Child>,
    workshop: Workshop,
    ending: String,
    fps: f64,
}

impl Video {
    pub(super) fn new(path: &Path, ending: String, fps: f64) -> Result<Self, Error> {
        let video = Self { packer: None, workshop: Workshop::new(path)?, ending, fps };
        // Without it, the game need not start.
        video.wait(video.spawn("-version")?)?;
        Ok(video)
    }

    fn spawn(&self, arguments: &str) -> Result<Child, Error> {
        let film = &self.workshop.film;
        let log = File::create(self.workshop.path().join(LOG)).map_err(|source| Error::io(film, source))?;
        let mut command = Command::new("ffmpeg");
        command.args(["-nostdin", "-loglevel", "error"]).args(arguments.split_whitespace());
        command.current_dir(self.workshop.path()).stdin(Stdio::piped()).stdout(Stdio::null()).stderr(log);
        // Ctrl+C ends the game, which then completes its film. So it must not reach ffmpeg.
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        // This is CREATE_NO_WINDOW, which gives it a console of its own.
        #[cfg(windows)]
        std::os::windows::process::CommandExt::creation_flags(&mut command, 0x0800_0000);
        command.spawn().map_err(|source| match source.kind() {
            io::ErrorKind::NotFound => self.failure(
                "a video needs ffmpeg, which is not on the PATH; install it, or give a name that ends in .png or .gif",
            ),
            _ => self.failure(&format!("ffmpeg does not start: {source}")),
        })
    }

    fn wait(&self, mut ffmpeg: Child) -> Result<(), Error> {
        let status = ffmpeg.wait().map_err(|source| Error::io(&self.workshop.film, source))?;
        if status.success() {
            return Ok(());
        }
        let log = std::fs::read(self.workshop.path().join(LOG)).unwrap_or_default();
        Err(self.failure(&format!("ffmpeg failed ({status}): {}", String::from_utf8_lossy(&log).trim())))
    }

    fn failure(&self, cause: &str) -> Error {
        Error::io(&self.workshop.film, io::Error::other(cause))
    }
}

impl Output for Video {
    fn add_frame(&mut self, frame: &Image) -> Result<(), Error> {
        let mut packer = match self.packer.take() {
            Some(packer) => packer,
            None => {
                let (width, height, Self { fps, ending, .. }) = (frame.width(), frame.height(), &self);
                let input =
                    format!("-f rawvideo -pixel_format rgba -video_size {width}x{height} -framerate {fps} -i -");
                self.spawn(&format!("{input} {PICTURE_OPTIONS} pictures.{ending}"))?
            }
        };
        if let Some(Err(source)) = packer.stdin.as_mut().map(|pipe| pipe.write_all(frame.rgba())) {
            self.wait(packer)?;
            return Err(Error::io(&self.workshop.film, source));
        }
        self.packer = Some(packer);
        Ok(())
    }

    fn add_sound(&mut self, samples: &[Frame]) -> Result<(), Error> {
        self.workshop.add_sound(samples)
    }

    fn finish(mut self: Box<Self>) -> Result<(), Error> {
        let packer = self.packer.take().ok_or_else(|| Error::invalid("a film needs at least one frame"))?;
        self.wait(packer)?;
        self.workshop.finish_sound()?;
        let ending = &self.ending;
        self.wait(self.spawn(&format!("-i pictures.{ending} -i {SOUND} -c:v copy -b:a 192k film.{ending}"))?)?;
        self.workshop.deliver(&format!("film.{ending}"), &self.workshop.film)
    }
}

impl Drop for Video {
    fn drop(&mut self) {
        if let Some(mut packer) = self.packer.take() {
            let _ = packer.kill();
            let _ = packer.wait();
        }
    }
}
