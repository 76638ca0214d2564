//! RLEW: run-length encoding of 16-bit words, and the inner layer of a plane's compression. It begins
//! with a word that gives the expanded size in bytes. A tag is followed by a count and a word to
//! repeat, and any other word is a literal.

/// Gives `length` words, or nothing if the input has too few.
pub(super) fn expand(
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_run_is_repeated_as_far_as_the_length_asked_for() {
        let input = || [10, 7, 0xabcd, 3, 9, 8].into_iter();
        assert_eq!(expand(input(), 0xabcd, 5).unwrap(), [7, 9, 9, 9, 8]);
        assert_eq!(expand(input(), 0xabcd, 3).unwrap(), [7, 9, 9]);
        assert_eq!(expand(input(), 0xabcd, 6), None);
    }
}
