//! The CPU that a menu takes in one tick and one frame, beside egui: `cargo bench --bench menus`.
//!
//! Both are timed until they have their list of things to draw. The GPU's part is left out of both.

#![allow(clippy::disallowed_methods, reason = "it is no game, and has to read the clock")]

use std::cell::Cell;
use std::hint::black_box;
use std::time::{Duration, Instant};

use truetick::prelude::*;

const CANVAS: Vec2 = vec2(1920.0, 1080.0);
/// With more, the focus would come to the end of the short list.
const ROUNDS: usize = 95;

struct Timed<'a> {
    ui: Ui,
    declare: &'a dyn Fn(&mut Widgets),
    update: Duration,
    render: Cell<Duration>,
}

impl App for Timed<'static> {
    fn init(_: &mut Context) -> AppResult<Self> {
        Err("it needs a menu".into())
    }

    fn update(&mut self, ctx: &mut Context) -> AppResult {
        let start = Instant::now();
        self.ui.show(ctx, self.declare);
        self.update = start.elapsed();
        Ok(())
    }

    fn render(&self, frame: &mut Frame, _: Alpha) {
        let start = Instant::now();
        frame.draw(&self.ui);
        self.render.set(start.elapsed());
    }
}

/// In microseconds.
fn median(round: impl FnMut() -> Duration) -> f64 {
    let mut times = Vec::from_iter(std::iter::repeat_with(round).take(ROUNDS));
    times.sort();
    times[ROUNDS / 2].as_secs_f64() * 1e6
}

/// With `key`, that is tapped over and over.
fn ours(key: Option<Key>, declare: impl Fn(&mut Widgets) + 'static) -> f64 {
    let mut ui = Ui::new();
    ui.set_scale(0.2);
    let timed = Timed { ui, declare: Box::leak(Box::new(declare)), update: Duration::ZERO, render: Cell::default() };
    let config = Config::new("Menus").size(CANVAS.x as u32, CANVAS.y as u32);
    let mut game = Headless::with(config, |_| Ok(timed)).unwrap();
    median(|| {
        if let Some(key) = key {
            game.step(1).unwrap();
            game.tap(key);
        }
        game.step(1).unwrap();
        game.draw(1.0).unwrap();
        game.app().update + game.app().render.get()
    })
}

fn labels(rows: usize) -> Vec<[String; 4]> {
    Vec::from_iter((0..rows).map(|row| ["Label", "Button", "Check", "Slider"].map(|kind| format!("{kind} {row}"))))
}

fn screen(rows: usize, key: Option<Key>) -> f64 {
    let labels = labels(rows);
    ours(key, move |ui| {
        ui.grid(4, |ui| {
            for [label, button, check, slider] in &labels {
                ui.label(label);
                ui.button(button);
                ui.checkbox(check, &mut true);
                ui.slider(slider, &mut 0.5, 0.0..=1.0);
            }
        });
    })
}

fn egui_screen(rows: usize) -> f64 {
    let (egui, labels) = (egui::Context::default(), labels(rows));
    let screen_rect = Some(egui::Rect::from_min_size(egui::Pos2::ZERO, egui::vec2(CANVAS.x, CANVAS.y)));
    let declare = |ui: &mut egui::Ui| {
        for [label, button, check, slider] in &labels {
            ui.label(label);
            _ = ui.button(button);
            ui.checkbox(&mut true, check);
            ui.add(egui::Slider::new(&mut 0.5, 0.0..=1.0).text(slider).show_value(false));
            ui.end_row();
        }
    };
    median(|| {
        let (start, input) = (Instant::now(), egui::RawInput { screen_rect, ..Default::default() });
        let mut output = egui.run_ui(input, |ui| _ = egui::Grid::new("all").show(ui, declare));
        output.textures_delta.clear();
        black_box(egui.tessellate(output.shapes, output.pixels_per_point));
        start.elapsed()
    })
}

fn main() {
    for rows in [5, 50, 500] {
        let (still, theirs, moving) = (screen(rows, None), egui_screen(rows), screen(rows, Some(Key::Down)));
        let widgets = 4 * rows;
        println!(
            "{widgets} widgets: {still:.0} µs, {:.2} of egui's; {moving:.0} µs as the focus moves",
            still / theirs
        );
    }
    for (name, key) in [("at rest", None), ("scrolling", Some(Key::Down))] {
        let list =
            |count| ours(key, move |ui| ui.list("List", count, 20, |ui, row| _ = ui.button(&format!("Row {row}"))));
        let (short, long) = (list(100), list(100_000));
        println!("a list of 100,000 rows, {name}: {long:.0} µs, {:.2} of one of 100", long / short);
    }
}
