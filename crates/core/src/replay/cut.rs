//! Takes the last ticks out of a part of a stream.

use super::blocks::VERSION;
use super::decode::{Decoder, Position, RunRecord};
use super::encode::Encoder;
use super::record::TickInput;

/// The records of `stream`, which starts after `first` ticks, without those of the ticks from `end` on. What holds for
/// the whole run stays.
pub(super) fn before(stream: &[u8], first: u64, end: u64) -> Vec<u8> {
    let (mut records, mut position, mut input) = (Encoder::default(), Position::default(), TickInput::default());
    for index in first.. {
        let tick = Decoder { version: VERSION, stream, position: &mut position }.tick(&mut input, |record| {
            match record {
                RunRecord::Asset { path, crc } => records.asset(path, crc),
                RunRecord::Save { name, save } => records.save(name, &save),
                RunRecord::SaveNames(names) => records.save_names(&names),
                RunRecord::Match(greetings) => records.greetings(&greetings),
                RunRecord::Earlier { tick, player, change } if tick < end => records.earlier(tick, player, change),
                // The game's identity lies before the first tick.
                RunRecord::Earlier { .. } | RunRecord::Identity { .. } => {}
                RunRecord::Crash { .. } | RunRecord::Unknown => {}
            }
            Ok(())
        });
        let Ok(Some(tick)) = tick else { break };
        if index < end {
            records.begin_tick(&input);
            records.end_tick(tick.fingerprint);
        }
    }
    let mut kept = Vec::new();
    records.drain(&mut kept);
    kept
}
