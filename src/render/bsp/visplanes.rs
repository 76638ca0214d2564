//! Visplanes: the visible pixels of floors and ceilings, grouped by height, tile and light.
//!
//! The wall pass finds those pixels column by column. But depth is constant along a row, so it is
//! cheaper to texture them as horizontal spans. A visplane collects the columns, and is drawn by
//! rows afterwards.
//!
//! Doom's visplane has a top and a bottom for each column, which `R_MakeSpans` turns into spans.
//! Ours has a word for each row, with a bit for each of the strip's 32 columns. A column flips its
//! bit in the row where it starts and in the row after its last. A running XOR from the top then
//! gives each row's pixels:
//!
//! ```text
//!   flips      running XOR
//!   . 1 1 .    . █ █ .
//!   1 . . 1    █ █ █ █
//!   1 1 1 1    . . . .
//! ```
//!
//! Each run of set bits in a row is one span. A column may have several ranges, so a visplane never
//! has to be split. Nor is there a visplane overflow: when all are in use, they are drawn early
//! and used again.

use core::ops::Range;

use bytemuck::{Pod, Zeroable};

use super::ViewState;
use super::clip::ClipRows;
use super::reciprocal::Reciprocal;
use super::view_transform::{DEPTH_BITS, OFFSET_BITS};
use crate::draw::strip::{HORIZON, Strip};
use crate::math::{Cells, Fine, Ratio};
use crate::memory::{Arena, room_for};
use crate::pack::records::{TEXTURE_SIZE, Tile};
use crate::probe::{Probe, Work};
use crate::render::runs::{ColumnMask, runs};
use crate::vga::HEIGHT;

/// The texel whose colour fills a whole plane when floors are untextured.
const FLAT_COLOUR_TEXEL: usize = 21 * TEXTURE_SIZE + 21;

/// Floors, or ceilings, with the same key share a visplane.
#[derive(Clone, Copy, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub(super) struct VisplaneKey {
    pub height: Cells,
    pub tile: u16,
    pub light: u16,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Visplane {
    key: VisplaneKey,
    /// The first and the last row that may have flips.
    rows: [u32; 2],
}

/// One visplane's flips. With 256 words, a `u8` row needs no bounds check. The words past
/// [`FLIPS_STRIDE`] belong to the next visplane.
type Flips = [ColumnMask; 256];

/// Words from one visplane's flips to the next's. It is one more than the rows, because a column
/// that reaches the last row flips in the row after it.
const FLIPS_STRIDE: usize = HEIGHT + 1;

/// The floors of a strip, or its ceilings, that have yet to be painted.
pub(super) struct Visplanes<'p> {
    /// There is room for at least one.
    planes: &'p mut [Visplane],
    /// The flips of all the visplanes. They are zero except in those that are in use.
    flips: &'p mut [ColumnMask],
    /// How many visplanes are in use.
    count: usize,
}

fn flip_words(planes: usize) -> usize {
    (planes - 1) * FLIPS_STRIDE + size_of::<Flips>() / size_of::<ColumnMask>()
}

#[inline(always)]
fn flips_of(all: &mut [ColumnMask], plane: usize) -> &mut Flips {
    all[plane * FLIPS_STRIDE..].first_chunk_mut().expect("the last plane has words to spare")
}

impl<'p> Visplanes<'p> {
    /// Adds to a visplane the rows between two boundaries, in some columns.
    #[inline(always)]
    pub fn mark(&mut self, plane: usize, [tops, bottoms]: [&ClipRows; 2], columns: Range<usize>) {
        let flips = flips_of(self.flips, plane);
        let mut bit = 1 << columns.start;
        let [mut highest, mut lowest] = self.planes[plane].rows;
        for (&top, &bottom) in tops[columns.clone()].iter().zip(&bottoms[columns]) {
            flips[usize::from(top)] ^= bit;
            flips[usize::from(bottom)] ^= bit;
            bit <<= 1;
            highest = highest.min(top.into());
            lowest = lowest.max(bottom.into());
        }
        self.planes[plane].rows = [highest, lowest];
    }

    fn in_use(&self) -> &[Visplane] {
        &self.planes[..self.count]
    }

    /// The index of the visplane with this key, which is added if there is none: Doom's
    /// `R_FindPlane`.
    #[inline(always)]
    pub fn find(
        &mut self,
        key: VisplaneKey,
        view: &ViewState,
        first_ray: usize,
        strip: &mut Strip,
        probe: &mut impl Probe,
    ) -> usize {
        probe.count(Work::Scan, self.in_use().len());
        let known = self.in_use().iter().position(|plane| plane.key == key);
        known.unwrap_or_else(|| {
            if self.count == self.planes.len() {
                view.kernels.transpose_to_rows(strip);
                self.paint(view, first_ray, strip, probe);
                view.kernels.transpose_to_columns(strip);
            }
            let index = self.count;
            self.count += 1;
            self.planes[index] = Visplane { key, rows: [HEIGHT as u32, 0] };
            index
        })
    }

