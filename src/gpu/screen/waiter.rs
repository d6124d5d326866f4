//! A thread that waits for the display, so that the window's own can take events meanwhile.

use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender, TryRecvError, channel};

use truetick_core::host::platform;
use wgpu::{CurrentSurfaceTexture, Surface};

/// Tells the window's thread that the wait is over.
pub(crate) type Wake = Arc<dyn Fn() + Send + Sync>;

pub(super) struct Waiter {
    requests: Sender<Arc<Surface<'static>>>,
    answers: Receiver<CurrentSurfaceTexture>,
    state: State,
}

enum State {
    Idle,
    Waiting,
    Answered(CurrentSurfaceTexture),
}

impl Waiter {
    pub(super) fn start(wake: Wake) -> Option<Self> {
        let ((requests, asked), (answer, answers)) = (channel::<Arc<Surface<'static>>>(), channel());
        let wait = move || {
            for surface in asked {
                let acquired = surface.get_current_texture();
                // Whoever has the answer may drop the surface, and then its window.
                drop(surface);
                if answer.send(acquired).is_ok() {
                    wake();
                }
            }
        };
        platform::spawn("display", wait).ok().map(|_| Self { requests, answers, state: State::Idle })
    }

    pub(super) fn ask(&mut self, surface: &Arc<Surface<'static>>) {
        if matches!(self.state, State::Idle) && self.requests.send(Arc::clone(surface)).is_ok() {
            self.state = State::Waiting;
        }
    }

    pub(super) fn is_waiting(&mut self) -> bool {
        if matches!(self.state, State::Waiting) {
            match self.answers.try_recv() {
                Ok(acquired) => self.state = State::Answered(acquired),
                Err(TryRecvError::Empty) => return true,
                Err(TryRecvError::Disconnected) => self.state = State::Idle,
            }
        }
        false
    }

    /// What it was asked for, if anything. It blocks until that has come.
    pub(super) fn take(&mut self) -> Option<CurrentSurfaceTexture> {
        match std::mem::replace(&mut self.state, State::Idle) {
            State::Idle => None,
            State::Waiting => self.answers.recv().ok(),
            State::Answered(acquired) => Some(acquired),
        }
    }
}

impl Drop for Waiter {
    fn drop(&mut self) {
        self.take();
    }
}
