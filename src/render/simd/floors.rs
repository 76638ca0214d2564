//! Floor casting with AVX2, a row of the strip at a time.
//!
//! Vectors find each pixel's texel and shade table; a cell's 16 squares of light are one shuffle.
//! The texels are then fetched one by one, which is faster than a gather, and put into vectors, which
//! is faster than a store for each.

use std::arch::x86_64::*;
use std::borrow::Borrow;
use std::ops::Range;

use bytemuck::{Pod, Zeroable, cast};
use mode13_palette::SHADES;

use crate::draw::strip::{Row, STRIP_WIDTH, Strip};
use crate::pack::records::{LightPatch, Surface, TEXTURE_SIZE, Texture};
use crate::render::floor_line::{FloorLine, FloorPaint, Wrapped};
use crate::render::light::Light;
use crate::render::wall_column::Column;
use crate::world::grid::LightMap;

/// Pixels that are fetched without a test between them.
const GROUP: usize = 8;

/// Rows that are worked out together before any is fetched.
const BATCH: usize = 8;

/// Where the colour of each pixel in a row is to be fetched from.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(32))]
struct RowLookup {
    /// The offsets of each pixel's texel in a flat, and of its shade table.
    texels: [u16; STRIP_WIDTH],
    tables: [u16; STRIP_WIDTH],
    /// Each pixel's cell.
    columns: [u8; STRIP_WIDTH],
    rows: [u8; STRIP_WIDTH],
}

#[target_feature(enable = "avx2")]
pub(in crate::render) fn draw(
    strip: &mut Strip,
    columns: &[Column],
    first_ray: i32,
    paint: FloorPaint<impl LightMap>,
) {
    let light = *paint.light;
    let mut lookups = [RowLookup::zeroed(); BATCH];
    let mut lengths = [u8::MAX >> 1; STRIP_WIDTH];
    lengths.iter_mut().zip(columns).for_each(|(length, column)| *length = column.rows as u8);
    let first_row = usize::from(lengths.into_iter().fold(u8::MAX, u8::min)).min(paint.lines.len());

    for first in (first_row..paint.lines.len()).step_by(BATCH) {
        let rows = first..paint.lines.len().min(first + BATCH);
        let mut spans = [VisibleRun::default(); BATCH];
        let lines = paint.lines[rows.clone()].iter().zip(&paint.fades[rows.clone()]);
        for (((lookup, span), (line, &fade)), row) in
            lookups.iter_mut().zip(&mut spans).zip(lines).zip(first..)
        {
            let is_wall = _mm256_cmpgt_epi8(cast(lengths), bytes(row as u8));
            *span = locate_texels(lookup, line, first_ray, !mask(is_wall), fade, &light);
        }
        fetch_rows(strip, rows, &lookups, &spans, &paint);
    }
}

/// The pixels of a row from the first to the last that show floor.
#[derive(Clone, Copy, Default)]
struct VisibleRun {
    first: u8,
    last: u8,
    /// A surface with their floor and ceiling, if they all have the same.
    textures: Option<Surface>,
    /// Whether they all have the same shade table.
    is_even: bool,
}

#[inline]
#[target_feature(enable = "avx2")]
fn bytes(value: u8) -> __m256i {
    _mm256_set1_epi8(value.cast_signed())
}

#[inline]
#[target_feature(enable = "avx2")]
fn mask(pixels: __m256i) -> u32 {
    _mm256_movemask_epi8(pixels).cast_unsigned()
}

