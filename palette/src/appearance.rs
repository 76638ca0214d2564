//! How alike two colours look.
//!
//! Plain RGB distance lets a dim brown match a dim grey or green, and a wall then changes hue as
//! it recedes. Measuring brightness and hue apart lets an error of hue cost more.

use crate::Colour;

/// The brightness that leaves a colour as it is.
pub(crate) const FULL_BRIGHTNESS: i32 = 32;

/// A colour on the eye's three axes.
///
/// No axis differs between two colours by more than 63 × 32 × 14 = 28,224, so the sum of three
/// squared differences fits a `u32`.
#[derive(Clone, Copy, Default)]
pub(crate) struct Appearance {
    pub(crate) luma: i32,
    red_over_green: i32,
    yellow_over_blue: i32,
}

impl Appearance {
    pub(crate) fn of(colour: Colour) -> Self {
        Self::dimmed(colour, FULL_BRIGHTNESS)
    }

    /// `colour` at `brightness` 32nds, not rounded to six bits: that would lose dark colours' hue.
    pub(crate) fn dimmed(colour: Colour, brightness: i32) -> Self {
        let [red, green, blue] = colour.channels().map(|channel| i32::from(channel) * brightness);
        Self {
            luma: 3 * red + 5 * green + blue,
            red_over_green: 7 * (red - green),
            yellow_over_blue: 3 * (red + green - 2 * blue),
        }
    }

    /// The squared distance to `other`.
    pub(crate) fn distance(self, other: Self) -> u32 {
        self.luma_distance(other)
            + self.red_over_green.abs_diff(other.red_over_green).pow(2)
            + self.yellow_over_blue.abs_diff(other.yellow_over_blue).pow(2)
    }

    /// The part of [`Self::distance`] that is due to brightness, and so a lower bound on it.
    pub(crate) fn luma_distance(self, other: Self) -> u32 {
        self.luma.abs_diff(other.luma).pow(2)
    }
}
