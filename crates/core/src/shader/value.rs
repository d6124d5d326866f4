use glam::{IVec2, Mat3, Mat4, UVec2, Vec2, Vec3, Vec4};
use serde::{Deserialize, Serialize};

use crate::error::Error;
use crate::picture::Color;
use crate::saved::serde_as_saved;

/// What [`Material::set`](super::Material::set) takes. Sealed.
///
/// It is an `f32`, `i32`, `u32` or `bool`; a vector or a matrix of glam's; a [`Color`], which becomes a premultiplied
/// `vec4f` or `vec3f`; or an array or a slice of those that are no matrix.
///
/// [`Material`](crate::Material) has an example.
pub trait ShaderValue: IntoValue {}

impl<T: IntoValue> ShaderValue for T {}

/// It cannot be named outside the crate, which seals `ShaderValue`.
pub trait IntoValue {
    fn into_value(self) -> Value;
}

/// A number or a vector.
pub trait IntoElement: Copy {
    fn into_element(self) -> Element;
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(untagged, expecting = "expected up to four numbers, a colour, or a list of those")]
pub enum Value {
    One(Element),
    List(Vec<Element>),
}

/// An `f64` holds every `f32`, `i32` and `u32` exactly, so a value can become whichever the shader declares.
#[derive(Clone, Copy, Debug)]
pub struct Element {
    pub(super) numbers: [f64; 4],
    pub(super) width: usize,
    is_color: bool,
}

impl Value {
    pub(super) fn elements(&self) -> &[Element] {
        match self {
            Self::One(element) => std::slice::from_ref(element),
            Self::List(elements) => elements,
        }
    }
}

impl Element {
    fn new<T: Into<f64>, const WIDTH: usize>(given: [T; WIDTH]) -> Self {
        let mut numbers = [0.0; 4];
        numbers[..WIDTH].copy_from_slice(&given.map(Into::into));
        Self { numbers, width: WIDTH, is_color: false }
    }

    pub(super) fn fits(&self, width: usize) -> bool {
        self.width == width || (self.is_color && width == 3)
    }

    fn to_saved(self) -> Saved {
        if self.is_color {
            Saved::Color { color: self.numbers }
        } else {
            Saved::Numbers(self.numbers[..self.width].into())
        }
    }

    fn from_saved(saved: Saved) -> Result<Self, Error> {
        match saved {
            Saved::Color { color } => Ok(Self { is_color: true, ..Self::new(color) }),
            Saved::Numbers(given) if (1..=4).contains(&given.len()) => {
                let numbers = std::array::from_fn(|index| given.get(index).copied().unwrap_or(0.0));
                Ok(Self { numbers, width: given.len(), is_color: false })
            }
            Saved::Numbers(_) => Err(Error::invalid("a vector has up to four numbers")),
        }
    }
}

#[derive(Serialize, Deserialize)]
#[serde(untagged)]
enum Saved {
    Numbers(Vec<f64>),
    /// It is premultiplied.
    Color {
        color: [f64; 4],
    },
}

serde_as_saved!(Element);

macro_rules! elements {
    ($($kind:ty => $convert:expr;)*) => {$(
        impl IntoElement for $kind {
            fn into_element(self) -> Element {
                Element::new($convert(self))
            }
        }
    )*};
}

elements! {
    f32 => |number| [number];
    i32 => |number| [number];
    u32 => |number| [number];
    bool => |number| [number];
    Vec2 => <[f32; 2]>::from;
    Vec3 => <[f32; 3]>::from;
    Vec4 => <[f32; 4]>::from;
    IVec2 => <[i32; 2]>::from;
    UVec2 => <[u32; 2]>::from;
}

impl IntoElement for Color {
    fn into_element(self) -> Element {
        Element { is_color: true, ..Element::new(self.premultiplied()) }
    }
}

impl<T: IntoElement> IntoValue for T {
    fn into_value(self) -> Value {
        Value::One(self.into_element())
    }
}

impl<T: IntoElement> IntoValue for &[T] {
    fn into_value(self) -> Value {
        Value::List(self.iter().map(|element| element.into_element()).collect())
    }
}

impl<T: IntoElement, const LENGTH: usize> IntoValue for [T; LENGTH] {
    fn into_value(self) -> Value {
        self.as_slice().into_value()
    }
}

impl IntoValue for Mat3 {
    fn into_value(self) -> Value {
        [self.x_axis, self.y_axis, self.z_axis].into_value()
    }
}

impl IntoValue for Mat4 {
    fn into_value(self) -> Value {
        [self.x_axis, self.y_axis, self.z_axis, self.w_axis].into_value()
    }
}
