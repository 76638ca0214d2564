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
//! A span is cut into *runs*, one for each square of light that it crosses. The textures and the shade
//! table hold for a whole run, and its length is known in advance, so its pixels need no test.
//!
//! [`FloorLine`]: crate::render::floor_line::FloorLine

use core::cell::Cell;
use core::num::NonZeroUsize;
use core::ops::Range;

use mode13_palette::SHADES;

use crate::draw::strip::{HORIZON, STRIP_WIDTH, Strip};
use crate::draw::unrolled::count_down;
use crate::math::Vector;
use crate::pack::records::{Darkness, LIGHT_SQUARES, Surface, TEXTURE_SIZE, Texture};
use crate::probe::{Probe, Work};
use crate::render::floor_line::{FloorPaint, Wrapped};
use crate::render::light::{Light, UNSHADED, shade};
use crate::render::wall_column::Column;
use crate::world::grid::LightMap;

const SQUARE_SHIFT: u32 = Wrapped::FRAC_NBITS - LIGHT_SQUARES.ilog2();
const TEXEL_BITS: u32 = TEXTURE_SIZE.ilog2();

/// Pixels of the strip from some column rightward. They run on into the next row, so those above the
/// horizon may overlap those below.
type Pixels = [Cell<u8>; STRIP_WIDTH];

/// A place within a cell, with both coordinates in one number, so that one addition steps them:
///
/// ```text
///   63      58          40   38      32          14       0
///   │ y texel │ y fraction │ 0 │ x texel │ x fraction │   0   │
/// ```
///
/// A rotation of the high word puts the two texels side by side, as an index into a flat.
#[derive(Clone, Copy)]
struct Packed(u64);

impl Packed {
    const X_SHIFT: u32 = u32::BITS + TEXEL_BITS - Wrapped::FRAC_NBITS;
    const Y_SHIFT: u32 = u64::BITS - Wrapped::FRAC_NBITS;

    #[inline(always)]
    fn place(at: Vector<u32>) -> Self {
        Self::step(Vector { x: at.x % (1 << Wrapped::FRAC_NBITS), ..at })
    }

    /// Adding it is right for as long as the place stays in its cell.
    #[inline(always)]
    fn step(by: Vector<u32>) -> Self {
        let x = i64::from(by.x.cast_signed()) << Self::X_SHIFT;
        Self((u64::from(by.y) << Self::Y_SHIFT).wrapping_add_signed(x))
    }

    #[inline(always)]
    fn address(self) -> Address {
        (self.0 >> u32::BITS) as u32
    }
}

/// The high word of a [`Packed`] place.
type Address = u32;

/// Draws the floor and ceiling of a strip whose first ray is `first_ray` right of the middle.
#[inline(never)]
pub(super) fn draw<const WIDE: usize>(
    strip: &mut Strip,
    columns: &[Column],
    first_ray: i32,
    paint: FloorPaint<impl LightMap>,
    probe: &mut impl Probe,
) {
    let mut runs = Runs::new(strip, columns, first_ray, paint);
    // A 386 has too few registers to find the texels and to fetch them in one pass.
    while let Some(length) = runs.advance::<WIDE>(probe) {
        fetch_texels::<WIDE>(&runs.run, length.get());
    }
}

/// Rays of one row that meet the floor in one square of light, with their mirror image on the ceiling.
struct Run<'a> {
    /// Where each of its rays meets the floor.
    addresses: [Address; STRIP_WIDTH],
    table: &'a [u8; 256],
    ceiling: &'a Texture,
    floor: &'a Texture,
    /// From its first ray.
    above: &'a Pixels,
    below: &'a Pixels,
}

/// `place` is that of the run's last ray, and `step` is leftward.
#[cfg_attr(mode13_audit, inline(never))]
#[cfg_attr(not(mode13_audit), inline(always))]
fn locate_texels<const WIDE: usize>(run: &mut Run, length: usize, mut place: Packed, step: Packed) {
    each_ray::<WIDE>(
        length,
        #[inline(always)]
        |ray| {
            run.addresses[ray] = place.address();
            place.0 = place.0.wrapping_add(step.0);
        },
    );
}

