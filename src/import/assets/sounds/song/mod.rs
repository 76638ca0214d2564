//! `.song` files: text ─▶ [`Score`] ─▶ commands for the AdLib card.

mod instrument;
mod melody;
mod parser;
mod performance;
mod voicing;
mod words;

use fixed::types::I32F32;

pub(crate) use self::instrument::{Instrument, Operator};
pub(crate) use self::melody::MAX_STEPS;
use crate::import::error::Error;
use crate::import::files;

/// Each has a channel of its own, and channel 0 is left for effects.
pub(crate) const MAX_INSTRUMENTS: usize = 8;

/// A song with its sections laid end to end.
pub(crate) struct Score {
    pub step_seconds: I32F32,
    /// At most [`MAX_INSTRUMENTS`], each of at most [`MAX_STEPS`].
    pub tracks: Vec<(Instrument, Vec<Note>)>,
}

/// A note or a rest.
#[derive(Clone, Copy)]
pub(crate) struct Note {
    pub steps: u16,
    /// Its MIDI number: middle C is 60.
    pub key: u8,
    /// In 256ths. Zero makes it a rest.
    pub loudness: u8,
}

impl Score {
    /// Reads the text of a `.song` file. Errors call it `file_name`.
    pub fn read(file_name: &str, text: &str) -> Result<Self, Error> {
        files::check_length(file_name, text)?;
        parser::parse(text).map_err(|fault| fault.in_file(file_name, text))
    }

    /// A few lines that repeat can come to megabytes of notes.
    pub fn bytes_of_notes(&self) -> usize {
        self.tracks.iter().map(|(_, notes)| size_of_val(notes.as_slice())).sum()
    }
}
