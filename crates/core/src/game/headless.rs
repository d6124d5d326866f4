mod sound;
mod system;

use std::time::Duration;

use glam::{Vec2, uvec2};

use super::app::AppFactory;
use super::devices::{Devices, NoDevices, Renderer};
use super::driver::Driver;
use super::{App, Config, Context, Rumble, args};
use crate::draw::FrameStats;
use crate::error::{AppResult, Error};
use crate::input::{Button, Key, MouseButton, PadAxis, PadButton, PadKind};
use crate::picture::Image;
use crate::time::Time;

/// A game with no window and no GPU, for tests of logic. Its methods are those of [`HeadlessOn`].
pub type Headless<A> = HeadlessOn<A, NoDevices>;

/// A game with no window, for tests and tools. It is named as `Headless<Game>`, which fills in the devices.
///
/// It runs the same ticks as a window would, as fast as it can.
///
/// It touches no GPU until it is asked to draw. Dropping it runs `cleanup`.
///
/// ```
/// # use truetick_core as truetick;
/// use truetick::prelude::*;
///
/// struct Jumps(u32);
///
/// impl App for Jumps {
///     fn init(_: &mut Context) -> AppResult<Self> {
///         Ok(Self(0))
///     }
///     fn update(&mut self, ctx: &mut Context) -> AppResult {
///         self.0 += u32::from(ctx.input().pressed(Key::Space));
///         Ok(())
///     }
///     fn render(&self, _: &mut Frame, _: Alpha) {}
/// }
///
/// let mut game = Headless::<Jumps>::new(Config::new("Jumps"))?;
/// game.press(Key::Space);
/// game.step(60)?;
/// assert_eq!(game.app().0, 1);
/// # Ok::<(), Error>(())
/// ```
pub struct HeadlessOn<A: App, D: Devices> {
    pub(super) driver: Driver<D, A>,
    /// The simulated real time, once `advance` has been called.
    now: Option<Duration>,
}

impl<A: App, D: Devices> HeadlessOn<A, D> {
    /// Runs `init`, and no tick.
    ///
    /// With `--host` or `--join` in [`Config::with_args_from`], it first waits for the other machines. It fails if `init`
    /// does, if a setting is wrong, or if a recording cannot be opened.
    pub fn new(config: Config) -> Result<Self, Error> {
        Self::with(config, A::init)
    }

    /// Runs `init` in place of the game's own. It fails if `init` does, if a setting is wrong, or if a recording cannot be
    /// opened.
    pub fn with(mut config: Config, init: impl FnOnce(&mut Context) -> AppResult<A>) -> Result<Self, Error> {
        if let Some(cause) = args::read(&mut config, Vec::new)? {
            return Err(Error::Usage { cause });
        }
        config.launch.headless = true;
        let mut driver = Driver::start(config, AppFactory::typed(), |ctx| init(ctx).map(Box::new), || false)?;
        driver.run.start_recording()?;
        driver.seek_to_start(|| false)?;
        Ok(Self { driver, now: None })
    }

    /// The game.
    pub fn app(&self) -> &A {
        &self.driver.run.simulation.app
    }

    /// The game, to set a scene up.
    pub fn app_mut(&mut self) -> &mut A {
        &mut self.driver.run.simulation.app
    }

    /// Whether the game has quit or failed. It then runs no more ticks.
    pub fn has_quit(&self) -> bool {
        self.driver.is_over()
    }

    /// How many ticks have run.
    pub fn ticks(&self) -> u64 {
        self.driver.run.ticks()
    }

    /// The sum of the ticks that have run.
    pub fn time(&self) -> Time {
        self.driver.run.ctx().time()
    }

    /// How many ticks of [`Config::replay`] have not run yet. Presses reach the game once this is 0.
    pub fn replay_ticks_left(&self) -> u64 {
        self.driver.run.replay_ticks_left()
    }

    /// Runs that many ticks, or fewer if the game quits.
    ///
    /// In a match it waits for the other machines, so each needs a thread; [`advance`](Self::advance) never waits. It fails
    /// if `update` does, if a replay or a check differs, or if a match breaks down.
    pub fn step(&mut self, ticks: u64) -> Result<(), Error> {
        for _ in 0..ticks {
            if self.has_quit() {
                break;
            }
            self.driver.step_blocking(|| false)?;
        }
        Ok(())
    }

