//! A timeline's frames as pictures, drawn as a game would draw them.

use truetick::GifWriter;
use truetick::prelude::*;

use super::Request;
use crate::failure::Failure;
use crate::progress;

/// The screen that a timeline is drawn for.
const STAGE: (u32, u32) = (1280, 720);
/// A film ends with a whole tick, so its ticks are short.
const TICK_RATE: u32 = 1200;

#[derive(Default)]
struct Still(Pose);

impl App for Still {
    fn init(_: &mut Context) -> AppResult<Self> {
        Ok(Self::default())
    }

    fn update(&mut self, _: &mut Context) -> AppResult {
        Ok(())
    }

    fn render(&self, frame: &mut Frame, _: Alpha) {
        draw(frame, &self.0);
    }
}

struct Film(Playback<Timeline>);

impl App for Film {
    fn init(_: &mut Context) -> AppResult<Self> {
        Err("a film needs a timeline".into())
    }

    fn update(&mut self, ctx: &mut Context) -> AppResult {
        self.0.advance(ctx.tick());
        ctx.play_audio_keys(&self.0);
        Ok(())
    }

    fn render(&self, frame: &mut Frame, alpha: Alpha) {
        draw(frame, &self.0.at(alpha));
    }
}

fn draw(frame: &mut Frame, pose: &Pose) {
    frame.draw(PlacedPose::new(pose).scale(frame.size() / vec2(STAGE.0 as f32, STAGE.1 as f32)));
}

pub fn render(timeline: &Timeline, request: &Request<'_>) -> Result<(), Failure> {
    if request.clip.is_some() {
        return Err(Failure::Call("--clip is for a sheet; a timeline has no clips".into()));
    }
    let Some(last) = timeline.frame_count().checked_sub(1) else {
        return Err(Failure::Call("the timeline has no frames".into()));
    };
    let width = request.width.unwrap_or(STAGE.0);
    let config = Config::new("truetick").size(width, (width * STAGE.1).div_ceil(STAGE.0));
    let is_whole = request.frame.is_none();
    if is_whole
        && (request.is_video || request.fps.is_some() || request.blur.is_some() || (!request.is_gif && last > 0))
    {
        return film(timeline, config, request);
    }
    if request.is_video {
        return Err(Failure::Call("--frame is for a PNG or a GIF".into()));
    }
    let frames = request.still(last)?.map_or(0..=last, |index| index..=index);
    let mut stage = Headless::<Still>::new(config)?;
    let mut draw = |index| {
        stage.app_mut().0 = timeline.sample(timeline.frame_start(index));
        stage.render(1.0)
    };
    if !request.is_gif {
        return Ok(draw(*frames.start())?.save(request.out)?);
    }
    let mut gif = GifWriter::new(request.out)?;
    let bar = progress::bar(frames.clone().count() as u64, "frames");
    for index in frames {
        gif.push(&draw(index)?, timeline.frame_start(index + 1) - timeline.frame_start(index))?;
        bar.inc(1);
    }
    Ok(gif.finish()?)
}

/// Plays it once from start to end, with its sound.
fn film(timeline: &Timeline, config: Config, request: &Request<'_>) -> Result<(), Failure> {
    let mut config = config.tick_rate(TICK_RATE).capture(request.out).capture_blur(request.blur.unwrap_or(1));
    if let Some(fps) = request.fps {
        config = config.capture_fps(fps);
    }
    // It is rounded down, or a frame would start at the very end.
    let ticks = (timeline.length().as_secs_f64() * f64::from(TICK_RATE) + 1e-6).max(1.0) as u64;
    let config = config.with_args_from(["--ticks".into(), ticks.to_string()]);
    let mut film = Headless::with(config, |_| Ok(Film(Playback::new(timeline.clone()).with_looping(Looping::Once))))?;
    film.step(ticks)?;
    Ok(film.finish()?)
}
