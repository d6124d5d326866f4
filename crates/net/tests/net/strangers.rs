//! Packets that are damaged, forged or sent again.

use truetick::prelude::*;

use crate::lan::{Packet, Weather};
use crate::machines::{Machines, for_ticks, playing};
use crate::tally::{config, fidget};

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

/// Damaged, but with a CRC that fits.
fn forged(rng: &mut Rng, bytes: &[u8]) -> Vec<u8> {
    let mut bytes = damaged(rng, &bytes[..bytes.len() - 4]);
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    bytes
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
fn damaged_packets_old_ones_and_any_from_a_stranger_change_nothing() {
    let (mut machines, mut old) = (three_machines(1500), Vec::new());
    machines.lan.meddle(move |rng, packet| {
        old.push(packet.bytes.clone());
        let noise: Vec<u8> = (0..rng.range(0..200)).map(|_| rng.u32() as u8).collect();
        let from_stranger = [packet.bytes.clone(), forged(rng, &packet.bytes), noise.clone()].map(|bytes| Packet {
            from: "127.0.0.1:666".parse().unwrap(),
            bytes,
            ..packet
        });
        // An old packet may be of another guest, or have gone the other way.
        let from_peer = [damaged(rng, &packet.bytes), packet.bytes.clone(), rng.choose(&old).unwrap().clone(), noise];
        from_stranger.into_iter().chain(from_peer.map(|bytes| Packet { bytes, ..packet })).collect()
    });
    let tapped = play(&mut machines, 1500);
    assert!(tapped > 300);
    for app in machines.games.iter().map(Headless::app) {
        assert_eq!((app.taps.iter().sum(), app.sum, app.lost_at), (tapped, machines.games[0].app().sum, [None; 4]));
    }
}

/// Whoever can forge a CRC and has the key can spoil a match. `TRUETICK_FUZZ_SECS` keeps it going for that long.
#[test]
fn a_forged_packet_never_panics_or_hangs_a_match() {
    let setting = |name| std::env::var(name).map_or(0, |number| number.parse::<u64>().unwrap());
    let (first, secs) = (setting("TRUETICK_FUZZ_SEED"), setting("TRUETICK_FUZZ_SECS"));
    let (started, mut spoiled) = (std::time::Instant::now(), 0);
    for seed in (first..).take_while(|seed| seed - first < 60 || started.elapsed().as_secs() < secs) {
        let (mut machines, mut dice, mut count) = (three_machines(300), Rng::new(seed), 0);
        machines.lan.meddle(move |_, packet| {
            count += 1;
            // For a while only, so that the match has an end.
            let forgeries =
                (0..if (200..500).contains(&count) { 5 } else { 0 }).map(|_| forged(&mut dice, &packet.bytes));
            forgeries.map(|bytes| Packet { bytes, ..packet }).chain([packet.clone()]).collect()
        });
        play(&mut machines, 300);
        spoiled +=
            u32::from(machines.games.iter().any(|game| game.app().error.is_some() || game.app().lost_at != [None; 4]));
        assert!(machines.errors.iter().flatten().all(|error| matches!(error, Error::App { .. })), "seed {seed}");
    }
    assert!(spoiled > 0, "no forgery got through");
}
