//! What logic can ask of the window.

use glam::{Vec2, uvec2};

use super::Context;
use crate::draw::Scaling;
use crate::error::Error;
use crate::game::Cursor;
use crate::game::config::check_size;
use crate::game::effects::{Effect, WindowRequest};
use crate::picture::{Image, Rect};

impl Context {
    /// While this is on, the window's close button sets [`Input::close_requested`](crate::Input::close_requested)
    /// and it is up to the game to [`quit`](Self::quit).
    pub fn set_ask_before_close(&mut self, ask: bool) {
        self.state.asks_before_close = ask;
    }

    /// Changes the window's title.
    pub fn set_title(&mut self, title: impl Into<String>) {
        self.request(WindowRequest::Title(title.into()));
    }

    /// Covers the display, or goes back to a window. [`Input::is_fullscreen`](crate::Input::is_fullscreen) follows.
    pub fn set_fullscreen(&self, fullscreen: bool) {
        self.request(WindowRequest::Fullscreen(fullscreen));
    }

    /// Asks for another size of the window, before the display's HiDPI factor. The canvas stays as it is. It fails unless
    /// each side is from 1 to 16,384. In fullscreen, it is the size that the window goes back to.
    pub fn set_window_size(&mut self, width: u32, height: u32) -> Result<(), Error> {
        check_size("window", uvec2(width, height))?;
        self.request(WindowRequest::Size(uvec2(width, height)));
        Ok(())
    }

    /// Sets the picture in the title bar and the task bar, on Windows and X11. Call it in `init`.
    pub fn set_icon(&mut self, icon: &Image) {
        self.request(WindowRequest::Icon(icon.clone()));
    }

    /// Turns waiting for the display on or off.
    pub fn set_vsync(&mut self, vsync: bool) {
        self.request(WindowRequest::Vsync(vsync));
    }

    /// Changes the most frames a second, or lifts that limit with `None`. It fails for 0.
    pub fn set_max_fps(&mut self, max_fps: impl Into<Option<u32>>) -> Result<(), Error> {
        let max_fps = max_fps.into();
        if max_fps == Some(0) {
            return Err(Error::invalid("the most frames a second must be at least 1"));
        }
        self.request(WindowRequest::MaxFps(max_fps));
        Ok(())
    }

    /// Changes how the canvas is scaled to the window.
    pub fn set_scaling(&mut self, scaling: Scaling) {
        self.request(WindowRequest::Scaling(scaling));
    }

    /// What the window shows, in canvas pixels. It is the canvas, unless [`Scaling::Expand`] shows more.
    ///
    /// It is input: a recording holds it, and in a match it is player 0's. In `init` it is not known yet.
    pub fn visible(&self) -> Rect {
        let [low, high] = self.state.input.visible.unwrap_or([Vec2::ZERO, self.size()]);
        Rect::from_corners(low, high)
    }

    /// The part of [`visible`](Self::visible) that a phone's notch, corners and bars leave free. It is input too.
    pub fn safe_area(&self) -> Rect {
        self.state.input.safe.map_or(self.visible(), |[low, high]| Rect::from_corners(low, high))
    }

    /// Puts `text` on the clipboard: in a match, on that `player`'s alone. A replay and a seek copy nothing.
    pub fn copy_text(&self, player: usize, text: &str) {
        if !self.setup.is_live_match || self.setup.local_player == Some(player) {
            self.request(WindowRequest::Copy(text.to_owned()));
        }
    }

    /// Makes the mouse's pointer a picture, which is scaled with the canvas by a whole factor. `hotspot` is the pixel of
    /// it that points. The system draws it, so it has no lag.
    pub fn set_cursor_image(&mut self, image: &Image, hotspot: Vec2) {
        self.request(WindowRequest::CursorImage(image.clone(), hotspot));
    }

    /// Keeps the pointer in the window while that has the focus. macOS and browsers cannot.
    pub fn set_cursor_confined(&mut self, confined: bool) {
        self.request(WindowRequest::CursorConfined(confined));
    }

    /// Changes or hides the mouse's pointer.
    pub fn set_cursor(&mut self, cursor: Cursor) {
        self.request(WindowRequest::Cursor(cursor));
    }

    /// Lets the system's input method compose text, as for Chinese or Japanese, with its list of choices beside `field`,
    /// which is in canvas pixels. While it is on, the input method may take keys from the game; `None` turns it off.
    ///
    /// What it commits is [`Input::text`](crate::Input::text); until then it is [`Frame::composing`](crate::Frame::composing).
    /// In a match, a machine sends text only while this is on.
    ///
    /// Meanwhile Ctrl+V types what the clipboard holds, a key that is pressed with Ctrl is the [`Key`](crate::Key) of its
    /// letter under the player's layout, and a phone shows its keyboard.
    pub fn set_text_input(&self, field: Option<Rect>) {
        self.state.has_text_input.set(field.is_some());
        self.request(WindowRequest::TextInput(field));
    }

    /// As [`set_text_input`](Self::set_text_input), for as long as each tick calls this. So a field that is gone cannot leave
    /// it on.
    pub fn keep_text_input(&self, field: Rect) {
        let before = self.state.kept_text_input.replace(Some((field, self.state.ticks)));
        if before.is_none_or(|(known, _)| known != field) {
            self.set_text_input(Some(field));
        }
    }

    /// It is called after each `update`.
    #[inline]
    pub(in crate::game) fn drop_unkept_text_input(&mut self) {
        let now = self.state.ticks;
        if self.state.kept_text_input.get_mut().take_if(|(_, tick)| *tick != now).is_some() {
            self.set_text_input(None);
        }
    }

    fn request(&self, request: WindowRequest) {
        self.post(Effect::Window(request));
    }
}
