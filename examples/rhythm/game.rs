//! The menu, and the way from one screen to another.

use truetick::prelude::*;

use super::calibration::Calibration;
use super::performance::{Judgement, Performance};
use super::song::BARS;
use super::{scene, synth};

/// About what speakers on a wire need, until the player has calibrated.
const USUAL_OFFSET: Time = Time::from_millis(60);

#[derive(Clone)]
pub struct Game {
    pub screen: Screen,
    /// Where the song starts, from 0.
    pub bar: usize,
    pub offset: Time,
    /// Those of the last performance.
    pub results: Vec<Judgement>,
    pub input: Input,
    plays_itself: bool,
    song: Sound,
    click: Sound,
}

#[derive(Clone)]
pub enum Screen {
    Menu,
    Playing(Performance),
    Calibrating(Calibration),
}

impl Game {
    fn update_menu(&mut self, ctx: &Context) {
        let input = ctx.input();
        self.bar =
            (self.bar + BARS + usize::from(input.pressed(Key::Right)) - usize::from(input.pressed(Key::Left))) % BARS;
        if input.pressed(Key::Enter) || self.plays_itself {
            self.screen = Screen::Playing(Performance::start(ctx, &self.song, &self.click, self.bar));
        } else if input.pressed(Key::C) {
            self.screen = Screen::Calibrating(Calibration::start(ctx, &self.click));
        }
    }

    fn go_to_menu(&mut self, ctx: &Context) {
        ctx.stop_all_sounds(Time::ZERO);
        if let Screen::Playing(mut performance) = std::mem::replace(&mut self.screen, Screen::Menu) {
            performance.set_paused(ctx, false);
            self.results = performance.judgements;
        }
    }
}

impl App for Game {
    fn init(ctx: &mut Context) -> AppResult<Self> {
        Ok(Self {
            screen: Screen::Menu,
            bar: 0,
            offset: ctx.saved("offset")?.unwrap_or(USUAL_OFFSET),
            results: Vec::new(),
            input: ctx.input(),
            plays_itself: ctx.option("auto")?,
            song: synth::song()?,
            click: synth::click()?,
        })
    }

    fn update(&mut self, ctx: &mut Context) -> AppResult {
        self.input = ctx.input();
        match &mut self.screen {
            Screen::Menu => self.update_menu(ctx),
            _ if self.input.pressed(Key::Escape) => self.go_to_menu(ctx),
            Screen::Playing(performance) => {
                if self.input.pressed(Key::Space) {
                    performance.set_paused(ctx, !performance.is_paused);
                }
                if !performance.update(ctx, self.offset, self.plays_itself) {
                    self.go_to_menu(ctx);
                }
            }
            Screen::Calibrating(calibration) => {
                if let Some(offset) = calibration.update(ctx) {
                    self.offset = offset;
                    ctx.save("offset", &offset)?;
                    self.go_to_menu(ctx);
                }
            }
        }
        Ok(())
    }

    fn render(&self, frame: &mut Frame, _: Alpha) {
        scene::draw(self, frame);
    }

    fn snapshot(&self) -> Option<Self> {
        Some(self.clone())
    }

    fn checksum(&self) -> Option<u64> {
        let judgements = if let Screen::Playing(playing) = &self.screen { &playing.judgements } else { &self.results };
        let marks: Vec<_> = judgements.iter().map(|it| (it.grade as u8, it.late_by)).collect();
        Some(Checksum::new().with(&(self.bar, self.offset, marks)).get())
    }
}
