//! Floors and ceilings, a row of the strip at a time.
//!
//! Vectors find each pixel's texel and shade table; a cell's 16 squares of light are one shuffle.
//! The texels are then fetched one by one, which is as fast as a gather.

use std::arch::x86_64::*;

use bytemuck::cast;
use mode13_palette::SHADES;

use crate::pack::records::{Surface, TEXTURE_SIZE};
use crate::render::columns::Column;
use crate::render::floors::{FloorPaint, Span, Wrapped, draw_span, uncovered};
use crate::render::strip::{Row, STRIP_WIDTH, Strip};

/// Pixels that are fetched without a test between them.
const GROUP: usize = 8;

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

    let mut darkness = _mm256_setzero_si256();
    let mut textures = Surface::default();
    let mut unlit = (u32::MAX >> (STRIP_WIDTH - span.rays.len())) << span.rays.start;
    while unlit != 0 {
        let cell = |axis: usize| {
            let steps = span.step[axis].wrapping_mul_int(unlit.trailing_zeros());
            span.at[axis].wrapping_add(steps).to_num::<u8>()
        };
        let (column, row) = (cell(0), cell(1));
        let is_here = _mm256_and_si256(
            _mm256_cmpeq_epi8(cell_x, bytes(column)),
            _mm256_cmpeq_epi8(cell_y, bytes(row)),
        );
        unlit &= !_mm256_movemask_epi8(is_here).cast_unsigned();

        let surface = paint.light.surface(column, row);
        if textures.light == 0 {
            textures = surface;
        } else if surface.light != 0
            && (surface.floor, surface.ceiling) != (textures.floor, textures.ceiling)
        {
            return None;
        }
        let patch = _mm256_broadcastsi128_si256(cast(*paint.light.patch(surface)));
        darkness = _mm256_blendv_epi8(darkness, _mm256_shuffle_epi8(patch, square), is_here);
    }

    let shade = _mm256_srli_epi16::<3>(_mm256_adds_epu8(darkness, bytes(fade)));
    let shade = _mm256_and_si256(shade, bytes(SHADES as u8 - 1));
    // A texel's index is six bits of x and then six of y.
    let high = _mm256_and_si256(_mm256_srli_epi16::<4>(part_x), bytes(0x0f));
    let low = _mm256_or_si256(
        _mm256_and_si256(_mm256_slli_epi16::<4>(part_x), bytes(0xc0)),
        _mm256_and_si256(_mm256_srli_epi16::<2>(part_y), bytes(0x3f)),
    );
    let (texels, tables) = (words(low, high), words(_mm256_setzero_si256(), shade));

    let floor = paint.flats[usize::from(textures.floor)].as_flattened();
    let ceiling = paint.flats[usize::from(textures.ceiling)].as_flattened();
    let shades = paint.light.shades.as_flattened();
    for group in span.rays.start / GROUP..span.rays.end.div_ceil(GROUP).min(STRIP_WIDTH / GROUP) {
        for x in (0..GROUP).map(|offset| group * GROUP + offset) {
            let texel = usize::from(texels[x]) % (TEXTURE_SIZE * TEXTURE_SIZE);
            let table = &shades[usize::from(tables[x]) & ((SHADES - 1) << 8)..][..256];
            above[x] = table[usize::from(ceiling[texel])];
            below[x] = table[usize::from(floor[texel])];
        }
    }
    Some(())
}

/// The cell of each of the strip's pixels along one axis, and its place in the cell in 256ths.
#[inline]
#[target_feature(enable = "avx2")]
fn coordinates(at: Wrapped, step: Wrapped) -> (__m256i, __m256i) {
    let [at, step] = [at, step].map(|part| part.to_bits().cast_signed());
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

/// Joins 32 low bytes and 32 high bytes.
#[inline]
#[target_feature(enable = "avx2")]
fn words(low: __m256i, high: __m256i) -> [u16; STRIP_WIDTH] {
    let (first, second) = (_mm256_unpacklo_epi8(low, high), _mm256_unpackhi_epi8(low, high));
    cast([
        _mm256_permute2x128_si256::<0x20>(first, second),
        _mm256_permute2x128_si256::<0x31>(first, second),
    ])
}
