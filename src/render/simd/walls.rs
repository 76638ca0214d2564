//! Wall scaling with AVX2, in blocks of 16 columns by 16 rows and their mirror image.
//!
//! A byte shuffle is a look-up in 16 texels for 16 rows at once, so it is a wall scaler. The low
//! half of each vector works above the horizon and the high half below. Sixteen scaled columns are
//! then transposed into rows.

use std::arch::x86_64::*;

use bytemuck::cast;
use mode13_palette::SHADES;

use crate::draw::strip::{HORIZON, Strip};
use crate::render::wall_column::{Column, WallPaint};

const BLOCK: usize = 16;

/// A column's texels, outward from the horizon: the 16 nearest on each side, and the 16 beyond.
type Halves = [__m256i; 2];

/// A column, ready to be scaled.
#[derive(Clone, Copy)]
struct Scaler {
    texels: Halves,
    /// The low and the high 16 bits of its half step, in every lane.
    half_step: [__m256i; 2],
}

#[target_feature(enable = "avx2")]
pub(in crate::render) fn draw(strip: &mut Strip, columns: &[Column], paint: WallPaint) {
    let zero = [_mm256_setzero_si256(); 2];
    let mut scalers = [Scaler { texels: zero, half_step: zero }; BLOCK];
    for (side, group) in columns.as_chunks::<BLOCK>().0.iter().enumerate() {
        let (mut rows, mut texels, mut loaded) = ([0; BLOCK], zero, None);
        let (mut shortest, mut tallest) = (HORIZON, 0);
        for ((scaler, rows), column) in scalers.iter_mut().zip(&mut rows).zip(group) {
            *rows = column.rows as u8;
            (shortest, tallest) =
                (shortest.min(column.rows.into()), tallest.max(column.rows.into()));
            // Table 0 changes nothing.
            let shades = paint.shades.filter(|_| column.shade != 0);
            match shades.map(|shades| &shades[usize::from(column.shade) % SHADES]) {
                None => (texels, loaded) = (load(column, paint), None),
                Some(_) if loaded == Some((column.texels, column.shade)) => {}
                Some(table) => {
                    let [near, far] = load(column, paint);
                    texels = [shade(near, table), shade(far, table)];
                    loaded = Some((column.texels, column.shade));
                }
            }
            let [low, high] = cast::<_, [i16; 2]>(column.half_step);
            *scaler =
                Scaler { texels, half_step: [_mm256_set1_epi16(low), _mm256_set1_epi16(high)] };
        }
        let rows = _mm256_broadcastsi128_si256(cast(rows));

        for first in (0..tallest.min(HORIZON)).step_by(BLOCK) {
            let odd = _mm256_setr_epi16(1, 3, 5, 7, 9, 11, 13, 15, 17, 19, 21, 23, 25, 27, 29, 31);
            let half_steps = _mm256_add_epi16(odd, _mm256_set1_epi16(2 * first as i16));
            // Left to itself, the compiler moves half of each multiply out of the loop, at a loss.
            let block = scale_block(std::hint::black_box(&scalers), half_steps);
            let rows = _mm256_sub_epi8(rows, _mm256_set1_epi8(first as i8));
            if first + BLOCK > HORIZON {
                store::<{ HORIZON % BLOCK }, true>(strip, side, first, &block, rows);
            } else if first + BLOCK > shortest {
                store::<BLOCK, true>(strip, side, first, &block, rows);
            } else {
                store::<BLOCK, false>(strip, side, first, &block, rows);
            }
        }
    }
}

/// Puts `ROWS` of a block in one side of the strip. If it is `RAGGED`, its columns have `lengths`.
/// Both are constants so that the loop is unrolled.
#[inline]
#[target_feature(enable = "avx2")]
fn store<const ROWS: usize, const RAGGED: bool>(
    strip: &mut Strip,
    side: usize,
    first: usize,
    block: &[__m256i; BLOCK],
    lengths: __m256i,
) {
    let (above, below) = strip.0.split_at_mut(HORIZON);
    let (Some(above), Some(below)) = (
        above[..HORIZON - first].last_chunk_mut::<ROWS>(),
        below[first..].first_chunk_mut::<ROWS>(),
    ) else {
        unreachable!("the rows are within the strip");
    };
    for row in 0..ROWS {
        let above = &mut above[ROWS - 1 - row].as_chunks_mut::<BLOCK>().0[side % 2];
        let below = &mut below[row].as_chunks_mut::<BLOCK>().0[side % 2];
        let mut pixels = block[row];
        if RAGGED {
            let is_wall = _mm256_cmpgt_epi8(lengths, _mm256_set1_epi8(row as i8));
            pixels =
                _mm256_blendv_epi8(_mm256_set_m128i(cast(*below), cast(*above)), pixels, is_wall);
        }
        *above = cast(_mm256_castsi256_si128(pixels));
        *below = cast(_mm256_extracti128_si256::<1>(pixels));
    }
}

