//! Division as multiplication by a reciprocal, which Newton's method finds. A 64-bit divide is a
//! call on a 32-bit processor and up to 90 cycles on many others, and each seg would need five.

/// One over a number, to 29 bits.
#[derive(Clone, Copy)]
pub(super) struct Reciprocal {
    /// The reciprocal is `mantissa / 2^shift`.
    mantissa: u32,
    shift: u32,
}

impl Reciprocal {
    /// `number` must not be zero.
    #[inline(always)]
    pub fn of(number: u64) -> Self {
        let zeros = number.leading_zeros();
        let top = (number << zeros) >> 32;
        // A 32-bit divide gives 15 bits, a little too low, and a step of Newton's method doubles those.
        let guess = u64::from(u32::MAX / ((top >> 16) as u32 + 1));
        let shortfall = (1 << 48) - guess * top;
        Self { mantissa: ((guess << 15) + ((guess * shortfall) >> 33)) as u32, shift: 95 - zeros }
    }

    #[inline(always)]
    pub fn times(self, number: i64) -> i64 {
        if usize::BITS < 64 { self.times_by_halves(number) } else { self.times_whole(number) }
    }

    #[inline(always)]
    fn times_whole(self, number: i64) -> i64 {
        ((i128::from(number) * i128::from(self.mantissa)) >> self.shift) as i64
    }

    /// The same with no 128-bit shift, which is long in 32-bit code. The product's lowest 32 bits are
    /// always shifted out.
    #[inline(always)]
    fn times_by_halves(self, number: i64) -> i64 {
        let low = u64::from(number as u32) * u64::from(self.mantissa);
        let high = (number >> 32) * i64::from(self.mantissa);
        (high + (low >> 32) as i64) >> (self.shift - 32)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_product_by_halves_is_the_whole_product() {
        let mut random = fastrand::Rng::with_seed(2);
        for _ in 0..100_000 {
            let reciprocal = Reciprocal::of((random.u64(..) >> random.u32(..64)).max(1));
            for number in [i64::MIN, -1, i64::MAX, random.i64(..) >> random.u32(..64)] {
                assert_eq!(reciprocal.times_by_halves(number), reciprocal.times_whole(number));
            }
        }
    }

    #[test]
    fn a_quotient_is_right_to_28_bits_for_divisors_of_every_size() {
        let mut random = fastrand::Rng::with_seed(1);
        let ends = (0..40).flat_map(|bits| [1 << bits, (2 << bits) - 1]);
        for divisor in
            ends.chain((0..100_000).map(|_| (random.i64(0..1 << 40) >> random.u32(..40)) + 1))
        {
            for number in [1 << 61, -(3 << 58), 1_234_567_890_123_456_789] {
                let exact = i64::div_euclid(number, divisor);
                let found = Reciprocal::of(divisor as u64).times(number);
                assert!(
                    exact.abs_diff(found) <= (exact.unsigned_abs() >> 28) + 1,
                    "{number} / {divisor}"
                );
            }
        }
    }
}
