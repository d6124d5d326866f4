//! In any menu, the pad's cross leads from every enabled widget to every other.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;
use truetick_core::prelude::*;
use truetick_ui::Widgets;

use crate::rig::{Player, open};

#[derive(Clone, Debug, Serialize)]
enum Part {
    Button(String),
    Slider(String),
    Field(String),
    Disabled,
    Words,
    Row(Vec<Part>),
    Column(Vec<Part>),
    Grid(u16, Vec<Part>),
    Scroll(Vec<Part>),
    Anchored([f32; 2], Vec<Part>),
}

fn generate(rng: &mut Rng, depth: u32, labels: &mut BTreeSet<String>) -> Vec<Part> {
    let mut parts = Vec::new();
    for _ in 0..rng.range(1..5) {
        let kind = rng.range(0..if depth < 2 { 12 } else { 7 });
        let label = format!("w{}", labels.len());
        labels.extend((kind < 5).then(|| label.clone()));
        parts.push(match kind {
            0..3 => Part::Button(label),
            3 => Part::Slider(label),
            4 => Part::Field(label),
            5 => Part::Disabled,
            6 => Part::Words,
            7 => Part::Row(generate(rng, depth + 1, labels)),
            8 => Part::Column(generate(rng, depth + 1, labels)),
            9 => Part::Grid(rng.range(2..4), generate(rng, depth + 1, labels)),
            10 => Part::Scroll(generate(rng, depth + 1, labels)),
            _ => Part::Anchored([rng.f32(), rng.f32()], generate(rng, depth + 1, labels)),
        });
    }
    parts
}

fn declare(ui: &mut Widgets, parts: &[Part]) {
    for part in parts {
        match part {
            Part::Button(label) => _ = ui.button(label),
            Part::Slider(label) => _ = ui.slider(label, &mut 0.5, 0.0..=1.0),
            Part::Field(label) => _ = ui.text_field(label, &mut String::new()),
            Part::Disabled => _ = ui.enabled(false, |ui| ui.button("disabled")),
            Part::Words => ui.label("Some words"),
            Part::Row(parts) => ui.row(|ui| declare(ui, parts)),
            Part::Column(parts) => ui.column(|ui| declare(ui, parts)),
            Part::Grid(columns, parts) => ui.grid(*columns, |ui| declare(ui, parts)),
            Part::Scroll(parts) => ui.scroll("", 90.0, |ui| declare(ui, parts)),
            Part::Anchored(anchor, parts) => ui.anchored((*anchor).into(), |ui| declare(ui, parts)),
        }
    }
}

/// For each widget that the cross has led to, where it has led from there.
fn ways(parts: Vec<Part>, labels: &BTreeSet<String>) -> BTreeMap<String, BTreeSet<String>> {
    let (mut ways, mut waiting) = (BTreeMap::new(), vec![open(parts, |ui, parts| declare(ui, parts))]);
    let mut seen = BTreeSet::new();
    while let Some(game) = waiting.pop() {
        // Where it leads depends on how far things are scrolled.
        let tops = Vec::from_iter(labels.iter().map(|label| game.rect(label).position.y as i32 / 20));
        if !seen.insert((game.focus().to_owned(), tops)) {
            continue;
        }
        let onward: &mut BTreeSet<_> = ways.entry(game.focus().to_owned()).or_default();
        for button in [PadButton::Left, PadButton::Right, PadButton::Up, PadButton::Down] {
            let mut fork = game.fork().unwrap();
            // Words that scroll have no label, and keep the focus until they are at their end.
            for _ in 0..40 {
                fork.hit(&[button]);
                fork.step(15).unwrap();
                if fork.app().ui.focused().is_some() {
                    break;
                }
            }
            onward.insert(fork.focus().to_owned());
            waiting.push(fork);
        }
    }
    ways
}

#[test]
fn every_enabled_widget_can_be_reached_and_none_traps_the_pad() {
    for seed in 0..400 {
        let mut labels = BTreeSet::new();
        let parts = generate(&mut Rng::new(seed), 0, &mut labels);
        let ways = ways(parts.clone(), &labels);
        for start in ways.keys() {
            let (mut reached, mut waiting) = (BTreeSet::new(), vec![start]);
            while let Some(label) = waiting.pop() {
                if reached.insert(label.clone()) {
                    waiting.extend(&ways[label]);
                }
            }
            reached.remove("nothing");
            assert_eq!(reached, labels, "seed {seed}, from {start}: {parts:?}\n{ways:?}");
        }
    }
}
