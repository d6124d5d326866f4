//! Mail and effects, with a mock of a store that has achievements.

use std::cell::RefCell;

use truetick::prelude::*;

thread_local! {
    /// What the store has been asked to unlock.
    static UNLOCKED: RefCell<Vec<u32>> = RefCell::default();
}

/// Each press of Space earns an achievement, and the store brings coins.
#[derive(Clone, Default, serde::Serialize)]
struct Game {
    presses: u32,
    /// Each with its tick.
    coins: Vec<(u64, u32)>,
}

impl App for Game {
    fn init(_: &mut Context) -> AppResult<Self> {
        Ok(Self::default())
    }

    fn update(&mut self, ctx: &mut Context) -> AppResult {
        if ctx.input().pressed(Key::Space) {
            self.presses += 1;
            let presses = self.presses;
            ctx.effect(move || UNLOCKED.with_borrow_mut(|unlocked| unlocked.push(presses)));
        }
        self.coins.extend(ctx.received("coins")?.into_iter().map(|coins| (ctx.tick().index(), coins)));
        Ok(())
    }

    fn render(&self, _: &mut Frame, _: Alpha) {}

    fn state(&self) -> impl serde::Serialize {
        self
    }

    fn snapshot(&self) -> Option<Self> {
        Some(self.clone())
    }
}

fn start(mailbox: &Mailbox, flags: &[&str]) -> Headless<Game> {
    Headless::new(Config::new("Store").mailbox(mailbox).with_args_from(flags)).unwrap()
}

fn tap(game: &mut Headless<Game>) {
    game.tap(Key::Space);
    game.step(5).unwrap();
}

#[test]
fn mail_comes_in_the_next_tick_in_order_and_a_replay_has_only_the_recorded() {
    let (folder, mailbox) = (tempfile::tempdir().unwrap(), Mailbox::new());
    let file = folder.path().join("run.replay").display().to_string();
    let mut game = start(&mailbox, &["--record", &file]);
    game.step(3).unwrap();
    let sender = mailbox.clone();
    let send =
        move || [("coins", 7), ("other", 8), ("coins", 9)].map(|(topic, value)| sender.send(topic, &value).unwrap());
    std::thread::spawn(send).join().unwrap();
    game.step(3).unwrap();
    assert_eq!(game.app().coins, [(3, 7), (3, 9)]);
    game.finish().unwrap();

    let mut game = start(&mailbox, &["--replay", &file]);
    mailbox.send("coins", &1).unwrap();
    game.step(6).unwrap();
    assert_eq!(game.app().coins, [(3, 7), (3, 9)]);
    game.step(2).unwrap();
    assert_eq!(game.app().coins.last().map(|&(_, coins)| coins), Some(1), "it waits until the player takes over");
}

#[test]
fn a_rewind_loses_no_mail_and_a_fork_takes_none() {
    let mailbox = Mailbox::new();
    let mut game = start(&mailbox, &[]);
    game.step(10).unwrap();
    mailbox.send("coins", &7).unwrap();
    let mut fork = game.fork().unwrap();
    fork.step(5).unwrap();
    assert_eq!(fork.app().coins, []);
    game.step(5).unwrap();
    game.seek(12).unwrap();
    assert_eq!(game.app().coins, [(10, 7)]);
    game.seek(4).unwrap();
    game.step(20).unwrap();
    assert_eq!(game.app().coins, [(4, 7)]);
}

#[test]
fn mail_that_cannot_be_sent_or_read_is_an_error_with_its_topic() {
    let mailbox = Mailbox::new();
    let refusal = |sent: Result<(), Error>| sent.unwrap_err().to_string();
    assert!(refusal(mailbox.send("price", &f32::NAN)).starts_with("cannot send \"price\": it holds the number NaN"));
    assert!(refusal(mailbox.send("news", &"x".repeat(1 << 16))).contains("one piece of mail"));
    let flood = (0..300).map(|_| mailbox.send("news", &"x".repeat(60_000))).find(Result::is_err).unwrap();
    assert!(refusal(flood).contains("no tick has taken"));
    mailbox.send("coins", &"many").unwrap();
    assert!(refusal(start(&mailbox, &[]).step(1)).contains("cannot read the mail \"coins\""));
}

#[test]
fn an_effect_runs_once_and_never_in_a_check_a_seek_a_fork_or_a_replay() {
    let (folder, mailbox) = (tempfile::tempdir().unwrap(), Mailbox::new());
    let file = folder.path().join("run.replay").display().to_string();
    tap(&mut start(&mailbox, &["--check"]));
    assert_eq!(UNLOCKED.take(), [1]);

    let mut game = start(&mailbox, &["--record", &file]);
    (0..3).for_each(|_| tap(&mut game));
    tap(&mut game.fork().unwrap());
    game.seek(12).unwrap();
    game.tap(Key::Space);
    game.seek(15).unwrap();
    assert_eq!((game.app().presses, UNLOCKED.take()), (4, vec![1, 2, 3]));
    game.finish().unwrap();

    let mut game = start(&mailbox, &["--replay", &file]);
    game.step(16).unwrap();
    tap(&mut game);
    assert_eq!(UNLOCKED.take(), [5]);
}
