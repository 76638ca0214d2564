//! The functions that can be tabulated, reduced by symmetry to the series in [`crate::real`].
//!
//! By Niven's theorem the only rational sines of a rational number of degrees are 0, ±½ and ±1,
//! and the only rational tangents are 0 and ±1. Those cases are exact here, so no true tie is ever
//! left to a series.

use crate::rational::Rational;
use crate::real::{Real, shifted_quotient};
use crate::value::{Bounded, Value};

/// A function of an angle in degrees or, from the arctangent on, of a plain number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum Function {
    /// Sine
    Sin,
    /// Cosine
    Cos,
    /// Tangent; at 90 and 270 degrees it saturates with the sign of the sine
    Tan,
    /// Cotangent; at 0 and 180 degrees it saturates with the sign of the cosine
    Cot,
    /// 1 / cosine; at 90 and 270 degrees it is the greatest value
    Sec,
    /// 1 / sine; at 0 and 180 degrees it is the greatest value
    Csc,
    /// Arctangent of a slope
    Atan,
    /// 1 / x; at 0 it is the greatest value
    #[cfg_attr(feature = "cli", value(alias = "reciprocal"))]
    Recip,
    /// Square root
    Sqrt,
}

/// The unit of an arctangent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum AngleUnit {
    /// With N fraction bits, these are binary angles of 2^N to the turn
    Turns,
    /// 360 to the turn
    Degrees,
    /// 2 pi to the turn
    Radians,
}

impl Function {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Sin => "sin",
            Self::Cos => "cos",
            Self::Tan => "tan",
            Self::Cot => "cot",
            Self::Sec => "sec",
            Self::Csc => "csc",
            Self::Atan => "atan",
            Self::Recip => "recip",
            Self::Sqrt => "sqrt",
        }
    }

    pub(crate) fn at(self, argument: Rational, unit: AngleUnit) -> Value {
        const ONE: Signed = Signed { negative: false, magnitude: Bounded::ONE };
        let (above, below) = match self {
            Self::Sin => (sine(argument), ONE),
            Self::Cos => (cosine(argument), ONE),
            Self::Tan => (sine(argument), cosine(argument)),
            Self::Cot => (cosine(argument), sine(argument)),
            Self::Sec => (ONE, cosine(argument)),
            Self::Csc => (ONE, sine(argument)),
            Self::Atan => (arctangent(argument, unit), ONE),
            Self::Recip => (Signed::whole(argument.denominator), Signed::whole(argument.numerator)),
            Self::Sqrt => (square_root(argument), ONE),
        };
        Value {
            negative: above.negative != below.negative,
            numerator: above.magnitude,
            denominator: below.magnitude,
        }
    }
}

impl AngleUnit {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Turns => "turns",
            Self::Degrees => "degrees",
            Self::Radians => "radians",
        }
    }
}

/// Zero is never negative, which is what gives each pole its stated sign.
struct Signed {
    negative: bool,
    magnitude: Bounded,
}

impl Signed {
    /// For one term of a quotient, whose scale the other cancels.
    fn whole(number: i128) -> Self {
        Self { negative: number < 0, magnitude: Bounded::exactly(Real(number.unsigned_abs())) }
    }
}

/// The root of a number from 0 to under 2²⁰, cut off after 54 binary places. Every tie has 33 places
/// at most, so the cut never passes one, and the result rounds as the true root does.
fn square_root(square: Rational) -> Signed {
    const PLACES: u32 = 54;
    let [above, below] = [square.numerator, square.denominator].map(i128::unsigned_abs);
    let root = shifted_quotient(above, 2 * PLACES, below).isqrt();
    Signed { negative: false, magnitude: Bounded::exactly(Real::from_ratio(root, 1 << PLACES)) }
}

fn sine(degrees: Rational) -> Signed {
    let quarter_turn = 90 * degrees.denominator.unsigned_abs();
    let half_turn = 2 * quarter_turn;
    let in_turn = degrees.numerator.rem_euclid(360 * degrees.denominator).unsigned_abs();
    let in_half = in_turn % half_turn;
    let acute = in_half.min(half_turn - in_half);
    let magnitude = if acute == 0 {
        Bounded::exactly(Real::ZERO)
    } else if acute * 3 == quarter_turn {
        Bounded::exactly(Real::from_ratio(1, 2))
    } else if acute == quarter_turn {
        Bounded::ONE
    } else {
        Bounded::about((Real::eighth_turns(2) * Real::from_ratio(acute, quarter_turn)).sine())
    };
    Signed { negative: in_turn > half_turn, magnitude }
}

fn cosine(degrees: Rational) -> Signed {
    sine(Rational { numerator: degrees.numerator + 90 * degrees.denominator, ..degrees })
}

fn arctangent(slope: Rational, unit: AngleUnit) -> Signed {
    let (rise, run) = (slope.numerator.unsigned_abs(), slope.denominator.unsigned_abs());
    let radians = if rise <= run {
        Real::from_ratio(rise, run).arctangent()
    } else {
        Real::eighth_turns(2) - Real::from_ratio(run, rise).arctangent()
    };
    let turns = if rise == run {
        Bounded::exactly(Real::from_ratio(1, 8))
    } else {
        Bounded::about(radians / Real::eighth_turns(8))
    };
    let magnitude = match unit {
        AngleUnit::Turns => turns,
        AngleUnit::Degrees => turns.times(360),
        AngleUnit::Radians => Bounded::about(radians),
    };
    Signed { negative: slope.numerator < 0, magnitude }
}
