//! Division as multiplication by a reciprocal, which Newton's method finds. A 64-bit divide is a
//! call on a 32-bit processor and up to 90 cycles on many others, and each column needs one.

/// The high word of a product: `first × second / 2^32`.
#[inline(always)]
pub(super) fn high_product(first: u32, second: u32) -> u32 {
    ((u64::from(first) * u64::from(second)) >> u32::BITS) as u32
}

/// A number above zero, as its 32 leading bits: it is `mantissa × 2^(bits − 32)`.
#[derive(Clone, Copy)]
pub(super) struct Normalised {
    /// Its top bit is set.
    pub mantissa: u32,
    /// How many bits the number has.
    pub bits: u32,
}

impl Normalised {
    /// Zero counts as one.
    #[inline(always)]
    pub fn of(number: u32) -> Self {
        let number = number.max(1);
        let zeros = number.leading_zeros();
        Self { mantissa: number << zeros, bits: u32::BITS - zeros }
    }

    #[inline(always)]
    pub fn of_long(number: u64) -> Self {
        let excess = u32::BITS - ((number >> u32::BITS) as u32).leading_zeros();
        let short = Self::of((number >> excess) as u32);
        Self { bits: short.bits + excess, ..short }
    }

    /// `2^63 / mantissa`, right to 28 bits and never too high. One over the number is this over
    /// `2^(31 + bits)`.
    #[inline(always)]
    pub fn reciprocal(self) -> u32 {
        // A 32-bit divide gives 15 bits, a little too low, and a step of Newton's method doubles those.
        let guess = (u32::MAX / ((self.mantissa >> 16) + 1)) << 15;
        let shortfall = (u32::MAX >> 1) - high_product(guess, self.mantissa);
        guess + high_product(guess, 2 * shortfall)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_number_of_any_size_keeps_its_leading_bits() {
        for (number, bits) in [(5, 3), (5 << 29, 32), (5 << 30, 33), ((5 << 61) + 9, 64)] {
            let found = Normalised::of_long(number);
            assert_eq!((found.mantissa, found.bits), (5 << 29, bits));
        }
    }

    #[test]
    fn a_reciprocal_is_right_to_28_bits_and_never_too_high() {
        let mut random = fastrand::Rng::with_seed(1);
        let others = (0..100_000).map(|_| random.u32(1 << 31..));
        for mantissa in [1 << 31, u32::MAX].into_iter().chain(others) {
            let exact = (1 << 63) / u64::from(mantissa);
            let found = u64::from(Normalised::of(mantissa).reciprocal());
            assert!((exact - (exact >> 28)..=exact).contains(&found), "{mantissa}");
        }
    }
}
