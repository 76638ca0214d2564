//! Turns sound and music into the engine's forms, and gathers them into a pack's sound section.

mod compression;
pub(crate) mod midi;
mod patch;
mod register_log;
pub(crate) mod song;
mod steps;
#[cfg(test)]
mod tests;
mod wav;

pub(crate) use self::patch::{OperatorPatch, Patch, Pitch};
pub(crate) use self::register_log::{RegisterLog, ticks_of};
pub(crate) use self::song::Score;
use crate::adlib::Command;
use crate::import::error::Error;
use crate::pack::sound::records::{Effect, Song, Span};
use crate::sound::SAMPLE_RATE;

/// Builds a sound section. Effects and songs are each numbered from 0, as they are added.
#[derive(Clone, Default)]
pub(crate) struct SoundBank {
    effects: Vec<Effect>,
    songs: Vec<Song>,
    commands: Vec<Command>,
    samples: Vec<u8>,
}

impl SoundBank {
    /// Adds an effect as unsigned 8-bit mono samples, and as commands for channel 0 of an AdLib card.
    /// With neither, it only fills an index.
    pub fn add_effect(&mut self, rate_hz: u32, samples: &[u8], commands: &[Command]) {
        let speed = (u64::from(rate_hz) << 16) / u64::from(SAMPLE_RATE);
        self.effects.push(Effect {
            samples: Span::appending(&mut self.samples, samples),
            speed: speed.clamp(1, u32::MAX.into()) as u32,
            commands: Span::appending(&mut self.commands, commands),
        });
    }

    /// Adds an effect from a WAV file of integer samples. Errors call it `file_name`.
    pub fn add_wav(&mut self, file_name: &str, bytes: &[u8]) -> Result<(), Error> {
        let (rate_hz, samples) =
            wav::decode(bytes).map_err(|cause| Error::named(file_name, cause))?;
        self.add_effect(rate_hz, &samples, &[]);
        Ok(())
    }

    /// One with no commands is silence.
    pub fn add_song(&mut self, commands: &[Command]) {
        self.songs.push(Song { commands: Span::appending(&mut self.commands, commands) });
    }

    /// The section, padded to a multiple of four bytes.
    pub fn to_bytes(&self) -> Vec<u8> {
        crate::pack::sound::section(&self.effects, &self.songs, &self.commands, &self.samples)
    }
}
