//! A skeleton's frames as pictures, drawn as a game would draw them.

use truetick::GifWriter;
use truetick::prelude::*;

use super::Request;
use crate::failure::Failure;
use crate::progress;
use crate::skeleton::Take;

/// Unless a width is asked for, a picture that would be larger is scaled down.
const USUAL_SIDE: f32 = 2048.0;
const LONGEST_SIDE: f32 = 8192.0;

#[derive(Default)]
struct Still(Option<SkeletonPose>);

impl App for Still {
    fn init(_: &mut Context) -> AppResult<Self> {
        Ok(Self::default())
    }

    fn update(&mut self, _: &mut Context) -> AppResult {
        Ok(())
    }

    fn render(&self, frame: &mut Frame, _: Alpha) {
        if let Some(pose) = &self.0 {
            frame.draw(pose);
        }
    }
}

/// Each frame shows the box that the whole clip covers.
pub fn render(skeleton: &Skeleton, request: &Request<'_>) -> Result<(), Failure> {
    let take = Take::new(skeleton, request.clip)?;
    let (bounds, last) = (take.bounds(), take.frame_count() - 1);
    let largest = |side: f32| side / bounds.size.max_element();
    let scale = request
        .width
        .map_or(largest(USUAL_SIDE).min(1.0), |width| largest(LONGEST_SIDE).min(width as f32 / bounds.size.x));
    let size = (bounds.size * scale).round().max(Vec2::ONE);
    let mut stage = Headless::<Still>::new(Config::new("truetick").size(size.x as u32, size.y as u32))?;
    let mut draw = |index| {
        stage.app_mut().0 =
            Some(take.sample(take.frame_start(index)).pose().scale(Vec2::splat(scale)).at(-bounds.position * scale));
        stage.render(1.0)
    };
    let frames = request.still(last)?.map_or(0..=last, |index| index..=index);
    if !request.is_gif {
        return Ok(draw(*frames.start())?.save(request.out)?);
    }
    let mut gif = GifWriter::new(request.out)?;
    let bar = progress::bar(frames.clone().count() as u64, "frames");
    for index in frames {
        gif.push(&draw(index)?, take.frame_start(index + 1) - take.frame_start(index))?;
        bar.inc(1);
    }
    Ok(gif.finish()?)
}
