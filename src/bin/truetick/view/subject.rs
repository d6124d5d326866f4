//! What the viewer plays: a clip or a timeline, as one kind of animation.

use truetick::prelude::*;

use crate::input::Input as File;

#[derive(Clone)]
pub enum Subject {
    Clip(Clip),
    Timeline(Timeline),
}

pub enum Picture {
    Region(Region),
    Pose(Pose),
}

/// An entry of the list of clips.
pub struct Choice {
    /// `None` for all of a sheet's frames, and for a timeline.
    pub name: Option<String>,
    pub subject: Subject,
}

impl Choice {
    /// There is at least one, except for a map, which has a viewer of its own.
    pub fn all(file: &File) -> Result<Vec<Self>, Error> {
        let sheet = match file {
            File::Timeline(timeline) => {
                return Ok(vec![Self { name: None, subject: Subject::Timeline(timeline.clone()) }]);
            }
            File::Sheet(sheet) => sheet,
            File::Map(_) => return Ok(Vec::new()),
        };
        let named = sheet
            .clip_names()
            .map(|name| Ok(Self { name: Some(name.into()), subject: Subject::Clip(sheet.clip(name)?) }));
        named.chain([Ok(Self { name: None, subject: Subject::Clip(sheet.whole_clip()) })]).collect()
    }

    pub fn title(&self) -> &str {
        match &self.subject {
            Subject::Clip(_) => self.name.as_deref().unwrap_or("all frames"),
            Subject::Timeline(timeline) => timeline.name(),
        }
    }
}

macro_rules! either {
    ($subject:expr, $it:ident => $then:expr) => {
        match $subject {
            Subject::Clip($it) => $then,
            Subject::Timeline($it) => $then,
        }
    };
}

impl Subject {
    pub fn frame_count(&self) -> usize {
        match self {
            Self::Clip(clip) => clip.frames().len(),
            Self::Timeline(timeline) => timeline.frame_count(),
        }
    }

    pub fn frame_start(&self, index: usize) -> Time {
        either!(self, it => it.frame_start(index))
    }

    pub fn frame_index(&self, time: Time) -> usize {
        match self {
            Self::Clip(clip) => clip.frame_index(time),
            Self::Timeline(timeline) => {
                let nearest = (time.as_secs_f64() * timeline.frame_rate()).round() as usize;
                let index = nearest.saturating_sub(usize::from(timeline.frame_start(nearest) > time));
                index.min(timeline.frame_count().saturating_sub(1))
            }
        }
    }
}

impl Animation for Subject {
    type Sample = Picture;

    fn length(&self) -> Time {
        either!(self, it => it.length())
    }

    fn sample(&self, time: Time) -> Picture {
        match self {
            Self::Clip(clip) => Picture::Region(clip.sample(time)),
            Self::Timeline(timeline) => Picture::Pose(timeline.sample(time)),
        }
    }

    fn next_key(&self, time: Time) -> Option<Time> {
        either!(self, it => it.next_key(time))
    }

    fn prev_key(&self, time: Time) -> Option<Time> {
        either!(self, it => it.prev_key(time))
    }

    fn events(&self) -> &[Event] {
        either!(self, it => it.events())
    }

    fn turning_points(&self) -> (Time, Time) {
        either!(self, it => it.turning_points())
    }

    fn style(&self) -> Option<PlayStyle> {
        either!(self, it => it.style())
    }

    fn newer(&self) -> Option<Self> {
        match self {
            Self::Clip(clip) => clip.newer().map(Self::Clip),
            Self::Timeline(timeline) => timeline.newer().map(Self::Timeline),
        }
    }
}
