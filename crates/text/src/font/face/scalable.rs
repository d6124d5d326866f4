//! A face of a TrueType or OpenType file. read-fonts reads it, and harfrust shapes with it.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, LazyLock, Mutex};

use glam::{Vec2, vec2};
use harfrust::{Buffer, BufferFlags, Direction, Feature, GlyphInfo, Script, ShapeOptions, ShapePlan, ShaperFont, Tag};
use read_fonts::TableProvider;
use read_fonts::model::glyph::outline::{DrawMemory, DrawOptions, PathElement};
use read_fonts::model::name::NameId;
use read_fonts::model::{Blob, Font as OpenType, Variation};
use read_fonts::types::{F48Dot16, GlyphId};
use rustc_hash::FxHashMap;
use truetick_core::host::platform::lock;

use super::{Face, FaceKind, LoneGlyph, Run, ShapedGlyph, fingerprint, next_file_id};
use crate::limits;

/// The features that make optional ligatures.
const LIGATURES: [&[u8; 4]; 3] = [b"liga", b"clig", b"calt"];

/// How a file of each other format starts, and what to say of it.
const OTHER_FORMATS: [(&[&[u8]], &str); 7] = [
    (&[b"wOFF"], "it is a WOFF web font; convert it to TrueType or OpenType (.ttf or .otf)"),
    (&[b"wOF2"], "it is a WOFF2 web font; convert it to TrueType or OpenType (.ttf or .otf)"),
    (&[b"%!", b"\x80\x01"], "it is a PostScript Type 1 font; convert it to OpenType (.otf)"),
    (&[b"STARTFONT", b"\x01fcp"], "it is an X11 bitmap font (BDF or PCF); export it as a BMFont (.fnt) or TrueType"),
    (&[b"MZ"], "it is a Windows bitmap font (FON); export it as a BMFont (.fnt) or TrueType"),
    (&[b"PK\x03\x04"], "it is a ZIP archive; unpack the font from it"),
    (&[b"info ", b"BMF"], "it is a BMFont, which needs its images; read it with `load`"),
];

pub(crate) struct ScalableFace {
    instance: Instance,
    font: OpenType,
    plans: Mutex<FxHashMap<PlanKey, Arc<ShapePlan>>>,
}

/// Which face of which file, and where on its axes.
#[derive(Clone)]
struct Instance {
    file: Blob,
    file_id: u64,
    index: u32,
    variations: Vec<Variation>,
}

#[derive(PartialEq, Eq, Hash)]
struct PlanKey {
    script: Script,
    is_right_to_left: bool,
    ligatures: bool,
}

impl ScalableFace {
    /// The file's first face. The error is a cause.
    pub(crate) fn read(file: Blob) -> Result<Face, &'static str> {
        if file.as_ref().is_empty() {
            return Err("the file is empty");
        }
        let starts_with = |signs: &[&[u8]]| signs.iter().any(|sign| file.as_ref().starts_with(sign));
        if let Some((_, cause)) = OTHER_FORMATS.iter().find(|(signs, _)| starts_with(signs)) {
            return Err(cause);
        }
        let instance = Instance { file, file_id: next_file_id(), index: 0, variations: Vec::new() };
        instance.open().ok_or("it is not a TrueType or OpenType font, or it is damaged")
    }

    /// The value is kept even if it lacks that axis, since its file's next version may have it.
    pub(crate) fn with_axis(&self, tag: &str, value: f32) -> Option<Face> {
        let tag = Tag::new_checked(tag.as_bytes()).ok().filter(|_| !value.is_nan())?;
        let mut instance = self.instance.clone();
        instance.variations.retain(|variation| variation.tag != tag);
        instance.variations.push(Variation::new(tag, value));
        instance.open()
    }

    /// Its index in its file.
    pub(crate) fn index(&self) -> u32 {
        self.instance.index
    }

    /// What `with_axis` has set.
    pub(crate) fn axes(&self) -> Vec<(String, f32)> {
        self.instance.variations.iter().map(|variation| (variation.tag.to_string(), variation.value)).collect()
    }

    pub(crate) fn sibling(&self, index: u32) -> Option<Face> {
        Instance { index, ..self.instance.clone() }.open()
    }

    pub(crate) fn set_like(&self, old: &Self) -> Option<Face> {
        Instance { index: old.instance.index, variations: old.instance.variations.clone(), ..self.instance.clone() }
            .open()
    }

    pub(crate) fn names_in_file(&self) -> Vec<String> {
        let faces =
            (0..limits::FONT_FACES.most as u32).map_while(|index| OpenType::new(self.instance.file.clone(), index));
        let name_of = |font: OpenType| {
            let part = |id| Some(font.names().get(id)?.english_or_first()?.name().to_string());
            let parts = || [NameId::FAMILY_NAME, NameId::SUBFAMILY_NAME].into_iter().filter_map(part);
            part(NameId::FULL_NAME).unwrap_or_else(|| parts().collect::<Vec<_>>().join(" "))
        };
        faces.map(name_of).collect()
    }

    pub(crate) fn glyph_count(&self) -> usize {
        self.font.num_glyphs() as usize
    }

    pub(crate) fn has(&self, character: char) -> bool {
        guarded(|| self.font.charmap().map_unicode(character)).is_some()
    }

    pub(crate) fn shape(&self, run: &Run<'_>) -> Vec<ShapedGlyph> {
        self.shaped(run, BufferFlags::empty()).map(|buffer| glyphs_in(&buffer).collect()).unwrap_or_default()
    }

    /// The glyph of `character`, if the font has no rule that looks from it to its neighbours.
    pub(crate) fn lone_glyph(&self, character: char) -> Option<LoneGlyph> {
        // Twice, since a choice at random shows only then.
        let twice = [(character, 0), (character, 1)];
        let run = Run { ligatures: true, ..Run::latin(&twice) };
        let buffer = self.shaped(&run, BufferFlags::PRODUCE_UNSAFE_TO_CONCAT)?;
        let is_lone = self.has(character) && !buffer.glyph_infos().iter().any(GlyphInfo::unsafe_to_concat);
        let with: Vec<_> = glyphs_in(&buffer).collect();
        let without = self.shape(&Run { ligatures: false, ..run });
        match &with[..] {
            [glyph, _] if is_lone && with == without && glyph.offset == Vec2::ZERO => {
                Some(LoneGlyph { id: glyph.id, advance: glyph.advance })
            }
            _ => None,
        }
    }

    fn shaped(&self, run: &Run<'_>, flags: BufferFlags) -> Option<Buffer> {
        guarded(|| {
            let plan = self.plan(run);
            let mut buffer = Buffer::new();
            buffer.reserve(run.characters.len());
            for &(character, letter) in run.characters {
                buffer.push(character.into(), letter);
            }
            buffer.set_pre_context(run.before);
            buffer.set_post_context(run.after);
            buffer.set_direction(plan.direction());
            buffer.set_script(plan.script());
            buffer.set_flags(BufferFlags::REMOVE_DEFAULT_IGNORABLES | flags);
            let (font, features) = (ShaperFont::new(&self.font), features(run));
            harfrust::shape(&font, &mut buffer, ShapeOptions::new().plan(Some(&plan)).features(features)).ok()?;
            Some(buffer)
        })
    }

    /// In its own units, with y up.
    pub(crate) fn path(&self, glyph: u32) -> Option<Vec<PathElement>> {
        guarded(|| {
            let mut path = Vec::new();
            let outline = self.font.outline_glyphs().get(GlyphId::new(glyph))?;
            outline.draw(&DrawOptions::new(), DrawMemory::Scratch, &mut path).ok()?;
            Some(path)
        })
    }

    fn plan(&self, run: &Run<'_>) -> Arc<ShapePlan> {
        let Run { script, is_right_to_left, ligatures, .. } = *run;
        let direction = if is_right_to_left { Direction::RightToLeft } else { Direction::LeftToRight };
        let make = || Arc::new(ShapePlan::new(&self.font, direction, Some(script), None, features(run)));
        Arc::clone(lock(&self.plans).entry(PlanKey { script, is_right_to_left, ligatures }).or_insert_with(make))
    }
}

