//! Turns a run into records.

use glam::Vec2;

use super::record::{self, Fingerprint, Greetings, SaveNames, Setup, StoredSave, TickEvent, TickInput};
use crate::input::{Change, Offset};

/// The records that have not been written yet.
#[derive(Default)]
pub(super) struct Encoder {
    bytes: Vec<u8>,
    /// Where the last record starts, if it is a run of ticks that can grow.
    run: Option<usize>,
    /// A tick has begun, and the stream does not say so yet.
    begun: bool,
    /// Whose changes were last written in this tick.
    player: usize,
}

impl Encoder {
    pub(super) fn new(setup: &Setup) -> Self {
        let mut encoder = Self::default();
        encoder.text(&setup.game.title);
        encoder.number(setup.seed);
        for number in [setup.size.0, setup.size.1, setup.tick_rate] {
            encoder.number(number.into());
        }
        encoder.number(setup.options.len() as u64);
        for (name, value) in &setup.options {
            encoder.text(name);
            encoder.text(value);
        }
        if setup.game.id.is_some() || setup.game.version.is_some() {
            let texts = [&setup.game.id, &setup.game.version].map(|text| text.as_deref().unwrap_or_default());
            encoder.sized(record::IDENTITY, |fields| texts.into_iter().for_each(|text| fields.text(text)));
        }
        encoder
    }

    pub(super) fn len(&self) -> usize {
        self.bytes.len()
    }

    pub(super) fn begin_tick(&mut self, input: &TickInput) {
        self.player = 0;
        for (player, changes) in std::iter::once(&input.changes).chain(&input.guests).enumerate() {
            for &change in changes.iter() {
                self.add(player, change);
            }
        }
        for event in &input.events {
            self.event(event);
        }
        self.begun = true;
    }

    pub(super) fn end_tick(&mut self, fingerprint: Option<Fingerprint>) {
        let kind = if fingerprint.is_some() { record::CHECKED_TICKS } else { record::PLAIN_TICKS };
        match self.run {
            Some(at) if (kind..kind + record::LONGEST_RUN).contains(&self.bytes[at]) => self.bytes[at] += 1,
            _ => {
                self.run = Some(self.bytes.len());
                self.bytes.push(kind + 1);
            }
        }
        self.bytes.extend(fingerprint.into_iter().flat_map(|fingerprint| fingerprint.0));
        self.begun = false;
    }

    /// Adds a change to a `tick` that has passed.
    pub(super) fn earlier(&mut self, tick: u64, player: usize, change: Change) {
        self.sized(record::EARLIER, |fields| {
            fields.number(tick);
            fields.number(player as u64);
            fields.change(change);
        });
    }

    /// Adds a change to the tick that has begun.
    pub(super) fn add(&mut self, player: usize, change: Change) {
        if std::mem::replace(&mut self.player, player) != player {
            self.sized(record::PLAYER, |fields| fields.number(player as u64));
        }
        self.change(change);
    }

    pub(super) fn greetings(&mut self, greetings: &Greetings) {
        self.sized(record::MATCH, |fields| {
            fields.number(greetings.len() as u64);
            for json in greetings.iter() {
                fields.text(json.as_deref().unwrap_or_default());
            }
        });
    }

    pub(super) fn asset(&mut self, path: &str, crc: u32) {
        self.start(record::ASSET).text(path);
        self.bytes.extend(crc.to_le_bytes());
    }

    pub(super) fn save(&mut self, name: &str, save: &StoredSave) {
        let (found, texts): (u8, &[&str]) = match save {
            StoredSave::Absent => (record::SAVE_ABSENT, &[]),
            StoredSave::Found { json, is_fallback: false } => (record::SAVE_FOUND, &[json]),
            StoredSave::Found { json, is_fallback: true } => (record::SAVE_FALLBACK, &[json]),
            StoredSave::Damaged { place, cause } => (record::SAVE_DAMAGED, &[place, cause]),
            StoredSave::Unreadable { cause } => (record::SAVE_UNREADABLE, &[cause]),
        };
        self.sized(record::SAVE_READ, |fields| {
            fields.text(name);
            fields.bytes.push(found);
            for text in texts.iter() {
                fields.text(text);
            }
        });
    }

    pub(super) fn save_names(&mut self, names: &SaveNames) {
        self.sized(record::SAVE_NAMES, |fields| {
            fields.bytes.push(names.is_err().into());
            match names {
                Ok(names) => {
                    fields.number(names.len() as u64);
                    for name in names.iter() {
                        fields.text(name);
                    }
                }
                Err(cause) => fields.text(cause),
            }
        });
    }

    pub(super) fn crash(&mut self, tick: u64, message: &str) {
        self.sized(record::CRASH, |fields| {
            fields.number(tick);
            fields.text(message);
        });
    }

    pub(super) fn end(&mut self) {
        self.admit_begun();
        self.start(record::END);
    }

