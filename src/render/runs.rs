//! Sets of a strip's 32 columns as bit masks, and the runs of neighbouring columns in them.

/// A bit for each column of a strip. Bit 0 is the leftmost.
pub(super) type ColumnMask = u32;

/// The columns from `first` up to `end`, which may be 32.
#[inline(always)]
pub(super) fn columns_between(first: usize, end: usize) -> ColumnMask {
    (((1_u64 << end) - 1) >> first << first) as ColumnMask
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
pub(super) fn runs(columns: ColumnMask) -> impl Iterator<Item = (usize, usize)> {
    let mut edges = u64::from(columns) ^ (u64::from(columns) << 1);
    let mut next = move || {
        let edge = (edges != 0).then(|| edges.trailing_zeros() as usize)?;
        edges &= edges - 1;
        Some(edge)
    };
    core::iter::from_fn(move || Some((next()?, next()?)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_mask_splits_into_its_runs_up_to_the_last_column() {
        assert!(runs(0b1110_0110).eq([(1, 3), (5, 8)]));
        assert!(runs(ColumnMask::MAX).eq([(0, 32)]));
        assert!(each_column(columns_between(30, 32)).eq([30, 31]));
    }
}
