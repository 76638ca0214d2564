//! Fits an instrument to what the OPL2 has: each setting becomes the nearest value of a register.

use std::ops::RangeInclusive;

use fixed::types::I32F32;

use super::instrument::{Instrument, Operator};
use crate::adlib::registers::QUIETEST;
use crate::import::assets::sounds::steps::{attenuation, nearest_of_series};
use crate::import::assets::sounds::{OperatorPatch, Patch, Pitch};

/// For each value of the chip's frequency multiplier, twice what it multiplies by.
const DOUBLED_MULTIPLIERS: [i64; 16] = [1, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 20, 24, 24, 30, 30];

/// How far a modulator at its full level bends the carrier: four turns.
const FULL_DEPTH_RADIANS: I32F32 = I32F32::lit("25.06");

/// At the slowest rate, the time to reach the full level, and to fall by the chip's whole 96 dB. Each
/// faster rate halves them.
const SLOWEST_ATTACK_MS: I32F32 = I32F32::lit("2826");
const SLOWEST_DECAY_MS: I32F32 = I32F32::lit("39280");

/// Bits of an operator's character.
const VIBRATO: u8 = 0x40;
const SUSTAINS: u8 = 0x20;

/// Less than this is no vibrato. The chip's is 7 cents, or 14 for all channels at once.
const LEAST_VIBRATO_CENTS: i32 = 4;

/// A modulator at its full level and feedback is chaotic, which makes the carrier white noise.
const NOISE: Patch = Patch {
    modulator: OperatorPatch {
        character: SUSTAINS | 15,
        level: 0,
        attack_decay: 0xf0,
        sustain_release: 0,
        waveform: 0,
    },
    carrier: OperatorPatch {
        character: 0,
        level: 0,
        attack_decay: 0,
        sustain_release: 0,
        waveform: 0,
    },
    connection: 7 << 1,
};

/// An instrument on a channel.
pub(super) struct Voicing {
    /// With the carrier at its quietest.
    pub patch: Patch,
    /// The channel's frequency, as a multiple of the note's.
    ratio: I32F32,
}

impl Voicing {
    /// For notes from the lowest of `keys` to the highest.
    pub fn of(instrument: &Instrument, keys: RangeInclusive<u8>) -> Self {
        let multipliers = multipliers(instrument, Pitch::hertz_of_key((*keys.end()).into()));
        let ratio = instrument.carrier.ratio * 2 / DOUBLED_MULTIPLIERS[usize::from(multipliers[1])];
        // The chip's envelopes are quicker by a quarter for each two octaves.
        let middle = Pitch::hertz_of_key(keys.start().midpoint(*keys.end()).into());
        let quarters = 4 + i64::from(Pitch::of_hertz(middle * ratio).block / 2);
        let vibrato = if instrument.vibrato_cents >= LEAST_VIBRATO_CENTS { VIBRATO } else { 0 };
        let fit = |operator, multiplier: u8, level| {
            let character = vibrato | SUSTAINS | multiplier;
            OperatorPatch { character, level, ..envelope(operator, quarters) }
        };
        let carrier = fit(&instrument.carrier, multipliers[1], QUIETEST);
        let depth = instrument.depth_radians;
        let patch = if instrument.is_noise() {
            Patch { carrier, ..NOISE }
        } else if depth == 0 {
            // With no attack, the modulator never sounds.
            Patch { carrier, ..Patch::default() }
        } else {
            let level = attenuation(depth / FULL_DEPTH_RADIANS);
            let modulator = fit(&instrument.modulator, multipliers[0], level);
            Patch { modulator, carrier, connection: feedback(instrument) << 1 }
        };
        Self { patch, ratio }
    }

    pub fn pitch(&self, hertz: I32F32) -> Pitch {
        Pitch::of_hertz(hertz.saturating_mul(self.ratio))
    }
}

/// The modulator's and the carrier's multipliers whose quotient is nearest to that of their ratios.
/// The channel's own frequency makes up the rest, so 3.5 and 1 are 7 and 2 of an octave lower.
fn multipliers(instrument: &Instrument, highest_hertz: I32F32) -> [u8; 2] {
    let [modulator, carrier] = [instrument.modulator.ratio, instrument.carrier.ratio];
    let pairs = (0..16).flat_map(|first| (0..16).map(move |second| [first, second]));
    let cost = |pair: &[u8; 2]| {
        let doubled = pair.map(|it| DOUBLED_MULTIPLIERS[usize::from(it)]);
        let is_out_of_reach = highest_hertz * carrier * 2 / doubled[1] > Pitch::HIGHEST_HERTZ;
        let error = (carrier * doubled[0] / doubled[1]).abs_diff(modulator);
        // In thousandths, so that rounding does not choose between equals.
        (
            is_out_of_reach,
            (error * 1000).round(),
            (carrier * 2).abs_diff(I32F32::from_num(doubled[1])),
        )
    };
    pairs.min_by_key(cost).unwrap_or_default()
}

/// The chip feeds back the modulator as it is heard, so a shallow one needs more.
fn feedback(instrument: &Instrument) -> u8 {
    // At 7 the modulator bends itself half as far as it bends the carrier.
    let wanted_radians = instrument.feedback * I32F32::FRAC_PI_2;
    7 - nearest_of_series(wanted_radians, instrument.depth_radians / 2, I32F32::lit("0.5"), 7)
}

/// An operator's rates and waveform, on a channel whose envelopes run at so many quarters of their speed.
fn envelope(operator: &Operator, quarters: i64) -> OperatorPatch {
    let rate = |milliseconds: I32F32, slowest: I32F32| {
        1 + nearest_of_series(milliseconds, slowest * 4 / quarters, I32F32::lit("0.5"), 14)
    };
    // Falling by 99% is 40 of the chip's 96 dB.
    let falling = |milliseconds: I32F32| rate(milliseconds * 96 / 40, SLOWEST_DECAY_MS);
    // The level is in steps of 3 dB, and the last is silence.
    let sustain = nearest_of_series(operator.sustain, I32F32::ONE, I32F32::FRAC_1_SQRT_2, 15);
    let decay = match i64::from(sustain) {
        0 => 0,
        15 => falling(operator.decay_ms),
        // The chip does not slow down as it nears the level, so it takes half of the time.
        steps => rate(operator.decay_ms / 2 * 96 / (3 * steps), SLOWEST_DECAY_MS),
    };
    OperatorPatch {
        attack_decay: rate(operator.attack_ms, SLOWEST_ATTACK_MS) << 4 | decay,
        sustain_release: sustain << 4 | falling(operator.release_ms),
        waveform: operator.wave,
        ..OperatorPatch::default()
    }
}
