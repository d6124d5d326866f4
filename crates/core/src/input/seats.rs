//! Several players at one machine: which part of its input each of them gets.

use super::button::{ANY_KEY, Buttons, CODES, PADS, pad_codes};
use super::state::Fresh;
use super::{Button, Controls, Input, Key, Origin, Witness};

/// The most players that a game can have.
pub const PLAYERS: usize = PADS;

#[derive(Clone, Debug)]
pub(crate) struct Seats {
    pub(crate) count: usize,
    keys: Vec<PlayerKey>,
}

#[derive(Clone, Copy, Debug)]
struct PlayerKey {
    player: usize,
    pressed: Key,
    seen: Key,
}

impl Default for Seats {
    fn default() -> Self {
        Self { count: 1, keys: Vec::new() }
    }
}

impl Seats {
    /// Replaces that player's keys.
    pub(crate) fn set_keys(&mut self, player: usize, keys: &[(Key, Key)]) {
        self.keys.retain(|key| key.player != player);
        self.keys.extend(keys.iter().map(|&(pressed, seen)| PlayerKey { player, pressed, seen }));
    }

    /// The highest player that has keys.
    pub(crate) fn last_with_keys(&self) -> Option<usize> {
        self.keys.iter().map(|key| key.player).max()
    }

    /// The codes of the keys that stand for others, and of those others. The game has asked about them all.
    pub(crate) fn key_codes(&self) -> Vec<u16> {
        self.keys.iter().flat_map(|key| [key.pressed, key.seen]).map(|key| Button::Key(key).code(0)).collect()
    }

    /// What `player` gets of the machine's input.
    pub(crate) fn share(&self, all: &Input, player: usize) -> Input {
        if player >= self.count {
            return Input::default();
        }
        let mut own = match player {
            0 => *all,
            _ => {
                let origin =
                    all.origin.filter(|origin| origin.notes_interests()).map(|origin| Origin { player, ..origin });
                Input { cursor: None, fingers: Default::default(), fresh: Fresh::default(), origin, ..*all }
            }
        };
        (own.fresh.close_requested, own.fresh.lost_focus) = (all.fresh.close_requested, all.fresh.lost_focus);
        (own.axes, own.connected, own.fresh.plugged) = Default::default();
        own.kinds = std::array::from_fn(|pad| all.kinds[player].filter(|_| pad == 0));
        // Players who share a machine use their devices at the same time.
        let uses_pad = if self.count > 1 { all.connected[player] } else { all.last_pad == Some(0) };
        own.last_pad = uses_pad.then_some(0);
        own.axes[0] = all.axes[player];
        own.connected[0] = all.connected[player];
        own.fresh.plugged[0] = all.fresh.plugged[player];

        // Two keys may stand for one, so presses and releases follow from what is held.
        own.held = self.buttons(all.held, player);
        let held_before = self.buttons(all.held.without(all.fresh.pressed).with(all.fresh.released), player);
        own.fresh.pressed = own.held.without(held_before);
        own.fresh.released = held_before.without(own.held);
        own.stamps.begin_tick(all.stamps.start());
        for (code, offset) in all.stamps.iter() {
            let mut changed = Buttons::default();
            changed.set(code, true);
            self.buttons(changed, player).codes().for_each(|seen| own.stamps.add(seen, offset));
        }
        own.fresh.pressed.set(ANY_KEY, player == 0 && all.fresh.pressed.has(ANY_KEY));
        own
    }

    /// The machine's controls that `witness` has heard logic ask about since the last call.
    pub(crate) fn take_interests(&self, witness: &Witness) -> Controls {
        let mut all = Controls::NONE;
        for player in 0..self.count {
            let asked = witness.take_interests(player);
            all = all | if player == 0 { asked } else { asked.moved_to_pad(player) };
            for key in self.keys.iter().filter(|key| key.player == player && asked.meets(Controls::of(key.seen, 0))) {
                all = all | Controls::of(key.pressed, 0);
            }
        }
        all
    }

    fn buttons(&self, all: Buttons, player: usize) -> Buttons {
        let code = |key: Key| Button::Key(key).code(0);
        let mut own = Buttons::default();
        if player == 0 {
            own = all;
            (pad_codes(0).start..CODES).for_each(|code| own.set(code, false));
            let taken = self.keys.iter().filter(|key| key.player < self.count);
            taken.for_each(|key| own.set(code(key.pressed), false));
        }
        let held = self.keys.iter().filter(|key| key.player == player && all.has(code(key.pressed)));
        held.for_each(|key| own.set(code(key.seen), true));
        pad_codes(player).zip(pad_codes(0)).for_each(|(from, to)| own.set(to, all.has(from)));
        own
    }
}
