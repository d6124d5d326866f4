//! Where the viewer's parts are, and their colours.

use truetick::prelude::*;

/// Of the viewer for maps.
pub const CANVAS: Vec2 = vec2(1000.0, 620.0);
pub const MARGIN: f32 = 18.0;

pub const SHEET: Layout = Layout::around(vec2(740.0, 468.0), CLIPS.size.x);
/// It has no clips to list, and needs more room.
pub const TIMELINE: Layout = Layout::around(vec2(1020.0, 574.0), 0.0);
pub const CLIPS: Area = Area { corner: vec2(740.0, 0.0), size: vec2(280.0, 620.0) };

pub const LIST_PANEL: Color = Color::hex(0x161923);
pub const PANEL: Color = Color::hex(0x191c27);
pub const SIDE_PANEL: Color = Color::hex(0x13151e);
pub const GROOVE: Color = Color::hex(0x2e3448);
pub const BRIGHT: Color = Color::hex(0xeef1f8);
pub const DIM: Color = Color::hex(0x8e97b0);
pub const ACCENT: Color = Color::hex(0x6fdc9c);
pub const EVENT: Color = Color::hex(0xffc266);
pub const ERROR: Color = Color::hex(0x801820);

/// The title is above the stage, the scrub bar under it, and the keys are at the far right.
#[derive(Clone, Copy)]
pub struct Layout {
    pub canvas: Vec2,
    pub top: Area,
    pub stage: Area,
    pub bottom: Area,
    pub keys: Area,
}

impl Layout {
    const fn around(stage: Vec2, list_width: f32) -> Self {
        const TOP: f32 = 52.0;
        const BOTTOM: f32 = 100.0;
        const KEYS: f32 = 260.0;
        let canvas = vec2(stage.x + list_width + KEYS, TOP + stage.y + BOTTOM);
        Self {
            canvas,
            top: Area { corner: Vec2::ZERO, size: vec2(stage.x, TOP) },
            stage: Area { corner: vec2(0.0, TOP), size: stage },
            bottom: Area { corner: vec2(0.0, TOP + stage.y), size: vec2(stage.x, BOTTOM) },
            keys: Area { corner: vec2(canvas.x - KEYS, 0.0), size: vec2(KEYS, canvas.y) },
        }
    }
}

#[derive(Clone, Copy)]
pub struct Area {
    pub corner: Vec2,
    pub size: Vec2,
}

impl Area {
    pub fn end(self) -> Vec2 {
        self.corner + self.size
    }

    pub fn contains(self, point: Vec2) -> bool {
        point.cmpge(self.corner).all() && point.cmplt(self.end()).all()
    }

    pub fn filled(self, color: Color) -> Shape<'static> {
        Shape::rect(self.corner, self.size).color(color)
    }
}

/// Small text, cut short after `most` letters.
pub fn label(text: &str, most: usize) -> Text<'_> {
    match text.char_indices().nth(most) {
        Some((end, _)) => Text::new(format!("{}…", &text[..end])),
        None => Text::new(text),
    }
    .size(12.0)
    .color(DIM)
}

/// The title of a column.
pub fn heading(text: String, column: Area) -> Text<'static> {
    Text::new(text).size(11.0).color(DIM).at(column.corner + vec2(MARGIN, 19.0))
}

/// `name` in lines of at most `letters`, broken between its words where it has any. Names differ most at their ends,
/// so one that needs more than `most` lines loses its middle.
pub fn lines(name: &str, letters: usize, most: usize) -> Vec<String> {
    let mut signs: Vec<char> = name.chars().map(|sign| if sign.is_control() { ' ' } else { sign }).collect();
    let room = letters * most;
    if signs.len() > room {
        signs.splice(room / 3..signs.len() - (room - room / 3 - 1), ['…']);
    }
    let (mut lines, mut rest) = (Vec::new(), &signs[..]);
    while rest.len() > letters {
        let later_room = letters * (most - lines.len() - 1);
        let is_break = |&end: &usize| " _-/.".contains(rest[end - 1]) && rest.len() - end <= later_room;
        let (line, later) = rest.split_at((1..=letters).rfind(is_break).unwrap_or(letters));
        lines.push(line.iter().collect());
        rest = later;
    }
    lines.push(rest.iter().collect());
    lines
}

/// The two colours of the chequered ground.
pub fn ground_shades(is_light: bool) -> [Color; 2] {
    if is_light { [0xe4e6ec, 0xd5d8e1] } else { [0x272b3a, 0x2d3243] }.map(Color::hex)
}

/// `start` and `shown` are fractions of the whole. There is no bar if all of it shows.
pub fn draw_scroll_bar(frame: &mut Frame, track: Area, start: f32, shown: f32) {
    if shown < 1.0 {
        let length = (track.size.y * shown).max(16.0);
        let top = (track.size.y - length) * (start / (1.0 - shown)).min(1.0);
        frame.draw(track.filled(GROOVE.faded(0.5)).rounded(2.0));
        frame.draw(Shape::rect(track.corner + vec2(0.0, top), vec2(track.size.x, length)).rounded(2.0).color(DIM));
    }
}
