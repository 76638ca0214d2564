//! The PC speaker: one square wave, whose pitch the timer's handler changes each tic.

use super::stub::{TONES, next_tone, port_in, port_out, tones};

const GATE: u16 = 0x61;

pub(super) fn hush() {
    port_out(GATE, port_in(GATE) & !3);
}

pub struct Speaker {
    /// Of the effect that was last begun.
    loudness: u32,
}

impl Speaker {
    pub(super) fn open() -> Self {
        const SQUARE_WAVE_ON_CHANNEL_2: u8 = 0xb6;
        port_out(0x43, SQUARE_WAVE_ON_CHANNEL_2);
        Self { loudness: 0 }
    }

    /// Begins an effect, unless one that is much louder is still sounding.
    pub fn play(&mut self, divisors: &[u16], loudness: u32) {
        let is_busy = tones[usize::from(next_tone.get()) / 2 % TONES].get() != 0;
        if is_busy && 2 * loudness < self.loudness {
            return;
        }
        // The handler waits on the last, which is always zero.
        next_tone.set(2 * (TONES as u16 - 1));
        let divisors = divisors.iter().take(TONES - 1).chain(&[0]);
        tones.iter().zip(divisors).for_each(|(tone, &divisor)| tone.set(divisor));
        next_tone.set(0);
        self.loudness = loudness;
    }
}
