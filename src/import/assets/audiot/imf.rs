//! A song in id's music format, IMF: writes to the OPL2, each followed by a delay.
//!
//! A chunk has the number of bytes of those, the writes, and a footer that names the song. Later ports
//! also take a chunk that is nothing but writes, of which the first is zeros ("type 0").

use super::{CUT_SHORT, Damaged};
use crate::adlib::{Command, TICKS_PER_SECOND};
use crate::import::assets::sounds::RegisterLog;

/// Delays count these.
const STEPS_PER_SECOND: u64 = 700;
const TICKS_PER_STEP: u64 = TICKS_PER_SECOND as u64 / STEPS_PER_SECOND;

/// A length of zero and a footer. The shareware has that for each song that it leaves out.
const EMPTY_CHUNK_BYTES: usize = 88;

/// The shareware's longest songs have 19 KB and last two minutes.
const MAX_SONG_BYTES: usize = 1 << 20;
const MAX_SONG_SECONDS: u64 = 3600;

/// Each is a register, its value, and a delay in two bytes.
pub(super) struct Imf<'a>(&'a [[u8; 4]]);

fn delay(&[.., low, high]: &[u8; 4]) -> u64 {
    u16::from_le_bytes([low, high]).into()
}

impl<'a> Imf<'a> {
    /// There is none in a chunk that only holds a place.
    pub fn read(chunk: &'a [u8]) -> Result<Option<Self>, Damaged> {
        let Some((&length, rest)) = chunk.split_first_chunk() else { return Ok(None) };
        let writes = match u16::from_le_bytes(length) {
            0 if chunk.len() <= EMPTY_CHUNK_BYTES => return Ok(None),
            0 if chunk.len() > MAX_SONG_BYTES => return Err(Damaged("is over 1 MiB")),
            0 => chunk,
            length => rest.get(..length.into()).ok_or(CUT_SHORT)?,
        };
        let writes = writes.as_chunks().0;
        match writes.iter().map(delay).sum::<u64>() > MAX_SONG_SECONDS * STEPS_PER_SECOND {
            true => Err(Damaged("lasts over an hour")),
            false => Ok(Some(Self(writes))),
        }
    }

    /// About as many as it takes as commands, before they are compressed.
    pub fn bytes(&self) -> usize {
        let ticks = TICKS_PER_STEP * self.0.iter().map(delay).sum::<u64>();
        size_of_val(self.0)
            + size_of::<Command>() * (ticks / u64::from(Command::LONGEST_WAIT)) as usize
    }

    /// As in the original, the song begins again a step after its last write, whatever that one's delay.
    pub fn to_commands(&self) -> Vec<Command> {
        let (mut log, mut steps, mut next_delay) = (RegisterLog::new(), 0, 0);
        for write @ &[register, value, ..] in self.0 {
            steps += std::mem::replace(&mut next_delay, delay(write));
            log.wait_until(steps * TICKS_PER_STEP);
            log.write(register, value);
        }
        log.wait_until((steps + 1) * TICKS_PER_STEP);
        log.finish().expect("a song within our limits is within the log's")
    }
}
