//! egui on truetick. `update` runs it on the tick's input and time, and `render` draws the meshes that it left.

use std::collections::BTreeMap;

use egui::epaint::{ImageData, ImageDelta, Primitive};
use egui::{CursorIcon, Event, TextureId};
use truetick::prelude::*;

/// Logic cannot know the window's size, so glyphs are made for one of twice the canvas, and filtered down.
const PIXELS_PER_POINT: f32 = 2.0;

const BUTTONS: [(MouseButton, egui::PointerButton); 3] = [
    (MouseButton::Left, egui::PointerButton::Primary),
    (MouseButton::Right, egui::PointerButton::Secondary),
    (MouseButton::Middle, egui::PointerButton::Middle),
];

/// Backspace is not here: it comes with the text, where it repeats.
const KEYS: [(Key, egui::Key); 14] = [
    (Key::Left, egui::Key::ArrowLeft),
    (Key::Right, egui::Key::ArrowRight),
    (Key::Up, egui::Key::ArrowUp),
    (Key::Down, egui::Key::ArrowDown),
    (Key::Home, egui::Key::Home),
    (Key::End, egui::Key::End),
    (Key::Delete, egui::Key::Delete),
    (Key::Enter, egui::Key::Enter),
    (Key::NumpadEnter, egui::Key::Enter),
    (Key::Escape, egui::Key::Escape),
    (Key::Tab, egui::Key::Tab),
    (Key::Space, egui::Key::Space),
    (Key::A, egui::Key::A),
    (Key::Z, egui::Key::Z),
];

pub struct Gui {
    context: egui::Context,
    textures: BTreeMap<TextureId, Image>,
    meshes: Vec<ClippedMesh>,
    /// The last tick's, since egui is told of changes.
    previous: Input,
    cursor: Cursor,
}

struct ClippedMesh {
    clip: Rect,
    texture: Image,
    vertices: Vec<Vertex>,
    indices: Vec<u32>,
}

impl Gui {
    pub fn new() -> Self {
        let context = egui::Context::default();
        context.set_theme(egui::Theme::Dark);
        Self {
            context,
            textures: BTreeMap::new(),
            meshes: Vec::new(),
            previous: Input::default(),
            cursor: Cursor::Arrow,
        }
    }

    pub fn context(&self) -> &egui::Context {
        &self.context
    }

    /// Whether the mouse is over a panel, or drags a part of one.
    pub fn wants_mouse(&self) -> bool {
        self.context.egui_wants_pointer_input() || self.context.is_pointer_over_egui()
    }

    pub fn wants_keys(&self) -> bool {
        self.context.egui_wants_keyboard_input()
    }

    /// Call it once in each tick.
    pub fn run(&mut self, ctx: &mut Context, show: impl FnMut(&mut egui::Ui)) -> Result<(), Error> {
        let mut output = self.context.run_ui(self.raw_input(ctx), show);
        self.previous = ctx.input();
        for (id, deltas) in output.textures_delta.set.drain() {
            deltas.iter().try_for_each(|delta| self.set_texture(id, delta))?;
        }
        let primitives = self.context.tessellate(output.shapes, output.pixels_per_point);
        self.meshes = primitives.into_iter().filter_map(|primitive| self.mesh(primitive)).collect();
        for id in output.textures_delta.free.drain() {
            self.textures.remove(&id);
        }
        let cursor = cursor(output.platform_output.cursor_icon);
        if std::mem::replace(&mut self.cursor, cursor) != cursor {
            ctx.set_cursor(cursor);
        }
        Ok(())
    }

    pub fn draw(&self, frame: &mut Frame) {
        for ClippedMesh { clip, texture, vertices, indices } in &self.meshes {
            frame.scissor(*clip, |frame| frame.draw(Mesh::new(vertices, indices).texture(texture)));
        }
    }

    fn raw_input(&self, ctx: &Context) -> egui::RawInput {
        let mut raw = egui::RawInput {
            screen_rect: Some(egui::Rect::from_min_max(egui::Pos2::ZERO, point(ctx.size()))),
            time: Some(ctx.time().as_secs_f64()),
            predicted_dt: ctx.tick().secs(),
            focused: ctx.input().has_focus(),
            events: events(ctx.input(), self.previous),
            ..Default::default()
        };
        raw.viewports.entry(raw.viewport_id).or_default().native_pixels_per_point = Some(PIXELS_PER_POINT);
        raw
    }

