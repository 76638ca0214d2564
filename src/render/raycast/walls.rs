//! Wall scaling: stretches one column of a texture to the height of the wall that a ray hit.
//!
//! Each pixel down the screen moves a constant step down the texture. That is Lodev's
//! `step = texHeight / lineHeight`, but here it is depth times a constant, with no division. A column
//! holds half of it, because pixels are sampled at their centres: 1, 3, 5… half steps from the horizon.
//!
//! The eye is at half a wall's height, so a column is its own mirror image about the horizon. Textures
//! are stored folded there, and one addition and one load find the texels for a row above and for a
//! row below.

use core::mem::replace;
use core::slice::from_ref;

use fixed::types::U5F27;
use mode13_palette::{SHADES, ShadeTables};

use crate::draw::strip::{HORIZON, STRIP_WIDTH, Strip, Upright};
use crate::draw::unrolled::{count_down, count_down_in_pairs};
use crate::kinds;
use crate::pack::records::{Folded, TEXTURE_SIZE};
use crate::probe::{Probe, Work};
use crate::render::camera::{HALF_WALL, Texels};
use crate::render::wall_column::{Column, WallPaint};

/// A position in a folded column, in texels from its ends. With only five integer bits it cannot be
/// outside the column, so nothing need be checked or masked. Its complement counts from the middle.
type FoldedPosition = U5F27;
const SPARE_BITS: u32 = FoldedPosition::FRAC_NBITS - Texels::FRAC_NBITS;

/// Up to this many rows on each side of the horizon, it is cheaper to shade a column's pixels than its texels.
const FAR_ROWS: usize = 48;

/// The most pixels across that are drawn at once.
pub(super) const WIDEST: u8 = 4;

/// Each colour four times over, to be stored as one word.
static REPEATED: [[u8; 4]; 256] = {
    let mut words = [[0; 4]; 256];
    let mut colour = 0;
    while colour < words.len() {
        words[colour] = [colour as u8; 4];
        colour += 1;
    }
    words
};

const TABLED_ROWS: usize = 64;

/// For each whole height from one row, the places that a [`Scaler`] would give its rows. They stand for
/// Wolfenstein 3D's compiled scalers.
static SCALERS: [[u8; TABLED_ROWS]; TABLED_ROWS] = {
    let mut scalers = [[0; _]; _];
    let mut index = 0;
    while index < TABLED_ROWS * TABLED_ROWS {
        let (rows, row) = (index / TABLED_ROWS + 1, index % TABLED_ROWS);
        let half_step = (HALF_WALL.to_bits() / 2 / rows as u32) << SPARE_BITS;
        let place = !half_step.wrapping_mul(2 * row as u32 + 1);
        scalers[rows - 1][row] = (place >> FoldedPosition::FRAC_NBITS) as u8;
        index += 1;
    }
    scalers
};

/// The places in a column's texels of its rows, from the outermost inward.
struct Scaler {
    rows: usize,
    /// The bits of a [`FoldedPosition`], and their change from one row to the next.
    place: u32,
    step: u32,
}

impl Scaler {
    #[inline(always)]
    fn of(column: &Column) -> Self {
        let rows = usize::from(column.rows);
        let half_step = column.half_step.to_bits() << SPARE_BITS;
        let outermost = half_step.wrapping_mul((2 * rows as u32).wrapping_sub(1));
        Self { rows, place: !outermost, step: half_step << 1 }
    }

    /// The texels of the next row above the horizon, and of its mirror image below.
    #[inline(always)]
    fn next<'t>(&mut self, texels: &'t Folded) -> &'t [u8; 2] {
        let inner = self.place.wrapping_add(self.step);
        &texels[(replace(&mut self.place, inner) >> FoldedPosition::FRAC_NBITS) as usize]
    }
}

/// Paints a column that is `WIDE` pixels across.
#[cfg_attr(mode13_audit, inline(never))]
#[cfg_attr(not(mode13_audit), inline(always))]
fn scale_column<const WIDE: usize>(pixels: &mut Upright, texels: &Folded, mut scaler: Scaler) {
    count_down_in_pairs::<{ HORIZON / 2 }>(
        scaler.rows,
        #[inline(always)]
        |row| plot_both::<WIDE>(pixels, row, scaler.next(texels)),
    );
}

/// The same for a column of a whole height, of at most [`TABLED_ROWS`].
#[cfg_attr(mode13_audit, inline(never))]
#[cfg_attr(not(mode13_audit), inline(always))]
fn scale_from_table(pixels: &mut Upright, texels: &[[u8; 2]; 256], rows: usize) {
    let places = &SCALERS[rows.wrapping_sub(1) % TABLED_ROWS];
    count_down::<TABLED_ROWS>(
        rows,
        #[inline(always)]
        |row| plot_both::<1>(pixels, row, &texels[usize::from(places[row])]),
    );
}

