//! The JSON of Aseprite and TexturePacker, with the pages and animations that PixiJS and Phaser add.

mod source_frames;

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use glam::{IVec2, Vec2, ivec2, vec2};

use self::source_frames::Export;
use super::atlas::{self, Entry, Page};
use super::parts::{self, Parts};
use super::repaint::Repaint;
use super::tag::{Tag, TagFrames};
use super::{starling, unread};
use crate::assets::AssetReader;
use crate::error::Error;
use crate::formats::json::{Node, Value};
use crate::formats::{beside, text};
use crate::limits;
use crate::picture::{Layout, Packing, Rect, Sheet, Slice};
use crate::time::Time;

pub(super) fn read(path: &Path, bytes: &[u8], reader: &AssetReader) -> Result<Parts, Error> {
    let files = linked_files(path, bytes, reader)?;
    let top = Node::top(path, &files[0].1);
    if top.get("SubTexture").is_some() {
        return Ok(Parts { frames: starling::json_page(top)?.load(reader, &mut 0)?, ..Parts::default() });
    }
    let other_format = || unread::json(top);
    read_files(&files, reader).map_err(|error| other_format().unwrap_or(error))
}

fn read_files(files: &[(PathBuf, Value)], reader: &AssetReader) -> Result<Parts, Error> {
    let tops = || files.iter().map(|(path, value)| Node::top(path, value));
    let (mut pages, mut parts, mut count) = (Vec::new(), Parts::default(), 0);
    for top in tops() {
        if let Some(meta) = top.get("meta") {
            add_meta(&mut parts, meta, count as usize)?;
        }
        let listed = top.members_of("textures")?;
        let own = if listed.is_empty() { vec![top] } else { listed.into_iter().map(|(_, node)| node).collect() };
        for &node in &own {
            limits::PAGES.check(pages.len() as u64 + 1).map_err(|cause| node.error(cause))?;
            pages.push(page(node, own.len() == 1, &mut count)?);
        }
    }
    if let ([page], Some(top)) = (&mut pages[..], tops().next())
        && let Some(meta) = top.get("meta").filter(|&meta| counts_frames(meta))
    {
        let is_keyed = top.get("frames").is_some_and(|frames| matches!(frames.value, Value::Object(_)));
        source_frames::match_up(
            &mut page.frames,
            &mut parts,
            Export { path: top.path, is_keyed, is_aseprite: is_aseprite(meta) },
        )?;
    }
    let mut pixels = 0;
    for page in pages {
        parts.frames.extend(page.load(reader, &mut pixels)?);
    }
    add_animations(&mut parts, tops())?;
    Ok(parts)
}

/// The file, then those that it links to. Each page links to all the others, so each is read only once.
fn linked_files(path: &Path, bytes: &[u8], reader: &AssetReader) -> Result<Vec<(PathBuf, Value)>, Error> {
    let parse = |path: &Path, bytes: &[u8]| Value::parse(path, &text::decode(path, bytes)?);
    let mut files = vec![(path.to_owned(), parse(path, bytes)?)];
    let mut known = vec![beside(path, &path.file_name().unwrap_or_default().to_string_lossy())];
    let (mut index, mut text_bytes) = (0, bytes.len() as u64);
    while let Some((path, value)) = files.get(index) {
        let mut found = Vec::new();
        let links = Node::top(path, value).get("meta").and_then(|meta| meta.get("related_multi_packs"));
        // PixiJS passes over anything here that is not a list of names.
        let links = links.filter(|links| matches!(links.value, Value::List(_)));
        for (_, link) in links.map_or(Ok(Vec::new()), Node::members)? {
            let Ok(name) = link.text() else { continue };
            let linked = beside(path, name);
            if !known.contains(&linked) {
                limits::PAGES.check(known.len() as u64 + 1).map_err(|cause| link.error(cause))?;
                let bytes = reader.read_text(&linked).map_err(|cause| link.error(cause))?;
                limits::TEXT_BYTES.add(&mut text_bytes, bytes.len() as u64).map_err(|cause| link.error(cause))?;
                found.push((linked.clone(), parse(&linked, &bytes)?));
                known.push(linked);
            }
        }
        files.extend(found);
        index += 1;
    }
    Ok(files)
}

