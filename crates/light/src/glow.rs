//! Things that shine.

use std::fmt;

use truetick_core::{BlendMode, Draw, Filter, Frame, Group, Material, Shader};

/// The blur has this many pixels across its radius, which is all that a halo needs.
const FINENESS: f32 = 3.5;

/// Draws things with a halo of their own colours. After a [`Lighting`](crate::Lighting), they shine in the dark.
///
/// ```
/// # use truetick_core::prelude::*;
/// # use truetick_light::Glow;
/// # fn render(frame: &mut Frame, eyes: Sprite) {
/// frame.draw(Glow::new(|frame| frame.draw(&eyes)).radius(12.0));
/// # }
/// ```
#[must_use = "a glow shows only when it is drawn"]
pub struct Glow<F> {
    draw: F,
    radius: f32,
    strength: f32,
}

impl<F: Fn(&mut Frame)> Glow<F> {
    /// `draw` is called twice: for the things, and for their halo.
    pub fn new(draw: F) -> Self {
        Self { draw, radius: 8.0, strength: 1.0 }
    }

    /// How far the halo reaches, in canvas pixels. It is 8 unless it is set.
    pub fn radius(self, radius: f32) -> Self {
        Self { radius, ..self }
    }

    /// How bright the halo is, from 0 to 1.
    pub fn strength(self, strength: f32) -> Self {
        Self { strength, ..self }
    }
}

impl<F: Fn(&mut Frame)> Draw for Glow<F> {
    fn draw(self, frame: &mut Frame) {
        (self.draw)(frame);
        let pixels = self.radius * (frame.size_in_pixels() / frame.size()).min_element();
        let coarse = Group::new().resolution((FINENESS / pixels).min(1.0)).filter(Filter::Smooth);
        let blur = Material::new(&Shader::blur()).set("radius", self.radius);
        // A shader runs for each pixel that its group lands on, so the blur lands on a coarse group too.
        frame.group(coarse.clone().blend(BlendMode::Add), |frame| {
            frame.group(coarse.material(&blur).opacity(self.strength), &self.draw)
        });
    }
}

impl<F> fmt::Debug for Glow<F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Glow").field("radius", &self.radius).field("strength", &self.strength).finish_non_exhaustive()
    }
}
