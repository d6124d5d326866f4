//! A game that is nothing but a menu over some values.

use serde::Serialize;
use test_support::heap::allocations;
use truetick_core::prelude::*;
use truetick_ui::{Ui, Widgets};

pub const CANVAS: Vec2 = vec2(960.0, 540.0);

#[derive(Clone)]
pub struct Menu<S> {
    pub ui: Ui,
    pub values: S,
    pub is_shown: bool,
    /// How many presses of the left button were not the menu's.
    pub shots: u32,
    /// By all calls of `show` so far.
    pub allocations: u64,
    declare: fn(&mut Widgets, &mut S),
}

pub type Game<S> = Headless<Menu<S>>;

pub trait Values: Clone + Serialize + 'static {}
impl<S: Clone + Serialize + 'static> Values for S {}

impl<S: Values> App for Menu<S> {
    fn init(_: &mut Context) -> AppResult<Self> {
        Err("it needs its values".into())
    }

    fn update(&mut self, ctx: &mut Context) -> AppResult {
        if self.is_shown {
            let before = allocations();
            self.ui.show(ctx, |ui| (self.declare)(ui, &mut self.values));
            self.allocations += allocations() - before;
        }
        self.shots += u32::from(ctx.input().pressed(MouseButton::Left) && !self.ui.takes(ctx, MouseButton::Left));
        Ok(())
    }

    fn render(&self, frame: &mut Frame, _: Alpha) {
        frame.draw(&self.ui);
    }

    fn snapshot(&self) -> Option<Self> {
        Some(self.clone())
    }

    fn state(&self) -> impl Serialize {
        (&self.ui, &self.values)
    }
}

pub fn config() -> Config {
    Config::new("Menu").size(CANVAS.x as u32, CANVAS.y as u32)
}

pub fn unstarted<S: Values>(config: Config, ui: Ui, values: S, declare: fn(&mut Widgets, &mut S)) -> Game<S> {
    Headless::with(config, |_| Ok(Menu { ui, values, is_shown: true, shots: 0, allocations: 0, declare })).unwrap()
}

/// After its first tick.
pub fn open<S: Values>(values: S, declare: fn(&mut Widgets, &mut S)) -> Game<S> {
    let mut game = unstarted(config(), Ui::new(), values, declare);
    game.step(1).unwrap();
    game
}

pub trait Player<S> {
    fn values(&self) -> &S;
    fn focus(&self) -> &str;
    fn rect(&self, label: &str) -> Rect;
    /// Taps each in turn.
    fn hit<B: Into<Button> + Copy>(&mut self, buttons: &[B]);
    /// Puts the mouse's button or a finger down at the first point, and lifts it at the last.
    fn stroke(&mut self, with_finger: bool, points: &[Vec2]);
    fn click(&mut self, with_finger: bool, label: &str) {
        self.stroke(with_finger, &[self.rect(label).center()]);
    }
}

impl<S: Values> Player<S> for Game<S> {
    fn values(&self) -> &S {
        &self.app().values
    }

    fn focus(&self) -> &str {
        self.app().ui.focused().unwrap_or("nothing")
    }

    fn rect(&self, label: &str) -> Rect {
        self.app().ui.rect_of(label).expect(label)
    }

    fn hit<B: Into<Button> + Copy>(&mut self, buttons: &[B]) {
        for &button in buttons {
            self.tap(button);
            self.step(3).unwrap();
        }
    }

    fn stroke(&mut self, with_finger: bool, points: &[Vec2]) {
        for &point in points {
            if with_finger {
                self.touch(7, point);
            } else {
                self.move_cursor(point);
                self.press(MouseButton::Left);
            }
            self.step(1).unwrap();
        }
        self.touch(7, None);
        self.release(MouseButton::Left);
        self.step(3).unwrap();
    }
}
