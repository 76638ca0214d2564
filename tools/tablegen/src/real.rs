//! Sine and arctangent to 112 binary places, in integers alone.
//!
//! No maths library takes part, so every machine computes the same bits. Each operation here
//! truncates once and loses less than one unit in the last place. No series has more than 113
//! terms, and each term shrinks the error that it inherits, so a result is off by a few thousand
//! units at most. [`ERROR_BOUND`] leaves a wide margin over that.

use std::ops::{Add, Div, Mul, Sub};
use std::sync::LazyLock;

const FRACTION_BITS: u32 = 112;

/// No function in this module errs by this many units in the last place, which is 2⁻⁹⁶.
pub(crate) const ERROR_BOUND: u128 = 1 << 16;

/// A number from 0 to just under 65,536, with 112 fraction bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Real(pub(crate) u128);

/// π/4, computed like everything else so that no digits are typed in.
static EIGHTH_TURN: LazyLock<Real> = LazyLock::new(|| Real::ONE.arctangent());

impl Real {
    pub(crate) const ZERO: Self = Self(0);
    pub(crate) const ONE: Self = Self(1 << FRACTION_BITS);

    /// The radians in `count` eighths of a turn.
    pub(crate) fn eighth_turns(count: u128) -> Self {
        Self(EIGHTH_TURN.0 * count)
    }

    pub(crate) fn from_ratio(numerator: u128, denominator: u128) -> Self {
        Self(shifted_quotient(numerator, FRACTION_BITS, denominator))
    }

    /// The sine of at most π/2 radians.
    pub(crate) fn sine(self) -> Self {
        let square = self * self;
        let (mut added, mut subtracted) = (Self::ZERO, Self::ZERO);
        let (mut term, mut power) = (self, 1);
        while term != Self::ZERO {
            let sum = if power % 4 == 1 { &mut added } else { &mut subtracted };
            *sum = *sum + term;
            term = Self((term * square).0 / ((power + 1) * (power + 2)));
            power += 2;
        }
        added - subtracted
    }

    /// The arctangent, in radians, of a slope of at most 1.
    ///
    /// This is Euler's series, which gains a bit a term even at 1, where Taylor's all but stops.
    pub(crate) fn arctangent(self) -> Self {
        let square = self * self;
        let shrink = square / (Self::ONE + square);
        let mut term = self / (Self::ONE + square);
        let (mut sum, mut even) = (Self::ZERO, 2);
        while term != Self::ZERO {
            sum = sum + term;
            term = Self((term * shrink).0 * even / (even + 1));
            even += 2;
        }
        sum
    }
}

/// `numerator × 2^shift / denominator`, rounded down and saturating, by long division.
///
/// The denominator must be from 1 to 2¹²⁷.
pub(crate) fn shifted_quotient(numerator: u128, shift: u32, denominator: u128) -> u128 {
    let (mut quotient, mut remainder) = (numerator / denominator, numerator % denominator);
    for _ in 0..shift {
        remainder *= 2;
        let fits = remainder >= denominator;
        quotient = quotient.saturating_mul(2) | u128::from(fits);
        if fits {
            remainder -= denominator;
        }
    }
    quotient
}

impl Add for Real {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl Sub for Real {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0)
    }
}

impl Mul for Real {
    type Output = Self;
    fn mul(self, other: Self) -> Self {
        let (low, high) = self.0.carrying_mul(other.0, 0);
        Self((high << (u128::BITS - FRACTION_BITS)) | (low >> FRACTION_BITS))
    }
}

impl Div for Real {
    type Output = Self;
    fn div(self, other: Self) -> Self {
        Self::from_ratio(self.0, other.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The margin that the module claims: real errors stay far inside the bound.
    fn assert_close(found: Real, expected: Real) {
        let error = found.0.abs_diff(expected.0);
        assert!(error < ERROR_BOUND / 16, "{found:?} is {error} units from {expected:?}");
    }

    #[test]
    fn pi_has_its_published_hexadecimal_digits() {
        assert_close(Real::eighth_turns(4), Real(0x3_243F_6A88_85A3_08D3_1319_8A2E_0370));
    }

    #[test]
    fn sines_of_complementary_angles_obey_pythagoras() {
        for step in 0..=1000 {
            let sine = |step| (Real::eighth_turns(2) * Real::from_ratio(step, 1000)).sine();
            let (opposite, adjacent) = (sine(step), sine(1000 - step));
            assert_close(opposite * opposite + adjacent * adjacent, Real::ONE);
        }
    }

    #[test]
    fn arctangents_obey_the_addition_law() {
        // atan x + atan((1 − x) / (1 + x)) = π/4
        for step in 0..=1000 {
            let first = Real::from_ratio(step, 1000).arctangent();
            let second = Real::from_ratio(1000 - step, 1000 + step).arctangent();
            assert_close(first + second, Real::eighth_turns(1));
        }
    }
}
