//! Packets that are damaged, forged or sent again.

use truetick::prelude::*;

use crate::lan::{CALM, Lan, Packet, Weather};
use crate::machines::{HOST, Machines, for_ticks, playing};
use crate::tally::{Tally, config, fidget};

fn three_machines(ticks: u64) -> Machines {
    playing(Weather { delay: 3, jitter: 3, loss: 0.0 }, [(); 3].map(|()| for_ticks(config(), ticks)))
}

fn damaged(rng: &mut Rng, bytes: &[u8]) -> Vec<u8> {
    let mut bytes = bytes.to_vec();
    for _ in 0..rng.range(1..4) {
        let at = rng.range(0..bytes.len());
        match rng.range(0..6) {
            0 => bytes.truncate(at + 1),
            1 => bytes.insert(at, rng.u32() as u8),
            2 => bytes[at] = *rng.choose(&[0, 1, 0x7f, 0xfb, 0xfc, 0xfd, 0xff]).unwrap(),
            3 => bytes[at] = bytes[at].wrapping_add(2),
            _ => bytes[at] ^= 1 << rng.range(0..8),
        }
    }
    bytes
}

/// Damaged, but with the CRC that a packet of the handshake would have.
fn forged(rng: &mut Rng, bytes: &[u8]) -> Vec<u8> {
    let mut bytes = damaged(rng, &bytes[..bytes.len() - 4]);
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    bytes
}

/// The packet itself among noise, damaged and forged copies, and old packets, from its sender and from a stranger.
pub fn meddler() -> impl FnMut(&mut Rng, Packet) -> Vec<Packet> + Send {
    let mut old = Vec::new();
    move |rng, packet| {
        old.push(packet.bytes.clone());
        let noise: Vec<u8> = (0..rng.range(0..200)).map(|_| rng.u32() as u8).collect();
        // An old packet may be of another guest, or have gone the other way.
        let mut all = vec![damaged(rng, &packet.bytes), rng.choose(&old).unwrap().clone(), noise, packet.bytes.clone()];
        // Whoever is on the path can spoil a handshake, as by cutting the wire.
        if packet.bytes.starts_with(b"TTCK") {
            return all.into_iter().map(|bytes| Packet { bytes, ..packet }).collect();
        }
        all.insert(0, forged(rng, &packet.bytes));
        let stranger = "127.0.0.66:666".parse().unwrap();
        let from_both =
            |bytes: Vec<u8>| [stranger, packet.from].map(|from| Packet { from, to: packet.to, bytes: bytes.clone() });
        all.into_iter().flat_map(from_both).collect()
    }
}

/// Plays until every machine has left the match, and gives the number of taps.
fn play(machines: &mut Machines, ticks: u64) -> u32 {
    let (dice, mut taps) = (&mut Rng::new(0), 0);
    machines.until(|games| {
        for game in games.iter_mut().filter(|game| game.ticks() + 50 < ticks) {
            taps += u32::from(fidget(game, dice));
        }
        games.iter().all(|game| game.has_quit() || !game.app().is_networked)
    });
    taps
}

#[test]
fn forged_damaged_and_old_packets_change_nothing() {
    let mut machines = three_machines(1500);
    machines.lan.meddle(meddler());
    let tapped = play(&mut machines, 1500);
    assert!(tapped > 300);
    for app in machines.games.iter().map(Headless::app) {
        assert_eq!((app.taps.iter().sum(), app.sum, app.lost_at), (tapped, machines.games[0].app().sum, [None; 4]));
    }
}

#[test]
fn old_packets_do_not_keep_a_dead_player_in_the_match() {
    let mut machines = three_machines(1000);
    let mut last_words = None;
    machines.lan.meddle(move |_, packet| {
        if packet.from.port() == 2 {
            last_words = Some(packet.clone());
        }
        last_words.clone().into_iter().chain([packet]).collect()
    });
    machines.frames(30);
    machines.crash(2);
    machines.frames(6 * 60);
    assert!(machines.games[0].app().lost_at[2].is_some());
}

/// `TRUETICK_FUZZ_SECS` keeps it going for that long.
#[test]
fn a_forged_handshake_never_panics_or_hangs_and_seats_no_wrong_code() {
    let setting = |name| std::env::var(name).map_or(0, |number| number.parse::<u64>().unwrap());
    let (first, secs) = (setting("TRUETICK_FUZZ_SEED"), setting("TRUETICK_FUZZ_SECS"));
    let (started, mut seated) = (std::time::Instant::now(), 0);
    for seed in (first..).take_while(|seed| seed - first < 60 || started.elapsed().as_secs() < secs) {
        let mut machines = Machines::<Tally>::new(Lan::new(CALM, seed), []);
        machines.lan.meddle(|rng, packet| {
            let forgery = rng.chance(0.3).then(|| Packet { bytes: forged(rng, &packet.bytes), ..packet });
            forgery.into_iter().chain([packet]).collect()
        });
        machines.add_with(config(), |ctx| ctx.host(format!("{HOST}/ROOM11111111"), 2, &()));
        for code in ["ROOM11111112", "ROOM11111111"] {
            machines.add_with(config(), |ctx| ctx.join(format!("{HOST}/{code}"), &()));
        }
        machines.until(|games| games[1..].iter().all(|game| game.app().is_networked || game.app().error.is_some()));
        assert!(!machines.games[1].app().is_networked, "seed {seed}");
        seated += u32::from(machines.games[2].app().is_networked);
    }
    assert!(seated > 0);
}