#[inline]
#[target_feature(enable = "avx2")]
fn load(column: &Column, paint: WallPaint) -> Halves {
    let [far, near]: Halves = cast(paint.texels[column.texels as usize]);
    let apart: [u8; 32] = std::array::from_fn(|at| (14 - 2 * (at % 8) + at % BLOCK / 8) as u8);
    let unfold =
        |pairs| _mm256_permute4x64_epi64::<0b01_11_00_10>(_mm256_shuffle_epi8(pairs, cast(apart)));
    [unfold(near), unfold(far)]
}

/// Looks each texel up in a table of 256. Its low four bits choose within each sixteenth of the
/// table, and its high four then choose among those.
#[inline]
#[target_feature(enable = "avx2")]
fn shade(texels: __m256i, table: &[u8; 256]) -> __m256i {
    let parts: [__m128i; 16] = cast(*table);
    let look_up =
        |part: usize, index| _mm256_shuffle_epi8(_mm256_broadcastsi128_si256(parts[part]), index);
    // A shuffle gives zero where the index has its top bit set, which makes the first choice.
    let flipped = _mm256_xor_si256(texels, _mm256_set1_epi8(i8::MIN));
    let of_two = |part| _mm256_or_si256(look_up(part, texels), look_up(part + 8, flipped));
    let of_four =
        |part| _mm256_blendv_epi8(of_two(part), of_two(part + 4), _mm256_slli_epi16::<1>(texels));
    let of_eight =
        |part| _mm256_blendv_epi8(of_four(part), of_four(part + 2), _mm256_slli_epi16::<2>(texels));
    _mm256_blendv_epi8(of_eight(0), of_eight(1), _mm256_slli_epi16::<3>(texels))
}

/// The pixels of the 16 rows that are `half_steps` from the horizon. Those past the wall's end are
/// undefined.
#[inline]
#[target_feature(enable = "avx2")]
fn scale(scaler: &Scaler, half_steps: __m256i) -> __m256i {
    let Scaler { texels: [near, far], half_step: [low, high] } = *scaler;
    // The top 16 bits of a 32-bit product, from two 16-bit multiplies.
    let product =
        _mm256_add_epi16(_mm256_mullo_epi16(high, half_steps), _mm256_mulhi_epu16(low, half_steps));
    let texel = _mm256_srli_epi16::<8>(product);
    let texel = _mm256_permute4x64_epi64::<0b10_00_10_00>(_mm256_packus_epi16(texel, texel));
    let is_far = _mm256_slli_epi16::<3>(texel);
    _mm256_blendv_epi8(_mm256_shuffle_epi8(near, texel), _mm256_shuffle_epi8(far, texel), is_far)
}

/// Scales 16 columns, and turns them into rows.
#[inline]
#[target_feature(enable = "avx2")]
fn scale_block(scalers: &[Scaler; BLOCK], half_steps: __m256i) -> [__m256i; BLOCK] {
    // Written out, because the compiler would not unroll a loop.
    macro_rules! scaled {
        ($($index:literal)*) => { [$(scale(&scalers[$index], half_steps)),*] };
    }
    let columns = scaled!(0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15);
    interleave(interleave(interleave(interleave(columns))))
}

/// Interleaves the first half of a list with the second. Four times over, that transposes 16×16.
#[inline]
#[target_feature(enable = "avx2")]
fn interleave(lines: [__m256i; BLOCK]) -> [__m256i; BLOCK] {
    let mut mixed = lines;
    for index in 0..BLOCK / 2 {
        mixed[2 * index] = _mm256_unpacklo_epi8(lines[index], lines[index + BLOCK / 2]);
        mixed[2 * index + 1] = _mm256_unpackhi_epi8(lines[index], lines[index + BLOCK / 2]);
    }
    mixed
}
