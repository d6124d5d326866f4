//! Small games and pictures, made in a line.

use truetick_core::HeadlessOn;
use truetick_core::host::Devices;
use truetick_core::prelude::*;

/// A game made of a state and two functions.
pub struct Scene<S> {
    pub state: S,
    update: fn(&mut S, &mut Context),
    render: fn(&S, &mut Frame, Alpha),
}

impl<S> Scene<S> {
    pub fn new(state: S, update: fn(&mut S, &mut Context), render: fn(&S, &mut Frame, Alpha)) -> Self {
        Self { state, update, render }
    }
}

impl Scene<()> {
    pub fn idle() -> Self {
        Self { state: (), update: |_, _| {}, render: |_, _, _| {} }
    }
}

impl<S: 'static> App for Scene<S> {
    fn init(_: &mut Context) -> AppResult<Self> {
        Err("a scene is built by `scene`".into())
    }

    fn update(&mut self, ctx: &mut Context) -> AppResult {
        (self.update)(&mut self.state, ctx);
        Ok(())
    }

    fn render(&self, frame: &mut Frame, alpha: Alpha) {
        (self.render)(&self.state, frame, alpha);
    }
}

/// One that has no GPU.
pub fn scene<S: 'static>(
    config: Config,
    state: S,
    update: fn(&mut S, &mut Context),
    render: fn(&S, &mut Frame, Alpha),
) -> Headless<Scene<S>> {
    scene_on(config, state, update, render)
}

pub fn scene_on<S: 'static, D: Devices>(
    config: Config,
    state: S,
    update: fn(&mut S, &mut Context),
    render: fn(&S, &mut Frame, Alpha),
) -> HeadlessOn<Scene<S>, D> {
    HeadlessOn::with(config, |_| Ok(Scene { state, update, render })).unwrap()
}

pub fn canvas(width: u32, height: u32) -> Config {
    Config::new("Test").size(width, height)
}

pub fn painted(width: u32, height: u32, paint: impl Fn(u32, u32) -> [u8; 4]) -> Image {
    let pixels = (0..width * height).flat_map(|index| paint(index % width, index / width));
    Image::from_rgba(width, height, pixels.collect()).unwrap()
}

pub fn solid(width: u32, height: u32, color: [u8; 4]) -> Image {
    painted(width, height, |_, _| color)
}

/// That many sprites at different points of one clip, and a playback of it.
pub fn swarm(count: usize) -> (SpriteBatch, Playback<Clip>) {
    let sheet = Sheet::grid(&solid(8, 1, [255; 4]), 8, 1).unwrap();
    let mut playback = Playback::new(Clip::new(sheet.frames(), Time::from_millis(100)).unwrap());
    let mut batch = SpriteBatch::new();
    for index in 0..count {
        playback.seek(Time::from_millis(index as i64 % 800));
        let id = batch.spawn(Sprite::new(playback.get()));
        batch.play(id, &playback);
    }
    (batch, playback)
}
