//! A list that scrolls inside a scissor, on a panel that fades as a whole.

use truetick::glam::Affine2;
use truetick::prelude::*;

const PANEL: Rect = Rect::new(vec2(8.0, 8.0), vec2(76.0, 48.0));
const LIST: Rect = Rect::new(vec2(12.0, 11.0), vec2(68.0, 42.0));
const ROW: f32 = 12.0;
/// It fades once it has been left alone for this long.
const AWAKE_SECS: f32 = 4.0;

pub struct Menu {
    names: &'static [&'static str],
    chosen: usize,
    /// The row that is in the middle.
    scroll: Smooth<f32>,
    idle_secs: Smooth<f32>,
}

impl Menu {
    pub fn new(names: &'static [&'static str], chosen: usize) -> Self {
        Self { names, chosen, scroll: Smooth::new(chosen as f32), idle_secs: Smooth::new(0.0) }
    }

    pub fn chosen(&self) -> &'static str {
        self.names[self.chosen]
    }

    pub fn update(&mut self, ctx: &Context) {
        let (tick, input) = (ctx.tick(), ctx.input());
        let step = isize::from(input.pressed(Key::Down)) - isize::from(input.pressed(Key::Up));
        self.chosen = self.chosen.saturating_add_signed(step).min(self.names.len() - 1);
        self.idle_secs.set(tick, if step == 0 { self.idle_secs.get() + tick.secs() } else { 0.0 });
        self.scroll.set(tick, self.scroll.get().interpolate(&(self.chosen as f32), 14.0 * tick.secs()));
    }

    pub fn draw(&self, frame: &mut Frame, alpha: Alpha) {
        let opacity = (1.0 + AWAKE_SECS - self.idle_secs.at(alpha)).clamp(0.55, 1.0);
        frame.group(Group::new().opacity(opacity), |frame| {
            frame.draw(Shape::from(PANEL).rounded(5.0).color(Color::hex(0x1b1533)));
            frame.draw(Shape::from(PANEL).rounded(5.0).outline(0.7).color(Color::hex(0x8868ce)));
            let chosen = Rect::from_center(LIST.center(), vec2(LIST.size.x, ROW));
            frame.draw(Shape::from(chosen).rounded(3.0).color(Color::hex(0x4a3880)));
            frame.draw(Text::new("↑↓").size(7.0).pivot(vec2(1.0, 0.5)).at(vec2(LIST.end().x - 3.0, LIST.center().y)));

            let scrolled = vec2(LIST.position.x + 5.0, LIST.center().y - self.scroll.at(alpha) * ROW);
            frame.scissor(LIST, |frame| {
                frame.transform(Affine2::from_translation(scrolled), |frame| self.draw_rows(frame))
            });
        });
    }

    fn draw_rows(&self, frame: &mut Frame) {
        for (row, &name) in self.names.iter().enumerate() {
            let color = Color::hex(if row == self.chosen { 0xffd45e } else { 0xb996f2 });
            frame.draw(Text::new(name).size(8.0).pivot(vec2(0.0, 0.5)).at(vec2(0.0, row as f32 * ROW)).color(color));
        }
    }
}
