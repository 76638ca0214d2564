//! Floors and ceilings, a row of the strip at a time.
//!
//! Vectors find each pixel's texel and shade table; a cell's 16 squares of light are one shuffle.
//! The texels are then fetched one by one, which is as fast as a gather.

use std::arch::x86_64::*;

use bytemuck::{Pod, Zeroable, cast};
use mode13_palette::{SHADES, ShadeTables};

use crate::pack::records::{Surface, TEXTURE_SIZE, Texture};
use crate::render::columns::Column;
use crate::render::floors::{FloorPaint, Span, Wrapped, draw_span, uncovered};
use crate::render::strip::{Row, STRIP_WIDTH, Strip};

/// Pixels that are fetched without a test between them.
const GROUP: usize = 4;

/// Where a pixel's colour is: the offsets of its texel, and of its shade table.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Pick {
    texel: u16,
    table: u16,
}

#[target_feature(enable = "avx2")]
pub(super) fn draw(strip: &mut Strip, columns: &[Column], first_ray: i32, paint: FloorPaint) {
    for (row, rays) in uncovered(columns, paint.lines.len()) {
        let line = &paint.lines[row];
        let span =
            |from| Span { at: line.at(first_ray + from), step: line.step, rays: rays.clone() };
        for (above, below) in strip.mirrored(row..row + 1) {
            if draw_row((above, below), span(0), paint.fades[row], &paint).is_none() {
                draw_span::<1>(
                    (above, below),
                    span(rays.start as i32),
                    paint.fades[row],
                    &paint,
                    &mut (),
                );
            }
        }
    }
}

/// Draws a span whose `at` is for the strip's first pixel, unless its textures change on the way.
#[inline]
#[target_feature(enable = "avx2")]
fn draw_row(
    (above, below): (&mut Row, &mut Row),
    span: Span,
    fade: u8,
    paint: &FloorPaint,
) -> Option<()> {
    let bytes = |value: u8| _mm256_set1_epi8(value.cast_signed());
    let (cell_x, part_x) = coordinates(span.at[0], span.step[0]);
    let (cell_y, part_y) = coordinates(span.at[1], span.step[1]);
    let square = _mm256_or_si256(
        _mm256_and_si256(_mm256_srli_epi16::<4>(part_y), bytes(0b1100)),
        _mm256_and_si256(_mm256_srli_epi16::<6>(part_x), bytes(0b0011)),
    );

    let cell = |x: u32| {
        let along = |axis: usize| span.at[axis].wrapping_add(span.step[axis].wrapping_mul_int(x));
        [along(0).to_num::<u8>(), along(1).to_num()]
    };
    let darkness_in = |surface| {
        _mm256_shuffle_epi8(_mm256_broadcastsi128_si256(cast(*paint.light.patch(surface))), square)
    };
    let pixels_in = |[column, row]: [u8; 2]| {
        _mm256_and_si256(
            _mm256_cmpeq_epi8(cell_x, bytes(column)),
            _mm256_cmpeq_epi8(cell_y, bytes(row)),
        )
    };
    let mask = |pixels| _mm256_movemask_epi8(pixels).cast_unsigned();

    // Most spans lie in one cell or two, and taking both ends' at once spares a test between them.
    let ends = [cell(span.rays.start as u32), cell(span.rays.end as u32 - 1)];
    let surface = |[column, row]: [u8; 2]| paint.light.surface(column, row);
    let (textures, last) = (surface(ends[0]), surface(ends[1]));
    let differs =
        |other: Surface| (other.floor, other.ceiling) != (textures.floor, textures.ceiling);
    if differs(last) {
        return None;
    }
    let mut darkness =
        _mm256_blendv_epi8(darkness_in(textures), darkness_in(last), pixels_in(ends[1]));
    let mut unlit = (u32::MAX >> (STRIP_WIDTH - span.rays.len())) << span.rays.start;
    unlit &= !mask(_mm256_or_si256(pixels_in(ends[0]), pixels_in(ends[1])));
    while unlit != 0 {
        let next = cell(unlit.trailing_zeros());
        let surface = surface(next);
        if differs(surface) {
            return None;
        }
        darkness = _mm256_blendv_epi8(darkness, darkness_in(surface), pixels_in(next));
        unlit &= !mask(pixels_in(next));
    }

    let shade = _mm256_srli_epi16::<3>(_mm256_adds_epu8(darkness, bytes(fade)));
    let shade = _mm256_and_si256(shade, bytes(SHADES as u8 - 1));
    // A texel's index is six bits of x and then six of y.
    let high = _mm256_and_si256(_mm256_srli_epi16::<4>(part_x), bytes(0x0f));
    let low = _mm256_or_si256(
        _mm256_and_si256(_mm256_slli_epi16::<4>(part_x), bytes(0xc0)),
        _mm256_and_si256(_mm256_srli_epi16::<2>(part_y), bytes(0x3f)),
    );
    let picks = join(low, high, shade);

    let groups = span.rays.start / GROUP..span.rays.end.div_ceil(GROUP);
    let flat = |index: u8| &paint.flats[usize::from(index)];
    let rows = [
        &mut above.as_chunks_mut().0[groups.clone()],
        &mut below.as_chunks_mut().0[groups.clone()],
    ];
    let flats = [flat(textures.ceiling), flat(textures.floor)];
    fetch(rows, &picks.as_chunks().0[groups], flats, paint.light.shades);
    Some(())
}

/// Kept apart, and without AVX2, because the compiler makes it slower when it tries to use vectors.
#[inline(never)]
fn fetch(
    [above, below]: [&mut [[u8; GROUP]]; 2],
    picks: &[[Pick; GROUP]],
    [ceiling, floor]: [&Texture; 2],
    shades: &ShadeTables,
) {
    let (ceiling, floor, shades) =
        (ceiling.as_flattened(), floor.as_flattened(), shades.as_flattened());
    for ((above, below), picks) in above.iter_mut().zip(below).zip(picks) {
        for x in 0..GROUP {
            let texel = usize::from(picks[x].texel) % (TEXTURE_SIZE * TEXTURE_SIZE);
            let table = &shades[usize::from(picks[x].table) & ((SHADES - 1) << 8)..][..256];
            above[x] = table[usize::from(ceiling[texel])];
            below[x] = table[usize::from(floor[texel])];
        }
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

/// Joins the two bytes of each pixel's texel and its shade.
#[inline]
#[target_feature(enable = "avx2")]
fn join(low: __m256i, high: __m256i, shade: __m256i) -> [Pick; STRIP_WIDTH] {
    // Unpacking keeps to each half of a vector, so the groups of four pixels are dealt out first.
    let deal =
        |bytes| _mm256_permutevar8x32_epi32(bytes, _mm256_setr_epi32(0, 2, 4, 6, 1, 3, 5, 7));
    let (low, high, shade, zero) = (deal(low), deal(high), deal(shade), _mm256_setzero_si256());
    let texels = [_mm256_unpacklo_epi8(low, high), _mm256_unpackhi_epi8(low, high)];
    let tables = [_mm256_unpacklo_epi8(zero, shade), _mm256_unpackhi_epi8(zero, shade)];
    cast([
        _mm256_unpacklo_epi16(texels[0], tables[0]),
        _mm256_unpackhi_epi16(texels[0], tables[0]),
        _mm256_unpacklo_epi16(texels[1], tables[1]),
        _mm256_unpackhi_epi16(texels[1], tables[1]),
    ])
}
