//! Loading sheets and data, and reloading.

use std::path::Path;
use std::time::{Duration, Instant};

use test_support::sheets::{self, Ase};
use truetick::prelude::*;

use crate::{Case, Setup, Work, constant, leave_out, linear};

pub const CASES: &[Case] = &[
    linear("Aseprite, a small cel on a large canvas", 100, |setup| aseprite(setup, 32, false)),
    constant("Aseprite, linked frames", 100, |setup| aseprite(setup, 256, true)),
    linear("a JSON atlas, by frames", 1000, |setup| {
        let frame = |index| format!(r#""{}": {{"frame": {{"x": 0, "y": 0, "w": 16, "h": 16}}}}"#, name(index));
        let frames: Vec<_> = (0..setup.size).map(frame).collect();
        loading::<Sheet>(setup, "sheet.json", format!(r#"{{"frames": {{{}}}}}"#, frames.join(",")))
    }),
    linear("an XML atlas, by frames", 1000, |setup| {
        let frame = |index| format!("<SubTexture name='{}' x='0' y='0' width='16' height='16'/>", name(index));
        let frames: String = (0..setup.size).map(frame).collect();
        loading::<Sheet>(setup, "sheet.xml", format!("<TextureAtlas>{frames}</TextureAtlas>"))
    }),
    linear("a GIF, by frames", 1000, |setup| {
        let file = sheets::gif(256, None, &vec![(0, &[1; 256][..], gif::DisposalMethod::Keep, 5); setup.size]);
        loading::<Sheet>(setup, "sheet.gif", file)
    }),
    linear("TOML, by tables", 1000, |setup| {
        let tables: String = (0..setup.size).map(|index| format!("[item{index}]\nprice = {index}\n")).collect();
        loading::<Data<Json>>(setup, "data.toml", tables)
    }),
    constant("saving one of many images", 1000, reloading),
];

fn name(index: usize) -> String {
    format!("clip{}_{}.png", index / 10, index % 10)
}

fn loading<T: Asset>(Setup { folder, .. }: Setup, name: &'static str, file: impl AsRef<[u8]>) -> Work {
    std::fs::write(folder.join("sheet.png"), sheets::png(16, &[[255; 4]; 256])).unwrap();
    std::fs::write(folder.join(name), file).unwrap();
    Box::new(move || drop(Assets::new(&folder).load::<T>(name).unwrap()))
}

/// On a canvas of 512×512, each frame has a cel with that `side`, or a link to the first.
fn aseprite(mut setup: Setup, side: i32, is_linked: bool) -> Work {
    let mut file = Ase::new(512, 512, 32, 1).plain_layer();
    for index in 0..setup.size {
        file = if index > 0 { file.frame(50) } else { file };
        file = if is_linked && index > 0 {
            file.any_cel([0, 0, 255, 0], 1, &[&sheets::words(&[0])])
        } else {
            let pixels = vec![setup.rng.range(1..=255); (side * side * 4) as usize];
            file.any_cel([0, 0, 255, 0], 0, &[&sheets::words(&[side, side]), &pixels])
        };
    }
    loading::<Sheet>(setup, "sheet.aseprite", file.bytes())
}

fn reloading(Setup { size, folder, .. }: Setup) -> Work {
    let (assets, file) = (Assets::new(&folder).with_hot_reload(), sheets::png(64, &[[255; 4]; 64 * 64]));
    (0..size).for_each(|index| std::fs::write(folder.join(name(index)), &file).unwrap());
    let kept: Vec<Image> = (0..size).map(|index| assets.load(name(index)).unwrap()).collect();
    Box::new(move || assert_eq!(save_and_reload(&assets, &folder.join(name(kept.len() / 2)), &file), 1))
}

/// Returns how many assets were replaced. The wait for the save to settle is not timed.
pub fn save_and_reload(assets: &Assets, path: &Path, contents: &[u8]) -> usize {
    let started = Instant::now();
    std::fs::write(path, contents).unwrap();
    std::thread::sleep(Duration::from_millis(80));
    leave_out(started.elapsed());
    assets.reload()
}
