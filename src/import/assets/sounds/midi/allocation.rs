//! Voice allocation: which of the chip's nine channels a note gets, and which note gives way when
//! all are in use.

use std::cmp::Reverse;

use fixed::types::I32F32;

use super::bank::Dialect;
use super::score::PERCUSSION;
use crate::adlib::TICKS_PER_SECOND;
use crate::adlib::registers::CHANNELS;
use crate::import::assets::sounds::Patch;

/// The time in which a released note falls by 48 dB at rate 0, if that followed the rule of the
/// others. Each rate halves it.
const SLOWEST_FADE_TICKS: u64 = 39 * TICKS_PER_SECOND as u64;

/// A channel of the chip, and the last layer of a note that it was given.
#[derive(Clone, Copy, Default)]
pub(super) struct Voice {
    /// Of MIDI.
    pub channel: u8,
    pub key: u8,
    pub velocity: u8,
    pub patch: Patch,
    /// Before any bend.
    pub sounding_key: I32F32,
    pub is_second_layer: bool,
    pub hold: Hold,
    /// Numbers that rise with each strike and each release.
    pub strike_order: usize,
    pub release_order: usize,
    pub struck_ticks: u64,
}

/// What keeps a voice from another note.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Hold {
    #[default]
    Unused,
    Key,
    Pedal,
    /// Nothing does from this time on, but the note may still be dying away.
    Until {
        ticks: u64,
    },
}

pub(super) const VOICES: usize = CHANNELS as usize;
pub(super) type Voices = [Voice; VOICES];

impl Voice {
    pub fn is_held(&self) -> bool {
        matches!(self.hold, Hold::Key | Hold::Pedal)
    }

    fn is_free(&self, now: u64) -> bool {
        !self.is_held() && !matches!(self.hold, Hold::Until { ticks } if ticks > now)
    }

    fn has_faded(&self, now: u64) -> bool {
        let fade_ticks = SLOWEST_FADE_TICKS >> (self.patch.carrier.sustain_release & 0x0f);
        !matches!(self.hold, Hold::Until { ticks } if ticks + fade_ticks > now)
    }
}

/// The voice that has been free for longest. A silent one that has `patch` already comes first, since
/// it takes the fewest writes.
pub(super) fn free_voice(voices: &Voices, patch: &Patch, now: u64) -> Option<usize> {
    let rank = |&index: &usize| {
        let voice = &voices[index];
        let has_faded = voice.has_faded(now);
        (
            has_faded,
            has_faded && voice.patch == *patch,
            Reverse(voice.release_order),
            Reverse(index),
        )
    };
    (0..voices.len()).filter(|&index| voices[index].is_free(now)).max_by_key(rank)
}

/// The voice to take when none is free.
pub(super) fn stolen_voice(voices: &Voices, dialect: Dialect, now: u64) -> usize {
    let oldest_first = in_order_struck(voices);
    let pedalled = oldest_first.into_iter().find(|&index| voices[index].hold == Hold::Pedal);
    pedalled.unwrap_or_else(|| match dialect {
        Dialect::GeneralMidi => least_missed(voices, now),
        Dialect::Dmx => oldest_first.into_iter().fold(oldest_first[0], |chosen, newer| {
            if goes_before(&voices[newer], &voices[chosen]) { newer } else { chosen }
        }),
    })
}

pub(super) fn in_order_struck(voices: &Voices) -> [usize; VOICES] {
    let mut indexes = std::array::from_fn(|index| index);
    indexes.sort_unstable_by_key(|&index| voices[index].strike_order);
    indexes
}

/// A second layer, or else the oldest note of the fullest chord, so that a melody and a bass go on.
fn least_missed(voices: &Voices, now: u64) -> usize {
    let rank = |&index: &usize| {
        let voice = &voices[index];
        let chord = voices.iter().filter(|other| other.channel == voice.channel).count();
        (voice.is_second_layer, chord, voice.struck_ticks < now, Reverse(voice.strike_order))
    };
    (0..VOICES).max_by_key(rank).unwrap_or_default()
}

/// Whether DMX gives up a `newer` voice sooner than an `older` one. It favours the first channels, in
/// the order of MUS.
fn goes_before(newer: &Voice, older: &Voice) -> bool {
    let place = |voice: &Voice| (voice.channel == PERCUSSION, voice.channel);
    newer.is_second_layer || place(newer) >= place(older)
}
