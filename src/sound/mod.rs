//! Sound: sampled effects and FM music, mixed in integers to 16-bit stereo.
//!
//! ```text
//! effect ─▶ voice ×8 ─▶ placement ─▶ effects volume ─┐
//!                                                    + ─▶ saturate ─▶ frames
//! song ──▶ channel ×8 ─▶ pan ──────▶ music volume ───┘
//! ```
//!
//! A frame is a left and a right sample. The mixer holds only indices into [`Sounds`], so it
//! borrows nothing between calls. Nothing flows back from it into the game.

mod channel;
mod envelope;
mod music;
mod placement;
#[cfg(test)]
mod tests;
mod voice;

use music::Music;
pub(crate) use placement::Placement;
use voice::Voice;

use crate::pack::sound::Sounds;
pub use crate::pack::sound::records::SAMPLE_RATE;

/// Effects that can sound at once.
const VOICES: usize = 8;

/// The top of the scale of volumes.
const LOUDEST: u8 = 10;

/// Frames that are summed at a time, on the stack.
const BLOCK_FRAMES: usize = 32;

/// A gain of one. Gains multiply sums of at most 2²⁰, so the product fits an `i32`.
const UNITY: i32 = 1 << GAIN_BITS;
const GAIN_BITS: u32 = 8;

/// The gains at full volume. They leave room for a shot, a shout and the music together.
const EFFECTS_GAIN: i32 = UNITY / 2;
const MUSIC_GAIN: i32 = UNITY / 4;

/// A frame with room for many sounds.
type Sum = [i32; 2];

/// What is sounding, and how far each sound has got.
#[derive(Clone)]
pub(crate) struct Mixer {
    voices: [Option<Voice>; VOICES],
    music: Music,
    effects_volume: u8,
    music_volume: u8,
}

const _: () = assert!(size_of::<Mixer>() < 1024);

impl Mixer {
    /// A silent mixer at full volume.
    pub fn new() -> Self {
        Self {
            voices: [None; VOICES],
            music: Music::silent(),
            effects_volume: LOUDEST,
            music_volume: LOUDEST,
        }
    }

    /// Starts an effect, which cuts short the last from the same `source`. When every voice is
    /// busy it takes the quietest, or of equals the one that has played the most.
    pub fn play(&mut self, effect: u16, source: u16, placement: Placement) {
        for voice in &mut self.voices {
            voice.take_if(|voice| voice.source == source);
        }
        // `None` sorts first, so a free voice is taken before any is stolen.
        let spare = self.voices.iter_mut().min_by_key(|voice| voice.as_ref().map(Voice::priority));
        if let Some(voice) = spare.filter(|_| placement.loudness() > 0) {
            *voice = Some(Voice::new(effect, source, placement));
        }
    }

    /// Ends every effect, and gives `play` the index and the loudness of each.
    pub fn take_effects(&mut self, mut play: impl FnMut(u16, u16)) {
        for voice in self.voices.iter_mut().filter_map(Option::take) {
            play(voice.effect, voice.priority().0);
        }
    }

    /// Loops a song, or none, once the last has faded. The song that is playing just goes on.
    pub fn play_song(&mut self, song: Option<u16>) {
        self.music.wanted = song;
    }

    /// Sets the volumes, from 0 for silence to 10.
    pub fn set_volumes(&mut self, effects: u8, music: u8) {
        self.effects_volume = effects.min(LOUDEST);
        self.music_volume = music.min(LOUDEST);
    }

    /// Overwrites `frames` with what comes next. How the frames are split between calls makes no
    /// difference to them.
    pub fn mix(&mut self, sounds: &Sounds, frames: &mut [[i16; 2]]) {
        let effects_gain = gain(self.effects_volume, EFFECTS_GAIN);
        let music_gain = gain(self.music_volume, MUSIC_GAIN);
        for block in frames.chunks_mut(BLOCK_FRAMES) {
            let sums = &mut [[0; 2]; BLOCK_FRAMES][..block.len()];
            self.music.add_to(sounds, sums);
            for sum in sums.as_flattened_mut() {
                *sum = *sum * music_gain / UNITY;
            }
            for voice in &mut self.voices {
                voice.take_if(|voice| voice.add_to(sounds, effects_gain, sums).is_none());
            }
            for (sample, &sum) in block.as_flattened_mut().iter_mut().zip(sums.as_flattened()) {
                *sample = sum.clamp(i16::MIN.into(), i16::MAX.into()) as i16;
            }
        }
    }
}

/// The share of `full` at a volume. The ear hears ratios, so the low steps are the small ones.
fn gain(volume: u8, full: i32) -> i32 {
    let curve = |volume: u8| i32::from(volume) * (i32::from(volume) + 5);
    full * curve(volume) / curve(LOUDEST)
}
