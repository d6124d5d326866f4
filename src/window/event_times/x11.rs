//! When the keys and the buttons of an X11 window changed.
//!
//! winit gives no times, and the window's thread is busy for most of a frame. So a thread of its own listens to the same
//! window, and notes when each event arrives. It hears no other window's keys.

use std::collections::VecDeque;
use std::error::Error;
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use truetick_core::host::platform;
use winit::event::{MouseButton, WindowEvent};
use winit::platform::scancode::PhysicalKeyExtScancode;
use winit::raw_window_handle::{HasWindowHandle, RawWindowHandle};
use winit::window::Window;
use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xinput::{self, ConnectionExt as _, XIEventMask};
use x11rb::protocol::xkb::{self, ConnectionExt as _, PerClientFlag};
use x11rb::protocol::xproto::{ChangeWindowAttributesAux, ConnectionExt as _, EventMask};

use crate::window::keys::X11_KEYCODE_OFFSET;

#[derive(Clone, Copy, PartialEq)]
enum Control {
    Key(u32),
    Button(u32),
}

struct Arrival {
    control: Control,
    is_down: bool,
    time: Duration,
}

pub(super) struct Arrivals {
    inbox: Receiver<Arrival>,
    /// Those that winit has not handed over yet.
    waiting: VecDeque<Arrival>,
    /// When the event loop last woke.
    woke_at: Duration,
}

impl Arrivals {
    /// It is `None` for a window that is not X11's.
    pub(super) fn listen(window: &Window) -> Option<Self> {
        let RawWindowHandle::Xlib(handle) = window.window_handle().ok()?.as_raw() else { return None };
        let inbox =
            start(handle.window as u32).inspect_err(|cause| log::info!("presses are timed by their frames: {cause}"));
        Some(Self { inbox: inbox.ok()?, waiting: VecDeque::new(), woke_at: Duration::ZERO })
    }

    /// The event loop has woken. All that arrived before it last did has been handed over.
    pub(super) fn begin_round(&mut self) {
        let handled = std::mem::replace(&mut self.woke_at, platform::now());
        self.waiting.extend(self.inbox.try_iter());
        self.waiting.retain(|arrival| arrival.time >= handled);
    }

    /// It is `None` if the other thread has not seen the event yet, which means that it has only just come.
    pub(super) fn time_of(&mut self, event: &WindowEvent) -> Option<Duration> {
        let (control, state) = match event {
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. } if !event.repeat => {
                (Control::Key(event.physical_key.to_scancode()? + X11_KEYCODE_OFFSET), event.state)
            }
            WindowEvent::MouseInput { button, state, .. } => (Control::Button(number_of(*button)), *state),
            _ => return None,
        };
        self.waiting.extend(self.inbox.try_iter());
        let is_it = |arrival: &Arrival| arrival.control == control && arrival.is_down == state.is_pressed();
        self.waiting.remove(self.waiting.iter().position(is_it)?).map(|arrival| arrival.time)
    }
}

fn number_of(button: MouseButton) -> u32 {
    match button {
        MouseButton::Left => 1,
        MouseButton::Middle => 2,
        MouseButton::Right => 3,
        MouseButton::Back => 8,
        MouseButton::Forward => 9,
        MouseButton::Other(number) => number.into(),
    }
}

/// The thread ends with the process, or at the first event after the inbox is dropped.
fn start(window: u32) -> Result<Receiver<Arrival>, Box<dyn Error>> {
    let (connection, screen) = x11rb::connect(None)?;
    // Or else a held key would seem to come up before each repeat.
    let (flag, none) = (PerClientFlag::DETECTABLE_AUTO_REPEAT, Default::default());
    connection.xkb_use_extension(1, 0)?.reply()?;
    connection.xkb_per_client_flags(xkb::ID::USE_CORE_KBD.into(), flag, flag, none, none, none)?.reply()?;
    let keys = ChangeWindowAttributesAux::new().event_mask(EventMask::KEY_PRESS | EventMask::KEY_RELEASE);
    connection.change_window_attributes(window, &keys)?.check()?;

    // To listen for the window's own clicks would take them from winit.
    let mask = vec![XIEventMask::RAW_BUTTON_PRESS | XIEventMask::RAW_BUTTON_RELEASE];
    let buttons = xinput::EventMask { deviceid: xinput::Device::ALL_MASTER.into(), mask };
    connection.xinput_xi_query_version(2, 2)?.reply()?;
    connection.xinput_xi_select_events(connection.setup().roots[screen].root, &[buttons])?.check()?;

    let (sender, inbox) = channel();
    platform::spawn("arrivals", move || {
        while let Ok(event) = connection.wait_for_event() {
            let time = platform::now();
            let (control, is_down) = match event {
                Event::KeyPress(key) => (Control::Key(key.detail.into()), true),
                Event::KeyRelease(key) => (Control::Key(key.detail.into()), false),
                Event::XinputRawButtonPress(button) => (Control::Button(button.detail), true),
                Event::XinputRawButtonRelease(button) => (Control::Button(button.detail), false),
                _ => continue,
            };
            if sender.send(Arrival { control, is_down, time }).is_err() {
                return;
            }
        }
    })?;
    Ok(inbox)
}
