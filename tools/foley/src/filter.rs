//! A state-variable filter, which stays stable however fast its frequency moves.

use std::f32::consts::PI;

use crate::clip::RATE;

/// Two integrators in a loop.
#[derive(Clone, Copy, Default)]
pub struct Filter {
    band: f32,
    low: f32,
}

/// The parts of a sample below, near and above a frequency.
pub struct Parts {
    pub low: f32,
    pub band: f32,
    pub high: f32,
}

impl Filter {
    /// Takes the next sample. Each part is `sharpness` times as strong at `frequency` itself.
    pub fn split(&mut self, sample: f32, frequency: f32, sharpness: f32) -> Parts {
        let gain = (PI * frequency / RATE).tan();
        let damping = gain + 1.0 / sharpness;
        let high = (sample - damping * self.band - self.low) / (1.0 + gain * damping);
        let band = self.band + gain * high;
        let low = self.low + gain * band;
        *self = Self { band: band + gain * high, low: low + gain * band };
        Parts { low, band, high }
    }
}
