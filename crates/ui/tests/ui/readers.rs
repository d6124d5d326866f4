//! What a screen reader is told, and what it can do.

use truetick_core::{Element, ReaderRequest, Role};
use truetick_ui::{Ui, Widgets};

use crate::rig::{Game, Player, config, open, unstarted};

type Values = (bool, u8, usize, String, bool);

fn declare(ui: &mut Widgets, (is_on, count, chosen, name, asks): &mut Values) {
    ui.heading("Title");
    ui.checkbox("Check", is_on);
    ui.int_slider("Count", count, 0..=5);
    ui.choice("Level", chosen, &["Easy", "Hard"]);
    ui.text_field("Name", name);
    ui.enabled(false, |ui| ui.button("Locked"));
    *asks |= ui.button("Ask").clicked();
    if *asks {
        *asks = !ui.dialog("Sure?", |ui| ui.button("Yes").clicked());
    }
}

fn element(game: &mut Game<Values>, label: &str) -> Element {
    game.describe().into_iter().find(|element| &*element.label == label).expect(label)
}

fn ask(game: &mut Game<Values>, label: &str, request: ReaderRequest) {
    let id = element(game, label).id;
    game.request_as_reader(id, request);
    game.step(2).unwrap();
}

#[test]
fn each_widget_has_its_role_its_value_and_its_place() {
    let mut game = open((true, 2, 1, "...".into(), false), declare);
    let told = Vec::from_iter(game.describe().into_iter().map(|it| (it.role, it.label.to_string(), it.value)));
    let expected = [
        (Role::Group, "", ""),
        (Role::Heading, "Title", ""),
        (Role::Checkbox(true), "Check", ""),
        (Role::Slider { value: 2.0, low: 0.0, high: 5.0 }, "Count", ""),
        (Role::Choice, "Level", "Hard"),
        (Role::TextField, "Name", "..."),
        (Role::Button, "Locked", ""),
        (Role::Button, "Ask", ""),
    ];
    assert_eq!(told, expected.map(|(role, label, value)| (role, label.to_owned(), value.to_owned())));
    let [check, locked] = ["Check", "Locked"].map(|label| element(&mut game, label));
    assert_eq!((check.rect, check.is_focused, locked.is_disabled), (game.rect("Check"), true, true));
}

#[test]
fn its_requests_work_the_widgets_and_replay() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("reader.replay");
    let mut game = unstarted(config().record(&path), Ui::new(), Values::default(), declare);
    game.step(1).unwrap();
    let check = element(&mut game, "Check").id;
    ask(&mut game, "Check", ReaderRequest::Press);
    ask(&mut game, "Count", ReaderRequest::Increase);
    ask(&mut game, "Level", ReaderRequest::Decrease);
    ask(&mut game, "Locked", ReaderRequest::Focus);
    assert_eq!(game.focus(), "Level");
    ask(&mut game, "Ask", ReaderRequest::Press);
    let told = Vec::from_iter(game.describe().into_iter().map(|it| (it.role, it.label.to_string())));
    assert_eq!(told, [(Role::Dialog, "Sure?".into()), (Role::Heading, "Sure?".into()), (Role::Button, "Yes".into())]);
    game.request_as_reader(check, ReaderRequest::Press);
    game.step(1).unwrap();
    let expected = (true, 1, 1, String::new(), true);
    assert_eq!(*game.values(), expected, "what lies behind a dialog takes no press");
    game.finish().unwrap();

    let mut replay = unstarted(config().replay(&path), Ui::new(), Values::default(), declare);
    replay.step(replay.replay_ticks_left()).unwrap();
    assert_eq!(*replay.values(), expected);
}
