//! A conversation: typewriter text with colours, icons and letters that move, and a field to type a name in.
//!
//! Enter goes on. `--font FILE` adds a fallback font, for a name in a script that the built-in one lacks.

mod script;
mod speech;

use script::{PAGES, Speaker};
use speech::Speech;
use truetick::prelude::*;

const CANVAS: Vec2 = vec2(1280.0, 720.0);
const PANEL: Rect = Rect::new(vec2(130.0, 120.0), vec2(800.0, 284.0));
const WORDS: Rect = Rect::new(vec2(174.0, 170.0), vec2(712.0, 140.0));
const FIELD: Vec2 = vec2(174.0, 320.0);

const NIGHT: Color = Color::hex(0x1b1640);
const CREAM: Color = Color::hex(0xfff4dc);
const LILAC: Color = Color::hex(0x9d8fd6);
const GOLD: Color = Color::hex(0xffd45e);

struct Dialogue {
    page: usize,
    speech: Speech,
    name: String,
    ui: Ui,
    font: Font,
    ground: Image,
    glint: Image,
    sprout: Actor,
    star: Actor,
    seconds: Smooth<f32>,
}

struct Actor {
    sheet: Sheet,
    playback: Playback<Clip>,
}

impl Actor {
    fn new(sheet: Sheet, mood: &str) -> AppResult<Self> {
        Ok(Self { playback: Playback::new(sheet.clip(mood)?), sheet })
    }
}

impl Dialogue {
    fn is_asking(&self) -> bool {
        PAGES[self.page].asks_for_name && self.speech.is_finished()
    }

    fn can_go_on(&self) -> bool {
        self.speech.is_finished() && !(self.is_asking() && self.name.trim().is_empty())
    }

    fn turn_page(&mut self) -> AppResult {
        self.page = (self.page + 1) % PAGES.len();
        let page = &PAGES[self.page];
        self.speech = Speech::new(page.parts, self.name.trim(), &self.glint);
        let actor = if page.speaker == Speaker::Star { &mut self.star } else { &mut self.sprout };
        actor.playback.play(&actor.sheet.clip(page.mood)?);
        Ok(())
    }

    #[allow(clippy::disallowed_methods, reason = "it only draws")]
    fn draw_panel(&self, frame: &mut Frame, seconds: f32) {
        let speaker = PAGES[self.page].speaker;
        let (x, bottom) = (speaker.place().x, PANEL.end().y);
        let tail = [vec2(x - 22.0, bottom - 2.0), vec2(x + 22.0, bottom - 2.0), vec2(x, bottom + 34.0)];
        frame.draw(Shape::polygon(&tail).color(speaker.color()));
        frame.draw(Shape::from(PANEL).rounded(26.0).color(NIGHT.faded(0.88)));
        frame.draw(Shape::from(PANEL).rounded(26.0).outline(4.0).color(speaker.color()));

        let name = match speaker {
            Speaker::Sprout => "Sprout",
            Speaker::Star if PAGES[self.page].asks_for_name => "???",
            Speaker::Star => self.name.trim(),
        };
        let title = Text::new(name).font(&self.font).size(30.0).color(CREAM).outline(4.0, NIGHT);
        let tag =
            Rect::new(vec2(WORDS.position.x - 8.0, PANEL.position.y - 24.0), vec2(title.measure().x + 56.0, 52.0));
        frame.draw(Shape::from(tag).rounded(26.0).color(speaker.color()));
        frame.draw(title.pivot(Vec2::splat(0.5)).at(tag.center()));

        if self.can_go_on() {
            let hint = Text::new("Enter ▼").size(20.0).color(LILAC).pivot(Vec2::ONE).at(PANEL.end() - vec2(36.0, 26.0));
            let bounce = vec2(0.0, (seconds * 6.0).sin() * 3.0);
            frame.draw(hint.map_letters(|letter| if letter.index() > 5 { letter.moved(bounce) } else { letter }));
        }
    }
}

impl App for Dialogue {
    fn init(ctx: &mut Context) -> AppResult<Self> {
        let fallback: String = ctx.option("font")?;
        let font =
            if fallback.is_empty() { Font::default() } else { Font::default().with_fallback(&ctx.load(fallback)?) };
        let glint = ctx.load("cutscene/sky/art/glint.png")?;
        let mut ui = Ui::new();
        ui.set_font(font.clone());
        Ok(Self {
            page: 0,
            speech: Speech::new(PAGES[0].parts, "", &glint),
            name: String::new(),
            ui,
            font,
            ground: ctx.load("dusk.jpg")?,
            glint,
            sprout: Actor::new(ctx.load("cutscene/meadow/art/sprout.json")?, PAGES[0].mood)?,
            star: Actor::new(ctx.load("cutscene/sky/art/star.json")?, "sad")?,
            seconds: Smooth::new(0.0),
        })
    }

    fn update(&mut self, ctx: &mut Context) -> AppResult {
        let (tick, input) = (ctx.tick(), ctx.input());
        if input.pressed(Key::Escape) {
            ctx.quit();
        }
        if self.is_asking() {
            let field = |ui: &mut Widgets| ui.text_field("Name", &mut self.name);
            self.ui
                .show(ctx, |ui| ui.anchored(Vec2::ZERO, |ui| ui.group(Layout::column().at(FIELD), Look::None, field)));
        }
        if input.pressed(Key::Enter) && self.can_go_on() {
            self.turn_page()?;
        } else if input.pressed(Key::Enter) {
            self.speech.skip(tick);
        }
        self.speech.update(tick);
        self.sprout.playback.advance(tick);
        self.star.playback.advance(tick);
        *self.seconds.edit(tick) += tick.secs();
        Ok(())
    }

    #[allow(clippy::disallowed_methods, reason = "it only draws")]
    fn render(&self, frame: &mut Frame, alpha: Alpha) {
        let seconds = self.seconds.at(alpha);
        frame.draw(Sprite::new(&self.ground).at(CANVAS / 2.0));
        frame.draw(Sprite::new(self.sprout.playback.at(alpha)).at(Speaker::Sprout.place()));
        let bob = vec2(0.0, (seconds * 1.7).sin() * 8.0);
        frame.draw(Sprite::new(self.star.playback.at(alpha)).at(Speaker::Star.place() + bob));
        self.draw_panel(frame, seconds);
        self.speech.draw(frame, alpha, &self.font, seconds);
        frame.draw(&self.ui);
    }
}

fn main() -> Result<(), Error> {
    let config = Config::new("Dialogue").size(CANVAS.x as u32, CANVAS.y as u32);
    run::<Dialogue>(config.option("font", "", "A fallback font, for other scripts").with_args())
}
