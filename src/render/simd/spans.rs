//! An AVX2 kernel for the sector renderer's floor and ceiling spans. A tile is too large for a
//! shuffle, so vectors compute only the texel indexes, and the texels are fetched one by one.

use std::arch::x86_64::*;

use bytemuck::cast;

use crate::draw::strip::{Row, STRIP_WIDTH};
use crate::pack::records::Tile;
use crate::render::runs::{ColumnMask, runs};

/// Proof that the processor can run the kernel.
#[derive(Clone, Copy)]
pub(in crate::render) struct Avx2(());

impl Avx2 {
    pub fn detect() -> Option<Self> {
        super::is_available().then_some(Self(()))
    }

    /// Paints some columns of a row of floor.
    #[inline(always)]
    #[expect(unsafe_code, reason = "the dispatch to code for a processor feature")]
    pub fn span(
        self,
        row: &mut Row,
        columns: ColumnMask,
        steps: [[u32; 2]; 2],
        texels: &[u8; Tile::PADDING],
        shade: &[u8; 256],
    ) {
        // SAFETY: `self` exists only if the processor has AVX2.
        unsafe { span(row, columns, steps[0], steps[1], texels, shade) }
    }
}

#[target_feature(enable = "avx2")]
fn span(
    row: &mut Row,
    columns: ColumnMask,
    start: [u32; 2],
    step: [u32; 2],
    texels: &[u8; Tile::PADDING],
    shade: &[u8; 256],
) {
    let step = [_mm256_set1_epi32(step[0] as i32), _mm256_set1_epi32(step[1] as i32)];
    let lanes = _mm256_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7);
    let mut x =
        _mm256_add_epi32(_mm256_set1_epi32(start[0] as i32), _mm256_mullo_epi32(lanes, step[0]));
    let mut y =
        _mm256_add_epi32(_mm256_set1_epi32(start[1] as i32), _mm256_mullo_epi32(lanes, step[1]));
    let mut indexes = [_mm256_setzero_si256(); STRIP_WIDTH / 8];
    for eight in &mut indexes {
        *eight = _mm256_or_si256(
            _mm256_slli_epi32::<6>(_mm256_srli_epi32::<26>(x)),
            _mm256_srli_epi32::<26>(y),
        );
        x = _mm256_add_epi32(x, _mm256_slli_epi32::<3>(step[0]));
        y = _mm256_add_epi32(y, _mm256_slli_epi32::<3>(step[1]));
    }
    // Read from memory, the indexes cost one load each. Without `black_box` the compiler extracts
    // them from the vectors, which is slower.
    let indexes: [u32; STRIP_WIDTH] = cast(indexes);
    let indexes = std::hint::black_box(&indexes);
    let paint = |(at, &index): (&mut u8, &u32)| {
        *at = shade[usize::from(texels[index as usize % Tile::PADDING])];
    };
    if columns == ColumnMask::MAX {
        return row.iter_mut().zip(indexes).for_each(paint);
    }
    runs(columns).for_each(|(first, end)| {
        row[first..end].iter_mut().zip(&indexes[first..end]).for_each(paint);
    });
}
