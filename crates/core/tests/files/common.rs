//! A folder of files, and a game that does what a test tells it.

use std::fs;
use std::path::PathBuf;

use serde::Deserialize;
use truetick::prelude::*;

#[derive(Debug, PartialEq, Deserialize)]
pub struct Tuning {
    pub name: String,
    pub gravity: f32,
    pub spawn: Vec2,
    pub cooldown: Time,
    pub tint: Color,
}

/// The path of its tuning, and then rows of `#` and `.`.
#[derive(Clone, Debug)]
pub struct Level {
    pub tuning: Data<Tuning>,
    pub rows: Vec<String>,
}

impl Load for Level {
    fn load(file: &AssetFile) -> AppResult<Self> {
        let (tuning, rows) = file.text()?.split_once('\n').ok_or("it has no rows")?;
        let rows: Vec<String> = rows.split_terminator('\n').map(String::from).collect();
        if let Some(index) = rows.iter().position(|row| row.contains(|tile| tile != '#' && tile != '.')) {
            return Err(file.error_at_line(index + 2, "a tile is not known").into());
        }
        Ok(Self { tuning: file.load(tuning)?, rows })
    }
}

pub const TUNING: &str = include_str!("assets/tuning.toml");

/// A temporary folder, for assets and saves alike.
pub struct Folder(pub tempfile::TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) -> &Self {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), bytes).unwrap();
        self
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn list(&self, name: &str) -> Vec<String> {
        let entries = fs::read_dir(self.path(name)).into_iter().flatten();
        let mut names: Vec<_> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    pub fn assets(&self) -> Assets {
        Assets::new(self.0.path())
    }

    /// Its saves are in the subfolder `saves`.
    pub fn config(&self) -> Config {
        Config::new("Files").asset_dir(self.0.path()).save_dir(self.path("saves"))
    }
}

pub type Step = Box<dyn FnOnce(&mut Context)>;

/// A game that runs one closure in its next tick, and another in `cleanup`.
#[derive(Default)]
pub struct Puppet {
    pub next_tick: Option<Step>,
    pub at_cleanup: Option<Step>,
}

impl App for Puppet {
    fn init(_: &mut Context) -> AppResult<Self> {
        Ok(Self::default())
    }

    fn update(&mut self, ctx: &mut Context) -> AppResult {
        self.next_tick.take().into_iter().for_each(|step| step(ctx));
        Ok(())
    }

    fn render(&self, _: &mut Frame, _: Alpha) {}

    fn cleanup(&mut self, ctx: &mut Context) {
        self.at_cleanup.take().into_iter().for_each(|step| step(ctx));
    }
}

pub fn start(config: Config) -> Headless<Puppet> {
    Headless::new(config).unwrap()
}

/// Runs one tick, in which the game does `step`.
pub fn tick<T: 'static>(game: &mut Headless<Puppet>, step: impl FnOnce(&mut Context) -> T + 'static) -> T {
    let (sender, receiver) = std::sync::mpsc::channel();
    game.app_mut().next_tick = Some(Box::new(move |ctx| sender.send(step(ctx)).unwrap()));
    game.step(1).unwrap();
    receiver.try_recv().unwrap()
}

#[track_caller]
pub fn assert_refused<T>(result: Result<T, Error>, words: &str) {
    let message = result.map(drop).unwrap_err().to_string();
    assert!(message.contains(words), "{message}");
}

/// As Notepad, PowerShell and other editors may save `text`.
pub fn encodings(text: &str) -> [Vec<u8>; 5] {
    let crlf = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let utf16 = |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect();
    let (little, big) = (utf16(&crlf, u16::to_le_bytes), utf16(&crlf, u16::to_be_bytes));
    [text.into(), text.replace('\n', "\r").into(), little, big, crlf.into()]
}
