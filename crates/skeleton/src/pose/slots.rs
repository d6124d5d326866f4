//! What a pose's slots show: their vertices, and their drawing.

use std::cell::Cell;

use glam::{Affine2, Vec2, Vec2Swizzles, Vec4, Vec4Swizzles};
use truetick_core::{Animation, BlendMode, Color, Draw, Frame, Looping, MeshTemplate, Rect, Time};

use super::SkeletonPose;
use crate::attachment::{Content, Influence, Mesh};
use crate::clip::SkeletonClip;
use crate::stance::Stance;

thread_local!(static SKIN: Cell<Skin> = Cell::default());

/// What a slot of a [`SkeletonPose`] shows, where that is placed.
///
/// ```
/// # use {truetick_core::*, truetick_skeleton::*};
/// fn draw_vertices(frame: &mut Frame, pose: &SkeletonPose) {
///     pose.for_each_slot(|slot| slot.vertices.iter().for_each(|&vertex| frame.draw(Shape::circle(vertex, 1.0))));
/// }
/// ```
#[derive(Clone, Copy, Debug)]
pub struct PosedSlot<'a> {
    names: &'a Names<'a>,
    template: Option<&'a MeshTemplate>,
    blend: BlendMode,
    /// The name of its attachment.
    pub attachment: &'a str,
    /// What multiplies its red, green, blue and opacity.
    pub color: Vec4,
    /// All of a mesh's. A plain picture has its untrimmed corners, clockwise from the top left.
    pub vertices: &'a [Vec2],
    /// Each three name the corners of a triangle.
    pub indices: &'a [u32],
}

/// A slot's name, and those of the slots that it is nested in.
#[derive(Debug)]
struct Names<'a> {
    own: &'a str,
    outer: Option<&'a Names<'a>>,
}

/// Where an armature is shown.
#[derive(Clone, Copy)]
struct Outer<'a> {
    place: Affine2,
    color: Vec4,
    blend: BlendMode,
    names: Option<&'a Names<'a>>,
}

/// The lists that a mesh is worked out in.
#[derive(Default)]
struct Skin {
    deformed: Vec<Vec2>,
    binds: Vec<Bind>,
    vertices: Vec<Vec2>,
}

/// An `Affine2` in the form that SIMD applies best.
struct Bind {
    axes: Vec4,
    translation: Vec4,
}

impl Bind {
    fn new(place: Affine2) -> Self {
        Self { axes: place.matrix2.to_cols_array().into(), translation: (place.translation, 0.0, 0.0).into() }
    }

    /// For the point (x, x, y, y). The halves of the result add up to where it goes.
    fn terms(&self, point: Vec4) -> Vec4 {
        self.axes * point + self.translation
    }
}

impl PosedSlot<'_> {
    /// Its name. In a nested armature that is `outer/inner`.
    pub fn name(&self) -> String {
        let mut names: Vec<&str> =
            std::iter::successors(Some(self.names), |names| names.outer).map(|names| names.own).collect();
        names.reverse();
        names.join("/")
    }
}

impl SkeletonPose {
    /// Calls `visit` for each slot that shows a picture or a mesh, from back to front. A nested armature's stand in its place.
    pub fn for_each_slot(&self, mut visit: impl FnMut(PosedSlot<'_>)) {
        let Color { r, g, b, a } = self.tint;
        let color = Vec4::from([r, g, b, a].map(f32::from)) / 255.0;
        let mut skin = SKIN.take();
        self.visit_slots(
            Outer { place: self.placement(), color, blend: BlendMode::Normal, names: None },
            &mut skin,
            &mut visit,
        );
        SKIN.set(skin);
    }

    /// The upright box around all that it shows, if it shows anything.
    pub fn bounds(&self) -> Option<Rect> {
        let (mut low, mut high) = (Vec2::INFINITY, Vec2::NEG_INFINITY);
        self.for_each_slot(|slot| {
            for &vertex in slot.vertices.iter().filter(|_| slot.color.w > 0.0) {
                (low, high) = (low.min(vertex), high.max(vertex));
            }
        });
        (high - low).is_finite().then(|| Rect::from_corners(low, high))
    }

    fn visit_slots(&self, outer: Outer<'_>, skin: &mut Skin, visit: &mut dyn FnMut(PosedSlot<'_>)) {
        let (slots, order) = (&self.model().slots, self.order());
        for rank in 0..slots.len() {
            let index = order.map_or(rank, |order| order[rank].into());
            let (slot, look) = (&slots[index], self.buffers.blender.values.looks[index]);
            let Some(attachment) = look.attachment.map(|shown| &slot.attachments[shown]) else { continue };
            let names = &Names { own: &slot.name, outer: outer.names };
            let place = outer.place * self.buffers.places[slot.bone] * attachment.place;
            let color = outer.color * look.color;
            let blend = if slot.blend == BlendMode::Normal { outer.blend } else { slot.blend };
            match &attachment.content {
                Content::Nothing => {}
                Content::Mesh(mesh) => {
                    self.skin(index, mesh, [outer.place, place], skin);
                    let (vertices, indices) = (&skin.vertices, &mesh.geometry.indices);
                    let template = mesh.template.as_ref();
                    visit(PosedSlot { names, template, blend, attachment: &attachment.name, color, vertices, indices });
                }
                Content::Armature { index: armature, clip } => {
                    let nested = self.nested(index, *armature, clip.as_deref()).pose();
                    nested.visit_slots(Outer { place, color, blend, names: Some(names) }, skin, visit);
                }
            }
        }
    }

