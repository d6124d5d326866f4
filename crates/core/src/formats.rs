//! Help for writing the reader of a file format, with errors that name the place and limits that hold.
//!
//! A format that serde can read needs none of this: see [`Data`](crate::Data). These are for the files of artists' tools,
//! which repeat keys, put numbers in quotes and name files by the paths of another machine.
//!
//! ```
//! use std::path::Path;
//! use truetick_core::formats::json::{Node, Value};
//! use truetick_core::limits::Limit;
//!
//! const BONES: Limit = Limit::new(1000, "bones");
//!
//! let path = Path::new("knight.json");
//! let document = Value::parse(path, r#"{"rig": {"bones": "4000"}}"#)?;
//! let bones = Node::top(path, &document).need("rig")?.need("bones")?;
//! let error = BONES.check(bones.count()?.into()).map_err(|cause| bones.error(cause)).unwrap_err();
//! assert_eq!(error.to_string(), "knight.json: rig.bones: 4000 bones; the limit is 1000");
//! # Ok::<(), truetick_core::Error>(())
//! ```

pub mod json;
mod paths;
pub mod text;
pub(crate) mod unsupported;
pub mod xml;

pub use paths::beside;
pub(crate) use paths::last_part;
pub use unsupported::wrong_format;

pub use crate::error::{line_and_column, nearest};
pub use crate::file::write_file;
