//! A true value known within bounds, and its rounding.
//!
//! Rounding never decreases as its argument grows. So if both bounds round to the same entry,
//! the true value between them does too, and the entry is proved correct.

use crate::format::Format;
use crate::real::{ERROR_BOUND, Real, shifted_quotient};

/// Binary places below a format's last that are kept for measuring the rounding error.
const GUARD_BITS: u32 = 32;

/// A magnitude that is within `slack` of `units`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Bounded {
    units: u128,
    slack: u128,
}

impl Bounded {
    pub(crate) const ONE: Self = Self::exactly(Real::ONE);

    pub(crate) const fn exactly(real: Real) -> Self {
        Self { units: real.0, slack: 0 }
    }

    /// The result of a series.
    pub(crate) const fn about(real: Real) -> Self {
        Self { units: real.0, slack: ERROR_BOUND }
    }

    pub(crate) const fn times(self, factor: u128) -> Self {
        Self { units: self.units * factor, slack: self.slack * factor }
    }

    fn least(self) -> u128 {
        self.units.saturating_sub(self.slack)
    }

    fn most(self) -> u128 {
        self.units + self.slack
    }
}

/// A signed quotient. It is left undivided so that a pole needs no special case.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Value {
    pub(crate) negative: bool,
    pub(crate) numerator: Bounded,
    pub(crate) denominator: Bounded,
}

/// A value as a table holds it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Entry {
    /// The value in steps of the format.
    pub(crate) raw: i64,
    /// The distance to the true value in 2⁻³² steps, or `None` if that did not fit the format.
    pub(crate) error: Option<u32>,
}

impl Value {
    /// The nearest entry, with ties away from zero, or `None` if the bounds straddle a tie.
    pub(crate) fn round(self, format: Format) -> Option<Entry> {
        let low = self.round_bound(self.numerator.least(), self.denominator.most(), format);
        let high = self.round_bound(self.numerator.most(), self.denominator.least(), format);
        (low.raw == high.raw).then_some(low)
    }

    fn round_bound(self, numerator: u128, denominator: u128, format: Format) -> Entry {
        // Beyond every format, with room left for the arithmetic below.
        const HUGE: u128 = 1 << (62 + GUARD_BITS);
        let fine = match denominator {
            0 => HUGE,
            _ => shifted_quotient(numerator, format.fraction_bits() + GUARD_BITS, denominator),
        }
        .min(HUGE);
        let steps = (fine + (1 << (GUARD_BITS - 1))) >> GUARD_BITS;
        let wanted = if self.negative { -(steps as i64) } else { steps as i64 };
        let raw = wanted.clamp(format.least(), format.most());
        Entry { raw, error: (raw == wanted).then(|| fine.abs_diff(steps << GUARD_BITS) as u32) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rounded(negative: bool, numerator: Bounded) -> Option<i64> {
        let value = Value { negative, numerator, denominator: Bounded::ONE };
        value.round("Q8.0".parse().unwrap()).map(|entry| entry.raw)
    }

    #[test]
    fn an_exact_tie_rounds_away_from_zero() {
        let tie = Bounded::exactly(Real::from_ratio(5, 2));
        assert_eq!((rounded(false, tie), rounded(true, tie)), (Some(3), Some(-3)));
    }

    #[test]
    fn a_value_that_may_lie_on_either_side_of_a_tie_is_refused() {
        let tie = Real::from_ratio(5, 2).0;
        assert_eq!(rounded(false, Bounded::about(Real(tie + ERROR_BOUND - 1))), None);
        assert_eq!(rounded(false, Bounded::about(Real(tie + ERROR_BOUND))), Some(3));
        assert_eq!(rounded(false, Bounded::about(Real(tie - ERROR_BOUND - 1))), Some(2));
    }
}
