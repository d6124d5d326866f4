//! A lobby's buttons, along the bottom of the window. Each has a key too, which the loop reads.

use glam::{Vec2, vec2};
use truetick_core::host::network::LobbyAction;
use truetick_core::{Color, Frame, LobbyView, Rect, Shape};

use super::label::Label;
use super::overlay::PANEL;
use super::shell::State;

const PADDING: Vec2 = vec2(14.0, 8.0);
const GAP: f32 = 12.0;
const START: Color = Color::hex(0x2f9e5f);

#[derive(Default)]
pub(super) struct LobbyButtons(Vec<(LobbyAction, Label, Rect)>);

impl LobbyButtons {
    pub(super) fn update(&mut self, lobby: Option<&LobbyView>, window: State) {
        self.0.clear();
        let Some(lobby) = lobby else { return };
        let buttons = [
            lobby.invitation.is_some().then_some((LobbyAction::Copy, "C: copy")),
            lobby.can_start.then_some((LobbyAction::Start, "Enter: start")),
            Some((LobbyAction::Cancel, "Esc: cancel")),
        ];
        let size = window.size.as_vec2() / window.scale_factor;
        let zoom = if size.x < 640.0 { 1.0 } else { 2.0 };
        let mut end = 0.0;
        for (action, words) in buttons.into_iter().flatten() {
            let label = Label::new(words, zoom, size.x, window.scale_factor);
            let area = Rect { position: vec2(end, 0.0), size: label.size() + 2.0 * PADDING };
            end += area.size.x + GAP;
            self.0.push((action, label, area));
        }
        for (_, _, area) in &mut self.0 {
            area.position += vec2((size.x - end + GAP) / 2.0, size.y - area.size.y - GAP).floor();
        }
    }

    /// What a click at `cursor` asks for.
    pub(super) fn at(&self, cursor: Vec2) -> Option<LobbyAction> {
        self.0.iter().find(|(_, _, area)| area.contains(cursor)).map(|&(action, ..)| action)
    }

    pub(super) fn draw(&self, frame: &mut Frame) {
        for (action, label, area) in &self.0 {
            let color = if *action == LobbyAction::Start { START } else { PANEL };
            frame.draw(Shape::rect(area.position, area.size).rounded(8.0).color(color));
            label.draw(frame, area.position + PADDING, Color::WHITE);
        }
    }
}
