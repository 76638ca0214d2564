//! The strip: 32 columns of the picture, composed off screen and then written once.

use bytemuck::{Pod, Zeroable};

use crate::probe::{Probe, Work};
use crate::vga::{HEIGHT, Screen, WIDTH};

/// Pixels across a strip. A power of two, so that stepping down a row takes no multiply.
pub(crate) const STRIP_WIDTH: usize = 32;

/// The first row of the strip that is below the horizon, whatever the size of the view.
pub(crate) const HORIZON: usize = HEIGHT / 2;

pub(crate) type Row = [u8; STRIP_WIDTH];

/// Its rows, and padding for the last column's [`Upright`].
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub(crate) struct Strip(pub [Row; HEIGHT], [u8; 64]);

/// A strip's bytes from some column on, so that the column's pixel in row `y` is at `y × STRIP_WIDTH`.
pub(crate) type Upright = [u8; HEIGHT * STRIP_WIDTH];

const _: () = assert!(size_of::<Strip>() <= 8 * 1024, "the scratch strip may take 8 KiB");

impl Strip {
    #[inline(always)]
    pub(crate) fn upright(&mut self, x: usize) -> &mut Upright {
        bytemuck::from_bytes_mut(&mut bytemuck::bytes_of_mut(self)[x..][..size_of::<Upright>()])
    }

    /// Each row above the horizon with its mirror image below, for `rows` counted outward.
    #[inline(always)]
    pub fn mirrored(
        &mut self,
        rows: core::ops::Range<usize>,
    ) -> impl Iterator<Item = (&mut Row, &mut Row)> {
        let (above, below) = self.0.split_at_mut(HORIZON);
        let above = &mut above[HORIZON - rows.end..HORIZON - rows.start];
        above.iter_mut().rev().zip(&mut below[rows])
    }

    /// Writes the first `width` columns of the rows within `reach` of the horizon to the screen,
    /// in a view whose corner is at `left` and `top`. The rest, out to the end of `flat`, go straight there in its colours.
    #[inline(always)]
    pub fn show(
        &self,
        (left, top): (usize, usize),
        width: usize,
        reach: usize,
        flat: &[[u8; 2]],
        screen: &mut impl Screen,
        probe: &mut impl Probe,
    ) {
        // One check here lets the compiler drop the check in each row.
        assert!(left <= WIDTH - width);
        let beyond = &flat[reach..];
        for (y, &[ceiling, _]) in (top..).zip(beyond.iter().rev()) {
            probe.count(Work::VideoRun, 1);
            probe.count(Work::VideoFill, width);
            screen.fill(left, y, width, ceiling);
        }
        let rows = &self.0[HORIZON - reach..HORIZON + reach];
        show_rows((left, top + beyond.len()), width, rows, screen, probe);
        for (y, &[_, floor]) in (top + flat.len() + reach..).zip(beyond) {
            probe.count(Work::VideoRun, 1);
            probe.count(Work::VideoFill, width);
            screen.fill(left, y, width, floor);
        }
    }
}

/// Writes the first `width` pixels of each row. A probe counts each just before it is written.
#[inline(always)]
pub(crate) fn show_rows<P: Probe>(
    (left, top): (usize, usize),
    width: usize,
    rows: &[Row],
    screen: &mut impl Screen,
    probe: &mut P,
) {
    if !P::LISTENING {
        return screen.write_strip(left, top, width, rows);
    }
    for (y, row) in (top..).zip(rows) {
        probe.count(Work::VideoRun, 1);
        probe.count(Work::VideoCopy, width);
        screen.write(left, y, &row[..width]);
    }
}

/// Sets the `WIDE` pixels of a row that belong to a strip's `ray`.
#[inline(always)]
pub(crate) fn plot<const WIDE: usize>(row: &mut Row, ray: usize, colour: u8) {
    // The remainder changes nothing, but spares a check of the bounds.
    row.as_chunks_mut::<WIDE>().0[ray % (STRIP_WIDTH / WIDE)] = [colour; WIDE];
}
