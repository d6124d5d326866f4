//! Play-test: watch the explorer find its way through the platformer. `rules.rs` is all that it is told.
//!
//!     cargo run --release --example playtest

#[allow(dead_code)]
#[path = "../platformer/main.rs"]
mod platformer;
mod rules;

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};
use truetick::glam::Affine2;
use truetick::prelude::*;

use self::platformer::game::LEVELS;
use self::rules::CELL;

const BUDGET: u64 = 800_000;
/// The search is shown at this many of its ticks to one of ours, which is slower than it runs.
const PACE: u64 = 1600;
/// The part of each level that shows, and its size on the canvas.
const SHOWN: Rect = Rect::new(vec2(0.0, 64.0), vec2(1760.0, 320.0));
const SCALE: f32 = 0.5;
const INK: Color = Color::hex(0x17142a);
const CREAM: Color = Color::hex(0xfff3dc);
const GOLD: Color = Color::hex(0xffd45e);

/// What the explorer's thread sends.
#[derive(Serialize, Deserialize)]
enum News {
    /// Its level, its tile, and how many ticks the search had played.
    Cell(usize, IVec2, u64),
    Report(String),
}

fn explore(mailbox: &Mailbox) -> Result<(), Error> {
    let sender = mailbox.clone();
    let explorer = rules::explorer(0).on_progress(move |progress| {
        for place in &progress.new_places {
            if let [level, x, y, ..] = *place.numbers() {
                let _ = sender.send("news", &News::Cell(level as usize, ivec2(x, y), place.found_after()));
            }
        }
    });
    let report = explorer.run(BUDGET).map_or_else(|error| error.to_string(), |report| report.to_string());
    mailbox.send("news", &News::Report(report))
}

struct Watcher {
    maps: Vec<TileMap>,
    waiting: VecDeque<News>,
    /// Each has its level, its tile and when it came into view.
    cells: Vec<(usize, IVec2, Time)>,
    ticks: u64,
    report: Option<String>,
}

impl App for Watcher {
    fn init(ctx: &mut Context) -> AppResult<Self> {
        let maps = LEVELS.iter().map(|level| ctx.load(level)).collect::<Result<_, _>>()?;
        Ok(Self { maps, waiting: VecDeque::new(), cells: Vec::new(), ticks: 0, report: None })
    }

    fn update(&mut self, ctx: &mut Context) -> AppResult {
        self.waiting.extend(ctx.received("news")?);
        if !self.waiting.is_empty() {
            self.ticks = BUDGET.min(self.ticks + PACE);
        }
        let ticks = self.ticks;
        while let Some(news) =
            self.waiting.pop_front_if(|news| !matches!(news, News::Cell(.., after) if *after > ticks))
        {
            match news {
                News::Cell(level, tile, _) => self.cells.push((level, tile, ctx.time())),
                News::Report(report) => self.report = Some(report),
            }
        }
        if ctx.input().pressed(Key::Escape) {
            ctx.quit();
        }
        Ok(())
    }

    fn render(&self, frame: &mut Frame, _: Alpha) {
        frame.clear(INK);
        let progress = format!("The engine plays: {} ticks, {} cells", self.ticks, self.cells.len());
        let color = if self.report.is_some() { GOLD } else { CREAM };
        frame.draw(Text::new(self.report.as_ref().unwrap_or(&progress)).size(16.0).at(vec2(16.0, 14.0)).color(color));
        for (number, map) in self.maps.iter().enumerate() {
            let corner = vec2(16.0, 46.0 + (SHOWN.size.y * SCALE + 10.0) * number as f32);
            let place =
                Affine2::from_translation(corner - SHOWN.position * SCALE) * Affine2::from_scale(Vec2::splat(SCALE));
            let shown = Rect::new(SHOWN.position, SHOWN.size.with_x(map.bounds().size.x));
            frame.transform(place, |frame| frame.scissor(shown, |frame| self.draw_level(frame, number)));
        }
    }
}

impl Watcher {
    /// A new cell flashes, and then stays as a dot.
    fn draw_level(&self, frame: &mut Frame, number: usize) {
        frame.draw(Shape::from(SHOWN).color(Color::hex(0x2c2750)));
        for layer in self.maps[number].layers().filter(|layer| layer.kind() == LayerKind::Tiles) {
            frame.draw(PlacedMap::layer(layer).time(Time::ZERO));
        }
        for &(_, tile, since) in self.cells.iter().filter(|(level, ..)| *level == number) {
            let glow = (1.0 - (frame.time() - since).as_secs_f32() * 2.0).max(0.0);
            // A cell is where the fox's feet are.
            let middle = (tile.as_vec2() + vec2(0.5, -0.5)) * CELL;
            frame.draw(Shape::circle(middle, 3.0 + 5.0 * glow).color(GOLD.interpolate(&Color::WHITE, glow)));
        }
    }
}

fn main() -> Result<(), Error> {
    let mailbox = Mailbox::new();
    let config = Config::new("Play-test").size(912, 560).mailbox(&mailbox).with_args();
    std::thread::spawn(move || explore(&mailbox));
    run::<Watcher>(config)
}
