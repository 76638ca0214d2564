//! The two-byte commands that songs and AdLib effects are made of.

use bytemuck::{Pod, Zeroable};

use super::registers::{CHANNELS, CHARACTER, CONNECTION, OPERATOR_OFFSETS};

/// One step of a song or of an AdLib effect. Any two bytes are a command.
///
/// | First byte | Means |
/// |---|---|
/// | `00`–`1F` | Wait. The two bytes, high one first, count [ticks](super::TICKS_PER_SECOND) |
/// | `C9`–`DE` | The level of an operator that is heard, for register `40`–`55`. The volume lowers it |
/// | `F6`–`FE` | Repeat 2 to 10 earlier commands. The second byte says how far before this one they begin |
/// | `FF` | Repeat so many earlier commands. The next two bytes say how far before this one they begin |
/// | Any other | Write the second byte to this register |
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Pod, Zeroable)]
#[repr(transparent)]
pub struct Command([u8; 2]);

/// The chip has no registers here.
const HEARD_LEVEL: u8 = CONNECTION + CHANNELS;
const AFTER_HEARD_LEVELS: u8 = HEARD_LEVEL + OPERATOR_OFFSETS;
const SHORT_REPEAT: u8 = 0xf6;
const REPEAT: u8 = 0xff;

/// The length of a [`SHORT_REPEAT`] itself. Each code after it has one more.
const SHORTEST_REPEAT: u8 = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Meaning {
    Wait {
        ticks: u16,
    },
    HeardLevel {
        operator: u8,
        value: u8,
    },
    /// With no distance, the next command is that.
    Repeat {
        length: u8,
        distance: Option<u8>,
    },
    Write {
        register: u8,
        value: u8,
    },
}

impl Command {
    pub(crate) fn meaning(self) -> Meaning {
        let [first, value] = self.0;
        match first {
            ..CHARACTER => Meaning::Wait { ticks: self.number() },
            HEARD_LEVEL..AFTER_HEARD_LEVELS => {
                Meaning::HeardLevel { operator: first - HEARD_LEVEL, value }
            }
            SHORT_REPEAT..REPEAT => Meaning::Repeat {
                length: first - SHORT_REPEAT + SHORTEST_REPEAT,
                distance: Some(value),
            },
            REPEAT => Meaning::Repeat { length: value, distance: None },
            register => Meaning::Write { register, value },
        }
    }

    /// The two bytes as one number, as they are after a repeat.
    pub(crate) fn number(self) -> u16 {
        u16::from_be_bytes(self.0)
    }
}

#[cfg(feature = "import")]
impl Command {
    /// The most ticks that one command waits.
    pub(crate) const LONGEST_WAIT: u16 = ((CHARACTER as u16) << 8) - 1;

    /// The lengths of a repeat that has its distance in the same command.
    pub(crate) const SHORT_LENGTHS: core::ops::Range<u8> =
        SHORTEST_REPEAT..SHORTEST_REPEAT + (REPEAT - SHORT_REPEAT);

    pub(crate) fn of(meaning: Meaning) -> Self {
        match meaning {
            Meaning::Wait { ticks } => Self::of_number(ticks.min(Self::LONGEST_WAIT)),
            Meaning::HeardLevel { operator, value } => Self([HEARD_LEVEL + operator, value]),
            Meaning::Repeat { length, distance: Some(distance) } => {
                Self([SHORT_REPEAT + (length - SHORTEST_REPEAT), distance])
            }
            Meaning::Repeat { length, distance: None } => Self([REPEAT, length]),
            Meaning::Write { register, value } => Self([register, value]),
        }
    }

    pub(crate) fn of_number(number: u16) -> Self {
        Self(number.to_be_bytes())
    }
}
