//! What a match sends of a keyboard, and what it leaves on each machine.

use std::fs;
use std::thread;

use truetick::prelude::*;

use crate::machines::{hosting, joining};
use crate::relay::free_address;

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
    let (address, folders) = (free_address(), [(); 2].map(|()| tempfile::tempdir().unwrap()));
    let config = |place: usize| Config::new("Duel").save_dir(folders[place].path());
    fs::write(folders[1].path().join("coins.json"), "100").unwrap();
    let guest = joining(config(1), address, &["--ticks", "200"]);
    let guest = thread::spawn(move || {
        let mut game = Headless::<Duel<true>>::new(guest).unwrap();
        for (key, text) in [(Key::P, "p"), (Key::W, "hello")] {
            game.step(60).unwrap();
            game.tap(key);
            game.type_text(text);
        }
        game.step(u64::MAX).and(game.finish()).unwrap();
    });
    let mut host = Headless::<Duel<true>>::new(hosting(config(0), address, &["--ticks", "200"])).unwrap();
    host.step(u64::MAX).unwrap();
    let Duel { taps, typed, inputs } = host.app().clone();
    host.finish().unwrap();
    guest.join().unwrap();

    assert_eq!((taps, &*typed), ([0, 1], "hello"));
    assert!(!inputs.iter().any(|input| input.held(Key::P)));
    assert_eq!(inputs.iter().filter(|input| input.any_pressed()).count(), 2);
    let read = |place: usize, name| fs::read_to_string(folders[place].path().join(name)).unwrap();
    assert_eq!([read(0, "coins.json"), read(1, "coins.json")], ["0\n", "101\n"]);
    assert_eq!(read(0, "score.json"), read(1, "score.json"));
}

#[test]
fn a_match_needs_a_checksum() {
    let address = free_address();
    let start = |config| thread::spawn(move || Headless::<Duel<false>>::new(config).unwrap_err().to_string());
    let machines = [hosting, joining].map(|role| start(role(Config::new("Duel"), address, &[])));
    let errors = machines.map(|machine| machine.join().unwrap());
    assert!(errors[0].contains("needs App::checksum"), "{errors:?}");
}
