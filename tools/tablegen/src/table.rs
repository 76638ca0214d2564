//! A table: what was asked for, its entries, and how good they are.

use crate::error::Error;
use crate::format::Format;
use crate::function::{AngleUnit, Function};
use crate::rational::Span;
use crate::value::Entry;

/// Far beyond any target that wants a table, yet generated in seconds.
pub(crate) const MOST_ENTRIES: u32 = 1 << 20;

/// Everything that decides a table's entries.
#[derive(Clone, Copy, Debug)]
pub struct Recipe {
    /// What to tabulate.
    pub function: Function,
    /// How many entries, evenly spaced.
    pub entries: u32,
    /// The arguments. Angles are in degrees.
    pub span: Span,
    /// The format of an entry.
    pub format: Format,
    /// The unit of an arctangent's entries. Other functions ignore it.
    pub unit: AngleUnit,
}

/// Entries that are each proved to be the nearest that the format has.
#[derive(Clone, Debug)]
pub struct Table {
    pub(crate) recipe: Recipe,
    pub(crate) entries: Vec<Entry>,
}

impl Table {
    /// Computes every entry.
    pub fn generate(recipe: Recipe) -> Result<Self, Error> {
        if !(1..=MOST_ENTRIES).contains(&recipe.entries) {
            return Err(Error::Entries(recipe.entries));
        }
        let entry = |index| {
            let argument = recipe.span.argument(index, recipe.entries);
            if recipe.function == Function::Sqrt && argument.numerator < 0 {
                return Err(Error::NegativeRoot { index });
            }
            let value = recipe.function.at(argument, recipe.unit);
            value.round(recipe.format).ok_or(Error::NearTie { index })
        };
        Ok(Self { recipe, entries: (0..recipe.entries).map(entry).collect::<Result<_, _>>()? })
    }

    /// The entries, in steps of the format.
    pub fn raw(&self) -> impl Iterator<Item = i64> {
        self.entries.iter().map(|entry| entry.raw)
    }

    pub(crate) fn bytes(&self) -> usize {
        self.entries.len() * self.recipe.format.storage_bytes()
    }

    /// Size, worst error and saturation, in one line.
    pub fn summary(&self) -> String {
        let size = format!("{} entries of {}", self.entries.len(), self.recipe.format);
        let mut parts = vec![size, format!("{} bytes", self.bytes())];
        parts.extend(self.worst_error());
        parts.extend(self.saturation());
        parts.join(", ")
    }

    /// What an entry means, for a comment above the table. ASCII, for old compilers.
    pub(crate) fn description(&self) -> [String; 2] {
        let Recipe { function, entries, span, format, unit } = self.recipe;
        let argument = span.formula(entries);
        let value = match function {
            Function::Atan => format!("atan({argument}) in {}", unit.name()),
            Function::Recip => format!("1 / ({argument})"),
            Function::Sqrt => format!("sqrt({argument})"),
            _ => format!("{}({argument} degrees)", function.name()),
        };
        let scale = 1_u64 << format.fraction_bits();
        [
            format!("Entry i is {value}, times {scale}, rounded to nearest."),
            format!("{}.", self.summary()),
        ]
    }

    /// Rounded up, so that the figure is itself a bound.
    fn worst_error(&self) -> Option<String> {
        let worst = self.entries.iter().filter_map(|entry| entry.error).max()?;
        let ten_thousandths = (u64::from(worst) * 10_000).div_ceil(1 << u32::BITS);
        Some(format!("worst error 0.{ten_thousandths:04} of a step"))
    }

    fn saturation(&self) -> Option<String> {
        let saturated = |entry: &&Entry| entry.error.is_none();
        let first = self.entries.iter().position(|entry| saturated(&entry))?;
        let count = self.entries.iter().filter(saturated).count();
        let (least, most) = (self.recipe.format.least(), self.recipe.format.most());
        Some(format!("{count} saturated to {least}..={most} (the first is entry {first})"))
    }
}
