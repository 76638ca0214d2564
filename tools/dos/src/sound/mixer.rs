//! The Sound Blaster's voices: which effects are playing, and how far each has got.

use core::ops::Range;

use super::sample_cache::overlap;
use super::summing::{LOUDEST, VOICES, sum};
use crate::names::Block;
use crate::pc::SILENT_BLOCK;

#[derive(Default)]
struct Voice {
    /// Those that it has yet to play.
    blocks: Range<usize>,
    gain: u32,
}

impl Voice {
    /// It is zero for a voice that is free.
    fn loudness(&self) -> u32 {
        if self.blocks.is_empty() { 0 } else { self.gain }
    }
}

#[derive(Default)]
pub struct Mixer([Voice; VOICES]);

/// From 256ths of the loudest.
fn scaled(gain: u16) -> u32 {
    ((u32::from(gain) * LOUDEST + 128) / 256).min(LOUDEST)
}

impl Mixer {
    pub fn has_free_voice(&self) -> bool {
        self.0.iter().any(|voice| voice.blocks.is_empty())
    }

    /// Whether an effect at this gain in 256ths would be heard, and is as loud as the quietest voice.
    pub fn would_play(&self, gain: u16) -> bool {
        scaled(gain) > 0 && self.0.iter().any(|voice| voice.loudness() <= scaled(gain))
    }

    /// Takes the quietest voice, or of equals the one that is nearest to its end.
    pub fn play(&mut self, blocks: Range<usize>, gain: u16) {
        if let Some(voice) = self.0.iter_mut().min_by_key(|it| (it.loudness(), it.blocks.len())) {
            *voice = Voice { blocks, gain: scaled(gain) };
        }
    }

    /// Ends the voices that have yet to play any of these blocks.
    pub fn stop_within(&mut self, blocks: &Range<usize>) {
        for voice in self.0.iter_mut().filter(|voice| overlap(&voice.blocks, blocks)) {
            voice.blocks = 0..0;
        }
    }

    /// Overwrites `output` with the next block of each voice.
    #[inline(never)]
    pub fn mix(&mut self, blocks: &[Block], output: &mut Block) {
        let (mut inputs, mut gains, mut count) = ([&SILENT_BLOCK; VOICES], [0; VOICES], 0);
        for voice in &mut self.0 {
            if let Some(block) = voice.blocks.next().and_then(|index| blocks.get(index)) {
                inputs[count % VOICES] = block;
                gains[count % VOICES] = voice.gain;
                count += 1;
            }
        }
        match count {
            0 => *output = SILENT_BLOCK,
            1 => sum::<1, _>(&inputs, &gains, output),
            _ => sum::<VOICES, _>(&inputs, &gains, output),
        }
    }
}
