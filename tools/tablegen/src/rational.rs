//! The arguments of a table, as exact fractions, so that 90° is hit and not merely approached.

use std::fmt;
use std::str::FromStr;

use crate::error::Error;

/// With these limits and 2²⁰ entries, an argument's terms stay under 2⁷³ and nothing overflows.
const MOST_WHOLE_DIGITS: usize = 6;
const MOST_DECIMALS: usize = 9;
const BILLION: i128 = 10_i128.pow(MOST_DECIMALS as u32);

/// A fraction with a positive denominator.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Rational {
    pub(crate) numerator: i128,
    pub(crate) denominator: i128,
}

/// The arguments that a table covers: `0..360` stops one step short, `0..=90` includes its end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Span {
    start_billionths: i128,
    end_billionths: i128,
    sampling: Sampling,
}

/// Where a span's entries lie.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Sampling {
    /// At the start of each step.
    Starts,
    /// There, and at the end of the last.
    StartsAndEnd,
    /// At the middle of each step, which misses a pole at either end.
    Middles,
}

impl Span {
    /// The span in which each entry's argument is its index.
    pub fn of_indexes(entries: u32) -> Self {
        let end_billionths = i128::from(entries) * BILLION;
        Self { start_billionths: 0, end_billionths, sampling: Sampling::Starts }
    }

    /// The same span with a step for each entry, which lies at its middle.
    pub fn at_half_steps(self) -> Self {
        Self { sampling: Sampling::Middles, ..self }
    }

    /// The argument of one entry among `entries`.
    pub(crate) fn argument(self, index: u32, entries: u32) -> Rational {
        let half_steps = 2 * i128::from(self.steps(entries));
        let taken = 2 * i128::from(index) + i128::from(self.sampling == Sampling::Middles);
        let length = self.end_billionths - self.start_billionths;
        Rational {
            numerator: self.start_billionths * half_steps + length * taken,
            denominator: BILLION * half_steps,
        }
    }

    /// How many steps lead from the start to the end. A lone entry is at the start.
    pub(crate) fn steps(self, entries: u32) -> u32 {
        (entries - u32::from(self.sampling == Sampling::StartsAndEnd)).max(1)
    }

    /// The argument of entry `i`, as a formula for people.
    pub(crate) fn formula(self, entries: u32) -> String {
        let length = decimal((self.end_billionths - self.start_billionths).abs());
        let index = if self.sampling == Sampling::Middles { "(i + 0.5)" } else { "i" };
        let offset = format!("{index} * {length} / {}", self.steps(entries));
        match (self.start_billionths, self.end_billionths > self.start_billionths) {
            (0, true) => offset,
            (start, true) => format!("{} + {offset}", decimal(start)),
            (start, false) => format!("{} - {offset}", decimal(start)),
        }
    }
}

impl FromStr for Span {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let parse = || {
            let (start, end) = text.split_once("..")?;
            let included_end = end.strip_prefix('=');
            Some(Self {
                start_billionths: billionths(start)?,
                end_billionths: billionths(included_end.unwrap_or(end))?,
                sampling: included_end.map_or(Sampling::Starts, |_| Sampling::StartsAndEnd),
            })
        };
        parse()
            .filter(|span| span.start_billionths != span.end_billionths)
            .ok_or_else(|| Error::Span(text.to_owned()))
    }
}

impl fmt::Display for Span {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let dots = if self.sampling == Sampling::StartsAndEnd { "..=" } else { ".." };
        write!(out, "{}{dots}{}", decimal(self.start_billionths), decimal(self.end_billionths))
    }
}

fn billionths(text: &str) -> Option<i128> {
    let (sign, digits) = text.strip_prefix('-').map_or((1, text), |digits| (-1, digits));
    let (whole, decimals) = digits.split_once('.').unwrap_or((digits, "0"));
    let fits = |part: &str, most| {
        (1..=most).contains(&part.len()) && part.bytes().all(|byte| byte.is_ascii_digit())
    };
    if !fits(whole, MOST_WHOLE_DIGITS) || !fits(decimals, MOST_DECIMALS) {
        return None;
    }
    Some(sign * format!("{whole}{decimals:0<MOST_DECIMALS$}").parse::<i128>().ok()?)
}

fn decimal(billionths: i128) -> String {
    let sign = if billionths < 0 { "-" } else { "" };
    let (whole, decimals) = (billionths.abs() / BILLION, billionths.abs() % BILLION);
    let padded = format!("{sign}{whole}.{decimals:0MOST_DECIMALS$}");
    padded.trim_end_matches('0').trim_end_matches('.').to_owned()
}
