//! Who gets a seat, and what the lobby shows.

use std::collections::BTreeSet;
use std::sync::{Arc, Mutex};

use truetick::net::Transport;
use truetick::prelude::*;

use crate::lan::{BREEZE, CALM, Lan, Packet};
use crate::machines::{Machines, for_ticks};
use crate::tally::{Tally, config, seen};

/// It is not on loopback, so its host makes a code.
const ADDRESS: &str = "192.0.2.1:7000";

/// A host that waits for two to four, and its invitation.
fn hosting(lan: Lan, config: Config) -> (Machines, String) {
    let mut machines = Machines::new(lan, []);
    machines.add_with(config, |ctx| ctx.host(ADDRESS, 2..=4, &"a red penguin"));
    machines.frames(3);
    let invitation = machines.games[0].clipboard().clone();
    (machines, invitation)
}

/// Why a guest is turned away, which takes less than half a second.
fn refusal(machines: &mut Machines, invitation: &str, config: Config) -> String {
    machines.add_with(config, |ctx| ctx.join(invitation, &()));
    machines.frames(30);
    machines.games.pop().unwrap().app().error.clone().unwrap()
}

fn names(game: &mut Headless<Tally>) -> Vec<String> {
    let lobby = seen(game).0.unwrap();
    (0..lobby.players()).filter_map(|player| lobby.greeting(player)).collect()
}

fn overhear(lan: &Lan) -> Arc<Mutex<Vec<Packet>>> {
    let heard = Arc::new(Mutex::new(Vec::new()));
    let notes = Arc::clone(&heard);
    lan.meddle(move |_, packet| {
        notes.lock().unwrap().push(packet.clone());
        vec![packet]
    });
    heard
}

fn holds(bytes: &[u8], words: &str) -> bool {
    bytes.windows(words.len()).any(|window| window == words.as_bytes())
}

#[test]
fn each_host_makes_a_code_of_its_own_and_copies_its_invitation() {
    let invitations = BTreeSet::from_iter((0..20).map(|_| hosting(Lan::new(CALM, 0), config()).1));
    assert_eq!(invitations.len(), 20);
    for invitation in invitations {
        let code = invitation.strip_prefix("192.0.2.1:7000/").unwrap();
        assert!(code.len() == 12 && code.chars().all(|letter| letter.is_ascii_alphanumeric()), "{code}");
    }
}

#[test]
fn a_wrong_code_another_version_and_a_full_match_each_have_their_own_message_at_once() {
    let (mut machines, invitation) = hosting(Lan::new(CALM, 0), config());
    let wrong = format!("{}0", &invitation[..invitation.len() - 1]);
    assert_eq!(refusal(&mut machines, &wrong, config()), "cannot join at 192.0.2.1:7000: the code is wrong");
    assert!(refusal(&mut machines, &invitation, config().version("2")).contains("the host's version is"));
    (0..3).for_each(|_| machines.add_with(config(), |ctx| ctx.join(invitation.to_lowercase(), &())));
    machines.frames(120);
    assert_eq!(refusal(&mut machines, &invitation, config()), "cannot join: the match is full");
}

#[test]
fn a_guest_of_the_last_release_is_told_that_the_protocol_differs() {
    let (mut machines, _) = hosting(Lan::new(CALM, 0), config());
    let mut old = machines.lan.connect(ADDRESS, "").unwrap();
    let with_crc = |bytes: &[u8]| [bytes, &crc32fast::hash(bytes).to_le_bytes()].concat();
    // These are a knock with protocol 1 and the nonce 9, and the refusal of protocol 6.
    old.send(&with_crc(b"TTCK\0\x01\x09"), truetick::net::Peer::Host);
    machines.frames(1);
    assert_eq!(old.receive().unwrap().0, with_crc(b"TTCK\x01\x09\x06"));
}