    fn set_texture(&mut self, id: TextureId, delta: &ImageDelta) -> Result<(), Error> {
        let ImageData::Color(pixels) = &delta.image;
        let rgba = pixels.pixels().iter().flat_map(egui::Color32::to_srgba_unmultiplied).collect();
        let patch = Image::from_rgba(pixels.width() as u32, pixels.height() as u32, rgba)?;
        if let (Some([x, y]), Some(texture)) = (delta.pos, self.textures.get_mut(&id)) {
            return texture.set_pixels(x as u32, y as u32, &patch);
        }
        let is_sharp = delta.options.magnification == egui::TextureFilter::Nearest;
        self.textures.insert(id, patch.with_filter(if is_sharp { Filter::Sharp } else { Filter::Smooth }));
        Ok(())
    }

    fn mesh(&self, clipped: egui::ClippedPrimitive) -> Option<ClippedMesh> {
        let Primitive::Mesh(mesh) = clipped.primitive else { return None };
        let vector = |point: egui::Pos2| vec2(point.x, point.y);
        let vertices = mesh.vertices.iter().map(|vertex| {
            Vertex::textured(vector(vertex.pos), vector(vertex.uv))
                .with_color(vertex.color.to_srgba_unmultiplied().into())
        });
        Some(ClippedMesh {
            clip: Rect::from_corners(vector(clipped.clip_rect.min), vector(clipped.clip_rect.max)),
            texture: self.textures.get(&mesh.texture_id)?.clone(),
            vertices: vertices.collect(),
            indices: mesh.indices,
        })
    }
}

fn point(vector: Vec2) -> egui::Pos2 {
    egui::pos2(vector.x, vector.y)
}

fn modifiers(input: Input) -> egui::Modifiers {
    let ctrl = input.held(Key::ControlLeft) || input.held(Key::ControlRight);
    egui::Modifiers {
        shift: input.held(Key::ShiftLeft) || input.held(Key::ShiftRight),
        alt: input.held(Key::AltLeft),
        ctrl,
        // Both count on every system, so that a recording means the same on all of them.
        command: ctrl || input.held(Key::SuperLeft) || input.held(Key::SuperRight),
        mac_cmd: false,
    }
}

fn events(input: Input, previous: Input) -> Vec<Event> {
    let (mut events, held) = (Vec::new(), modifiers(input));
    let change = |button: Button| (input.pressed(button) || input.released(button)).then(|| input.pressed(button));
    let key_event = |key, pressed| Event::Key { key, physical_key: None, pressed, repeat: false, modifiers: held };
    if held != modifiers(previous) {
        events.push(Event::ModifiersChanged(held));
    }
    if input.cursor() != previous.cursor() {
        events.push(input.cursor().map_or(Event::PointerGone, |cursor| Event::PointerMoved(point(cursor))));
    }
    // A button can come up after the mouse has left the window.
    let pos = point(input.cursor().or(previous.cursor()).unwrap_or(Vec2::NEG_ONE));
    for (ours, button) in BUTTONS {
        events.extend(change(ours.into()).map(|pressed| Event::PointerButton {
            pos,
            button,
            pressed,
            modifiers: held,
        }));
    }
    if input.wheel() != Vec2::ZERO {
        events.push(Event::MouseWheel {
            unit: egui::MouseWheelUnit::Line,
            delta: point(input.wheel()).to_vec2(),
            phase: egui::TouchPhase::Move,
            source: egui::MouseWheelSource::Wheel,
            modifiers: held,
        });
    }
    for letter in input.text().chars() {
        match letter {
            '\u{8}' => events.extend([true, false].map(|pressed| key_event(egui::Key::Backspace, pressed))),
            _ => events.push(Event::Text(letter.into())),
        }
    }
    for (ours, key) in KEYS {
        events.extend(change(ours.into()).map(|pressed| key_event(key, pressed)));
    }
    events
}

fn cursor(icon: CursorIcon) -> Cursor {
    match icon {
        CursorIcon::Text => Cursor::Text,
        CursorIcon::PointingHand => Cursor::Hand,
        CursorIcon::Grab | CursorIcon::Grabbing => Cursor::Grab,
        CursorIcon::Crosshair => Cursor::Crosshair,
        _ => Cursor::Arrow,
    }
}
