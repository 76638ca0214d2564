//! Clip ranges: for each column of a strip, the rows that no nearer wall or plane has covered.
//!
//! They are Doom's `ceilingclip` and `floorclip`. Those hold the last covered rows; ours hold the
//! first open row and the exclusive end, so a column is closed when the two are equal.

use crate::draw::strip::STRIP_WIDTH;
use core::ops::Range;

/// A boundary across a strip: a row for each column.
pub(super) type ClipRows = [u8; STRIP_WIDTH];
/// The first open row of each column, and the row after its last.
pub(super) type ClipRanges = [ClipRows; 2];

/// Each column of `span` that has rows between two boundaries, with those rows.
#[inline(always)]
pub(super) fn rows_between<'c>(
    [top, bottom]: [&'c ClipRows; 2],
    span: &Range<usize>,
) -> impl Iterator<Item = (usize, Range<usize>)> + use<'c> {
    let rows = top[span.clone()]
        .iter()
        .zip(&bottom[span.clone()])
        .map(|(&top, &bottom)| top.into()..bottom.into());
    span.clone().zip(rows).filter(|(_, rows): &(_, Range<usize>)| !rows.is_empty())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn closed_columns_and_those_outside_the_span_have_no_rows() {
        let mut tops = [10; STRIP_WIDTH];
        tops[2] = 20;
        tops[3] = 15;
        let found = rows_between([&tops, &[20; STRIP_WIDTH]], &(1..4));
        assert!(found.eq([(1, 10..20), (3, 15..20)]));
    }
}
