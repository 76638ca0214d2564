//! What a MIDI channel's controllers are set to.

use fixed::types::I32F32;

use super::score::HIGHEST;

/// The numbers of MIDI's controllers.
pub(super) mod controller {
    pub const DATA_ENTRY: u8 = 6;
    pub const VOLUME: u8 = 7;
    pub const EXPRESSION: u8 = 11;
    pub const DATA_ENTRY_FINE: u8 = 38;
    pub const SUSTAIN: u8 = 64;
    pub const NRPN_LOW: u8 = 98;
    pub const NRPN_HIGH: u8 = 99;
    pub const RPN_LOW: u8 = 100;
    pub const RPN_HIGH: u8 = 101;
    pub const ALL_SOUND_OFF: u8 = 120;
    pub const RESET: u8 = 121;
    /// Those above it change the channel's mode, and also do what this does.
    pub const ALL_NOTES_OFF: u8 = 123;
}

// Registered parameter numbers, high byte first.
const BEND_RANGE: [u8; 2] = [0, 0];
const FINE_TUNING: [u8; 2] = [0, 1];
const COARSE_TUNING: [u8; 2] = [0, 2];
const NO_PARAMETER: [u8; 2] = [HIGHEST; 2];

/// Of a controller that goes either way, or is a switch.
const CENTRE: u8 = 64;

#[derive(Clone, Copy)]
pub(super) struct Channel {
    pub program: u8,
    pub volume: u8,
    pub expression: u8,
    pub is_pedal_down: bool,
    /// In 8,192ths of the range.
    pub bend: i16,
    range_semitones: u8,
    range_cents: u8,
    /// From [`CENTRE`], in 64ths of a semitone and in semitones.
    fine_tuning: u8,
    coarse_tuning: u8,
    /// The one that data entry sets.
    parameter: [u8; 2],
}

impl Channel {
    /// As General MIDI has it at the start.
    pub const INITIAL: Self = Self {
        program: 0,
        volume: 100,
        expression: HIGHEST,
        is_pedal_down: false,
        bend: 0,
        range_semitones: 2,
        range_cents: 0,
        fine_tuning: CENTRE,
        coarse_tuning: CENTRE,
        parameter: NO_PARAMETER,
    };

    /// Says whether the controller is one that it keeps.
    pub fn control(&mut self, number: u8, value: u8) -> bool {
        match (number, self.parameter) {
            (controller::VOLUME, _) => self.volume = value,
            (controller::EXPRESSION, _) => self.expression = value,
            (controller::SUSTAIN, _) => self.is_pedal_down = value >= CENTRE,
            (controller::RPN_HIGH, _) => self.parameter[0] = value,
            (controller::RPN_LOW, _) => self.parameter[1] = value,
            (controller::NRPN_LOW | controller::NRPN_HIGH, _) => self.parameter = NO_PARAMETER,
            (controller::DATA_ENTRY, BEND_RANGE) => {
                (self.range_semitones, self.range_cents) = (value, 0);
            }
            (controller::DATA_ENTRY_FINE, BEND_RANGE) => self.range_cents = value,
            (controller::DATA_ENTRY, FINE_TUNING) => self.fine_tuning = value,
            (controller::DATA_ENTRY, COARSE_TUNING) => self.coarse_tuning = value,
            (controller::RESET, _) => {
                let Self { expression, is_pedal_down, bend, parameter, .. } = Self::INITIAL;
                *self = Self { expression, is_pedal_down, bend, parameter, ..*self };
            }
            _ => return false,
        }
        true
    }

    /// How far its bend and its tuning raise every note.
    pub fn semitones(&self) -> I32F32 {
        let range = I32F32::from(self.range_semitones) + I32F32::from(self.range_cents) / 100;
        let from_centre = |value: u8| I32F32::from(value) - I32F32::from(CENTRE);
        let tuning = from_centre(self.coarse_tuning) + from_centre(self.fine_tuning) / 64;
        range * i64::from(self.bend) / 8192 + tuning
    }
}
