//! A scratch folder of timelines, and short ways to write them.

use std::fs;
use std::path::PathBuf;

use serde_json::json;
use truetick::prelude::*;

pub struct Folder(tempfile::TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().canonicalize().unwrap().join(name)
    }

    pub fn write_bytes(&self, name: &str, bytes: impl AsRef<[u8]>) -> &Self {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
        self
    }

    pub fn write(&self, name: &str, json: Json) -> &Self {
        self.write_bytes(name, json.to_string())
    }

    pub fn assets(&self) -> Assets {
        Assets::new(self.path(""))
    }

    pub fn load(&self, name: &str) -> Timeline {
        self.assets().load(name).unwrap()
    }

    pub fn error(&self, name: &str) -> String {
        self.assets().load::<Timeline>(name).unwrap_err().to_string()
    }

    /// The example of the format: a nod, and a blink inserted at frame 4.
    pub fn greeting(holds: bool) -> Self {
        let folder = Self::new();
        let nod = json!({"id": "a1", "name": "Nod", "type": "Body", "visible": true, "locked": false, "keyframes": [
            {"time": 0, "value": {"Head": 0, "Tween": {"value": "linear"}}}, {"time": 10, "value": {"Head": 40}}]});
        let blinks = json!({"id": "b2", "name": "Blinks", "type": "Reference", "keyframes": [{"time": 4, "value": {
            "ReferenceMode": {"value": "name"}, "KeysFileReference": {"file": "", "name": "blink"},
            "HoldFinalPose": holds}}]});
        let top = json!({"framerate": 30, "duration": 20, "animdb": {"name": "Greeting"}, "layers": [nod, blinks]});
        folder.write("top.keys", top).write("blink.keys", file(6, [ramp(5, 10.0), events(&[(2, "HOLD_SAFE")])]));
        folder
    }
}

pub fn load(json: Json) -> Timeline {
    Folder::new().write("top.keys", json).load("top.keys")
}

pub fn file(duration: u32, layers: impl IntoIterator<Item = Json>) -> Json {
    json!({"duration": duration, "layers": Json::from_iter(layers)})
}

pub fn layer(kind: &str, keys: impl IntoIterator<Item = (i32, Json)>) -> Json {
    let keys = keys.into_iter().map(|(time, value)| json!({"time": time, "value": value}));
    json!({"type": kind, "keyframes": Json::from_iter(keys)})
}

/// A layer with one key.
pub fn still(kind: &str, value: Json) -> Json {
    layer(kind, [(0, value)])
}

/// `Head` goes linearly from 0 to `to`.
pub fn ramp(frames: i32, to: f64) -> Json {
    layer("Body", [(0, json!({"Head": 0, "Tween": "linear"})), (frames, json!({"Head": to}))])
}

pub fn events(keys: &[(i32, &str)]) -> Json {
    layer("Event", keys.iter().map(|&(time, name)| (time, json!({"Event": {"name": name, "payload": ""}}))))
}

/// Each key is a frame, a name or a path, and whether it holds.
pub fn references(keys: &[(i32, &str, bool)]) -> Json {
    let value = |link, holds| json!({"KeysFileReference": link, "HoldFinalPose": holds});
    layer("Reference", keys.iter().map(|&(time, link, holds)| (time, value(link, holds))))
}

pub fn with(mut object: Json, name: &str, value: impl Into<Json>) -> Json {
    object[name] = value.into();
    object
}

pub fn pose(timeline: &Timeline, frame: usize) -> Pose {
    timeline.sample(timeline.frame_start(frame))
}

/// `Head` at each of `frames`, to nine decimals; -1 where no `Body` layer counts.
pub fn heads<const N: usize>(timeline: &Timeline, frames: [usize; N]) -> [f64; N] {
    frames.map(|frame| pose(timeline, frame).number("Body", "Head").map_or(-1.0, |head| (head * 1e9).round() / 1e9))
}

/// Each event's frame and name.
pub fn fired(timeline: &Timeline) -> Vec<(usize, &str)> {
    let frame = |event: &Event| (event.time().as_secs_f64() * timeline.frame_rate()).round() as usize;
    timeline.events().iter().map(|event| (frame(event), event.name())).collect()
}

#[track_caller]
pub fn assert_says(message: &str, parts: &[&str]) {
    for part in parts {
        assert!(message.contains(part), "{part:?} is not in: {message}");
    }
}

/// Flattens `timeline` into another folder, and checks that it loads there as the same thing.
pub fn assert_flattens(timeline: &Timeline) -> Json {
    let elsewhere = Folder::new();
    timeline.save_flattened(elsewhere.path("flat.keys")).unwrap();
    let flat = elsewhere.load("flat.keys");
    assert_eq!((flat.length(), flat.events()), (timeline.length(), timeline.events()));
    assert_eq!(flat.insertions().len(), 0);
    let layers = |timeline: &Timeline| timeline.layers().map(|l| (l.id(), l.is_inserted())).collect::<Vec<_>>();
    assert_eq!(layers(&flat), layers(timeline));
    for frame in 0..timeline.frame_count().min(100) {
        for time in [timeline.frame_start(frame), timeline.frame_start(frame) + Time::from_millis(7)] {
            assert_eq!(flat.sample(time), timeline.sample(time), "at {time:?}");
            assert_eq!(flat.next_key(time), timeline.next_key(time), "after {time:?}");
        }
    }
    serde_json::from_slice(&fs::read(elsewhere.path("flat.keys")).unwrap()).unwrap()
}

/// SplitMix64.
pub struct Dice(pub u64);

impl Dice {
    pub fn below(&mut self, count: usize) -> usize {
        self.0 = self.0.wrapping_add(0x9E37_79B9_7F4A_7C15);
        let mixed = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
        ((mixed ^ (mixed >> 31)) % count as u64) as usize
    }

    pub fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())].clone()
    }
}
