//! The XML of Starling and Sparrow, which Kenney's packs, ShoeBox and Adobe Animate write too. A DragonBones atlas
//! has the same fields, as JSON.

use std::collections::HashMap;
use std::path::Path;

use glam::{BVec2, IVec2, Vec2, ivec2, uvec2, vec2};
use roxmltree::Node;

use super::atlas::{self, Entry, Page};
use super::numbered;
use super::repaint::Repaint;
use super::xml_fault::Fault;
use crate::error::Error;
use crate::formats::json;
use crate::limits;
use crate::picture::{Layout, Packing};

pub(super) fn is_frame(node: &Node<'_, '_>) -> bool {
    node.tag_name().name().eq_ignore_ascii_case("SubTexture")
}

pub(super) fn page<'a>(path: &'a Path, root: Node<'a, '_>) -> Result<Page<'a>, Fault> {
    let nodes = || root.descendants().filter(is_frame);
    limits::FRAMES.check(nodes().count() as u64).map_err(|cause| Fault::new(root, cause))?;
    let (mut pivots, mut centres) = (HashMap::new(), HashMap::new());
    let frames = nodes().enumerate().map(|(index, node)| {
        let here = |cause| Fault::new(node, cause);
        let name = attribute(node, "name");
        // Adobe Animate gives a pivot only for the first frame of a sequence.
        let mut own = None;
        let pivot = name.and_then(numbered::split).map_or(&mut own, |(stem, _)| pivots.entry(stem).or_default());
        let mut layout = layout(|name| attribute(node, name).map(String::from), pivot).map_err(here)?;
        // Starling and Flixel line a symbol's frames up at the top left, whatever their sizes.
        if let (None, Some((symbol, _))) = (pivot, name.and_then(numbered::symbol)) {
            let size = layout.size.as_vec2();
            layout.pivot = *centres.entry(symbol).or_insert(size / 2.0) / size;
        }
        let [flip_x, flip_y] = ["flipX", "flipY"].map(|name| flag(name, attribute(node, name)).map_err(here));
        let flip = BVec2::new(flip_x?, flip_y?);
        let name = name.map_or_else(|| index.to_string(), String::from);
        Ok(Entry { repaint: Repaint { flip, ..Repaint::default() }, ..Entry::new(name, layout) })
    });
    let frames = frames.collect::<Result<_, _>>()?;
    Ok(Page { path, image: attribute(root, "imagePath"), size: None, is_alone: true, is_premultiplied: false, frames })
}

pub(super) fn json_page(top: json::Node<'_>) -> Result<Page<'_>, Error> {
    let listed = top.need("SubTexture")?;
    limits::FRAMES.check(listed.list()?.len() as u64).map_err(|cause| listed.error(cause))?;
    let frames = listed.list()?.map(|node| {
        let field =
            |name: &str| node.get(name).map(|value| value.name().unwrap_or_else(|_| value.to_json().to_string()));
        Ok(Entry::new(node.need("name")?.name()?, layout(field, &mut None).map_err(|cause| node.error(cause))?))
    });
    let (image, frames) = (top.get("imagePath").and_then(json::Node::as_text), frames.collect::<Result<_, Error>>()?);
    let size = top.count_or("width", 0).and_then(|width| Ok(uvec2(width, top.count_or("height", 0)?))).ok();
    Ok(Page { path: top.path, image, size, is_alone: true, is_premultiplied: false, frames })
}

/// `field` gives a frame's fields as text. `pivot` is the latest of its sequence, in pixels.
fn layout(field: impl Fn(&str) -> Option<String>, pivot: &mut Option<Vec2>) -> Result<Layout, String> {
    let number = |name: &str| {
        let parse = |text: &str| text.trim().parse::<f64>().map_err(|_| format!("{name}: {text:?} is not a number"));
        field(name).as_deref().filter(|text| !text.trim().is_empty()).map(parse).transpose()
    };
    let pair = |names: [&str; 2], default: Option<f64>, may_be_negative: bool| {
        let [x, y] = names.map(|name| {
            let value = number(name)?.or(default).ok_or_else(|| format!("{name} is missing"))?;
            atlas::whole(value, may_be_negative).map_err(|cause| format!("{name}: {cause}"))
        });
        Ok::<IVec2, String>(ivec2(x?, y?))
    };
    // Sparrow's first version has the short names.
    let is_short = field("width").is_none() && field("w").is_some();
    let corner = pair(["x", "y"], None, false)?;
    let stored = pair(if is_short { ["w", "h"] } else { ["width", "height"] }, None, false)?;
    let mut layout = Layout::plain(corner.as_uvec2(), stored.as_uvec2());
    if flag("rotated", field("rotated").as_deref())? {
        // Unlike in JSON, the size is that of the turned pixels.
        layout.packing = Packing::Clockwise;
        layout.trimmed = layout.stored();
    }
    let size = pair(["frameWidth", "frameHeight"], Some(0.0), false)?.as_uvec2();
    layout = atlas::untrimmed(layout, -pair(["frameX", "frameY"], Some(0.0), true)?, size);
    let (x, y) = (number("pivotX")?, number("pivotY")?);
    if x.or(y).is_some() {
        *pivot = Some(vec2(x.unwrap_or(0.0) as f32, y.unwrap_or(0.0) as f32));
    }
    if let Some(pivot) = *pivot {
        layout.pivot = atlas::pivot(pivot / layout.size.as_vec2())?;
    }
    Ok(layout)
}

fn flag(name: &str, text: Option<&str>) -> Result<bool, String> {
    match text.map(|text| text.trim().to_lowercase()).as_deref() {
        None | Some("false" | "0" | "") => Ok(false),
        Some("true" | "1") => Ok(true),
        Some(other) => Err(format!("{name}: {other:?} is not true or false")),
    }
}

fn attribute<'a>(node: Node<'a, '_>, name: &str) -> Option<&'a str> {
    node.attributes().find(|attribute| attribute.name().eq_ignore_ascii_case(name)).map(|attribute| attribute.value())
}
