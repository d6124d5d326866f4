//! `truetick view`: a window that plays a sheet or a timeline or shows a map, and reloads it when it is saved.

mod keys;
mod layout;
mod map;
mod panels;
mod scrub_bar;
mod stage;
mod subject;

use std::io::Write;

use clap::{ArgMatches, Command};
use truetick::prelude::*;

use self::subject::{Choice, Subject};
use crate::failure::Failure;
use crate::input::{self, Input as File};

/// How long a message stays.
const NEWS_TIME: Time = Time::from_secs(2);

struct Viewer {
    assets: Assets,
    matches: ArgMatches,
    choices: Vec<Choice>,
    chosen: usize,
    playback: Playback<Subject>,
    zoom: f32,
    is_light: bool,
    /// Whether it is to wait at the next event.
    will_wait: bool,
    is_scrubbing: bool,
    /// The last event or reload, and for how long it is still shown.
    news: (String, Time),
}

pub fn command() -> Command {
    Command::new("view")
        .about("Shows a sheet, a timeline or a map in a window, and reloads it when it is saved")
        .arg(input::arg("A sheet, an image, a timeline or a map"))
        .arg(input::level_arg())
        .args(input::timeline_args())
}

pub fn run(matches: &ArgMatches, _: &mut dyn Write) -> Result<(), Failure> {
    // It is loaded first, so that a bad file is reported with no window.
    let assets = input::assets(matches).with_hot_reload();
    let file = input::choose_level(input::load_from(&assets, matches)?, matches)?;
    let config = Config::new(format!("{} - truetick view", input::path(matches).display()))
        .size(layout::CANVAS.x as u32, layout::CANVAS.y as u32)
        .pixel_art(matches!(file, File::Sheet(_)))
        .function_keys(false);
    if let File::Map(map) = file {
        return map::run(map, assets, matches, config);
    }
    let choices = Choice::all(&file)?;
    let viewer = Viewer {
        assets,
        matches: matches.clone(),
        playback: Playback::new(choices[0].subject.clone()),
        choices,
        chosen: 0,
        zoom: 1.0,
        is_light: false,
        will_wait: false,
        is_scrubbing: false,
        news: Default::default(),
    };
    Ok(run_with(config, |_| Ok(viewer))?)
}

impl App for Viewer {
    fn init(_: &mut Context) -> AppResult<Self> {
        Err("the viewer needs a file".into())
    }

    fn update(&mut self, ctx: &mut Context) -> AppResult {
        if self.assets.reload() > 0
            && let Ok(file) = input::load_from(&self.assets, &self.matches)
            && !matches!(file, File::Map(_))
        {
            self.take_up(Choice::all(&file)?);
        }
        let input = ctx.input();
        if input.pressed(Key::Escape) {
            ctx.quit();
        }
        keys::obey(self, input);
        self.follow_mouse(input);
        self.playback.advance(ctx.tick());
        self.news.1 = (self.news.1 - ctx.tick().dt()).max(Time::ZERO);
        if let Some(event) = self.playback.events().last() {
            self.news = (format!("event {}", event.name()), NEWS_TIME);
        }
        Ok(())
    }

    fn render(&self, frame: &mut Frame, alpha: Alpha) {
        stage::draw(self, frame, alpha);
        frame.layer(2, None, |frame| {
            panels::draw(self, frame, alpha);
            scrub_bar::draw(self, frame, alpha);
        });
    }
}

impl Viewer {
    fn choice(&self) -> &Choice {
        &self.choices[self.chosen]
    }

    fn choose(&mut self, index: usize) {
        self.chosen = index % self.choices.len();
        let subject = self.choice().subject.clone();
        let Self { playback: old, .. } = &*self;
        self.playback =
            Playback::new(subject).with_rate(old.rate()).with_weight(old.weight()).with_easing(old.easing());
        self.will_wait = false;
    }

    /// The playback follows its clip by itself, unless that is gone.
    fn take_up(&mut self, choices: Vec<Choice>) {
        let same = choices.iter().position(|choice| choice.name == self.choice().name);
        self.choices = choices;
        match same {
            Some(index) => self.chosen = index,
            None => self.choose(0),
        }
        self.news = ("reloaded".into(), NEWS_TIME);
    }

    fn follow_mouse(&mut self, input: Input) {
        self.zoom = (self.zoom * 1.25_f32.powf(input.wheel().y)).clamp(1.0 / 16.0, 16.0);
        if let Some(cursor) = input.cursor() {
            if input.pressed(MouseButton::Left) {
                self.is_scrubbing = layout::BOTTOM.contains(cursor);
                panels::choice_at(self, cursor).into_iter().for_each(|index| self.choose(index));
            }
            if self.is_scrubbing {
                self.playback.pause();
                self.playback.seek(scrub_bar::time_at(cursor.x, self.playback.animation().length()));
            }
        }
        self.is_scrubbing &= input.held(MouseButton::Left);
    }
}
