//! What the viewer plays: a clip, a timeline or a skeleton's clip, as one kind of animation.

use truetick::prelude::*;

use crate::input::Input as File;
use crate::skeleton::Take;

#[derive(Clone)]
pub enum Subject {
    Clip(Clip),
    Timeline(Timeline),
    Skeleton(Take),
}

pub enum Picture {
    Region(Region),
    Pose(Pose),
    Stance(Box<Stance>),
}

/// An entry of the list of clips.
pub struct Choice {
    /// `None` for all of a sheet's frames, and for a timeline.
    pub name: Option<String>,
    pub subject: Subject,
    /// Where a clip's frames are in the sheet.
    pub frames: Vec<usize>,
    /// A box around all that it shows, from its pivot or its origin.
    pub bounds: Rect,
}

impl Choice {
    /// There is at least one, except for a map, which has a viewer of its own.
    pub fn all(file: &File) -> Result<Vec<Self>, Error> {
        let sheet = match file {
            File::Timeline(timeline) => {
                let subject = Subject::Timeline(timeline.clone());
                return Ok(vec![Self { name: None, subject, frames: Vec::new(), bounds: timeline_bounds(timeline) }]);
            }
            File::Sheet(sheet) => sheet,
            File::Skeleton(skeleton) => return Self::of_skeleton(skeleton),
            File::Map(_) => return Ok(Vec::new()),
        };
        let named = sheet
            .clip_names()
            .map(|name| Ok(Self::of_clip(Some(name), sheet.clip(name)?, sheet.clip_frames(name)?.to_vec())));
        named.chain([Ok(Self::of_clip(None, sheet.whole_clip(), (0..sheet.frames().len()).collect()))]).collect()
    }

    /// The main armature comes first, and each ends with its setup pose.
    fn of_skeleton(main: &Skeleton) -> Result<Vec<Self>, Error> {
        let mut choices = Vec::new();
        for armature in [main.name()].into_iter().chain(main.armature_names().filter(|&name| name != main.name())) {
            let skeleton = main.armature(armature)?;
            let prefix = if armature == main.name() { String::new() } else { format!("{armature}: ") };
            for clip in skeleton.clip_names().map(Some).chain([None]) {
                let (name, take) = (format!("{prefix}{}", clip.unwrap_or("setup pose")), Take::new(&skeleton, clip)?);
                choices.push(Self {
                    name: Some(name),
                    bounds: take.bounds(),
                    subject: Subject::Skeleton(take),
                    frames: Vec::new(),
                });
            }
        }
        Ok(choices)
    }

    fn of_clip(name: Option<&str>, clip: Clip, frames: Vec<usize>) -> Self {
        let boxes = clip.frames().iter().map(|region| Rect::new(-region.pivot() * region.size(), region.size()));
        let bounds = boxes.reduce(union).unwrap_or_default();
        Self { name: name.map(String::from), subject: Subject::Clip(clip), frames, bounds }
    }

    pub fn title(&self) -> &str {
        match &self.subject {
            Subject::Clip(_) | Subject::Skeleton(_) => self.name.as_deref().unwrap_or("all frames"),
            Subject::Timeline(timeline) => timeline.name(),
        }
    }
}

fn union(one: Rect, other: Rect) -> Rect {
    Rect::from_corners(one.position.min(other.position), one.end().max(other.end()))
}

/// The targets that move but have no picture in this file, each with its place.
pub fn markers(pose: &Pose) -> impl Iterator<Item = (&str, Vec2)> {
    /// Each is looked up by name, so a crowd would be slow, and unreadable too.
    const MOST_TARGETS: usize = 200;
    let bare = pose
        .targets()
        .take(MOST_TARGETS)
        .filter(|&name| !matches!(name, "Eye" | "Overlay") && pose.text(name, "Texture").is_none());
    bare.filter_map(|name| Some((name, pose.vec2(name, "Translate")?)))
}

/// What its poses cover. What leaves the screen is off stage, unless all of it does.
fn timeline_bounds(timeline: &Timeline) -> Rect {
    const MOST_SAMPLES: usize = 120;
    /// Around a marker, so that its name has room and a small move stays small.
    const MARKER_ROOM: Vec2 = Vec2::splat(64.0);
    const MARGIN: f32 = 1.1;
    let screen = Rect::from_center(Vec2::ZERO, vec2(1280.0, 720.0));
    let count = timeline.frame_count();
    let frames = (0..count).step_by(count.div_ceil(MOST_SAMPLES).max(1)).chain(count.checked_sub(1));
    let boxes = frames.filter_map(|index| {
        let pose = timeline.sample(timeline.frame_start(index));
        markers(&pose).map(|(_, at)| Rect::from_center(at, MARKER_ROOM)).chain(pose.bounds()).reduce(union)
    });
    let covered = boxes.reduce(union).map(|it| Rect::from_center(it.center(), it.size.max(Vec2::ONE) * MARGIN));
    match covered.filter(|covered| covered.end().is_finite()) {
        Some(covered) if covered.overlaps(screen) => {
            Rect::from_corners(covered.position.max(screen.position), covered.end().min(screen.end()))
        }
        covered => covered.unwrap_or(screen),
    }
}

macro_rules! either {
    ($subject:expr, $it:ident => $then:expr) => {
        match $subject {
            Subject::Clip($it) => $then,
            Subject::Timeline($it) => $then,
            Subject::Skeleton($it) => $then,
        }
    };
}

impl Subject {
    pub fn frame_count(&self) -> usize {
        match self {
            Self::Clip(clip) => clip.frames().len(),
            Self::Timeline(timeline) => timeline.frame_count(),
            Self::Skeleton(take) => take.frame_count(),
        }
    }

    pub fn frame_start(&self, index: usize) -> Time {
        either!(self, it => it.frame_start(index))
    }

    pub fn frame_index(&self, time: Time) -> usize {
        match self {
            Self::Clip(clip) => clip.frame_index(time),
            Self::Skeleton(take) => take.frame_index(time),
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
            Self::Skeleton(take) => Picture::Stance(Box::new(take.sample(time))),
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
            Self::Skeleton(take) => take.newer().map(Self::Skeleton),
        }
    }
}
