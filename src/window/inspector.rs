//! The game's state as a tree, beside the developer's overlay. It marks what the newest tick has changed.

use std::collections::HashSet;

use glam::{Vec2, vec2};
use truetick_core::host::Driver;
use truetick_core::{Color, Frame, Json, Rect, Shape};

use super::label::Label;
use super::overlay::PANEL;
use crate::system::System;

const CORNER: Vec2 = Vec2::splat(8.0);
const MARGIN: Vec2 = Vec2::splat(8.0);
const ROW_HEIGHT: f32 = 15.0;
const MOST_LETTERS: usize = 48;
const WIDTH: f32 = 7.0 * MOST_LETTERS as f32;
const ROWS_A_NOTCH: f32 = 3.0;
const CHANGED: Color = Color::hex(0xffc857);

/// Places are in window pixels, before the HiDPI factor.
#[derive(Default)]
pub(super) struct Inspector {
    /// The paths of the branches that are open.
    open: HashSet<String>,
    /// How many rows lie above the panel.
    scroll: f32,
    /// Those in the panel.
    rows: Vec<Row>,
}

#[derive(Debug, PartialEq)]
struct Row {
    path: String,
    text: String,
    is_changed: bool,
}

impl Inspector {
    /// Before `draw`, for a window of that `height`.
    pub(super) fn update(&mut self, driver: &mut Driver<System>, is_shown: bool, height: f32) {
        driver.set_inspected(is_shown);
        self.rows.clear();
        if !is_shown {
            return;
        }
        let state = match driver.state() {
            Ok(Some(state)) => state,
            Ok(None) => return,
            Err(error) => error.to_string().into(),
        };
        let room = ((height - 2.0 * (CORNER.y + MARGIN.y)) / ROW_HEIGHT).max(1.0) as usize;
        self.list(&state, driver.state_before(), room);
    }

    fn list(&mut self, state: &Json, before: Option<&Json>, room: usize) {
        let mut lister = Lister { open: &self.open, rows: Vec::new(), most: self.scroll as usize + room };
        match members(state).next() {
            Some(_) => lister.add_members(state, Some(before.unwrap_or(state)), "", 0),
            None => lister.add("state", state, Some(before.unwrap_or(state)), String::new(), 0),
        }
        self.scroll = self.scroll.min(lister.rows.len().saturating_sub(room) as f32);
        self.rows = lister.rows.split_off(self.scroll as usize);
    }

    /// The left button has gone down at `cursor`. True if that is on the panel, where it opens or closes a branch.
    pub(super) fn press(&mut self, cursor: Vec2) -> bool {
        let is_inside = self.panel().contains(cursor);
        let row = self.rows.get(((cursor - CORNER - MARGIN).y / ROW_HEIGHT) as usize).filter(|_| is_inside);
        if let Some(Row { path, .. }) = row
            && !self.open.remove(path)
        {
            self.open.insert(path.clone());
        }
        is_inside
    }

    /// The wheel has turned with the mouse at `cursor`. True if that is on the panel.
    pub(super) fn scroll(&mut self, cursor: Vec2, notches: f32) -> bool {
        let is_inside = self.panel().contains(cursor);
        if is_inside {
            self.scroll = (self.scroll - notches * ROWS_A_NOTCH).max(0.0);
        }
        is_inside
    }

    pub(super) fn draw(&self, frame: &mut Frame, scale_factor: f32) {
        if self.rows.is_empty() {
            return;
        }
        frame.draw(Shape::from(self.panel()).rounded(6.0).color(PANEL));
        for (index, row) in self.rows.iter().enumerate() {
            let corner = CORNER + MARGIN + vec2(0.0, index as f32 * ROW_HEIGHT);
            let color = if row.is_changed { CHANGED } else { Color::WHITE };
            Label::new(&row.text, 1.0, f32::MAX, scale_factor).draw(frame, corner, color);
        }
    }

    fn panel(&self) -> Rect {
        let inside = vec2(WIDTH, self.rows.len() as f32 * ROW_HEIGHT);
        Rect::new(CORNER, if self.rows.is_empty() { Vec2::ZERO } else { inside + 2.0 * MARGIN })
    }
}

struct Lister<'a> {
    open: &'a HashSet<String>,
    rows: Vec<Row>,
    /// No more are listed than the panel reaches down to.
    most: usize,
}

impl Lister<'_> {
    fn add_members(&mut self, value: &Json, before: Option<&Json>, path: &str, depth: usize) {
        for (index, (name, member)) in members(value).enumerate() {
            if self.rows.len() >= self.most {
                return;
            }
            let before = before.and_then(|before| if value.is_array() { before.get(index) } else { before.get(&name) });
            self.add(&name, member, before, format!("{path}/{name}"), depth);
        }
    }

    fn add(&mut self, name: &str, value: &Json, before: Option<&Json>, path: String, depth: usize) {
        let is_open = self.open.contains(&path);
        let is_plain = |member: &Json| !member.is_array() && !member.is_object();
        let text = match value {
            // A point or a colour fits its row.
            Json::Array(items) if items.len() <= 4 && items.iter().all(is_plain) => format!("  {name}: {value}"),
            Json::Array(items) => format!("{} {name} [{}]", if is_open { '-' } else { '+' }, items.len()),
            Json::Object(_) => format!("{} {name}", if is_open { '-' } else { '+' }),
            _ => format!("  {name}: {value}"),
        };
        let shows_members = text.starts_with('-');
        let letters = std::iter::repeat_n(' ', 2 * depth).chain(text.chars()).filter(|letter| !letter.is_control());
        let row =
            Row { path: path.clone(), text: letters.take(MOST_LETTERS).collect(), is_changed: before != Some(value) };
        self.rows.push(row);
        if shows_members {
            self.add_members(value, before, &path, depth + 1);
        }
    }
}

fn members(value: &Json) -> impl Iterator<Item = (String, &Json)> {
    let items = value.as_array().into_iter().flatten().enumerate().map(|(index, item)| (format!("[{index}]"), item));
    items.chain(value.as_object().into_iter().flatten().map(|(name, member)| (name.clone(), member)))
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_click_opens_a_branch_the_wheel_scrolls_and_what_has_changed_is_marked() {
        let state = |health: u32| json!({"score": 7, "enemies": [{"at": [1, 2], "health": health}, {"health": 3}]});
        let mut inspector = Inspector::default();
        let rows = |inspector: &mut Inspector| {
            inspector.list(&state(1), Some(&state(2)), 5);
            Vec::from_iter(inspector.rows.iter().map(|row| row.text.clone() + if row.is_changed { " *" } else { "" }))
        };
        assert_eq!(rows(&mut inspector), ["  score: 7", "+ enemies [2] *"]);
        for row in [1.5, 2.5] {
            assert!(inspector.press(CORNER + MARGIN + vec2(5.0, row * ROW_HEIGHT)));
            rows(&mut inspector);
        }
        assert!(inspector.scroll(CORNER + MARGIN, -9.0) && !inspector.press(vec2(999.0, 20.0)));
        assert_eq!(
            rows(&mut inspector),
            ["- enemies [2] *", "  - [0] *", "      at: [1,2]", "      health: 1 *", "  + [1]"]
        );
    }
}
