//! Floors and ceilings. They are found column by column, but along a row their depth is constant, so
//! that is the cheap way to paint them.
//!
//! ```text
//!   flips      sum         A plane has a word for each row and in it a bit for each column. A column
//!   . 1 1 .    . █ █ .     flips its bit where it begins and where it ends. Summed from the top, with
//!   1 . . 1    █ █ █ █     no carries, those give each row's pixels. When another plane needs the
//!   1 1 1 1    . . . .     room, those so far are simply painted early.
//! ```

use core::ops::Range;

use bytemuck::{Pod, Zeroable};

use super::View;
use super::lens::{DEPTH_BITS, OFFSET_BITS};
use super::pieces::Cut;
use super::reciprocal::Reciprocal;
use super::walk::Columns;
use crate::draw::strip::{HORIZON, Row, STRIP_WIDTH, Strip};
use crate::math::{Cells, Fine, Ratio};
use crate::memory::{Arena, room_for};
use crate::pack::records::{TEXTURE_SIZE, Tile};
use crate::probe::{Probe, Work};
use crate::vga::HEIGHT;

/// A place on the floor is a fraction of a cell, which wraps. Its top bits are the texel.
const TEXEL_SHIFT: u32 = u32::BITS - TEXTURE_SIZE.ilog2();
/// The texel that stands for a whole tile, when floors are flat.
const TYPICAL: usize = 21 * TEXTURE_SIZE + 21;

/// All that tells one plane from another.
#[derive(Clone, Copy, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Surface {
    pub height: Cells,
    pub tile: u16,
    pub light: u16,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Plane {
    surface: Surface,
    /// Rows beyond these have no flips.
    rows: [u32; 2],
}

/// A plane's flips, and then some of the next plane's. With a word for every byte, a row needs no check.
type Flips = [Columns; 256];

/// From one plane's flips to the next's. A column may end below the last row.
const FLIPS_STRIDE: usize = HEIGHT + 1;

/// The floors of a strip, or its ceilings, that have yet to be painted.
pub(super) struct Planes<'p> {
    /// At least one.
    planes: &'p mut [Plane],
    /// Those of all the planes. They are clear but for the planes that are begun.
    flips: &'p mut [Columns],
    begun: usize,
}

fn flip_words(planes: usize) -> usize {
    (planes - 1) * FLIPS_STRIDE + size_of::<Flips>() / size_of::<Columns>()
}

#[inline(always)]
fn flips_of(all: &mut [Columns], plane: usize) -> &mut Flips {
    all[plane * FLIPS_STRIDE..].first_chunk_mut().expect("the last plane has words to spare")
}

impl<'p> Planes<'p> {
    pub fn memory_needed(capacity: usize) -> usize {
        room_for::<Plane>(capacity) + room_for::<Columns>(flip_words(capacity))
    }

    pub fn new(arena: &mut Arena<'p>, capacity: usize) -> Self {
        Self { planes: arena.take(capacity), flips: arena.take(flip_words(capacity)), begun: 0 }
    }

    /// The same room, for one strip.
    pub fn reborrow(&mut self) -> Planes<'_> {
        Planes { planes: self.planes, flips: self.flips, begun: 0 }
    }

    /// Gives up all but room for so many.
    pub fn shrink(&mut self, capacity: usize) {
        let capacity = capacity.min(self.planes.len());
        self.planes = &mut core::mem::take(&mut self.planes)[..capacity];
    }

    /// Adds to a plane the rows between two cuts, in some columns.
    #[inline(always)]
    pub fn mark(&mut self, plane: usize, [tops, bottoms]: [&Cut; 2], columns: Range<usize>) {
        let flips = flips_of(self.flips, plane);
        let (mut bit, [mut highest, mut lowest]) = (1 << columns.start, self.planes[plane].rows);
        for (&top, &bottom) in tops[columns.clone()].iter().zip(&bottoms[columns]) {
            flips[usize::from(top)] ^= bit;
            flips[usize::from(bottom)] ^= bit;
            (bit, highest, lowest) = (bit << 1, highest.min(top.into()), lowest.max(bottom.into()));
        }
        self.planes[plane].rows = [highest, lowest];
    }

    fn in_use(&self) -> &[Plane] {
        &self.planes[..self.begun]
    }

    /// The number of the plane that has a surface. It is begun if there is none.
    #[inline(always)]
    pub fn find(
        &mut self,
        surface: Surface,
        view: &View,
        first_ray: usize,
        strip: &mut Strip,
        probe: &mut impl Probe,
    ) -> usize {
        probe.count(Work::Scan, self.in_use().len());
        let known = self.in_use().iter().position(|plane| plane.surface == surface);
        known.unwrap_or_else(|| {
            if self.begun == self.planes.len() {
                view.brush.turn_to_rows(strip);
                self.paint(view, first_ray, strip, probe);
                view.brush.turn_to_columns(strip);
            }
            let index = self.begun;
            self.begun += 1;
            (self.planes[index].surface, self.planes[index].rows) = (surface, [HEIGHT as u32, 0]);
            index
        })
    }

    #[inline(never)]
    pub fn paint(
        &mut self,
        view: &View,
        first_ray: usize,
        strip: &mut Strip,
        probe: &mut impl Probe,
    ) {
        for (index, plane) in self.planes[..self.begun].iter().enumerate() {
            paint(plane, flips_of(self.flips, index), view, first_ray, strip, probe);
        }
        self.begun = 0;
    }
}

