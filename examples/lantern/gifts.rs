//! What embers buy: each time the lantern fills, the player picks one of three gifts.

use serde::{Deserialize, Serialize};
use truetick::prelude::*;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Gift {
    Stride,
    Burst,
    Trail,
    Firefly,
    Wick,
    Magnet,
    Heart,
}

pub struct Card {
    /// A tag in things.aseprite.
    pub icon: &'static str,
    pub name: &'static str,
    pub effect: &'static str,
}

impl Gift {
    pub const ALL: [Self; 7] =
        [Self::Stride, Self::Burst, Self::Trail, Self::Firefly, Self::Wick, Self::Magnet, Self::Heart];

    pub fn offer(rng: &mut Rng) -> [Self; 3] {
        let mut all = Self::ALL;
        rng.shuffle(&mut all);
        [all[0], all[1], all[2]]
    }

    pub fn card(self) -> Card {
        let (icon, name, effect) = match self {
            Self::Stride => ("stride", "Comet", "A longer and wider dash"),
            Self::Burst => ("burst", "Sunburst", "A dash that hits ends in a blast"),
            Self::Trail => ("flame", "Wildfire", "Your dash leaves flames behind"),
            Self::Firefly => ("firefly", "Firefly", "A friend circles you and stings"),
            Self::Wick => ("wick", "Quick wick", "Dash and flare recharge sooner"),
            Self::Magnet => ("magnet", "Lodestone", "Draw embers from afar. Combos last"),
            Self::Heart => ("heart", "Warmth", "Win back all your hearts"),
        };
        Card { icon, name, effect }
    }
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Gifts {
    pub embers: u32,
    levels: [u32; Gift::ALL.len()],
}

impl Gifts {
    /// How often it has been picked.
    pub fn level(&self, gift: Gift) -> f32 {
        self.levels[gift as usize] as f32
    }

    /// The embers that the next gift costs.
    pub fn price(&self) -> u32 {
        15 + 24 * self.levels.iter().sum::<u32>()
    }

    pub fn is_due(&self) -> bool {
        self.embers >= self.price()
    }

    pub fn buy(&mut self, gift: Gift) {
        self.embers = self.embers.saturating_sub(self.price());
        self.levels[gift as usize] += 1;
    }

    /// The seconds from a dash that misses to the next one.
    pub fn recharge_time(&self) -> f32 {
        0.9 / (1.0 + 0.3 * self.level(Gift::Wick))
    }
}
