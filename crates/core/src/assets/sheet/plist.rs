//! The property lists of cocos2d, in its formats 0 to 3, which TexturePacker and Zwoptex write.

use std::path::Path;

use glam::{IVec2, UVec2, Vec2, ivec2, vec2};
use roxmltree::Node;

use super::atlas::{self, Entry, Page};
use super::repaint::{self, Repaint};
use super::xml_fault::Fault;
use crate::limits;
use crate::picture::{Layout, Packing};

pub(super) fn page<'a>(path: &'a Path, root: Node<'a, '_>) -> Result<Page<'a>, Fault> {
    let top = Dict(root.first_element_child().unwrap_or(root));
    let listed = top.get("frames").filter(|frames| frames.has_tag_name("dict"));
    let listed =
        listed.ok_or_else(|| Fault::new(root, "it has no \"frames\", so this is not a cocos2d sprite sheet"))?;
    let (mut frames, mut count) = (Vec::new(), 0);
    for (name, node) in Dict(listed).entries() {
        let frame = Dict(node);
        let here = |cause| Fault::new(node, format!("frame {name:?}: {cause}"));
        let aliases = || frame.get("aliases").into_iter().flat_map(|list| list.children()).filter(Node::is_element);
        limits::FRAMES.add(&mut count, 1 + aliases().count() as u64).map_err(here)?;
        let repaint = Repaint { polygon: frame.polygon().map_err(here)?.into(), ..Repaint::default() };
        let entry = Entry { repaint, ..Entry::new(name.into(), frame.layout().map_err(here)?) };
        frames.push(entry.clone());
        frames.extend(aliases().map(|alias| Entry { name: text(alias).into(), ..entry.clone() }));
    }
    let about = top.get("metadata").map_or(top, Dict);
    Ok(Page {
        path,
        image: about.get("textureFileName").or(about.get("realTextureFileName")).map(text),
        size: about.numbers("size").ok().flatten().and_then(|size| pixels("size", size.into()).ok()),
        is_alone: true,
        is_premultiplied: about.flag(&["premultiplyAlpha"]),
        frames,
    })
}

#[derive(Clone, Copy)]
struct Dict<'a, 'input>(Node<'a, 'input>);

/// A frame in the terms that all four formats share.
struct Geometry {
    corner: Vec2,
    /// Of the upright pixels.
    trimmed: Vec2,
    /// From the centre of the untrimmed frame to that of the pixels, with y up.
    shift: Vec2,
    size: Vec2,
}

impl<'a, 'input> Dict<'a, 'input> {
    fn entries(self) -> impl Iterator<Item = (&'a str, Node<'a, 'input>)> {
        let keys = self.0.children().filter(|node| node.has_tag_name("key"));
        keys.filter_map(|key| Some((text(key), key.next_sibling_element()?)))
    }

    fn get(self, key: &str) -> Option<Node<'a, 'input>> {
        self.entries().find(|&(known, _)| known == key).map(|(_, value)| value)
    }

    fn flag(self, keys: &[&str]) -> bool {
        let is_true =
            |node: Node<'_, '_>| node.has_tag_name("true") || matches!(text(node).trim(), "true" | "YES" | "1");
        keys.iter().filter_map(|key| self.get(key)).any(is_true)
    }

    /// The numbers in a value such as `{{1,2},{3,4}}` or `1 2 3`.
    fn list(self, key: &str) -> Result<Option<Vec<f32>>, String> {
        let Some(value) = self.get(key).map(text) else { return Ok(None) };
        let words = value.split(|sign: char| sign.is_whitespace() || "{},".contains(sign));
        let parse = |word: &str| word.parse().map_err(|_| format!("{key}: {word:?} is not a number"));
        words.filter(|word| !word.is_empty()).map(parse).collect::<Result<_, _>>().map(Some)
    }

