//! From the bones' offsets to their places, with inverse kinematics.

use glam::{Affine2, Mat2, Vec2};

use crate::armature::{Armature, Step};
use crate::blending::Values;
use crate::bone::{Bone, Constraint, Inherits, Local, Reach, shortest};

/// Fills `places` with each bone's way from its own space to the skeleton's.
pub(crate) fn solve(armature: &Armature, values: &Values, places: &mut Vec<Affine2>) {
    places.resize(armature.bones.len(), Affine2::IDENTITY);
    let local_of = |bone: usize| armature.bones[bone].setup.then(values.offsets[bone]);
    for &step in &armature.steps {
        match step {
            Step::Place(index) => {
                let (bone, local) = (&armature.bones[index], local_of(index));
                places[index] = match bone.parent {
                    None => local.to_affine(),
                    Some(parent) if bone.inherits == Inherits::ALL => places[parent] * local.to_affine(),
                    Some(parent) => {
                        let angle = rotation_of(&armature.bones[parent], local_of(parent), places[parent]);
                        place_partly(bone.inherits, local, places[parent], angle)
                    }
                };
            }
            Step::Constrain(index) => constrain(armature, &armature.constraints[index], values.reaches[index], places),
        }
    }
}

/// For a bone that does not inherit all from its `parent`, which has that `parent_rotation`.
fn place_partly(inherits: Inherits, mut local: Local, parent: Affine2, parent_rotation: f32) -> Affine2 {
    if inherits.scale && !inherits.rotation {
        local.rotation -= parent_rotation;
    } else if !inherits.scale && inherits.rotation {
        if is_mirrored(parent) {
            local.rotation = -local.rotation;
            local.scale.y *= if inherits.mirroring { -1.0 } else { 1.0 };
        }
        local.rotation += parent.matrix2.x_axis.to_angle();
    }
    let own = local.to_affine().matrix2;
    let position = if inherits.position { parent.transform_point2(local.position) } else { local.position };
    Affine2::from_mat2_translation(if inherits.scale { parent.matrix2 * own } else { own }, position)
}

/// The angle that a placed bone counts as having. With a negative scale, its x axis points the other way. Where that
/// scale is mixed with a parent's, DragonBones takes whichever way points to the right.
fn rotation_of(bone: &Bone, local: Local, place: Affine2) -> f32 {
    let axis = place.matrix2.x_axis;
    let is_mixed = bone.parent.is_some() && bone.inherits.scale;
    if local.scale.x < 0.0 && (!is_mixed || axis.x < 0.0) { -axis } else { axis }.to_angle()
}

fn constrain(armature: &Armature, constraint: &Constraint, reach: Reach, places: &mut [Affine2]) {
    let (root, target) = (places[constraint.root], places[constraint.target].translation);
    let to_target = target - root.translation;
    let Some(tip) = constraint.tip else {
        return turn(&mut places[constraint.root], angle_between(root.matrix2.x_axis, to_target) * reach.weight);
    };
    let (upper, lower) = (places[tip].translation - root.translation, places[tip].matrix2.x_axis);
    let is_flipped = armature.bones[constraint.root].parent.is_some_and(|parent| is_mirrored(places[parent]));
    let lengths = (upper.length(), lower.length() * armature.bones[tip].length);
    let root_turn = angle_between(upper, joint(to_target, lengths, reach.bends_clockwise != is_flipped));
    turn(&mut places[constraint.root], root_turn * reach.weight);

    places[tip].translation = root.translation + Vec2::from_angle(root_turn * reach.weight).rotate(upper);
    let tip_turn = shortest(angle_between(lower, target - places[tip].translation) - root_turn);
    turn(&mut places[tip], (root_turn + tip_turn) * reach.weight);
}

/// The way in which the first of two bones must point, for the second to end at `target` or as near as it can.
fn joint(target: Vec2, (upper, lower): (f32, f32), bends_clockwise: bool) -> Vec2 {
    let distance = target.length();
    if distance >= upper + lower || distance <= upper - lower {
        return target;
    }
    if distance <= lower - upper {
        return -target;
    }
    // It is the law of cosines.
    let cosine = ((upper * upper + distance * distance - lower * lower) / (2.0 * upper * distance)).clamp(-1.0, 1.0);
    let sine = (1.0 - cosine * cosine).sqrt();
    Vec2::new(cosine, if bends_clockwise { -sine } else { sine }).rotate(target)
}

/// It is 0 if either has no length.
pub(crate) fn angle_between(from: Vec2, to: Vec2) -> f32 {
    if from == Vec2::ZERO || to == Vec2::ZERO { 0.0 } else { libm::atan2f(from.perp_dot(to), from.dot(to)) }
}

fn turn(place: &mut Affine2, radians: f32) {
    place.matrix2 = Mat2::from_angle(radians) * place.matrix2;
}

pub(crate) fn is_mirrored(place: Affine2) -> bool {
    place.matrix2.determinant() < 0.0
}