    /// Moves the records so far into `stream`, including a tick that is still running.
    pub(super) fn drain(&mut self, stream: &mut Vec<u8>) {
        self.admit_begun();
        self.run = None;
        stream.append(&mut self.bytes);
    }

    fn admit_begun(&mut self) {
        if std::mem::take(&mut self.begun) {
            self.start(record::BEGUN);
        }
    }

    fn change(&mut self, change: Change) {
        match change {
            Change::Button { code, down, offset } => {
                self.start(if down { record::BUTTON_DOWN } else { record::BUTTON_UP }).number(code.into());
                if offset != Offset::NONE {
                    self.sized(record::STAMP, |fields| fields.bytes.extend(offset.0.to_le_bytes()));
                }
            }
            Change::Cursor(Some(at)) => self.start(record::CURSOR).point(at),
            Change::Cursor(None) => _ = self.start(record::CURSOR_LEFT),
            Change::Touch { finger, place } => self.sized(record::TOUCH, |fields| {
                fields.bytes.extend([finger, place.is_some().into()]);
                place.into_iter().for_each(|place| fields.point(place));
            }),
            Change::Wheel(notches) => self.start(record::WHEEL).point(notches),
            Change::Text(letter) if letter.is_ascii() => _ = self.start(record::ASCII + letter as u8),
            Change::Text(letter) => self.start(record::TEXT).number(letter.into()),
            Change::Axis { pad, axis, value } => {
                self.start(record::AXIS).bytes.extend([[pad, axis], value.to_le_bytes()].as_flattened());
            }
            Change::Pad { pad, connected: true } => self.start(record::PAD_CONNECTED).bytes.push(pad),
            Change::Pad { pad, connected: false } => self.start(record::PAD_GONE).bytes.push(pad),
            Change::PadKind { pad, kind } => {
                self.sized(record::PAD_KIND, |fields| fields.bytes.extend([pad, kind as u8]))
            }
            Change::LastPad(pad) => {
                self.sized(record::LAST_PAD, |fields| fields.bytes.push(pad.map_or(0, |pad| pad + 1)))
            }
            Change::Visible(corners) => self.area(record::VISIBLE, corners),
            Change::Safe(corners) => self.area(record::SAFE, corners),
            Change::CloseRequest => _ = self.start(record::CLOSE_REQUEST),
            Change::Focus(has_focus) => self.sized(record::FOCUS, |fields| fields.bytes.push(has_focus.into())),
            Change::Fullscreen(is_on) => self.sized(record::FULLSCREEN, |fields| fields.bytes.push(is_on.into())),
        }
    }

    fn area(&mut self, kind: u8, corners: Option<[Vec2; 2]>) {
        self.sized(kind, |fields| {
            fields.bytes.push(corners.is_some().into());
            corners.into_iter().flatten().for_each(|corner| fields.point(corner));
        });
    }

    fn event(&mut self, event: &TickEvent) {
        match event {
            TickEvent::Loaded(id) => self.sized(record::LOADED, |fields| fields.number(*id)),
            TickEvent::SaveWritten { name, error } => self.sized(record::SAVE_WRITTEN, |fields| {
                fields.text(name);
                fields.bytes.push(error.is_some().into());
                if let Some(cause) = &error {
                    fields.text(cause);
                }
            }),
            TickEvent::PlayerLost(player) => self.sized(record::PLAYER_LOST, |fields| fields.number(*player as u64)),
            TickEvent::PlayerBack(player) => self.sized(record::PLAYER_BACK, |fields| fields.number(*player as u64)),
            TickEvent::Mail { player, bytes } => self.sized(record::MAIL, |fields| {
                fields.number(*player as u64);
                fields.number(bytes.len() as u64);
                fields.bytes.extend(bytes);
            }),
            TickEvent::Reloaded(_) => {}
        }
    }

    /// A record that states its length, so that a reader that does not know it can skip it.
    fn sized(&mut self, kind: u8, write: impl FnOnce(&mut Self)) {
        let mut fields = Self::default();
        write(&mut fields);
        self.start(kind).number(fields.bytes.len() as u64);
        self.bytes.append(&mut fields.bytes);
    }

    fn start(&mut self, kind: u8) -> &mut Self {
        self.run = None;
        self.bytes.push(kind);
        self
    }

    /// Unsigned LEB128.
    fn number(&mut self, mut number: u64) {
        while number >= 0x80 {
            self.bytes.push(number as u8 | 0x80);
            number >>= 7;
        }
        self.bytes.push(number as u8);
    }

    fn text(&mut self, text: &str) {
        self.number(text.len() as u64);
        self.bytes.extend(text.bytes());
    }

    fn point(&mut self, point: Vec2) {
        self.bytes.extend(point.to_array().map(f32::to_le_bytes).as_flattened());
    }
}
