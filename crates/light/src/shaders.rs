//! The programs, and the sizes that they share with the Rust beside them.

use std::sync::LazyLock;

use truetick_core::Shader;

/// The size of a shadow map. It has a row for each light of one call.
pub(crate) const COLUMNS: u32 = 2048;
pub(crate) const ROWS: usize = 128;
/// Those of one call.
pub(crate) const MOST_EDGES: usize = 512;
/// A sun's shadows begin this many half diagonals of the view before its middle.
pub(crate) const SUN_BEHIND: f32 = 3.0;

pub(crate) static SHADOWS: LazyLock<Shader> = LazyLock::new(|| with_common(include_str!("shadows.wgsl")));
pub(crate) static LIGHTS: LazyLock<Shader> = LazyLock::new(|| with_common(include_str!("lights.wgsl")));
pub(crate) static NORMALS: LazyLock<Shader> =
    LazyLock::new(|| Shader::from_wgsl(include_str!("normals.wgsl")).expect("it is valid"));

fn with_common(source: &str) -> Shader {
    let sizes = format!("const COLUMNS = {COLUMNS}.0; const ROWS = {ROWS}u; const MOST_EDGES = {MOST_EDGES}u;");
    let sun = format!("const SUN_BEHIND: f32 = {SUN_BEHIND};");
    Shader::from_wgsl(&[&sizes, &sun, include_str!("common.wgsl"), source].join("\n")).expect("it is valid")
}
