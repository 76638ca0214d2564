//! What went wrong, and where.

use std::fmt;
use std::path::Path;

/// A source that cannot be read. Its message gives the file, the place in it and the cause, on
/// one line. With `{:#}` the offending line of the file follows.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    file: String,
    location: Location,
    cause: String,
    /// The offending line, or part of it, and the characters of that before the place.
    excerpt: Option<Box<(String, usize)>>,
    /// How many more faults the source has.
    others: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Location {
    Whole,
    Text(Position),
    Byte(usize),
}

/// A place in a text file, counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Position {
    pub line: usize,
    pub column: usize,
}

impl Position {
    /// The position of the byte at `offset` in `text`.
    pub fn of_offset(text: &str, offset: usize) -> Self {
        let before = &text[..text.floor_char_boundary(offset)];
        let line_start = before.rfind('\n').map_or(0, |newline| newline + 1);
        Self {
            line: before.matches('\n').count() + 1,
            column: before[line_start..].chars().count() + 1,
        }
    }
}

impl Error {
    pub(crate) fn named(file: &str, cause: impl fmt::Display) -> Self {
        // A cause may quote the file, and a file must not be able to drive the terminal.
        Self {
            file: printable(file),
            location: Location::Whole,
            cause: printable(&cause.to_string()),
            excerpt: None,
            others: 0,
        }
    }

    pub(crate) fn in_file(path: &Path, cause: impl fmt::Display) -> Self {
        Self::named(&path.display().to_string(), cause)
    }

    pub(crate) fn at(self, position: Position) -> Self {
        Self { location: Location::Text(position), ..self }
    }

    /// Keeps the line of `text` that its position is in, unless it has one already.
    pub(crate) fn quoting(self, text: &str) -> Self {
        let Location::Text(Position { line, .. }) = self.location else { return self };
        self.quoting_line(text.lines().nth(line - 1).unwrap_or_default())
    }

    pub(crate) fn quoting_line(mut self, line: &str) -> Self {
        const MAX_CHARACTERS: usize = 100;
        if let (Location::Text(Position { column, .. }), None) = (self.location, &self.excerpt) {
            let skipped = (column - 1).saturating_sub(MAX_CHARACTERS * 3 / 4);
            let shown = String::from_iter(line.chars().skip(skipped).take(MAX_CHARACTERS));
            self.excerpt =
                Some(Box::new((printable(&shown.replace('\t', " ")), column - 1 - skipped)));
        }
        self
    }

    /// The same cause, as one of the whole file.
    #[cfg(feature = "cli")]
    pub(crate) fn without_place(self) -> Self {
        Self { location: Location::Whole, excerpt: None, ..self }
    }

    pub(crate) fn among(self, others: usize) -> Self {
        Self { others, ..self }
    }

    pub(crate) fn at_byte(self, offset: usize) -> Self {
        Self { location: Location::Byte(offset), ..self }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { file, cause, .. } = self;
        match self.location {
            Location::Whole => write!(f, "{file}: {cause}"),
            Location::Text(Position { line, column }) => {
                write!(f, "{file}:{line}:{column}: {cause}")
            }
            Location::Byte(offset) => write!(f, "{file}, byte {offset}: {cause}"),
        }?;
        if let Some((line, before)) = self.excerpt.as_deref().filter(|_| f.alternate()) {
            write!(f, "\n    {line}\n    {:before$}^", "")?;
        }
        if self.others > 0 && f.alternate() {
            write!(f, "\n`mode13 check` lists this fault and {} more", self.others)?;
        }
        Ok(())
    }
}

impl std::error::Error for Error {}

/// Several pages of a story.
pub(crate) const MAX_TEXT_BYTES: usize = 4000;

/// `text` with a mark in place of each control code, and cut short if it is absurdly long.
pub(crate) fn printable(text: &str) -> String {
    let (shown, rest) = text.split_at(text.floor_char_boundary(MAX_TEXT_BYTES));
    shown.replace(crate::pack::is_control_code, "\u{fffd}")
        + if rest.is_empty() { "" } else { "…" }
}

/// The end of a message about a name that is none of `known`: the likeliest, or else all of them.
pub(crate) fn suggestion<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    const MAX_CHOICES: usize = 80;
    // No name is so long, and the distance costs the product of two lengths.
    let name = &name[..name.floor_char_boundary(64)];
    let known: Vec<&str> = known.into_iter().collect();
    let alike = known.iter().filter(|other| other.len() <= 2 * name.len() + 8);
    let nearest = alike.map(|other| (strsim::damerau_levenshtein(name, other), other)).min();
    match nearest {
        Some((distance, other)) if distance <= 1 + name.len() / 4 => {
            format!("did you mean `{other}`?")
        }
        _ if known.len() > MAX_CHOICES => {
            format!("the choices begin {}", known[..MAX_CHOICES].join(", "))
        }
        _ => format!("the choices are {}", known.join(", ")),
    }
}
