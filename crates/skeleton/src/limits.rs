//! How much a skeleton may hold. Each limit is checked before the memory is taken; the manual lists them.

use truetick_core::limits::Limit;

pub(crate) const ARMATURES: Limit = Limit::new(4096, "armatures");
pub(crate) const BONES: Limit = Limit::new(2048, "bones");
pub(crate) const SLOTS: Limit = Limit::new(2048, "slots");
pub(crate) const CONSTRAINTS: Limit = Limit::new(256, "IK constraints");
/// Of a whole file. A mesh that shares another's counts again, and so does each triangle.
pub(crate) const VERTICES: Limit = Limit::new(1 << 22, "vertices and triangles");
/// Of a whole file. A key of the slots' order counts once for each slot.
pub(crate) const KEYS: Limit = Limit::new(1 << 22, "keys");
pub(crate) const FRAMES: Limit = Limit::new(10_000_000, "frames");
pub(crate) const NESTING: Limit = Limit::new(16, "levels of nested armatures");
/// Of one armature with all that it can show at once.
pub(crate) const SHOWN: Limit = Limit::new(1 << 22, "bones, slots and vertices in one pose");
pub(crate) const PAGES: u32 = 64;
