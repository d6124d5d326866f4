//! Images, sheets and the command, over files that the tests build.

#[path = "../support/caps.rs"]
mod caps;
#[cfg(target_os = "linux")]
#[path = "../support/desktop.rs"]
mod desktop;
#[path = "../support/fuzzing.rs"]
mod fuzzing;

mod animated;
mod aseprite;
mod atlases;
mod build;
mod command;
mod edits;
mod exports;
mod fuzz;
mod gdx;
mod gif_writer;
mod grids;
mod images;
mod limits;
mod mutate;
mod plist;
mod starling;
mod unread;
#[cfg(target_os = "linux")]
mod viewer;

use std::path::PathBuf;

use truetick::prelude::*;

type Pixel = [u8; 4];

const CLEAR: Pixel = [0; 4];
const RED: Pixel = [255, 0, 0, 255];
const GREEN: Pixel = [0, 255, 0, 255];
const BLUE: Pixel = [0, 0, 255, 255];
const WHITE: Pixel = [255; 4];

/// A temporary folder. Its `sheet.png` is 3×2: red, green, blue over white, clear, red.
struct Folder(tempfile::TempDir);

impl Folder {
    fn new() -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        folder.write("sheet.png", build::png(3, &[RED, GREEN, BLUE, WHITE, CLEAR, RED]));
        folder
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), bytes).unwrap();
    }

    fn load<T: Asset>(&self, name: &str) -> Result<T, Error> {
        Assets::new(self.0.path()).load(name)
    }

    fn sheet(&self, name: &str, bytes: impl AsRef<[u8]>) -> Result<Sheet, Error> {
        self.write(name, bytes);
        self.load(name)
    }
}

/// The file's name says nothing about its kind.
fn load(bytes: impl AsRef<[u8]>) -> Sheet {
    Folder::new().sheet("sheet.dat", bytes).unwrap()
}

#[track_caller]
fn assert_refused(bytes: impl AsRef<[u8]>, words: &str) {
    let error = Folder::new().sheet("sheet.dat", bytes).unwrap_err();
    let message = error.to_string();
    assert!(matches!(error, Error::BadFile { .. }) && message.contains("sheet.dat: "), "{message}");
    assert!(message.contains(words), "{message}");
}

fn pixels(sheet: &Sheet, index: usize) -> Vec<Pixel> {
    sheet.frames()[index].to_image().unwrap().rgba().as_chunks().0.to_vec()
}

fn all_pixels(sheet: &Sheet) -> Vec<Vec<Pixel>> {
    (0..sheet.frames().len()).map(|index| pixels(sheet, index)).collect()
}

fn names(sheet: &Sheet) -> Vec<&str> {
    (0..).map_while(|index| sheet.frame_name(index)).collect()
}

/// Such as `idle [0, 1], run [2]`.
fn clips(sheet: &Sheet) -> String {
    let clips = sheet.clip_names().map(|name| format!("{name} {:?}", sheet.clip_frames(name).unwrap()));
    clips.collect::<Vec<_>>().join(", ")
}

fn millis(sheet: &Sheet) -> Vec<f64> {
    let units = (0..).map_while(|index| sheet.frame_duration(index)).map(Time::as_units);
    units.map(|units| units as f64 / 705_600.0).collect()
}

fn image(width: u32, pixels: &[Pixel]) -> Image {
    Image::from_rgba(width, pixels.len() as u32 / width, pixels.concat()).unwrap()
}
