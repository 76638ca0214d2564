//! The two layers of a plane's compression. Both work on 16-bit words, and begin with one that
//! gives their expanded size in bytes.

use crate::import::files::cursor::{Cursor, Fault, repeat};

/// High bytes that mark a copy from a byte's distance back, and from a word's index.
const NEAR: u8 = 0xa7;
const FAR: u8 = 0xa8;

/// Undoes the Carmack layer, which copies earlier words.
pub(super) fn expand_copies(input: &mut Cursor) -> Result<Vec<u16>, Fault> {
    let length = usize::from(input.word()? / 2);
    let mut words = Vec::with_capacity(length);
    while words.len() < length {
        let start = input.clone();
        let [count, mark] = input.word()?.to_le_bytes();
        let distance = match (mark, count) {
            // A word that only looks like a mark is written as a copy of nothing, and its low byte.
            (NEAR | FAR, 0) => {
                words.push(u16::from_le_bytes([input.byte()?, mark]));
                continue;
            }
            (NEAR, _) => usize::from(input.byte()?),
            (FAR, _) => words.len().saturating_sub(input.word()?.into()),
            _ => {
                words.push(u16::from_le_bytes([count, mark]));
                continue;
            }
        };
        repeat(&mut words, distance, count.into())
            .ok_or_else(|| start.fault("a copy reaches outside what has been expanded"))?;
    }
    Ok(words)
}

/// Undoes the run-length layer, in which `tag` marks a count and a word to repeat. Gives `length`
/// words, or nothing if the input has too few.
pub(super) fn expand_runs(
    mut input: impl Iterator<Item = u16>,
    tag: u16,
    length: usize,
) -> Option<Vec<u16>> {
    // The stated size has too few bits for the largest maps, so it is not used.
    input.next()?;
    let mut words = Vec::with_capacity(length);
    while words.len() < length {
        let word = input.next()?;
        let (count, word) = if word == tag { (input.next()?, input.next()?) } else { (1, word) };
        words.resize(length.min(words.len() + usize::from(count)), word);
    }
    Some(words)
}