#[inline(never)]
fn draw_shaded<const WIDE: usize>(
    pixels: &mut Upright,
    column: &Column,
    texels: &Folded,
    table: &[u8; 256],
) {
    shade_column::<WIDE>(pixels, texels, table, Scaler::of(column));
}

/// Paints a column of at most [`FAR_ROWS`] through a shade table.
#[cfg_attr(mode13_audit, inline(never))]
#[cfg_attr(not(mode13_audit), inline(always))]
fn shade_column<const WIDE: usize>(
    pixels: &mut Upright,
    texels: &Folded,
    table: &[u8; 256],
    mut scaler: Scaler,
) {
    count_down_in_pairs::<{ FAR_ROWS / 2 }>(
        scaler.rows,
        #[inline(always)]
        |row| {
            let pair = scaler.next(texels);
            plot::<WIDE>(pixels, HORIZON - 1 - row, table[usize::from(pair[0])]);
            plot::<WIDE>(pixels, HORIZON + row, table[usize::from(pair[1])]);
        },
    );
}

/// Paints a row above the horizon and its mirror image, with one load.
#[inline(always)]
fn plot_both<const WIDE: usize>(pixels: &mut Upright, row: usize, colours: &[u8; 2]) {
    let colours = u16::from_le_bytes(*colours);
    plot::<WIDE>(pixels, HORIZON - 1 - row, colours as u8);
    plot::<WIDE>(pixels, HORIZON + row, (colours >> 8) as u8);
}

#[inline(always)]
fn plot<const WIDE: usize>(pixels: &mut Upright, y: usize, colour: u8) {
    let pixels = &mut pixels[y * STRIP_WIDTH..][..WIDE];
    match WIDE {
        // They are set one by one, since a fill would multiply the colour into a word.
        1 | 2 => (pixels[0], pixels[WIDE - 1]) = (colour, colour),
        _ => pixels.copy_from_slice(&REPEATED[usize::from(colour)][..WIDE]),
    }
}

/// Draws a strip's walls, `WIDE` pixels to a ray. Those with fewer than `whole_rows` have whole heights.
#[inline(never)]
pub(super) fn draw<const WIDE: usize>(
    strip: &mut Strip,
    columns: &[Column],
    paint: WallPaint,
    whole_rows: usize,
    probe: &mut impl Probe,
) {
    let shades = paint.shades.filter(|_| kinds::LIGHT);
    let whole_rows = if shades.is_none() { whole_rows.min(TABLED_ROWS + 1) } else { 0 };
    let mut rest = Rest { strip, x: 0, columns, ray_shift: WIDE.ilog2(), whole_rows };
    let Some(shades) = shades else { return rest.draw_unshaded(paint.texels, probe) };
    let mut shaded = [[0; 2]; TEXTURE_SIZE / 2];
    while let all @ [column, others @ ..] = rest.columns {
        if is_far::<WIDE>(column) {
            rest.draw_far::<WIDE>(paint.texels, shades, probe);
            continue;
        }
        // Near by, a run of columns shows the same texels. It is cheaper to shade those than the pixels.
        probe.count(Work::WallRun, 1);
        let is_alike =
            |other: &&Column| (other.texels, other.shade) == (column.texels, column.shade);
        let (run, later) = all.split_at(1 + others.iter().take_while(is_alike).count());
        let mut texels = &paint.texels[column.texels as usize];
        if column.shade != 0 {
            probe.count(Work::Shade, TEXTURE_SIZE);
            shade_texels(&mut shaded, texels, &shades[usize::from(column.shade) % SHADES]);
            texels = &shaded;
        }
        rest.columns = run;
        rest.draw_unshaded(from_ref(texels), probe);
        rest.columns = later;
    }
}

#[inline(always)]
fn is_far<const WIDE: usize>(column: &Column) -> bool {
    usize::from(column.rows) <= FAR_ROWS && column.shade != 0 && usize::from(column.width) == WIDE
}

/// The columns of a strip that are yet to be drawn. Each way of drawing them goes on for as long as the
/// columns are of its kind. Its kernel is alone in a function, so that it has all of the registers.
struct Rest<'a> {
    strip: &'a mut Strip,
    /// Of the first.
    x: usize,
    columns: &'a [Column],
    /// The logarithm of the pixels to a ray.
    ray_shift: u32,
    /// Columns with fewer rows than this have whole heights, and scalers in the table.
    whole_rows: usize,
}

