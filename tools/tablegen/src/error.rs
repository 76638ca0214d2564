//! What can go wrong, and what to do about it.

use std::path::PathBuf;
use std::{fmt, io};

use crate::table::MOST_ENTRIES;

/// A refusal, with a message for the person who asked.
#[derive(Debug)]
pub enum Error {
    /// Not a fixed-point format.
    Format(String),
    /// Not a span.
    Span(String),
    /// Not an identifier.
    Name(String),
    /// Too few or too many entries.
    Entries(u32),
    /// An entry whose rounding cannot be proved.
    NearTie {
        /// Which entry.
        index: u32,
    },
    /// An entry that would be the square root of a negative number.
    NegativeRoot {
        /// Which entry.
        index: u32,
    },
    /// The listing is not what the generator makes.
    StaleListing {
        /// The listing.
        path: PathBuf,
        /// The first line that differs, from 1.
        line: usize,
    },
    /// The listing is missing or cannot be read.
    UnreadableListing {
        /// The listing.
        path: PathBuf,
        /// Why not.
        cause: io::Error,
    },
}

impl fmt::Display for Error {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Format(text) => write!(
                out,
                "`{text}` is not a fixed-point format: write Qm.n (signed, m counts the sign bit) \
                 or UQm.n (unsigned) with 1 to 32 bits in all, such as Q8.8 or UQ0.16"
            ),
            Self::Span(text) => write!(
                out,
                "`{text}` is not a span: write START..END, or START..=END to include the end, with \
                 two different numbers of at most 6 digits and 9 decimals, such as 0..=90"
            ),
            Self::Name(text) => write!(
                out,
                "`{text}` is not a name: use ASCII letters, digits and `_`, with no digit first"
            ),
            Self::Entries(count) => {
                write!(out, "a table has 1 to {MOST_ENTRIES} entries, not {count}")
            }
            Self::NearTie { index } => write!(
                out,
                "entry {index} is too near halfway between two values to prove its rounding: \
                 change the format or the span"
            ),
            Self::NegativeRoot { index } => write!(
                out,
                "entry {index} is the square root of a negative number: change the span"
            ),
            Self::StaleListing { path, line } => write!(
                out,
                "{}:{line}: the listing differs from the generated tables: run `cargo tablegen`, \
                 review the change and commit it",
                path.display()
            ),
            Self::UnreadableListing { path, cause } => {
                write!(out, "{}: {cause}: run `cargo tablegen` to write it", path.display())
            }
        }
    }
}

impl std::error::Error for Error {}
