//! The classes, names and values that a mapper typed, each with its place. The crate carries only
//! their numbers, which it can copy from templates as often as it likes.

use std::rc::Rc;

use tiled::{Properties, PropertyValue};

use super::xml::unescaped;
use crate::import::error::Error;
use crate::import::formats::lvl::{Document, Fault};

const MAX_BYTES: usize = 2000;

pub(super) struct Quote {
    document: Rc<Document>,
    offset: usize,
    pub text: String,
}

impl Quote {
    pub fn has(&self, part: &str) -> bool {
        self.text.as_bytes().as_ptr_range().contains(&part.as_ptr())
    }

    /// An error at a part of it, or else at its start.
    pub fn error(&self, (part, cause): Fault) -> Error {
        let into =
            if self.has(part) { part.as_ptr().addr() - self.text.as_ptr().addr() } else { 0 };
        self.document.error(self.offset + into, cause)
    }
}

#[derive(Default)]
pub(super) struct Quotes(Vec<Quote>);

impl Quotes {
    /// Keeps a part of `document`, as one line, and gives its number.
    pub fn add<'t>(
        &mut self,
        document: &Rc<Document>,
        written: &'t str,
    ) -> Result<usize, Fault<'t>> {
        if written.len() > MAX_BYTES {
            return Err((written, format!("a name or a value can have at most {MAX_BYTES} bytes")));
        }
        let text = unescaped(written)?.trim().replace(['\n', '\r', '\t'], " ");
        self.0.push(Quote {
            document: document.clone(),
            offset: document.offset_of(written),
            text,
        });
        Ok(self.0.len() - 1)
    }

    /// Makes a colour of Tiled's, which is `#aarrggbb`, into `#rrggbb`.
    pub fn drop_opacity(&mut self, number: usize) {
        let text = &mut self.0[number].text;
        if text.len() == 9 && text.is_ascii() {
            text.drain(1..3);
        }
    }

    pub fn get(&self, number: &str) -> Option<&Quote> {
        self.0.get(number.parse::<usize>().ok()?)
    }

    /// The values of those of `keys` that are among `properties`, in the order of `keys`.
    pub fn properties(
        &self,
        properties: &Properties,
        keys: &[&'static str],
    ) -> Vec<(&'static str, &Quote)> {
        let value = |&key: &&'static str| match properties.get(key)? {
            PropertyValue::StringValue(number) => Some((key, self.get(number)?)),
            _ => None,
        };
        keys.iter().filter_map(value).collect()
    }
}

/// The name of the file at a path of any system, without its extension.
pub(super) fn stem(path: &str) -> &str {
    let name = path.rsplit(['/', '\\']).next().unwrap_or(path);
    name.rsplit_once('.').map_or(name, |(stem, _)| stem)
}
