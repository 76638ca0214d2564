//! Stretches of sound, and the ways to make, shape and layer them.

use std::f32::consts::TAU;

use crate::filter::Filter;

/// Samples in a second while a sound is made: four times the files' rate, so that the overtones
/// that distortion adds can be filtered out instead of folding back.
pub const RATE: f32 = 44_100.0;

/// The natural logarithm of 100. A decay's time is how long it takes to leave a hundredth.
const DECAY: f32 = 4.605;

/// Mono samples at [`RATE`], on any scale.
#[derive(Clone, Default)]
pub struct Clip(pub Vec<f32>);

/// The value `share` of the way along evenly spaced `points`.
pub fn along(points: &[f32], share: f32) -> f32 {
    let place = share.clamp(0.0, 1.0) * (points.len() - 1) as f32;
    let (here, next) = (points[place as usize], points[place.ceil() as usize]);
    here + (next - here) * place.fract()
}

pub fn samples_in(seconds: f32) -> usize {
    (seconds * RATE) as usize
}

/// Numbers that look random and are the same each time.
pub struct Dice(pub u32);

impl Dice {
    /// A number from −1 to 1.
    pub fn roll(&mut self) -> f32 {
        self.0 = self.0.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        self.0.cast_signed() as f32 / i32::MAX as f32
    }
}

impl Clip {
    /// White noise. Its length is its seed, so layers differ.
    pub fn noise(seconds: f32) -> Self {
        let mut dice = Dice(samples_in(seconds) as u32);
        Self((0..samples_in(seconds)).map(|_| dice.roll()).collect())
    }

    /// A periodic wave that glides through `pitches`. `shape` maps a share of a cycle to a value.
    pub fn wave(seconds: f32, pitches: &[f32], shape: impl Fn(f32) -> f32) -> Self {
        let mut phase = 0.0;
        Self(vec![0.0; samples_in(seconds)]).map(|_, share| {
            phase = (phase + along(pitches, share) / RATE).fract();
            shape(phase)
        })
    }

    pub fn sine(seconds: f32, pitches: &[f32]) -> Self {
        Self::wave(seconds, pitches, |phase| (phase * TAU).sin())
    }

    /// Changes each sample, given it and the share of the clip that lies before it.
    pub fn map(mut self, mut change: impl FnMut(f32, f32) -> f32) -> Self {
        let length = self.0.len() as f32;
        for (index, sample) in self.0.iter_mut().enumerate() {
            *sample = change(*sample, index as f32 / length);
        }
        self
    }

    /// Follows evenly spaced `levels`.
    pub fn shaped(self, levels: &[f32]) -> Self {
        self.map(|sample, share| sample * along(levels, share))
    }

    /// Dies away over its length, as a struck thing does.
    pub fn dying(self) -> Self {
        self.map(|sample, share| sample * (-DECAY * share).exp() * (10.0 - 10.0 * share).min(1.0))
    }

    /// Pulses in loudness, at a rate that glides through `rates`.
    pub fn fluttering(self, rates: &[f32], depth: f32) -> Self {
        let mut phase = 0.0;
        self.map(|sample, share| {
            phase += along(rates, share) / RATE;
            sample * (1.0 - depth * (0.5 + 0.5 * (phase * TAU).sin()))
        })
    }

    /// Keeps what is below a frequency that glides through `cutoffs`.
    pub fn below(self, cutoffs: &[f32]) -> Self {
        let mut filter = Filter::default();
        self.map(|sample, share| filter.split(sample, along(cutoffs, share), 0.7).low)
    }

    pub fn above(self, cutoff: f32) -> Self {
        let mut filter = Filter::default();
        self.map(|sample, _| filter.split(sample, cutoff, 0.7).high)
    }

    /// Keeps a band that glides through `centres`. Its width is the centre over `sharpness`.
    pub fn around(self, centres: &[f32], sharpness: f32) -> Self {
        let mut filter = Filter::default();
        self.map(|sample, share| filter.split(sample, along(centres, share), sharpness).band)
    }

    pub fn with_peak(self, peak: f32) -> Self {
        let highest = self.0.iter().fold(f32::MIN_POSITIVE, |most, sample| sample.abs().max(most));
        self.map(|sample, _| sample / highest * peak)
    }

    /// Overloads it, which makes it denser and louder for the same peak.
    pub fn driven(self, drive: f32) -> Self {
        self.with_peak(drive).map(|sample, _| sample.tanh()).with_peak(1.0)
    }

    /// Adds a layer that begins at `start` and has the given peak.
    pub fn and(mut self, start: f32, peak: f32, layer: Self) -> Self {
        let start = samples_in(start);
        self.0.resize(self.0.len().max(start + layer.0.len()), 0.0);
        for (sample, added) in self.0[start..].iter_mut().zip(layer.with_peak(peak).0) {
            *sample += added;
        }
        self
    }

    /// Adds itself again every `delay`, each time times `gain`, as a pipe or a helmet does.
    pub fn ringing(mut self, delay: f32, gain: f32) -> Self {
        let delay = samples_in(delay);
        for index in delay..self.0.len() {
            self.0[index] += self.0[index - delay] * gain;
        }
        self
    }

    /// Sets it between stone walls, where it takes `seconds` to die away.
    pub fn in_hall(self, seconds: f32, wetness: f32) -> Self {
        // No delay is a multiple of another, so the echoes do not pile up into a note.
        const DELAYS: [f32; 7] = [0.0191, 0.0233, 0.0293, 0.0359, 0.0419, 0.0487, 0.0571];
        let mut dry = self.with_peak(1.0);
        dry.0.resize(dry.0.len() + samples_in(seconds), 0.0);
        let dull = dry.clone().below(&[2400.0]).above(150.0);
        let echoes = DELAYS.iter().fold(Self::default(), |echoes, &delay| {
            echoes.and(delay, 1.0, dull.clone().ringing(delay, -(-DECAY * delay / seconds).exp()))
        });
        dry.and(0.0, wetness, echoes)
    }
}

/// Layers, each with the time at which it begins and its peak.
pub fn layers(layers: impl IntoIterator<Item = (f32, f32, Clip)>) -> Clip {
    layers.into_iter().fold(Clip::default(), |all, (start, peak, it)| all.and(start, peak, it))
}
