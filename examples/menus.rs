//! Every widget, in two themes. Use the keys, a pad, the mouse or a finger, and hold F4 to see a menu rewind.

use serde::Serialize;
use truetick::prelude::*;

const CANVAS: Vec2 = vec2(960.0, 540.0);
const PAGES: [&str; 4] = ["Hero", "Options", "Bag", "Scores"];
const THEMES: [&str; 2] = ["Dusk", "Paper"];

#[derive(Clone, Copy, PartialEq, Serialize)]
enum Action {
    Jump,
    Dash,
}

#[derive(Clone, Serialize)]
struct Options {
    music: f32,
    sounds: f32,
    actions: Actions<Action>,
}

impl Options {
    /// A whole options screen. It tells whether there is something new to save.
    fn show(&mut self, ui: &mut Widgets, ctx: &Context) -> bool {
        let mut is_changed = false;
        for (label, bus, volume) in [("Music", Bus::MUSIC, &mut self.music), ("Sounds", Bus::SOUNDS, &mut self.sounds)]
        {
            if ui.slider(label, volume, 0.0..=1.0).changed() {
                ctx.set_bus_volume(bus, *volume * *volume, Time::ZERO);
                is_changed = true;
            }
        }
        let mut is_fullscreen = ctx.input().is_fullscreen();
        if ui.checkbox("Fullscreen", &mut is_fullscreen).changed() {
            ctx.set_fullscreen(is_fullscreen);
        }
        for (label, action) in [("Jump", Action::Jump), ("Dash", Action::Dash)] {
            is_changed |= ui.rebind(label, &mut self.actions, action).changed();
        }
        is_changed
    }
}

#[derive(Clone, Serialize)]
struct Hero {
    name: String,
    courage: u8,
    bag: Vec<Option<Region>>,
    is_retiring: bool,
    portrait: Playback<Clip>,
}

impl Hero {
    fn show(&mut self, ui: &mut Widgets) {
        ui.row(|ui| {
            ui.picture(self.portrait.get(), 96.0);
            ui.column(|ui| {
                ui.text_field("Name", &mut self.name);
                ui.int_slider("Courage", &mut self.courage, 0..=5);
            });
        });
        ui.label("The way to the next level");
        ui.progress(0.2 + 0.15 * f32::from(self.courage));
        ui.row(|ui| {
            let retire = ui.button("Retire");
            ui.tooltip(&retire, "Hang up the scarf, and begin again with no name.");
            self.is_retiring |= retire.clicked();
            ui.enabled(false, |ui| ui.button("Level up"));
        });
        if self.is_retiring {
            ui.dialog("Retire this hero?", |ui| self.ask_to_retire(ui));
        }
    }

    fn ask_to_retire(&mut self, ui: &mut Widgets) {
        ui.label("The name and the courage are lost.");
        let (stays, goes) = ui.row(|ui| (ui.button("Stay").clicked(), ui.button("Go").clicked()));
        if goes {
            (self.name, self.courage) = Default::default();
        }
        self.is_retiring = !(stays || goes || ui.back());
    }

    fn show_bag(&mut self, ui: &mut Widgets) {
        ui.label("Drag a thing, or press two slots.");
        ui.slots("Slot", 6, &mut self.bag, |ui, thing| {
            thing.iter().for_each(|thing| ui.picture(thing, 3.0 * thing.size().y))
        });
    }
}

#[derive(Clone, Serialize)]
struct Menus {
    ui: Ui,
    page: usize,
    theme: usize,
    themes: [Theme; 2],
    hero: Hero,
    options: Options,
    ground: Image,
}

impl App for Menus {
    fn init(ctx: &mut Context) -> AppResult<Self> {
        let (fox, things): (Sheet, Sheet) = (ctx.load("hero.aseprite")?, ctx.load("lantern/things.aseprite")?);
        let mut bag = Vec::new();
        for name in ["stride", "burst", "flame", "firefly", "wick", "magnet", "heart"] {
            bag.push(Some(things.clip(name)?.sample(Time::ZERO)));
        }
        bag.resize(18, None);
        let portrait = Playback::new(fox.clip("idle")?);
        let actions = Actions::new().with(Action::Jump, Key::Space).with(Action::Jump, PadButton::South);
        let actions = actions.with(Action::Dash, Key::X).with(Action::Dash, PadButton::West);
        Ok(Self {
            ui: Ui::new(),
            page: 0,
            theme: 0,
            themes: [Theme::default(), ctx.load("themes/paper.toml")?],
            hero: Hero { name: "Ember".into(), courage: 3, bag, is_retiring: false, portrait },
            options: Options { music: 0.7, sounds: 1.0, actions },
            ground: ctx.load("dusk.jpg")?,
        })
    }

    fn update(&mut self, ctx: &mut Context) -> AppResult {
        self.hero.portrait.advance(ctx.tick());
        let is_restyled = self.ui.show(ctx, |ui| {
            ui.heading("Menus");
            ui.tabs(&mut self.page, &PAGES);
            match self.page {
                0 => self.hero.show(ui),
                1 => _ = self.options.show(ui, ctx),
                2 => self.hero.show_bag(ui),
                _ => ui.list("Best runs", 100_000, 5, |ui, row| {
                    _ = ui.button(&format!("{:>6}. {:>7} points", row + 1, 9 * (100_000 - row)))
                }),
            }
            ui.choice("Theme", &mut self.theme, &THEMES).changed()
        });
        if is_restyled {
            self.ui.set_theme(self.themes[self.theme].clone());
        }
        Ok(())
    }

    fn render(&self, frame: &mut Frame, _: Alpha) {
        frame.draw(Sprite::new(&self.ground).at(CANVAS / 2.0).scale(CANVAS / self.ground.size()));
        frame.draw(&self.ui);
    }

    fn snapshot(&self) -> Option<Self> {
        Some(self.clone())
    }

    fn state(&self) -> impl Serialize {
        self
    }
}

fn main() -> Result<(), Error> {
    run::<Menus>(Config::new("Menus").size(CANVAS.x as u32, CANVAS.y as u32).with_args())
}
