//! Where boxes go.

use truetick_core::prelude::*;
use truetick_ui::{Layout, Length, Look, Sense, Widgets};

use crate::devices::{declare, form};
use crate::rig::{CANVAS, Player, open};

fn mark(ui: &mut Widgets, label: &str, layout: Layout) {
    ui.widget(label, Sense::Press, layout, Look::None, |_, _| {});
}

#[test]
fn rows_grids_and_anchors_give_the_boxes_of_css() {
    let game = open((), |ui, ()| {
        let frame = Layout::row().size(vec2(400.0, 100.0)).padding(vec2(10.0, 20.0)).gap(10.0);
        ui.anchored(Vec2::ONE, |ui| {
            ui.group(frame, Look::None, |ui| {
                mark(ui, "fixed", Layout::column().width(50.0));
                mark(ui, "share", Layout::column().width(Length::Share(0.25)).height(30.0));
                ui.group(Layout::grid(2).gap(5.0).grow(1.0), Look::None, |ui| {
                    ["a", "b", "c"].into_iter().for_each(|label| mark(ui, label, Layout::column().height(20.0)));
                });
            });
        });
    });
    let corner = CANVAS - 14.0 - vec2(400.0, 100.0);
    let boxes = [
        ("fixed", [10, 20, 50, 60]),
        ("share", [70, 20, 95, 30]),
        ("b", [285, 20, 105, 20]),
        ("c", [175, 53, 105, 20]),
    ];
    for (label, numbers) in boxes {
        let [x, y, width, height] = numbers.map(|number| number as f32);
        assert_eq!(game.rect(label), Rect::new(corner + vec2(x, y), vec2(width, height)), "{label}");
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
