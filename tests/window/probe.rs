//! A game for the window tests: it prints what it sees, and does what it is told by keys.

use std::cell::Cell;

use truetick::prelude::*;

/// A browser has no standard output.
macro_rules! say {
    ($($words:tt)*) => {
        if cfg!(target_family = "wasm") { log::info!($($words)*) } else { println!($($words)*) }
    };
}

struct Probe {
    is_slow: bool,
    tile: SpriteBatch,
    window: Cell<Vec2>,
    frames: Cell<u64>,
    composing: Cell<String>,
    /// A sum of all that logic has seen.
    seen: u64,
}

impl App for Probe {
    fn init(ctx: &mut Context) -> AppResult<Self> {
        let mut tile = SpriteBatch::new();
        let brown = Image::from_rgba(1, 1, vec![128, 64, 32, 255])?;
        tile.spawn(Sprite::new(&brown).at(ctx.size() / 2.0).size(vec2(40.0, 40.0)));
        if cfg!(target_family = "wasm") {
            say!("visits so far: {:?}", ctx.saved::<u32>("visits")?);
        }
        Ok(Self {
            is_slow: false,
            tile,
            window: Cell::default(),
            frames: Cell::new(0),
            composing: Cell::default(),
            seen: 0,
        })
    }

    fn update(&mut self, ctx: &mut Context) -> AppResult {
        let (input, index) = (ctx.input(), ctx.tick().index());
        self.seen = self.seen.rotate_left(7) ^ ctx.rng().u64() ^ u64::from(input.held(Key::A));
        if index == 0 || index.is_multiple_of(30) {
            say!("tick {index} after {} frames", self.frames.get());
        }
        for key in [Key::A, Key::F5, Key::F11] {
            if input.pressed(key) {
                say!("pressed {key:?}");
            }
            if input.released(key) {
                say!("released {key:?}");
            }
        }
        if input.pressed(MouseButton::Left) {
            say!("clicked {:?}", input.cursor().map(|at| at.to_array()));
        }
        if input.wheel() != Vec2::ZERO {
            say!("wheel {}", input.wheel().y.signum());
            say!("notches {}", input.wheel().y);
        }
        input.text().chars().for_each(|letter| say!("typed {letter:?}"));
        if input.close_requested() {
            say!("asked to close");
        }
        if input.pressed(Key::T) {
            ctx.set_title("Renamed");
            ctx.set_cursor(Cursor::Hidden);
            ctx.set_vsync(false);
            ctx.set_ask_before_close(true);
        }
        if input.pressed(Key::C) {
            ctx.set_cursor_image(&Image::from_rgba(5, 3, vec![255; 60])?, vec2(2.0, 1.0));
            ctx.set_cursor_confined(true);
        }
        if input.pressed(Key::M) {
            ctx.set_scaling(Scaling::Expand);
            ctx.set_max_fps(5)?;
        }
        if ctx.visible().size != ctx.size() && index.is_multiple_of(30) {
            say!("visible {}", ctx.visible().size);
        }
        if input.lost_focus() {
            say!("lost the focus");
        }
        if input.pressed(Key::I) {
            ctx.set_text_input(Some(Rect::new(vec2(20.0, 20.0), vec2(100.0, 20.0))));
            say!("takes text");
        }
        if input.pressed(Key::A) && input.holds_shortcut() {
            ctx.copy_text(0, "from the probe");
        }
        if ctx.safe_area() != ctx.visible() && index.is_multiple_of(30) {
            say!("safe from {} to {}", ctx.safe_area().position, ctx.safe_area().end());
        }
        if input.pressed(PadButton::South) {
            say!("pad {}", input.pad(0).left_stick().y);
        }
        if input.pressed(Key::V) {
            ctx.save("visits", &(ctx.saved::<u32>("visits")?.unwrap_or(0) + 1))?;
            say!("saved");
        }
        if let Some(cause) = ctx.save_error("visits").filter(|_| index.is_multiple_of(30)) {
            say!("not saved: {cause}");
        }
        self.is_slow |= input.pressed(Key::S);
        if self.is_slow {
            std::thread::sleep(std::time::Duration::from_micros(17_500));
        }
        if input.pressed(Key::F) {
            ctx.set_fullscreen(true);
        }
        if input.pressed(Key::Q) {
            ctx.quit();
        }
        assert!(!input.pressed(Key::P), "the probe was told to panic");
        if input.pressed(Key::E) {
            return Err("the probe was told to fail".into());
        }
        Ok(())
    }

    fn render(&self, frame: &mut Frame, _: Alpha) {
        self.frames.set(self.frames.get() + 1);
        if self.window.replace(frame.window_size()) != frame.window_size() {
            say!("W is named {}", frame.name_of(Key::W));
            say!("window {}x{} canvas {}", frame.window_size().x, frame.window_size().y, frame.size().x);
        }
        if self.composing.replace(frame.composing().to_owned()) != frame.composing() {
            say!("composing {:?}", frame.composing());
        }
        frame.clear(Color::rgb(10, 20, 200));
        frame.draw(&self.tile);
        // It cannot be seen, unless its scissor outlasts the frame.
        let corner = Rect::new(Vec2::ZERO, vec2(8.0, 8.0));
        frame.scissor(corner, |frame| frame.draw(Shape::from(corner).hard_edges(true).color(Color::rgb(10, 20, 200))));
    }

    fn cleanup(&mut self, ctx: &mut Context) {
        say!("cleanup at {} ms after {} frames", (ctx.time().as_secs_f64() * 1e3).round(), self.frames.get());
    }

    fn state(&self) -> impl serde::Serialize {
        self.seen
    }

    fn checksum(&self) -> Option<u64> {
        Some(self.seen)
    }
}

fn main() -> Result<(), Error> {
    let mut config = Config::new("Probe").size(320, 200).with_args();
    if std::env::var_os("PROBE_IS_SHIPPED").is_some() {
        config = config.function_keys(false).fullscreen_key(true).ignore_unknown_flags(true).low_latency(true);
    }
    if std::env::var_os("PROBE_IS_LARGE").is_some() {
        config = config.window_size(1280, 800);
    }
    run::<Probe>(config)
}