/// `shown` has a bit for each pixel that no wall covers, and at least one.
#[inline]
#[target_feature(enable = "avx2")]
fn locate_texels(
    lookup: &mut RowLookup,
    line: &FloorLine,
    first_ray: i32,
    shown: u32,
    fade: u8,
    light: &Light<impl LightMap>,
) -> VisibleRun {
    let at = line.at(first_ray);
    let (cell_x, part_x) = coordinates(at[0], line.step[0]);
    let (cell_y, part_y) = coordinates(at[1], line.step[1]);
    (lookup.columns, lookup.rows) = (cast(cell_x), cast(cell_y));
    let square = _mm256_or_si256(
        _mm256_and_si256(_mm256_srli_epi16::<4>(part_y), bytes(0b1100)),
        _mm256_and_si256(_mm256_srli_epi16::<6>(part_x), bytes(0b0011)),
    );
    // A pixel's surface, the darkness that every pixel would have there, and which pixels are there.
    let cell_of = |x: u32| {
        let cell =
            |axis: usize| at[axis].wrapping_add(line.step[axis].wrapping_mul_int(x)).to_num();
        let (column, row) = (cell(0), cell(1));
        let surface = light.map.surface(column, row);
        let patch =
            _mm256_broadcastsi128_si256(cast::<LightPatch, _>(*light.map.patch(surface).borrow()));
        let is_here = _mm256_and_si256(
            _mm256_cmpeq_epi8(cell_x, bytes(column)),
            _mm256_cmpeq_epi8(cell_y, bytes(row)),
        );
        (surface, _mm256_shuffle_epi8(patch, square), is_here)
    };

    // Most rows lie in one cell or two, and taking both ends' at once spares a test between them.
    let (first, last) = (shown.trailing_zeros(), 31 - (shown | 1).leading_zeros());
    let (textures, mut darkness, is_first) = cell_of(first);
    let (mut unlit, mut next, mut is_uniform) = (shown & !mask(is_first), last, true);
    loop {
        let (surface, there, is_here) = cell_of(next);
        is_uniform &= (surface.floor, surface.ceiling) == (textures.floor, textures.ceiling);
        darkness = _mm256_blendv_epi8(darkness, there, is_here);
        unlit &= !mask(is_here);
        if unlit == 0 {
            break;
        }
        next = unlit.trailing_zeros();
    }

    let shade = _mm256_srli_epi16::<3>(_mm256_adds_epu8(darkness, bytes(fade)));
    // A texel's index is six bits of x and then six of y. Stray high bits are dropped when it is used.
    let low = _mm256_or_si256(
        _mm256_and_si256(_mm256_slli_epi16::<4>(part_x), bytes(0xc0)),
        _mm256_and_si256(_mm256_srli_epi16::<2>(part_y), bytes(0x3f)),
    );
    lookup.texels = unpack(low, _mm256_srli_epi16::<4>(part_x));
    lookup.tables = unpack(_mm256_setzero_si256(), shade);
    // Each pixel is compared with the next.
    let shade = _mm256_and_si256(shade, bytes(SHADES as u8 - 1));
    let next = _mm256_alignr_epi8::<1>(_mm256_permute2x128_si256::<1>(shade, shade), shade);
    let changes = !mask(_mm256_cmpeq_epi8(shade, next)) & ((1 << last) - (1 << first));
    let (first, last) = (first as u8, last as u8);
    VisibleRun { first, last, textures: is_uniform.then_some(textures), is_even: changes == 0 }
}

#[inline(never)]
#[target_feature(enable = "avx2")]
fn fetch_rows(
    strip: &mut Strip,
    rows: Range<usize>,
    lookups: &[RowLookup; BATCH],
    spans: &[VisibleRun; BATCH],
    paint: &FloorPaint<impl LightMap>,
) {
    let shades = paint.light.shades.as_flattened();
    let fetch = |texel: u16, table: u16, [ceiling, floor]: [&Texture; 2]| {
        let texel = usize::from(texel) % (TEXTURE_SIZE * TEXTURE_SIZE);
        let table = &shades[usize::from(table) & ((SHADES - 1) << 8)..][..256];
        (
            table[usize::from(ceiling.as_flattened()[texel])],
            table[usize::from(floor.as_flattened()[texel])],
        )
    };
    let flats = |surface: Surface| {
        [&paint.flats[usize::from(surface.ceiling)], &paint.flats[usize::from(surface.floor)]]
    };

    for (((above, below), lookup), span) in strip.mirrored(rows).zip(lookups).zip(spans) {
        let (first, last) =
            (usize::from(span.first) % STRIP_WIDTH, usize::from(span.last) % STRIP_WIDTH);
        let Some(flats) = span.textures.map(flats) else {
            for x in first..last + 1 {
                let surface = paint.light.map.surface(lookup.columns[x], lookup.rows[x]);
                (above[x], below[x]) = fetch(lookup.texels[x], lookup.tables[x], flats(surface));
            }
            continue;
        };
        let groups = first / GROUP..last / GROUP + 1;
        if span.is_even {
            let table = lookup.tables[first];
            fetch_groups([above, below], groups, lookup, |texel, _| fetch(texel, table, flats));
        } else {
            fetch_groups([above, below], groups, lookup, |texel, table| fetch(texel, table, flats));
        }
    }
}

