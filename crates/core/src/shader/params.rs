//! Where a shader's parameters lie in its uniform buffer.

use naga::{ArraySize, Handle, Module, ScalarKind, Type, TypeInner};

use super::mistake::ShaderError;
use super::value::Value;
use crate::error::Error;
use crate::limits;

/// The fields of a shader's `struct Params`.
#[derive(Default)]
pub(crate) struct Params {
    fields: Vec<Field>,
    bytes: usize,
    /// Where its declaration starts in the source.
    declared_at: usize,
}

struct Field {
    name: String,
    offset: usize,
    shape: Shape,
}

/// A number, a vector, or a list of either. A matrix is a list of its columns.
#[derive(Clone, Copy)]
struct Shape {
    kind: ScalarKind,
    /// The numbers in one element.
    width: usize,
    elements: usize,
    /// The bytes from one element to the next.
    stride: usize,
}

impl Params {
    pub(super) fn of(source: &str, module: &Module) -> Result<Self, ShaderError> {
        let mut variables = module.global_variables.iter().map(|(_, variable)| variable);
        let Some(params) = variables.find(|variable| variable.name.as_deref() == Some("params")) else {
            return Ok(Self::default());
        };
        let mistake = |cause: String| ShaderError::at(source, [module.types.get_span(params.ty)], cause);
        let TypeInner::Struct { members, span: bytes } = &module.types[params.ty].inner else {
            return Err(mistake("`Params` must be a struct".into()));
        };
        limits::PARAMS_BYTES.check((*bytes).into()).map_err(mistake)?;
        let mut fields = Vec::new();
        for member in members {
            let name = member.name.clone().unwrap_or_default();
            let shape = Shape::of(module, member.ty).map_err(|cause| mistake(format!("`params.{name}` {cause}")))?;
            fields.push(Field { name, offset: member.offset as usize, shape });
        }
        let declared_at = module.types.get_span(params.ty).to_range().map_or(0, |span| span.start);
        Ok(Self { fields, bytes: *bytes as usize, declared_at })
    }

    /// `source` with the struct's size rounded up to 16 bytes, as WebGL2 demands. No field moves.
    pub(super) fn padded_in(&self, source: &str) -> Option<String> {
        if self.bytes.is_multiple_of(16) {
            return None;
        }
        let fields_start = self.declared_at + source.get(self.declared_at..)?.find('{')? + 1;
        Some(format!("{}@align(16) {}", &source[..fields_start], &source[fields_start..]))
    }

    pub(crate) fn is_declared(&self) -> bool {
        !self.fields.is_empty()
    }

    pub(crate) fn bytes(&self) -> usize {
        self.bytes
    }

    /// Writes `value` into the field `name` of `buffer`, which has the struct's size.
    pub(super) fn write(&self, name: &str, value: &Value, buffer: &mut [u8]) -> Result<(), String> {
        let Some(Field { offset, shape, .. }) = self.fields.iter().find(|field| field.name == name) else {
            return Err(Error::unknown_name("parameter", name, self.fields.iter().map(|field| &field.name)).to_string());
        };
        let elements = value.elements();
        if elements.len() > shape.elements {
            return Err(format!("`params.{name}` has room for {} values, not {}", shape.elements, elements.len()));
        }
        if elements.iter().any(|element| !element.fits(shape.width)) {
            return Err(format!("`params.{name}` takes {} numbers, not {}", shape.width, elements[0].width));
        }
        for (index, element) in elements.iter().enumerate() {
            let words = buffer[offset + index * shape.stride..].as_chunks_mut().0;
            for (word, &number) in words.iter_mut().zip(&element.numbers[..shape.width]) {
                *word = match shape.kind {
                    ScalarKind::Sint => (number as i32).to_ne_bytes(),
                    ScalarKind::Uint => (number as u32).to_ne_bytes(),
                    _ => (number as f32).to_ne_bytes(),
                };
            }
        }
        Ok(())
    }
}

impl Shape {
    fn of(module: &Module, of: Handle<Type>) -> Result<Self, &'static str> {
        const OTHER_TYPE: &str = "must be an f32, i32 or u32, a vector, a matrix, or an array of vectors";
        let single = |scalar: naga::Scalar, width: usize| match scalar.kind {
            ScalarKind::Bool => Err("cannot be a bool in WGSL; make it a u32 or an f32, which a `bool` can set"),
            kind => Ok(Self { kind, width, elements: 1, stride: 16 }),
        };
        match module.types[of].inner {
            TypeInner::Scalar(scalar) => single(scalar, 1),
            TypeInner::Vector { size, scalar } => single(scalar, size as usize),
            TypeInner::Matrix { rows: naga::VectorSize::Bi, .. } => {
                Err("has columns of two numbers, which OpenGL lays out otherwise; use a vec4f")
            }
            TypeInner::Matrix { columns, rows, scalar } => {
                Ok(Self { elements: columns as usize, ..single(scalar, rows as usize)? })
            }
            TypeInner::Array { base, size: ArraySize::Constant(length), stride } => match Self::of(module, base)? {
                Self { elements: 2.., .. } => Err(OTHER_TYPE),
                _ if stride % 16 != 0 => Err("is an array, so in WGSL its elements must be of 16 bytes, as a vec4f is"),
                element => Ok(Self { elements: length.get() as usize, stride: stride as usize, ..element }),
            },
            _ => Err(OTHER_TYPE),
        }
    }
}