    /// Goes to the state after that many ticks, or fewer if the game quits. Going back needs [`App::snapshot`].
    ///
    /// From there a replay goes on from its file. A live run forgets its future, and so do its recording, its saves and its
    /// [`sounds`](Self::sounds). It fails if it must go back with no snapshot, and as [`step`](Self::step) does.
    pub fn seek(&mut self, ticks: u64) -> Result<(), Error> {
        let arrived = self.driver.seek(ticks, || false);
        self.driver.end_rewind();
        arrived
    }

    /// A second game in this one's state, to try something out in. It needs [`App::snapshot`].
    ///
    /// The fork holds the buttons that this game holds, reads the same files and saves, and has input of its own from here
    /// on. It has no effects: it writes no save, no recording and no picture, and plays no sound. Where this game would
    /// host, join or leave a match, it quits. It can seek back as far as the tick at which it was made, and is dropped
    /// without `cleanup`. It fails if the game gives no snapshot.
    pub fn fork(&self) -> Result<Self, Error> {
        Ok(Self { driver: self.driver.fork()?, now: None })
    }

    /// Acts as a window does for a frame that comes `elapsed` after the last: it runs the ticks that its clock owes, and
    /// returns the fraction to draw at. It fails as [`step`](Self::step) does.
    pub fn advance(&mut self, elapsed: Duration) -> Result<f32, Error> {
        if self.now.is_none() {
            self.driver.catch_up(Duration::ZERO, || false)?;
        }
        self.driver.catch_up(*self.now.insert(self.now.unwrap_or_default().saturating_add(elapsed)), || false)?;
        Ok(self.driver.session.time_controls.fraction())
    }

    /// Presses a button, and holds it until [`release`](Self::release). A gamepad's button is on pad 0.
    pub fn press(&mut self, button: impl Into<Button>) {
        let button = button.into();
        self.driver.latch().set_button(button, 0, true);
        if button == Key::V.into() && self.driver.takes_text_shortcut() {
            let session = &mut self.driver.session;
            session.live_input.latch.paste(&session.clipboard);
        }
    }

    /// Lets a button go.
    pub fn release(&mut self, button: impl Into<Button>) {
        self.driver.latch().set_button(button.into(), 0, false);
    }

    /// Presses a button at that game time. It arrives in the tick that holds that time, or in the next if that is past, and
    /// [`Input::pressed_at`](crate::Input::pressed_at) gives the time back exactly.
    pub fn press_at(&mut self, button: impl Into<Button>, game_time: Time) {
        self.driver.latch().schedule(button.into(), true, game_time);
    }

    /// Lets a button go at that game time. A button changes once a tick, so in the tick of its press this waits for the next.
    pub fn release_at(&mut self, button: impl Into<Button>, game_time: Time) {
        self.driver.latch().schedule(button.into(), false, game_time);
    }

    /// Presses a button and lets it go: the next tick sees the press, and the one after it the release.
    pub fn tap(&mut self, button: impl Into<Button>) {
        let button = button.into();
        self.press(button);
        self.release(button);
    }

    /// Moves the mouse to a point of the canvas, or out of the window.
    pub fn move_cursor(&mut self, cursor: impl Into<Option<Vec2>>) {
        self.driver.latch().move_cursor(cursor.into());
    }

    /// Puts the finger `id` on a point of the canvas or moves it there; `None` lifts it. The first is also the mouse.
    pub fn touch(&mut self, id: u64, place: impl Into<Option<Vec2>>) {
        let (place, latch) = (place.into(), self.driver.latch());
        if latch.touch(id, place) {
            if place.is_some() {
                latch.move_cursor(place);
            }
            latch.set_button(MouseButton::Left.into(), 0, place.is_some());
        }
    }

    /// Turns the wheel.
    pub fn turn_wheel(&mut self, notches: Vec2) {
        self.driver.latch().turn_wheel(notches);
    }

    /// Types text. It presses no keys.
    pub fn type_text(&mut self, text: &str) {
        self.driver.latch().type_text(text);
    }

