//! Binary angles: a whole turn is 65,536 steps, so sums wrap round for free.

use core::ops::{Add, AddAssign, Neg, Sub};

use bytemuck::{Pod, Zeroable};
use fixed::types::{I2F30, I3F29, I16F16};

use super::Cells;

/// A direction or a turn, counter-clockwise from east.
///
/// ```
/// use mode13::{Angle, Quadrant};
///
/// let angle = Angle::from_degrees(180) + Angle::from_degrees(45);
/// assert_eq!(angle.degrees(), -135);
/// assert_eq!(angle.quadrant(), Quadrant::Third);
/// assert!(angle.points_down());
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Pod, Zeroable)]
#[repr(transparent)]
pub struct Angle(u16);

/// A quarter of the circle. Each holds the axis at which it begins.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Quadrant {
    /// From east up to north.
    First,
    /// From north up to west.
    Second,
    /// From west up to south.
    Third,
    /// From south up to east.
    Fourth,
}

impl Angle {
    /// East, or no turn.
    pub const ZERO: Self = Self(0);
    /// North, or a right angle to the left.
    pub const QUARTER_TURN: Self = Self(1 << 14);
    /// West, or about face.
    pub const HALF_TURN: Self = Self(1 << 15);

    /// The angle of `steps` 65,536ths of a turn.
    pub const fn from_bits(steps: u16) -> Self {
        Self(steps)
    }

    /// The angle in 65,536ths of a turn.
    pub const fn to_bits(self) -> u16 {
        self.0
    }

    /// The angle nearest to a whole number of degrees, of any sign or size.
    pub const fn from_degrees(degrees: i32) -> Self {
        Self(((degrees.rem_euclid(360) * 65_536 + 180) / 360) as u16)
    }

    /// The angle nearest to a number of degrees with a fraction.
    pub fn from_fixed_degrees(degrees: I16F16) -> Self {
        Self(((degrees.to_bits().rem_euclid(360 << 16) + 180) / 360) as u16)
    }

    /// The direction of an offset on the map. No offset at all counts as east.
    #[inline(never)]
    pub fn of_offset(east: Cells, south: Cells) -> Self {
        Self(mode13_tables::atan2(south.to_bits().saturating_neg(), east.to_bits()))
    }

    /// Steps in (−32,768, 32,768]: half a turn counts as positive.
    const fn normalised(self) -> i32 {
        -(self.0.wrapping_neg() as i16 as i32)
    }

    /// The angle in (−180°, 180°].
    pub const fn degrees(self) -> I16F16 {
        I16F16::from_bits(self.normalised() * 360)
    }

    /// The angle in (−π, π].
    pub const fn radians(self) -> I3F29 {
        I3F29::from_bits(((self.normalised() as i64 * I3F29::PI.to_bits() as i64) >> 15) as i32)
    }

    /// The quarter of the circle that holds the angle.
    pub const fn quadrant(self) -> Quadrant {
        match self.0 >> 14 {
            0 => Quadrant::First,
            1 => Quadrant::Second,
            2 => Quadrant::Third,
            _ => Quadrant::Fourth,
        }
    }

    /// Whether it points up the map, to the north of the east-west line.
    pub const fn points_up(self) -> bool {
        self.0 != 0 && self.0 < Self::HALF_TURN.0
    }

    /// Whether it points down the map. Due east and due west point neither up nor down.
    pub const fn points_down(self) -> bool {
        self.0 > Self::HALF_TURN.0
    }

    /// Steps between this and `other`, the shorter way round.
    pub(crate) fn gap(self, other: Self) -> u16 {
        (other - self).0.cast_signed().unsigned_abs()
    }

    /// This, turned toward `wanted` by at most so many `steps`.
    pub(crate) fn toward(self, wanted: Self, steps: u16) -> Self {
        let turn = (wanted - self).normalised().clamp(-i32::from(steps), steps.into());
        self + Self(turn as u16)
    }

    /// The sine, from the table.
    #[inline]
    pub fn sin(self) -> I2F30 {
        mode13_tables::sin(self.0)
    }

    /// The cosine, from the table.
    #[inline]
    pub fn cos(self) -> I2F30 {
        mode13_tables::cos(self.0)
    }

    /// The tangent, from the table. [`mode13_tables::tan`] states its value at a right angle.
    #[inline]
    pub fn tan(self) -> I16F16 {
        mode13_tables::tan(self.0)
    }
}

impl Add for Angle {
    type Output = Self;

    fn add(self, turn: Self) -> Self {
        Self(self.0.wrapping_add(turn.0))
    }
}

impl AddAssign for Angle {
    fn add_assign(&mut self, turn: Self) {
        *self = *self + turn;
    }
}

impl Sub for Angle {
    type Output = Self;

    fn sub(self, turn: Self) -> Self {
        Self(self.0.wrapping_sub(turn.0))
    }
}

impl Neg for Angle {
    type Output = Self;

    fn neg(self) -> Self {
        Self(self.0.wrapping_neg())
    }
}
