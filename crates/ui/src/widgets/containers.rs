//! Words, pictures, and boxes that hold other widgets.

use truetick_core::{Region, Role, Time, Vec2, vec2};
use truetick_text::Align;

use crate::builder::{Place, Response, Widgets};
use crate::layout::{Layout, Length};
use crate::node::{Lettering, Look, SCREEN};

const TOOLTIP_DELAY: Time = Time::from_millis(500);

impl Widgets<'_> {
    /// Words that wrap.
    pub fn label(&mut self, words: &str) {
        self.text(words, 1.0, Align::Left, Layout::column());
    }

    /// A title, in the middle and twice as large.
    pub fn heading(&mut self, words: &str) {
        let lettering = Lettering { size: 2.0 * self.em(), align: Align::Center, is_accent: true, field: None };
        self.lettered(words, lettering, Layout::column());
    }

    /// A picture that is that many pixels high.
    pub fn picture(&mut self, picture: impl Into<Region>, height: f32) {
        let picture = picture.into();
        let size = (picture.size() * height / picture.size().y).round();
        self.group(Layout::column().min_size(size), Look::Picture(picture), |_| {});
    }

    /// Puts `content` side by side.
    pub fn row<R>(&mut self, content: impl FnOnce(&mut Self) -> R) -> R {
        self.group(Layout::row().gap(self.ems(0.4)), Look::None, content)
    }

    /// Puts `content` one below the other. In a row, it takes its share of the room that is left.
    pub fn column<R>(&mut self, content: impl FnOnce(&mut Self) -> R) -> R {
        self.group(Layout::column().gap(self.ems(0.4)).grow(1.0), Look::None, content)
    }

    /// Puts `content` in that many equal columns, row by row.
    pub fn grid<R>(&mut self, columns: u16, content: impl FnOnce(&mut Self) -> R) -> R {
        self.group(Layout::grid(columns).gap(self.ems(0.4)), Look::None, content)
    }

    /// Puts `content` elsewhere in the [safe area](truetick_core::Context::safe_area), with no panel: (0, 0) is the top left, and (1, 0.5) the middle of the
    /// right side.
    pub fn anchored<R>(&mut self, anchor: Vec2, content: impl FnOnce(&mut Self) -> R) -> R {
        self.sheet(anchor, Look::None, content)
    }

    /// A column that scrolls once it is higher than that many pixels.
    pub fn scroll<R>(&mut self, label: &str, max_height: f32, content: impl FnOnce(&mut Self) -> R) -> R {
        let layout = Layout::column().gap(self.ems(0.4)).padding(self.list_padding()).max_height(max_height);
        self.scrolling(label, layout, Look::Well, content)
    }

    /// A list of `count` rows, of which `shown` fit. `row` is called only for those in view, so the list can be very long.
    ///
    /// Each row is as high as a button with one line.
    pub fn list(&mut self, label: &str, count: usize, shown: usize, mut row: impl FnMut(&mut Self, usize)) {
        let (gap, padding) = (self.ems(0.2), self.list_padding());
        let pitch = self.row_height() + gap;
        let height = |rows: usize| (rows as f32 * pitch - gap).max(0.0);
        self.scrolling(
            label,
            Layout::column().padding(padding).height(height(shown) + 2.0 * padding.y),
            Look::Well,
            |ui| {
                // It has the rows that it is scrolling to as well, and one more at each end for the focus to go to.
                let scroll = ui.parent().scroll.unwrap_or_default();
                let goal = scroll.goal.max(scroll.now - height(shown)).min(scroll.now + height(shown));
                let first = ((scroll.now.min(goal) / pitch) as usize).saturating_sub(1).min(count);
                let end = ((scroll.now.max(goal) / pitch) as usize).saturating_add(shown).saturating_add(2).min(count);
                ui.group(Layout::column().height(height(count)).gap(gap), Look::None, |ui| {
                    ui.group(
                        Layout::column().at(Vec2::Y * first as f32 * pitch).width(Length::Share(1.0)).gap(gap),
                        Look::None,
                        |ui| {
                            for index in first..end {
                                let layout = Layout::row().height(pitch - gap).gap(gap);
                                ui.keyed(index, |ui| ui.group(layout, Look::None, |ui| row(ui, index)));
                            }
                        },
                    );
                });
            },
        );
    }

    /// A panel over all else, which holds the focus for as long as it is declared. Then the focus goes back.
    pub fn dialog<R>(&mut self, title: &str, content: impl FnOnce(&mut Self) -> R) -> R {
        let place = Place { layer: self.place.layer.saturating_add(1), is_disabled: false, ..self.place };
        self.within(place, |ui| {
            ui.keyed(title, |ui| {
                ui.panel_at(Vec2::splat(0.5), Look::Scrim, |ui| {
                    ui.role(Role::Dialog);
                    let lettering = Lettering { size: ui.em(), align: Align::Center, is_accent: true, field: None };
                    ui.lettered(title, lettering, Layout::column());
                    content(ui)
                })
            })
        })
    }

    /// Words beside a widget that has had the focus for half a second. The mouse gives the focus to what it is over.
    pub fn tooltip(&mut self, widget: &Response, words: &str) {
        if widget.player.is_none_or(|player| self.seats[player].rested < TOOLTIP_DELAY) {
            return;
        }
        let (screen, rect, gap) = (self.screen(), widget.rect(), self.ems(0.3));
        let padding = vec2(self.ems(0.6), self.ems(0.4));
        let wrap = self.ems(18.0).min(screen.size.x - 2.0 * padding.x);
        let size = self.style.text(words, self.em()).wrap(wrap).measure().ceil() + 2.0 * padding;
        let below = rect.end().y + gap;
        let top = if below + size.y <= screen.end().y { below } else { rect.position.y - gap - size.y };
        let corner = vec2(rect.center().x - size.x / 2.0, top).min(screen.end() - size).max(screen.position);
        self.floating(corner, Layout::column().size(size).padding(padding), Look::Well, |ui| ui.label(words));
    }

    /// A box over all the others that takes no input, with its top left corner at that point of the canvas.
    pub(super) fn floating(&mut self, corner: Vec2, layout: Layout, look: Look, content: impl FnOnce(&mut Self)) {
        let layout = layout.at((corner - self.screen().position).round());
        self.within(Place { parent: SCREEN, is_floating: true, ..self.place }, |ui| {
            ui.keyed("floating", |ui| ui.group(layout, look, content))
        });
    }

    /// The box of a button, and of the other widgets that are a row.
    pub(super) fn row_layout(&self) -> Layout {
        let grow = f32::from(self.parent().layout.flow == crate::layout::Flow::Row);
        let padded = Layout::row().padding(vec2(self.ems(0.8), self.ems(0.25))).gap(self.ems(0.8));
        padded.min_size(vec2(0.0, self.row_height())).align(Vec2::splat(0.5)).grow(grow)
    }

    pub(super) fn row_height(&self) -> f32 {
        self.ems(2.1)
    }

    /// It leaves room for the bar.
    fn list_padding(&self) -> Vec2 {
        vec2(self.ems(0.7), self.ems(0.4))
    }
}