#[cfg_attr(mode13_audit, inline(never))]
#[cfg_attr(not(mode13_audit), inline(always))]
fn fetch_texels<const WIDE: usize>(run: &Run, length: usize) {
    let Run { table, ceiling, floor, above, below, .. } = *run;
    each_ray::<WIDE>(
        length,
        #[inline(always)]
        |ray| {
            let texel = run.addresses[ray].rotate_left(TEXEL_BITS) as usize % size_of::<Texture>();
            let plot = |pixels: &Pixels, flat: &Texture| {
                let colour = table[usize::from(flat.as_flattened()[texel])];
                pixels[ray * WIDE].set(colour);
                pixels[ray * WIDE + WIDE - 1].set(colour);
            };
            plot(above, ceiling);
            plot(below, floor);
        },
    );
}

/// Cuts a strip's floor into runs: row by row from the edge of the view, and each from right to left.
struct Runs<'a, L> {
    strip: &'a [Cell<u8>; size_of::<Strip>()],
    columns: &'a [Column],
    first_ray: i32,
    paint: FloorPaint<'a, L>,
    light: Light<'a, L>,
    /// Counted from the horizon.
    row: usize,
    fade: Darkness,
    /// The columns from the first to the last that show floor. Walls will cover any between that do not.
    open: Range<usize>,
    /// In rows nearer than this to the horizon, a wall covers an end of those.
    covered: usize,
    /// How many of those are yet to be drawn in this row.
    left: usize,
    /// Where the last of them meets the floor, and the step leftward, as the bits of [`Wrapped`].
    at: Vector<u32>,
    step: Vector<u32>,
    packed_step: Packed,
    /// The row and column of the last run's cell, as two bytes, and its surface.
    cell: u32,
    surface: Surface,
    run: Run<'a>,
}

impl<'a, L: LightMap> Runs<'a, L> {
    /// Makes `run` the next one, if there is another, and gives its length.
    #[inline(never)]
    fn advance<const WIDE: usize>(&mut self, probe: &mut impl Probe) -> Option<NonZeroUsize> {
        if self.left == 0 {
            self.next_row()?;
            probe.count(Work::FloorRow, 1);
            probe.count(Work::FloorTexel, 2 * self.left);
            probe.count(Work::Store, 2 * (WIDE - 1) * self.left);
        }
        probe.count(Work::FloorSquare, 1);
        let Self { at, step, run, light, .. } = self;
        let Vector { x, y } = *at;
        let length = rays_in_square(y, step.y, rays_in_square(x, step.x, self.left));
        at.x = x.wrapping_add(step.x.wrapping_mul(length as u32));
        at.y = y.wrapping_add(step.y.wrapping_mul(length as u32));
        self.left -= length;

        let first = (self.open.start + self.left) * WIDE % STRIP_WIDTH;
        let row = self.row * STRIP_WIDTH;
        run.above = from(self.strip, (HORIZON - 1) * STRIP_WIDTH + first - row);
        run.below = from(self.strip, HORIZON * STRIP_WIDTH + first + row);

        let cell = x >> Wrapped::FRAC_NBITS | y >> Wrapped::FRAC_NBITS << u8::BITS;
        if cell != self.cell {
            probe.count(Work::FloorCell, 1);
            self.cell = cell;
            self.surface = light.map.surface(cell as u8, (cell >> u8::BITS) as u8);
            run.ceiling = &self.paint.flats[usize::from(self.surface.ceiling)];
            run.floor = &self.paint.flats[usize::from(self.surface.floor)];
        }
        let square = |part: u32| (part >> SQUARE_SHIFT) as usize % LIGHT_SQUARES;
        let darkness = light.map.darkness(self.surface, square(y) * LIGHT_SQUARES + square(x));
        run.table = &light.shades[usize::from(shade(darkness, self.fade)) % SHADES];
        locate_texels::<WIDE>(run, length, Packed::place(Vector { x, y }), self.packed_step);
        NonZeroUsize::new(length)
    }

