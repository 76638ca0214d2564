//! AVX-512 kernels for the sector renderer's walls.
//!
//! One byte permutation does 64 look-ups in a table of 128 bytes, so a few of them scale and shade
//! 64 rows of a wall's column. But the strip is stored by rows. So while walls are drawn it is
//! *transposed*: each band of 64 rows is stored column by column. The eight rows below the last
//! band stay in row order.

use std::arch::x86_64::*;
use std::ops::Range;

use bytemuck::{cast, cast_ref};

use crate::draw::strip::{STRIP_WIDTH, Strip};
use crate::vga::HEIGHT;

const BAND: usize = 64;
/// The first row that is in no band.
pub(in crate::render) const BANDS_END: usize = HEIGHT / BAND * BAND;
/// A byte's address in a band has 11 bits: 5 of column and 6 of row. Interleaving the band's two
/// halves rotates every address by one bit, so 5 or 6 rounds transpose it.
const ROUNDS_TO_ROWS: usize = STRIP_WIDTH.ilog2() as usize;
const ROUNDS_TO_COLUMNS: usize = BAND.ilog2() as usize;

/// Proof that the processor can run the kernels.
#[derive(Clone, Copy)]
pub(in crate::render) struct Avx512(());

#[expect(unsafe_code, reason = "the dispatch to code for a processor feature")]
impl Avx512 {
    pub fn detect() -> Option<Self> {
        (is_x86_feature_detected!("avx512vbmi") && is_x86_feature_detected!("avx512bw"))
            .then_some(Self(()))
    }

    /// Puts a transposed strip back in row order.
    pub fn transpose_to_rows(self, strip: &mut Strip) {
        // SAFETY: `self` exists only if the processor has the function's features.
        unsafe { interleave(strip, ROUNDS_TO_ROWS) }
    }

    pub fn transpose_to_columns(self, strip: &mut Strip) {
        // SAFETY: as above.
        unsafe { interleave(strip, ROUNDS_TO_COLUMNS) }
    }

    /// Paints some rows of a column of a transposed strip. They must be above [`BANDS_END`].
    #[inline(always)]
    pub fn scale(
        self,
        strip: &mut Strip,
        place: (usize, Range<usize>),
        tables: [&[u8; 256]; 2],
        mask: u8,
        steps: [u32; 2],
    ) {
        // SAFETY: as above.
        unsafe { scale(strip, place, tables, mask, steps) }
    }

    /// A pixel of a transposed strip.
    #[inline(always)]
    pub fn pixel(self, strip: &mut Strip, column: usize, row: usize) -> &mut u8 {
        if row < BANDS_END {
            &mut bands(strip)[row / BAND][column][row % BAND]
        } else {
            &mut strip.0[row][column]
        }
    }
}

#[inline(always)]
fn bands(strip: &mut Strip) -> &mut [[[u8; BAND]; STRIP_WIDTH]] {
    strip.0[..BANDS_END].as_flattened_mut().as_chunks_mut().0.as_chunks_mut().0
}

#[target_feature(enable = "avx512vbmi,avx512bw")]
fn interleave(strip: &mut Strip, rounds: usize) {
    let [low, high] = [0, BAND / 2].map(|first| {
        cast::<[u8; BAND], __m512i>(std::array::from_fn(|at| {
            (first + at / 2 + at % 2 * BAND) as u8
        }))
    });
    for band in bands(strip) {
        let mut vectors: [__m512i; STRIP_WIDTH] = cast(*band);
        for _ in 0..rounds {
            let before = vectors;
            for pair in 0..STRIP_WIDTH / 2 {
                let (first, second) = (before[pair], before[pair + STRIP_WIDTH / 2]);
                vectors[2 * pair] = _mm512_permutex2var_epi8(first, low, second);
                vectors[2 * pair + 1] = _mm512_permutex2var_epi8(first, high, second);
            }
        }
        *band = cast(vectors);
    }
}

#[inline]
#[target_feature(enable = "avx512vbmi,avx512bw")]
fn look_up(table: &[u8; 256], indexes: __m512i) -> __m512i {
    let quarter = |at: usize| cast(cast_ref::<_, [[u8; BAND]; 4]>(table)[at]);
    let low = _mm512_permutex2var_epi8(quarter(0), indexes, quarter(1));
    let high = _mm512_permutex2var_epi8(quarter(2), indexes, quarter(3));
    _mm512_mask_blend_epi8(_mm512_movepi8_mask(indexes), low, high)
}

/// `start + lane × step`, in 16 lanes.
#[inline]
#[target_feature(enable = "avx512vbmi,avx512bw")]
fn series(start: u32, step: u32) -> __m512i {
    let lanes = _mm512_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
    _mm512_add_epi32(
        _mm512_set1_epi32(start as i32),
        _mm512_mullo_epi32(lanes, _mm512_set1_epi32(step as i32)),
    )
}

#[target_feature(enable = "avx512vbmi,avx512bw")]
fn scale(
    strip: &mut Strip,
    (column, rows): (usize, Range<usize>),
    [texels, shade]: [&[u8; 256]; 2],
    mask: u8,
    [down, step]: [u32; 2],
) {
    let first_band = rows.start / BAND;
    // Each 32-bit lane serves four rows. The top byte of each row's texture coordinate is its
    // texel.
    let start = down.wrapping_sub(step.wrapping_mul((rows.start % BAND) as u32));
    let mut first = series(start, step.wrapping_mul(4));
    let steps = _mm512_set1_epi32(step as i32);
    let mut numbers = _mm512_add_epi8(
        cast::<[u8; BAND], _>(std::array::from_fn(|row| row as u8)),
        _mm512_set1_epi8((rows.start % BAND).wrapping_neg() as i8),
    );
    for band in &mut bands(strip)[first_band..rows.end.div_ceil(BAND)] {
        let second = _mm512_add_epi32(first, steps);
        let third = _mm512_add_epi32(second, steps);
        const BYTE: u64 = 0x1111_1111_1111_1111;
        let low = _mm512_mask_blend_epi8(
            BYTE,
            _mm512_srli_epi32::<16>(second),
            _mm512_srli_epi32::<24>(first),
        );
        let high = _mm512_mask_blend_epi8(
            BYTE << 2,
            _mm512_add_epi32(third, steps),
            _mm512_srli_epi32::<8>(third),
        );
        let indexes = _mm512_and_si512(
            _mm512_mask_blend_epi8(BYTE * 3, high, low),
            _mm512_set1_epi8(mask as i8),
        );
        let is_within = _mm512_cmplt_epu8_mask(numbers, _mm512_set1_epi8(rows.len() as i8));
        let pixels = &mut band[column % STRIP_WIDTH];
        *pixels = cast(_mm512_mask_blend_epi8(
            is_within,
            cast(*pixels),
            look_up(shade, look_up(texels, indexes)),
        ));
        first = _mm512_add_epi32(first, _mm512_slli_epi32::<6>(steps));
        numbers = _mm512_add_epi8(numbers, _mm512_set1_epi8(BAND as i8));
    }
}