    /// Draws all the visplanes and empties the set: Doom's `R_DrawPlanes`.
    #[inline(never)]
    pub fn paint(
        &mut self,
        view: &ViewState,
        first_ray: usize,
        strip: &mut Strip,
        probe: &mut impl Probe,
    ) {
        for (index, plane) in self.planes[..self.count].iter().enumerate() {
            paint(plane, flips_of(self.flips, index), view, first_ray, strip, probe);
        }
        self.count = 0;
    }

    pub fn memory_needed(capacity: usize) -> usize {
        room_for::<Visplane>(capacity) + room_for::<ColumnMask>(flip_words(capacity))
    }

    pub fn new(arena: &mut Arena<'p>, capacity: usize) -> Self {
        Self { planes: arena.take(capacity), flips: arena.take(flip_words(capacity)), count: 0 }
    }

    /// An empty set in the same memory, for one strip.
    pub fn reborrow(&mut self) -> Visplanes<'_> {
        Visplanes { planes: self.planes, flips: self.flips, count: 0 }
    }

    /// Reduces the capacity, for tests of running out.
    pub fn shrink(&mut self, capacity: usize) {
        let capacity = capacity.min(self.planes.len());
        self.planes = &mut core::mem::take(&mut self.planes)[..capacity];
    }
}

/// Draws one visplane row by row, as `R_MapPlane` does, and leaves its flips zero.
#[inline(never)]
fn paint(
    plane: &Visplane,
    flips: &mut Flips,
    view: &ViewState,
    first_ray: usize,
    strip: &mut Strip,
    probe: &mut impl Probe,
) {
    let [top, bottom] = plane.rows.map(|row| row as usize);
    if top >= bottom {
        return;
    }
    let transform = &view.transform;
    let VisplaneKey { height, tile, light } = plane.key;
    let texels = view.image(tile).and_then(|image| image.texels.first_chunk::<{ Tile::PADDING }>());
    let base_shade = view.base_shade(light as u8, 0);
    let height = transform.height_above_eye(height).abs();
    let rays = [transform.ray(first_ray), transform.ray_step];
    let eye =
        [transform.eye.x, transform.eye.y].map(|part| (part as u32) << (u32::BITS - OFFSET_BITS));
    // Distance lighting goes with one over depth, so it grows by this much for each half row from
    // the horizon. It has 32 fraction bits.
    let nearest =
        (height * i64::from(transform.projection.wall_height.to_bits())) >> Fine::FRAC_NBITS;
    let distance_lighting = Reciprocal::of(nearest.max(16) as u64)
        .times(i64::from(view.distance_lighting) << (31 + OFFSET_BITS));
    probe.count(Work::Divide32, 1);

    let mut columns = 0;
    for (y, (row, flips)) in
        (top..).zip(strip.0[top..bottom].iter_mut().zip(&mut flips[top..bottom]))
    {
        columns ^= core::mem::take(flips);
        if columns == 0 {
            continue;
        }
        probe.count(Work::FloorRow, 1);
        probe.count(Work::Multiply32, 6);
        let outward = if y < HORIZON { HORIZON - 1 - y } else { y - HORIZON };
        let shade = view.shade(base_shade, (distance_lighting * (2 * outward as i64 + 1)) >> 32);
        let Some(texels) = texels.filter(|_| !view.has_flat_floors) else {
            let colour = texels.map_or(view.art.inks.shadow, |texels| {
                shade[usize::from(texels[FLAT_COLOUR_TEXEL])]
            });
            probe.count(Work::StripFill, columns.count_ones() as usize);
            runs(columns).for_each(|(first, end)| row[first..end].fill(colour));
            continue;
        };
        // Only the fraction of a cell matters, so these products may wrap.
        let depth =
            (height * i64::from(view.tables.row_depths[outward].to_bits())) >> (OFFSET_BITS - 1);
        let scaled = |part: i32| {
            (depth.wrapping_mul(part.into()) >> (DEPTH_BITS + Ratio::FRAC_NBITS - u32::BITS)) as u32
        };
        let [start, step] = rays.map(|ray| [scaled(ray.x), scaled(ray.y)]);
        let start = [0, 1].map(|axis| start[axis].wrapping_add(eye[axis]));
        probe.count(Work::FloorTexel, columns.count_ones() as usize);
        probe.count(Work::Shade, columns.count_ones() as usize);
        view.kernels.span(row, columns, [start, step], texels, shade);
    }
    flips[bottom] = 0;
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn marked_columns_come_out_as_rows_even_with_two_ranges_in_a_column() {
        let mut planes = [Visplane { rows: [HEIGHT as u32, 0], ..Zeroable::zeroed() }];
        let mut visplanes = Visplanes { planes: &mut planes, flips: &mut [0; 256], count: 1 };
        let mut tops = [1; 32];
        tops[1..3].fill(0);
        visplanes.mark(0, [&tops, &[2; 32]], 0..4);
        visplanes.mark(0, [&[3; 32], &[4; 32]], 2..4);

        assert_eq!(visplanes.planes[0].rows, [0, 4]);
        let mut columns = 0;
        for (flips, row) in visplanes.flips.iter().zip([".##.", "####", "....", "..##", "...."]) {
            columns ^= flips;
            let found = [0, 1, 2, 3].map(|x| if columns >> x & 1 == 1 { b'#' } else { b'.' });
            assert_eq!(found, row.as_bytes());
        }
    }
}
