//! Packets that are damaged, forged or sent again.

use std::net::SocketAddr;

use truetick::prelude::*;

use crate::game::{config, fidget};
use crate::machines::{hosting, joining, together};
use crate::relay::{Relay, Weather, free_address, socket};

const CALM: Weather = Weather { delay: 3, jitter: 3, loss: 0.0 };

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

/// For each of three machines: the taps that it made and saw, its sum, and whether it lost anybody.
fn play(host: SocketAddr, relay: &Relay, ticks: u64) -> [Result<(u32, u32, u64, bool), Error>; 3] {
    let flags = ["--ticks", &ticks.to_string()];
    let guest = || joining(config(), relay.address, &flags);
    together([hosting(config().players(3), host, &flags), guest(), guest()], |game, place| {
        let (rng, mut taps) = (&mut Rng::new(place as u64), 0);
        while !game.has_quit() {
            taps += u32::from(game.ticks() + 50 < ticks && fidget(game, rng));
            game.step(1)?;
        }
        Ok((taps, game.app().taps.iter().sum(), game.app().sum, game.app().lost_at != [None; 4]))
    })
}

#[test]
fn damaged_packets_old_ones_and_any_from_a_stranger_change_nothing() {
    let (host, stranger, mut old) = (free_address(), socket(), Vec::<Vec<u8>>::new());
    let relay = Relay::meddling(host, CALM, move |rng, bytes, to| {
        old.push(bytes.to_vec());
        let noise: Vec<u8> = (0..rng.range(0..200)).map(|_| rng.u32() as u8).collect();
        for bytes in [bytes, &forged(rng, bytes), &noise] {
            stranger.send_to(bytes, to).unwrap();
        }
        // An old packet may be of another guest, or have gone the other way.
        let again = rng.choose(&old).unwrap().clone();
        vec![damaged(rng, bytes), bytes.to_vec(), again, noise]
    });
    let ends = play(host, &relay, 1500).map(Result::unwrap);
    let tapped = ends.iter().map(|end| end.0).sum();
    assert!(tapped > 300 && ends.iter().all(|end| (end.1, end.2, end.3) == (tapped, ends[0].2, false)), "{ends:?}");
}

/// Whoever can forge a CRC and has the key can spoil a match. `TRUETICK_FUZZ_SECS` keeps it going for that long.
#[test]
fn a_forged_packet_never_panics_or_hangs_a_match() {
    let secs = std::env::var("TRUETICK_FUZZ_SECS").map_or(0, |secs| secs.parse().unwrap());
    let (started, mut spoiled) = (std::time::Instant::now(), 0);
    for _ in (0..).take_while(|&round| round < 4 || started.elapsed().as_secs() < secs) {
        let (host, mut count) = (free_address(), 0);
        let relay = Relay::meddling(host, CALM, move |rng, bytes, _| {
            count += 1;
            // For a while only, and not before the match has begun, so that it has an end.
            let forgeries = if (200..500).contains(&count) { 5 } else { 0 };
            (0..forgeries).map(|_| forged(rng, bytes)).chain([bytes.to_vec()]).collect()
        });
        for end in play(host, &relay, 600) {
            spoiled += u32::from(!matches!(end, Ok((.., false))));
            assert!(
                matches!(end, Ok(_) | Err(Error::Desync { .. } | Error::Network { .. } | Error::App { .. })),
                "{end:?}"
            );
        }
    }
    assert!(spoiled > 0, "no forgery got through");
}