#[inline]
#[target_feature(enable = "avx2")]
fn fetch_groups(
    [above, below]: [&mut Row; 2],
    groups: Range<usize>,
    lookup: &RowLookup,
    fetch: impl Fn(u16, u16) -> (u8, u8),
) {
    for group in groups {
        // As words, or else the compiler loads them as vectors, which are slow to take apart.
        let words = |numbers: &[u16; STRIP_WIDTH]| cast(numbers.as_chunks::<GROUP>().0[group]);
        let (texels, tables) = (words(&lookup.texels), words(&lookup.tables));
        let part = |words: [u64; 2], x: usize| (words[x / 4] >> (x % 4 * 16)) as u16;
        let (mut ceiling, mut floor) = (_mm_setzero_si128(), _mm_setzero_si128());
        macro_rules! insert {
            ($($x:literal)*) => {$(
                let colours = fetch(part(texels, $x), part(tables, $x));
                ceiling = _mm_insert_epi8::<$x>(ceiling, colours.0.into());
                floor = _mm_insert_epi8::<$x>(floor, colours.1.into());
            )*};
        }
        insert!(0 1 2 3 4 5 6 7);
        above.as_chunks_mut().0[group] = _mm_cvtsi128_si64(ceiling).to_le_bytes();
        below.as_chunks_mut().0[group] = _mm_cvtsi128_si64(floor).to_le_bytes();
    }
}

/// The cell of each of the strip's pixels along one axis, and its place in the cell in 256ths.
#[inline]
#[target_feature(enable = "avx2")]
fn coordinates(at: Wrapped, step: Wrapped) -> (__m256i, __m256i) {
    let (at, step) = (at.to_bits().cast_signed(), step.to_bits().cast_signed());
    let steps = _mm256_set1_epi32(step);
    // Each of four vectors has every fourth pixel, and gives one byte in four of each result.
    let first = _mm256_mullo_epi32(steps, _mm256_setr_epi32(0, 4, 8, 12, 16, 20, 24, 28));
    let first = _mm256_add_epi32(first, _mm256_set1_epi32(at));
    let second = _mm256_add_epi32(first, steps);
    let third = _mm256_add_epi32(second, steps);
    let fourth = _mm256_add_epi32(third, steps);
    let even = _mm256_blend_epi16::<0b1010_1010>(_mm256_srli_epi32::<16>(first), third);
    let odd = _mm256_blend_epi16::<0b1010_1010>(_mm256_srli_epi32::<16>(second), fourth);
    let low_bytes = _mm256_set1_epi16(0xff);
    (
        _mm256_or_si256(_mm256_srli_epi16::<8>(even), _mm256_andnot_si256(low_bytes, odd)),
        _mm256_or_si256(_mm256_and_si256(even, low_bytes), _mm256_slli_epi16::<8>(odd)),
    )
}

/// Joins the low and the high byte of each pixel's number.
#[inline]
#[target_feature(enable = "avx2")]
fn unpack(low: __m256i, high: __m256i) -> [u16; STRIP_WIDTH] {
    // Unpacking keeps to each half of a vector, so the middle two groups are swapped first.
    let swap = |bytes| _mm256_permute4x64_epi64::<0b11_01_10_00>(bytes);
    let (low, high) = (swap(low), swap(high));
    cast([_mm256_unpacklo_epi8(low, high), _mm256_unpackhi_epi8(low, high)])
}
