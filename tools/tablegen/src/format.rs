//! Fixed-point formats, in the Q notation that counts the sign among the integer bits.

use std::fmt;
use std::str::FromStr;

use crate::error::Error;

const MOST_BITS: u32 = 32;

/// A format such as `Q8.8` (two's complement, 16 bits) or `UQ0.8` (unsigned, 8 bits).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Format {
    signed: bool,
    integer_bits: u32,
    fraction_bits: u32,
}

impl Format {
    pub(crate) fn is_signed(self) -> bool {
        self.signed
    }

    pub(crate) fn fraction_bits(self) -> u32 {
        self.fraction_bits
    }

    /// The bits of the smallest machine integer that holds the format: 8, 16 or 32.
    pub(crate) fn storage_bits(self) -> u32 {
        (self.integer_bits + self.fraction_bits).next_power_of_two().max(8)
    }

    pub(crate) fn storage_bytes(self) -> usize {
        self.storage_bits() as usize / 8
    }

    /// The least raw entry.
    pub(crate) fn least(self) -> i64 {
        if self.signed { -self.most() - 1 } else { 0 }
    }

    /// The greatest raw entry.
    pub(crate) fn most(self) -> i64 {
        (1 << (self.integer_bits + self.fraction_bits - u32::from(self.signed))) - 1
    }
}

impl FromStr for Format {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let parse = || {
            let capitals = text.to_ascii_uppercase();
            let (prefix, bits) = capitals.split_once('Q')?;
            let signed = match prefix {
                "" => true,
                "U" => false,
                _ => return None,
            };
            let (integer, fraction) = bits.split_once('.')?;
            let count = |digits: &str| digits.parse::<u8>().ok().map(u32::from);
            Some(Self { signed, integer_bits: count(integer)?, fraction_bits: count(fraction)? })
        };
        parse()
            .filter(|format| format.integer_bits >= u32::from(format.signed))
            .filter(|format| {
                (1..=MOST_BITS).contains(&(format.integer_bits + format.fraction_bits))
            })
            .ok_or_else(|| Error::Format(text.to_owned()))
    }
}

impl fmt::Display for Format {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let prefix = if self.signed { "Q" } else { "UQ" };
        write!(out, "{prefix}{}.{}", self.integer_bits, self.fraction_bits)
    }
}