impl Instance {
    fn open(self) -> Option<Face> {
        guarded(|| {
            let font = OpenType::new(self.file.clone(), self.index)?;
            let font = font.instance_builder().variations(&self.variations).build();
            let (ascent, descent, gap) = line_metrics(&font)?;
            let is_whole = font.tables().head().is_ok() && font.num_glyphs() > 0 && ascent > descent;
            is_whole.then(|| Face {
                id: fingerprint((self.file_id, self.index, font.normalized_coords())),
                em: font.units_per_em().into(),
                ascent,
                lone_glyphs: Arc::default(),
                line_height: ascent - descent + gap,
                kind: FaceKind::Scalable(Arc::new(ScalableFace { instance: self, font, plans: Mutex::default() })),
            })
        })
    }
}

fn glyphs_in(buffer: &Buffer) -> impl Iterator<Item = ShapedGlyph> {
    buffer.glyph_infos().iter().zip(buffer.glyph_positions()).map(|(info, position)| ShapedGlyph {
        id: info.glyph_id,
        letter: info.cluster as usize,
        advance: position.x_advance as f32,
        offset: vec2(position.x_offset as f32, -(position.y_offset as f32)),
    })
}

fn features(run: &Run<'_>) -> &'static [Feature] {
    static TURNED_OFF: LazyLock<[Feature; LIGATURES.len()]> =
        LazyLock::new(|| LIGATURES.map(|tag| Feature::new(Tag::new(tag), 0, ..)));
    if run.ligatures { &[] } else { &*TURNED_OFF }
}

/// The ascent, the descent and the gap. A font has three sets of them, and recordings depend on which is taken.
fn line_metrics(font: &OpenType) -> Option<(f32, f32, f32)> {
    let metrics = font.metrics();
    let (horizontal, typographic) = (metrics.hhea_line?, metrics.typo_line.unwrap_or_default());
    let windows = metrics.win_line.unwrap_or_default();
    let prefers_typographic = metrics.use_typo_metrics && font.tables().os2().is_ok_and(|table| table.version() >= 4);
    let units = |length: F48Dot16| length.to_f64() as f32;
    if prefers_typographic {
        return Some((units(typographic.ascender), units(typographic.descender), units(typographic.line_gap)));
    }
    let is_set = |length: &F48Dot16| *length != F48Dot16::ZERO;
    let first_set = |lengths: [F48Dot16; 3]| lengths.into_iter().find(is_set).map_or(0.0, units);
    let gap = if metrics.typo_line.is_none() || (is_set(&horizontal.ascender) && is_set(&horizontal.descender)) {
        units(horizontal.line_gap)
    } else if is_set(&typographic.ascender) || is_set(&typographic.descender) {
        units(typographic.line_gap)
    } else {
        0.0
    };
    let ascent = first_set([horizontal.ascender, typographic.ascender, windows.ascender]);
    let descent = first_set([horizontal.descender, typographic.descender, windows.descender]);
    Some((ascent, descent, gap))
}

/// `None` if `read` panics, as a sum over a damaged table may in a debug build.
fn guarded<T>(read: impl FnOnce() -> Option<T>) -> Option<T> {
    catch_unwind(AssertUnwindSafe(read)).ok().flatten()
}
