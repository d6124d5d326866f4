//! `truetick view`: a window that plays a sheet, a timeline or a skeleton, or shows a map, and reloads it when it is saved.

mod clip_list;
mod contact_sheet;
mod keys;
mod layout;
mod map;
mod mouse;
mod panels;
mod scrub_bar;
mod stage;
mod subject;
mod wireframe;

use std::io::Write;

use clap::{ArgMatches, Command};
use truetick::prelude::*;

use self::layout::Layout;
use self::mouse::Drag;
use self::subject::{Choice, Subject};
use crate::failure::Failure;
use crate::input::{self, Input as File};

/// How long a message stays.
const NEWS_TIME: Time = Time::from_secs(2);

struct Viewer {
    assets: Assets,
    matches: ArgMatches,
    layout: Layout,
    /// `None` for a timeline and a skeleton.
    sheet: Option<Sheet>,
    choices: Vec<Choice>,
    chosen: usize,
    /// The top row of the list of clips.
    first_clip: usize,
    playback: Playback<Subject>,
    /// Whether the contact sheet takes the stage's place, and by how many pixels it is scrolled.
    shows_all: bool,
    scrolled: f32,
    zoom: f32,
    /// In the file's pixels.
    pan: Vec2,
    is_light: bool,
    shows_bones: bool,
    shows_meshes: bool,
    /// Whether it is to wait at the next event.
    will_wait: bool,
    drag: Option<Drag>,
    /// The last event or reload, and for how long it is still shown.
    news: (String, Time),
}

pub fn command() -> Command {
    Command::new("view")
        .about("Shows a sheet, a timeline, a skeleton or a map in a window, and reloads it when it is saved")
        .arg(input::arg("A sheet, an image, a timeline, a skeleton or a map"))
        .arg(input::level_arg())
        .args(input::timeline_args())
}

pub fn run(matches: &ArgMatches, _: &mut dyn Write) -> Result<(), Failure> {
    // It is loaded first, so that a bad file is reported with no window.
    let assets = input::assets(matches).with_hot_reload();
    let file = input::choose_level(input::load_from(&assets, matches)?, matches)?;
    let config = Config::new(format!("{} - truetick view", input::path(matches).display())).function_keys(false);
    let sized = |canvas: Vec2| config.size(canvas.x as u32, canvas.y as u32);
    if let File::Map(map) = file {
        return map::run(map, assets, matches, sized(layout::CANVAS));
    }
    let layout = if matches!(file, File::Timeline(_)) { layout::TIMELINE } else { layout::SHEET };
    let (choices, sheet) = (Choice::all(&file)?, sheet_of(file));
    let viewer = Viewer {
        assets,
        matches: matches.clone(),
        layout,
        shows_all: sheet.as_ref().is_some_and(is_stills),
        sheet,
        playback: Playback::new(choices[0].subject.clone()),
        choices,
        chosen: 0,
        first_clip: 0,
        scrolled: 0.0,
        zoom: 1.0,
        pan: Vec2::ZERO,
        is_light: false,
        shows_bones: true,
        shows_meshes: true,
        will_wait: false,
        drag: None,
        news: Default::default(),
    };
    // Art that opens at twice its size or more is taken for pixel art, which smoothing would blur.
    let is_sharp = viewer.sheet.is_some() || stage::scale(&viewer) >= 2.0;
    Ok(run_with(sized(viewer.layout.canvas).pixel_art(is_sharp), |_| Ok(viewer))?)
}

fn sheet_of(file: File) -> Option<Sheet> {
    if let File::Sheet(sheet) = file { Some(sheet) } else { None }
}

/// Whether it is an atlas of named pictures, with nothing to play.
fn is_stills(sheet: &Sheet) -> bool {
    sheet.frames().len() > 1 && sheet.clip_names().len() == 0 && sheet.frame_name(0) != Some("0")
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
            self.take_up(file)?;
        }
        let input = ctx.input();
        if input.pressed(Key::Escape) {
            ctx.quit();
        }
        keys::obey(self, input);
        mouse::obey(self, input);
        self.playback.advance(ctx.tick());
        self.news.1 = (self.news.1 - ctx.tick().dt()).max(Time::ZERO);
        if let Some(event) = self.playback.events().last() {
            self.news = (format!("event {}", event.name()), NEWS_TIME);
        }
        Ok(())
    }

    fn render(&self, frame: &mut Frame, alpha: Alpha) {
        match self.contact_sheet() {
            Some(sheet) => contact_sheet::draw(self, sheet, frame, alpha),
            None => stage::draw(self, frame, alpha),
        }
        frame.layer(2, None, |frame| {
            panels::draw(self, frame, alpha);
            scrub_bar::draw(self, frame, alpha);
            if self.has_clips() {
                clip_list::draw(self, frame);
            }
        });
    }
}

impl Viewer {
    fn choice(&self) -> &Choice {
        &self.choices[self.chosen]
    }

    fn is_skeleton(&self) -> bool {
        matches!(self.playback.animation(), Subject::Skeleton(_))
    }

    fn has_clips(&self) -> bool {
        self.sheet.is_some() || self.is_skeleton()
    }

    /// The sheet, while all its frames are shown.
    fn contact_sheet(&self) -> Option<&Sheet> {
        self.sheet.as_ref().filter(|_| self.shows_all)
    }

    /// Where the frame that is playing is in the sheet.
    fn shown_frame(&self, alpha: Alpha) -> Option<usize> {
        self.choice().frames.get(self.playback.animation().frame_index(self.playback.time_at(alpha))).copied()
    }

    /// Stops on a frame of the sheet, in the chosen clip if that has it.
    fn show_frame(&mut self, index: usize) {
        if !self.choice().frames.contains(&index) {
            self.choose(self.choices.len() - 1);
        }
        let position = self.choice().frames.iter().position(|&frame| frame == index).unwrap_or_default();
        self.playback.pause();
        self.playback.seek(self.playback.animation().frame_start(position));
        self.shows_all = false;
    }

    fn choose(&mut self, index: usize) {
        self.chosen = index % self.choices.len();
        let subject = self.choice().subject.clone();
        let Self { playback: old, .. } = &*self;
        self.playback =
            Playback::new(subject).with_rate(old.rate()).with_weight(old.weight()).with_easing(old.easing());
        self.will_wait = false;
        self.pan = Vec2::ZERO;
        clip_list::reveal(self);
        if self.choice().name.is_some() {
            contact_sheet::reveal(self);
        }
    }

    /// The playback follows its clip by itself, unless that is gone.
    fn take_up(&mut self, file: File) -> Result<(), Error> {
        let choices = Choice::all(&file)?;
        let same = choices.iter().position(|choice| choice.name == self.choice().name);
        self.choices = choices;
        self.sheet = sheet_of(file);
        match same {
            Some(index) => self.chosen = index,
            None => self.choose(0),
        }
        // Either may have become shorter.
        clip_list::scroll(self, 0);
        contact_sheet::scroll(self, 0.0);
        self.news = ("reloaded".into(), NEWS_TIME);
        Ok(())
    }
}
