//! One entry of the VGA's digital-to-analogue converter (DAC).

use bytemuck::{Pod, Zeroable};

/// The largest value of a channel, and the mask of the bits that the DAC keeps.
const FULL: u8 = 63;

/// A colour as the DAC holds it: red, green and blue, each from 0 to 63.
///
/// Any three bytes are a colour. The top two bits of each are ignored, by comparisons too.
#[derive(Clone, Copy, Debug, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Colour {
    red: u8,
    green: u8,
    blue: u8,
}

impl Colour {
    /// No light at all.
    pub const BLACK: Self = Self::new(0, 0, 0);

    /// A colour from 6-bit channels. Like the DAC, keeps only the low six bits of each.
    pub const fn new(red: u8, green: u8, blue: u8) -> Self {
        Self { red: red & FULL, green: green & FULL, blue: blue & FULL }
    }

    /// The colour nearest to one with 8-bit channels.
    pub const fn from_rgb8([red, green, blue]: [u8; 3]) -> Self {
        Self::new(narrow(red), narrow(green), narrow(blue))
    }

    /// Red, green and blue, each from 0 to 63.
    pub const fn channels(self) -> [u8; 3] {
        // A colour cast from bytes has not been through `new`.
        [self.red & FULL, self.green & FULL, self.blue & FULL]
    }

    /// Red, green and blue, each from 0 to 255.
    pub const fn to_rgb8(self) -> [u8; 3] {
        let [red, green, blue] = self.channels();
        [widen(red), widen(green), widen(blue)]
    }
}

impl PartialEq for Colour {
    fn eq(&self, other: &Self) -> bool {
        self.channels() == other.channels()
    }
}

const fn narrow(channel: u8) -> u8 {
    ((channel as u16 * 63 + 127) / 255) as u8
}

const fn widen(channel: u8) -> u8 {
    ((channel as u16 * 255 + 31) / 63) as u8
}
