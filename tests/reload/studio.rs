//! A watched scratch folder, and an artist's ways of saving into it.

use std::fs;
use std::path::PathBuf;

use serde_json::json;
use truetick::prelude::*;

use crate::desktop::wait_for;
use crate::support::painted;

pub const RED: [u8; 4] = [255, 0, 0, 255];
pub const GREEN: [u8; 4] = [0, 255, 0, 255];
pub const BLUE: [u8; 4] = [0, 0, 255, 255];
pub const WHITE: [u8; 4] = [255; 4];

pub struct Studio {
    folder: tempfile::TempDir,
    pub assets: Assets,
}

impl Studio {
    pub fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        Self { assets: Assets::new(folder.path()).with_hot_reload(), folder }
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// Writes another file and renames it, as editors do.
    pub fn save(&self, name: &str, bytes: impl AsRef<[u8]>) -> &Self {
        let (path, draft) = (self.path(name), self.path(&format!("{name}~")));
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&draft, bytes).unwrap();
        fs::rename(draft, path).unwrap();
        self
    }

    pub fn load<T: Asset>(&self, name: &str) -> T {
        self.assets.load(name).unwrap()
    }

    pub fn reload_until(&self, is_done: impl Fn() -> bool) {
        wait_for("a reload", || {
            self.assets.reload();
            is_done().then_some(())
        });
    }

    /// Saves, and waits until an asset has been replaced.
    pub fn change(&self, name: &str, bytes: impl AsRef<[u8]>) {
        self.save(name, bytes);
        wait_for("a reload", || (self.assets.reload() > 0).then_some(()));
    }

    pub fn wait_for_error(&self, text: &str) {
        self.reload_until(|| self.assets.reload_errors().iter().any(|error| error.contains(text)));
    }

    pub fn color(&self, name: &str) -> [u8; 4] {
        self.load::<Image>(name).pixel(0, 0)
    }
}

/// A PNG of a row of squares.
pub fn strip(side: u32, colors: &[[u8; 4]]) -> Vec<u8> {
    let file = tempfile::Builder::new().suffix(".png").tempfile().unwrap();
    painted(side * colors.len() as u32, side, |x, _| colors[(x / side) as usize]).save(file.path()).unwrap();
    fs::read(file.path()).unwrap()
}

/// An atlas of the four 4×4 squares of `hero.png`, with one tag.
pub fn atlas(millis: u32, tag: &str, frames: [usize; 2], direction: &str) -> String {
    let frame = |index: u32| json!({"filename": format!("f{index}"), "frame": {"x": index * 4, "y": 0, "w": 4, "h": 4}, "duration": millis});
    let tags = [json!({"name": tag, "from": frames[0], "to": frames[1], "direction": direction})];
    json!({"frames": ([0, 1, 2, 3].map(frame)), "meta": {"image": "hero.png", "frameTags": tags}}).to_string()
}

/// Red, green, blue and white for 100 ms each; the first two are "run".
pub fn hero() -> (Studio, Sheet) {
    let studio = Studio::new();
    studio
        .save("hero.png", strip(4, &[RED, GREEN, BLUE, WHITE]))
        .save("hero.json", atlas(100, "run", [0, 1], "forward"));
    let sheet = studio.load("hero.json");
    (studio, sheet)
}

/// A timeline of one second in which `Head` is `value`.
pub fn pose(value: i32) -> String {
    json!({"duration": 30, "layers": [{"type": "Body", "keyframes": [{"time": 0, "value": {"Head": value}}]}]})
        .to_string()
}

pub fn inserting(reference: Json) -> String {
    let layer = json!({"type": "Reference", "keyframes": [{"time": 0, "value": {"KeysFileReference": reference}}]});
    json!({"duration": 30, "layers": [layer]}).to_string()
}

pub fn showing(texture: &str) -> String {
    let layer = json!({"type": "Sprite", "target": "it", "keyframes": [{"time": 0, "value": {"Texture": texture}}]});
    json!({"duration": 30, "layers": [layer]}).to_string()
}

/// Ticks of 10 ms.
pub fn tick(index: u64) -> Tick {
    Tick::new(index, 100)
}
