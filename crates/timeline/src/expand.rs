//! Replacing each reference with the layers of the file that it names.

use std::collections::{HashMap, HashSet};
use std::path::PathBuf;
use std::sync::Arc;

use truetick_core::{AssetPath, Error, Event, Handle, Json};

use super::channel::{Channel, Kind};
use super::document::{Authored, Bounds, Document};
use super::expanded::{Expanded, Group, Insertion, Timeline};
use super::graph::{Node, Part, Resolver, explore};
use super::layer::{Layer, Shift, Textures, rebase};
use super::schedule::{Entry, Schedule};
use super::texture::{Art, Texture};
use super::value::Value;
use crate::audio_file::AudioFile;
use crate::limits::{ID_BYTES, UNKNOWN_FIELDS};

/// A file on the way from the top file to the current layer.
#[derive(Clone, Copy)]
struct Visit {
    node: usize,
    next_part: usize,
    shift: Shift,
    bounds: Bounds,
    insertion: Option<usize>,
    /// Some file on the way here is of another pack.
    is_foreign: bool,
    /// The index of its first layer in the expanded list.
    first_layer: usize,
}

struct Expansion<'a> {
    resolver: &'a mut dyn Resolver,
    timeline: Expanded,
    /// By file, layer, and whether the paths are rebased.
    textures: HashMap<(usize, usize, bool), Textures>,
    art: HashMap<PathBuf, Arc<Art>>,
}

impl Timeline {
    pub(crate) fn expand(top: Arc<Document>, resolver: &mut dyn Resolver, path: AssetPath) -> Result<Self, Error> {
        let nodes = explore(top.clone(), resolver)?;
        let timeline = Expanded::empty(top, nodes[0].pack.clone(), nodes[0].duration);
        let mut expansion = Expansion { resolver, timeline, textures: HashMap::new(), art: HashMap::new() };
        expansion.walk(&nodes);
        let mut timeline = expansion.timeline;
        timeline.id_digits = id_digits(&timeline);
        timeline.groups = groups(&timeline)?;
        timeline.schedule = schedule(&timeline);
        timeline.events.sort_by_key(Event::time);
        Ok(Self(Handle::loaded(timeline, path)))
    }
}

impl Expansion<'_> {
    fn walk(&mut self, nodes: &[Node]) {
        let (shift, bounds) = (Shift::NONE, Bounds::OPEN);
        let mut chain =
            vec![Visit { node: 0, next_part: 0, shift, bounds, insertion: None, is_foreign: false, first_layer: 0 }];
        while let Some(last) = chain.last_mut() {
            let visit = *last;
            last.next_part += 1;
            match nodes[visit.node].parts.get(visit.next_part) {
                Some(&Part::Layer(layer)) => self.add_layer(visit, &nodes[visit.node], layer),
                Some(&Part::Insert { layer, reference, node }) => {
                    chain.push(self.enter(visit, nodes, layer, reference, node));
                }
                None => drop(chain.pop()),
            }
        }
    }

    fn enter(&mut self, from: Visit, nodes: &[Node], layer: usize, reference: usize, node: usize) -> Visit {
        let (parent, inserted) = (&nodes[from.node], &nodes[node]);
        let by = &parent.document.layers[layer];
        let key = &by.content.references[reference];
        let shift =
            Shift { offset: from.shift.apply(key.frame), scale: self.timeline.top.rate / inserted.document.rate };
        let mut own = shift.bounds(Bounds { from: 0.0, upto: inserted.duration, hold_after: inserted.duration - 1.0 });
        if key.holds {
            own.upto = if key.next.is_finite() { from.shift.apply(key.next) } else { key.next };
        }
        let insertions = &mut self.timeline.insertions;
        insertions.push(Insertion {
            document: inserted.document.clone(),
            by: by.clone(),
            parent: from.insertion,
            parent_first_layer: from.first_layer,
            depth: from.insertion.map_or(0, |parent| insertions[parent].depth + 1),
            frames: shift.offset..shift.apply(inserted.duration),
            holds: key.holds,
        });
        Visit {
            node,
            next_part: 0,
            shift,
            bounds: own.tighter(from.bounds).tighter(from.shift.bounds(by.bounds)),
            insertion: Some(insertions.len() - 1),
            is_foreign: from.is_foreign || parent.pack != inserted.pack,
            first_layer: self.timeline.layers.len(),
        }
    }

    fn add_layer(&mut self, visit: Visit, node: &Node, index: usize) {
        let authored = &node.document.layers[index];
        let pack = visit.is_foreign.then(|| node.pack.clone());
        let known = (visit.node, index, visit.is_foreign);
        if !self.textures.contains_key(&known) {
            let textures = self.load_textures(&node.document, authored, pack.as_deref());
            self.textures.insert(known, textures);
        }
        let layer = Layer {
            authored: authored.clone(),
            shift: visit.shift,
            bounds: visit.bounds.tighter(visit.shift.bounds(authored.bounds)),
            insertion: visit.insertion,
            pack,
            textures: self.textures[&known].clone(),
        };
        self.add_events(&node.document, &layer);
        self.timeline.layers.push(layer);
    }

    fn add_events(&mut self, document: &Document, layer: &Layer) {
        let timeline = &mut self.timeline;
        for cue in &layer.authored.content.cues {
            let frame = layer.shift.apply(cue.frame);
            if !layer.bounds.contains(frame) || !(0.0..timeline.duration).contains(&frame) {
                continue;
            }
            let mut payload = cue.payload.clone();
            if layer.authored.kind != Kind::Event
                && let Some(Json::String(file)) = payload.get_mut("file")
            {
                let rebased = rebase(layer.pack.as_deref(), file);
                if layer.authored.kind == Kind::Audio && !timeline.audio.contains_key(&rebased) {
                    let audio =
                        self.resolver.locate(document, "audio", file).and_then(|path| self.resolver.audio(&path));
                    let failure = |cause| format!("{}: the sound \"{file}\": {cause}", document.path.display());
                    timeline.audio.insert(rebased.clone(), AudioFile::new(audio.map_err(failure)));
                }
                *file = rebased;
            }
            let event = Event::new(timeline.time_of(frame), layer.event_name(&cue.name));
            timeline.events.push(event.with_payload(payload));
        }
    }

    fn load_textures(&mut self, document: &Document, layer: &Authored, pack: Option<&str>) -> Textures {
        let values = layer.curves().filter(|(channel, _)| *channel == Channel::Texture).flat_map(|(_, values)| values);
        let mut by_path = HashMap::new();
        let texture = |value: &Value| {
            let path = if let Value::Text(path) = value { path.clone() } else { "".into() };
            let texture = by_path.entry(path).or_insert_with_key(|path| {
                let rebased = rebase(pack, path);
                let art = (!path.is_empty()).then(|| self.load_art(document, path, &rebased));
                Arc::new(Texture { path: rebased, art })
            });
            texture.clone()
        };
        values.map(texture).collect()
    }

    fn load_art(&mut self, document: &Document, path: &str, rebased: &str) -> Arc<Art> {
        let file = self.resolver.locate(document, "", path);
        let art = self.art.entry(file.clone().unwrap_or_else(|_| rebased.into())).or_insert_with(|| {
            let label = format!("\"{path}\" in {}", document.path.display());
            Arc::new(Art::new(label, file.and_then(|file| self.resolver.sheet(&file))))
        });
        art.clone()
    }
}

