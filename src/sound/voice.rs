//! Plays one sampled effect.

use core::cmp::Reverse;

use super::{GAIN_BITS, Placement, Sounds, Sum};
use crate::pack::sound::EffectData;

/// A muffled sound closes a quarter of the gap to each new sample, which cuts above 1 kHz.
const MUFFLE_SHIFT: u32 = 2;

/// An effect in progress.
#[derive(Clone, Copy)]
pub(super) struct Voice {
    pub source: u16,
    pub effect: u16,
    placement: Placement,
    /// The sample that it has reached, and 65,536ths of the way to the next.
    index: u32,
    fraction: u16,
    /// The last value that it gave, in 16 bits.
    level: i32,
}

impl Voice {
    pub fn new(effect: u16, source: u16, placement: Placement) -> Self {
        Self { source, effect, placement, index: 0, fraction: 0, level: 0 }
    }

    /// When all voices are busy, the one with the lowest priority is stolen.
    pub fn priority(&self) -> (u16, Reverse<u32>) {
        (self.placement.loudness(), Reverse(self.index))
    }

    /// Adds its next frames to `sums`. Gives `None` once the effect is over.
    pub fn add_to(&mut self, sounds: &Sounds, gain: i32, sums: &mut [Sum]) -> Option<()> {
        let EffectData { samples, speed, .. } = sounds.effect(self.effect)?;
        let at = |index: u32| samples.get(index as usize).map(|&sample| i32::from(sample) - 128);
        let gains = self.placement.gains.map(|ear| i32::from(ear) * gain);
        let shift = if self.placement.is_muffled { MUFFLE_SHIFT } else { 0 };
        for sum in sums {
            // Repeating samples instead of joining them would add a whistle at their own rate.
            let here = at(self.index)?;
            let next = at(self.index + 1).unwrap_or(0);
            let joined = (here << 8) + (((next - here) * i32::from(self.fraction)) >> 8);
            self.level += (joined - self.level) >> shift;
            for (side, gain) in sum.iter_mut().zip(gains) {
                *side += (self.level * gain) >> (2 * GAIN_BITS);
            }
            let (fraction, carries) = self.fraction.overflowing_add(speed as u16);
            self.fraction = fraction;
            self.index = self.index.saturating_add((speed >> 16) + u32::from(carries));
        }
        // Ending now frees the voice at the same moment however the frames are split.
        at(self.index).map(drop)
    }
}
