//! The words of a `.song` file, each with its offset so that errors can point at them.

use std::ops::RangeInclusive;

use fixed::types::I32F32;

use crate::import::error::{Error, Position, suggestion};

/// A run of characters between spaces.
#[derive(Clone, Copy)]
pub(super) struct Word<'a> {
    pub text: &'a str,
    /// Bytes from the start of the file.
    offset: usize,
}

/// What is wrong with a song, and at which byte if it is at any.
pub(super) struct SongFault {
    offset: Option<usize>,
    cause: String,
}

impl SongFault {
    pub fn of_whole(cause: &str) -> Self {
        Self { offset: None, cause: cause.into() }
    }

    pub fn in_file(self, name: &str, text: &str) -> Error {
        let error = Error::named(name, self.cause);
        match self.offset {
            Some(offset) => error.at(Position::of_offset(text, offset)).quoting(text),
            None => error,
        }
    }
}

/// The words of each line. A comment begins with a word that begins with `#`, so `f#4` is a note.
pub(super) fn lines(text: &str) -> impl Iterator<Item = impl Iterator<Item = Word<'_>>> {
    let place = move |word| Word::within(text, word);
    text.trim_start_matches('\u{feff}').split(['\n', '\r']).map(move |line| {
        line.split_whitespace().take_while(|word| !word.starts_with('#')).map(place)
    })
}

impl<'a> Word<'a> {
    fn within(file: &str, text: &'a str) -> Self {
        Self { text, offset: text.as_ptr().addr() - file.as_ptr().addr() }
    }

    pub fn is(self, name: &str) -> bool {
        self.text.eq_ignore_ascii_case(name)
    }

    /// The parts before and from the byte at `index`.
    pub fn split_at(self, index: usize) -> (Self, Self) {
        let (before, after) = self.text.split_at(index);
        (Self { text: before, ..self }, Self { text: after, offset: self.offset + index })
    }

    pub fn fault(self, cause: impl Into<String>) -> SongFault {
        SongFault { offset: Some(self.offset), cause: cause.into() }
    }

    /// The fault of not being one of the `known` names of a `kind` of thing.
    pub fn unknown(self, kind: &str, known: impl IntoIterator<Item = &'a str>) -> SongFault {
        let known: Vec<&str> = known.into_iter().collect();
        let advice = if known.is_empty() {
            "none comes before this line".into()
        } else {
            suggestion(&self.text.to_lowercase(), known)
        };
        self.fault(format!("there is no {kind} `{}`; {advice}", self.text))
    }

    pub fn whole(self, what: &str, range: RangeInclusive<i32>) -> Result<i32, SongFault> {
        let number = self.text.parse().ok().filter(|number| range.contains(number));
        number.ok_or_else(|| self.out_of(what, "a whole number", &range))
    }

    /// A number that may have a decimal point.
    pub fn number(self, what: &str, range: RangeInclusive<i32>) -> Result<I32F32, SongFault> {
        let is_within = |number: &I32F32| *number >= *range.start() && *number <= *range.end();
        let number = self.text.parse().ok().filter(is_within);
        number.ok_or_else(|| self.out_of(what, "a number", &range))
    }

    fn out_of(self, what: &str, kind: &str, range: &RangeInclusive<i32>) -> SongFault {
        let (least, most) = (range.start(), range.end());
        self.fault(format!("{what} must be {kind} from {least} to {most}, not `{}`", self.text))
    }
}

/// Words taken two at a time, as a name and its value.
pub(super) fn pairs<'a>(
    words: &[Word<'a>],
) -> impl Iterator<Item = Result<(Word<'a>, Word<'a>), SongFault>> {
    words.chunks(2).map(|pair| match *pair {
        [name, value] => Ok((name, value)),
        _ => Err(pair[0].fault(format!("`{}` needs a value after it", pair[0].text))),
    })
}
