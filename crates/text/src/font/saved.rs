//! A `Font` in a save: a list of its own face and its fallbacks.

use serde::{Deserialize, Serialize};
use truetick_core::{Error, Handle, SavedAsset, is_default, serde_as_saved};

use super::{BUILT_IN, Face, FaceKind, Font};
use crate::limits;

#[derive(Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
struct Changes {
    #[serde(skip_serializing_if = "is_default")]
    face: u32,
    #[serde(skip_serializing_if = "is_default")]
    axes: Vec<(String, f32)>,
}

impl Font {
    fn to_saved(&self) -> Vec<SavedAsset<Changes>> {
        let saved = |(face, origin): (Face, Font)| {
            let changes = match &face.kind {
                FaceKind::Scalable(scalable) => Changes { face: scalable.index(), axes: scalable.axes() },
                FaceKind::Bitmap(_) => Changes::default(),
            };
            SavedAsset { file: Handle::path_of(&origin.0).clone(), changes }
        };
        self.links().map(saved).collect()
    }

    fn from_saved(faces: Vec<SavedAsset<Changes>>) -> Result<Self, Error> {
        limits::FONT_FACES.check(faces.len() as u64).map_err(Error::invalid)?;
        let fonts = faces.into_iter().map(Self::from_saved_face).collect::<Result<Vec<_>, _>>()?;
        let chain = fonts.into_iter().reduce(|font, fallback| font.with_fallback(&fallback));
        chain.ok_or_else(|| Error::invalid("a font needs a file"))
    }

    fn from_saved_face(SavedAsset { file, changes }: SavedAsset<Changes>) -> Result<Self, Error> {
        let mut font = if file.as_str() == Some(BUILT_IN) { Self::default() } else { file.load()? };
        if changes.face != 0 {
            font = font.with_face(changes.face as usize)?;
        }
        Ok(changes.axes.iter().fold(font, |font, (tag, value)| font.with_axis(tag, *value)))
    }
}

serde_as_saved!(Font);
