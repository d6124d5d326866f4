//! Lighting a frame.

use std::fmt;

use truetick_collision::Hitbox;
use truetick_core::glam::{Affine2, Vec4};
use truetick_core::{BlendMode, Color, Draw, Filter, Frame, Group, Instances, Material, Rect, Target, Vec2};

use crate::light::Light;
use crate::occluders::{Occluders, edges_of};
use crate::shaders::{COLUMNS, LIGHTS, MOST_EDGES, NORMALS, ROWS, SHADOWS};
use crate::targets::take_target;

type Painter<'a> = Box<dyn FnOnce(&mut Frame) + 'a>;

/// Multiplies all that has been drawn by the light that falls on it. What is drawn after it gives its own light.
///
/// It takes any number of lights, in the coordinates of the layer that it is drawn in.
///
/// ```
/// # use truetick_core::prelude::*;
/// # use truetick_light::{Light, Lighting, Occluders};
/// # fn render(frame: &mut Frame, walls: &Occluders, torch: Vec2) {
/// let torch = Light::point(torch, 200.0).color(Color::hex(0xffb060)).softness(6.0);
/// frame.draw(Lighting::new(Color::hex(0x201c40)).occluders(walls).light(torch));
/// # }
/// ```
#[must_use = "lighting shows only when it is drawn"]
pub struct Lighting<'a> {
    ambient: Color,
    lights: Vec<Light>,
    occluders: Option<&'a Occluders>,
    moving_edges: Vec<[Vec2; 2]>,
    normals: Option<Painter<'a>>,
    wall_depth: f32,
    resolution: f32,
    z: i32,
}

impl<'a> Lighting<'a> {
    /// With that light where no other falls.
    pub fn new(ambient: Color) -> Self {
        Self {
            ambient,
            lights: Vec::new(),
            occluders: None,
            moving_edges: Vec::new(),
            normals: None,
            wall_depth: 0.0,
            resolution: 1.0,
            z: 0,
        }
    }

    /// Adds a light.
    pub fn light(self, light: Light) -> Self {
        self.lights([light])
    }

    /// Adds several.
    pub fn lights(mut self, lights: impl IntoIterator<Item = Light>) -> Self {
        self.lights.extend(lights);
        self
    }

    /// What casts shadows and stands still.
    pub fn occluders(self, occluders: &'a Occluders) -> Self {
        Self { occluders: Some(occluders), ..self }
    }

    /// Adds a shape that casts a shadow in this frame.
    pub fn occluder(mut self, shape: &Hitbox) -> Self {
        self.moving_edges.extend(edges_of(shape));
        self
    }

    /// `draw` draws normal maps as sprites, each where its picture is. They turn and flip with their sprites, and their green
    /// points up. Where there is none, a surface is flat.
    pub fn normals(self, draw: impl FnOnce(&mut Frame) + 'a) -> Self {
        Self { normals: Some(Box::new(draw)), ..self }
    }

    /// How many pixels light fades into an occluder, so that the faces of walls show. It is 0 unless it is set.
    pub fn wall_depth(self, wall_depth: f32) -> Self {
        Self { wall_depth: wall_depth.max(0.0), ..self }
    }

    /// The light's pixels to one of the window's, each way. At 0.5 the GPU has a quarter of the work.
    pub fn resolution(self, resolution: f32) -> Self {
        Self { resolution, ..self }
    }

    /// It lights what lies below this z in its layer.
    pub fn z(self, z: i32) -> Self {
        Self { z, ..self }
    }

    fn edges_for(&self, lights: &[Light]) -> Vec<Vec4> {
        let reaches = lights.iter().filter(|light| light.has_shadows()).map(Light::reach);
        let Some(area) =
            reaches.reduce(|all, one| Rect::from_corners(all.position.min(one.position), all.end().max(one.end())))
        else {
            return Vec::new();
        };
        let edges = self
            .occluders
            .into_iter()
            .flat_map(|occluders| occluders.near(area))
            .chain(self.moving_edges.iter().copied());
        edges.map(|[from, to]| Vec4::from((from, to))).collect()
    }
}

impl Draw for Lighting<'_> {
    fn draw(mut self, frame: &mut Frame) {
        let view = frame.visible();
        let lights = Vec::from_iter(self.lights.iter().filter_map(|light| light.shown_in(view)));
        let mut material = Material::new(&LIGHTS).set("wall_depth", self.wall_depth);
        if let Some(draw) = self.normals.take() {
            material = with_normals(frame, material, draw);
        }
        let edges = self.edges_for(&lights);
        let group =
            Group::new().blend(BlendMode::Multiply).resolution(self.resolution).filter(Filter::Smooth).z(self.z);
        frame.group(group, |frame| {
            frame.clear(Color { a: u8::MAX, ..self.ambient });
            for lights in lights.chunks(ROWS) {
                let vectors = Vec::from_iter(lights.iter().flat_map(|light| light.vectors(!edges.is_empty())));
                let mut material = material.clone().set("lights", &*vectors);
                if !edges.is_empty() {
                    material = material.extra(0, &shadow_map(frame, &vectors, lights.len(), &edges));
                }
                frame.draw(Instances::new(&material, lights.len() as u32));
            }
        });
    }
}

fn shadow_map(frame: &mut Frame, lights: &[Vec4], count: usize, edges: &[Vec4]) -> Target {
    let map = take_target(frame, Vec2::new(COLUMNS as f32, ROWS as f32), true);
    frame.draw_to(&map, |frame| {
        frame.clear(Color::TRANSPARENT);
        for edges in edges.chunks(MOST_EDGES) {
            let material =
                Material::new(&SHADOWS).set("lights", lights).set("edges", edges).set("edge_count", edges.len() as u32);
            frame
                .blend(BlendMode::Lighten, |frame| frame.draw(Instances::new(&material, (count * edges.len()) as u32)));
        }
    });
    map
}

/// Draws the normals as the view would show them, and gives them to the lights' `material`.
fn with_normals(frame: &mut Frame, material: Material, draw: Painter<'_>) -> Material {
    let (view, size) = (frame.view(), frame.size_in_pixels());
    let normals = take_target(frame, size, false);
    let origin = view.to_pixels(Vec2::ZERO);
    frame.draw_to(&normals, |frame| {
        frame.clear(Color::TRANSPARENT);
        frame.shade(&Material::new(&NORMALS), |frame| {
            frame.transform(Affine2::from_mat2_translation(view.axes, origin), draw)
        });
    });
    let placed = material
        .set("normals_origin", origin)
        .set("normals_size", size)
        .set("view_axes", Vec4::from(view.axes.to_cols_array()));
    placed.set("has_normals", true).extra(1, &normals)
}

impl fmt::Debug for Lighting<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Lighting").field("ambient", &self.ambient).field("lights", &self.lights).finish_non_exhaustive()
    }
}