/// `count` is the number of frames on all the pages so far.
fn page<'a>(node: Node<'a>, is_alone: bool, count: &mut u64) -> Result<Page<'a>, Error> {
    let listed =
        node.get("frames").ok_or_else(|| node.error("\"frames\" is missing, so this is not a sprite sheet"))?;
    let about = node.get("meta").unwrap_or(node);
    let mut members = listed.members()?;
    limits::FRAMES.add(count, members.len() as u64).map_err(|cause| listed.error(cause))?;
    // Aseprite can give many frames one name, and its tags count them all. Elsewhere the last of them counts.
    if !counts_frames(about) {
        let mut latest: HashMap<_, _> = members.iter().copied().collect();
        *count -= members.len() as u64;
        members.retain_mut(|(key, node)| key.is_none() || latest.remove(key).map(|last| *node = last).is_some());
        *count += members.len() as u64;
    }
    let frames = members.into_iter().enumerate().map(|(index, (key, frame))| {
        let named =
            frame.get("filename").or(frame.get("name")).filter(|_| key.is_none()).map(Node::name).transpose()?;
        let name = named.or(key.map(String::from)).unwrap_or_else(|| index.to_string());
        let duration = frame.get("duration").map_or(Ok(Sheet::DEFAULT_FRAME_TIME), duration)?;
        let repaint = Repaint { polygon: polygon(frame)?.into(), ..Repaint::default() };
        Ok(Entry { name, layout: layout(frame, is_aseprite(about))?, duration, repaint })
    });
    Ok(Page {
        path: node.path,
        image: about.get("image").and_then(|image| image.text().ok()),
        size: about.get("size").and_then(|size| pair(size, ["w", "h"], false).ok()).map(|size| size.as_uvec2()),
        is_alone,
        is_premultiplied: false,
        frames: frames.collect::<Result<_, Error>>()?,
    })
}

fn is_aseprite(meta: Node<'_>) -> bool {
    meta.get("app").and_then(Node::as_text).is_some_and(|app| app.contains("aseprite"))
}

/// Whether it refers to frames by their numbers.
fn counts_frames(meta: Node<'_>) -> bool {
    is_aseprite(meta) || meta.get("frameTags").is_some()
}

/// TexturePacker's polygon packing lists the triangles of the image that belong to a frame.
fn polygon(frame: Node<'_>) -> Result<Vec<[Vec2; 3]>, Error> {
    let Some((points, triangles)) = frame.get("verticesUV").zip(frame.get("triangles")) else { return Ok(Vec::new()) };
    let flattened = |rows: Node<'_>| {
        let mut numbers = Vec::new();
        for (_, row) in rows.members()? {
            for (_, number) in row.members()? {
                numbers.push(number.number()? as f32);
            }
        }
        Ok::<_, Error>(numbers)
    };
    super::repaint::triangles(&flattened(points)?, &flattened(triangles)?).map_err(|cause| frame.error(cause))
}

fn duration(millis: Node<'_>) -> Result<Time, Error> {
    const DAY: f64 = 86_400_000.0;
    let number = Some(millis.number()?).filter(|number| (0.0..=DAY).contains(number));
    number
        .map(|number| Time::from_millis(1).scaled(number))
        .ok_or_else(|| millis.expected("milliseconds, from 0 to a day"))
}

fn layout(frame: Node<'_>, is_aseprite: bool) -> Result<Layout, Error> {
    let rectangle = frame.need("frame")?;
    // The size is the upright one, also when the pixels are turned.
    let (mut corner, mut trimmed) = (pair(rectangle, ["x", "y"], false)?, pair(rectangle, ["w", "h"], false)?);
    let inner = frame.get("spriteSourceSize");
    if let Some(inner) = inner.filter(|_| is_aseprite).and_then(|inner| pair(inner, ["w", "h"], false).ok()) {
        // Aseprite's "inner padding" shows only as a rectangle that is larger than its pixels.
        let padding = (trimmed - inner) / 2;
        if padding.x > 0 && trimmed == inner + 2 * padding.x {
            (corner, trimmed) = (corner + padding, inner);
        }
    }
    let offset = inner.map_or(Ok(IVec2::ZERO), |inner| pair(inner, ["x", "y"], true))?;
    let size = frame.get("sourceSize").map_or(Ok(IVec2::ZERO), |size| pair(size, ["w", "h"], false))?;
    let mut layout = atlas::untrimmed(Layout::plain(corner.as_uvec2(), trimmed.as_uvec2()), offset, size.as_uvec2());
    if frame.get("rotated").map_or(Ok(false), Node::flag)? {
        layout.packing = Packing::Clockwise;
    }
    if let Some(pivot) = frame.get("anchor").or(frame.get("pivot")) {
        layout.pivot = atlas::pivot(point(pivot, ["x", "y"])?).map_err(|cause| pivot.error(cause))?;
    }
    Ok(layout)
}

fn pair(node: Node<'_>, keys: [&str; 2], may_be_negative: bool) -> Result<IVec2, Error> {
    let [x, y] = keys.map(|key| {
        let field = node.need(key)?;
        atlas::whole(field.number()?, may_be_negative).map_err(|cause| field.error(cause))
    });
    Ok(ivec2(x?, y?))
}

