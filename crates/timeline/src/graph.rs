//! Following references from file to file. Each file is visited once, so cycles are found and the size of the
//! expansion is known before any of it is made. Nothing here recurses: a chain may be of any depth.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use truetick_core::{Error, Json, Sheet};

use super::channel::{Channel, Kind};
use super::document::{Authored, Document, Link, MAX_FRAMES};
use super::value::Value;
use crate::audio_file::Audio;
use crate::limits;

/// A timeline's only way to other files. An `Err(String)` is a cause; the caller adds the place.
pub(crate) trait Resolver {
    /// The file that `link` means. One file must always get the same path.
    fn find(&mut self, from: &Document, link: &Link) -> Result<PathBuf, String>;
    fn document(&mut self, path: &Path) -> Result<Arc<Document>, Error>;
    /// The name of the pack that the file is in.
    fn pack(&self, of: &Document) -> Arc<str>;
    /// The file that a texture or audio path means, under `folder` in its pack.
    fn locate(&self, from: &Document, folder: &str, path: &str) -> Result<PathBuf, String>;
    fn audio(&mut self, path: &Path) -> Result<Audio, String>;
    fn sheet(&mut self, path: &Path) -> Result<Sheet, String>;
}

/// A count for each of `limits::EXPANSION`.
type Size = [u64; limits::EXPANSION.len()];

pub(super) struct Node {
    pub(super) document: Arc<Document>,
    pub(super) pack: Arc<str>,
    /// As written, or else up to the end of its last key or insertion.
    pub(super) duration: f64,
    /// What its expansion is made of, in order.
    pub(super) parts: Vec<Part>,
    size: Size,
    is_open: bool,
}

#[derive(Clone, Copy)]
pub(super) enum Part {
    Layer(usize),
    Insert { layer: usize, reference: usize, node: usize },
}

/// Every file that `top` reaches; `top` is the first.
pub(super) fn explore(top: Arc<Document>, resolver: &mut dyn Resolver) -> Result<Vec<Node>, Error> {
    let mut by_path = HashMap::from([(top.path.clone(), 0)]);
    let mut nodes = vec![Node::open(top, resolver)];
    // Each open file, and how many of its parts are resolved.
    let mut chain = vec![(0, 0)];
    while let Some((current, done)) = chain.last_mut() {
        let (current, index) = (*current, *done);
        *done += 1;
        let (layer, reference) = match nodes[current].parts.get(index) {
            Some(&Part::Insert { layer, reference, .. }) => (layer, reference),
            Some(Part::Layer(_)) => continue,
            None => {
                close(&mut nodes, current)?;
                chain.pop();
                continue;
            }
        };
        let document = nodes[current].document.clone();
        let key = &document.layers[layer].content.references[reference];
        let here = |cause| Error::bad_file(&document.path, &key.place, cause);
        let path = resolver.find(&document, &key.link).map_err(here)?;
        let node = match by_path.get(&path) {
            Some(&node) if nodes[node].is_open => {
                let files = chain.iter().map(|&(open, _)| open).chain([node]);
                let files: Vec<_> = files.map(|node| nodes[node].document.path.display().to_string()).collect();
                return Err(here(format!("a cycle of references:\n     {}", files.join("\n  -> "))));
            }
            Some(&node) => node,
            None => {
                let inserted = resolver.document(&path)?;
                by_path.insert(path, nodes.len());
                chain.push((nodes.len(), 0));
                nodes.push(Node::open(inserted, resolver));
                nodes.len() - 1
            }
        };
        nodes[current].parts[index] = Part::Insert { layer, reference, node };
    }
    Ok(nodes)
}

impl Node {
    fn open(document: Arc<Document>, resolver: &dyn Resolver) -> Self {
        let mut parts = Vec::new();
        for (layer, authored) in document.layers.iter().enumerate() {
            let references = 0..authored.content.references.len();
            parts.extend(references.map(|reference| Part::Insert { layer, reference, node: 0 }));
            parts.extend((authored.kind != Kind::Reference).then_some(Part::Layer(layer)));
        }
        Self { pack: resolver.pack(&document), document, duration: 0.0, parts, size: Size::default(), is_open: true }
    }
}

/// Sums up a file whose references are all closed.
fn close(nodes: &mut [Node], current: usize) -> Result<(), Error> {
    let document = &nodes[current].document;
    let (mut size, mut end) = (Size::default(), 0.0_f64);
    for &part in &nodes[current].parts {
        let (added, part_end, place) = match part {
            Part::Layer(layer) => {
                let layer = &document.layers[layer];
                (size_of_layer(layer), layer.keys.last().map_or(0.0, |key| key.frame.floor() + 1.0), &layer.place)
            }
            Part::Insert { layer, reference, node } => {
                let (key, inserted) = (&document.layers[layer].content.references[reference], &nodes[node]);
                let mut added = inserted.size;
                added[1] += 1;
                (added, key.frame + inserted.duration * document.rate / inserted.document.rate, &key.place)
            }
        };
        end = end.max(part_end.ceil());
        for ((total, added), limit) in size.iter_mut().zip(added).zip(limits::EXPANSION) {
            *total += added;
            if *total > limit.most {
                let top = nodes[0].document.path.display();
                let cause = format!("it takes the expansion of {top} past {limit}");
                return Err(Error::bad_file(&document.path, place, cause));
            }
        }
        if document.duration.is_none() && end > MAX_FRAMES {
            let cause = format!("it ends past {}; give the file a \"duration\"", limits::TIMELINE_FRAMES);
            return Err(Error::bad_file(&document.path, place, cause));
        }
    }
    let duration = document.duration.unwrap_or(end);
    let node = &mut nodes[current];
    (node.size, node.duration, node.is_open) = (size, duration, false);
    Ok(())
}

fn size_of_layer(layer: &Authored) -> Size {
    let events = layer.content.cues.iter().map(|cue| cue.name.len() + size_of::<Json>() + memory(&cue.payload));
    // A pose, or a listing of the layers, holds a copy of these for each insertion.
    let size = |value: &Value| match value {
        Value::Text(text) => text.len(),
        Value::Other(json) => memory(json),
        _ => 0,
    };
    let values = layer.curves().map(|(channel, values)| {
        let name = if let Channel::Other(name) = channel { name.len() } else { 0 };
        name + values.iter().map(size).max().unwrap_or(0)
    });
    let names = [&*layer.id, &layer.type_name, layer.fields.get("name").and_then(Json::as_str).unwrap_or_default()];
    let bytes = events.chain(values).chain(names.map(str::len)).sum();
    [1, 0, layer.keys.len(), layer.curves().count(), bytes].map(|count| count as u64)
}

/// About how many bytes a copy takes.
fn memory(json: &Json) -> usize {
    size_of::<Json>()
        + match json {
            Json::String(text) => text.len(),
            Json::Array(list) => list.iter().map(memory).sum(),
            Json::Object(fields) => fields.iter().map(|(name, json)| 128 + name.len() + memory(json)).sum(),
            _ => 0,
        }
}
