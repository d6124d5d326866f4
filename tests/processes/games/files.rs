//! A game for the window tests, with its assets in `$ASSETS`. It prints what it sees.

use serde::{Deserialize, Serialize};
use truetick::prelude::*;

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
enum Action {
    Collect,
}

/// It does not finish loading until a file lies beside it, with the ending `open`.
#[derive(Clone)]
struct Gate;

impl Load for Gate {
    fn load(file: &AssetFile) -> AppResult<Self> {
        while !file.path().with_extension("open").exists() {
            std::thread::sleep(std::time::Duration::from_millis(5));
        }
        Ok(Self)
    }
}

/// It names the file that holds a coin's worth.
#[derive(Clone)]
struct Rules(Data<u32>);

impl Load for Rules {
    fn load(file: &AssetFile) -> AppResult<Self> {
        Ok(Self(file.load(file.text()?)?))
    }
}

struct Keeper {
    coins: u32,
    actions: Actions<Action>,
    is_listening: bool,
    rules: Rules,
    gates: [Loading<Gate>; 2],
    progress: f32,
    is_fullscreen: bool,
    seen: Checksum,
}

impl Keeper {
    fn say(&mut self, ctx: &Context, words: &str) {
        self.seen = self.seen.with(&(ctx.tick().index(), words));
        println!("{words} in tick {}", ctx.tick().index());
    }
}

impl App for Keeper {
    fn init(ctx: &mut Context) -> AppResult<Self> {
        if ctx.option("slow-start")? {
            println!("starting");
            ctx.load::<Gate>("first.gate")?;
        }
        ctx.set_icon(&Image::from_rgba(600, 300, [1, 2, 3, 255].repeat(600 * 300))?);
        Ok(Self {
            coins: ctx.saved("coins")?.unwrap_or(0),
            actions: ctx.saved("keys")?.unwrap_or(Actions::new().with(Action::Collect, Key::C)),
            is_listening: false,
            rules: ctx.load("rules.txt")?,
            gates: ["first.gate", "second.gate"].map(|name| ctx.load_later(name)),
            progress: 0.0,
            is_fullscreen: false,
            seen: Checksum::new(),
        })
    }

    fn update(&mut self, ctx: &mut Context) -> AppResult {
        let input = ctx.input();
        self.actions.update(ctx.tick(), input);
        if let Some(binding) = self.actions.pressed_binding().filter(|_| self.is_listening) {
            self.actions.rebind(Action::Collect, binding);
            self.is_listening = false;
            ctx.save("keys", &self.actions)?;
            self.say(ctx, &format!("bound {binding}"));
        }
        self.is_listening |= input.pressed(Key::Enter);
        if self.actions.pressed(Action::Collect) {
            self.coins += *self.rules.0;
            ctx.save("coins", &self.coins)?;
            self.say(ctx, &format!("coins {}", self.coins));
        }
        if std::mem::replace(&mut self.progress, ctx.load_progress()) != self.progress {
            let open = self.gates.each_ref().map(|gate| gate.get(ctx).is_some());
            self.say(ctx, &format!("progress {} {open:?}", self.progress));
        }
        if ctx.reloaded("rules.txt") {
            self.rules = ctx.load("rules.txt")?;
            self.say(ctx, &format!("worth {} {}", *self.rules.0, ctx.reloaded("./worth.json")));
        }
        if input.lost_focus() {
            self.say(ctx, "lost the focus");
        }
        if std::mem::replace(&mut self.is_fullscreen, input.is_fullscreen()) != self.is_fullscreen {
            self.say(ctx, &format!("fullscreen {}", self.is_fullscreen));
        }
        input.text().chars().for_each(|letter| self.say(ctx, &format!("typed {letter}")));
        if input.pressed(Key::Home) {
            ctx.set_window_size(500, 250)?;
        }
        Ok(())
    }

    fn render(&self, frame: &mut Frame, _: Alpha) {
        frame.draw(Shape::rect(Vec2::ZERO, frame.size() * vec2(self.progress, 0.1)));
    }

    fn checksum(&self) -> Option<u64> {
        Some(self.seen.get())
    }
}

fn main() -> AppResult {
    let config = Config::new("Keeper: A/B").size(320, 200).asset_dir(std::env::var("ASSETS")?).hot_reload(true);
    Ok(run::<Keeper>(config.max_fps(30).option("slow-start", false, "Wait for the first gate in init").with_args())?)
}
