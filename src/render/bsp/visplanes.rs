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

use bytemuck::{Pod, Zeroable};
use fixed::types::I24F8;

use super::ViewState;
use super::clip::{Clip, Edge, End};
use super::reciprocal::{Normalised, high_product};
use super::spans::{TexturedRow, fill_row, packed, paint_row};
use super::view_transform::{OFFSET_BITS, RAY_BITS};
use crate::draw::strip::{HORIZON, Strip};
use crate::kinds;
use crate::math::{Cells, Fine, Vector};
use crate::memory::{Arena, room_for};
use crate::pack::records::{NOTHING, TEXTURE_SIZE, Tile};
use crate::probe::{Probe, Work};
use crate::render::runs::{ColumnMask, run_count};
use crate::vga::HEIGHT;
use crate::world::sectors::Scroll;

/// The texel whose colour fills a whole plane when floors are untextured.
const FLAT_COLOUR_TEXEL: usize = 21 * TEXTURE_SIZE + 21;

/// Floors, or ceilings, with the same key share a visplane.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct VisplaneKey {
    pub height: Cells,
    pub tile: u16,
    pub light: u16,
    /// Its scroller, and the sector properties that have its sky. Both are usually `NOTHING`.
    pub scroller: u16,
    pub sky: u16,
}

