//! The engine's own tables, and the committed listing that pins every bit of them.

use std::fs;
use std::path::Path;

use crate::emit::{self, Name};
use crate::error::Error;
use crate::function::{AngleUnit, Function};
use crate::table::{Recipe, Table};

/// The listing's name inside the `mode13-tables` package.
pub const LISTING_FILE: &str = "listing.txt";

/// Name, function, steps, span and format. Symmetry gives the rest of each function.
const RECIPES: [(&str, Function, u32, &str, &str); 3] = [
    ("SINE", Function::Sin, 1024, "0..=90", "UQ2.30"),
    ("TANGENT", Function::Tan, 512, "0..=45", "UQ1.31"),
    ("ARCTANGENT", Function::Atan, 256, "0..=1", "UQ0.32"),
];

const LISTING_HEADING: &str = "\
# The tables of mode13, written by `cargo tablegen`. Do not edit.
# The build generates them afresh, and fails if they differ from this listing.
";

/// The tables that `mode13-tables` is built from.
#[derive(Debug)]
pub struct EngineTables(Vec<(Name, Table)>);

impl EngineTables {
    /// Computes them all.
    pub fn generate() -> Result<Self, Error> {
        let table = |(name, function, steps, span, format): (&str, _, u32, &str, &str)| {
            // The extra entry is the far end of the last step, for interpolation.
            let entries = steps + 1;
            let (span, format) = (span.parse()?, format.parse()?);
            let recipe = Recipe { function, entries, span, format, unit: AngleUnit::Turns };
            Ok((name.parse()?, Table::generate(recipe)?))
        };
        RECIPES.into_iter().map(table).collect::<Result<_, _>>().map(Self)
    }

    /// One static array a table.
    pub fn rust(&self) -> String {
        self.0.iter().map(|(name, table)| emit::rust(table, name)).collect()
    }

    /// Each table's size and worst error, and the total size.
    pub fn report(&self) -> String {
        let line = |(name, table): &(Name, Table)| format!("{name:<10}  {}\n", table.summary());
        let lines: String = self.0.iter().map(line).collect();
        let bytes: usize = self.0.iter().map(|(_, table)| table.bytes()).sum();
        format!("{lines}{bytes} bytes in all\n")
    }

    /// Every entry, one a line, so that a change shows plainly in a diff.
    pub fn listing(&self) -> String {
        let sections = self.0.iter().map(|(name, table)| section(name, table));
        LISTING_HEADING.to_owned() + &sections.collect::<String>()
    }

    /// Compares the listing at `path` with these tables, whatever its line endings.
    pub fn check_listing(&self, path: &Path) -> Result<(), Error> {
        let bytes = fs::read(path)
            .map_err(|cause| Error::UnreadableListing { path: path.to_owned(), cause })?;
        let (found, expected) = (String::from_utf8_lossy(&bytes), self.listing());
        if found.lines().eq(expected.lines()) {
            return Ok(());
        }
        let same = found.lines().zip(expected.lines()).take_while(|(one, other)| one == other);
        Err(Error::StaleListing { path: path.to_owned(), line: same.count() + 1 })
    }
}

fn section(name: &Name, table: &Table) -> String {
    let Recipe { entries, span, format, .. } = table.recipe;
    let row = |(index, raw): (u32, i64)| {
        let argument = span.argument(index, entries);
        let argument = ten_places(argument.numerator, argument.denominator);
        let value = ten_places(raw.into(), 1 << format.fraction_bits());
        format!("{index:>5}  {argument:>13}  {raw:>10}  {value:>12}\n")
    };
    let rows: String = (0..).zip(table.raw()).map(row).collect();
    let comment = emit::comment(table, "# ", "");
    format!("\n# {name}\n{comment}#   i       argument       entry         value\n{rows}")
}

/// A fraction that is not negative, in decimals. Even this avoids floats.
fn ten_places(numerator: i128, denominator: i128) -> String {
    const SCALE: i128 = 10_i128.pow(10);
    let scaled = (numerator * SCALE + denominator / 2) / denominator;
    format!("{}.{:010}", scaled / SCALE, scaled % SCALE)
}
