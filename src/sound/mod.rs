//! Sound: sampled effects and an emulated AdLib card, mixed in integers to 16-bit stereo.
//!
//! ```text
//! sampled effect ─▶ voice ×8 ─▶ placement ─▶ effects volume ─┐
//!                                                            + ─▶ saturate ─▶ frames
//! song, AdLib effect ─▶ player, with the volumes ─▶ chip ────┘
//! ```
//!
//! A frame is a left and a right sample. Nothing flows back from the mixer into the game.

mod chip;
mod emulated_card;
mod placement;
#[cfg(test)]
mod tests;
mod voice;

pub(crate) use emulated_card::EmulatedCard;
pub(crate) use placement::Placement;
use voice::Voice;

use crate::adlib::{Player, gain_of};
use crate::pack::sound::Sounds;
pub use crate::pack::sound::records::SAMPLE_RATE;

/// Effects that can sound at once.
const VOICES: usize = 8;

/// Frames that are summed at a time, on the stack.
const BLOCK_FRAMES: usize = 32;

/// A gain of one. Gains multiply sums of at most 2²⁰, so the product fits an `i32`.
const UNITY: i32 = 1 << GAIN_BITS;
const GAIN_BITS: u32 = 8;

/// The gain of sampled effects at full volume. It leaves room for a shot, a shout and the music together.
const EFFECTS_GAIN: i32 = UNITY / 2;

/// A frame with room for many sounds.
type Sum = [i32; 2];

/// What is sounding, and how far each sound has got.
pub(crate) struct Mixer {
    voices: [Option<Voice>; VOICES],
    /// The index of the song that is to loop. When it changes, the last one dies away first.
    pub song: Option<u16>,
    /// Both in 256ths.
    effects_gain: u16,
    music_gain: u16,
}

impl Mixer {
    /// A mixer at full volume.
    pub fn new(song: Option<u16>) -> Self {
        Self { voices: [None; VOICES], song, effects_gain: UNITY as u16, music_gain: UNITY as u16 }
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

    /// Sets the volumes, from 0 for silence to 10.
    pub fn set_volumes(&mut self, effects: u8, music: u8) {
        self.effects_gain = gain_of(effects);
        self.music_gain = gain_of(music);
    }

    /// Overwrites `frames` with what comes next. How the frames are split between calls makes no
    /// difference to them.
    pub fn mix<'a>(
        &mut self,
        sounds: &Sounds<'a>,
        mut card: Option<&mut EmulatedCard<'a>>,
        frames: &mut [[i16; 2]],
    ) {
        if let Some(card) = &mut card {
            self.direct(sounds, &mut card.player);
        }
        let effects_gain = EFFECTS_GAIN * i32::from(self.effects_gain) / UNITY;
        for block in frames.chunks_mut(BLOCK_FRAMES) {
            let sums = &mut [[0; 2]; BLOCK_FRAMES][..block.len()];
            if let Some(card) = &mut card {
                card.add_to(sums);
            }
            for voice in &mut self.voices {
                voice.take_if(|voice| voice.add_to(sounds, effects_gain, sums).is_none());
            }
            for (sample, &sum) in block.as_flattened_mut().iter_mut().zip(sums.as_flattened()) {
                *sample = sum.clamp(i16::MIN.into(), i16::MAX.into()) as i16;
            }
        }
    }

    /// Gives a card's player the song, and the effects that have no samples.
    fn direct<'a>(&self, sounds: &Sounds<'a>, player: &mut Player<'a>) {
        let song = self.song.map(|song| sounds.song(song)).unwrap_or_default();
        player.play_song(song, self.music_gain);
        for voice in self.voices.iter().flatten() {
            if let Some(effect) = sounds.effect(voice.effect)
                && effect.samples.is_empty()
                && !effect.commands.is_empty()
            {
                let gain = i32::from(voice.priority().0) * i32::from(self.effects_gain) / UNITY;
                player.play_effect(effect.commands, gain as u16);
            }
        }
    }
}
