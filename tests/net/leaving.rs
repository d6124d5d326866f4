//! A machine that leaves a match, and the one that stays.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::sleep;
use std::time::Duration;

use truetick::prelude::*;

use crate::game::config;
use crate::machines::{hosting, joining, together, until};
use crate::relay::{Relay, Weather, free_address};

#[test]
fn the_close_button_leaves_and_the_other_player_is_told_at_once() {
    let address = free_address();
    let [host, _] = together([hosting(config(), address, &[]), joining(config(), address, &[])], |game, place| {
        game.step(30)?;
        if place == 1 {
            game.request_close();
            assert!(game.has_quit());
            return Ok(None);
        }
        until(game, |tally| tally.lost_at[1].is_some())?;
        Ok(game.app().lost_at[1])
    });
    assert!(matches!(host, Ok(Some(20..=34))), "{host:?}");
}

/// The leaver's packets after tick 30 are lost, all but its goodbye. That has its checksums, and none of its input.
/// Gives the tick in which the other machine loses it.
fn leave_with_input_undelivered(leaver: usize) -> Result<Option<u64>, Error> {
    let (address, is_cut) = (free_address(), Arc::new(AtomicBool::new(false)));
    let seen = Arc::clone(&is_cut);
    let relay = Relay::meddling(address, Weather::default(), move |_, bytes, to| {
        let sender = usize::from(to == address);
        if sender == leaver && seen.load(Ordering::Relaxed) { Vec::new() } else { vec![bytes.to_vec()] }
    });
    let is_stayer_ahead = AtomicBool::new(false);
    let ends = together([hosting(config(), address, &[]), joining(config(), relay.address, &[])], |game, place| {
        if place != leaver {
            game.step(45)?;
            is_stayer_ahead.store(true, Ordering::Relaxed);
            game.step(100)?;
            return Ok(game.app().lost_at[leaver]);
        }
        game.step(30)?;
        while !is_stayer_ahead.load(Ordering::Relaxed) {
            game.advance(Duration::ZERO)?;
            sleep(Duration::from_millis(2));
        }
        is_cut.store(true, Ordering::Relaxed);
        game.step(20)?;
        // For the relay to come to those packets.
        sleep(Duration::from_millis(300));
        is_cut.store(false, Ordering::Relaxed);
        game.request_close();
        Ok(None)
    });
    let [host, guest] = ends;
    Ok(host?.or(guest?))
}

#[test]
fn a_host_whose_last_input_never_came_is_lost_and_no_desync() {
    let lost_at = leave_with_input_undelivered(0);
    assert!(matches!(lost_at, Ok(Some(29..=52))), "{lost_at:?}");
}

#[test]
fn a_guest_whose_last_input_never_came_is_lost_and_no_desync() {
    let lost_at = leave_with_input_undelivered(1);
    assert!(matches!(lost_at, Ok(Some(29..=52))), "{lost_at:?}");
}
