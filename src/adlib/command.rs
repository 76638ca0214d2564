//! The two-byte commands that songs and AdLib effects are made of.

use bytemuck::{Pod, Zeroable};

use super::registers::{CHANNELS, CHARACTER, CONNECTION, OPERATOR_OFFSETS};

/// One step of a song or of an AdLib effect. Any two bytes are a command.
///
/// | First byte | Means |
/// |---|---|
/// | `00`–`1F` | Wait. The two bytes, high one first, count [ticks](super::TICKS_PER_SECOND) |
/// | `C9`–`DE` | The level of an operator that is heard, for register `40`–`55`. The volume lowers it |
/// | `FF` | Repeat so many earlier commands. The next two bytes say how far before this one they begin |
/// | Any other | Write the second byte to this register |
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Pod, Zeroable)]
#[repr(transparent)]
pub struct Command([u8; 2]);

/// The chip has no registers here.
const HEARD_LEVEL: u8 = CONNECTION + CHANNELS;
const AFTER_HEARD_LEVELS: u8 = HEARD_LEVEL + OPERATOR_OFFSETS;
const REPEAT: u8 = 0xff;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Meaning {
    Wait { ticks: u16 },
    HeardLevel { operator: u8, value: u8 },
    Repeat { length: u8 },
    Write { register: u8, value: u8 },
}

impl Command {
    pub(crate) fn meaning(self) -> Meaning {
        let [first, value] = self.0;
        match first {
            ..CHARACTER => Meaning::Wait { ticks: self.number() },
            HEARD_LEVEL..AFTER_HEARD_LEVELS => {
                Meaning::HeardLevel { operator: first - HEARD_LEVEL, value }
            }
            REPEAT => Meaning::Repeat { length: value },
            register => Meaning::Write { register, value },
        }
    }

    /// The two bytes as one number, as they are after a repeat.
    pub(crate) fn number(self) -> u16 {
        u16::from_be_bytes(self.0)
    }
}

#[cfg(any(test, feature = "import"))]
impl Command {
    /// The most ticks that one command waits.
    pub(crate) const LONGEST_WAIT: u16 = ((CHARACTER as u16) << 8) - 1;

    pub(crate) fn of(meaning: Meaning) -> Self {
        match meaning {
            Meaning::Wait { ticks } => Self::of_number(ticks.min(Self::LONGEST_WAIT)),
            Meaning::HeardLevel { operator, value } => Self([HEARD_LEVEL + operator, value]),
            Meaning::Repeat { length } => Self([REPEAT, length]),
            Meaning::Write { register, value } => Self([register, value]),
        }
    }

    pub(crate) fn of_number(number: u16) -> Self {
        Self(number.to_be_bytes())
    }
}
