//! A source text with a sparse line index, so that the cost of locating an error does not grow with
//! the number of lines.

use std::fmt::Display;

use crate::import::error::{Error, Position};

#[derive(Clone)]
pub(crate) struct SourceText {
    /// What errors call it.
    pub file: String,
    pub text: String,
    /// The line that every [`STRIDE`]th byte is on, and the offset at which that line begins.
    milestones: Vec<(usize, usize)>,
}

const STRIDE: usize = 4096;

/// Moves a line's number and offset on over `bytes`, which begin at `offset`.
fn advance(line: (usize, usize), offset: usize, bytes: &[u8]) -> (usize, usize) {
    let ends = (offset..).zip(bytes).filter(|&(_, &byte)| byte == b'\n');
    ends.fold(line, |(number, _), (end, _)| (number + 1, end + 1))
}

impl SourceText {
    pub fn new(file: &str, text: &str) -> Self {
        let text = text.trim_start_matches('\u{feff}');
        let mut milestones = vec![(1, 0)];
        for (index, bytes) in text.as_bytes().chunks(STRIDE).enumerate() {
            milestones.push(advance(milestones[index], index * STRIDE, bytes));
        }
        Self { file: file.into(), text: text.into(), milestones }
    }

    /// Where `part`, which is a slice of its text, begins.
    pub fn offset_of(&self, part: &str) -> usize {
        part.as_ptr().addr().saturating_sub(self.text.as_ptr().addr()).min(self.text.len())
    }

    /// The number of the line that a byte is on, and the offset at which it begins.
    pub fn line_at(&self, offset: usize) -> (usize, usize) {
        let from = offset / STRIDE * STRIDE;
        advance(self.milestones[offset / STRIDE], from, &self.text.as_bytes()[from..offset])
    }

    pub fn error(&self, offset: usize, cause: impl Display) -> Error {
        self.error_beyond(offset, 0, cause)
    }

    /// An error that is `columns` to the right of the byte at `offset`.
    pub fn error_beyond(&self, offset: usize, columns: usize, cause: impl Display) -> Error {
        let offset = self.text.floor_char_boundary(offset);
        let (line, start) = self.line_at(offset);
        let column = self.text[start..offset].chars().count() + columns + 1;
        Error::named(&self.file, cause)
            .at(Position { line, column })
            .quoting_line(self.text[start..].lines().next().unwrap_or_default())
    }
}