fn point(node: Node<'_>, [x, y]: [&str; 2]) -> Result<Vec2, Error> {
    let point = vec2(node.need(x)?.number()? as f32, node.need(y)?.number()? as f32);
    if point.abs().max_element() <= u32::MAX as f32 { Ok(point) } else { Err(node.error("it is too large")) }
}

/// Its tags, slices and the notes on its cels. `first` is where this file's frames start in the sheet.
fn add_meta(parts: &mut Parts, meta: Node<'_>, first: usize) -> Result<(), Error> {
    let index = |node: Node<'_>, key| Ok::<_, Error>(first.saturating_add(node.need(key)?.count()? as usize));
    for (_, tag) in meta.members_of("frameTags")? {
        let (ping_pong, backward) = tag.get("direction").map_or(Ok((false, false)), direction)?;
        let repeat = tag.get("repeat").filter(|repeat| !repeat.text().is_ok_and(str::is_empty));
        parts.tags.push(Tag {
            name: tag.need("name")?.name()?,
            frames: TagFrames::Span(index(tag, "from")?, index(tag, "to")?),
            style: Some(parts::style(ping_pong, backward, repeat.map_or(Ok(0), Node::count)?)),
        });
    }
    // Other packers have layers of their own, so what is not shaped as Aseprite's is passed over.
    for cel in meta.items_of("layers").flat_map(|layer| layer.items_of("cels")) {
        let frame = cel.get("frame").and_then(|frame| frame.as_count());
        let text = cel.get("data").and_then(|data| data.as_text()).map(str::trim).filter(|text| !text.is_empty());
        parts.notes.extend(frame.zip(text).map(|(frame, text)| (first.saturating_add(frame), text.into())));
    }
    for (_, slice) in meta.members_of("slices")? {
        let keys = slice.members_of("keys")?.into_iter().map(|(_, key)| Ok((index(key, "frame")?, slice_key(key)?)));
        parts.slices.push((slice.need("name")?.name()?, keys.collect::<Result<_, Error>>()?));
    }
    Ok(())
}

/// Whether it ping-pongs, and whether it starts backward.
fn direction(node: Node<'_>) -> Result<(bool, bool), Error> {
    match &*node.text()?.to_lowercase().replace(['_', '-', ' '], "") {
        "forward" | "" => Ok((false, false)),
        "reverse" => Ok((false, true)),
        "pingpong" => Ok((true, false)),
        "pingpongreverse" => Ok((true, true)),
        _ => Err(node.expected("forward, reverse, pingpong or pingpong_reverse")),
    }
}

fn slice_key(key: Node<'_>) -> Result<Option<Slice>, Error> {
    let rectangle = |node| Ok::<_, Error>(Rect::new(point(node, ["x", "y"])?, point(node, ["w", "h"])?));
    let bounds = rectangle(key.need("bounds")?)?;
    let center = key.get("center").map(rectangle).transpose()?;
    let pivot = key.get("pivot").map(|pivot| point(pivot, ["x", "y"])).transpose()?;
    Ok((bounds.size.min_element() > 0.0).then_some(Slice { bounds, pivot, center }))
}

/// PixiJS lists each clip's frames by name. They may be on any page, and several pages may repeat the list.
fn add_animations<'a>(parts: &mut Parts, tops: impl Iterator<Item = Node<'a>>) -> Result<(), Error> {
    let by_name: HashMap<&str, usize> =
        parts.frames.iter().enumerate().rev().map(|(index, (name, ..))| (&**name, index)).collect();
    let (mut clips, mut positions) = (Vec::<(&str, Vec<usize>)>::new(), HashMap::new());
    for top in tops {
        let table = top.get("animations").filter(|table| matches!(table.value, Value::Object(_)));
        let entries = table.map_or(Ok(Vec::new()), Node::members)?;
        let mut latest: HashMap<_, _> = entries.iter().copied().collect();
        for (name, list) in entries.iter().filter_map(|(name, _)| name.zip(latest.remove(name))) {
            let frames = list.members()?.into_iter().map(|(_, frame)| {
                let name = frame.name()?;
                by_name.get(&*name).copied().ok_or_else(|| frame.error(format_args!("no frame is named {name:?}")))
            });
            let frames: Vec<usize> = frames.collect::<Result<_, _>>()?;
            let position = *positions.entry(name).or_insert_with(|| {
                clips.push((name, Vec::new()));
                clips.len() - 1
            });
            // Some packers list on each page only the part of a clip that lies there.
            if clips[position].1 != frames {
                clips[position].1.extend(frames);
            }
        }
    }
    let filled = clips.into_iter().filter(|(_, frames)| !frames.is_empty());
    parts.tags.extend(filled.map(|(name, frames)| Tag {
        name: name.into(),
        frames: TagFrames::List(frames),
        style: None,
    }));
    Ok(())
}
