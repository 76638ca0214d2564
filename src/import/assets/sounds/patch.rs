//! What a channel of the OPL2 is set to: an instrument and a pitch.

use fixed::types::I32F32;

/// The values of an operator's [registers](crate::adlib::registers).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct OperatorPatch {
    pub character: u8,
    pub level: u8,
    pub attack_decay: u8,
    pub sustain_release: u8,
    pub waveform: u8,
}

/// An instrument, as the values of a channel's registers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Patch {
    pub modulator: OperatorPatch,
    pub carrier: OperatorPatch,
    pub connection: u8,
}

/// A frequency of `f_number` × 2^`block` × 49,716 ÷ 2²⁰ Hz.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Pitch {
    /// Below 1,024.
    pub f_number: u16,
    /// Below 8.
    pub block: u8,
}

/// The rate at which the chip makes samples.
const CHIP_HERTZ: i64 = 49_716;

impl Pitch {
    /// The most that the chip can play.
    pub const HIGHEST_HERTZ: i32 = 6208;

    /// The nearest that the chip has. The lowest block that reaches it has the finest steps.
    pub fn of_hertz(hertz: I32F32) -> Self {
        let hertz = hertz.clamp(I32F32::ZERO, Self::HIGHEST_HERTZ.into());
        let steps = hertz / CHIP_HERTZ * (1 << 20);
        let in_block =
            |block: u8| Self { f_number: (steps >> block).round().saturating_to_num(), block };
        (0..7).map(in_block).find(|pitch| pitch.f_number < 1024).unwrap_or(in_block(7))
    }

    /// The frequency of a MIDI key, which may have a fraction. The A above middle C is 69.
    pub fn hertz_of_key(key: I32F32) -> I32F32 {
        let octaves = (key.clamp(I32F32::ZERO, 255.into()) - I32F32::from(69)) / 12;
        // What is left after whole octaves is e to the power x, by its series.
        let x = octaves.frac() * I32F32::LN_2;
        let ratio = (1..=7).rev().fold(I32F32::ONE, |sum, term| I32F32::ONE + sum * x / term);
        match octaves.to_num::<i32>() {
            up @ 0.. => (ratio * 440) << up,
            down => (ratio * 440) >> -down,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keys_have_their_concert_pitches() {
        for (key, millihertz) in [(21, 27_500), (60, 261_626), (68, 415_305), (108, 4_186_009)] {
            assert_eq!((Pitch::hertz_of_key(key.into()) * 1000).round(), millihertz);
        }
        // 440 × 2²⁰ ÷ 49,716 ÷ 2⁴ is 580.01.
        assert_eq!(Pitch::of_hertz(440.into()), Pitch { f_number: 580, block: 4 });
        assert_eq!(Pitch::of_hertz(20_000.into()), Pitch { f_number: 1023, block: 7 });
    }
}
