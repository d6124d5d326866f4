//! The records that state their length: all that came with version 2 or later.

use glam::Vec2;

use super::{Decoder, Fault, Position, RunRecord};
use crate::input::{Change, Offset, PLAYERS, PadKind};
use crate::limits;
use crate::replay::record::{self, Greetings, SaveNames, StoredSave, TickEvent, TickInput};

impl<'a> Decoder<'a, '_> {
    /// Reads a record that states its length. Fields past those that are known are skipped.
    ///
    /// Changes of input are those of `player`, whom a record can change.
    pub(super) fn sized(
        &mut self,
        kind: u8,
        input: &mut TickInput,
        player: &mut usize,
    ) -> Result<Option<RunRecord<'a>>, Fault> {
        if self.version == 1 {
            return Err(Fault::Bad(format!("no record starts with {kind:#04x}")));
        }
        let length = self.number()?;
        let mut position = Position::default();
        let mut fields = Decoder { version: self.version, stream: self.bytes(length)?, position: &mut position };
        fields.fields_of(kind, input, player).map_err(|fault| match fault {
            Fault::Torn => Fault::Bad(format!("the record {kind:#04x} is shorter than its fields")),
            bad => bad,
        })
    }

    fn fields_of(
        &mut self,
        kind: u8,
        input: &mut TickInput,
        player: &mut usize,
    ) -> Result<Option<RunRecord<'a>>, Fault> {
        match kind {
            record::FOCUS => input.changes_of(*player).push(Change::Focus(self.flag()?)),
            record::FULLSCREEN => input.changes_of(*player).push(Change::Fullscreen(self.flag()?)),
            record::PAD_KIND => {
                input
                    .changes_of(*player)
                    .push(Change::PadKind { pad: self.byte()?, kind: PadKind::from_number(self.byte()?) });
            }
            record::LAST_PAD => input.changes_of(*player).push(Change::LastPad(self.byte()?.checked_sub(1))),
            record::VISIBLE => input.changes_of(*player).push(Change::Visible(self.area()?)),
            record::SAFE => input.changes_of(*player).push(Change::Safe(self.area()?)),
            record::TOUCH => {
                let (finger, is_down) = (self.byte()?, self.flag()?);
                let place = if is_down { Some(self.point()?) } else { None };
                input.changes_of(*player).push(Change::Touch { finger, place });
            }
            record::LOADED => input.events.push(TickEvent::Loaded(self.number()?)),
            record::SAVE_WRITTEN => {
                let name = self.text()?.to_owned();
                let error = if self.flag()? { Some(self.text()?.to_owned()) } else { None };
                input.events.push(TickEvent::SaveWritten { name, error });
            }
            record::SAVE_READ => return Ok(Some(RunRecord::Save { name: self.text()?, save: self.stored_save()? })),
            record::SAVE_NAMES => return Ok(Some(RunRecord::SaveNames(self.save_names()?))),
            record::MATCH => return Ok(Some(RunRecord::Match(self.greetings()?))),
            record::PLAYER => *player = self.player()?,
            record::PLAYER_LOST => input.events.push(TickEvent::PlayerLost(self.player()?)),
            record::PLAYER_BACK => input.events.push(TickEvent::PlayerBack(self.player()?)),
            record::MAIL => {
                let (player, length) = (self.player()?, self.number()?);
                input.events.push(TickEvent::Mail { player, bytes: self.bytes(length)?.into() });
            }
            record::CRASH => return Ok(Some(RunRecord::Crash { tick: self.number()?, message: self.text()? })),
            record::IDENTITY => return Ok(Some(RunRecord::Identity { id: self.text()?, version: self.text()? })),
            record::STAMP => self.stamp(input.changes_of(*player).last_mut())?,
            record::EARLIER => {
                let (tick, player, kind) = (self.number()?, self.player()?, self.byte()?);
                let mut change = self.change(kind)?;
                if self.stream[self.position.at..].starts_with(&[record::STAMP, size_of::<Offset>() as u8]) {
                    self.bytes(2)?;
                    self.stamp(change.as_mut())?;
                }
                return Ok(Some(change.map_or(RunRecord::Unknown, |change| RunRecord::Earlier {
                    tick,
                    player,
                    change,
                })));
            }
            _ => return Ok(Some(RunRecord::Unknown)),
        }
        Ok(None)
    }

    fn area(&mut self) -> Result<Option<[Vec2; 2]>, Fault> {
        Ok(if self.flag()? { Some([self.point()?, self.point()?]) } else { None })
    }

    fn stamp(&mut self, change: Option<&mut Change>) -> Result<(), Fault> {
        let Some(Change::Button { offset, .. }) = change else {
            return Err(Fault::Bad("a time follows no button".into()));
        };
        *offset = Offset(i32::from_le_bytes(self.array()?));
        Ok(())
    }

    fn player(&mut self) -> Result<usize, Fault> {
        let player = self.number()?;
        if player < PLAYERS { Ok(player) } else { Err(Fault::Bad(format!("a match has no player {player}"))) }
    }

    fn greetings(&mut self) -> Result<Greetings, Fault> {
        let players: usize = self.number()?;
        if !(2..=PLAYERS).contains(&players) {
            return Err(Fault::Bad(format!("a match cannot have {players} players")));
        }
        (0..players).map(|_| Ok(Some(self.text()?.to_owned()).filter(|json| !json.is_empty()))).collect()
    }

    fn stored_save(&mut self) -> Result<StoredSave, Fault> {
        Ok(match self.byte()? {
            record::SAVE_ABSENT => StoredSave::Absent,
            record::SAVE_FOUND => StoredSave::Found { json: self.text()?.into(), is_fallback: false },
            record::SAVE_FALLBACK => StoredSave::Found { json: self.text()?.into(), is_fallback: true },
            record::SAVE_DAMAGED => StoredSave::Damaged { place: self.text()?.into(), cause: self.text()?.into() },
            record::SAVE_UNREADABLE => StoredSave::Unreadable { cause: self.text()?.into() },
            other => return Err(Fault::Bad(format!("a save is in the unknown state {other}"))),
        })
    }

    fn save_names(&mut self) -> Result<SaveNames, Fault> {
        if self.flag()? {
            return Ok(Err(self.text()?.to_owned()));
        }
        let count = self.number()?;
        limits::SAVES.check(count).map_err(Fault::Bad)?;
        (0..count).map(|_| Ok(self.text()?.to_owned())).collect::<Result<_, _>>().map(Ok)
    }
}
