//! What a channel holds.

use std::sync::Arc;

use serde_json::json;
use truetick_core::Json;

use super::texture::Texture;

#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Value {
    Number(f64),
    Point([f64; 2]),
    /// From 0 to 255.
    Color([f64; 3]),
    Flag(bool),
    Text(Arc<str>),
    Texture(Arc<Texture>),
    /// An object, a list or null, in a field that the format does not know.
    Other(Arc<Json>),
}

/// Keeps a number so far from overflow that no sum, product or difference of two gives infinity or NaN.
#[inline]
pub(super) fn tame(number: f64) -> f64 {
    number.clamp(-1e100, 1e100)
}

impl Value {
    pub(super) fn by_shape(json: &Json) -> Self {
        match json {
            Json::Number(number) => Self::Number(tame(number.as_f64().unwrap_or_default())),
            Json::Bool(flag) => Self::Flag(*flag),
            Json::String(text) => Self::Text(text.as_str().into()),
            _ => Self::Other(Arc::new(json.clone())),
        }
    }

    /// Applies `join` to each pair of numbers. `None` unless both are made of numbers, in the same shape.
    #[inline]
    pub(super) fn zip(&self, other: &Self, join: &impl Fn(f64, f64) -> f64) -> Option<Self> {
        let join = |a: f64, b: f64| tame(join(a, b));
        Some(match (self, other) {
            (Self::Number(a), Self::Number(b)) => Self::Number(join(*a, *b)),
            (Self::Point(a), Self::Point(b)) => Self::Point([join(a[0], b[0]), join(a[1], b[1])]),
            (Self::Color(a), Self::Color(b)) => Self::Color([join(a[0], b[0]), join(a[1], b[1]), join(a[2], b[2])]),
            (Self::Other(a), Self::Other(b)) => Self::Other(Arc::new(zip_json(a, b, &join)?)),
            _ => return None,
        })
    }

    /// The point `share` of the way to `to`, if there is one.
    #[inline]
    pub(super) fn between(&self, to: &Self, share: f64) -> Option<Self> {
        self.zip(to, &|a, b| a + (b - a) * share)
    }

    pub(super) fn to_json(&self) -> Json {
        match self {
            Self::Number(number) => json!(number),
            Self::Point([x, y]) => json!({"x": x, "y": y}),
            Self::Color([r, g, b]) => json!({"r": r, "g": g, "b": b}),
            Self::Flag(flag) => json!(flag),
            Self::Text(text) => json!(&**text),
            Self::Texture(texture) => json!(texture.path),
            Self::Other(json) => (**json).clone(),
        }
    }
}

/// A member that is not a number on both sides keeps its value in `a`.
fn zip_json(a: &Json, b: &Json, join: &dyn Fn(f64, f64) -> f64) -> Option<Json> {
    if let (Some(a), Some(b)) = (a.as_f64(), b.as_f64()) {
        return Some(join(tame(a), tame(b)).into());
    }
    let (a, b) = (a.as_object()?, b.as_object()?);
    let member = |name, ours| b.get(name).and_then(|theirs| zip_json(ours, theirs, join));
    Some(a.iter().map(|(name, ours)| (name.clone(), member(name, ours).unwrap_or_else(|| ours.clone()))).collect())
}
