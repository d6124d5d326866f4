//! A row that gives an action another key or button.

use truetick_core::{Actions, InputDevice, Key, PadButton, Time};
use truetick_text::Align;

use crate::builder::{Response, Widgets};
use crate::layout::Layout;
use crate::node::{Lettering, Sense};

/// It also ends for a player who does not know how to cancel.
const PATIENCE: Time = Time::from_secs(5);

impl Widgets<'_> {
    /// A row that shows an action's binding on the device in use. After a press, the next key or button takes its place.
    ///
    /// Escape, Start, a finger, or five seconds of nothing leave it as it was.
    pub fn rebind<A: Copy + PartialEq>(&mut self, label: &str, actions: &mut Actions<A>, action: A) -> Response {
        let mut is_changed = false;
        let response = self.labelled(label, Sense::Press, |ui, response| {
            let input = ui.input_of(response).unwrap_or(ui.ctx.input());
            if let Some((_, waited)) = ui.memory.listening.take_if(|(id, _)| *id == response.id) {
                let is_paused = input.pressed(Key::Escape) || input.pressed(PadButton::Start);
                let is_cancelled = is_paused || input.touches().next().is_some() || waited >= PATIENCE;
                let pressed = response.player.and_then(|player| ui.seats[player].pressed_binding());
                match pressed {
                    _ if is_cancelled => {}
                    Some(binding) => {
                        actions.rebind(action, binding);
                        is_changed = true;
                    }
                    None => ui.memory.listening = Some((response.id, waited + ui.ctx.tick().dt())),
                }
            } else if response.clicked() {
                ui.memory.listening = Some((response.id, Time::ZERO));
            }

            let is_listening = ui.memory.listening.is_some_and(|(id, _)| id == response.id);
            let (all, uses_pad) = (actions.bindings(action), matches!(input.last_device(), InputDevice::Pad(_)));
            let shown = all.iter().find(|binding| binding.is_on_pad() == uses_pad).or(all.first());
            let words = if is_listening { "Press...".into() } else { shown.map_or("-".into(), ToString::to_string) };
            let lettering = Lettering { size: ui.em(), align: Align::Right, is_accent: true, field: None };
            ui.lettered(&words, lettering, Layout::column());
        });
        response.with_changed(is_changed)
    }
}
