//! Axes, units and number formats.
//!
//! ```text
//!            north, 90°
//!        (0,0) ┌───┬───┬──▶ x
//!   west, 180° │   │   │       east, 0°
//!              ├───┼───┤
//!              ▼ y
//!            south, −90°
//! ```
//!
//! Lengths are in cells. A wall is one cell wide and one cell tall, and the eye is at half its
//! height. `y` grows southward, like the rows of a level file, and angles turn counter-clockwise
//! from east, so the direction of an angle is (cos, −sin).
//!
//! Fractions are the `fixed` crate's. `I10F22` is a signed integer with 10 bits before the point and
//! 22 after it, and `U` in place of `I` is unsigned. `to_bits` gives that integer, and `wide_mul` gives
//! the exact product, in twice as many bits.

mod angle;
mod field_of_view;

pub use angle::{Angle, Quadrant};
use bytemuck::{Pod, Zeroable};
pub use field_of_view::FieldOfView;
use fixed::types::{I4F28, I10F22, I16F16};

/// A length in grid cells, exact to 1/65,536 of a cell.
pub type Cells = I16F16;

/// A length in cells as the renderer needs it. It holds ±512, and the longest line on a map of
/// 256×256 is 363.
pub(crate) type Fine = I10F22;

/// One component of a direction. It holds ±8, and the longest direction, the outermost ray of a
/// 100° view, is 1.56 long.
pub(crate) type Ratio = I4F28;

/// A place on the map, in cells.
///
/// A grid's origin is its north-west corner. A sector map keeps its own origin, so its places may
/// be negative: the WAD's point (X, Y) is (X / 64, −Y / 64).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Point {
    /// Cells east of the origin.
    pub x: Cells,
    /// Cells south of the origin.
    pub y: Cells,
}

impl Point {
    /// The middle of the cell in `column` and `row`.
    pub fn centre_of(column: u8, row: u8) -> Self {
        let middle = |cell: u8| Cells::from_num(cell) + (Cells::ONE >> 1);
        Self { x: middle(column), y: middle(row) }
    }

    /// The point `distance` away in the direction `towards`.
    #[inline(never)]
    pub(crate) fn moved(self, towards: Angle, distance: Cells) -> Self {
        let part = |ratio| Cells::from_num(distance.wide_mul(ratio));
        Self { x: self.x + part(towards.cos()), y: self.y - part(towards.sin()) }
    }

    /// As an offset, the same turned to the left by `angle`.
    pub(crate) fn turned(self, angle: Angle) -> Self {
        Self::default().moved(angle, self.x).moved(angle - Angle::QUARTER_TURN, self.y)
    }

    /// The column and row of its cell. It must be on a map.
    pub(crate) fn cell(self) -> (u8, u8) {
        (self.x.wrapping_to_num(), self.y.wrapping_to_num())
    }

    /// From here to `other`, in 65,536ths of a cell.
    #[inline(always)]
    pub(crate) fn offset_to(self, other: Self) -> Vector<i32> {
        Vector { x: other.x - self.x, y: other.y - self.y }.map(Cells::to_bits)
    }

    /// The direction from here to `other`.
    pub(crate) fn bearing(self, other: Self) -> Angle {
        Angle::of_offset(other.x - self.x, other.y - self.y)
    }

    /// The approximate distance to `other`, within 7% and with no square root: the longer side of
    /// the offset and three eighths of the shorter (alpha max plus beta min).
    #[inline(never)]
    pub(crate) fn spacing(self, other: Self) -> Cells {
        let (east, south) = ((self.x - other.x).abs(), (self.y - other.y).abs());
        east.max(south) + east.min(south) * 3 / 8
    }

    pub(crate) fn get(self, axis: Axis) -> Cells {
        axis.pick(self.x, self.y)
    }

    pub(crate) fn get_mut(&mut self, axis: Axis) -> &mut Cells {
        axis.pick(&mut self.x, &mut self.y)
    }
}

/// A place and the way something there faces.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Pose {
    /// Where it is.
    pub position: Point,
    /// Which way it faces.
    pub facing: Angle,
}

/// One of the map's two axes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Axis {
    X,
    Y,
}

impl Axis {
    pub fn other(self) -> Self {
        self.pick(Self::Y, Self::X)
    }

