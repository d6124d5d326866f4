//! Turns records back into a run.

mod sized;

use glam::{Vec2, vec2};

use super::record::{self, Fingerprint, Greetings, SaveNames, Setup, StoredSave, TickInput};
use crate::identity::Identity;
use crate::input::Change;
use crate::limits;

pub(super) enum Fault {
    /// The stream stops inside a record.
    Torn,
    Bad(String),
}

/// A place in a stream, between two ticks.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Position {
    at: usize,
    /// How many ticks have been read.
    pub(super) ticks: u64,
    /// The ticks that are left in the current run.
    left: u8,
    checked: bool,
    /// The record that marks a clean end has been passed.
    pub(super) ended: bool,
}

/// What is known of a tick besides its input.
#[derive(Clone, Copy, Debug)]
pub(crate) struct RecordedTick {
    /// `None` if the game gave no checksum, or the tick never ended.
    pub(crate) fingerprint: Option<Fingerprint>,
}

/// A record that belongs to the whole run, and not to one tick.
pub(super) enum RunRecord<'a> {
    Asset {
        path: &'a str,
        crc: u32,
    },
    Save {
        name: &'a str,
        save: StoredSave,
    },
    SaveNames(SaveNames),
    Match(Greetings),
    /// Each is empty if the game has not set it.
    Identity {
        id: &'a str,
        version: &'a str,
    },
    /// A change that logic asked about only after its tick.
    Earlier {
        tick: u64,
        player: usize,
        change: Change,
    },
    Crash {
        tick: u64,
        message: &'a str,
    },
    /// From a newer truetick.
    Unknown,
}

pub(super) struct Decoder<'a, 'p> {
    pub(super) version: u16,
    pub(super) stream: &'a [u8],
    pub(super) position: &'p mut Position,
}

impl<'a> Decoder<'a, '_> {
    pub(super) fn setup(&mut self) -> Result<Setup, Fault> {
        let (title, seed) = (self.text()?.to_owned(), self.number()?);
        let (size, tick_rate) = ((self.number()?, self.number()?), self.number()?);
        let count: u64 = self.number()?;
        limits::RECORDED_OPTIONS.check(count).map_err(Fault::Bad)?;
        let options = (0..count).map(|_| Ok((self.text()?.to_owned(), self.text()?.to_owned())));
        Ok(Setup {
            game: Identity::of_title(title),
            seed,
            size,
            tick_rate,
            options: options.collect::<Result<_, _>>()?,
        })
    }

    /// Reads the next tick's input into `input`, and reports the other records on the way. `None` past the last tick.
    pub(super) fn tick(
        &mut self,
        input: &mut TickInput,
        mut report: impl FnMut(RunRecord<'a>) -> Result<(), Fault>,
    ) -> Result<Option<RecordedTick>, Fault> {
        input.clear();
        let (mut begun, mut player) = (false, 0);
        while self.position.left == 0 {
            if self.position.at == self.stream.len() {
                return Ok(begun.then_some(RecordedTick { fingerprint: None }));
            }
            if self.position.ended {
                return Err(Fault::Bad("it goes on past its end".into()));
            }
            match self.byte()? {
                kind @ ..record::BUTTON_UP if kind & record::LONGEST_RUN > 0 => {
                    self.position.left = kind & record::LONGEST_RUN;
                    self.position.checked = kind >= record::CHECKED_TICKS;
                }
                record::ASSET => {
                    report(RunRecord::Asset { path: self.text()?, crc: u32::from_le_bytes(self.array()?) })?
                }
                record::BEGUN => begun = true,
                record::END => self.position.ended = true,
                kind => match self.change(kind)? {
                    Some(change) => input.changes_of(player).push(change),
                    None => self.sized(kind, input, &mut player)?.map_or(Ok(()), &mut report)?,
                },
            }
            limits::RECORDED_CHANGES.check(input.len() as u64).map_err(Fault::Bad)?;
        }
        self.position.left -= 1;
        let fingerprint = if self.position.checked { Some(Fingerprint(self.array()?)) } else { None };
        Ok(Some(RecordedTick { fingerprint }))
    }

    /// `None` if `kind` is not a change of input without a length.
    fn change(&mut self, kind: u8) -> Result<Option<Change>, Fault> {
        Ok(Some(match kind {
            record::BUTTON_UP | record::BUTTON_DOWN => Change::button(self.number()?, kind == record::BUTTON_DOWN),
            record::CURSOR => Change::Cursor(Some(self.point()?)),
            record::CURSOR_LEFT => Change::Cursor(None),
            record::WHEEL => Change::Wheel(self.point()?),
            record::TEXT => {
                let letter = char::from_u32(self.number()?);
                Change::Text(letter.ok_or_else(|| Fault::Bad("what was typed is not a character".into()))?)
            }
            record::ASCII.. => Change::Text(char::from(kind - record::ASCII)),
            record::AXIS => {
                Change::Axis { pad: self.byte()?, axis: self.byte()?, value: i16::from_le_bytes(self.array()?) }
            }
            record::PAD_GONE | record::PAD_CONNECTED => {
                Change::Pad { pad: self.byte()?, connected: kind == record::PAD_CONNECTED }
            }
            record::CLOSE_REQUEST => Change::CloseRequest,
            _ => return Ok(None),
        }))
    }

    fn flag(&mut self) -> Result<bool, Fault> {
        Ok(self.byte()? != 0)
    }

    fn bytes(&mut self, count: usize) -> Result<&'a [u8], Fault> {
        let bytes = self.stream[self.position.at..].get(..count).ok_or(Fault::Torn)?;
        self.position.at += count;
        Ok(bytes)
    }

    fn array<const N: usize>(&mut self) -> Result<[u8; N], Fault> {
        self.bytes(N)?.try_into().map_err(|_| Fault::Torn)
    }

    fn byte(&mut self) -> Result<u8, Fault> {
        self.array().map(|[byte]| byte)
    }

    /// Unsigned LEB128.
    fn number<T: TryFrom<u128>>(&mut self) -> Result<T, Fault> {
        let too_large = || Fault::Bad("a number is too large".into());
        let mut number = 0;
        for shift in (0..u64::BITS).step_by(7) {
            let byte = self.byte()?;
            number |= u128::from(byte & 0x7f) << shift;
            if byte < 0x80 {
                return T::try_from(number).map_err(|_| too_large());
            }
        }
        Err(too_large())
    }

    fn text(&mut self) -> Result<&'a str, Fault> {
        let length = self.number()?;
        str::from_utf8(self.bytes(length)?).map_err(|_| Fault::Bad("a name is not UTF-8".into()))
    }

    fn point(&mut self) -> Result<Vec2, Fault> {
        let point = vec2(f32::from_le_bytes(self.array()?), f32::from_le_bytes(self.array()?));
        if point.is_finite() { Ok(point) } else { Err(Fault::Bad(format!("the mouse reports {point}"))) }
    }
}
