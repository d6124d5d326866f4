//! The types of layer and their channels: what each holds at rest, and how several layers combine.

use std::sync::Arc;

use super::value::Value;

/// What a layer's `type` means.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub(crate) enum Kind {
    Body,
    /// `Eye` and `Overlay`.
    Mesh,
    /// The three `.. Texture` types.
    Surface,
    Led,
    Sprite,
    Event,
    Audio,
    Pixi,
    Reference,
    Unknown,
}

impl Kind {
    pub(super) const NAMES: [(&str, Self); 12] = [
        ("Sprite", Self::Sprite),
        ("Body", Self::Body),
        ("Eye", Self::Mesh),
        ("Overlay", Self::Mesh),
        ("Eye Texture", Self::Surface),
        ("Overlay Texture", Self::Surface),
        ("Background Texture", Self::Surface),
        ("LED", Self::Led),
        ("Event", Self::Event),
        ("Audio Event", Self::Audio),
        ("Pixi", Self::Pixi),
        ("Reference", Self::Reference),
    ];

    pub(super) fn of(name: &str) -> Self {
        Self::NAMES.iter().find(|(known, _)| *known == name).map_or(Self::Unknown, |&(_, kind)| kind)
    }

    /// The fields that mean something in the value of a key.
    #[rustfmt::skip]
    pub(super) fn fields(self) -> &'static [&'static str] {
        match self {
            Self::Body => &["Head", "Torso", "Pelvis", "Tween"],
            Self::Mesh => &[
                "Scale", "Translate", "Rotate", "Alpha", "Visible", "Tween", "Vertex 1", "Vertex 2", "Vertex 3",
                "Vertex 4", "Vertex 5", "Vertex 6", "Vertex 7", "Vertex 8", "Vertex 9",
            ],
            Self::Surface => &["Texture", "Color", "Tween"],
            Self::Led => &["Color", "Tween"],
            Self::Sprite => &["Translate", "Scale", "Rotate", "Alpha", "Visible", "Texture", "Color", "Clip", "Z", "Tween"],
            Self::Event => &["Event"],
            Self::Audio => &["AudioEvent"],
            Self::Pixi => &["Pixi", "Attach To Eye", "Frame Offset"],
            Self::Reference => &["KeysFileReference", "ReferenceMode", "HoldFinalPose"],
            Self::Unknown => &["Tween"],
        }
    }

    pub(super) fn fires(self) -> bool {
        matches!(self, Self::Event | Self::Audio | Self::Pixi)
    }

    pub(super) fn poses(self) -> bool {
        !self.fires() && self != Self::Reference
    }
}

/// A field of a key's value.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Channel {
    Head,
    Torso,
    Pelvis,
    Translate,
    Scale,
    Rotate,
    Alpha,
    Visible,
    /// From 0 to 8, in rows.
    Vertex(u8),
    Texture,
    Color,
    Clip,
    Z,
    Other(Arc<str>),
}

const VERTICES: [&str; 9] =
    ["Vertex 1", "Vertex 2", "Vertex 3", "Vertex 4", "Vertex 5", "Vertex 6", "Vertex 7", "Vertex 8", "Vertex 9"];

/// The distance between neighbouring vertices of a mesh at rest.
const VERTEX_SPACING: f64 = 300.0;

impl Channel {
    pub(super) fn of(kind: Kind, name: &str) -> Self {
        use Kind::{Body, Led, Mesh, Sprite, Surface};
        match (kind, name) {
            (Body, "Head") => Self::Head,
            (Body, "Torso") => Self::Torso,
            (Body, "Pelvis") => Self::Pelvis,
            (Mesh | Sprite, "Translate") => Self::Translate,
            (Mesh | Sprite, "Scale") => Self::Scale,
            (Mesh | Sprite, "Rotate") => Self::Rotate,
            (Mesh | Sprite, "Alpha") => Self::Alpha,
            (Mesh | Sprite, "Visible") => Self::Visible,
            (Surface | Sprite, "Texture") => Self::Texture,
            (Surface | Sprite | Led, "Color") => Self::Color,
            (Sprite, "Clip") => Self::Clip,
            (Sprite, "Z") => Self::Z,
            _ => match VERTICES.iter().position(|vertex| kind == Mesh && *vertex == name) {
                Some(index) => Self::Vertex(index as u8),
                None => Self::Other(name.into()),
            },
        }
    }

    pub(super) fn name(&self) -> &str {
        match self {
            Self::Head => "Head",
            Self::Torso => "Torso",
            Self::Pelvis => "Pelvis",
            Self::Translate => "Translate",
            Self::Scale => "Scale",
            Self::Rotate => "Rotate",
            Self::Alpha => "Alpha",
            Self::Visible => "Visible",
            Self::Vertex(index) => VERTICES[usize::from(*index)],
            Self::Texture => "Texture",
            Self::Color => "Color",
            Self::Clip => "Clip",
            Self::Z => "Z",
            Self::Other(name) => name,
        }
    }

    /// The value that changes nothing. It also gives the channel's shape.
    pub(super) fn rest(&self) -> Option<Value> {
        Some(match self {
            Self::Head | Self::Torso | Self::Pelvis | Self::Rotate | Self::Z => Value::Number(0.0),
            Self::Alpha => Value::Number(1.0),
            Self::Translate => Value::Point([0.0; 2]),
            Self::Scale => Value::Point([1.0; 2]),
            Self::Vertex(index) => {
                Value::Point([index % 3, index / 3].map(|step| (f64::from(step) - 1.0) * VERTEX_SPACING))
            }
            Self::Color => Value::Color([255.0; 3]),
            Self::Visible => Value::Flag(true),
            Self::Texture | Self::Clip | Self::Other(_) => return None,
        })
    }

    /// What the earlier layers and one more give together. Whatever is not made of numbers is the first layer's.
    pub(super) fn combine(&self, earlier: &Value, next: &Value) -> Option<Value> {
        match self {
            Self::Scale | Self::Alpha => earlier.zip(next, &|a, b| a * b),
            Self::Color => earlier.zip(next, &|a, b| a * b / 255.0),
            Self::Vertex(_) => earlier.zip(&next.zip(&self.rest()?, &|b, rest| b - rest)?, &|a, offset| a + offset),
            _ => earlier.zip(next, &|a, b| a + b),
        }
    }
}
