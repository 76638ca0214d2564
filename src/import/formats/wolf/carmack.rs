//! Carmack compression: the outer layer of a plane in `GAMEMAPS`. It is a form of LZ77 on 16-bit
//! words, and begins with a word that gives the expanded size in bytes.
//!
//! | Bytes | Meaning |
//! |---|---|
//! | count, `a7`, a byte | Near pointer: copy `count` words from that many words back |
//! | count, `a8`, a word | Far pointer: copy `count` words from that index in the output |
//! | 0, `a7` or `a8`, a byte | A literal whose high byte is a tag, with its low byte last |
//! | Any other word | A literal |

use crate::import::files::cursor::{ByteFault, Cursor, repeat};

const NEAR: u8 = 0xa7;
const FAR: u8 = 0xa8;

pub(super) fn expand(input: &mut Cursor) -> Result<Vec<u16>, ByteFault> {
    let length = usize::from(input.word()? / 2);
    let mut words = Vec::with_capacity(length);
    while words.len() < length {
        let start = input.clone();
        let [count, tag] = input.word()?.to_le_bytes();
        let distance = match (tag, count) {
            (NEAR | FAR, 0) => {
                words.push(u16::from_le_bytes([input.byte()?, tag]));
                continue;
            }
            (NEAR, _) => usize::from(input.byte()?),
            (FAR, _) => words.len().saturating_sub(input.word()?.into()),
            _ => {
                words.push(u16::from_le_bytes([count, tag]));
                continue;
            }
        };
        repeat(&mut words, distance, count.into())
            .ok_or_else(|| start.fault("a copy reaches outside what has been expanded"))?;
    }
    Ok(words)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn expanded(bytes: &[u8]) -> Option<Vec<u16>> {
        expand(&mut Cursor::at(bytes, 0)).ok()
    }

    #[test]
    fn a_near_pointer_counts_back_and_a_far_one_from_the_start() {
        assert_eq!(expanded(&[10, 0, 1, 0, 2, 0, 3, NEAR, 2]).unwrap(), [1, 2, 1, 2, 1]);
        assert_eq!(expanded(&[8, 0, 1, 0, 2, 0, 3, 0, 1, FAR, 1, 0]).unwrap(), [1, 2, 3, 2]);
    }

    #[test]
    fn a_count_of_zero_escapes_a_tag() {
        assert_eq!(expanded(&[2, 0, 0, NEAR, 0x12]).unwrap(), [0xa712]);
    }

    #[test]
    fn a_pointer_to_before_the_start_is_refused() {
        assert_eq!(expanded(&[4, 0, 1, 0, 1, NEAR, 2]), None);
    }
}
