//! Puts a program together from the files in this crate's `shaders/`.

use std::collections::HashSet;
use std::fmt::Write;

use super::word;

const COMMON: &str = concat!(include_str!("../../shaders/common.wgsl"), include_str!("../../shaders/sampling.wgsl"));
/// The engine's names that a game's shader can use.
const PUBLIC: [&str; 7] = ["Pixel", "params", "picture", "extra", "extra_size", "straight", "premultiplied"];

/// What a program's instances are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Geometry {
    /// The quads of what is drawn one by one.
    Quads,
    /// Sprites that stay on the GPU.
    Retained,
}

/// The parts that a program can leave out. A software rasteriser pays for each in every pixel, used or not.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Features {
    /// The second table: shapes and triangles, or a batch's switches.
    pub details: bool,
    /// Sampling a picture that is drawn small.
    pub mipmaps: bool,
    /// Clipping to rectangles that do not run along the pixels.
    pub turned_scissors: bool,
}

impl Features {
    /// The leanest program.
    pub const NONE: Self = Self { details: false, mipmaps: false, turned_scissors: false };
    /// The program that can draw anything.
    pub const ALL: Self = Self { details: true, mipmaps: true, turned_scissors: true };

    /// Whether it has all that is `needed`.
    pub fn covers(self, needed: Self) -> bool {
        (self.details || !needed.details)
            && (self.mipmaps || !needed.mipmaps)
            && (self.turned_scissors || !needed.turned_scissors)
    }
}

/// A module that starts with a game's `source`, so that its lines keep their numbers.
pub(crate) fn around(source: &str, has_params: bool, geometry: Geometry, features: Features) -> String {
    let mut engine = vertex_wgsl(geometry, features) + include_str!("../../shaders/shaded.wgsl");
    if has_params {
        engine += "@group(0) @binding(3) var<uniform> params: Params;\n";
    }
    format!("{source}\n{}", hide_names(&engine))
}

/// The start of every program: its constants, its bindings and its vertex stage. A fragment stage makes it whole.
pub fn vertex_wgsl(geometry: Geometry, features: Features) -> String {
    let mut text = String::new();
    for (name, value) in word::CONSTANTS {
        let _ = writeln!(text, "const {name}: u32 = {value}u;");
    }
    let Features { details, mipmaps, turned_scissors } = features;
    let _ = writeln!(text, "const HAS_DETAILS: bool = {details};");
    let _ = writeln!(text, "const HAS_MIPMAPS: bool = {mipmaps};");
    let _ = writeln!(text, "const HAS_TURNED_SCISSORS: bool = {turned_scissors};");
    text += COMMON;
    text += match geometry {
        Geometry::Quads => include_str!("../../shaders/quads.wgsl"),
        Geometry::Retained => include_str!("../../shaders/retained.wgsl"),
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
