//! The pictures that lie beside a skeleton's file.

use std::collections::HashMap;

use truetick_core::formats::json::{Node, Value};
use truetick_core::{AppResult, AssetFile, Error, Image, Load, Region, Sheet};

use crate::limits;

pub(super) struct Atlas<'a> {
    file: &'a AssetFile,
    /// Each has the pixels that it has for one unit of the skeleton's.
    pictures: HashMap<String, (Region, f32)>,
    /// Where an export that is not packed has its pictures.
    folder: String,
    /// The name of the atlas that was looked for in vain.
    missing: Option<String>,
}

/// The scale at which an atlas was exported.
#[derive(Clone)]
struct Scale(f32);

impl<'a> Atlas<'a> {
    /// `hero_ske.json` has `hero_tex.json`, or the pages from `hero_tex_0.json` on.
    pub(super) fn open(file: &'a AssetFile) -> Result<Self, Error> {
        let stem = file.path().file_stem().unwrap_or_default().to_string_lossy();
        let stem = stem.strip_suffix("_ske").unwrap_or(&stem);
        let usual = format!("{stem}_tex.json");
        let mut pages: Vec<String> = (0..limits::PAGES)
            .map(|page| format!("{stem}_tex_{page}.json"))
            .take_while(|name| file.has_file(name))
            .collect();
        if pages.is_empty() {
            pages.extend([usual.clone(), "texture.json".into()].into_iter().find(|name| file.has_file(name)));
        }
        let mut pictures = HashMap::new();
        for page in &pages {
            let (sheet, Scale(scale)): (Sheet, _) = (file.load(page)?, file.load(page)?);
            for (index, region) in sheet.frames().iter().enumerate() {
                pictures
                    .entry(sheet.frame_name(index).unwrap_or_default().to_owned())
                    .or_insert((region.clone(), scale));
            }
        }
        Ok(Self { file, pictures, folder: format!("{stem}_texture"), missing: pages.is_empty().then_some(usual) })
    }

    /// The editor exports a display whose picture was deleted, and shows nothing for it. `display` is the place of an error.
    pub(super) fn picture(&self, path: &str, display: Node<'_>) -> Result<Option<(Region, f32)>, Error> {
        let loose = format!("{}/{path}.png", self.folder);
        match &self.missing {
            None => {
                let found = self.pictures.get(path).cloned();
                if found.is_none() {
                    log::warn!("{}: its atlas has no picture {path:?}", self.file.path().display());
                }
                Ok(found)
            }
            Some(_) if self.file.has_file(&loose) => Ok(Some((self.file.load::<Image>(&loose)?.into(), 1.0))),
            Some(atlas) => {
                Err(display.error(format_args!("cannot find its picture: neither {atlas} nor {loose} is there")))
            }
        }
    }
}

impl Load for Scale {
    fn load(file: &AssetFile) -> AppResult<Self> {
        let json = Value::parse_but(file.path(), file.text()?, &["SubTexture"])?;
        let scale = Node::top(file.path(), &json).real_or("scale", 1.0)?;
        Ok(Self(if scale > 0.0 { scale } else { 1.0 }))
    }
}
