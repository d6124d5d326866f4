//! Mail and effects in a match.

use std::cell::RefCell;

use truetick::prelude::*;

use super::lan::STORM;
use super::machines::{Machines, for_ticks, seated};

thread_local!(static THANKED: RefCell<Vec<String>> = RefCell::default());

#[derive(Clone, Default)]
struct Chat {
    is_networked: bool,
    /// Each with its tick.
    heard: Vec<(u64, String)>,
}

impl App for Chat {
    fn init(ctx: &mut Context) -> AppResult<Self> {
        Ok(Self { is_networked: ctx.is_networked(), ..Self::default() })
    }

    fn update(&mut self, ctx: &mut Context) -> AppResult {
        // With it, guesses go wrong.
        let _ = ctx.player(0).held(Key::Space);
        for words in ctx.received::<String>("chat")? {
            self.heard.push((ctx.tick().index(), words.clone()));
            ctx.effect(|| THANKED.with_borrow_mut(|thanked| thanked.push(words)));
        }
        Ok(())
    }

    fn render(&self, _: &mut Frame, _: Alpha) {}

    fn state(&self) -> impl serde::Serialize {
        &self.heard
    }

    fn snapshot(&self) -> Option<Self> {
        Some(self.clone())
    }
}

#[test]
fn all_get_each_machines_mail_in_one_tick_and_an_effect_runs_once_on_each() {
    let (folder, mailboxes) = (tempfile::tempdir().unwrap(), [Mailbox::new(), Mailbox::new()]);
    let file = folder.path().join("match.replay");
    let config = |place: usize| for_ticks(Config::new("Chat"), 600).mailbox(&mailboxes[place]);
    let mut machines: Machines<Chat> = seated(STORM, 3, [config(0), config(1).record(&file)]);
    machines.until(|games| games.iter().all(|game| game.app().is_networked));
    let mut sent = Vec::new();
    for round in 0..20 {
        sent.push(format!("{round:02} {}", "é".repeat(round * 3)));
        mailboxes[round % 2].send("chat", &sent[round]).unwrap();
        machines.games[0].tap(Key::Space);
        machines.frames(2);
    }
    machines.play_to_the_end();
    assert!(machines.errors.iter().all(Option::is_none), "{:?}", machines.errors);
    let heard = machines.games[0].app().heard.clone();
    assert_eq!((heard.len(), &machines.games[1].app().heard), (20, &heard));
    let mut thanked = THANKED.take();
    thanked.sort();
    assert_eq!(thanked, Vec::from_iter(sent.iter().flat_map(|words| [words.clone(), words.clone()])));

    drop(machines);
    let mut replay = Headless::<Chat>::new(Config::new("Chat").replay(&file)).unwrap();
    replay.step(replay.replay_ticks_left()).unwrap();
    assert_eq!((&replay.app().heard, THANKED.take()), (&heard, vec![]));
}
