//! MIDI and MUS music, played on the OPL2's nine channels.
//!
//! ```text
//! .mid ─▶ smf ─┬▶ Score ─▶ driver ─▶ commands
//! MUS  ─▶ mus ─┘             ▲
//!    GENMIDI, or our own ─▶ Bank
//! ```

mod allocation;
mod bank;
mod channel;
mod driver;
mod format;
mod genmidi;
mod loudness;
mod mus;
mod own_bank;
mod score;
mod smf;
#[cfg(test)]
mod tests;

pub(crate) use self::bank::Bank;
pub(crate) use self::format::Format;
use self::score::Score;
use crate::adlib::Command;

/// Reading a byte of a song takes about as long as so many texels.
pub(crate) const READING_COST: usize = 8;

/// A song that has been read, and is within the limits.
pub(crate) struct MidiSong(Score);

impl MidiSong {
    /// Fifteen times the longest of Freedoom's songs.
    pub const MAX_BYTES: usize = 1 << 20;

    /// Reads a Standard MIDI file or a MUS lump, whichever `bytes` are. An error is a clause such as
    /// "it is cut short".
    pub fn read(bytes: &[u8]) -> Result<Self, String> {
        match Format::of(bytes) {
            Format::Foreign(name) => Err(format!("it is {name} music, not MIDI")),
            Format::Unknown => Err("it is neither MIDI nor MUS".into()),
            _ if bytes.len() > Self::MAX_BYTES => {
                Err(format!("it is over {} MiB", Self::MAX_BYTES >> 20))
            }
            Format::Midi => smf::read(bytes).map(Self),
            Format::Mus => mus::read(bytes).map(Self),
        }
    }

    /// Its commands, with the instruments of `bank`. There are none if it has no notes.
    pub fn perform(&self, bank: &Bank) -> Result<Vec<Command>, String> {
        driver::perform(&self.0, bank)
    }
}
