//! A menu in a match, where each player has a focus.

use truetick::prelude::*;
use truetick_ui::Ui;

use super::lan::STORM;
use super::machines::{Machines, for_ticks, seated};

#[derive(Clone, serde::Serialize)]
struct Lobby {
    ui: Ui,
    name: String,
    is_networked: bool,
    ready: Vec<usize>,
}

impl App for Lobby {
    fn init(ctx: &mut Context) -> AppResult<Self> {
        Ok(Self {
            ui: Ui::new().with_players(2),
            name: "Fox".into(),
            is_networked: ctx.is_networked(),
            ready: Vec::new(),
        })
    }

    fn update(&mut self, ctx: &mut Context) -> AppResult {
        self.ui.show(ctx, |ui| {
            self.ready.extend(ui.button("Ready").clicked_by());
            ui.text_field("Name", &mut self.name);
        });
        Ok(())
    }

    fn render(&self, frame: &mut Frame, _: Alpha) {
        frame.draw(&self.ui);
    }

    fn state(&self) -> impl serde::Serialize {
        self
    }

    fn snapshot(&self) -> Option<Self> {
        Some(self.clone())
    }
}

#[test]
fn all_see_the_same_menu_and_each_has_its_own_clipboard_and_reader() {
    let mut machines: Machines<Lobby> = seated(STORM, 3, [(); 2].map(|()| for_ticks(Config::new("Lobby"), 600)));
    machines.until(|games| games.iter().all(|game| game.app().is_networked && game.ticks() > 5));
    *machines.games[0].clipboard() = "the host's secret".into();
    machines.games[1].tap(Key::Down);
    machines.frames(60);
    machines.games[1].press(Key::ControlLeft);
    for key in [Key::A, Key::C, Key::V, Key::V] {
        machines.games[1].tap(key);
        machines.frames(60);
    }
    let focus = |game: &mut Headless<Lobby>| game.describe().into_iter().find(|element| element.is_focused).unwrap();
    let (ready, name) = (focus(&mut machines.games[0]), focus(&mut machines.games[1]));
    assert_eq!((&*ready.label, &*name.label), ("Ready", "Name"));
    machines.games[1].request_as_reader(ready.id, truetick::ReaderRequest::Press);
    machines.play_to_the_end();

    assert!(machines.errors.iter().all(Option::is_none), "{:?}", machines.errors);
    for (game, clipboard) in machines.games.iter_mut().zip(["the host's secret", "Fox"]) {
        assert_eq!((&*game.app().name, &*game.app().ready), ("FoxFox", &[1][..]));
        assert_eq!(game.clipboard(), clipboard);
    }
}
