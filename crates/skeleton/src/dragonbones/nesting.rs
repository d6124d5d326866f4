//! Checks that armatures do not nest each other without end, or into more than a frame could draw.

use crate::armature::Armature;
use crate::attachment::Content;
use crate::limits;

#[derive(Clone, Copy, Default)]
struct Extent {
    levels: u64,
    /// The most bones, slots and vertices that it can show at once.
    size: u64,
}

/// It fails with an armature, and what is wrong with that.
pub(super) fn check(armatures: &[Armature]) -> Result<(), (usize, String)> {
    let mut known = vec![None; armatures.len()];
    (0..armatures.len()).try_for_each(|index| measure(armatures, index, &mut Vec::new(), &mut known).map(drop))
}

/// `outer` has the armatures that lead to this one.
fn measure(
    armatures: &[Armature],
    index: usize,
    outer: &mut Vec<usize>,
    known: &mut [Option<Extent>],
) -> Result<Extent, (usize, String)> {
    if let Some(extent) = known[index] {
        return Ok(extent);
    }
    let armature = &armatures[index];
    if outer.contains(&index) {
        return Err((index, format!("the armature {:?} is nested in itself", armature.name)));
    }
    outer.push(index);
    limits::NESTING.check(outer.len() as u64).map_err(|cause| (outer[0], cause))?;
    let mut extent = Extent { levels: 1, size: (armature.bones.len() + armature.slots.len()) as u64 };
    for slot in &armature.slots {
        let mut largest = 0;
        for attachment in &slot.attachments {
            let inner = match &attachment.content {
                Content::Nothing => Extent::default(),
                Content::Mesh(mesh) => Extent { levels: 0, size: mesh.geometry.size() },
                Content::Armature { index, .. } => measure(armatures, *index, outer, known)?,
            };
            largest = largest.max(inner.size);
            extent.levels = extent.levels.max(1 + inner.levels);
        }
        extent.size += largest;
    }
    outer.pop();
    limits::NESTING.check(extent.levels).and(limits::SHOWN.check(extent.size)).map_err(|cause| (index, cause))?;
    known[index] = Some(extent);
    Ok(extent)
}
