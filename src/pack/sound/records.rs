//! The records of a pack's sound section.
//!
//! The section is one [`Counts`], and then the effects, songs, tracks, notes and samples. Every
//! record is a multiple of four bytes long, so only the samples are padded.

use bytemuck::{Pod, Zeroable};

/// Frames of sound in a second: 315 for each tic.
pub const SAMPLE_RATE: u32 = 22_050;

/// Tracks in a song, at most: one for each channel of the synthesiser.
pub const CHANNELS: usize = 8;

/// Frames in a pulse, which is about 1.5 ms. Notes begin and envelopes move once a pulse.
pub const PULSE_FRAMES: u16 = 32;

/// The length of each array.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Counts {
    pub effects: u32,
    pub songs: u32,
    pub tracks: u32,
    pub notes: u32,
    pub samples: u32,
}

/// A run of items in one of the arrays.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Span {
    pub start: u32,
    pub length: u32,
}

impl Span {
    /// Its part of `items`, unless it runs off their end.
    pub fn of<T>(self, items: &[T]) -> Option<&[T]> {
        items.get(self.start as usize..)?.get(..self.length as usize)
    }
}

/// A recording: unsigned 8-bit mono, with silence at 128.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Effect {
    pub samples: Span,
    /// Samples for each frame of output, in 65,536ths. Never zero.
    pub speed: u32,
}

/// Tracks that play together.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Song {
    /// At most [`CHANNELS`].
    pub tracks: Span,
}

/// One instrument's notes, end to end. After the last comes the first again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Track {
    pub notes: Span,
    /// Frames in a step, the unit of [`Note::steps`]. At least a pulse.
    pub step_frames: u16,
    pub instrument: Instrument,
}

/// A note or a rest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Note {
    /// How long it lasts. Never zero.
    pub steps: u16,
    /// Its MIDI number: middle C is 60. At most [`Note::HIGHEST_KEY`].
    pub key: u8,
    /// Zero makes it a rest.
    pub loudness: u8,
}

impl Note {
    /// The B at 7,902 Hz, which ends the last whole octave that the sample rate can carry.
    pub const HIGHEST_KEY: u8 = 119;
}

/// Two sine waves, of which the modulator bends the phase of the carrier. Every value is valid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Instrument {
    pub modulator: Operator,
    pub carrier: Operator,
    /// How far the modulator bends the carrier, in 16,384ths of a turn.
    pub depth: u16,
    /// How far the modulator bends itself, in 1,024ths of a turn.
    pub feedback: u8,
    /// The share of the sound that is noise, in 256ths.
    pub noise: u8,
    /// How far the pitch wavers, in 4,096ths of itself.
    pub vibrato: u8,
    /// How far the modulator's envelope raises the pitch, in 64ths of itself. A drum needs it.
    pub sweep: u8,
    /// The share of a note for which its key is down, in 256ths.
    pub hold: u16,
    /// Left and right gains, in 256ths.
    pub gains: [u8; 2],
}

/// One sine wave and its envelope, whose full level is 65,535.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Operator {
    /// Its frequency, in 256ths of the note's.
    pub ratio: u16,
    /// What the level gains each pulse, until it is full.
    pub attack: u16,
    /// The share of the way to `sustain` that it then falls each pulse, in 65,536ths.
    pub decay: u16,
    /// The level at which it stays while the key is down.
    pub sustain: u16,
    /// The share of the level that is lost each pulse once the key is up, in 65,536ths.
    pub release: u16,
}
