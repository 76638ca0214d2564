//! The records of a pack's sound section.
//!
//! The section is one [`Counts`], and then the effects, songs, [commands](crate::adlib::Command)
//! and samples, padded to a multiple of four bytes.

use bytemuck::{Pod, Zeroable};

/// Frames of sound in a second: 315 for each tic.
pub const SAMPLE_RATE: u32 = 22_050;

/// The length of each array.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Counts {
    pub effects: u32,
    pub songs: u32,
    pub commands: u32,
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

    /// Adds `items` to the end of `array`, and says where they are.
    #[cfg(feature = "import")]
    pub fn appending<T: Copy>(array: &mut Vec<T>, items: &[T]) -> Self {
        let start = array.len() as u32;
        array.extend_from_slice(items);
        Self { start, length: items.len() as u32 }
    }
}

/// A recording, or the same for the AdLib card, or both. The recording is preferred.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Effect {
    /// Unsigned 8-bit mono, with silence at 128.
    pub samples: Span,
    /// Samples for each frame of output, in 65,536ths. Never zero.
    pub speed: u32,
    /// They use channel 0.
    pub commands: Span,
}

/// Commands that loop.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Song {
    pub commands: Span,
}
