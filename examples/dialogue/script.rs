//! Who says what.

use Part::{Colored, Glint, Name, Plain, Shiver, Shout};
use truetick::prelude::*;

use crate::GOLD;

const GREEN: Color = Color::hex(0x8be79b);
const ICE: Color = Color::hex(0x8fdcff);
const PINK: Color = Color::hex(0xff9ec4);

#[derive(Clone, Copy, PartialEq)]
pub enum Speaker {
    Sprout,
    Star,
}

impl Speaker {
    pub fn color(self) -> Color {
        if self == Self::Sprout { GREEN } else { GOLD }
    }

    pub fn place(self) -> Vec2 {
        if self == Self::Sprout { vec2(400.0, 676.0) } else { vec2(760.0, 545.0) }
    }
}

#[derive(Clone, Copy)]
pub enum Part {
    Plain(&'static str),
    Colored(&'static str, Color),
    /// Large, and it waves.
    Shout(&'static str, Color),
    Shiver(&'static str, Color),
    /// What the player typed.
    Name,
    Glint,
}

pub struct Page {
    pub speaker: Speaker,
    /// One of the speaker's clips.
    pub mood: &'static str,
    pub parts: &'static [Part],
    pub asks_for_name: bool,
}

pub const PAGES: [Page; 4] = [
    Page {
        speaker: Speaker::Sprout,
        mood: "amazed",
        parts: &[
            Shout("Oh! ", GREEN),
            Plain("A real "),
            Glint,
            Colored("star", GOLD),
            Glint,
            Plain(", right here in our "),
            Colored("lake", ICE),
            Plain("! Are you hurt? What do they call you, up there?"),
        ],
        asks_for_name: false,
    },
    Page {
        speaker: Speaker::Star,
        mood: "sad",
        parts: &[
            Plain("The water is "),
            Shiver("s-s-so cold", ICE),
            Plain(", and I fell so far that I lost my "),
            Glint,
            Colored("shine", GOLD),
            Plain(" and my "),
            Colored("name", PINK),
            Plain(" on the way. Will you give me a new one?"),
        ],
        asks_for_name: true,
    },
    Page {
        speaker: Speaker::Star,
        mood: "beam",
        parts: &[
            Name,
            Plain("! Yes, that is me! I feel "),
            Colored("warm", PINK),
            Plain(" again, to the tips of all five points. "),
            Glint,
        ],
        asks_for_name: false,
    },
    Page {
        speaker: Speaker::Sprout,
        mood: "cheer",
        parts: &[
            Plain("Then fly home, "),
            Name,
            Plain(", and wish them all good night from me: "),
            Colored("bonne nuit", ICE),
            Plain(", "),
            Colored("καληνύχτα", PINK),
            Plain(", "),
            Colored("добраніч", GREEN),
            Plain("!"),
        ],
        asks_for_name: false,
    },
];
