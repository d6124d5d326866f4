//! A window under `truetick dev`: it shows what the compiler says, makes way for the next build, and opens where it was.

use std::fs;
use std::path::PathBuf;
use std::time::Duration;

use glam::vec2;
use serde::{Deserialize, Serialize};
use truetick_core::host::platform::Instant;
use truetick_core::host::{Driver, Launch, dev};
use truetick_core::{Color, Error, Frame, Shape};
use winit::dpi::{PhysicalPosition, PhysicalSize};
use winit::window::{Window, WindowAttributes};

use super::label::Label;
use super::overlay::PANEL;
use crate::system::System;

const LOOK_EVERY: Duration = Duration::from_millis(50);
const MARGIN: f32 = 6.0;
const PLACE: &str = "place.json";

pub(super) struct Dev {
    folder: PathBuf,
    /// `None` in the first build.
    inherited: Option<Place>,
    /// As its file has it.
    place: Place,
    /// The tick at which a loop is to begin, until its end is marked.
    mark: Option<u64>,
    note: Option<String>,
    next_look: Instant,
}

/// What one build leaves for the next, beside its recording.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
struct Place {
    /// Wayland does not tell it.
    position: Option<(i32, i32)>,
    size: (u32, u32),
    is_focused: bool,
    /// A build that has crashed leaves none.
    ticks: Option<u64>,
    is_paused: bool,
    looped: Option<std::ops::Range<u64>>,
}

impl Dev {
    /// `None` unless `truetick dev` has started the game.
    pub(super) fn join(launch: &mut Launch) -> Result<Option<Self>, Error> {
        let Some(folder) = std::env::var_os(dev::FOLDER).map(PathBuf::from) else { return Ok(None) };
        launch.develop(folder.clone())?;
        let inherited = fs::read(folder.join(PLACE)).ok().and_then(|json| serde_json::from_slice(&json).ok());
        Ok(Some(Self { folder, inherited, place: Place::default(), mark: None, note: None, next_look: Instant::now() }))
    }

    /// Makes a window open where the last build's was.
    pub(super) fn place(&self, mut window: WindowAttributes) -> WindowAttributes {
        if let Some(Place { position, size, is_focused, .. }) = self.inherited {
            // The keyboard stays with the editor, where the system allows that.
            window.active = is_focused;
            window.inner_size = Some(PhysicalSize::<u32>::from(size).into());
            window.position = position.map(|position| PhysicalPosition::<i32>::from(position).into());
        }
        window
    }

    /// Goes to the moment at which the last build was.
    pub(super) fn resume(&mut self, driver: &mut Driver<System>, gives_up: impl Fn() -> bool) -> Result<(), Error> {
        let Some(place) = self.inherited.take() else { return driver.seek_to_start(gives_up) };
        driver.resume_at(place.ticks, gives_up)?;
        driver.set_loop(place.looped);
        if place.is_paused {
            driver.time_controls().toggle_pause();
        }
        log::info!("the game goes on at tick {}", driver.ticks());
        Ok(())
    }

    /// Marks the start of a loop, and then its end. The third call ends the loop.
    pub(super) fn mark(&mut self, driver: &mut Driver<System>) {
        let was_looping = driver.looped().is_some();
        driver.set_loop(self.mark.take().map(|start| start..driver.ticks()));
        self.mark = (!was_looping && driver.looped().is_none()).then_some(driver.ticks());
    }

    pub(super) fn follow(&mut self, driver: &mut Driver<System>, window: &Window) {
        if Instant::now() < self.next_look {
            return;
        }
        self.next_look = Instant::now() + LOOK_EVERY;
        self.note = fs::read_to_string(self.folder.join(dev::NOTE)).ok();
        let must_stop = self.folder.join(dev::STOP).exists();
        let place = Place {
            position: window.outer_position().ok().map(Into::into),
            size: window.inner_size().into(),
            is_focused: window.has_focus(),
            ticks: must_stop.then_some(driver.ticks()),
            is_paused: driver.time_controls().is_paused(),
            looped: driver.looped(),
        };
        if place != self.place {
            let written = serde_json::to_vec(&place)
                .map_err(Into::into)
                .and_then(|json| fs::write(self.folder.join(PLACE), json));
            written.unwrap_or_else(|cause| log::warn!("the window's place cannot be kept: {cause}"));
            self.place = place;
        }
        if must_stop {
            driver.make_way();
        }
    }

    /// What the compiler has to say.
    pub(super) fn note(&self) -> Option<&str> {
        self.note.as_deref()
    }

    /// At the top of the window, it tells what F2 has done and will do next.
    pub(super) fn draw(&self, frame: &mut Frame, scale_factor: f32) {
        let words = match (&self.place.looped, self.mark) {
            (Some(ticks), _) => format!("Ticks {} to {} loop. F2 plays on.", ticks.start, ticks.end),
            (None, Some(start)) => format!("A loop begins at tick {start}. F2 marks its end."),
            (None, None) => return,
        };
        let label = Label::new(&words, 1.0, f32::MAX, scale_factor);
        let corner = vec2((frame.window_size().x / scale_factor - label.size().x) / 2.0, 2.0 * MARGIN).floor();
        frame.draw(Shape::rect(corner - MARGIN, label.size() + 2.0 * MARGIN).rounded(6.0).color(PANEL));
        label.draw(frame, corner, Color::WHITE);
    }
}
