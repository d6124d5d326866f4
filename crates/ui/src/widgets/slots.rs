//! Drag and drop.

use truetick_core::Vec2;

use crate::builder::Widgets;
use crate::layout::Layout;
use crate::node::{Look, Sense};
use crate::seat::DRAG;

impl Widgets<'_> {
    /// A grid of slots whose `items` the player can swap: by dragging one onto another, or by pressing one and then the other.
    ///
    /// `content` shows an item. A slot's label is `label` with its number from 1. It gives the two that were swapped.
    pub fn slots<T>(
        &mut self,
        label: &str,
        columns: u16,
        items: &mut [T],
        mut content: impl FnMut(&mut Self, &T),
    ) -> Option<(usize, usize)> {
        let (id, side) = (self.unique(("slots", label)), self.ems(3.0));
        let layout = Layout::column().min_size(Vec2::splat(side)).align(Vec2::splat(0.5));
        let mut carried = self
            .memory
            .carried
            .take_if(|(owner, _)| *owner == id)
            .map(|(_, index)| index)
            .filter(|&index| index < items.len());
        let (mut dragged_to, mut focused, mut pressed) = (None, None, None);
        self.grid(columns, |ui| {
            for (index, item) in items.iter().enumerate() {
                let look = if carried == Some(index) { Look::Accent } else { Look::Widget };
                let response =
                    ui.widget(&format!("{label} {}", index + 1), Sense::Drag, layout, look, |ui, _| content(ui, item));
                if let Some((_, at)) = response.drag().filter(|(from, at)| from.distance(*at) > DRAG * ui.em()) {
                    (carried, dragged_to) = (Some(index), Some(at));
                }
                focused = response.player.map(|player| (index, player, response.rect())).or(focused);
                pressed = response.clicked().then_some(index).or(pressed);
            }
        });

        let is_dropped = self.seats.iter().any(|seat| seat.pointer.is_released);
        let target = match (dragged_to, focused) {
            (Some(at), Some((index, _, rect))) if is_dropped && rect.contains(at) => Some(index),
            (Some(_), _) => None,
            (None, _) => pressed,
        };
        let is_given_up = focused.is_none_or(|(_, player, _)| self.seats[player].now.goes_back)
            || (dragged_to.is_some() && is_dropped);
        if let (Some(from), Some(to)) = (carried, target) {
            items.swap(from, to);
            return (from != to).then_some((from, to));
        }
        if carried.is_some() && is_given_up {
            // That press has only put the item back.
            self.seats.iter_mut().for_each(|seat| seat.now.goes_back = false);
            return None;
        }
        if let Some(index) = carried.or(target) {
            self.memory.carried = Some((id, index));
        }
        if let (Some(index), Some(at)) = (carried, dragged_to) {
            self.floating(at - side / 2.0, layout, Look::None, |ui| content(ui, &items[index]));
        }
        None
    }
}
