//! Sine, cosine, tangent and arctangent from small generated tables, in 32-bit integers alone.
//!
//! An angle is a `u16` with 65,536 units to the turn, so it wraps for free. It runs from the
//! positive x axis towards the positive y axis:
//!
//! ```text
//!               0x4000 (+y)
//!                  │
//!   0x8000 (−x) ───┼─── 0 (+x)
//!                  │
//!               0xC000 (−y)
//! ```
//!
//! The tables cover a quarter or an eighth of a turn. Symmetry gives the rest, so mirrored angles
//! give exactly mirrored results. Between two entries a look-up follows a straight line.

#![no_std]
#![forbid(unsafe_code)]
#![deny(clippy::float_arithmetic)]

use fixed::types::{I2F30, I16F16};

use generated::{ARCTANGENT, SINE, TANGENT};

mod generated {
    include!(concat!(env!("OUT_DIR"), "/tables.rs"));
}

const EIGHTH_TURN: u16 = 0x2000;
const QUARTER_TURN: u16 = 0x4000;
const HALF_TURN: u16 = 0x8000;

/// The fraction bits of a slope from 0 to 1: as many as a 32-bit division can give.
const SLOPE_BITS: u32 = 16;

/// The size of all the tables together.
///
/// ```
/// assert!(mode13_tables::TABLE_BYTES <= 16 * 1024);
/// ```
pub const TABLE_BYTES: usize =
    size_of_val(&SINE) + size_of_val(&TANGENT) + size_of_val(&ARCTANGENT);

const _: () = assert!(TABLE_BYTES <= 16 * 1024, "the tables must fit in 16 KiB");

/// The sine, within 3 × 10⁻⁷, and exact on the axes.
///
/// ```
/// use mode13_tables::sin;
///
/// assert_eq!(sin(0x4000), 1);
/// assert_eq!(sin(0x8000), 0);
/// assert_eq!(sin(0xE000), -sin(0x2000));
/// ```
#[inline]
#[must_use]
pub fn sin(angle: u16) -> I2F30 {
    let magnitude = interpolate(&SINE, acute(angle).into(), QUARTER_TURN.into());
    let magnitude = I2F30::from_bits(magnitude.cast_signed());
    if angle < HALF_TURN { magnitude } else { -magnitude }
}

/// The cosine, which is exactly the [`sin`] of a quarter turn more.
///
/// ```
/// use mode13_tables::{cos, sin};
///
/// assert_eq!(cos(0x8000), -1);
/// assert_eq!(cos(0x2000), sin(0x2000));
/// ```
#[inline]
#[must_use]
pub fn cos(angle: u16) -> I2F30 {
    sin(angle.wrapping_add(QUARTER_TURN))
}

/// The tangent, within 2⁻¹⁶ plus three millionths of its value, and exact at multiples of 45°.
///
/// It is [`I16F16::MAX`] at 90° and `-I16F16::MAX` at 270°, so it can always be negated. No other
/// angle comes near that: one unit short of 90°, the tangent is 10,430.
///
/// ```
/// use fixed::types::I16F16;
/// use mode13_tables::tan;
///
/// assert_eq!(tan(0x2000), 1);
/// assert_eq!(tan(0x4000), I16F16::MAX);
/// assert_eq!(tan(0xC000), -I16F16::MAX);
/// ```
#[inline]
#[must_use]
pub fn tan(angle: u16) -> I16F16 {
    let shallow = |angle: u16| interpolate(&TANGENT, angle.into(), EIGHTH_TURN.into());
    // No straight line follows the curve near its pole, so steep angles use 1 / tan(90° − a).
    let magnitude = match acute(angle) {
        QUARTER_TURN => I16F16::MAX,
        steep @ EIGHTH_TURN.. => reciprocal(shallow(QUARTER_TURN - steep)),
        angle => I16F16::from_bits(shift_rounding(shallow(angle), 31 - 16).cast_signed()),
    };
    let sine_is_negative = angle > HALF_TURN;
    let cosine_is_negative = angle.wrapping_add(QUARTER_TURN) > HALF_TURN;
    if sine_is_negative == cosine_is_negative { magnitude } else { -magnitude }
}

/// The angle of the point (`x`, `y`), within one unit, and exact on the axes and diagonals.
///
/// The origin gives 0.
///
/// ```
/// use mode13_tables::atan2;
///
/// assert_eq!(atan2(7, 0), 0x4000);
/// assert_eq!(atan2(i32::MIN, i32::MIN), 0xA000);
/// assert_eq!(atan2(0, 0), 0);
/// ```
#[inline]
#[must_use]
pub fn atan2(y: i32, x: i32) -> u16 {
    let (rise, run) = (y.unsigned_abs(), x.unsigned_abs());
    let in_quarter = if rise <= run {
        shallow_angle(rise, run)
    } else {
        QUARTER_TURN - shallow_angle(run, rise)
    };
    let in_half = if x < 0 { HALF_TURN - in_quarter } else { in_quarter };
    if y < 0 { in_half.wrapping_neg() } else { in_half }
}

/// The angle to the nearer half of the x axis, from 0 to a quarter turn.
#[inline]
fn acute(angle: u16) -> u16 {
    let in_half = angle % HALF_TURN;
    in_half.min(HALF_TURN - in_half)
}

/// The angle of a slope whose rise is at most its run.
#[inline]
fn shallow_angle(rise: u32, run: u32) -> u16 {
    if run == 0 {
        return 0;
    }
    // Keeping the run's top 16 bits lets the division fit 32, and costs under a third of a unit.
    let excess = (u32::BITS - SLOPE_BITS).saturating_sub(run.leading_zeros());
    let (rise, run) = (rise >> excess, run >> excess);
    let slope = ((rise << SLOPE_BITS) + run / 2) / run;
    shift_rounding(interpolate(&ARCTANGENT, slope, 1 << SLOPE_BITS), u32::BITS - u16::BITS) as u16
}

/// Reads a rising table whose entries are spread evenly over positions `0..=end`.
///
/// `end` and the number of steps are constant powers of two, so nothing here divides at run time.
/// Neighbours differ by less than 2²³ and a step has at most 2⁸ positions, so the product fits.
#[inline(always)]
fn interpolate<const ENTRIES: usize>(table: &[u32; ENTRIES], position: u32, end: u32) -> u32 {
    let step_bits = end.ilog2() - (ENTRIES - 1).ilog2();
    let index = (position >> step_bits) as usize;
    let along = position & ((1 << step_bits) - 1);
    let (here, next) = (table[index], table[(index + 1).min(ENTRIES - 1)]);
    here + shift_rounding((next - here) * along, step_bits)
}

/// One over a number with 31 fraction bits, which must be above 2⁻¹⁴ and at most 1.
///
/// The fraction comes by long division, because a 64-bit divide is a slow library call on a 386.
#[inline]
fn reciprocal(divisor: u32) -> I16F16 {
    const ONE: u32 = 1 << 31;
    let (mut quotient, mut remainder) = (ONE / divisor, ONE % divisor);
    // One bit more than the result has, to round with.
    for _ in 0..=I16F16::FRAC_NBITS {
        quotient <<= 1;
        remainder <<= 1;
        if remainder >= divisor {
            remainder -= divisor;
            quotient |= 1;
        }
    }
    I16F16::from_bits(shift_rounding(quotient, 1).cast_signed())
}

#[inline]
fn shift_rounding(value: u32, bits: u32) -> u32 {
    (value + (1 << (bits - 1))) >> bits
}
