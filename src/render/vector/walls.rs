//! Walls, in blocks of 16 columns by 16 rows and their mirror image.
//!
//! A byte shuffle is a look-up in 16 texels for 16 rows at once, so it is a wall scaler. The low
//! half of each vector works above the horizon and the high half below. Sixteen scaled columns are
//! then transposed into rows.

use std::arch::x86_64::*;

use bytemuck::cast;

use crate::render::columns::Column;
use crate::render::strip::{HORIZON, Strip};
use crate::render::walls::WallPaint;

const BLOCK: usize = 16;

/// A column's texels, outward from the horizon: the 16 nearest on each side, and the 16 beyond.
type Halves = [__m256i; 2];

#[target_feature(enable = "avx2")]
pub(super) fn draw(strip: &mut Strip, columns: &[Column], paint: WallPaint) {
    for (side, group) in columns.as_chunks::<BLOCK>().0.iter().enumerate().take(2) {
        let mut texels = [[_mm256_setzero_si256(); 2]; BLOCK];
        let mut rows = [0; BLOCK];
        for (index, column) in group.iter().enumerate() {
            rows[index] = column.rows as u8;
            let left = &group[index.saturating_sub(1)];
            texels[index] = match paint.shade(column) {
                None => load(column, paint),
                Some(_)
                    if index > 0 && (left.texels, left.shade) == (column.texels, column.shade) =>
                {
                    texels[index - 1]
                }
                Some(table) => shade(load(column, paint), table),
            };
        }
        let (shortest, tallest) = rows.iter().fold((u8::MAX, 0), |(shortest, tallest), &rows| {
            (rows.min(shortest), rows.max(tallest))
        });
        let (shortest, tallest) = (usize::from(shortest), usize::from(tallest).min(HORIZON));
        let rows = _mm256_broadcastsi128_si256(cast(rows));

        for first in (0..tallest).step_by(BLOCK) {
            let half_steps = _mm256_add_epi16(
                _mm256_set1_epi16(2 * first as i16),
                _mm256_setr_epi16(1, 3, 5, 7, 9, 11, 13, 15, 17, 19, 21, 23, 25, 27, 29, 31),
            );
            let mut block = [_mm256_setzero_si256(); BLOCK];
            for index in 0..BLOCK {
                block[index] = scale(texels[index], &group[index], half_steps);
            }
            let block = transpose(block);
            let end = tallest.min(first + BLOCK);
            for (row, (above, below)) in (first..).zip(strip.mirrored(first..end)) {
                let [above, below] =
                    [above, below].map(|row| &mut row.as_chunks_mut::<BLOCK>().0[side]);
                let mut pixels = block[row % BLOCK];
                if row >= shortest {
                    let is_wall = _mm256_cmpgt_epi8(rows, _mm256_set1_epi8(row as i8));
                    pixels = _mm256_blendv_epi8(
                        _mm256_set_m128i(cast(*below), cast(*above)),
                        pixels,
                        is_wall,
                    );
                }
                *above = cast(_mm256_castsi256_si128(pixels));
                *below = cast(_mm256_extracti128_si256::<1>(pixels));
            }
        }
    }
}

#[inline]
#[target_feature(enable = "avx2")]
fn load(column: &Column, paint: WallPaint) -> Halves {
    let [top, upper, lower, bottom]: [__m128i; 4] = cast(paint.texels[column.texels as usize]);
    let upward: [u8; 32] =
        std::array::from_fn(|at| if at < BLOCK { 15 - at } else { at % BLOCK } as u8);
    [
        _mm256_shuffle_epi8(_mm256_set_m128i(lower, upper), cast(upward)),
        _mm256_shuffle_epi8(_mm256_set_m128i(bottom, top), cast(upward)),
    ]
}

/// Looks each texel up in a table of 256, a sixteenth of the table at a time.
#[inline]
#[target_feature(enable = "avx2")]
fn shade(mut texels: Halves, table: &[u8; 256]) -> Halves {
    let mut shaded = [_mm256_setzero_si256(); 2];
    for &part in table.as_chunks::<BLOCK>().0 {
        let part = _mm256_broadcastsi128_si256(cast(part));
        for half in 0..2 {
            // Anything from 16 up gets its top bit set, and a shuffle gives zero for that.
            let index = _mm256_adds_epu8(texels[half], _mm256_set1_epi8(0x70));
            shaded[half] = _mm256_or_si256(shaded[half], _mm256_shuffle_epi8(part, index));
            texels[half] = _mm256_sub_epi8(texels[half], _mm256_set1_epi8(BLOCK as i8));
        }
    }
    shaded
}

/// The pixels of the 16 rows that are `half_steps` from the horizon. Those past the wall's end are
/// rubbish.
#[inline]
#[target_feature(enable = "avx2")]
fn scale([near, far]: Halves, column: &Column, half_steps: __m256i) -> __m256i {
    // The top 16 bits of a 32-bit product, from two 16-bit multiplies.
    let [low, high]: [i16; 2] = cast(column.half_step);
    let product = _mm256_add_epi16(
        _mm256_mullo_epi16(_mm256_set1_epi16(high), half_steps),
        _mm256_mulhi_epu16(_mm256_set1_epi16(low), half_steps),
    );
    let texel = _mm256_srli_epi16::<8>(product);
    let texel = _mm256_permute4x64_epi64::<0b10_00_10_00>(_mm256_packus_epi16(texel, texel));
    let is_far = _mm256_slli_epi16::<3>(texel);
    _mm256_blendv_epi8(_mm256_shuffle_epi8(near, texel), _mm256_shuffle_epi8(far, texel), is_far)
}

/// Interleaving the first half of a list with the second, four times over, transposes 16×16.
#[inline]
#[target_feature(enable = "avx2")]
fn transpose(mut lines: [__m256i; BLOCK]) -> [__m256i; BLOCK] {
    for _ in 0..BLOCK.ilog2() {
        let before = lines;
        for index in 0..BLOCK / 2 {
            let (first, second) = (before[index], before[index + BLOCK / 2]);
            lines[2 * index] = _mm256_unpacklo_epi8(first, second);
            lines[2 * index + 1] = _mm256_unpackhi_epi8(first, second);
        }
    }
    lines
}