    fn numbers<const N: usize>(self, key: &str) -> Result<Option<[f32; N]>, String> {
        let exactly = |list: Vec<f32>| {
            list.try_into().map_err(|list: Vec<_>| format!("{key} has {} numbers, not {N}", list.len()))
        };
        self.list(key)?.map(exactly).transpose()
    }

    fn point(self, key: &str) -> Result<Option<Vec2>, String> {
        Ok(self.numbers(key)?.map(Vec2::from))
    }

    fn geometry(self) -> Result<Geometry, String> {
        if let Some([x, y, width, height]) = self.numbers("textureRect")? {
            let trimmed = self.point("spriteSize")?.unwrap_or(vec2(width, height));
            let (shift, size) = (self.point("spriteOffset")?, self.point("spriteSourceSize")?);
            return Ok(Geometry {
                corner: vec2(x, y),
                trimmed,
                shift: shift.unwrap_or_default(),
                size: size.unwrap_or_default(),
            });
        }
        if let Some([x, y, width, height]) = self.numbers("frame")? {
            let (shift, size) =
                (self.point("offset")?.unwrap_or_default(), self.point("sourceSize")?.unwrap_or_default());
            return Ok(Geometry { corner: vec2(x, y), trimmed: vec2(width, height), shift, size });
        }
        let pair = |keys: [&str; 2], default: Option<f32>| {
            let [x, y] = keys.map(|key| {
                let number = self.numbers(key)?.map(|[number]| number).or(default);
                number.ok_or_else(|| format!("it has no textureRect, frame or {key}"))
            });
            Ok::<_, String>(vec2(x?, y?))
        };
        Ok(Geometry {
            corner: pair(["x", "y"], None)?,
            trimmed: pair(["width", "height"], None)?,
            shift: pair(["offsetX", "offsetY"], Some(0.0))?,
            // Zwoptex wrote some of these negative.
            size: pair(["originalWidth", "originalHeight"], Some(0.0))?.abs(),
        })
    }

    fn layout(self) -> Result<Layout, String> {
        let Geometry { corner, trimmed, shift, size } = self.geometry()?;
        let plain = Layout::plain(pixels("its corner", corner)?, pixels("its size", trimmed)?);
        let mut layout = atlas::untrimmed(plain, IVec2::ZERO, pixels("its untrimmed size", size)?);
        let mut offset = (layout.size.as_vec2() - trimmed) / 2.0 + vec2(shift.x, -shift.y);
        // Older packers rounded a shift of half a pixel, and also wrote the exact place.
        if let Ok(Some([x, y, _, _])) = self.numbers("sourceColorRect")
            && vec2(x, y).abs_diff_eq(offset, 0.5)
        {
            offset = vec2(x, y);
        }
        layout.offset = whole("its offset", offset, true)?;
        if self.flag(&["rotated", "textureRotated"]) {
            layout.packing = Packing::Clockwise;
        }
        if let Some(anchor) = self.point("anchor")? {
            layout.pivot = atlas::pivot(vec2(anchor.x, 1.0 - anchor.y))?;
        }
        Ok(layout)
    }

    fn polygon(self) -> Result<Vec<[Vec2; 3]>, String> {
        match (self.list("verticesUV")?, self.list("triangles")?) {
            (Some(points), Some(corners)) => repaint::triangles(&points, &corners),
            _ => Ok(Vec::new()),
        }
    }
}

fn text<'a>(node: Node<'a, '_>) -> &'a str {
    node.text().unwrap_or_default()
}

fn whole(what: &str, pair: Vec2, may_be_negative: bool) -> Result<IVec2, String> {
    let [x, y] = pair
        .to_array()
        .map(|value| atlas::whole(value.into(), may_be_negative).map_err(|cause| format!("{what}: {cause}")));
    Ok(ivec2(x?, y?))
}

fn pixels(what: &str, pair: Vec2) -> Result<UVec2, String> {
    whole(what, pair, false).map(|pair| pair.as_uvec2())
}
