//! The horizontal field of view.

use fixed::types::I16F16;

use super::Angle;

/// The angle from the left of the view to its right: 45° to 100°.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FieldOfView {
    half: Angle,
}

impl FieldOfView {
    /// 45°.
    pub const NARROWEST: Self = Self { half: Angle::from_bits(4096) };
    /// 100°.
    pub const WIDEST: Self = Self { half: Angle::from_degrees(50) };

    /// The field of view of that many degrees, if it is within the limits.
    pub fn from_degrees(degrees: I16F16) -> Option<Self> {
        let half = Angle::from_fixed_degrees(degrees / 2);
        Self::from_half(half).filter(|_| degrees > 0 && degrees < 180)
    }

    pub(crate) fn from_half(half: Angle) -> Option<Self> {
        let limits = Self::NARROWEST.half.to_bits()..=Self::WIDEST.half.to_bits();
        limits.contains(&half.to_bits()).then_some(Self { half })
    }

    /// The angle from the middle of the view to its side.
    pub const fn half(self) -> Angle {
        self.half
    }
}

impl Default for FieldOfView {
    /// 60°.
    fn default() -> Self {
        Self { half: Angle::from_degrees(30) }
    }
}
