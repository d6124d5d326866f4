//! Widgets that are pressed, or that show or change a value. Each uses only what a game's own widget could.

use std::ops::RangeInclusive;

use truetick_core::{Rect, Role, Vec2, vec2};
use truetick_text::Align;

use crate::builder::{Response, Widgets};
use crate::layout::{Layout, Length};
use crate::node::{Look, Sense};

/// Left and right take a slider from end to end in this many steps.
const STEPS: f32 = 20.0;
/// In ems.
const VALUE_WIDTH: f32 = 9.0;

impl Widgets<'_> {
    /// A button.
    pub fn button(&mut self, label: &str) -> Response {
        self.widget(label, Sense::Press, self.row_layout(), Look::Widget, |ui, _| {
            ui.text(label, 1.0, Align::Center, Layout::column())
        })
    }

    /// A box that a press ticks or clears.
    pub fn checkbox(&mut self, label: &str, is_on: &mut bool) -> Response {
        let response = self.labelled(label, Sense::Press, |ui, response| {
            *is_on ^= response.clicked();
            ui.role(Role::Checkbox(*is_on));
            let frame = Layout::column().size(Vec2::splat(ui.ems(1.2))).padding(Vec2::splat(ui.ems(0.25)));
            ui.group(frame, Look::Well, |ui| {
                ui.group(Layout::column().grow(1.0), if *is_on { Look::Accent } else { Look::None }, |_| {})
            });
        });
        response.with_changed(response.clicked())
    }

    /// A value in `range`. Left and right move it by a twentieth, and a pointer drags it.
    pub fn slider(&mut self, label: &str, value: &mut f32, range: RangeInclusive<f32>) -> Response {
        let ((low, high), before) = (range.into_inner(), *value);
        let response = self.slide(label, before, [low, high], STEPS, |share| {
            *value = if share == 1.0 { high } else { low + (high - low) * share };
            *value
        });
        response.with_changed(value.to_bits() != before.to_bits())
    }

    /// A whole number in `range`, such as a `u8` or an `i32`. Left and right move it by one.
    pub fn int_slider<T: Copy + Into<f64> + TryFrom<i64>>(
        &mut self,
        label: &str,
        value: &mut T,
        range: RangeInclusive<T>,
    ) -> Response {
        let [low, high, before] = [*range.start(), *range.end(), *value].map(Into::<f64>::into);
        let response =
            self.slide(label, before as f32, [low as f32, high as f32], (high - low).max(1.0) as f32, |share| {
                let number = (low + (high - low) * f64::from(share)).round();
                *value = T::try_from(number as i64).unwrap_or(*value);
                number as f32
            });
        response.with_changed((*value).into() != before)
    }

    /// `set` is given the share that the player asks for, and gives the value to show.
    fn slide(
        &mut self,
        label: &str,
        value: f32,
        [low, high]: [f32; 2],
        steps: f32,
        set: impl FnOnce(f32) -> f32,
    ) -> Response {
        self.labelled(label, Sense::Sideways, |ui, response| {
            let value = ui.group(ui.track(ui.ems(VALUE_WIDTH)), Look::Well, |ui| {
                let track = ui.rect();
                let drag = response.drag().filter(|(from, _)| from.x >= track.position.x - ui.em());
                let dragged = drag.map(|(_, at)| share_of(at.x, track.position.x, track.end().x));
                let step = (share_of(value, low, high) * steps).round() + response.step() as f32;
                let stepped = (response.step() != 0).then_some(step.clamp(0.0, steps) / steps);
                let value = dragged.or(stepped).map_or(value, set);
                ui.fill(share_of(value, low, high));
                value
            });
            ui.role(Role::Slider { value, low, high });
        })
    }

    /// One of several `options`, by its index. Left and right go round them, and so does a press.
    pub fn choice(&mut self, label: &str, chosen: &mut usize, options: &[impl AsRef<str>]) -> Response {
        let before = *chosen;
        let response = self.labelled(label, Sense::Sideways, |ui, response| {
            ui.role(Role::Choice);
            let layout = Layout::row().min_size(Vec2::X * ui.ems(VALUE_WIDTH)).gap(ui.ems(0.4));
            ui.group(layout, Look::None, |ui| {
                let back_arrow = Rect::new(ui.rect().position - ui.em(), vec2(3.0 * ui.em(), f32::MAX));
                let goes_back = response.drag().is_some_and(|(_, at)| back_arrow.contains(at));
                let step = if response.clicked() { if goes_back { -1 } else { 1 } } else { response.step() };
                if step != 0 && !options.is_empty() {
                    *chosen = (*chosen % options.len() + options.len()).wrapping_add_signed(step.signum() as isize)
                        % options.len();
                }
                ui.label("<");
                ui.text(options.get(*chosen).map_or("", AsRef::as_ref), 1.0, Align::Center, Layout::column().grow(1.0));
                ui.label(">");
            });
        });
        response.with_changed(*chosen != before)
    }

    /// A bar that is filled by that `share`, from 0 to 1.
    pub fn progress(&mut self, share: f32) {
        let layout = self.track(0.0).width(Length::Auto).min_size(Vec2::X * self.ems(VALUE_WIDTH));
        let share = share_of(share, 0.0, 1.0);
        self.group(layout, Look::Well, |ui| {
            ui.role(Role::Progress(share));
            ui.fill(share);
        });
    }

    /// A row of tabs, of which a press chooses one. It tells whether that is another.
    pub fn tabs(&mut self, chosen: &mut usize, names: &[impl AsRef<str>]) -> bool {
        let before = *chosen;
        let layout = Layout::column().grow(1.0).padding(vec2(self.ems(0.6), self.ems(0.25))).gap(self.ems(0.2));
        self.row(|ui| {
            for (index, name) in names.iter().map(AsRef::as_ref).enumerate() {
                ui.widget(name, Sense::Press, layout, Look::None, |ui, response| {
                    if response.clicked() {
                        *chosen = index;
                    }
                    ui.role(Role::Tab(index == before));
                    ui.text(name, 1.0, Align::Center, Layout::column().grow(1.0));
                    ui.group(
                        Layout::column().height(ui.ems(0.2)),
                        if index == before { Look::Accent } else { Look::Well },
                        |_| {},
                    );
                });
            }
        });
        *chosen != before
    }

    /// A widget with its label at the left, and `content` at the right.
    pub fn labelled(&mut self, label: &str, sense: Sense, content: impl FnOnce(&mut Self, &Response)) -> Response {
        self.widget(label, sense, self.row_layout(), Look::Widget, |ui, response| {
            ui.text(label, 1.0, Align::Left, Layout::column().grow(1.0));
            content(ui, response);
        })
    }

    fn track(&self, width: f32) -> Layout {
        Layout::row().size(vec2(width, self.ems(0.8))).padding(Vec2::splat(self.ems(0.15)))
    }

    fn fill(&mut self, share: f32) {
        self.group(Layout::column().width(Length::Share(share)), Look::Accent, |_| {});
    }
}

/// From 0 at `low` to 1 at `high`. It is 0 where that means nothing.
fn share_of(value: f32, low: f32, high: f32) -> f32 {
    let share = (value - low) / (high - low);
    if share.is_nan() { 0.0 } else { share.clamp(0.0, 1.0) }
}
