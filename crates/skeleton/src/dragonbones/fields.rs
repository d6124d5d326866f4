//! The small values that occur all over a file.

use std::collections::HashMap;
use std::f64::consts::{PI, TAU};

use glam::{Vec2, Vec4};
use truetick_core::Error;
use truetick_core::formats::json::Node;
use truetick_core::limits::Limit;

use crate::bone::Local;

/// The places of named things in their list. Of two with one name, the first counts.
pub(super) struct Names {
    places: HashMap<String, usize>,
    pub(super) count: usize,
}

/// It tells nested armatures to start a `clip`: those in a slot, or on a bone.
pub(super) struct Action<'a> {
    pub(super) clip: String,
    pub(super) node: Node<'a>,
}

impl Names {
    pub(super) fn of(nodes: &[Node<'_>]) -> Result<Self, Error> {
        let places = nodes.iter().enumerate().rev().map(|(place, &node)| Ok((name(node)?, place)));
        Ok(Self { places: places.collect::<Result<_, Error>>()?, count: nodes.len() })
    }

    pub(super) fn get(&self, name: &str) -> Option<usize> {
        self.places.get(name).copied()
    }

    /// What `node` names under `key`, if that exists.
    pub(super) fn find(&self, node: Node<'_>, key: &str) -> Result<Option<usize>, Error> {
        Ok(node.get(key).map(Node::name).transpose()?.and_then(|name| self.get(&name)))
    }

    pub(super) fn need(&self, name: Node<'_>, kind: &str) -> Result<usize, Error> {
        let text = name.name()?;
        self.get(&text).ok_or_else(|| name.error(format_args!("there is no {kind} {text:?}")))
    }
}

pub(super) fn name(node: Node<'_>) -> Result<String, Error> {
    node.get("name").map_or(Ok(String::new()), Node::name)
}

pub(super) fn list_within<'a>(node: Node<'a>, key: &str, limit: Limit) -> Result<Vec<Node<'a>>, Error> {
    let Some(list) = node.get(key) else { return Ok(Vec::new()) };
    limit.check(list.list()?.len() as u64).map_err(|cause| list.error(cause))?;
    Ok(list.list()?.collect())
}

/// One of the long lists. A null in it stands for 0.
pub(super) fn numbers(node: Node<'_>, key: &str) -> Result<Vec<f32>, Error> {
    let Some(list) = node.get(key) else { return Ok(Vec::new()) };
    let numbers: Vec<f32> = list.read::<Vec<Option<f32>>>()?.into_iter().map(Option::unwrap_or_default).collect();
    if numbers.iter().all(|number| number.abs() <= 1e9) {
        Ok(numbers)
    } else {
        Err(list.error("a number is too large"))
    }
}

/// One of the short lists. A null in it stands for 0.
pub(super) fn few_numbers(node: Node<'_>, key: &str) -> Result<Vec<f32>, Error> {
    let number = |item: Node<'_>| if item.to_json().is_null() { Ok(0.0) } else { item.real() };
    node.list_of(key)?.into_iter().map(number).collect()
}

pub(super) fn points(numbers: &[f32]) -> Vec<Vec2> {
    numbers.chunks(2).map(|pair| Vec2::new(pair[0], pair.get(1).copied().unwrap_or(0.0))).collect()
}

/// It is kept as an `f64`, so that a key half a turn from the last goes the way that it does in the editor.
pub(super) fn radians(node: Node<'_>, key: &str) -> Result<f64, Error> {
    node.get(key).map_or(Ok(0.0), |degrees| degrees.real().and(degrees.number())).map(f64::to_radians)
}

/// The same turn, from just over half a turn back to half a turn on.
pub(super) fn shortest(radians: f64) -> f64 {
    let rest = (radians + PI).rem_euclid(TAU);
    if rest == 0.0 { PI } else { rest - PI }
}

/// The rotation and the skew of what `node` has as its transform.
pub(super) fn angles(node: Node<'_>) -> Result<(f64, f64), Error> {
    let Some(transform) = node.get("transform") else { return Ok((0.0, 0.0)) };
    let angle = |key| radians(transform, key).map(shortest);
    if transform.get("rotate").or(transform.get("skew")).is_some() {
        return Ok((angle("rotate")?, angle("skew")?));
    }
    Ok((angle("skY")?, angle("skX")? - angle("skY")?))
}

/// What `node` has as its transform.
pub(super) fn transform(node: Node<'_>) -> Result<Local, Error> {
    let Some(transform) = node.get("transform") else { return Ok(Local::NONE) };
    let (rotation, skew) = angles(node)?;
    Ok(Local {
        position: transform.pair_or(["x", "y"], Vec2::ZERO)?,
        rotation: rotation as f32,
        skew: skew as f32,
        scale: transform.pair_or(["scX", "scY"], Vec2::ONE)?,
    })
}

/// Its multipliers, which are percentages. Its offsets are not read.
pub(super) fn color(node: Option<Node<'_>>) -> Result<Vec4, Error> {
    let [red, green, blue, alpha] =
        ["rM", "gM", "bM", "aM"].map(|key| node.map_or(Ok(100.0), |node| node.real_or(key, 100.0)));
    Ok(Vec4::new(red?, green?, blue?, alpha?) / 100.0)
}

/// A negative one hides. The editor keeps a key whose display was deleted, and then shows the last of the `count` that remain.
pub(super) fn display_index(node: Node<'_>, key: &str, count: usize) -> Result<Option<usize>, Error> {
    let index = node.real_or(key, 0.0)?;
    Ok(count.checked_sub(1).filter(|_| index >= 0.0).map(|last| last.min(index as usize)))
}

/// Those under `key`, which holds a list or one clip's name.
pub(super) fn actions<'a>(node: Node<'a>, key: &str) -> Result<Vec<Action<'a>>, Error> {
    let Some(listed) = node.get(key) else { return Ok(Vec::new()) };
    if let Ok(clip) = listed.name() {
        return Ok(vec![Action { clip, node: listed }]);
    }
    let plays = listed.list()?.filter_map(|node| Some((node, node.get("gotoAndPlay").or(node.get("name"))?)));
    plays.map(|(node, clip)| Ok(Action { clip: clip.name()?, node })).collect()
}
