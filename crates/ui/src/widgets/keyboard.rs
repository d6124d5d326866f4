//! Letters on the screen, for a player with only a pad or a finger.

use truetick_core::{Vec2, vec2};
use truetick_text::Align;

use crate::builder::Widgets;
use crate::layout::Layout;
use crate::node::{Look, Sense};

/// A field takes no more, so that a key which is held down cannot make a line that takes long to lay out.
pub(super) const MOST_BYTES: usize = 1000;
const KEYS: [&str; 2] = ["1234567890QWERTYUIOPASDFGHJKL-ZXCVBNM.:!", "1234567890qwertyuiopasdfghjkl_zxcvbnm,'?"];
const COLUMNS: u16 = 10;

impl Widgets<'_> {
    /// Shows the letters, if they are open for the field `id`. It tells whether `text` has changed.
    pub(super) fn keyboard(&mut self, id: u64, label: &str, text: &mut String) -> bool {
        let Some((_, mut is_small)) = self.memory.keyboard.take_if(|(owner, _)| *owner == id) else { return false };
        let length = text.len();
        let is_done = self.dialog(label, |ui| {
            ui.group(Layout::column().padding(Vec2::splat(ui.ems(0.4))), Look::Well, |ui| {
                ui.label(&format!("{text}_"))
            });
            let key = Layout::column().min_size(vec2(ui.ems(1.8), ui.row_height())).align(Vec2::splat(0.5));
            ui.group(Layout::grid(COLUMNS).gap(ui.ems(0.2)), Look::None, |ui| {
                for index in 0..KEYS[0].len() {
                    let letter = &KEYS[usize::from(is_small)][index..=index];
                    let show = |ui: &mut Self, _: &_| ui.text(letter, 1.0, Align::Center, Layout::column());
                    if ui.widget(&KEYS[0][index..=index], Sense::Press, key, Look::Widget, show).clicked()
                        && length < MOST_BYTES
                    {
                        text.push_str(letter);
                    }
                }
            });
            ui.row(|ui| {
                is_small ^= ui.button("Shift").clicked();
                if ui.button("Space").clicked() && length < MOST_BYTES {
                    text.push(' ');
                }
                if ui.button("Erase").clicked() {
                    text.pop();
                }
                ui.button("Done").clicked() || ui.back()
            })
        });
        self.memory.keyboard = (!is_done).then_some((id, is_small));
        text.len() != length
    }
}