    #[inline]
    pub fn pick<T>(self, x: T, y: T) -> T {
        match self {
            Self::X => x,
            Self::Y => y,
        }
    }
}

/// A pair of map components: an offset, a direction or a fine position.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Vector<T> {
    pub x: T,
    pub y: T,
}

impl<T: Copy> Vector<T> {
    #[inline]
    pub fn get(self, axis: Axis) -> T {
        axis.pick(self.x, self.y)
    }

    #[inline]
    pub fn map<U>(self, f: impl Fn(T) -> U) -> Vector<U> {
        Vector { x: f(self.x), y: f(self.y) }
    }
}

impl Vector<Fine> {
    /// The middle of the tiny square that `point` stands for.
    ///
    /// Walls, doors and texels all begin on multiples of 1/65,536 cell. Half a step off that
    /// lattice, an eye is never exactly on one of those lines, so no distance to one is zero.
    pub fn inside(point: Point) -> Self {
        let half_step = Fine::from_num(Cells::DELTA) >> 1;
        Vector { x: point.x, y: point.y }.map(|part| Fine::from_num(part) + half_step)
    }
}

impl Vector<Ratio> {
    /// The direction of length one at `angle`.
    pub fn towards(angle: Angle) -> Self {
        Self { x: Ratio::from_num(angle.cos()), y: -Ratio::from_num(angle.sin()) }
    }
}

/// `length × ratio`, rounded down.
#[inline]
pub(crate) fn scale(length: Fine, ratio: Ratio) -> Fine {
    Fine::wrapping_from_num(length.wide_mul(ratio))
}

/// `length / ratio`, rounded down. Both must be above zero, the ratio at most 1.6, and the result
/// at most the longest line on a map.
#[inline]
pub(crate) fn unscale(length: Fine, ratio: Ratio) -> Fine {
    let (length, ratio) = (length.to_bits().cast_unsigned(), ratio.to_bits().cast_unsigned());
    Fine::from_bits(if cfg!(target_pointer_width = "64") {
        ((u64::from(length) << Ratio::FRAC_NBITS) / u64::from(ratio)) as i32
    } else {
        narrow_quotient(length, ratio) as i32
    })
}

/// The same in half the time that a 32-bit machine's library takes over a long division.
#[inline]
fn narrow_quotient(length: u32, ratio: u32) -> u32 {
    let high = |left: u32, right: u32| ((u64::from(left) * u64::from(right)) >> 32) as u32;
    // The ratio has three leading zeros to spare.
    let shift = (ratio << 3 | 1).leading_zeros();
    let (divisor, dividend) = (ratio << 3 << shift, length << shift);
    // A guess at 2⁶³ / divisor has 15 good bits, and a step of Newton's method makes them 28. It
    // stays too small, so the quotient is too, by so little that the remainder fits 32 bits.
    let guess = (u32::MAX / ((divisor >> 16) + 1)) << 15;
    let reciprocal = guess + high(guess, !(high(divisor, guess) << 1) - 1);
    let mut quotient = high(dividend, reciprocal);
    let mut remainder = (length << Ratio::FRAC_NBITS).wrapping_sub(quotient.wrapping_mul(ratio));
    while remainder >= ratio {
        core::hint::cold_path();
        (quotient, remainder) = (quotient + 1, remainder - ratio);
    }
    quotient
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_narrow_division_gives_what_a_wide_one_does() {
        let (mut random, longest) = (fastrand::Rng::with_seed(386), 364 << Fine::FRAC_NBITS);
        for round in 0..2_000_000 {
            // Ratios of every size, with many at and just under powers of two and the limit.
            let ratio = match random.u32(1..=Ratio::lit("1.6").to_bits() as u32) {
                ratio if round % 2 == 0 => ratio,
                ratio if round % 4 == 1 => (ratio >> random.u32(..28)).max(1),
                _ => (1 << random.u32(2..=28)) - random.u32(..3),
            };
            let most = ((longest * u64::from(ratio)) >> Ratio::FRAC_NBITS).clamp(1, longest) as u32;
            let length = if round % 3 == 0 { most } else { random.u32(1..=most) };
            let wide = (u64::from(length) << Ratio::FRAC_NBITS) / u64::from(ratio);
            assert_eq!(u64::from(narrow_quotient(length, ratio)), wide, "{length} / {ratio}");
        }
    }
}
