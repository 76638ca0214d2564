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

    /// A row's length of bytes from a pixel on. They run on into the next row, or the padding.
    #[inline(always)]
    pub(crate) fn row_from(&mut self, x: usize, y: usize) -> &mut Row {
        let start = y * STRIP_WIDTH + x % STRIP_WIDTH;
        bytemuck::from_bytes_mut(&mut bytemuck::bytes_of_mut(self)[start..][..STRIP_WIDTH])
    }

    /// Each row above the horizon with its mirror image below, for `rows` counted outward.
    #[cfg(all(feature = "vector", target_arch = "x86_64"))]
    #[inline(always)]
    pub fn mirrored(
        &mut self,
        rows: core::ops::Range<usize>,
    ) -> impl Iterator<Item = (&mut Row, &mut Row)> {
        let (above, below) = self.0.split_at_mut(HORIZON);
        let above = &mut above[HORIZON - rows.end..HORIZON - rows.start];
        above.iter_mut().rev().zip(&mut below[rows])
    }

    /// Fills `rows`, counted outward, with their `colours` above the horizon and below.
    #[inline(never)]
    pub fn fill_mirrored(&mut self, rows: core::ops::Range<usize>, colours: &[[u8; 2]]) {
        let (colours, (above, below)) = (&colours[rows.clone()], self.0.split_at_mut(HORIZON));
        let (above, below) = (&mut above[HORIZON - rows.end..][..rows.len()], &mut below[rows]);
        let mut outward = above.iter_mut().rev();
        for (below, &[ceiling, floor]) in below.iter_mut().zip(colours) {
            *below = [floor; STRIP_WIDTH];
            *outward.next().expect("they are as many") = [ceiling; STRIP_WIDTH];
        }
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
        fill_rows((left, top), width, beyond.iter().rev().map(|it| it[0]), screen, probe);
        let rows = &self.0[HORIZON - reach..HORIZON + reach];
        show_rows((left, top + beyond.len()), width, rows, screen, probe);
        let corner = (left, top + flat.len() + reach);
        fill_rows(corner, width, beyond.iter().map(|it| it[1]), screen, probe);
    }
}

/// Fills `width` pixels of a row of the screen with each of `colours`.
#[inline(always)]
fn fill_rows(
    (left, top): (usize, usize),
    width: usize,
    colours: impl Iterator<Item = u8>,
    screen: &mut impl Screen,
    probe: &mut impl Probe,
) {
    for (y, colour) in (top..).zip(colours) {
        probe.count(Work::VideoRun, 1);
        probe.count(Work::VideoFill, width);
        screen.fill(left, y, width, colour);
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

/// Sets the pixel at `x` in each row from a texel, for as long as there are both.
#[cfg_attr(mode13_audit, inline(never))]
#[cfg_attr(not(mode13_audit), inline(always))]
pub(crate) fn copy_post(rows: &mut [Row], x: usize, texels: &[u8], shade: impl Fn(u8) -> u8) {
    // The remainder changes nothing, but spares a check of the bounds.
    let x = x % STRIP_WIDTH;
    let length = rows.len().min(texels.len());
    let (row_fours, other_rows) = rows[..length].as_chunks_mut::<4>();
    let (texel_fours, other_texels) = texels[..length].as_chunks::<4>();
    for (rows, texels) in row_fours.iter_mut().zip(texel_fours) {
        rows[0][x] = shade(texels[0]);
        rows[1][x] = shade(texels[1]);
        rows[2][x] = shade(texels[2]);
        rows[3][x] = shade(texels[3]);
    }
    for (row, &texel) in other_rows.iter_mut().zip(other_texels) {
        row[x] = shade(texel);
    }
}
