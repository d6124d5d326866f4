//! Where boxes go.

use serde::{Deserialize, Serialize};
use truetick_core::prelude::*;
use truetick_ui::{Layout, Length, Look, Sense, Ui, Widgets};

use crate::devices::{declare, form};
use crate::rig::{CANVAS, Game, Player, config, open, unstarted};

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Tree {
    row: bool,
    columns: Option<u16>,
    gap: f32,
    padding: Vec2,
    width: Option<f32>,
    share: Option<f32>,
    height: Option<f32>,
    grow: f32,
    align: Option<Vec2>,
    at: Option<Vec2>,
    inside: Vec<Tree>,
}

#[derive(Deserialize)]
struct Case {
    name: String,
    tree: Tree,
    /// The left, top, right and bottom of each, as Chromium has them. `tests/browser/boxes.test.mjs` checks that.
    boxes: Vec<[f32; 4]>,
}

/// Each box has its number as its label.
fn mark(ui: &mut Widgets, tree: &Tree, count: &mut usize) {
    let flow = tree.columns.map_or(if tree.row { Layout::row() } else { Layout::column() }, Layout::grid);
    let width = tree.width.map(Length::Pixels).or(tree.share.map(Length::Share)).unwrap_or_default();
    let layout = flow.gap(tree.gap).padding(tree.padding).grow(tree.grow).width(width);
    let layout = tree.height.map_or(layout, |height| layout.height(height));
    let layout = tree.align.map_or(layout, |align| layout.align(align));
    let layout = tree.at.map_or(layout, |at| layout.at(at));
    *count += 1;
    let label = count.to_string();
    ui.widget(&label, Sense::Press, layout, Look::None, |ui, _| tree.inside.iter().for_each(|it| mark(ui, it, count)));
}

#[test]
fn boxes_are_where_chromium_has_them() {
    for Case { name, tree, boxes } in serde_json::from_str::<Vec<Case>>(include_str!("boxes.json")).unwrap() {
        let game = open(tree, |ui, tree| ui.anchored(Vec2::ONE, |ui| mark(ui, tree, &mut 0)));
        let whole = game.rect("1");
        assert_eq!(whole.end(), CANVAS - 14.0, "it is anchored");
        for (number, [left, top, right, bottom]) in (1..).zip(boxes) {
            let expected = Rect::from_corners(whole.position + vec2(left, top), whole.position + vec2(right, bottom));
            assert_eq!(game.rect(&number.to_string()), expected, "{name}: box {number}");
        }
    }
}

#[test]
fn a_long_translation_wraps_inside_the_screen() {
    const LONG: &str =
        "Die Lautstärke der Hintergrundmusik während der Zwischensequenzen und in allen Menüs des Spiels";
    let game = open(0.0, |ui, value| _ = (ui.slider(LONG, value, 0.0..=1.0), ui.button("Short")));
    let (long, short) = (game.rect(LONG), game.rect("Short"));
    assert!(long.position.x > 0.0 && long.end().x < CANVAS.x && long.size.y > short.size.y);
}

#[test]
fn with_larger_text_each_widget_comes_into_the_screen() {
    let mut game = open(form(), declare);
    game.app_mut().ui.set_scale(2.0);
    for _ in 0..14 {
        game.hit(&[Key::Tab]);
        game.step(30).unwrap();
        let (rect, screen) = (game.rect(game.focus()), Rect::new(Vec2::ZERO, CANVAS));
        assert!(
            rect.size.y > 60.0 && screen.contains(rect.position) && screen.contains(rect.end()),
            "{}",
            game.focus()
        );
    }
}

#[test]
fn anchors_keep_clear_of_a_notch_also_in_a_replay() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("notch.replay");
    let start = |config: Config| {
        unstarted(config.scaling(Scaling::Expand), Ui::new(), (), |ui, ()| {
            ui.anchored(Vec2::ZERO, |ui| ui.button("First"));
            ui.anchored(Vec2::ONE, |ui| ui.button("Last"));
        })
    };
    let corners = |game: &Game<()>| [game.rect("First").position, game.rect("Last").end()];
    let mut game = start(config().record(&path));
    game.resize_window(2400, 1080);
    game.step(1).unwrap();
    assert_eq!(corners(&game), [vec2(-106.0, 14.0), vec2(1066.0, 526.0)]);
    game.set_insets(vec2(100.0, 0.0), vec2(0.0, 40.0));
    game.step(1).unwrap();
    assert_eq!(corners(&game), [vec2(-56.0, 14.0), vec2(1066.0, 506.0)]);
    game.finish().unwrap();

    let mut replay = start(config().replay(&path));
    replay.step(2).unwrap();
    assert_eq!(corners(&replay), [vec2(-56.0, 14.0), vec2(1066.0, 506.0)]);
}
