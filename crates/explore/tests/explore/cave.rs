//! A platformer of about 1,800 cells. The key lies high up at the far end, and the door is back near the start.

use serde::Serialize;
use truetick_core::prelude::*;

const TILE: f32 = 16.0;
const ROWS: [&str; 21] = [
    "############################################################",
    "#                                                          #",
    "#                                                          #",
    "#                                                          #",
    "#                                                          #",
    "#                                                        K #",
    "#  D                                            ###    #####",
    "######   ###     ####    ###               ###             #",
    "#                              ###                         #",
    "#                                    ####                  #",
    "#                                                          #",
    "#                                          ###             #",
    "#                                                ###       #",
    "#                                                          #",
    "#                                                     ###  #",
    "#                       ##                                 #",
    "#               ###     ##                       ###       #",
    "#                       ##       ###                       #",
    "#         ##           ###                  ##             #",
    "#         ##   ^^^    ####   ^^^^    ^^     ##    ^^^      #",
    "############################################################",
];
const START: Vec2 = vec2(40.0, 319.0);

#[derive(Clone, Serialize)]
pub struct Cave {
    pub feet: Vec2,
    fall: f32,
    is_grounded: bool,
    pub has_key: bool,
    pub has_won: bool,
    ticks: u64,
}

fn tile(point: Vec2) -> u8 {
    ROWS[(point.y / TILE) as usize].as_bytes()[(point.x / TILE) as usize]
}

fn is_free(feet: Vec2) -> bool {
    [vec2(-5.0, 0.0), vec2(5.0, 0.0), vec2(-5.0, -13.0), vec2(5.0, -13.0)]
        .iter()
        .all(|&corner| tile(feet + corner) != b'#')
}

impl Cave {
    pub fn cell(&self) -> (bool, IVec2) {
        (self.has_key, (self.feet / TILE).as_ivec2())
    }
}

impl App for Cave {
    fn init(_: &mut Context) -> AppResult<Self> {
        Ok(Self { feet: START, fall: 0.0, is_grounded: false, has_key: false, has_won: false, ticks: 0 })
    }

    fn update(&mut self, ctx: &mut Context) -> AppResult {
        let input = ctx.input();
        self.ticks += 1;
        let jumps = input.pressed(Key::Space) && self.is_grounded;
        self.fall = if jumps { -6.2 } else { (self.fall + 0.3).min(6.0) };
        let across = vec2(2.4 * input.axis(Key::Left, Key::Right), 0.0);
        if is_free(self.feet + across) {
            self.feet += across;
        }
        let is_stopped = !is_free(self.feet + vec2(0.0, self.fall));
        self.is_grounded = is_stopped && self.fall > 0.0;
        if is_stopped {
            self.fall = 0.0
        } else {
            self.feet.y += self.fall
        }
        match tile(self.feet) {
            b'^' => (self.feet, self.has_key) = (START, false),
            b'K' => self.has_key = true,
            b'D' => self.has_won = self.has_key,
            _ => {}
        }
        Ok(())
    }

    fn render(&self, _: &mut Frame, _: Alpha) {}

    fn snapshot(&self) -> Option<Self> {
        Some(self.clone())
    }

    fn state(&self) -> impl Serialize {
        self
    }
}