    /// It is that of the whole clip that weighs most.
    fn order(&self) -> Option<&[u16]> {
        let whole = self.stance.layers.iter().filter(|layer| layer.clip.is_whole());
        let layer = whole.max_by(|one, other| one.weight.total_cmp(&other.weight))?;
        layer.clip.keys().orders.at(layer.time)?.1.as_deref()
    }

    /// Fills `skin.vertices`. A mesh with weights follows its bones from the armature's place, and any other lies at its own.
    fn skin(&self, slot: usize, mesh: &Mesh, [armature_place, own_place]: [Affine2; 2], skin: &mut Skin) {
        let Skin { deformed, binds, vertices } = skin;
        let geometry = &*mesh.geometry;
        let rest = if self.deform(slot, mesh, deformed) { deformed } else { &geometry.vertices };
        vertices.clear();
        if geometry.binds.is_empty() {
            return vertices.extend(rest.iter().map(|&vertex| own_place.transform_point2(vertex)));
        }
        // A file's weights may not quite add up to 1, so they must not multiply the armature's position.
        let turn = Affine2::from_mat2(armature_place.matrix2);
        binds.clear();
        binds.extend(geometry.binds.iter().map(|&(bone, bind)| Bind::new(turn * self.buffers.places[bone] * bind)));
        vertices.resize(rest.len(), armature_place.translation);
        let (binds, vertices) = (&binds[..], &mut vertices[..]);
        for &Influence { vertex, pulls } in &geometry.influences {
            let point = rest[vertex as usize].xxyy();
            let [one, other] = pulls.map(|(bind, weight)| binds[bind as usize].terms(point) * weight);
            let sum = one + other;
            vertices[vertex as usize] += sum.xy() + sum.zw();
        }
    }

    /// Tells whether any clip deforms the mesh. If so, it has put its vertices into `deformed`.
    fn deform(&self, slot: usize, mesh: &Mesh, deformed: &mut Vec<Vec2>) -> bool {
        deformed.clear();
        let Some(attachment) = mesh.deformed_as else { return false };
        for layer in &self.stance.layers {
            let Some(keys) = layer.clip.keys().slots.get(&slot) else { continue };
            let Some(deform) = keys.deforms.iter().find(|deform| deform.attachment == attachment) else { continue };
            if deformed.is_empty() {
                deformed.extend(&mesh.geometry.vertices);
            }
            deform.add_to(deformed, layer.time, self.stance.share(layer, self.model().slots[slot].bone));
        }
        !deformed.is_empty()
    }

    /// A nested armature plays from when it was shown, or last told to start a clip. `first_clip` is its attachment's.
    fn nested(&self, slot: usize, armature: usize, first_clip: Option<&str>) -> Stance {
        let inner = self.stance.skeleton.sibling(armature);
        let model = inner.model();
        let mut clip = first_clip.and_then(|name| model.clip(name));
        let mut time = Time::ZERO;
        if let Some(layer) = self.stance.leader(self.model().slots[slot].bone) {
            let keys = layer.clip.keys().slots.get(&slot);
            let shown = keys.and_then(|keys| keys.attachments.at(layer.time)).map(|&(since, _)| since);
            if shown.is_none() {
                clip = model.clip(layer.clip.name()).or(clip);
            }
            let mut since = shown.unwrap_or(Time::ZERO);
            if let Some((at, name)) = keys.and_then(|keys| keys.cues.at(layer.time)).filter(|(at, _)| *at >= since)
                && let Some(cued) = model.clip(name)
            {
                (since, clip) = (*at, Some(cued));
            }
            time = layer.time - since;
        }
        if model.clips.is_empty() {
            return inner.setup();
        }
        let index = clip.unwrap_or(model.default_clip);
        let clip = SkeletonClip::whole(inner, index);
        clip.sample(within_passes(&clip, time))
    }
}

/// Where in `clip` a playback is after that much `time`. Past the end of its last pass, what is nested in it still runs.
fn within_passes(clip: &SkeletonClip, time: Time) -> Time {
    let (length, style) = (clip.length(), clip.keys().style);
    let passes = if style.looping() == Looping::Once { Some(1) } else { style.passes() };
    let before_last = passes.map(|passes| length.scaled((passes - 1).into()));
    match before_last {
        Some(before_last) if time >= before_last => time - before_last,
        _ if length == Time::ZERO => time,
        _ => time.wrapped(length),
    }
}

impl Draw for &SkeletonPose {
    fn draw(self, frame: &mut Frame) {
        self.for_each_slot(|slot| {
            let [r, g, b, a] = (slot.color * 255.0 + 0.5).to_array().map(|channel| channel as u8);
            let Some(template) = slot.template.filter(|_| a > 0) else { return };
            let mesh = template.at(slot.vertices).tint(Color::rgba(r, g, b, a)).z(self.z);
            match slot.blend {
                BlendMode::Normal => frame.draw(mesh),
                BlendMode::Add => frame.draw(mesh.additive(true)),
                other => frame.blend(other, |frame| frame.draw(mesh)),
            }
        });
    }
}

impl Draw for SkeletonPose {
    fn draw(self, frame: &mut Frame) {
        frame.draw(&self);
    }
}