#[test]
fn one_address_gets_four_tries_a_second_and_all_together_twenty() {
    for (addresses, most) in [(1, 4), (100, 20)] {
        let (mut machines, _) = hosting(Lan::new(CALM, 0), config());
        machines.lan.meddle(move |_, mut packet| {
            match packet.from.port() {
                7000 => packet.to.set_ip([127, 0, 0, 1].into()),
                port => packet.from.set_ip([10, 0, 0, (port % addresses) as u8].into()),
            }
            vec![packet]
        });
        (0..100).for_each(|_| machines.add_with(config(), |ctx| ctx.join("192.0.2.1:7000/AAAABBBBCCCC", &())));
        machines.frames(170);
        assert_eq!(machines.games.iter().filter(|game| game.app().error.is_some()).count(), 3 * most);
    }
}

#[test]
fn the_lobby_shows_who_has_come_and_starts_when_the_host_says() {
    let (mut machines, invitation) = hosting(Lan::new(BREEZE, 0), config());
    machines.games[0].tap(Key::Enter);
    for name in ["first", "second"] {
        machines.add_with(config(), |ctx| ctx.join(&invitation, &name));
        machines.frames(120);
    }
    for (place, game) in machines.games.iter_mut().enumerate() {
        assert_eq!(names(game), ["a red penguin", "first", "second"]);
        let lobby = seen(game).0.unwrap();
        assert_eq!(
            (lobby.seats, lobby.can_start, lobby.invitation),
            (4, place == 0, (place == 0).then(|| invitation.clone()))
        );
    }
    machines.games[0].tap(Key::Enter);
    machines.until(|games| games.iter().all(|game| game.app().greetings.len() == 3 && game.ticks() > 10));
    assert!(seen(&mut machines.games[0]).0.is_none());
}

#[test]
fn a_seat_whose_machine_dies_is_free_within_five_seconds_and_escape_frees_it_at_once() {
    let (mut machines, invitation) = hosting(Lan::new(CALM, 0), config());
    for name in ["dies", "leaves", "stays"] {
        machines.add_with(config(), |ctx| ctx.join(&invitation, &name));
        machines.frames(30);
    }
    machines.crash(1);
    machines.games[1].tap(Key::Escape);
    machines.frames(5);
    assert_eq!(names(&mut machines.games[0]), ["a red penguin", "dies", "stays"]);
    machines.frames(4 * 60);
    assert_eq!(names(&mut machines.games[2]), ["a red penguin", "stays"]);
}

#[test]
fn a_guest_whose_line_was_down_in_the_lobby_gets_a_seat_again() {
    let (mut machines, invitation) = hosting(Lan::new(CALM, 0), config());
    machines.add_with(config(), |ctx| ctx.join(&invitation, &"patient"));
    machines.frames(30);
    machines.lan.cut(|_| true);
    machines.frames(10 * 60);
    machines.lan.cut(|_| false);
    machines.frames(30);
    assert_eq!(names(&mut machines.games[0]), ["a red penguin", "patient"]);
}

#[test]
fn no_packet_shows_a_greeting_what_is_typed_or_the_code_and_no_recording_has_the_code() {
    let (folder, lan) = (tempfile::tempdir().unwrap(), Lan::new(CALM, 0));
    let heard = overhear(&lan);
    let recorded = |name| for_ticks(config().record(folder.path().join(name)), 200);
    let (mut machines, invitation) = hosting(lan, recorded("host"));
    machines.add_with(recorded("guest"), |ctx| ctx.join(&invitation, &"a guest"));
    machines.frames(30);
    machines.games[0].tap(Key::Enter);
    machines.frames(30);
    machines.games[1].type_text("hello there");
    machines.play_to_the_end();
    assert_eq!(machines.games[0].app().typed[1], "hello there");
    drop(machines);

    let secret = &invitation[invitation.len() - 8..];
    let packets = heard.lock().unwrap().clone();
    assert!(packets.len() > 300);
    for words in ["Tally", "penguin", "a guest", "hello", secret] {
        assert!(!packets.iter().any(|packet| holds(&packet.bytes, words)), "{words}");
    }
    for name in ["host", "guest"] {
        let file = std::fs::read(folder.path().join(name)).unwrap();
        assert!(holds(&file, "a guest") && !holds(&file, secret));
    }
}
