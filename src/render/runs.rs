//! Sets of a strip's 32 columns as bit masks, and the runs of neighbouring columns in them.

/// A bit for each column of a strip. Bit 0 is the leftmost.
pub(super) type ColumnMask = u32;

/// The columns from `first` up to `end`, which may be 32.
#[inline(always)]
pub(super) fn columns_between(first: usize, end: usize) -> ColumnMask {
    let from = |column: usize| ColumnMask::MAX.unbounded_shl(column as u32);
    from(first) & !from(end)
}

/// The index of each column in the mask, from the left.
#[inline(always)]
pub(super) fn each_column(mut columns: ColumnMask) -> impl Iterator<Item = usize> {
    core::iter::from_fn(move || {
        let column = (columns != 0).then(|| columns.trailing_zeros() as usize)?;
        columns &= columns - 1;
        Some(column)
    })
}

/// The first column and the exclusive end of each run of set bits.
#[inline(always)]
pub(super) fn runs(mut columns: ColumnMask) -> impl Iterator<Item = (usize, usize)> {
    core::iter::from_fn(move || {
        let first = (columns != 0).then(|| columns.trailing_zeros() as usize)?;
        // Adding a run's lowest bit clears the run, and carries into the column after it.
        let carried = columns.wrapping_add(1 << first);
        columns &= carried;
        Some((first, carried.trailing_zeros() as usize))
    })
}

/// How many runs there are. One begins at each column whose left neighbour is not in the mask.
#[inline(always)]
pub(super) fn run_count(columns: ColumnMask) -> usize {
    (columns & !(columns << 1)).count_ones() as usize
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_mask_splits_into_its_runs_up_to_the_last_column() {
        assert!(runs(0b1110_0110).eq([(1, 3), (5, 8)]));
        assert_eq!(run_count(0b1110_0110), 2);
        assert!(runs(ColumnMask::MAX).eq([(0, 32)]));
        assert!(each_column(columns_between(30, 32)).eq([30, 31]));
    }
}
