//! A bank: an instrument for each of General MIDI's programs, and for each key of its percussion.

use std::collections::BTreeMap;

use fixed::types::I32F32;

use super::score::PERCUSSION;
use crate::import::assets::sounds::Patch;

pub(super) const PROGRAMS: usize = 128;

pub(crate) struct Bank {
    pub(super) dialect: Dialect,
    /// One for each of the [`PROGRAMS`].
    pub(super) programs: Vec<Instrument>,
    pub(super) drums: BTreeMap<u8, Instrument>,
}

/// The driver that a bank's instruments, and so its songs, were made for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Dialect {
    GeneralMidi,
    /// Doom's sound library.
    Dmx,
}

/// Up to two layers, which each take a channel of the chip. The second is left out if none is free.
pub(super) type Instrument = Vec<Layer>;

#[derive(Clone, Copy)]
pub(super) struct Layer {
    pub patch: Patch,
    /// If not, every key has the pitch of key 0.
    pub follows_key: bool,
    /// How far above that it sounds.
    pub semitones: I32F32,
}

impl Bank {
    /// It has no layers if there is no such drum.
    pub(super) fn instrument(&self, channel: u8, program: u8, key: u8) -> &[Layer] {
        let found = match channel {
            PERCUSSION => self.drums.get(&key),
            _ => self.programs.get(usize::from(program)),
        };
        found.map_or(&[], Vec::as_slice)
    }
}

impl Layer {
    /// The key whose pitch the chip is given. One beyond the dialect's range is moved by octaves.
    pub fn sounding_key(&self, key: u8, dialect: Dialect) -> I32F32 {
        let (lowest, highest) = match dialect {
            Dialect::GeneralMidi => (0, 114),
            Dialect::Dmx => (12, 107),
        };
        let wanted = self.semitones + I32F32::from(if self.follows_key { key } else { 0 });
        let nearest: i32 = wanted.round().to_num();
        let octaves_over = |excess: i32| (excess.max(0) + 11) / 12;
        wanted
            + I32F32::from(12 * (octaves_over(lowest - nearest) - octaves_over(nearest - highest)))
    }
}
