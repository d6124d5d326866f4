//! Puts a program together from the files in this crate's `shaders/`.

use std::collections::HashSet;
use std::fmt::Write;

use super::word;

const COMMON: &str = concat!(include_str!("../../shaders/common.wgsl"), include_str!("../../shaders/sampling.wgsl"));
/// The engine's names that a game's shader can use.
const PUBLIC: [&str; 9] =
    ["Placement", "picture_size", "Pixel", "params", "picture", "extra", "extra_size", "straight", "premultiplied"];

/// What a program's instances are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Geometry {
    /// The quads of what is drawn one by one.
    Quads,
    /// Sprites that stay on the GPU.
    Retained,
    /// Instances that a game's shader places.
    Instances,
}

/// How much a program can draw. Each tier draws all that those before it do, to the same pixels, for more work.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Tier {
    /// Sharp sprites, each texel of which covers whole pixels.
    Aligned,
    /// Sprites at any angle and scale.
    Sprites,
    /// Boxes, triangles and spans too.
    Shapes,
    /// Mipmaps and turned scissors too.
    Everything,
}

/// A module that starts with a game's `source`, so that its lines keep their numbers.
pub(crate) fn around(source: &str, has_params: bool, geometry: Geometry, tier: Tier) -> String {
    let mut engine = vertex_wgsl(geometry, tier) + include_str!("../../shaders/shaded.wgsl");
    if places_instances(source) {
        engine += include_str!("../../shaders/placement.wgsl");
    }
    if has_params {
        engine += "@group(0) @binding(3) var<uniform> params: Params;\n";
    }
    format!("{source}\n{}", hide_names(&engine))
}

pub(crate) fn places_instances(source: &str) -> bool {
    source.lines().any(|line| line.trim_start().starts_with("fn place_instance"))
}

/// The start of every program: its constants, its bindings and its vertex stage. A fragment stage makes it whole.
pub fn vertex_wgsl(geometry: Geometry, tier: Tier) -> String {
    let mut text = String::new();
    for (name, value) in word::CONSTANTS {
        let _ = writeln!(text, "const {name}: u32 = {value}u;");
    }
    let _ = writeln!(text, "const IS_ALIGNED: bool = {};", tier == Tier::Aligned);
    let _ = writeln!(text, "const HAS_SHAPES: bool = {};", tier >= Tier::Shapes && geometry != Geometry::Retained);
    let _ = writeln!(text, "const HAS_EVERYTHING: bool = {};", tier == Tier::Everything);
    text += COMMON;
    text += match geometry {
        Geometry::Quads => include_str!("../../shaders/quads.wgsl"),
        Geometry::Retained => include_str!("../../shaders/retained.wgsl"),
        Geometry::Instances => include_str!("../../shaders/instances.wgsl"),
    };
    text
}

/// WGSL has one scope for a module. This gives the engine's private names a prefix, so that a game can use any name.
fn hide_names(engine: &str) -> String {
    let is_in_name = |letter: char| letter.is_alphanumeric() || letter == '_';
    let mut private = HashSet::new();
    for line in engine.lines() {
        let mut words = line.split(' ').skip_while(|word| word.starts_with('@'));
        if let Some("fn" | "struct" | "const" | "var" | "var<uniform>" | "var<private>") = words.next() {
            private.extend(words.next().and_then(|rest| rest.split(|letter| !is_in_name(letter)).next()));
        }
    }
    private.retain(|name| !PUBLIC.contains(name));

    let mut hidden = String::with_capacity(engine.len() * 2);
    // Each piece is a name, or nothing, and the sign after it.
    for piece in engine.split_inclusive(|letter| !is_in_name(letter)) {
        if private.contains(piece.trim_end_matches(|letter| !is_in_name(letter))) {
            hidden += "truetick_";
        }
        hidden += piece;
    }
    hidden
}