impl PartialEq for VisplaneKey {
    #[inline(always)]
    fn eq(&self, other: &Self) -> bool {
        let words = |key: &Self| bytemuck::cast::<Self, [u32; 3]>(*key);
        let ([height, look, transfers], others) = (words(self), words(other));
        height == others[0] && look == others[1] && (!kinds::DOOM_RULES || transfers == others[2])
    }
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Visplane {
    key: VisplaneKey,
    /// The first and the last row that may have flips.
    rows: [u16; 2],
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
    /// Moves one end of the clip ranges to an edge, and adds what that passes over to a visplane.
    #[inline(never)]
    pub fn mark<const END: End>(
        &mut self,
        index: usize,
        clip: &mut Clip,
        edge: &Edge,
        probe: &mut impl Probe,
    ) {
        let flips = flips_of(self.flips, index);
        let plane = &mut self.planes[index];
        let [mut highest, mut lowest] = [u32::from(plane.rows[0]), u32::from(plane.rows[1])];
        clip.narrow::<END>(edge, probe, |_, bit, first, end| {
            flips[usize::from(first)] ^= bit;
            flips[usize::from(end)] ^= bit;
            highest = highest.min(first.into());
            lowest = lowest.max(end.into());
        });
        plane.rows = [highest as u16, lowest as u16];
        // Only a new visplane can be empty, and it is the last.
        self.count -= usize::from(highest >= lowest);
    }

    fn in_use(&self) -> &[Visplane] {
        &self.planes[..self.count]
    }

    /// The index of the visplane with this key, which is added if there is none: Doom's
    /// `R_FindPlane`.
    #[inline(never)]
    pub fn find(
        &mut self,
        key: VisplaneKey,
        view: &ViewState,
        strip: &mut Strip,
        probe: &mut impl Probe,
    ) -> usize {
        probe.count(Work::Scan, self.in_use().len());
        let known = self.in_use().iter().position(|plane| plane.key == key);
        known.unwrap_or_else(|| {
            if self.count == self.planes.len() {
                view.kernels.transpose(strip);
                self.paint(view, strip, probe);
                view.kernels.transpose(strip);
            }
            let index = self.count;
            self.count += 1;
            self.planes[index] = Visplane { key, rows: [HEIGHT as u16, 0] };
            index
        })
    }

    /// Draws all the visplanes and empties the set: Doom's `R_DrawPlanes`.
    #[inline(never)]
    pub fn paint(&mut self, view: &ViewState, strip: &mut Strip, probe: &mut impl Probe) {
        for (index, plane) in self.planes[..self.count].iter().enumerate() {
            paint(plane, flips_of(self.flips, index), view, strip, probe);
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
    strip: &mut Strip,
    probe: &mut impl Probe,
) {
    let [top, bottom] = [usize::from(plane.rows[0]), usize::from(plane.rows[1]).min(HEIGHT)];
    let VisplaneKey { height, tile, light, scroller, .. } = plane.key;
    let texels = view.image(tile).and_then(|image| image.texels.first_chunk::<{ Tile::PADDING }>());
    let base_shade = u32::from(view.base_shade(light as u8, 0));
    let mut mapping = PlaneMapping::new(view, height);
    if view.sectors.is_boom() && scroller != NOTHING {
        mapping.scroll_by(view.sectors.scroll(scroller, view.tic));
    }
    let textured = texels.filter(|_| !view.has_flat_floors);
    probe.count(Work::Visplane, 1);
    probe.count(Work::Scan, bottom - top);

    let mut columns = 0;
    #[expect(clippy::needless_range_loop, reason = "a second counter costs a 386 a register")]
    for y in top..bottom {
        columns ^= core::mem::take(&mut flips[y]);
        if columns == 0 {
            continue;
        }
        let outward = if y < HORIZON { HORIZON - 1 - y } else { y - HORIZON };
        let shade =
            view.shades.table(base_shade.saturating_sub(mapping.distance_lighting(outward)));
        if let Some(texels) = textured {
            let [start, step] = mapping.coordinates(view.tables.row_depths[outward]);
            probe.count(Work::Span, run_count(columns));
            probe.count(Work::SpanTexel, columns.count_ones() as usize);
            paint_row(strip, y, columns, &TexturedRow { start, step, texels, shade });
        } else {
            let colour = texels.map_or(view.art.inks.shadow, |texels| {
                shade[usize::from(texels[FLAT_COLOUR_TEXEL])]
            });
            probe.count(Work::FlatSpan, run_count(columns));
            probe.count(Work::StripFill, columns.count_ones() as usize);
            fill_row(&mut strip.0[y], columns, colour);
        }
    }
    flips[bottom] = 0;
}

/// What the rows of a plane have in common. A row's depth is that of a floor half a cell below the
/// eye, times twice the plane's height, so that factor is put into the rays once.
struct PlaneMapping {
    /// The eye's texture coordinates.
    eye: Vector<u32>,
    /// The strip's first ray and the ray step, times the height. The high word of a product of one
    /// of these and a row's depth is a texture coordinate.
    ray: Vector<u64>,
    ray_step: Vector<u64>,
    /// Distance lighting goes with one over depth, so it grows by this much for each half row from
    /// the horizon. It has [`Self::LIGHTING_BITS`], and saturates beyond the darkest base shade.
    lighting: u32,
}

impl PlaneMapping {
    const LIGHTING_BITS: u32 = 26;

    #[inline(always)]
    fn new(view: &ViewState, height: Cells) -> Self {
        let transform = &view.transform;
        let height = transform.height_above_eye(height).unsigned_abs();
        let bits = Normalised::of(height).bits.max(3);
        let mantissa = (height << (31 - bits)).cast_signed();
        let shift = bits + 2 * u32::BITS - (Fine::FRAC_NBITS + RAY_BITS + OFFSET_BITS - 1);
        let scaled = |part: i32| {
            ((i64::from(part) * i64::from(mantissa) + (1 << 30)) >> 31 << shift).cast_unsigned()
        };

        // The depth at half a row from the horizon, with `OFFSET_BITS` less one.
        let wall_height = transform.projection.wall_height.to_bits().cast_unsigned();
        let furthest = (u64::from(height) * u64::from(wall_height)) >> Fine::FRAC_NBITS;
        let furthest = Normalised::of_long(furthest);
        let lighting = u64::from(view.distance_lighting) * u64::from(furthest.reciprocal());
        let lighting_shift =
            (furthest.bits + 31).saturating_sub(OFFSET_BITS - 1 + Self::LIGHTING_BITS);
        Self {
            eye: transform.eye.map(|part| (part as u32) << (u32::BITS - OFFSET_BITS)),
            ray: transform.strip_ray.map(scaled),
            ray_step: transform.ray_step.map(scaled),
            lighting: (lighting >> lighting_shift).min(u32::MAX.into()) as u32,
        }
    }

    fn scroll_by(&mut self, scroll: Scroll) {
        let [x, y] = scroll.map(|texels| {
            texels.to_bits().cast_unsigned()
                << (u32::BITS - TEXTURE_SIZE.ilog2() - I24F8::FRAC_NBITS)
        });
        self.eye = Vector { x: self.eye.x.wrapping_add(x), y: self.eye.y.wrapping_add(y) };
    }

    /// Shades by which a row is lighter for being near. It is counted from the horizon.
    #[inline(always)]
    fn distance_lighting(&self, row: usize) -> u32 {
        high_product(self.lighting, (2 * row as u32 + 1) << (u32::BITS - Self::LIGHTING_BITS))
    }

    /// A row's texture coordinates at column 0, and their step. Only the fraction of a cell matters,
    /// so they wrap.
    #[inline(always)]
    fn coordinates(&self, row_depth: Fine) -> [u64; 2] {
        let depth = u64::from(row_depth.to_bits().cast_unsigned());
        let at_depth = |part: u64| (part.wrapping_mul(depth) >> u32::BITS) as u32;
        let x = self.eye.x.wrapping_add(at_depth(self.ray.x));
        let y = self.eye.y.wrapping_add(at_depth(self.ray.y));
        [packed(x, y), packed(at_depth(self.ray_step.x), at_depth(self.ray_step.y))]
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::render::bsp::clip::{ClipRanges, TOP};

    #[test]
    fn marked_columns_come_out_as_rows_even_with_two_ranges_in_a_column() {
        let mut planes = [Visplane { rows: [HEIGHT as u16, 0], ..Zeroable::zeroed() }];
        let mut visplanes = Visplanes { planes: &mut planes, flips: &mut [0; 256], count: 1 };
        let mut ranges = ClipRanges::all_between([1, 9]);
        ranges.tops[1..3].fill(0);
        let mut clip = Clip::new(ranges, 0b1111, [0, 9]);
        let level = |columns, row: i32| Edge { columns, place: row << Edge::FRACTION, step: 0 };
        visplanes.mark::<TOP>(0, &mut clip, &level(0..4, 2), &mut ());
        clip.ranges.tops.fill(3);
        visplanes.mark::<TOP>(0, &mut clip, &level(2..4, 4), &mut ());

        assert_eq!(visplanes.planes[0].rows, [0, 4]);
        let mut columns = 0;
        for (flips, row) in visplanes.flips.iter().zip([".##.", "####", "....", "..##", "...."]) {
            columns ^= flips;
            let found = [0, 1, 2, 3].map(|x| if columns >> x & 1 == 1 { b'#' } else { b'.' });
            assert_eq!(found, row.as_bytes());
        }
    }
}
