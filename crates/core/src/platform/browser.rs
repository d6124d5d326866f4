//! A page in a browser. It has one thread, and nothing may wait on it.

pub(crate) mod fs;

use std::io;
use std::path::{Path, PathBuf};
use std::thread::JoinHandle;
use std::time::Duration;

use wasm_bindgen::prelude::*;
pub use web_time::Instant;

#[wasm_bindgen(module = "/src/platform/browser/system.js")]
extern "C" {
    fn random() -> u32;
    #[wasm_bindgen(js_name = repeat)]
    fn set_interval(millis: u32, work: JsValue);
    #[wasm_bindgen(js_name = repeatUnthrottled)]
    fn set_worker_interval(millis: u32, work: JsValue);
}

/// The page keeps what lies under it from visit to visit.
const SAVES: &str = "/saves";

/// A page cannot start a thread, so this fails.
pub fn spawn(_: &str, _: impl FnOnce() + Send + 'static) -> io::Result<JoinHandle<()>> {
    Err(io::ErrorKind::Unsupported.into())
}

/// A page cannot wait, so this returns at once.
pub fn sleep(_: Duration) {}

/// Does `work` once in each `period`, until it returns false.
pub fn repeat(_: &str, period: Duration, work: impl FnMut() -> bool + Send + 'static) -> io::Result<()> {
    set_interval(period.as_millis() as u32, Closure::<dyn FnMut() -> bool>::new(work).into_js_value());
    Ok(())
}

/// As [`repeat`], but it keeps its period while the page is hidden.
pub fn repeat_unthrottled(_: &str, period: Duration, work: impl FnMut() -> bool + Send + 'static) -> io::Result<()> {
    set_worker_interval(period.as_millis() as u32, Closure::<dyn FnMut() -> bool>::new(work).into_js_value());
    Ok(())
}

pub(crate) fn process_id() -> u32 {
    0
}

/// A number that differs from run to run.
pub fn random_seed() -> u64 {
    (u64::from(random()) << 32) | u64::from(random())
}

pub(crate) fn data_folder() -> PathBuf {
    SAVES.into()
}

/// The place of a `folder` for saves that the game has named.
pub(crate) fn fixed_data_folder(folder: &Path) -> Option<PathBuf> {
    Some(data_folder().join(folder.to_string_lossy().replace(['/', '.'], "_")))
}

/// A page has no lock that it could wait for. It takes in what other tabs have saved, just before it writes.
pub(crate) fn lock_saves(_: &Path) -> Option<fs::File> {
    fs::read_saves_again();
    None
}

/// The bytes of memory that this page has asked for. It never gives any back.
pub(crate) fn memory_in_use() -> Option<u64> {
    const PAGE_BYTES: u64 = 1 << 16;
    Some(core::arch::wasm32::memory_size(0) as u64 * PAGE_BYTES)
}

/// A file outside the saves is offered to the player as a download.
pub(crate) fn crash_folder(_: &Path) -> PathBuf {
    "/written".into()
}

pub(crate) fn create_private(path: &Path) -> std::io::Result<fs::File> {
    fs::File::create(path)
}
