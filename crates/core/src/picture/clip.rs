mod edits;
mod origin;
mod saved;

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash, Hasher};
use std::sync::Arc;

pub(super) use self::edits::Edit;
use self::origin::Origin;
use super::Region;
use crate::anim::{Animation, Event, PlayStyle};
use crate::error::Error;
use crate::time::Time;
use crate::version::Versioned;

/// Frames shown one after another, each for its own time: a sprite's animation.
///
/// ```
/// # use truetick_core::*;
/// fn walk(sheet: &Sheet) -> Result<Playback<Clip>, Error> {
///     let clip = Clip::new(&sheet.frames()[..4], Time::from_millis(100))?;
///     Ok(Playback::new(clip.with_frame_event(2, "footstep")))
/// }
/// ```
#[derive(Clone, Debug)]
pub struct Clip(Arc<Frames>);

#[derive(Clone, Debug)]
struct Frames {
    /// For `frames_id`.
    id: u64,
    regions: Vec<Region>,
    /// Where each frame starts, and then the length.
    starts: Vec<Time>,
    /// Frames in 2⁶⁴ units of time, on average. With even frames it leads straight to the right one.
    density: u64,
    events: Vec<Event>,
    style: Option<PlayStyle>,
    origin: Origin,
}

impl Clip {
    /// Shows each of `frames` for `frame_time`. It fails if there is no frame, or if the time is negative.
    pub fn new(frames: &[Region], frame_time: Time) -> Result<Self, Error> {
        Self::timed(frames.iter().map(|frame| (frame.clone(), frame_time)))
    }

    /// Shows each frame for its own time. It fails as [`new`](Self::new) does.
    pub fn timed(frames: impl IntoIterator<Item = (Region, Time)>) -> Result<Self, Error> {
        let (mut regions, mut starts, mut length) = (Vec::new(), vec![Time::ZERO], Time::ZERO);
        for (index, (region, time)) in frames.into_iter().enumerate() {
            if time < Time::ZERO {
                return Err(Error::invalid(format!("frame {index} of a clip lasts {time:?}; it must not be negative")));
            }
            length += time;
            regions.push(region);
            starts.push(length);
        }
        if regions.is_empty() {
            return Err(Error::invalid("a clip needs at least one frame"));
        }
        let density = density(regions.len(), length);
        Ok(Self(Arc::new(Frames {
            id: hash((&starts, Ids(&regions))),
            regions,
            starts,
            density,
            events: Vec::new(),
            style: None,
            origin: Origin::default(),
        })))
    }

    /// Its frames, from first to last.
    #[inline]
    pub fn frames(&self) -> &[Region] {
        &self.0.regions
    }

    /// When frame `index` starts. Past the last frame it is the length.
    #[inline]
    pub fn frame_start(&self, index: usize) -> Time {
        self.0.starts[index.min(self.0.regions.len())]
    }

    /// Which frame shows at `time`. At the length and beyond it is the last.
    #[inline]
    pub fn frame_index(&self, time: Time) -> usize {
        let Frames { regions, starts, density, .. } = &*self.0;
        let guess = ((u128::from(time.as_units() as u64) * u128::from(*density)) >> 64) as u32 as usize;
        match starts.get(guess..guess + 2) {
            Some(&[start, end]) if start <= time && time < end => guess,
            _ => starts[1..regions.len()].partition_point(|&start| start <= time),
        }
    }

    /// The same for clips that show the same regions at the same times, whatever their events and styles.
    #[inline]
    pub(crate) fn frames_id(&self) -> u64 {
        self.0.id
    }
}

/// Regions, as they are hashed.
struct Ids<'a>(&'a [Region]);

impl Hash for Ids<'_> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.0.iter().for_each(|region| region.id().hash(hasher));
    }
}

/// It is strong enough to stand for the value.
fn hash(value: impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::new().hash_one(value)
}

fn density(frames: usize, length: Time) -> u64 {
    ((frames as u128) << 64).div_ceil(length.as_units().max(1) as u128) as u64
}

impl Animation for Clip {
    type Sample = Region;

    #[inline]
    fn length(&self) -> Time {
        self.frame_start(usize::MAX)
    }

    #[inline(always)]
    fn sample(&self, time: Time) -> Region {
        self.0.regions[self.frame_index(time)].clone()
    }

    fn next_key(&self, time: Time) -> Option<Time> {
        self.0.starts.get(self.0.starts.partition_point(|&start| start <= time)).copied()
    }

    fn prev_key(&self, time: Time) -> Option<Time> {
        self.0.starts[..self.0.starts.partition_point(|&start| start < time)].last().copied()
    }

    fn events(&self) -> &[Event] {
        &self.0.events
    }

    fn turning_points(&self) -> (Time, Time) {
        let last_start = self.frame_start(self.0.regions.len() - 1);
        (self.frame_start(1) / 2, last_start + (self.length() - last_start) / 2)
    }

    fn style(&self) -> Option<PlayStyle> {
        self.0.style
    }

    #[inline]
    fn newer(&self) -> Option<Self> {
        self.newest()
    }
}

impl PartialEq for Clip {
    fn eq(&self, other: &Self) -> bool {
        let [ours, theirs] = [self, other].map(|clip| (&clip.0.starts, &clip.0.regions, &clip.0.events, clip.0.style));
        Arc::ptr_eq(&self.0, &other.0) || ours == theirs
    }
}
