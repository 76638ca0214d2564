//! The values of a TOML document, each with the keys that lead to it, read with no heap.

use core::fmt;

use arrayvec::{ArrayString, ArrayVec};
use toml_parser::decoder::{ScalarKind, StringBuilder};
use toml_parser::parser::{Event, EventKind, RecursionGuard, parse_document};
use toml_parser::{ParseError, Source};

/// The longest document. It has at most a token for each byte, and one for its end.
pub const MOST_BYTES: usize = 16 << 10;
/// Keys that lead to one value.
const MOST_DEPTH: usize = 8;
/// Items of a list that are kept.
const MOST_ITEMS: usize = 32;

/// What is wrong with a document.
#[derive(Clone, Copy)]
pub struct Fault {
    /// From 1.
    pub line: Option<usize>,
    pub cause: &'static str,
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.line.map_or(Ok(()), |line| write!(f, "on line {line}, "))?;
        f.write_str(self.cause)
    }
}

/// The start of a key or of a scalar, in small letters. All that mean anything fit.
#[derive(Clone, Copy, Default)]
pub struct Word(ArrayString<32>);

impl Word {
    pub fn as_str(&self) -> &str {
        self.0.trim()
    }
}

impl StringBuilder<'_> for Word {
    fn clear(&mut self) {
        self.0.clear();
    }

    fn push_str(&mut self, text: &str) -> bool {
        text.chars().all(|letter| self.push_char(letter))
    }

    fn push_char(&mut self, letter: char) -> bool {
        _ = self.0.try_push(letter.to_ascii_lowercase());
        true
    }
}

#[derive(Clone, Copy)]
pub enum Scalar {
    Text(Word),
    /// A whole number from 0.
    Number(u64),
    Boolean(bool),
    Other,
}

/// Takes a value's keys, and the value: one scalar, or a list's. It may find fault with them.
pub type Visit<'a> = &'a mut dyn FnMut(&[&str], &[Scalar]) -> Result<(), &'static str>;

struct Reader<'a> {
    source: Source<'a>,
    /// The keys of the table, of the inline tables that are open, and of the value in hand.
    path: ArrayVec<Word, MOST_DEPTH>,
    /// How many of them lead to the table.
    table_depth: usize,
    /// The same for what encloses each inline table that is open.
    outer_depths: ArrayVec<usize, MOST_DEPTH>,
    open_lists: usize,
    items: ArrayVec<Scalar, MOST_ITEMS>,
    error: Option<ParseError>,
}

/// Shows `visit` each value, and `warn` each fault that it finds. It fails if `text` is not TOML.
pub fn read(text: &str, visit: Visit, warn: &mut dyn FnMut(Fault)) -> Result<(), Fault> {
    let source = Source::new(text);
    let tokens: ArrayVec<_, { MOST_BYTES + 1 }> = source.lex().take(MOST_BYTES + 1).collect();
    let line_at = |offset| text.bytes().take(offset).filter(|&byte| byte == b'\n').count() + 1;
    let mut reader = Reader {
        source,
        path: ArrayVec::new(),
        table_depth: 0,
        outer_depths: ArrayVec::new(),
        open_lists: 0,
        items: ArrayVec::new(),
        error: None,
    };
    let mut receive = |event: Event| {
        if let Err(cause) = reader.follow(event, visit) {
            warn(Fault { line: Some(line_at(event.span().start())), cause });
        }
    };
    let mut error = None;
    parse_document(&tokens, &mut RecursionGuard::new(&mut receive, MOST_DEPTH as u32), &mut error);
    error.or(reader.error).map_or(Ok(()), |error: ParseError| {
        let line = error.unexpected().or(error.context()).map(|span| line_at(span.start()));
        Err(Fault { line, cause: "this is not TOML" })
    })
}

impl Reader<'_> {
    fn follow(&mut self, event: Event, visit: Visit) -> Result<(), &'static str> {
        match event.kind() {
            EventKind::StdTableOpen | EventKind::ArrayTableOpen => self.path.clear(),
            EventKind::StdTableClose | EventKind::ArrayTableClose => {
                self.table_depth = self.path.len();
            }
            EventKind::InlineTableOpen => {
                _ = self.outer_depths.try_push(self.table_depth);
                self.table_depth = self.path.len();
            }
            EventKind::InlineTableClose => {
                self.table_depth = self.outer_depths.pop().unwrap_or(0);
                self.end_value();
            }
            EventKind::SimpleKey => {
                let mut key = Word::default();
                if let Some(raw) = self.source.get(event) {
                    raw.decode_key(&mut key, &mut self.error);
                }
                _ = self.path.try_push(key);
            }
            EventKind::ArrayOpen => self.open_lists += 1,
            EventKind::ArrayClose => {
                self.open_lists = self.open_lists.saturating_sub(1);
                return self.offer(visit);
            }
            EventKind::Scalar => {
                let scalar = self.decode(event).unwrap_or(Scalar::Other);
                _ = self.items.try_push(scalar);
                return self.offer(visit);
            }
            _ => {}
        }
        Ok(())
    }

    fn decode(&mut self, event: Event) -> Option<Scalar> {
        let mut word = Word::default();
        match self.source.get(event)?.decode_scalar(&mut word, &mut self.error) {
            ScalarKind::String => Some(Scalar::Text(word)),
            ScalarKind::Integer(radix) => {
                u64::from_str_radix(word.as_str(), radix.value()).ok().map(Scalar::Number)
            }
            ScalarKind::Boolean(is_true) => Some(Scalar::Boolean(is_true)),
            _ => None,
        }
    }

    /// Shows `visit` the value in hand, unless it is a list that goes on.
    fn offer(&mut self, visit: Visit) -> Result<(), &'static str> {
        if self.open_lists > 0 {
            return Ok(());
        }
        let path: ArrayVec<_, MOST_DEPTH> = self.path.iter().map(Word::as_str).collect();
        let outcome = visit(&path, &self.items);
        drop(path);
        self.items.clear();
        self.end_value();
        outcome
    }

    fn end_value(&mut self) {
        if self.open_lists == 0 {
            self.path.truncate(self.table_depth);
        }
    }
}
