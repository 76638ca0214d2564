//! Reads `GENMIDI`, the lump that has a WAD's instruments.

use bytemuck::{Pod, Zeroable};
use fixed::types::I32F32;

use super::bank::{Bank, Dialect, Instrument, Layer, PROGRAMS};
use super::loudness::ADDITIVE;
use crate::adlib::registers::QUIETEST;
use crate::import::assets::sounds::{OperatorPatch, Patch};

const SIGNATURE: &[u8] = b"#OPL_II#";
const DRUM_KEYS: std::ops::RangeInclusive<u8> = 35..=81;
const INSTRUMENTS: usize = 175;

const FIXED_PITCH: u8 = 1;
const TWO_VOICES: u8 = 4;

/// DMX gives the chip a pitch an octave above a key's.
const OCTAVE: i32 = 12;
/// What a drum with no fixed pitch plays.
const MIDDLE_C: i32 = 60;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct InstrumentRecord {
    flags: [u8; 2],
    /// Of the second voice, in 64ths of a semitone from 128. The lowest bit does not count.
    detune: u8,
    fixed_key: u8,
    voices: [VoiceRecord; 2],
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct VoiceRecord {
    modulator: OperatorRecord,
    connection: u8,
    carrier: OperatorRecord,
    unused: u8,
    transposition: [u8; 2],
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct OperatorRecord {
    character: u8,
    attack_decay: u8,
    sustain_release: u8,
    waveform: u8,
    key_scaling: u8,
    level: u8,
}

impl Bank {
    /// There is none if the lump is cut short or is something else.
    pub fn of_genmidi(lump: &[u8]) -> Option<Self> {
        let bytes =
            lump.strip_prefix(SIGNATURE)?.get(..INSTRUMENTS * size_of::<InstrumentRecord>())?;
        let (programs, drums) =
            bytemuck::cast_slice::<_, InstrumentRecord>(bytes).split_at(PROGRAMS);
        Some(Self {
            dialect: Dialect::Dmx,
            programs: programs.iter().map(|record| record.instrument(false)).collect(),
            drums: DRUM_KEYS.zip(drums.iter().map(|record| record.instrument(true))).collect(),
        })
    }
}

impl InstrumentRecord {
    fn instrument(&self, is_drum: bool) -> Instrument {
        let is_fixed = self.flags[0] & FIXED_PITCH != 0;
        let layer = |(voice, detune): (&VoiceRecord, I32F32)| {
            let transposition = i32::from(i16::from_le_bytes(voice.transposition));
            let semitones = match is_fixed {
                true => self.fixed_key.into(),
                false if is_drum => MIDDLE_C + transposition,
                false => transposition,
            };
            Layer {
                patch: voice.patch(),
                follows_key: !is_fixed && !is_drum,
                semitones: I32F32::from(OCTAVE + semitones) + detune,
            }
        };
        let detunes = [I32F32::ZERO, I32F32::from(i32::from(self.detune / 2) - 64) / 32];
        let count = if self.flags[0] & TWO_VOICES != 0 { 2 } else { 1 };
        self.voices.iter().zip(detunes).take(count).map(layer).filter(has_attack).collect()
    }
}

/// A bank's blank instruments have none. On the chip they would hold the last note's level for ever.
fn has_attack(&Layer { patch, .. }: &Layer) -> bool {
    let rises = |operator: OperatorPatch| operator.attack_decay >> 4 != 0;
    rises(patch.carrier) || patch.connection & ADDITIVE != 0 && rises(patch.modulator)
}

impl VoiceRecord {
    /// DMX takes a carrier's level from the note alone.
    fn patch(&self) -> Patch {
        Patch {
            modulator: self.modulator.patch(),
            carrier: OperatorRecord { level: 0, ..self.carrier }.patch(),
            connection: self.connection & 0x0f,
        }
    }
}

impl OperatorRecord {
    fn patch(self) -> OperatorPatch {
        let Self { character, attack_decay, sustain_release, .. } = self;
        let level = self.key_scaling & !QUIETEST | self.level & QUIETEST;
        OperatorPatch {
            character,
            level,
            attack_decay,
            sustain_release,
            waveform: self.waveform & 3,
        }
    }
}
