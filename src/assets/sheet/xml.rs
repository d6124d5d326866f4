//! The XML of Starling and Sparrow, which Kenney's packs, ShoeBox and Adobe Animate write too.

use std::collections::HashMap;
use std::path::Path;

use glam::{IVec2, Vec2, ivec2, vec2};
use roxmltree::Node;

use super::atlas::{self, Page};
use super::numbered;
use super::parts::Parts;
use crate::assets::{Reader, xml};
use crate::error::Error;
use crate::limits;
use crate::picture::{Layout, Packing, Sheet};

pub(super) fn read(path: &Path, bytes: &[u8], reader: &mut Reader<'_>) -> Result<Parts, Error> {
    let text = xml::decode(path, bytes)?;
    let error_at = |at: usize, cause: String| xml::error_at(path, &text, at, cause);
    let document = xml::parse(path, &text, "an atlas")?;
    let root = document.root_element();
    let is_frame = |node: &Node<'_, '_>| node.tag_name().name().eq_ignore_ascii_case("SubTexture");
    let count = root.descendants().filter(is_frame).count();
    if count == 0 {
        let cause = format!("<{}> holds no <SubTexture>, so this is not a Starling atlas", root.tag_name().name());
        return Err(error_at(root.range().start, cause));
    }
    limits::FRAMES.check(count as u64).map_err(|cause| error_at(root.range().start, cause))?;
    let mut pivots = HashMap::new();
    let frames = root.descendants().filter(is_frame).enumerate().map(|(index, node)| {
        let name = attribute(node, "name");
        // Adobe Animate gives a pivot only for the first frame of a sequence.
        let mut own = None;
        let pivot = name.and_then(numbered::split).map_or(&mut own, |(stem, _)| pivots.entry(stem).or_default());
        let layout = layout(node, pivot).map_err(|cause| error_at(node.range().start, cause))?;
        Ok((name.map_or_else(|| index.to_string(), String::from), layout, Sheet::DEFAULT_FRAME_TIME))
    });
    let frames = frames.collect::<Result<_, Error>>()?;
    let page = Page { path, image: attribute(root, "imagePath"), size: None, is_alone: true, frames };
    Ok(Parts { frames: page.load(reader, &mut 0)?, ..Parts::default() })
}

/// `pivot` is the latest of its sequence, in pixels.
fn layout(node: Node<'_, '_>, pivot: &mut Option<Vec2>) -> Result<Layout, String> {
    let number = |name: &str| {
        let parse = |text: &str| text.trim().parse::<f64>().map_err(|_| format!("{name}: {text:?} is not a number"));
        attribute(node, name).filter(|text| !text.trim().is_empty()).map(parse).transpose()
    };
    let pair = |names: [&str; 2], default: Option<f64>, may_be_negative: bool| {
        let [x, y] = names.map(|name| {
            let value = number(name)?.or(default).ok_or_else(|| format!("{name} is missing"))?;
            atlas::whole(value, may_be_negative).map_err(|cause| format!("{name}: {cause}"))
        });
        Ok::<IVec2, String>(ivec2(x?, y?))
    };
    let (corner, stored) = (pair(["x", "y"], None, false)?, pair(["width", "height"], None, false)?);
    let mut layout = Layout::plain(corner.as_uvec2(), stored.as_uvec2());
    match attribute(node, "rotated").map(|text| text.trim().to_lowercase()).as_deref() {
        None | Some("false" | "0" | "") => {}
        // Unlike in JSON, the size is that of the turned pixels.
        Some("true" | "1") => {
            layout.packing = Packing::Clockwise;
            layout.trimmed = layout.stored();
        }
        Some(other) => return Err(format!("rotated: {other:?} is not true or false")),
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

fn attribute<'a>(node: Node<'a, '_>, name: &str) -> Option<&'a str> {
    node.attributes().find(|attribute| attribute.name().eq_ignore_ascii_case(name)).map(|attribute| attribute.value())
}
