//! What a slot can show: pictures, meshes and other armatures.

use std::collections::HashMap;
use std::sync::Arc;

use glam::{Affine2, Vec2};
use truetick_core::Error;
use truetick_core::formats::json::Node;

use super::atlas::Atlas;
use super::fields::{Names, actions, few_numbers, name, numbers, points, transform};
use crate::attachment::{Attachment, Content, Geometry, Influence, Mesh};
use crate::limits;

/// A bone's index, and the six numbers of its matrix.
const BONE_POSE: usize = 7;

pub(super) struct Displays<'a> {
    pub(super) atlas: Atlas<'a>,
    pub(super) armatures: Names,
    /// Those of the whole file so far.
    pub(super) vertices: u64,
}

impl Displays<'_> {
    /// `first_clip` is for the display at that place, if that is an armature and names none itself.
    pub(super) fn read(
        &mut self,
        nodes: &[Node<'_>],
        bones: &Names,
        first_clip: Option<(usize, String)>,
    ) -> Result<Vec<Attachment>, Error> {
        // A mesh may share the vertices of one that comes after it.
        let mut geometries = HashMap::new();
        for (index, &node) in nodes.iter().enumerate() {
            if node.text_of("type")? == "mesh" && node.get("share").is_none() {
                geometries.insert(index, Arc::new(geometry(node, bones)?));
            }
        }
        let names = Names::of(nodes)?;
        let mut attachments = Vec::new();
        for (index, &node) in nodes.iter().enumerate() {
            let name = name(node)?;
            let path =
                node.get("path").map(Node::name).transpose()?.filter(|path| !path.is_empty()).unwrap_or(name.clone());
            let content = match node.text_of("type")? {
                "" | "image" if !path.is_empty() => self.image(node, &path)?,
                "mesh" => {
                    let source =
                        node.get("share").map_or(Ok(index), |share| names.need(share, "mesh in this slot named"))?;
                    let geometry =
                        geometries.get(&source).ok_or_else(|| node.error("what it shares is no mesh of its own"))?;
                    let is_deformed = node.flag_or("inheritDeform", true)? && node.flag_or("inheritFFD", true)?;
                    let mesh = self.mesh(node, Arc::clone(geometry), &path)?;
                    Content::Mesh(Mesh { deformed_as: is_deformed.then_some(source), ..mesh })
                }
                "armature" if let Some(armature) = self.armatures.get(&path) => {
                    let of_slot = first_clip.clone().filter(|&(shown, _)| shown == index).map(|(_, clip)| clip);
                    Content::Armature {
                        index: armature,
                        clip: actions(node, "actions")?.pop().map(|it| it.clip).or(of_slot),
                    }
                }
                "armature" => {
                    log::warn!("{}: it has no armature {path:?} to nest", node.path.display());
                    Content::Nothing
                }
                "" | "image" | "boundingBox" => Content::Nothing,
                other => {
                    log::warn!("{}: {name:?} is not shown, since its type is {other:?}", node.path.display());
                    Content::Nothing
                }
            };
            attachments.push(Attachment { name, place: transform(node)?.to_affine(), content });
        }
        Ok(attachments)
    }

    fn image(&mut self, node: Node<'_>, path: &str) -> Result<Content, Error> {
        let Some((picture, scale)) = self.atlas.picture(path, node)? else { return Ok(Content::Nothing) };
        let pivot = node.get("pivot").map_or(Ok(Vec2::splat(0.5)), |pivot| pivot.pair_or(["x", "y"], Vec2::ZERO))?;
        let size = picture.size() / scale;
        Ok(Content::Mesh(self.mesh(node, Arc::new(Geometry::rectangle(-pivot * size, size)), path)?))
    }

    fn mesh(&mut self, node: Node<'_>, geometry: Arc<Geometry>, path: &str) -> Result<Mesh, Error> {
        limits::VERTICES.add(&mut self.vertices, geometry.size()).map_err(|cause| node.error(cause))?;
        let picture = self.atlas.picture(path, node)?.map(|(picture, _)| picture);
        Mesh::new(geometry, picture).map_err(|cause| node.error(cause))
    }
}

fn geometry(node: Node<'_>, bones: &Names) -> Result<Geometry, Error> {
    let (vertices, uvs) = (points(&numbers(node, "vertices")?), points(&numbers(node, "uvs")?));
    if vertices.len() != uvs.len() {
        return Err(node.error(format_args!("it has {} vertices, but {} uvs", vertices.len(), uvs.len())));
    }
    let corners = numbers(node, "triangles")?.into_iter().map(|corner| index(corner, vertices.len(), "vertex"));
    let indices = corners.collect::<Result<_, _>>().map_err(|cause| node.error(format_args!("triangles: {cause}")))?;
    let mut geometry = Geometry { vertices, uvs, indices, ..Geometry::default() };
    let weights = numbers(node, "weights")?;
    if !weights.is_empty() {
        let poses = [few_numbers(node, "slotPose")?, few_numbers(node, "bonePose")?];
        bind(&mut geometry, &weights, poses, bones.count).map_err(|cause| node.error(cause))?;
    }
    Ok(geometry)
}

/// For each vertex, `weights` has a count and then that many pairs of a bone and a weight.
fn bind(
    geometry: &mut Geometry,
    mut weights: &[f32],
    [slot_pose, bone_poses]: [Vec<f32>; 2],
    bones: usize,
) -> Result<(), String> {
    let slot_pose = Affine2::from_cols_array(slot_pose.first_chunk().ok_or("slotPose: it needs six numbers")?);
    let mut bind_of_bone = HashMap::new();
    for [bone, matrix @ ..] in bone_poses.as_chunks::<BONE_POSE>().0 {
        let bone = index(*bone, bones, "bone").map_err(|cause| format!("bonePose: {cause}"))?;
        let to_bone = Some(Affine2::from_cols_array(matrix).inverse()).filter(Affine2::is_finite);
        bind_of_bone.entry(bone).or_insert(geometry.binds.len() as u32);
        geometry.binds.push((bone as usize, to_bone.unwrap_or(Affine2::ZERO) * slot_pose));
    }
    for vertex in 0..geometry.vertices.len() as u32 {
        let own =
            weights.split_first().and_then(|(&count, rest)| rest.split_at_checked((count as usize).checked_mul(2)?));
        let (pairs, rest) = own.ok_or_else(|| format!("weights: they end before those of vertex {vertex}"))?;
        for two in pairs.as_chunks().0.chunks(2) {
            let mut pulls = [(0, 0.0); 2];
            for (pull, &[bone, weight]) in pulls.iter_mut().zip(two) {
                let bind = bind_of_bone.get(&(bone as u32));
                *pull = (*bind.ok_or_else(|| format!("weights: bone {bone} has no bonePose"))?, weight);
            }
            geometry.influences.push(Influence { vertex, pulls });
        }
        weights = rest;
    }
    Ok(())
}

fn index(number: f32, count: usize, kind: &str) -> Result<u32, String> {
    let is_valid = number >= 0.0 && (number as usize) < count;
    if is_valid { Ok(number as u32) } else { Err(format!("there is no {kind} {number}, of {count}")) }
}
