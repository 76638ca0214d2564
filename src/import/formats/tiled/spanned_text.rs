//! A class, a name or a value as a mapper typed it, with its position in its file.

use std::rc::Rc;

use super::syntax::Syntax;
use crate::import::error::Error;
use crate::import::formats::lvl::{SourceText, TextFault};

const MAX_BYTES: usize = 2000;

pub(super) struct SpannedText {
    document: Rc<SourceText>,
    offset: usize,
    pub text: String,
}

impl SpannedText {
    /// A slice of `document`, unescaped and on one line.
    pub fn new<'t>(
        document: &Rc<SourceText>,
        syntax: Syntax,
        written: &'t str,
    ) -> Result<Self, TextFault<'t>> {
        if written.len() > MAX_BYTES {
            return Err((written, format!("a name or a value can have at most {MAX_BYTES} bytes")));
        }
        let text = syntax.unescaped(written)?.trim().replace(['\n', '\r', '\t'], " ");
        Ok(Self { document: document.clone(), offset: document.offset_of(written), text })
    }

    /// Turns a colour of Tiled's, which is `#aarrggbb`, into `#rrggbb`.
    pub fn drop_opacity(&mut self) {
        if self.text.len() == 9 && self.text.is_ascii() {
            self.text.drain(1..3);
        }
    }

    /// Turns a path of any system into the name of its file, without the extension.
    pub fn keep_stem(&mut self) {
        let start = self.text.rfind(['/', '\\']).map_or(0, |slash| slash + 1);
        let name = &self.text[start..];
        self.text = name.rsplit_once('.').map_or(name, |(stem, _)| stem).into();
        self.offset += start;
    }

    pub fn has(&self, part: &str) -> bool {
        self.text.as_bytes().as_ptr_range().contains(&part.as_ptr())
    }

    /// An error at a part of it, or else at its start.
    pub fn error(&self, (part, cause): TextFault) -> Error {
        let into =
            if self.has(part) { part.as_ptr().addr() - self.text.as_ptr().addr() } else { 0 };
        self.document.error(self.offset + into, cause)
    }
}