/// Paints a plane, and leaves its flips clear.
#[inline(never)]
fn paint(
    plane: &Plane,
    flips: &mut Flips,
    view: &View,
    first_ray: usize,
    strip: &mut Strip,
    probe: &mut impl Probe,
) {
    let [top, bottom] = plane.rows.map(|row| row as usize);
    if top >= bottom {
        return;
    }
    let (lens, Surface { height, tile, light }) = (&view.lens, plane.surface);
    let texels =
        view.picture(tile).and_then(|picture| picture.texels.first_chunk::<{ Tile::PADDING }>());
    let (gloom, height) = (view.gloom(light as u8, 0), lens.rise(height).abs());
    let rays = [lens.ray(first_ray), lens.ray_step];
    let eye = [lens.eye.x, lens.eye.y].map(|part| (part as u32) << (u32::BITS - OFFSET_BITS));
    // The gleam over the depth, for each half row from the horizon, with 32 bits of fraction.
    let nearest = (height * i64::from(lens.projection.wall_height.to_bits())) >> Fine::FRAC_NBITS;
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
        let shade = view.shade(gloom, (distance_lighting * (2 * outward as i64 + 1)) >> 32);
        let Some(texels) = texels.filter(|_| !view.has_flat_floors) else {
            let colour =
                texels.map_or(view.art.inks.shadow, |texels| shade[usize::from(texels[TYPICAL])]);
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
        view.brush.span(row, columns, [start, step], texels, shade);
    }
    flips[bottom] = 0;
}

/// The first column and the end of each unbroken run.
#[inline(always)]
pub(in crate::render) fn runs(columns: Columns) -> impl Iterator<Item = (usize, usize)> {
    let mut edges = u64::from(columns) ^ (u64::from(columns) << 1);
    let mut next = move || {
        let edge = (edges != 0).then(|| edges.trailing_zeros() as usize)?;
        edges &= edges - 1;
        Some(edge)
    };
    core::iter::from_fn(move || Some((next()?, next()?)))
}

#[inline(always)]
pub(super) fn paint_row(
    row: &mut Row,
    columns: Columns,
    [start, step]: [[u32; 2]; 2],
    texels: &[u8; Tile::PADDING],
    shade: &[u8; 256],
) {
    if columns == Columns::MAX {
        // With its length known, the loop is unrolled.
        return paint_span(&mut row[..STRIP_WIDTH], start, step, texels, shade);
    }
    for (first, end) in runs(columns) {
        let start =
            [0, 1].map(|axis| start[axis].wrapping_add(step[axis].wrapping_mul(first as u32)));
        paint_span(&mut row[first..end], start, step, texels, shade);
    }
}

#[cfg_attr(mode13_audit, inline(never))]
#[cfg_attr(not(mode13_audit), inline(always))]
fn paint_span(
    pixels: &mut [u8],
    [mut x, mut y]: [u32; 2],
    step: [u32; 2],
    texels: &[u8; Tile::PADDING],
    shade: &[u8; 256],
) {
    for pixel in pixels {
        let texel =
            texels[(x >> TEXEL_SHIFT) as usize * TEXTURE_SIZE + (y >> TEXEL_SHIFT) as usize];
        *pixel = shade[usize::from(texel)];
        (x, y) = (x.wrapping_add(step[0]), y.wrapping_add(step[1]));
    }
}