    /// Acts as an input method that is composing `text`, for [`Frame::composing`](crate::Frame::composing). To commit it,
    /// compose nothing and [type](Self::type_text) it.
    pub fn compose_text(&mut self, text: &str) {
        self.driver.set_composing(text);
    }

    /// Plugs gamepad `pad` in, or unplugs it. Using a pad plugs it in too.
    pub fn set_pad_connected(&mut self, pad: usize, connected: bool) {
        self.driver.latch().set_connected(pad, connected);
    }

    /// Plugs gamepad `pad` in, as one of that kind.
    pub fn set_pad_kind(&mut self, pad: usize, kind: PadKind) {
        self.driver.latch().set_pad_kind(pad, kind);
        self.set_pad_connected(pad, true);
    }

    /// What the game has asked of the gamepads since the last call, up to the newest 1,024.
    pub fn take_rumbles(&mut self) -> Vec<Rumble> {
        self.driver.take_rumbles().collect()
    }

    /// Acts as a keyboard on which `key` types `letter`, for [`Frame::name_of`](crate::Frame::name_of).
    pub fn set_key_letter(&mut self, key: Key, letter: char) {
        self.driver.set_key_letter(key, letter);
    }

    /// Acts as a window of that many pixels, for [`Context::visible`].
    pub fn resize_window(&mut self, width: u32, height: u32) {
        self.driver.set_window_size(uvec2(width, height));
    }

    /// Presses or releases a button of gamepad `pad`.
    pub fn set_pad_button(&mut self, pad: usize, button: PadButton, down: bool) {
        self.driver.latch().set_button(button.into(), pad, down);
    }

    /// Tilts a stick or pulls a trigger of gamepad `pad`.
    pub fn set_pad_axis(&mut self, pad: usize, axis: PadAxis, value: f32) {
        self.driver.latch().tilt(pad, axis, value);
    }

    /// Acts as if another window had taken the focus, which releases every key.
    pub fn lose_focus(&mut self) {
        self.driver.latch().set_focus(false);
    }

    /// Gives the focus back.
    pub fn gain_focus(&mut self) {
        self.driver.latch().set_focus(true);
    }

    /// Acts as if the player had switched to fullscreen or back, as with F11.
    pub fn set_fullscreen(&mut self, fullscreen: bool) {
        self.driver.latch().set_fullscreen(fullscreen);
    }

    /// Clicks the window's close button.
    pub fn request_close(&mut self) {
        self.driver.request_close();
    }

    /// A picture of the canvas's size, `fraction` of the way through the newest tick. It fails if there is no adapter that
    /// can draw it.
    pub fn render(&mut self, fraction: f32) -> Result<Image, Error> {
        let size = self.driver.run.ctx().setup.size;
        self.render_window(fraction, size.x, size.y)
    }

    /// The picture that a window of that many pixels would show. It fails if a side is zero, or if there is no adapter that
    /// can draw it.
    pub fn render_window(&mut self, fraction: f32, width: u32, height: u32) -> Result<Image, Error> {
        if width == 0 || height == 0 {
            return Err(Error::invalid(format!("a picture of {width}×{height} has no pixels")));
        }
        self.driver.picture(fraction, uvec2(width, height))
    }

    /// Draws a frame without reading it back, and tells what that took. With [`Backend::Null`](crate::Backend::Null) it
    /// needs no GPU. It fails if there is no adapter that can draw it.
    pub fn draw(&mut self, fraction: f32) -> Result<FrameStats, Error> {
        self.driver.draw(fraction)
    }

    /// Destroys the graphics device, as a driver's reset would. The next frame rebuilds it.
    pub fn lose_device(&mut self) {
        self.driver.renderer().lose_device();
    }

    /// Ends the game as dropping it does, but fails if its files cannot be completed.
    pub fn finish(mut self) -> Result<(), Error> {
        self.driver.finish()
    }
}

impl<A: App, D: Devices> std::fmt::Debug for HeadlessOn<A, D> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Headless")
            .field("ticks", &self.ticks())
            .field("has_quit", &self.has_quit())
            .finish_non_exhaustive()
    }
}
