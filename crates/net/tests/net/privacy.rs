//! What a match sends of a keyboard, and what it leaves on each machine.

use std::fs;

use truetick::prelude::*;

use crate::lan::CALM;
use crate::machines::{for_ticks, seated};

/// It asks only about W, and turns text input on at tick 100. It peeks at the rest only in `cleanup`.
#[derive(Clone, Default)]
struct Duel<const HAS_CHECKSUM: bool> {
    taps: [u32; 2],
    typed: String,
    inputs: Vec<Input>,
}

impl<const HAS_CHECKSUM: bool> App for Duel<HAS_CHECKSUM> {
    fn init(_: &mut Context) -> AppResult<Self> {
        Ok(Self::default())
    }

    fn update(&mut self, ctx: &mut Context) -> AppResult {
        (0..2).for_each(|player| self.taps[player] += u32::from(ctx.player(player).pressed(Key::W)));
        self.typed += ctx.player(1).text();
        self.inputs.push(ctx.player(1));
        if ctx.tick().index() == 100 {
            ctx.set_text_input(Some(Rect::default()));
            ctx.save("score", &self.taps)?;
        }
        Ok(())
    }

    fn render(&self, _: &mut Frame, _: Alpha) {}

    fn cleanup(&mut self, ctx: &mut Context) {
        if let Some(player) = ctx.local_player() {
            let coins: u32 = ctx.saved_or_default("coins").unwrap();
            ctx.save("coins", &(coins + self.taps[player])).unwrap();
        }
    }

    fn snapshot(&self) -> Option<Self> {
        Some(self.clone())
    }

    fn checksum(&self) -> Option<u64> {
        HAS_CHECKSUM.then(|| Checksum::new().with(&self.taps).get())
    }
}

#[test]
fn a_match_sends_no_password_and_each_machine_saves_what_it_has_earned() {
    let folders = [(); 2].map(|()| tempfile::tempdir().unwrap());
    fs::write(folders[1].path().join("coins.json"), "100").unwrap();
    let configs = folders.iter().map(|folder| for_ticks(Config::new("Duel").save_dir(folder.path()), 200));
    let mut machines = seated::<Duel<true>>(CALM, 0, configs);
    for (tick, key, text) in [(60, Key::P, "p"), (120, Key::W, "hello")] {
        machines.until(|games| games[1].ticks() == tick);
        machines.games[1].tap(key);
        machines.games[1].type_text(text);
    }
    machines.play_to_the_end();
    let Duel { taps, typed, inputs } = machines.games[0].app().clone();
    drop(machines);

    assert_eq!((taps, &*typed), ([0, 1], "hello"));
    assert!(!inputs.iter().any(|input| input.held(Key::P)));
    assert_eq!(inputs.iter().filter(|input| input.any_pressed()).count(), 2);
    let read = |place: usize, name| fs::read_to_string(folders[place].path().join(name)).unwrap();
    assert_eq!([read(0, "coins.json"), read(1, "coins.json")], ["0\n", "101\n"]);
    assert_eq!(read(0, "score.json"), read(1, "score.json"));
}

#[test]
fn a_match_needs_a_checksum() {
    let mut machines = seated::<Duel<false>>(CALM, 0, [Config::new("Duel"), Config::new("Duel")]);
    machines.play_to_the_end();
    assert!(
        machines.errors.iter().all(|error| error
            .as_ref()
            .unwrap()
            .to_string()
            .contains("needs App::state or App::checksum"))
    );
}

/// It keeps text input on from tick 50 to tick 99.
#[derive(Clone, Default, serde::Serialize)]
struct Chat {
    typed: String,
    landings: Vec<(usize, Vec2)>,
}

impl App for Chat {
    fn init(_: &mut Context) -> AppResult<Self> {
        Ok(Self::default())
    }

    fn update(&mut self, ctx: &mut Context) -> AppResult {
        if (50..100).contains(&ctx.tick().index()) {
            ctx.keep_text_input(Rect::default());
        }
        self.typed += ctx.player(1).text();
        self.landings.extend(ctx.player(1).touches().filter(|touch| touch.is_new).map(|it| (it.id, it.position)));
        Ok(())
    }

    fn render(&self, _: &mut Frame, _: Alpha) {}

    fn snapshot(&self) -> Option<Self> {
        Some(self.clone())
    }

    fn state(&self) -> impl serde::Serialize {
        self
    }
}

#[test]
fn fingers_are_always_sent_and_text_only_while_a_field_is_kept() {
    let mut machines = seated::<Chat>(CALM, 0, [(); 2].map(|()| for_ticks(Config::new("Chat"), 200)));
    for (tick, text) in [(30, "a"), (70, "b"), (130, "c")] {
        machines.until(|games| games[1].ticks() == tick);
        machines.games[1].type_text(text);
        machines.games[1].touch(tick, Vec2::splat(tick as f32));
    }
    machines.play_to_the_end();
    let Chat { typed, landings } = machines.games[0].app();
    assert_eq!(typed, "b");
    assert_eq!(*landings, [(0, 30.0), (1, 70.0), (2, 130.0)].map(|(id, at)| (id, Vec2::splat(at))));
}