/// How many digits the last number of an inserted layer's id has. That number alone tells inserted layers apart, and
/// none of the top file's own ids ends in as many digits, so all ids are unique.
fn id_digits(timeline: &Expanded) -> usize {
    let endings = timeline.top.layers.iter().filter_map(|layer| Some(layer.id.rsplit_once('.')?.1));
    let taken: HashSet<usize> = endings.filter(|end| end.bytes().all(|b| b.is_ascii_digit())).map(str::len).collect();
    let least = timeline.layers.len().to_string().len().max(3);
    (least..).find(|digits| !taken.contains(digits)).unwrap_or(least)
}

/// Sorts the layers that count by target, in the order of each target's first layer.
fn groups(timeline: &Expanded) -> Result<Vec<Group>, Error> {
    let posing = || timeline.layers.iter().enumerate().filter(|(_, l)| l.authored.kind.poses() && l.authored.counts());
    let shared_name = |layer: &Authored| match layer.kind {
        Kind::Sprite => layer.target.clone(),
        _ => Some(layer.type_name.clone()),
    };
    let mut slots: HashMap<Arc<str>, Option<usize>> =
        posing().filter_map(|(_, layer)| Some((shared_name(&layer.authored)?, None))).collect();
    let (mut groups, mut id_bytes) = (Vec::<Group>::new(), 0);
    let mut unknown = HashMap::<usize, HashSet<&Channel>>::new();
    for (index, layer) in posing() {
        let refuse = |cause| {
            let file = layer.insertion.map_or(&timeline.top, |insertion| &timeline.insertions[insertion].document);
            Error::bad_file(&file.path, &layer.authored.place, cause)
        };
        let name = shared_name(&layer.authored).unwrap_or_else(|| {
            let mut id = timeline.layer_id(index);
            while slots.contains_key(&*id) {
                id.push('~');
            }
            id_bytes += id.len();
            id.into()
        });
        if id_bytes as u64 > ID_BYTES.most {
            return Err(refuse(format!("the ids of the sprites are past {ID_BYTES}")));
        }
        let slot = *slots.entry(name.clone()).or_default().get_or_insert_with(|| {
            groups.push(Group { name, kind: layer.authored.kind, layers: Vec::new() });
            groups.len() - 1
        });
        groups[slot].layers.push(index);
        for (channel, _) in layer.authored.curves().filter(|(channel, _)| matches!(channel, Channel::Other(_))) {
            let channels = unknown.entry(slot).or_default();
            if channels.insert(channel) && channels.len() as u64 > UNKNOWN_FIELDS.most {
                return Err(refuse(format!("its target is past {UNKNOWN_FIELDS}")));
            }
        }
    }
    Ok(groups)
}

fn schedule(timeline: &Expanded) -> Schedule {
    let entries = (0..).zip(&timeline.groups).flat_map(|(group, Group { layers, .. })| {
        layers.iter().map(move |&layer| {
            let Bounds { from, upto, .. } = timeline.layers[layer].bounds;
            (from..upto, Entry { group, layer: layer as u32 })
        })
    });
    Schedule::new(entries)
}
