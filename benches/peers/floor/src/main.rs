//! The floor: the scene in bare wgpu. It writes 48 bytes a sprite into staging memory once a tick, and makes one draw.
//!
//! The draw is flat and indexed, or of instanced quads if `FLOOR_INSTANCED` is set. Which is faster depends on the driver.

mod gpu;
mod sprites;

use std::sync::Arc;

use scene::Run;
use winit::application::ApplicationHandler;
use winit::dpi::PhysicalSize;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::window::{Window, WindowId};

use gpu::Gpu;
use sprites::Sprites;

struct Floor {
    run: Run,
    sprites: Sprites,
    gpu: Option<Gpu>,
}

impl ApplicationHandler for Floor {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        let attributes = Window::default_attributes().with_inner_size(PhysicalSize::new(scene::WIDTH, scene::HEIGHT));
        let window = Arc::new(event_loop.create_window(attributes).expect("no window"));
        self.gpu = Some(connect(Some(window), &self.run));
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        if event == WindowEvent::CloseRequested {
            event_loop.exit();
        }
    }

    fn about_to_wait(&mut self, _: &ActiveEventLoop) {
        if let Some(gpu) = &mut self.gpu {
            gpu.frame(self.run.next_frame(), &mut self.sprites);
        }
    }
}

fn connect(window: Option<Arc<Window>>, run: &Run) -> Gpu {
    Gpu::new(window, run.sprites as u32, std::env::var_os("FLOOR_INSTANCED").is_some()).expect("no GPU")
}

fn main() -> Result<(), winit::error::EventLoopError> {
    let mut run = Run::from_args();
    if !scene::has_window() {
        let (mut gpu, mut sprites) = (connect(None, &run), Sprites::new(run.sprites));
        loop {
            gpu.frame(run.next_frame(), &mut sprites);
        }
    }
    let event_loop = EventLoop::new()?;
    event_loop.set_control_flow(ControlFlow::Poll);
    event_loop.run_app(&mut Floor { sprites: Sprites::new(run.sprites), run, gpu: None })
}
