//! The JSON that DragonBones and LoongBones export, in its versions 5.0 and 5.5.

mod atlas;
mod clips;
mod displays;
mod fields;
mod frames;
mod nesting;

use std::collections::HashMap;

use truetick_core::formats::json::Node;
use truetick_core::{AssetFile, BlendMode, Error};

use self::atlas::Atlas;
use self::displays::Displays;
use self::fields::{Names, actions, color, list_within, name, transform};
use crate::armature::Armature;
use crate::attachment::{Look, Slot};
use crate::bone::{Bone, Constraint, Inherits, Reach};
use crate::limits;

/// The keys of long lists of numbers.
pub(crate) const BULK: &[&str] = &["vertices", "uvs", "triangles", "weights", "edges", "userEdges"];
const DEFAULT_FRAME_RATE: f64 = 24.0;

pub(crate) fn read(file: &AssetFile, top: Node<'_>) -> Result<Vec<Armature>, Error> {
    check_version(top)?;
    let nodes = list_within(top, "armature", limits::ARMATURES)?;
    if nodes.is_empty() {
        return Err(top.error("it has no armature"));
    }
    let mut displays = Displays { atlas: Atlas::open(file)?, armatures: Names::of(&nodes)?, vertices: 0 };
    let (mut armatures, mut keys) = (Vec::new(), 0);
    for &node in &nodes {
        let bone_nodes = list_within(node, "bone", limits::BONES)?;
        let slot_nodes = list_within(node, "slot", limits::SLOTS)?;
        let (bone_names, slot_names) = (Names::of(&bone_nodes)?, Names::of(&slot_nodes)?);
        let bones = bone_nodes.iter().map(|&node| bone(node, &bone_names)).collect::<Result<Vec<_>, _>>()?;
        let constraints = constraints(node, &bones, &bone_names)?;
        let mut armature =
            Armature::new(name(node)?, bones, constraints).map_err(|(bone, cause)| bone_nodes[bone].error(cause))?;
        armature.frame_rate = frame_rate(node, frame_rate(top, DEFAULT_FRAME_RATE)?)?;
        let mut skin = skin(node)?;
        for slot_node in slot_nodes {
            let listed = skin.remove(&name(slot_node)?).unwrap_or_default();
            armature.slots.push(slot(slot_node, &listed, &bone_names, &mut displays)?);
        }
        if let Some(stray) = skin.keys().min() {
            log::warn!("{}: its skin has pictures for {stray:?}, which is no slot", node.path.display());
        }
        let mut reader = clips::Reader { armature: &armature, bones: &bone_names, slots: &slot_names, keys: &mut keys };
        let clips = node.list_of("animation")?.into_iter().map(|clip| reader.read(clip)).collect::<Result<_, _>>()?;
        armature.clips = clips;
        let first_action = actions(node, "defaultActions")?.into_iter().find_map(|action| armature.clip(&action.clip));
        armature.default_clip = first_action.unwrap_or(0);
        armatures.push(armature);
    }
    nesting::check(&armatures).map_err(|(armature, cause)| nodes[armature].error(cause))?;
    Ok(armatures)
}

fn check_version(top: Node<'_>) -> Result<(), Error> {
    let Some(version) = top.get("version") else { return Ok(()) };
    if version.name()?.starts_with(['1', '2', '3', '4']) || top.flag_or("isGlobal", false)? {
        return Err(
            version.error("only the versions 5.0 and 5.5 are read; open it in DragonBones, and export it again")
        );
    }
    Ok(())
}

fn frame_rate(node: Node<'_>, default: f64) -> Result<f64, Error> {
    let Some(rate) = node.get("frameRate") else { return Ok(default) };
    match rate.number()? {
        0.0 => Ok(DEFAULT_FRAME_RATE),
        number @ 0.1..=1000.0 => Ok(number),
        _ => Err(rate.expected("a frame rate from 0.1 to 1000")),
    }
}

fn bone(node: Node<'_>, names: &Names) -> Result<Bone, Error> {
    if node.text_of("type")? == "surface" {
        return Err(node.error("surfaces are not read; export it as version 5.5"));
    }
    let inherits = |key| node.flag_or(key, true);
    Ok(Bone {
        name: name(node)?,
        parent: node
            .get("parent")
            .filter(|it| it.as_text() != Some(""))
            .map(|it| names.need(it, "bone"))
            .transpose()?,
        length: node.real_or("length", 0.0)?,
        setup: transform(node)?,
        inherits: Inherits {
            position: inherits("inheritTranslation")?,
            rotation: inherits("inheritRotation")?,
            scale: inherits("inheritScale")?,
            mirroring: inherits("inheritReflection")?,
        },
    })
}

fn constraints(armature: Node<'_>, bones: &[Bone], names: &Names) -> Result<Vec<Constraint>, Error> {
    if let Some(path) = armature.list_of("path")?.first() {
        return Err(path.error("path constraints are not read; export it as version 5.5"));
    }
    let mut constraints = Vec::new();
    for node in list_within(armature, "ik", limits::CONSTRAINTS)? {
        // The editor leaves a constraint behind when its bone is deleted.
        let (Some(last), Some(target)) = (names.find(node, "bone")?, names.find(node, "target")?) else { continue };
        let parent = bones[last].parent.filter(|_| node.count_or("chain", 0).is_ok_and(|chain| chain > 0));
        let setup =
            Reach { weight: node.real_or("weight", 1.0)?, bends_clockwise: node.flag_or("bendPositive", true)? };
        constraints.push(Constraint {
            name: name(node)?,
            root: parent.unwrap_or(last),
            tip: parent.map(|_| last),
            target,
            setup,
        });
    }
    Ok(constraints)
}

/// The displays of the default skin, by their slot's name.
fn skin(armature: Node<'_>) -> Result<HashMap<String, Vec<Node<'_>>>, Error> {
    let skins = armature.list_of("skin")?;
    let is_default = |skin: &&Node<'_>| matches!(skin.text_of("name"), Ok("" | "default"));
    let slots = skins.iter().find(is_default).or(skins.first()).map_or(Ok(Vec::new()), |skin| skin.list_of("slot"))?;
    slots.into_iter().map(|slot| Ok((name(slot)?, slot.list_of("display")?))).collect()
}

fn slot(node: Node<'_>, listed: &[Node<'_>], bones: &Names, displays: &mut Displays<'_>) -> Result<Slot, Error> {
    let shown = fields::display_index(node, "displayIndex", listed.len())?;
    // Version 5.0 has a nested armature's first clip on its slot.
    let first_clip = actions(node, "actions")?.pop().map(|action| action.clip);
    let blend = match node.text_of("blendMode")? {
        "add" => BlendMode::Add,
        "multiply" => BlendMode::Multiply,
        "screen" => BlendMode::Screen,
        "lighten" => BlendMode::Lighten,
        _ => BlendMode::Normal,
    };
    Ok(Slot {
        name: name(node)?,
        bone: bones.need(node.need("parent")?, "bone")?,
        blend,
        attachments: displays.read(listed, bones, shown.zip(first_clip))?,
        setup: Look { attachment: shown, color: color(node.get("color"))? },
    })
}
