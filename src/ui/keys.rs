//! The names of the player's keys, which texts ask for with such words as `{fire}`.

use crate::draw::TextBuffer;

pub(crate) const KEY_TOKENS: [&str; 6] =
    ["{fire}", "{use}", "{sneak}", "{run}", "{map}", "{throw}"];

/// A name for each of [`KEY_TOKENS`].
pub(crate) struct KeyNames([TextBuffer<12>; KEY_TOKENS.len()]);

impl KeyNames {
    pub fn new(names: [&str; KEY_TOKENS.len()]) -> Self {
        let mut kept = [TextBuffer::new(); KEY_TOKENS.len()];
        kept.iter_mut().zip(names).for_each(|(line, name)| line.push(name));
        Self(kept)
    }

    pub fn all(&self) -> [&str; KEY_TOKENS.len()] {
        self.0.each_ref().map(TextBuffer::as_str)
    }

    /// The name of the key that all of `text` stands for, or else `text`.
    pub fn or<'a>(&'a self, text: &'a str) -> &'a str {
        KEY_TOKENS.iter().position(|&token| token == text).map_or(text, |key| self.0[key].as_str())
    }
}
