//! Random trees of references against a plain recursive evaluator, which never expands anything.

use serde_json::json;
use truetick::prelude::*;

use crate::folder::*;

struct File {
    rate: f64,
    duration: u32,
    layers: Vec<(bool, Layer)>,
}

/// Keys are in order of time.
enum Layer {
    /// Frame, value, and whether it is linear rather than the default.
    Body(Vec<(i32, f64, bool)>),
    Texture(Vec<(i32, String)>),
    Events(Vec<(i32, &'static str)>),
    /// Frame, file, and whether it holds.
    References(Vec<(i32, usize, bool)>),
}

#[derive(Default)]
struct Seen {
    head: Option<f64>,
    texture: Option<String>,
    events: Vec<&'static str>,
}

/// `now` decides what counts, and `held` is where it is sampled. Both are in this file's frames.
fn evaluate(files: &[File], index: usize, now: f64, held: f64, seen: &mut Seen) {
    let file = &files[index];
    for (_, layer) in file.layers.iter().filter(|(visible, _)| *visible) {
        match layer {
            Layer::Body(keys) if !keys.is_empty() => {
                let before = keys.iter().rfind(|key| f64::from(key.0) <= held);
                let value = match (before, keys.iter().find(|key| f64::from(key.0) > held)) {
                    (Some(a), Some(b)) => {
                        let x = (held - f64::from(a.0)) / f64::from(b.0 - a.0);
                        let cubic = if x < 0.5 { 4.0 * x.powi(3) } else { 1.0 - 4.0 * (1.0 - x).powi(3) };
                        a.1 + (b.1 - a.1) * if a.2 { x } else { cubic }
                    }
                    (one, other) => one.or(other).unwrap().1,
                };
                *seen.head.get_or_insert(0.0) += value;
            }
            Layer::Texture(keys) if seen.texture.is_none() => {
                let key = keys.iter().rfind(|key| f64::from(key.0) <= held).or(keys.first());
                seen.texture = key.map(|key| key.1.clone());
            }
            Layer::Events(keys) => {
                let due = keys.iter().filter(|key| f64::from(key.0) == now);
                seen.events.extend(
                    due.map(|key| if index > 0 && key.1 == "HOLD_SAFE" { "REFERENCED_HOLD_SAFE" } else { key.1 }),
                );
            }
            Layer::References(keys) => {
                for (position, &(start, child, holds)) in keys.iter().enumerate() {
                    let local = |time: f64| (time - f64::from(start)) * files[child].rate / file.rate;
                    let duration = f64::from(files[child].duration);
                    let next = keys.get(position + 1).map_or(f64::INFINITY, |key| f64::from(key.0));
                    if local(now) >= 0.0 && if holds { now < next } else { local(now) < duration } {
                        evaluate(files, child, local(now), local(held).min(duration - 1.0), seen);
                    }
                }
            }
            _ => {}
        }
    }
}

fn random_files(dice: &mut Dice, rates: &[f64]) -> Vec<File> {
    let count = 2 + dice.below(4);
    let random_file = |index: usize| {
        let duration = if index == 0 { 40 } else { dice.below(16) as u32 };
        let random_layer = |_| {
            let mut times: Vec<i32> = (0..dice.below(4)).map(|_| dice.below(duration as usize + 4) as i32).collect();
            times.sort_unstable();
            let (times, later) = (times.into_iter(), count - index - 1);
            let layer = match dice.below(if later == 0 { 4 } else { 8 }) {
                0 | 1 => Layer::Body(times.map(|time| (time, dice.below(200) as f64, dice.below(2) == 0)).collect()),
                2 => Layer::Texture(times.map(|time| (time, dice.below(1000).to_string())).collect()),
                3 => Layer::Events(times.map(|time| (time, dice.pick(&["a", "b", "HOLD_SAFE"]))).collect()),
                _ => Layer::References(times.map(|t| (t, index + 1 + dice.below(later), dice.below(2) == 0)).collect()),
            };
            (dice.below(10) > 0, layer)
        };
        let layers = (0..4).map(random_layer).collect();
        File { rate: dice.pick(rates), duration, layers }
    };
    (0..count).map(random_file).collect()
}

fn load_files(files: &[File]) -> Timeline {
    let folder = Folder::new();
    for (index, source) in files.iter().enumerate() {
        let layers = source.layers.iter().map(|(visible, source)| {
            let body = |head, linear: bool| json!({"Head": head, "Tween": linear.then_some("linear")});
            let link = |child, holds| json!({"KeysFileReference": format!("F{child}"), "HoldFinalPose": holds});
            let json = match source {
                Layer::Body(keys) => layer("Body", keys.iter().map(|key| (key.0, body(key.1, key.2)))),
                Layer::Texture(keys) => layer("Eye Texture", keys.iter().map(|key| (key.0, json!({"Texture": key.1})))),
                Layer::Events(keys) => events(keys),
                Layer::References(keys) => layer("Reference", keys.iter().map(|key| (key.0, link(key.1, key.2)))),
            };
            with(json, "visible", *visible)
        });
        folder.write(&format!("f{index}.keys"), with(file(source.duration, layers), "framerate", source.rate));
    }
    folder.load("f0.keys")
}

#[test]
fn sampling_the_expansion_equals_evaluating_the_tree() {
    let mut deepest = 0;
    for seed in 0..400 {
        // With these rates every key lies on a quarter frame, and the evaluator's arithmetic is exact.
        let files = random_files(&mut Dice(seed), &[30.0, 30.0, 15.0, 60.0]);
        let timeline = load_files(&files);
        deepest = timeline.insertions().map(|insertion| insertion.depth()).fold(deepest, usize::max);
        for quarter in 0..160 {
            let (now, time) = (quarter as f64 / 4.0, timeline.frame_start(1) * quarter / 4);
            let mut seen = Seen::default();
            evaluate(&files, 0, now, now, &mut seen);
            let events = timeline.events().iter().filter(|event| event.time() == time);
            assert_eq!(events.map(Event::name).collect::<Vec<_>>(), seen.events, "seed {seed}, frame {now}");
            if now <= 39.0 {
                let pose = timeline.sample(time);
                let [head, expected] = [pose.number("Body", "Head"), seen.head].map(|head| head.unwrap_or(-1.0));
                assert!((head - expected).abs() < 1e-9, "seed {seed}, frame {now}: {head} is not {expected}");
                assert_eq!(pose.text("Eye Texture", "Texture"), seen.texture.as_deref(), "seed {seed}, frame {now}");
            }
        }
    }
    assert!(deepest >= 3);
}

#[test]
fn a_flattened_tree_samples_exactly_as_its_source() {
    for seed in 0..100 {
        assert_flattens(&load_files(&random_files(&mut Dice(seed), &[30.0, 24.0, 25.0, 29.97, 11.0])));
    }
}
