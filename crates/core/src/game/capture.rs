//! A run as a film. Its frames are taken by game time, so it plays at the right speed however fast the run went.

mod exposure;
mod gif;
mod numbered;
mod output;
mod progress;
mod video;
mod workshop;

use std::path::Path;

use glam::UVec2;

use self::exposure::Exposure;
use self::gif::Gif;
use self::numbered::Numbered;
use self::output::Output;
use self::progress::Progress;
use self::video::Video;
use super::{Config, Context};
use crate::audio::Mixdown;
use crate::error::Error;
use crate::picture::Image;
use crate::platform::IS_BROWSER;
use crate::time::{Alpha, Time};

/// A GIF counts hundredths of a second, so these frames are evenly spaced in it.
const GIF_FPS: f64 = 25.0;
const FPS: f64 = 60.0;
const SAMPLE_RATE: u32 = 48_000;

pub(super) struct Capture {
    output: Box<dyn Output>,
    fps: f64,
    /// The first frame gives it, unless the game has.
    size: Option<UVec2>,
    /// How many pictures are averaged into one frame.
    blur: u32,
    exposure: Exposure,
    /// The game time that the film last jumped to, and how many pictures it has taken since.
    origin: Time,
    pictures: u64,
    /// How many frames and how many samples of sound it has in all.
    frames: u64,
    samples: u64,
    progress: Progress,
}

impl Capture {
    /// With it comes the mix that the game's sounds must be sent to, if the film has sound.
    pub(super) fn start(config: &Config) -> Result<(Option<Self>, Option<Mixdown>), Error> {
        let options = &config.launch.capture;
        let Some(path) = &options.path else { return Ok((None, None)) };
        if IS_BROWSER {
            return Err(Error::invalid("a browser cannot capture a film; record the run, and replay it on a desktop"));
        }
        let (output, fps) = open_output(path, options.fps)?;
        let mix = output.has_sound().then(|| Mixdown::new(SAMPLE_RATE));
        let capture = Self {
            output,
            fps,
            size: options.size,
            blur: options.blur.unwrap_or(1),
            exposure: Exposure::default(),
            origin: Time::ZERO,
            pictures: 0,
            frames: 0,
            samples: 0,
            progress: Progress::new(path),
        };
        Ok((Some(capture), mix))
    }

    /// Takes the pictures that lie inside the tick that has just run. The film is to end after `last_tick` ticks.
    pub(super) fn add_tick(
        &mut self,
        ctx: &Context,
        last_tick: Option<u64>,
        mut mix: Option<&mut Mixdown>,
        mut picture: impl FnMut(Alpha, UVec2) -> Result<Image, Error>,
    ) -> Result<(), Error> {
        let size = *self.size.get_or_insert(ctx.setup.size);
        while self.next_picture_time() < ctx.time() {
            // All the sound calls before a picture's time have been made by now.
            if self.exposure.is_empty() {
                self.mix_frames_so_far(mix.as_deref_mut())?;
            }
            let before_end = ctx.time() - self.next_picture_time();
            let fraction = 1.0 - before_end.as_secs_f64() / ctx.tick().dt().as_secs_f64();
            self.exposure.add(picture(Alpha::new(ctx.tick(), fraction as f32), size)?);
            self.pictures += 1;
            if self.pictures.is_multiple_of(self.blur.into()) {
                self.end_frame()?;
            }
        }
        self.progress.show(self.frames, ctx.state.ticks, last_tick);
        Ok(())
    }

    /// The game has jumped to that `time`, and the film goes on from there.
    pub(super) fn go_to(&mut self, time: Time, mut mix: Option<&mut Mixdown>) -> Result<(), Error> {
        self.end_frame()?;
        self.mix_frames_so_far(mix.as_deref_mut())?;
        if let Some(mix) = mix {
            mix.go_to(time);
        }
        self.origin = time;
        self.pictures = 0;
        Ok(())
    }

    pub(super) fn finish(mut self, mut mix: Option<Mixdown>) -> Result<(), Error> {
        self.end_frame()?;
        self.mix_frames_so_far(mix.as_mut())?;
        if let Some(mix) = mix {
            let mut rest = Vec::new();
            mix.finish(&mut rest);
            self.output.add_sound(&rest)?;
        }
        self.output.finish()
    }

    fn next_picture_time(&self) -> Time {
        self.origin + Time::from_secs_f64(self.pictures as f64 / (self.fps * f64::from(self.blur)))
    }

    fn end_frame(&mut self) -> Result<(), Error> {
        let Some(frame) = self.exposure.take()? else { return Ok(()) };
        self.frames += 1;
        self.output.add_frame(&frame)
    }

    /// Makes the sound as long as the pictures are.
    fn mix_frames_so_far(&mut self, mix: Option<&mut Mixdown>) -> Result<(), Error> {
        let Some(mix) = mix else { return Ok(()) };
        let wanted = (self.frames as f64 * f64::from(SAMPLE_RATE) / self.fps).round() as u64;
        let mut samples = Vec::new();
        mix.render((wanted - self.samples) as usize, &mut samples);
        self.samples = wanted;
        self.output.add_sound(&samples)
    }
}

/// The kind that the name's ending asks for, and its frames a second.
fn open_output(path: &Path, fps: Option<f64>) -> Result<(Box<dyn Output>, f64), Error> {
    let ending = path.extension().map_or("gif".into(), |ending| ending.to_string_lossy().to_ascii_lowercase());
    let fps = fps.unwrap_or(if ending == "gif" { GIF_FPS } else { FPS });
    let output: Box<dyn Output> = match ending.as_str() {
        "gif" => Box::new(Gif::new(path, fps)?),
        "png" => Box::new(Numbered::new(path)?),
        "mp4" | "mkv" | "mov" | "webm" => Box::new(Video::new(path, ending, fps)?),
        _ => {
            let cause = "the name of a film must end in .gif, .png, .mp4, .mkv, .mov or .webm";
            return Err(Error::invalid(format!("{}: {cause}", path.display())));
        }
    };
    Ok((output, fps))
}
