//! A timeline's values at one time.

mod blend;
mod bounds;
mod parts;

use std::collections::HashMap;
use std::fmt;
use std::sync::{Arc, OnceLock};

use glam::{Vec2, vec2};
use truetick_core::{Color, Json, Region};

use super::channel::{Channel, Kind};
use super::value::Value;

pub(crate) use self::parts::Form;

/// What a [`Timeline`](crate::Timeline) shows at one time: the channels of each target, with all layers combined.
///
/// A *target* is a layer type such as "Body" or "Eye", a `Sprite` layer's `target`, or the id of a `Sprite` layer
/// that has none. It is present while one of its layers counts, with the channels that those layers set. Values keep
/// the file's names and units, so angles are degrees.
///
/// When two poses blend, a sprite that only one has fades, a number that only one has moves from its rest value, and
/// strings and booleans switch half-way.
///
/// ```
/// # use {truetick_core::*, truetick_timeline::*};
/// fn camera_offset(scene: &Playback<Timeline>) -> Vec2 {
///     scene.get().vec2("Camera", "Translate").unwrap_or_default()
/// }
/// ```
#[derive(Clone, Default)]
pub struct Pose {
    pub(crate) targets: Vec<Target>,
    /// Each target's place. It is made when one of many is first asked for by name.
    pub(crate) places: OnceLock<HashMap<Arc<str>, usize>>,
}

impl PartialEq for Pose {
    fn eq(&self, other: &Self) -> bool {
        self.targets == other.targets
    }
}

impl fmt::Debug for Pose {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Pose").field("targets", &self.targets).finish()
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Target {
    pub(super) name: Arc<str>,
    pub(crate) kind: Kind,
    pub(super) channels: Vec<(Channel, Value)>,
    /// How long its `Clip` has been playing.
    pub(super) clip_secs: f64,
}

impl Pose {
    /// The names of the targets that are present, in the order of their first layers.
    pub fn targets(&self) -> impl Iterator<Item = &str> {
        self.targets.iter().map(|target| &*target.name)
    }

    /// A number, such as `("Body", "Head")`. Like the other readers, it gives `None` if no layer sets the channel
    /// now, or if it holds something else.
    pub fn number(&self, target: &str, channel: &str) -> Option<f64> {
        if let Value::Number(number) = self.value(target, channel)? { Some(*number) } else { None }
    }

    /// An `{x, y}`, such as `("Eye", "Translate")`.
    pub fn vec2(&self, target: &str, channel: &str) -> Option<Vec2> {
        self.value(target, channel)?.as_vec2()
    }

    /// An `{r, g, b}`, such as `("LED", "Color")`, rounded.
    pub fn color(&self, target: &str, channel: &str) -> Option<Color> {
        self.value(target, channel)?.as_color()
    }

    /// A boolean, such as `("Eye", "Visible")`.
    pub fn flag(&self, target: &str, channel: &str) -> Option<bool> {
        if let Value::Flag(flag) = self.value(target, channel)? { Some(*flag) } else { None }
    }

    /// A string, such as `("Eye Texture", "Texture")`.
    pub fn text(&self, target: &str, channel: &str) -> Option<&str> {
        match self.value(target, channel)? {
            Value::Text(text) => Some(text),
            Value::Texture(texture) => Some(&texture.path),
            _ => None,
        }
    }

    /// A channel of any shape, at full precision.
    pub fn get(&self, target: &str, channel: &str) -> Option<Json> {
        self.value(target, channel).map(Value::to_json)
    }

    /// All of it, as `{"Body": {"Head": 28.0}}`.
    pub fn to_json(&self) -> Json {
        let channels = |target: &Target| -> Json {
            target.channels.iter().map(|(channel, value)| (channel.name(), value.to_json())).collect()
        };
        self.targets.iter().map(|target| (&*target.name, channels(target))).collect()
    }

    pub(crate) fn of(targets: Vec<Target>) -> Self {
        Self { targets, places: OnceLock::new() }
    }

    fn target(&self, name: &str) -> Option<&Target> {
        Some(&self.targets[self.place_of(name)?])
    }

    fn place_of(&self, name: &str) -> Option<usize> {
        /// To search this many is quicker than to hash a name.
        const FEW: usize = 16;
        if self.targets.len() <= FEW {
            return self.targets().position(|known| known == name);
        }
        let places = || self.targets.iter().map(|target| target.name.clone()).zip(0..).collect();
        self.places.get_or_init(places).get(name).copied()
    }

    fn value(&self, target: &str, name: &str) -> Option<&Value> {
        self.target(target)?.channels.iter().find(|(channel, _)| channel.name() == name).map(|(_, value)| value)
    }
}

/// The readers for drawing give the rest value of a channel that is not set.
impl Target {
    pub(crate) fn at_rest() -> Self {
        Self { name: Arc::default(), kind: Kind::Unknown, channels: Vec::new(), clip_secs: 0.0 }
    }

    pub(crate) fn number(&self, channel: &Channel) -> f32 {
        if let Some(Value::Number(number)) = self.or_rest(channel) { number as f32 } else { 0.0 }
    }

    pub(crate) fn point(&self, channel: &Channel) -> Vec2 {
        self.or_rest(channel).and_then(|value| value.as_vec2()).unwrap_or_default()
    }

    pub(crate) fn color(&self) -> Color {
        self.get(&Channel::Color).and_then(Value::as_color).unwrap_or(Color::WHITE)
    }

    pub(crate) fn is_visible(&self) -> bool {
        !matches!(self.get(&Channel::Visible), Some(Value::Flag(false)))
    }

    /// `None` if it names no texture; `Some(None)` if the texture or its clip is missing.
    pub(crate) fn picture(&self) -> Option<Option<Region>> {
        let Value::Texture(texture) = self.get(&Channel::Texture)? else { return None };
        let clip = match self.get(&Channel::Clip) {
            Some(Value::Text(clip)) if !clip.is_empty() => Some(&**clip),
            _ => None,
        };
        Some(texture.art.as_ref()?.region(clip, self.clip_secs))
    }

    pub(super) fn get(&self, wanted: &Channel) -> Option<&Value> {
        self.channels.iter().find(|(channel, _)| channel == wanted).map(|(_, value)| value)
    }

    #[inline]
    pub(super) fn get_mut(&mut self, wanted: &Channel) -> Option<&mut Value> {
        self.channels.iter_mut().find(|(channel, _)| channel == wanted).map(|(_, value)| value)
    }

    fn or_rest(&self, channel: &Channel) -> Option<Value> {
        self.get(channel).cloned().or_else(|| channel.rest())
    }
}

impl Value {
    fn as_vec2(&self) -> Option<Vec2> {
        let [x, y] = match self {
            Self::Point(point) => *point,
            Self::Other(json) => [json["x"].as_f64()?, json["y"].as_f64()?],
            _ => return None,
        };
        Some(vec2(x as f32, y as f32))
    }

    fn as_color(&self) -> Option<Color> {
        let rgb = match self {
            Self::Color(rgb) => *rgb,
            Self::Other(json) => [json["r"].as_f64()?, json["g"].as_f64()?, json["b"].as_f64()?],
            _ => return None,
        };
        let [r, g, b] = rgb.map(|part| (part + 0.5) as u8);
        Some(Color::rgb(r, g, b))
    }
}
