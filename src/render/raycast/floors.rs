//! Textured floors and ceilings.
//!
//! All of a screen row's floor is at one depth, so it is a straight line on the map, crossed at a
//! steady pace. The ceiling in the mirror row is over the same line.

use core::ops::Range;

use bytemuck::{Pod, Zeroable};
use fixed::types::U8F24;
use mode13_palette::SHADES;

use super::columns::Column;
use super::light::{Light, shade};
use crate::draw::strip::{HORIZON, Row, Strip, plot};
use crate::math::{Fine, Ratio, Vector};
use crate::pack::records::{Darkness, LIGHT_SQUARES, TEXTURE_SIZE, Texture};
use crate::probe::{Probe, Work};
use crate::render::camera::{Camera, Projection};

/// A coordinate on the map, which wraps round at 256 cells. From the top its bits are the cell (8),
/// the square of light (2) and the rest of the texel (4).
pub(in crate::render) type Wrapped = U8F24;

const SQUARE_SHIFT: u32 = Wrapped::FRAC_NBITS - LIGHT_SQUARES.ilog2();
const TEXEL_SHIFT: u32 = Wrapped::FRAC_NBITS - TEXTURE_SIZE.ilog2();

/// The line that a row of floor makes on the map.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(in crate::render) struct FloorLine {
    /// Where the ray just right of the view's middle meets it. Measuring from there halves the
    /// error that the steps build up.
    middle: [Wrapped; 2],
    /// From one ray to the next.
    pub step: [Wrapped; 2],
}

impl FloorLine {
    pub fn new(depth: Fine, camera: &Camera, projection: &Projection) -> Self {
        let scaled = |ratio: Ratio| {
            let exact = depth.wide_mul(ratio).to_bits();
            let shift = Fine::FRAC_NBITS + Ratio::FRAC_NBITS - Wrapped::FRAC_NBITS;
            Wrapped::from_bits(((exact + (1 << (shift - 1))) >> shift) as u32)
        };
        let (eye, step) = (camera.eye.map(Wrapped::from_num), camera.ray_step.map(scaled));
        let offset: Vector<Wrapped> = camera.ray(projection.rays / 2).map(scaled);
        Self {
            middle: [eye.x.wrapping_add(offset.x), eye.y.wrapping_add(offset.y)],
            step: [step.x, step.y],
        }
    }

    /// Where it meets the ray that is `rays` to the right of the middle one.
    #[inline]
    pub fn at(&self, rays: i32) -> [Wrapped; 2] {
        let along = |middle: Wrapped, step: Wrapped| {
            middle.wrapping_add(step.wrapping_mul_int(rays.cast_unsigned()))
        };
        [along(self.middle[0], self.step[0]), along(self.middle[1], self.step[1])]
    }
}

/// What floors are painted with in this frame.
#[derive(Clone, Copy)]
pub(in crate::render) struct FloorPaint<'a> {
    /// By row from the horizon.
    pub lines: &'a [FloorLine],
    /// The darkness that each row's depth adds.
    pub fades: &'a [Darkness],
    pub flats: &'a [Texture],
    pub light: &'a Light<'a>,
}

/// For each row, from the edge of the view inward, that has any floor in view, its number and the columns
/// from the first to the last that show floor. Walls will cover any between that do not.
#[inline]
fn uncovered(
    columns: &[Column],
    half_height: usize,
) -> impl Iterator<Item = (usize, Range<usize>)> {
    let mut open = 0..columns.len();
    (0..half_height).rev().map_while(move |row| {
        let is_covered = |ray: usize| usize::from(columns[ray].rows) > row;
        while !open.is_empty() && is_covered(open.start) {
            open.start += 1;
        }
        while !open.is_empty() && is_covered(open.end - 1) {
            open.end -= 1;
        }
        (!open.is_empty()).then(|| (row, open.clone()))
    })
}

/// Draws the floor and ceiling of a strip whose first ray is `first_ray` right of the middle.
#[inline(never)]
pub(in crate::render) fn draw<const WIDE: usize>(
    strip: &mut Strip,
    columns: &[Column],
    first_ray: i32,
    paint: FloorPaint,
    probe: &mut impl Probe,
) {
    for (row, rays) in uncovered(columns, paint.lines.len()) {
        probe.count(Work::FloorRow, 1);
        probe.count(Work::Multiply16, 4);
        probe.count(Work::FloorTexel, 2 * rays.len());
        probe.count(Work::Shade, 2 * rays.len());
        probe.count(Work::StripFill, 4 * (WIDE - 1) * rays.len());
        let line = &paint.lines[row];
        let span = Span { at: line.at(first_ray + rays.start as i32), step: line.step, rays };
        let (above, below) = strip.0.split_at_mut(HORIZON);
        draw_span::<WIDE>(
            (&mut above[HORIZON - 1 - row], &mut below[row]),
            span,
            paint.fades[row],
            &paint,
            probe,
        );
    }
}

/// The part of a [`FloorLine`] that is in some of a strip's rays.
struct Span {
    at: [Wrapped; 2],
    step: [Wrapped; 2],
    rays: Range<usize>,
}

#[cfg_attr(mode13_audit, inline(never))]
#[cfg_attr(not(mode13_audit), inline(always))]
fn draw_span<const WIDE: usize>(
    (above, below): (&mut Row, &mut Row),
    span: Span,
    fade: Darkness,
    paint: &FloorPaint,
    probe: &mut impl Probe,
) {
    let (mut x, mut y) = (span.at[0].to_bits(), span.at[1].to_bits());
    let (step_x, step_y) = (span.step[0].to_bits(), span.step[1].to_bits());
    let mut ray = span.rays.start;
    while ray < span.rays.end {
        // The textures and the shade table hold until the line leaves this square of light.
        probe.count(Work::FloorSquare, 1);
        let (entry_x, entry_y) = (x, y);
        let cell = |part: u32| (part >> Wrapped::FRAC_NBITS) as u8;
        let square = |part: u32| (part >> SQUARE_SHIFT) as usize % LIGHT_SQUARES;
        let surface = paint.light.surface(cell(x), cell(y));
        let darkness = paint.light.patch(surface)[square(y) * LIGHT_SQUARES + square(x)];
        let table = &paint.light.shades[usize::from(shade(darkness, fade)) % SHADES];
        let floor = &paint.flats[usize::from(surface.floor)];
        let ceiling = &paint.flats[usize::from(surface.ceiling)];
        loop {
            let texel = |part: u32| (part >> TEXEL_SHIFT) as usize % TEXTURE_SIZE;
            let texel = texel(x) * TEXTURE_SIZE + texel(y);
            plot::<WIDE>(above, ray, table[usize::from(ceiling.as_flattened()[texel])]);
            plot::<WIDE>(below, ray, table[usize::from(floor.as_flattened()[texel])]);
            (x, y, ray) = (x.wrapping_add(step_x), y.wrapping_add(step_y), ray + 1);
            if ray == span.rays.end || ((x ^ entry_x) | (y ^ entry_y)) >> SQUARE_SHIFT != 0 {
                break;
            }
        }
    }
}
