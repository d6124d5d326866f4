//! What can be tuned, and the panels that do it.

use egui::{Color32, Slider, Ui, Window};

/// Plain data, apart from egui: the scene reads only this, and a game could keep it in a save or a `Data` file.
#[derive(Clone, Debug, PartialEq, serde::Serialize)]
pub struct Tuning {
    /// In pixels a second squared, like `wind`.
    pub gravity: f32,
    pub wind: f32,
    /// How many come in a second.
    pub gusts: f32,
    /// The part of its speed that the air takes from a thing in a second.
    pub drag: f32,
    /// By how much a rope is longer than the gap that it spans, in percent.
    pub slack: f32,
    pub night: f32,
    pub glow: f32,
    pub flicker: f32,
    pub colors: [[u8; 3]; 3],
}

impl Default for Tuning {
    fn default() -> Self {
        Self {
            gravity: 700.0,
            wind: 220.0,
            gusts: 0.3,
            drag: 1.0,
            slack: 2.0,
            night: 0.45,
            glow: 0.6,
            flicker: 0.3,
            colors: [[255, 176, 64], [255, 98, 92], [104, 214, 196]],
        }
    }
}

pub fn visuals() -> egui::Visuals {
    let mut visuals = egui::Visuals::dark();
    visuals.window_fill = Color32::from_rgba_unmultiplied(20, 20, 44, 235);
    visuals.window_stroke.color = Color32::from_rgb(66, 62, 112);
    visuals.override_text_color = Some(Color32::from_rgb(244, 240, 255));
    visuals.selection.bg_fill = Color32::from_rgb(196, 104, 40);
    visuals.slider_trailing_fill = true;
    visuals.widgets.inactive.bg_fill = Color32::from_rgb(58, 56, 100);
    visuals.widgets.inactive.weak_bg_fill = Color32::from_rgb(46, 44, 84);
    visuals.widgets.open.weak_bg_fill = Color32::from_rgb(40, 38, 76);
    visuals
}

pub fn show(ui: &mut Ui, tuning: &mut Tuning) {
    let window = |title| Window::new(title).default_size([280.0, 100.0]).resizable(false);
    window("Feel").default_pos([20.0, 20.0]).show(ui, |ui| feel(ui, tuning));
    window("Light").default_pos([20.0, 560.0]).show(ui, |ui| light(ui, tuning));
}

fn feel(ui: &mut Ui, tuning: &mut Tuning) {
    ui.spacing_mut().slider_width = 160.0;
    ui.add(Slider::new(&mut tuning.gravity, 0.0..=2000.0).text("gravity"));
    ui.add(Slider::new(&mut tuning.wind, -1000.0..=1000.0).text("wind"));
    ui.add(Slider::new(&mut tuning.gusts, 0.0..=2.0).text("gusts"));
    ui.add(Slider::new(&mut tuning.drag, 0.0..=8.0).text("drag"));
    ui.add(Slider::new(&mut tuning.slack, 0.0..=15.0).text("slack"));
    ui.separator();
    ui.horizontal(|ui| {
        let usual = Tuning::default();
        let presets = [
            ("Evening", usual.clone()),
            ("Storm", Tuning { wind: 900.0, gusts: 1.1, slack: 5.0, night: 0.85, flicker: 0.9, ..usual }),
            ("Under water", Tuning { gravity: 90.0, wind: 160.0, drag: 4.0, slack: 7.0, flicker: 0.0, ..usual }),
        ];
        for (name, preset) in presets {
            if ui.selectable_label(*tuning == preset, name).clicked() {
                *tuning = preset;
            }
        }
    });
}

fn light(ui: &mut Ui, tuning: &mut Tuning) {
    ui.spacing_mut().slider_width = 160.0;
    ui.add(Slider::new(&mut tuning.night, 0.0..=1.0).text("night"));
    ui.add(Slider::new(&mut tuning.glow, 0.0..=1.0).text("glow"));
    ui.add(Slider::new(&mut tuning.flicker, 0.0..=1.0).text("flicker"));
    ui.horizontal(|ui| {
        for color in &mut tuning.colors {
            ui.color_edit_button_srgb(color);
        }
        ui.label("paper");
    });
}
