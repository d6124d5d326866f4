//! A timeline's frames as pictures, drawn as a game would draw them.

use truetick::GifWriter;
use truetick::prelude::*;

use super::Request;
use crate::failure::Failure;
use crate::progress;

/// The screen that a timeline is drawn for.
const STAGE: (u32, u32) = (1280, 720);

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
        frame.draw(PlacedPose::new(&self.0).scale(frame.size() / vec2(STAGE.0 as f32, STAGE.1 as f32)));
    }
}

pub fn render(timeline: &Timeline, request: &Request<'_>) -> Result<(), Failure> {
    if request.clip.is_some() {
        return Err(Failure::Call("--clip is for a sheet; a timeline has no clips".into()));
    }
    let Some(last) = timeline.frame_count().checked_sub(1) else {
        return Err(Failure::Call("the timeline has no frames".into()));
    };
    let frames = request.still(last)?.map_or(0..=last, |index| index..=index);
    let width = request.width.unwrap_or(STAGE.0);
    let config = Config::new("truetick").size(width, (width * STAGE.1).div_ceil(STAGE.0));
    let mut stage = Headless::<Still>::new(config)?;
    let mut draw = |index| {
        stage.app_mut().0 = timeline.sample(timeline.frame_start(index));
        stage.render(1.0)
    };
    if !request.is_gif {
        return Ok(draw(*frames.start())?.save(request.out)?);
    }
    let mut gif = GifWriter::new(request.out)?;
    let bar = progress::bar(frames.clone().count() as u64);
    for index in frames {
        gif.push(&draw(index)?, timeline.frame_start(index + 1) - timeline.frame_start(index))?;
        bar.inc(1);
    }
    Ok(gif.finish()?)
}