impl Rest<'_> {
    /// Draws them all. `texels` are the columns of all the textures, or else the only one that these show.
    #[inline(always)]
    fn draw_unshaded(&mut self, texels: &[Folded], probe: &mut impl Probe) {
        while let Some(column) = self.columns.first() {
            match column.width {
                1 if self.whole_rows > 0 && self.draw_from_table(texels, probe) => {}
                1 => self.draw_of_width::<1>(texels, probe),
                2 => self.draw_of_width::<2>(texels, probe),
                _ => self.draw_of_width::<{ WIDEST as usize }>(texels, probe),
            }
        }
    }

    #[inline(never)]
    fn draw_of_width<const WIDE: usize>(&mut self, texels: &[Folded], probe: &mut impl Probe) {
        let (only, rays) = (&texels[0], if WIDE == 1 { 1 } else { WIDE >> self.ray_shift });
        let Self { mut x, mut columns, .. } = *self;
        while let Some(column) = columns.first().filter(|it| usize::from(it.width) == WIDE) {
            count(column, probe);
            let texels = texels.get(column.texels as usize).unwrap_or(only);
            scale_column::<WIDE>(self.strip.upright(x % STRIP_WIDTH), texels, Scaler::of(column));
            (x, columns) = (x + WIDE, &columns[rays..]);
        }
        (self.x, self.columns) = (x, columns);
    }

    /// Draws those that are a pixel wide and have a scaler in the table. Says whether there were any.
    #[inline(never)]
    fn draw_from_table(&mut self, texels: &[Folded], probe: &mut impl Probe) -> bool {
        let Self { mut x, mut columns, whole_rows, .. } = *self;
        while let [column @ Column { width: 1, rows, .. }, others @ ..] = columns
            && usize::from(*rows) < whole_rows
            // With 256 pairs, whatever they are, an index of one byte needs no check.
            && let Some(texels) = texels.get(column.texels as usize..)
            && let Some(texels) = texels.as_flattened().first_chunk()
        {
            probe.count(Work::WallColumn, 1);
            probe.count(Work::TabledTexel, 2 * usize::from(*rows));
            scale_from_table(self.strip.upright(x % STRIP_WIDTH), texels, usize::from(*rows));
            (x, columns) = (x + 1, others);
        }
        self.columns = columns;
        replace(&mut self.x, x) != x
    }

    #[inline(always)]
    fn draw_far<const WIDE: usize>(
        &mut self,
        texels: &[Folded],
        shades: &ShadeTables,
        probe: &mut impl Probe,
    ) {
        while let Some(column) = self.columns.first().filter(|column| is_far::<WIDE>(column)) {
            count(column, probe);
            probe.count(Work::Shade, 2 * usize::from(column.rows));
            let texels = &texels[column.texels as usize];
            let table = &shades[usize::from(column.shade) % SHADES];
            draw_shaded::<WIDE>(self.strip.upright(self.x % STRIP_WIDTH), column, texels, table);
            (self.x, self.columns) = (self.x + WIDE, &self.columns[1..]);
        }
    }
}

#[inline(always)]
fn count(column: &Column, probe: &mut impl Probe) {
    let texels = 2 * usize::from(column.rows);
    probe.count(Work::WallColumn, 1);
    probe.count(Work::WallTexel, texels);
    probe.count(Work::Store, usize::from(column.width > 1) * texels);
}

#[inline(never)]
fn shade_texels(shaded: &mut Folded, texels: &Folded, table: &[u8; 256]) {
    let (shaded, texels) = (shaded.as_flattened_mut(), texels.as_flattened());
    count_down_in_pairs::<{ TEXTURE_SIZE / 2 }>(
        TEXTURE_SIZE,
        #[inline(always)]
        |texel| shaded[texel] = table[usize::from(texels[texel])],
    );
}

#[cfg(test)]
mod tests {
    use bytemuck::Zeroable;

    use super::*;
    use crate::pack::records::WallTexture;

    /// The 12 pixels about the horizon, of a wall whose four bands are `a` to `d` from the top.
    fn scaled(rows: u16) -> [u8; 12] {
        let texture = WallTexture::fold(&[core::array::from_fn(|y| b"abcd"[y / 16]); 64]);
        let half_step = Texels::lit("16") / u32::from(rows.max(1));
        let column = Column { half_step, rows, width: 1, ..Column::zeroed() };
        let mut strip = Strip::zeroed();
        strip.0.as_flattened_mut().fill(b'.');
        draw::<1>(
            &mut strip,
            &[column],
            WallPaint { texels: &texture.0, shades: None },
            0,
            &mut (),
        );
        core::array::from_fn(|y| strip.0[HORIZON - 6 + y][0])
    }

    #[test]
    fn a_column_is_stretched_evenly_about_the_horizon() {
        assert_eq!(&scaled(0), b"............");
        assert_eq!(&scaled(2), b"....abcd....");
        assert_eq!(&scaled(4), b"..aabbccdd..");
        assert_eq!(&scaled(6), b"aaabbbcccddd");
    }
}
