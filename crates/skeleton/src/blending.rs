//! From a stance to the offsets of its bones, the looks of its slots and the reach of its constraints.

use glam::{Vec2, Vec4};
use truetick_core::{Animation, Lerp};

use crate::armature::Armature;
use crate::attachment::Look;
use crate::bone::{Local, Reach};
use crate::keys::BoneChannel;
use crate::stance::{Layer, Stance};

/// All that clips change, but for deforms and the slots' order.
#[derive(Clone, Default)]
pub(crate) struct Values {
    pub(crate) offsets: Vec<Local>,
    pub(crate) looks: Vec<Look>,
    pub(crate) reaches: Vec<Reach>,
}

/// Its lists are kept from pose to pose.
#[derive(Clone, Default)]
pub(crate) struct Blender {
    pub(crate) values: Values,
    /// Those of one layer.
    own: Values,
    /// For each bone, the shares of the layers so far: their sum and the greatest.
    shares: Vec<(f32, f32)>,
}

impl Values {
    fn reset(&mut self, armature: &Armature) {
        self.offsets.clear();
        self.offsets.resize(armature.bones.len(), Local::NONE);
        self.looks.clear();
        self.looks.extend(armature.slots.iter().map(|slot| slot.setup));
        self.reaches.clear();
        self.reaches.extend(armature.constraints.iter().map(|constraint| constraint.setup));
    }

    fn apply(&mut self, Layer { clip, time, .. }: &Layer) {
        let (keys, time) = (clip.keys(), *time);
        for (bone, channel) in &keys.bones {
            let offset = &mut self.offsets[*bone];
            match channel {
                BoneChannel::Position { .. } if clip.mover == Some(*bone) => {}
                BoneChannel::Position { track, turn } => offset.position = turn.rotate(track.sample(time)),
                BoneChannel::Rotation(track) => offset.rotation = track.sample(time),
                BoneChannel::Skew(track) => offset.skew = track.sample(time),
                BoneChannel::Scale(track) => offset.scale = track.sample(time),
            }
        }
        for (&slot, keys) in &keys.slots {
            let look = &mut self.looks[slot];
            if let Some(track) = &keys.color {
                look.color = track.sample(time);
            }
            if let Some(&(_, attachment)) = keys.attachments.at(time) {
                look.attachment = attachment;
            }
        }
        for keys in &keys.constraints {
            let reach = &mut self.reaches[keys.constraint];
            reach.weight = keys.weight.sample(time);
            if let Some(&(_, bends_clockwise)) = keys.bends_clockwise.at(time) {
                reach.bends_clockwise = bends_clockwise;
            }
        }
    }
}

impl Blender {
    /// All of the stance's layers must be of its skeleton.
    pub(crate) fn blend(&mut self, stance: &Stance) {
        let armature = stance.skeleton.model();
        self.values.reset(armature);
        if let [layer] = &stance.layers[..]
            && layer.clip.is_whole()
        {
            return self.values.apply(layer);
        }
        // What no layer has a share of stays as in the setup.
        self.shares.clear();
        self.shares.extend((0..armature.bones.len()).map(|bone| (stance.share_of_setup(bone), 0.0)));
        for is_additive in [false, true] {
            for layer in stance.layers.iter().filter(|layer| layer.clip.is_additive == is_additive) {
                self.own.reset(armature);
                self.own.apply(layer);
                if is_additive { self.add(stance, layer) } else { self.mix(stance, layer) }
            }
        }
    }

    /// What cannot be blended goes to the layer with the greatest share.
    fn mix(&mut self, stance: &Stance, layer: &Layer) {
        let Self { values, own, shares } = self;
        let armature = stance.skeleton.model();
        let weigh = |bone: usize| {
            let (share, (sum, greatest)) = (stance.share(layer, bone), shares[bone]);
            (share > 0.0).then(|| (share / (sum + share), share >= greatest))
        };
        for ((look, own), slot) in values.looks.iter_mut().zip(&own.looks).zip(&armature.slots) {
            let Some((t, leads)) = weigh(slot.bone) else { continue };
            look.color = look.color.lerp(own.color, t);
            look.attachment = if leads { own.attachment } else { look.attachment };
        }
        for ((reach, own), constraint) in values.reaches.iter_mut().zip(&own.reaches).zip(&armature.constraints) {
            let Some((t, leads)) = weigh(constraint.root) else { continue };
            reach.weight = reach.weight.interpolate(&own.weight, t);
            reach.bends_clockwise = if leads { own.bends_clockwise } else { reach.bends_clockwise };
        }
        for (bone, (offset, (sum, greatest))) in values.offsets.iter_mut().zip(shares).enumerate() {
            let share = stance.share(layer, bone);
            if share > 0.0 {
                *sum += share;
                *greatest = greatest.max(share);
                *offset = offset.toward(own.offsets[bone], share / *sum);
            }
        }
    }

    /// It changes no attachment.
    fn add(&mut self, stance: &Stance, layer: &Layer) {
        let armature = stance.skeleton.model();
        for (bone, (offset, own)) in self.values.offsets.iter_mut().zip(&self.own.offsets).enumerate() {
            let share = stance.share(layer, bone);
            offset.position += own.position * share;
            offset.rotation += own.rotation * share;
            offset.skew += own.skew * share;
            offset.scale += (own.scale - Vec2::ONE) * share;
        }
        for ((look, own), slot) in self.values.looks.iter_mut().zip(&self.own.looks).zip(&armature.slots) {
            let change = (own.color - slot.setup.color) * stance.share(layer, slot.bone);
            look.color = (look.color + change).clamp(Vec4::ZERO, Vec4::ONE);
        }
    }
}

impl Stance {
    /// How much of `bone` is up to `layer`. But for additive layers, the shares and the setup's add up to 1.
    pub(crate) fn share(&self, layer: &Layer, bone: usize) -> f32 {
        let weight = layer.weight / self.whole_weight().unwrap_or(1.0);
        match layer.clip.part {
            _ if !layer.clip.covers(bone) => 0.0,
            _ if layer.clip.is_additive => weight,
            Some(_) => weight / self.cover(bone).max(1.0),
            None => weight * (1.0 - self.cover(bone)).max(0.0),
        }
    }

    /// The layer that has the most say over `bone`.
    pub(crate) fn leader(&self, bone: usize) -> Option<&Layer> {
        let shares =
            self.layers.iter().filter(|layer| !layer.clip.is_additive).map(|layer| (self.share(layer, bone), layer));
        shares.filter(|&(share, _)| share > 0.0).max_by(|one, other| one.0.total_cmp(&other.0)).map(|(_, layer)| layer)
    }

    fn share_of_setup(&self, bone: usize) -> f32 {
        if self.whole_weight().is_some() { 0.0 } else { (1.0 - self.cover(bone)).max(0.0) }
    }

    /// What the parts that cover `bone` weigh, beside the whole clips.
    fn cover(&self, bone: usize) -> f32 {
        let parts =
            self.layers.iter().filter(|it| it.clip.part.is_some() && !it.clip.is_additive && it.clip.covers(bone));
        parts.map(|layer| layer.weight).sum::<f32>() / self.whole_weight().unwrap_or(1.0)
    }
}
