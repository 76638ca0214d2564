//! Gathers effects and songs into a pack's sound section.

mod instrument;
mod melody;
mod song;
#[cfg(test)]
mod tests;
mod wav;
mod words;

use bytemuck::{bytes_of, cast_slice};

use crate::import::error::Error;
use crate::import::files;
use crate::pack::sound::records::{Counts, Effect, Note, Song, Span, Track};
use crate::sound::SAMPLE_RATE;

/// Builds a sound section. Effects and songs are each numbered from 0, as they are added.
#[derive(Clone, Default)]
pub(crate) struct SoundBank {
    effects: Vec<Effect>,
    songs: Vec<Song>,
    tracks: Vec<Track>,
    notes: Vec<Note>,
    samples: Vec<u8>,
}

impl SoundBank {
    /// Adds unsigned 8-bit mono samples. With none, it only fills an index.
    pub fn add_effect(&mut self, rate_hz: u32, samples: &[u8]) {
        let speed = (u64::from(rate_hz) << 16) / u64::from(SAMPLE_RATE);
        let speed = speed.clamp(1, u32::MAX.into()) as u32;
        self.effects.push(Effect { samples: append(&mut self.samples, samples), speed });
    }

    /// Adds an effect from a WAV file of integer samples. Errors call it `file_name`.
    pub fn add_wav(&mut self, file_name: &str, bytes: &[u8]) -> Result<(), Error> {
        let (rate_hz, samples) =
            wav::decode(bytes).map_err(|cause| Error::named(file_name, cause))?;
        self.add_effect(rate_hz, &samples);
        Ok(())
    }

    /// Adds a song from the text of a `.song` file. Errors call it `file_name`.
    pub fn add_song(&mut self, file_name: &str, text: &str) -> Result<(), Error> {
        files::check_length(file_name, text)?;
        let score = song::parse(text).map_err(|fault| fault.in_file(file_name, text))?;
        let track = |(instrument, notes): &(_, Vec<Note>)| Track {
            notes: append(&mut self.notes, notes),
            step_frames: score.step_frames,
            instrument: *instrument,
        };
        let tracks: Vec<Track> = score.tracks.iter().map(track).collect();
        self.songs.push(Song { tracks: append(&mut self.tracks, &tracks) });
        Ok(())
    }

    /// A few lines that repeat can come to megabytes of notes.
    pub fn bytes_of_notes(&self) -> usize {
        size_of_val(self.notes.as_slice())
    }

    /// Fills an index with a song that plays nothing.
    pub fn add_silent_song(&mut self) {
        self.songs.push(Song { tracks: Span { start: 0, length: 0 } });
    }

    /// The section, padded to a multiple of four bytes.
    pub fn to_bytes(&self) -> Vec<u8> {
        let counts = Counts {
            effects: self.effects.len() as u32,
            songs: self.songs.len() as u32,
            tracks: self.tracks.len() as u32,
            notes: self.notes.len() as u32,
            samples: self.samples.len() as u32,
        };
        let padding = self.samples.len().next_multiple_of(4) - self.samples.len();
        [
            bytes_of(&counts),
            cast_slice(&self.effects),
            cast_slice(&self.songs),
            cast_slice(&self.tracks),
            cast_slice(&self.notes),
            &self.samples,
            &[0; 3][..padding],
        ]
        .concat()
    }
}

fn append<T: Copy>(array: &mut Vec<T>, items: &[T]) -> Span {
    let start = array.len() as u32;
    array.extend_from_slice(items);
    Span { start, length: items.len() as u32 }
}
