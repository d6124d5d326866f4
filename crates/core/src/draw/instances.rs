use super::frame::{Draw, Frame};
use super::setters;
use crate::limits;
use crate::picture::Region;
use crate::shader::Material;

/// Sprites that a shader places, each from nothing but its number. However many there are, they cost the CPU one draw call.
///
/// The shader has `fn place_instance(index: u32) -> Placement` beside its `shade`: see the manual's page on shaders.
///
/// ```
/// # use truetick_core::{Instances, prelude::*};
/// let row = Shader::from_wgsl(
///     "fn place_instance(index: u32) -> Placement {
///         return Placement(vec2(10.0 * f32(index), 50.0), vec2(8.0, 0.0), vec2(0.0, 8.0), 0u, vec4(1.0));
///     }
///     fn shade(at: Pixel) -> vec4f { return picture(at.uv) * at.tint; }",
/// )?;
/// # let _ = |frame: &mut Frame| {
/// frame.draw(Instances::new(&Material::new(&row), 100));
/// # };
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use = "instances show only when they are drawn"]
pub struct Instances<'a> {
    material: &'a Material,
    count: u32,
    pictures: &'a [Region],
    z: i32,
}

impl<'a> Instances<'a> {
    /// That many, up to 16,777,216. With no pictures, each is a white rectangle.
    pub fn new(material: &'a Material, count: u32) -> Self {
        Self { material, count: count.min(limits::INSTANCES.most as u32), pictures: &[], z: 0 }
    }

    setters! {
        /// The pictures that a `Placement` chooses among.
        pictures: &'a [Region];
        /// Within a layer, a higher z covers a lower one.
        z: i32;
    }
}

impl Draw for Instances<'_> {
    fn draw(self, frame: &mut Frame) {
        frame.shade(self.material, |frame| {
            let Some(shading) = frame.scope.state.material.map(|index| &frame.list.materials.all[index as usize])
            else {
                return;
            };
            if !shading.shader.places_instances() {
                return shading
                    .shader
                    .warn_once("to draw `Instances`, it needs `fn place_instance(index: u32) -> Placement`".into());
            }
            let pictures = frame.list.sources.add_in_a_row(self.pictures);
            frame.list.push_instances(self.z, self.count, pictures);
        });
    }
}
