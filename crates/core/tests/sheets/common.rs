//! A folder of files, and questions about the sheets in it.

use std::path::PathBuf;

use test_support::sheets as build;
use truetick::prelude::*;

pub type Pixel = [u8; 4];

pub const CLEAR: Pixel = [0; 4];
pub const RED: Pixel = [255, 0, 0, 255];
pub const GREEN: Pixel = [0, 255, 0, 255];
pub const BLUE: Pixel = [0, 0, 255, 255];
pub const WHITE: Pixel = [255; 4];

/// A temporary folder. Its `sheet.png` is 3×2: red, green, blue over white, clear, red.
pub struct Folder(pub tempfile::TempDir);

impl Folder {
    pub fn new() -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        folder.write("sheet.png", build::png(3, &[RED, GREEN, BLUE, WHITE, CLEAR, RED]));
        folder
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), bytes).unwrap();
    }

    pub fn load<T: Asset>(&self, name: &str) -> Result<T, Error> {
        Assets::new(self.0.path()).load(name)
    }

    pub fn sheet(&self, name: &str, bytes: impl AsRef<[u8]>) -> Result<Sheet, Error> {
        self.write(name, bytes);
        self.load(name)
    }
}

/// The file's name says nothing about its kind.
pub fn load(bytes: impl AsRef<[u8]>) -> Sheet {
    Folder::new().sheet("sheet.dat", bytes).unwrap()
}

#[track_caller]
pub fn assert_refused(bytes: impl AsRef<[u8]>, words: &str) {
    let error = Folder::new().sheet("sheet.dat", bytes).unwrap_err();
    let message = error.to_string();
    assert!(matches!(error, Error::BadFile { .. }) && message.contains("sheet.dat: "), "{message}");
    assert!(message.contains(words), "{message}");
}

pub fn pixels(sheet: &Sheet, index: usize) -> Vec<Pixel> {
    sheet.frames()[index].to_image().unwrap().rgba().as_chunks().0.to_vec()
}

pub fn all_pixels(sheet: &Sheet) -> Vec<Vec<Pixel>> {
    (0..sheet.frames().len()).map(|index| pixels(sheet, index)).collect()
}

pub fn names(sheet: &Sheet) -> Vec<&str> {
    (0..).map_while(|index| sheet.frame_name(index)).collect()
}

/// Such as `idle [0, 1], run [2]`.
pub fn clips(sheet: &Sheet) -> String {
    let clips = sheet.clip_names().map(|name| format!("{name} {:?}", sheet.clip_frames(name).unwrap()));
    clips.collect::<Vec<_>>().join(", ")
}

pub fn millis(sheet: &Sheet) -> Vec<f64> {
    let units = (0..).map_while(|index| sheet.frame_duration(index)).map(Time::as_units);
    units.map(|units| units as f64 / 705_600.0).collect()
}

pub fn image(width: u32, pixels: &[Pixel]) -> Image {
    Image::from_rgba(width, pixels.len() as u32 / width, pixels.concat()).unwrap()
}

pub fn turned_regions() -> Sheet {
    let region = |angle| format!("a\n\tbounds: 0, 0, 2, 2\n\trotate: {angle}\n");
    load(format!("sheet.png\n\tsize: 3, 2\n{}", [0, 90, 180, 270].map(region).concat()))
}
