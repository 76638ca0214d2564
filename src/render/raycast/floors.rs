//! Floor casting: textured floors and ceilings, in horizontal spans.
//!
//! All of a screen row's floor is at one depth, Lodev's `rowDistance`. So the row shows a straight line
//! on the map, and from one pixel to the next the place moves by a constant step, his `floorStep`.
//! The ceiling in the mirror row is over the same line, and shares the work. [`FloorLine`] has the
//! geometry.
//!
//! ```text
//!   eye ●──────┬────────── horizon      The eye is half a cell up. A wall at depth 1 is
//!       │  ╲   │ row                    `wall_height` pixels tall, so the centre of `row`,
//!     ½ │      ╲                        counted from the horizon, shows the floor at
//!       │      │   ╲
//!   ────┴──────┴───────●── floor            depth = wall_height / (2 × row + 1)
//!            screen
//! ```
//!
//! [`FloorLine`]: crate::render::floor_line::FloorLine

use core::ops::Range;

use mode13_palette::SHADES;

use crate::draw::strip::{HORIZON, Row, Strip, plot};
use crate::pack::records::{Darkness, LIGHT_SQUARES, TEXTURE_SIZE};
use crate::probe::{Probe, Work};
use crate::render::floor_line::{FloorPaint, Wrapped};
use crate::render::light::shade;
use crate::render::wall_column::Column;
use crate::world::grid::LightMap;

const SQUARE_SHIFT: u32 = Wrapped::FRAC_NBITS - LIGHT_SQUARES.ilog2();
const TEXEL_SHIFT: u32 = Wrapped::FRAC_NBITS - TEXTURE_SIZE.ilog2();

/// Draws the floor and ceiling of a strip whose first ray is `first_ray` right of the middle.
#[inline(never)]
pub(super) fn draw<const WIDE: usize>(
    strip: &mut Strip,
    columns: &[Column],
    first_ray: i32,
    paint: FloorPaint<impl LightMap>,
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

/// The part of a row's line on the map that is in some of a strip's rays.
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
    paint: &FloorPaint<impl LightMap>,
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
        let surface = paint.light.map.surface(cell(x), cell(y));
        let darkness = paint.light.map.darkness(surface, square(y) * LIGHT_SQUARES + square(x));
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