    #[inline(always)]
    fn next_row(&mut self) -> Option<()> {
        self.row = self.row.checked_sub(1)?;
        if self.row < self.covered {
            self.covered = narrow(&mut self.open, self.columns, self.row)?;
        }
        self.left = self.open.end - self.open.start;
        self.fade = self.paint.fades[self.row];
        let line = &self.paint.lines[self.row];
        let [x, y] = line.at(self.first_ray + self.open.end as i32 - 1);
        self.at = Vector { x, y }.map(Wrapped::to_bits);
        self.step =
            Vector { x: line.step[0], y: line.step[1] }.map(|it| it.wrapping_neg().to_bits());
        self.packed_step = Packed::step(self.step);
        Some(())
    }

    #[inline(always)]
    fn new(
        strip: &'a mut Strip,
        columns: &'a [Column],
        first_ray: i32,
        paint: FloorPaint<'a, L>,
    ) -> Self {
        let strip = Cell::from_mut(bytemuck::cast_mut::<_, [u8; size_of::<Strip>()]>(strip));
        let strip = strip.as_array_of_cells();
        let unset = &paint.flats[0];
        Self {
            strip,
            columns,
            first_ray,
            paint,
            light: *paint.light,
            row: paint.lines.len(),
            fade: 0,
            open: 0..columns.len(),
            covered: usize::MAX,
            left: 0,
            at: Vector::default(),
            step: Vector::default(),
            packed_step: Packed(0),
            cell: u32::MAX,
            surface: Surface::default(),
            run: Run {
                addresses: [0; _],
                table: &UNSHADED,
                ceiling: unset,
                floor: unset,
                above: from(strip, 0),
                below: from(strip, 0),
            },
        }
    }
}

#[inline(always)]
fn from(strip: &[Cell<u8>; size_of::<Strip>()], first: usize) -> &Pixels {
    strip[first..first + STRIP_WIDTH].as_array().expect("that is its length")
}

/// Takes from each end of `open` the columns whose walls cover `row`. Returns the rows of the taller wall
/// at its new ends, unless no column is left.
#[inline(never)]
fn narrow(open: &mut Range<usize>, columns: &[Column], row: usize) -> Option<usize> {
    let is_covered = |column: &Column| usize::from(column.rows) > row;
    let mut rest = &columns[open.clone()];
    while let [first, others @ ..] = rest
        && is_covered(first)
    {
        rest = others;
    }
    open.start = open.end - rest.len();
    while let [others @ .., last] = rest
        && is_covered(last)
    {
        rest = others;
    }
    open.end = open.start + rest.len();
    Some(rest.first()?.rows.max(rest.last()?.rows).into())
}

/// How many rays, of at least one and at `most`, stay in one square along an axis, from `at` by `step`.
#[inline(always)]
fn rays_in_square(at: u32, step: u32, most: usize) -> usize {
    let last = at.wrapping_add(step.wrapping_mul(most as u32 - 1));
    if (at ^ last) >> SQUARE_SHIFT == 0 {
        return most;
    }
    rays_to_edge(at, step)
}

/// The same with no limit. `step` must not be zero.
#[inline(never)]
fn rays_to_edge(at: u32, step: u32) -> usize {
    let step = step.cast_signed();
    let room = if step < 0 { at } else { !at } % (1 << SQUARE_SHIFT);
    (room / step.unsigned_abs()) as usize + 1
}

#[inline(always)]
fn each_ray<const WIDE: usize>(length: usize, body: impl FnMut(usize)) {
    match WIDE {
        1 => count_down::<STRIP_WIDTH>(length, body),
        _ => count_down::<{ STRIP_WIDTH / 2 }>(length, body),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_run_ends_at_the_last_ray_that_is_in_its_square() {
        let mut random = fastrand::Rng::with_seed(4);
        for _ in 0..10_000 {
            let at = random.u32(..) << random.u32(..24);
            let step = (random.i32(..) >> random.u32(7..32) << random.u32(..2)).cast_unsigned();
            let square = |ray: u32| at.wrapping_add(step.wrapping_mul(ray)) >> SQUARE_SHIFT;
            let expected = (0..32).take_while(|&ray| square(ray) == square(0)).count();
            assert_eq!(rays_in_square(at, step, 32), expected, "{at} {step}");
        }
    }
}
