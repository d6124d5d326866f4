//! The game of `v2.replay`, so its logic must not change. It uses every record that came with version 2.

use std::fs;
use std::path::Path;

use truetick::prelude::*;

const SAVES: [&str; 5] = ["good", "restored", "damaged", "blocked", "absent"];

pub struct Keeper {
    actions: Actions<u8>,
    loading: Loading<Bytes>,
    /// Of all that it has seen.
    pub seen: Checksum,
}

impl App for Keeper {
    fn init(ctx: &mut Context) -> AppResult<Self> {
        let actions = Actions::new().with(0, Key::Space).with(0, Tilt::LeftStickUp);
        Ok(Self { actions, loading: ctx.load_later("v1.replay"), seen: Checksum::new() })
    }

    fn update(&mut self, ctx: &mut Context) -> AppResult {
        let (input, name) = (ctx.input(), *ctx.rng().choose(&SAVES).unwrap());
        self.actions.update(ctx.tick(), input);
        let saved = ctx.saved::<u32>(name).ok();
        if self.actions.repeated(0) {
            ctx.save(name, &saved.flatten().map_or(0, |count| count.wrapping_add(1)))?;
            self.loading = ctx.load_later("v1.replay");
        }
        let loaded = self.loading.get(ctx).transpose()?.map(|bytes| bytes.len());
        let window = (input.has_focus(), input.lost_focus(), input.is_fullscreen());
        let saves = (saved, ctx.save_was_restored(name), ctx.save_error(name), ctx.save_names().ok());
        self.seen = self.seen.with(&(window, saves, loaded, ctx.load_progress(), self.actions.value(0)));
        Ok(())
    }

    fn render(&self, _: &mut Frame, _: Alpha) {}

    fn checksum(&self) -> Option<u64> {
        Some(self.seen.get())
    }
}

pub fn keeper() -> Config {
    Config::new("Keeper").asset_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/replay"))
}

/// Returns the last checksum.
pub fn record_keeper(path: &Path, ticks: u64) -> u64 {
    let saves = tempfile::tempdir().unwrap();
    let blocked = saves.path().join("blocked.json");
    fs::create_dir(&blocked).unwrap();
    for (file, text) in [("good.json", "1"), ("restored.json", "{"), ("restored.json.bak", "2"), ("damaged.json", "?")]
    {
        fs::write(saves.path().join(file), text).unwrap();
    }
    let (mut game, mut dice) =
        (Headless::<Keeper>::new(keeper().save_dir(saves.path()).record(path)).unwrap(), Rng::new(1));
    game.step(20).unwrap();
    while game.ticks() < ticks {
        match dice.range(0..12) {
            0 => game.press(Key::Space),
            1 => game.release(Key::Space),
            2 => game.set_pad_axis(0, PadAxis::LeftY, dice.range(-1.0..0.5)),
            3 => game.lose_focus(),
            4 => game.gain_focus(),
            5 => game.set_fullscreen(dice.chance(0.5)),
            _ if game.ticks() > ticks / 2 => _ = fs::remove_dir(&blocked),
            _ => {}
        }
        game.step(1).unwrap();
    }
    game.app().seen.get()
}

pub fn replay_keeper(path: &Path) -> (u64, u64) {
    let mut game = Headless::<Keeper>::new(keeper().replay(path)).unwrap();
    game.step(game.replay_ticks_left()).unwrap();
    (game.ticks(), game.app().seen.get())
}
