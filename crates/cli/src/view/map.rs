//! The viewer of maps: it pans and zooms, and shows layers and collision.

mod overlays;

use clap::ArgMatches;
use truetick::prelude::*;

use super::layout::CANVAS;
use crate::failure::Failure;
use crate::input::{self, Input as File};

/// Canvas pixels a second.
const PAN_SPEED: f32 = 600.0;
/// It zooms out no farther than to show this many cells across.
const MOST_CELLS: f32 = 640.0;
const MOST_ZOOM: f32 = 32.0;

struct MapViewer {
    assets: Assets,
    matches: ArgMatches,
    map: TileMap,
    camera: Smooth<Camera>,
    /// For each layer.
    is_shown: Vec<bool>,
    chosen_layer: usize,
    shows_collision: bool,
    has_parallax: bool,
    cursor: Option<Vec2>,
    is_dragging: bool,
}

pub fn run(map: TileMap, assets: Assets, matches: &ArgMatches, config: Config) -> Result<(), Failure> {
    let viewer = MapViewer {
        assets,
        matches: matches.clone(),
        camera: Smooth::new(fitted(&map)),
        is_shown: map.layers().map(|layer| layer.is_visible()).collect(),
        map,
        chosen_layer: 0,
        shows_collision: false,
        has_parallax: true,
        cursor: None,
        is_dragging: false,
    };
    Ok(run_with(config.pixel_art(true), |_| Ok(viewer))?)
}

fn allowed_zoom(map: &TileMap, zoom: f32) -> f32 {
    zoom.max(CANVAS.x / (map.cell_size().min_element() * MOST_CELLS)).min(MOST_ZOOM)
}

/// All of it, beside the list of layers.
fn fitted(map: &TileMap) -> Camera {
    let room = CANVAS - vec2(overlays::LIST_WIDTH, 0.0);
    let zoom = allowed_zoom(map, (room * 0.85 / map.bounds().size).min_element());
    Camera::new(map.bounds().center() - vec2(overlays::LIST_WIDTH / 2.0 / zoom, 0.0)).with_zoom(zoom)
}

impl App for MapViewer {
    fn init(_: &mut Context) -> AppResult<Self> {
        Err("the viewer needs a file".into())
    }

    fn update(&mut self, ctx: &mut Context) -> AppResult {
        if self.assets.reload() > 0
            && let Ok(File::Map(first)) = input::load_from(&self.assets, &self.matches)
        {
            self.take_up(first.level(self.map.name()).unwrap_or(first));
        }
        let input = ctx.input();
        if input.pressed(Key::Escape) {
            ctx.quit();
        }
        self.choose_layers(input);
        self.move_camera(input, ctx.tick());
        self.shows_collision ^= input.pressed(Key::C);
        self.has_parallax ^= input.pressed(Key::P);
        if input.pressed(Key::N) {
            let index = self.map.levels().position(|level| level.name() == self.map.name()).unwrap_or(0);
            let next = self.map.levels().chain(self.map.levels()).nth(index + 1);
            if let Some(level) = next {
                self.take_up(level);
            }
        }
        if input.pressed(Key::N) || input.pressed(Key::F) {
            self.camera = Smooth::new(fitted(&self.map));
        }
        Ok(())
    }

    fn render(&self, frame: &mut Frame, alpha: Alpha) {
        frame.clear(Color::hex(0x20242c));
        frame.layer(0, Some(self.camera.at(alpha)), |frame| {
            if let Some(color) = self.map.background() {
                frame.draw(Shape::rect(self.map.bounds().position, self.map.bounds().size).color(color));
            }
            let shown = || self.map.layers().zip(&self.is_shown).filter(|(_, is_shown)| **is_shown);
            // Collision knows nothing of parallax.
            let has_parallax = self.has_parallax && !self.shows_collision;
            shown().for_each(|(layer, _)| frame.draw(PlacedMap::layer(layer).parallax(has_parallax)));
            if self.shows_collision {
                shown().for_each(|(layer, _)| overlays::collision(frame, layer));
            }
        });
        frame.layer(1, None, |frame| overlays::panels(self, frame));
    }
}

impl MapViewer {
    /// A layer that was switched by hand stays so.
    fn take_up(&mut self, map: TileMap) {
        let old = || self.map.layers().zip(&self.is_shown);
        let switched = |name| old().find(|&(layer, &is_shown)| layer.name() == name && layer.is_visible() != is_shown);
        let shown = map.layers().map(|layer| switched(layer.name()).map_or(layer.is_visible(), |(_, &shown)| shown));
        self.is_shown = shown.collect();
        self.chosen_layer = self.chosen_layer.min(self.is_shown.len().saturating_sub(1));
        self.map = map;
    }

    fn choose_layers(&mut self, input: Input) {
        if input.pressed(Key::Tab) {
            self.chosen_layer = (self.chosen_layer + 1) % self.is_shown.len().max(1);
        }
        let click = input.cursor().filter(|_| input.pressed(MouseButton::Left));
        let clicked = click.and_then(|cursor| overlays::layer_at(self, cursor));
        self.chosen_layer = clicked.unwrap_or(self.chosen_layer);
        if let Some(is_shown) = self.is_shown.get_mut(self.chosen_layer) {
            *is_shown ^= clicked.is_some() || input.pressed(Key::Space);
        }
        self.is_dragging =
            input.held(MouseButton::Left) && (self.is_dragging || (click.is_some() && clicked.is_none()));
    }

    fn move_camera(&mut self, input: Input, tick: Tick) {
        let mut camera = self.camera.get();
        let keys = vec2(input.axis(Key::Left, Key::Right), input.axis(Key::Up, Key::Down));
        camera.position += keys * PAN_SPEED * tick.secs() / camera.zoom;
        if let Some((before, now)) = self.cursor.zip(input.cursor())
            && self.is_dragging
            && !input.pressed(MouseButton::Left)
        {
            camera.position -= (now - before) / camera.zoom;
        }
        self.cursor = input.cursor();
        let steps = input.wheel().y + f32::from(input.pressed(Key::Equal)) - f32::from(input.pressed(Key::Minus));
        if steps != 0.0 {
            let fixed = self.cursor.unwrap_or(CANVAS / 2.0);
            let under = camera.to_world(fixed, CANVAS);
            camera.zoom = allowed_zoom(&self.map, camera.zoom * 1.25_f32.powf(steps));
            camera.position += under - camera.to_world(fixed, CANVAS);
        }
        self.camera.set(tick, camera);
    }
}
