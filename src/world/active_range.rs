//! The part of an array in which anything may be moving, so that a tic need not scan the rest.

use core::ops::Range;

/// A range of indexes below 65,535 that holds every active item, and perhaps idle ones between them.
///
/// A tic takes the range, and includes again each item that is still active.
#[derive(Clone, Copy)]
pub(crate) struct ActiveRange {
    start: u16,
    end: u16,
}

impl ActiveRange {
    pub const EMPTY: Self = Self { start: u16::MAX, end: 0 };

    /// All of an array of `length` items.
    pub fn all(length: usize) -> Self {
        Self { start: 0, end: length as u16 }
    }

    #[inline(never)]
    pub fn include(&mut self, index: usize) {
        self.start = self.start.min(index as u16);
        self.end = self.end.max(index as u16 + 1);
    }

    /// Gives its indexes, and leaves it empty.
    #[inline(always)]
    pub fn take(&mut self) -> Range<usize> {
        let Self { start, end } = core::mem::replace(self, Self::EMPTY);
        start.into()..end.into()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_spans_what_was_included_since_it_was_last_taken() {
        let mut range = ActiveRange::EMPTY;
        [7, 3, 5].into_iter().for_each(|index| range.include(index));
        assert_eq!(range.take(), 3..8);
        assert!(range.take().is_empty());
    }
}
