//! How a note's velocity and its channel's volume set the levels of a patch.
//!
//! The chip attenuates in 63 steps of 0.75 dB.

use fixed::types::I32F32;

use super::bank::Dialect;
use super::channel::Channel;
use super::score::HIGHEST;
use crate::adlib::registers::QUIETEST;
use crate::import::assets::sounds::Patch;
use crate::import::assets::sounds::steps::attenuation;

/// In a patch's connection: the modulator is heard beside the carrier.
pub(super) const ADDITIVE: u8 = 1;

/// `patch` as a note of this velocity plays it on `channel`.
pub(super) fn at_velocity(
    mut patch: Patch,
    velocity: u8,
    channel: &Channel,
    dialect: Dialect,
) -> Patch {
    let factors = [velocity, channel.volume, channel.expression];
    let steps = match dialect {
        Dialect::GeneralMidi => general_midi_steps(factors),
        Dialect::Dmx => dmx_steps(factors),
    };
    let attenuate = |level: &mut u8| {
        let own = *level & QUIETEST;
        let total = if dialect == Dialect::Dmx { own.max(steps) } else { own + steps };
        *level = *level & !QUIETEST | total.min(QUIETEST);
    };
    attenuate(&mut patch.carrier.level);
    if patch.connection & ADDITIVE != 0 {
        attenuate(&mut patch.modulator.level);
    }
    patch
}

/// The amplitude goes as the square of each factor, so halving one is 12 dB, or 16 steps.
fn general_midi_steps(factors: [u8; 3]) -> u8 {
    let share: I32F32 = factors.iter().map(|&it| I32F32::from(it) / i64::from(HIGHEST)).product();
    attenuation(share * share)
}

/// Each factor leaves a share of the 63 steps. The three straight lines are fitted to the loudness of
/// a sine wave in Chocolate Doom's output, which they follow to about a step.
fn dmx_steps(factors: [u8; 3]) -> u8 {
    let share = |factor: u8| {
        let below_highest = I32F32::from(HIGHEST - factor);
        let lines = [
            I32F32::from(factor) / 83,
            I32F32::lit("1.08") - below_highest / 163,
            I32F32::ONE - below_highest / 245,
        ];
        lines.into_iter().fold(I32F32::ONE, Ord::min)
    };
    let left: I32F32 = factors.into_iter().map(share).product();
    QUIETEST - (left * i64::from(QUIETEST)).round().to_num::<u8>()
}
