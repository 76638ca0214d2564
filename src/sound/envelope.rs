//! The ADSR envelope: how an operator's level rises and falls over a note.
//!
//! ```text
//!   ╱╲
//!  ╱  ╲________
//! ╱            ╲__
//! attack, decay to sustain, release
//! ```

use crate::pack::sound::records::{Operator, PULSE_FRAMES};

/// Which way the level is going.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum EnvelopeStage {
    Attack,
    Decay,
    #[default]
    Release,
}

/// A level that moves once a pulse. A new note rises from wherever the last had got to.
#[derive(Clone, Copy, Default)]
pub(super) struct Envelope {
    pub stage: EnvelopeStage,
    pub level: u16,
}

impl Envelope {
    pub fn pulse(&mut self, operator: &Operator) {
        match self.stage {
            EnvelopeStage::Attack => {
                self.level = self.level.saturating_add(operator.attack);
                if self.level == u16::MAX {
                    self.stage = EnvelopeStage::Decay;
                }
            }
            EnvelopeStage::Decay => self.fall(operator.sustain, operator.decay),
            EnvelopeStage::Release => self.fall(0, operator.release),
        }
    }

    /// Rounds up, so that the level really reaches `floor`.
    fn fall(&mut self, floor: u16, share: u16) {
        let height = u32::from(self.level.saturating_sub(floor));
        self.level -= (height * u32::from(share)).div_ceil(1 << 16) as u16;
    }

    /// `full`, scaled by the level.
    pub fn scale(self, full: u16) -> u16 {
        ((u32::from(full) * u32::from(self.level)) >> 16) as u16
    }
}

/// A value that slides over each pulse to its next target, since a jump would click.
#[derive(Clone, Copy, Default)]
pub(super) struct Ramp {
    value: u16,
    target: u16,
    slope: i16,
}

impl Ramp {
    pub fn aim(&mut self, target: u16) {
        // Rounding towards zero keeps the value between the two targets.
        let slope = (i32::from(target) - i32::from(self.target)) / i32::from(PULSE_FRAMES);
        *self = Self { value: self.target, target, slope: slope as i16 };
    }

    /// Whether it is zero for the whole of this pulse.
    pub fn is_zero(self) -> bool {
        self.target == 0 && self.slope == 0 && self.value == 0
    }

    /// The value for the next frame.
    pub fn advance(&mut self) -> i32 {
        self.value = self.value.wrapping_add_signed(self.slope);
        self.value.into()
    }
}
