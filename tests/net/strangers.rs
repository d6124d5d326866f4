//! Packets that are damaged, forged or sent again.

use std::net::SocketAddr;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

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
/// `meddle` is also told whether every guest has its seat.
fn play(
    ticks: u64,
    mut meddle: impl FnMut(&mut Rng, &[u8], SocketAddr, bool) -> Vec<Vec<u8>> + Send + 'static,
) -> [Result<(u32, u32, u64, bool), Error>; 3] {
    let (host, has_begun) = (free_address(), Arc::new(AtomicBool::new(false)));
    let seen = Arc::clone(&has_begun);
    let relay = Relay::meddling(host, CALM, move |rng, bytes, to| meddle(rng, bytes, to, seen.load(Ordering::Relaxed)));
    let flags = ["--ticks", &ticks.to_string()];
    let guest = || joining(config(), relay.address, &flags);
    together([hosting(config().players(3), host, &flags), guest(), guest()], |game, place| {
        has_begun.store(true, Ordering::Relaxed);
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
    let (stranger, mut old) = (socket(), Vec::<Vec<u8>>::new());
    let ends = play(1500, move |rng, bytes, to, has_begun| {
        old.push(bytes.to_vec());
        let noise: Vec<u8> = (0..rng.range(0..200)).map(|_| rng.u32() as u8).collect();
        for bytes in [bytes, &forged(rng, bytes), &noise] {
            stranger.send_to(bytes, to).unwrap();
        }
        // An old packet may be of another guest, or have gone the other way. In the lobby that would be a forgery:
        // one guest's knock from the other's address fetches the wrong key.
        let again = if has_begun { rng.choose(&old).unwrap().clone() } else { bytes.to_vec() };
        vec![damaged(rng, bytes), bytes.to_vec(), again, noise]
    });
    let ends = ends.map(Result::unwrap);
    let tapped = ends.iter().map(|end| end.0).sum();
    assert!(tapped > 300 && ends.iter().all(|end| (end.1, end.2, end.3) == (tapped, ends[0].2, false)), "{ends:?}");
}

/// Whoever can forge a CRC and has the key can spoil a match. `TRUETICK_FUZZ_SECS` keeps it going for that long.
#[test]
fn a_forged_packet_never_panics_or_hangs_a_match() {
    let secs = std::env::var("TRUETICK_FUZZ_SECS").map_or(0, |secs| secs.parse().unwrap());
    let (started, mut spoiled) = (std::time::Instant::now(), 0);
    for _ in (0..).take_while(|&round| round < 4 || started.elapsed().as_secs() < secs) {
        let mut count = 0;
        let ends = play(600, move |rng, bytes, _, has_begun| {
            count += u32::from(has_begun);
            // For a while only, and not before the match has begun, so that it has an end.
            let forgeries = if (200..500).contains(&count) { 5 } else { 0 };
            (0..forgeries).map(|_| forged(rng, bytes)).chain([bytes.to_vec()]).collect()
        });
        for end in ends {
            spoiled += u32::from(!matches!(end, Ok((.., false))));
            assert!(
                matches!(end, Ok(_) | Err(Error::Desync { .. } | Error::Network { .. } | Error::App { .. })),
                "{end:?}"
            );
        }
    }
    assert!(spoiled > 0, "no forgery got through");
}
