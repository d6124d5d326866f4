//! A rig as a file of TOML, JSON or RON.

use std::collections::BTreeMap;

use glam::{Vec2, Vec4};
use serde::Deserialize;
use truetick_core::{AssetFile, Color, Easing, Error, Keyframe, Layers, Lerp, Looping, Sheet, Time, Track};

use super::{Motion, Rig, RigBone, RigChain, RigSlot};
use crate::armature::Armature;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct RigFile {
    sheet: Option<String>,
    layers: Option<String>,
    /// The point that becomes the skeleton's (0, 0).
    #[serde(default)]
    origin: Vec2,
    bones: Vec<RigBone>,
    #[serde(default)]
    slots: Vec<RigSlot>,
    #[serde(default)]
    ik: Vec<RigChain>,
    #[serde(default)]
    clips: BTreeMap<String, ClipFile>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct ClipFile {
    looping: Looping,
    /// It is for the keys that name none.
    easing: Easing,
    moves: BTreeMap<String, Vec<Key<Vec2>>>,
    /// In degrees.
    turns: BTreeMap<String, Vec<Key<f32>>>,
    scales: BTreeMap<String, Vec<Key<Vec2>>>,
    tints: BTreeMap<String, Vec<Key<Color>>>,
    /// An empty name hides.
    shows: BTreeMap<String, Vec<(Time, String)>>,
    events: Vec<(Time, String)>,
}

#[derive(Deserialize)]
struct Key<T>(Time, T, #[serde(default)] Option<Easing>);

pub(crate) fn read(file: &AssetFile) -> Result<Vec<Armature>, Error> {
    let RigFile { sheet, layers, origin, bones, slots, ik, clips } = file.data()?;
    let sheet: Sheet = match (sheet, layers) {
        (Some(path), None) => file.load(path)?,
        (None, Some(path)) => file.load::<Layers>(path)?.sheet().clone(),
        _ => return Err(Error::bad_file(file.path(), "the top level", "it needs either a `sheet` or `layers`")),
    };
    let mut rig = Rig { sheet, bones, slots, chains: ik, clips: Vec::new() };
    for (name, clip) in clips {
        let motion =
            clip.motion().map_err(|cause| Error::bad_file(file.path(), format_args!("clip {name:?}"), cause))?;
        rig = rig.clip(&name, motion);
    }
    let mut armature = rig.armature().map_err(|(place, cause)| Error::bad_file(file.path(), place, cause))?;
    for root in armature.bones.iter_mut().filter(|bone| bone.parent.is_none()) {
        root.setup.position -= origin;
    }
    Ok(vec![armature])
}

impl ClipFile {
    fn motion(&self) -> Result<Motion, String> {
        let mut motion = Motion::new().looping(self.looping);
        for (bone, keys) in &self.moves {
            motion = motion.moves(bone, self.track(bone, keys, |offset| offset)?);
        }
        for (bone, keys) in &self.turns {
            motion = motion.turns(bone, self.track(bone, keys, f32::to_radians)?);
        }
        for (bone, keys) in &self.scales {
            motion = motion.scales(bone, self.track(bone, keys, |scale| scale)?);
        }
        for (slot, keys) in &self.tints {
            let channels = |Color { r, g, b, a }| Vec4::from([r, g, b, a].map(f32::from)) / 255.0;
            motion = motion.tints(slot, self.track(slot, keys, channels)?);
        }
        for (slot, (time, picture)) in
            self.shows.iter().flat_map(|(slot, keys)| keys.iter().map(move |key| (slot, key)))
        {
            motion = motion.shows(slot, *time, Some(&**picture).filter(|name| !name.is_empty()));
        }
        Ok(self.events.iter().fold(motion, |motion, (time, name)| motion.event(*time, name)))
    }

    fn track<T: Copy, V: Lerp>(
        &self,
        name: &str,
        keys: &[Key<T>],
        convert: impl Fn(T) -> V,
    ) -> Result<Track<V>, String> {
        let key = |&Key(time, value, easing): &Key<T>| {
            Keyframe::new(time, convert(value)).with_easing(easing.unwrap_or(self.easing))
        };
        Track::from_keys(keys.iter().map(key)).map_err(|cause| format!("{name}: {cause}"))
    }
}
