//! AVX2 kernels for the sector renderer's walls.
//!
//! A byte shuffle is a look-up in 16 texels for 16 rows at once, so it is a wall scaler. The texels
//! are shaded first, and kept for the next column, which near a wall is often the same.
//!
//! But the strip is stored by rows. So while walls are drawn it is *transposed*: each band of 32
//! rows is stored column by column. The eight rows below the last band stay in row order.

use std::arch::x86_64::*;
use std::num::Wrapping;
use std::ops::Range;

use bytemuck::{cast, cast_mut, cast_ref};

use crate::draw::strip::{Row, STRIP_WIDTH, Strip};
use crate::draw::unrolled::step_through;
use crate::render::textured_column::{FRACTION, TALLEST, TexturedColumn, scale};
use crate::vga::HEIGHT;

/// Rows in a band, and bytes in a vector.
const BAND: usize = STRIP_WIDTH;
/// The first row that is in no band.
const BANDS_END: usize = HEIGHT / BAND * BAND;
/// With a longer step, 16 rows span more than the 32 texels of two shuffles.
const LONGEST_STEP: u32 = 2 << FRACTION;
/// Fewer rows are quicker one by one.
const FEWEST_ROWS: usize = 16;

/// Proof that the processor can run the kernels.
#[derive(Clone, Copy)]
pub(in crate::render) struct Avx2(());

#[expect(unsafe_code, reason = "the dispatch to code for a processor feature")]
impl Avx2 {
    pub fn detect() -> Option<Self> {
        super::is_available().then_some(Self(()))
    }

    /// Transposes each band. Twice puts it back.
    pub fn transpose(self, strip: &mut Strip) {
        // SAFETY: `self` exists only if the processor has AVX2.
        unsafe { transpose(strip) }
    }

    /// The kernel for one tier's columns.
    #[inline(always)]
    pub fn shaded_column(self) -> ShadedColumn {
        ShadedColumn { _proof: self, texels: [[0; BAND]; _], source: [0; 2], shaded: 0 }
    }
}

/// The latest column of texels, shaded.
pub(in crate::render) struct ShadedColumn {
    _proof: Avx2,
    /// Two repeats of the tile, so that a shuffle may read across its end.
    texels: [[u8; BAND]; 2 * TALLEST / BAND],
    /// The addresses of the column and of its shade table.
    source: [usize; 2],
    /// A bit for each 32 texels that are ready.
    shaded: u32,
}

#[inline(always)]
fn bands(strip: &mut Strip) -> &mut [[Row; BAND]] {
    strip.0.as_chunks_mut().0
}

impl ShadedColumn {
    /// Paints some rows of a column of a transposed strip.
    #[inline(always)]
    #[expect(unsafe_code, reason = "the dispatch to code for a processor feature")]
    pub fn scale(
        &mut self,
        strip: &mut Strip,
        column: usize,
        rows: Range<usize>,
        source: &TexturedColumn,
    ) {
        let column = column % STRIP_WIDTH;
        let from = |row: usize| {
            [source.down + source.step * Wrapping((row - rows.start) as u32), source.step]
        };
        let bands_end = rows.end.min(BANDS_END);
        if rows.start + FEWEST_ROWS <= bands_end
            && source.step.0 >> source.extra_bits <= LONGEST_STEP
            && TALLEST >> source.extra_bits >= BAND
        {
            // SAFETY: `self` holds the proof that the processor has AVX2.
            unsafe { self.shuffle(strip, column, rows.start..bands_end, source) };
        } else {
            let mut row = rows.start;
            while row < bands_end {
                let band = row / BAND;
                let end = (bands_end - band * BAND).min(BAND);
                let pixels = &mut bands(strip)[band][column][row % BAND..end];
                step_through(pixels, from(row), |pixel, down| *pixel = source.colour_at(down));
                row = band * BAND + end;
            }
        }
        if rows.end > BANDS_END {
            let row = rows.start.max(BANDS_END);
            let [down, _] = from(row);
            scale(&mut strip.0[row..rows.end], column, &TexturedColumn { down, ..*source });
        }
    }

    /// Makes sure that the texels from `first` to `last` are shaded. They may be in later repeats.
    #[inline]
    #[target_feature(enable = "avx2")]
    fn prepare(&mut self, source: &TexturedColumn, first: usize, last: usize) {
        let addresses = [source.texels.as_ptr().addr(), source.shade.as_ptr().addr()];
        if addresses != self.source {
            (self.source, self.shaded) = (addresses, 0);
        }
        let parts = (TALLEST / BAND) >> source.extra_bits;
        for part in first / BAND..last / BAND + 1 {
            let part = (part & (parts - 1)) % (TALLEST / BAND);
            if self.shaded & 1 << part == 0 {
                self.shaded |= 1 << part;
                let texels = cast(source.texels.as_chunks::<BAND>().0[part]);
                self.texels[part] = cast(shaded(texels, source.shade));
                self.texels[part + parts] = self.texels[part];
            }
        }
    }

    /// Paints some rows within the bands, a band at a time.
    #[target_feature(enable = "avx2")]
    fn shuffle(
        &mut self,
        strip: &mut Strip,
        column: usize,
        rows: Range<usize>,
        source: &TexturedColumn,
    ) {
        let down = (source.down.0 >> source.extra_bits) as usize;
        let step = (source.step.0 >> source.extra_bits) as usize;
        let count = rows.end - rows.start;
        self.prepare(source, down >> FRACTION, (down + step * (count - 1)) >> FRACTION);

        // The coordinate at the top of the band.
        let skipped = rows.start % BAND;
        let mut place = down.wrapping_sub(skipped * step);
        // Packing four vectors of coordinates puts these lanes' rows in order.
        let lanes = _mm256_mullo_epi32(
            _mm256_setr_epi32(0, 1, 2, 3, 16, 17, 18, 19),
            _mm256_set1_epi32(step as i32),
        );
        let mut coordinates = _mm256_add_epi32(_mm256_set1_epi32(place as i32), lanes);
        let four_steps = _mm256_set1_epi32(4 * step as i32);
        // Each row's number among `rows`, less 128 so that a signed comparison serves.
        let in_band = cast::<[u8; BAND], __m256i>(std::array::from_fn(|row| row as u8));
        let mut numbers = _mm256_sub_epi8(in_band, _mm256_set1_epi8((skipped + 128) as i8));
        let limit = _mm256_set1_epi8((count + 128) as i8);
        let texels = self.texels.as_flattened();
        let last_texel = (TALLEST - 1) >> source.extra_bits;
        for band in &mut bands(strip)[rows.start / BAND..rows.end.div_ceil(BAND)] {
            let from = |place: usize| &texels[place >> FRACTION & last_texel..][..BAND];
            let upper = from(place);
            let lower = from(place.wrapping_add(16 * step));
            let window = |at: usize| {
                let half = |texels: &[u8]| cast(texels.as_chunks::<16>().0[at]);
                _mm256_set_m128i(half(lower), half(upper))
            };
            let indexes = texel_indexes(coordinates, four_steps);
            let mut colours = _mm256_shuffle_epi8(window(0), indexes);
            if step > 1 << FRACTION {
                let further = _mm256_shuffle_epi8(window(1), indexes);
                colours = _mm256_blendv_epi8(colours, further, _mm256_slli_epi16::<3>(indexes));
            }
            let pixels = &mut band[column % STRIP_WIDTH];
            *pixels =
                cast(_mm256_blendv_epi8(cast(*pixels), colours, _mm256_cmpgt_epi8(limit, numbers)));
            place = place.wrapping_add(BAND * step);
            coordinates = _mm256_add_epi32(coordinates, _mm256_slli_epi32::<3>(four_steps));
            numbers = _mm256_add_epi8(numbers, _mm256_set1_epi8(BAND as i8));
        }
    }
}

/// For each of 32 rows, its texel less that of the first row in its half of the vector.
#[inline]
#[target_feature(enable = "avx2")]
fn texel_indexes(first: __m256i, four_steps: __m256i) -> __m256i {
    let second = _mm256_add_epi32(first, four_steps);
    let third = _mm256_add_epi32(second, four_steps);
    let fourth = _mm256_add_epi32(third, four_steps);
    let whole = |coordinates| _mm256_srli_epi32::<{ FRACTION as i32 }>(coordinates);
    let texels = _mm256_packus_epi16(
        _mm256_packus_epi32(whole(first), whole(second)),
        _mm256_packus_epi32(whole(third), whole(fourth)),
    );
    _mm256_sub_epi8(texels, _mm256_shuffle_epi8(texels, _mm256_setzero_si256()))
}

/// Looks up 32 colours in a shade table: a shuffle for each 16 entries, and a tree of blends.
#[inline]
#[target_feature(enable = "avx2")]
fn shaded(colours: __m256i, table: &[u8; 256]) -> __m256i {
    let parts: &[[u8; 16]; 16] = cast_ref(table);
    // A shuffle gives zero where an index has its top bit set.
    let flipped = _mm256_xor_si256(colours, _mm256_set1_epi8(i8::MIN));
    let look_up = |part: usize, indexes| {
        _mm256_shuffle_epi8(_mm256_broadcastsi128_si256(cast(parts[part])), indexes)
    };
    let by_bit_7 =
        |part: usize| _mm256_or_si256(look_up(part, colours), look_up(part + 8, flipped));
    let by_bit_4 = |part: usize| {
        _mm256_blendv_epi8(by_bit_7(part), by_bit_7(part + 1), _mm256_slli_epi16::<3>(colours))
    };
    let by_bit_5 = |part: usize| {
        _mm256_blendv_epi8(by_bit_4(part), by_bit_4(part + 2), _mm256_slli_epi16::<2>(colours))
    };
    _mm256_blendv_epi8(by_bit_5(0), by_bit_5(4), _mm256_slli_epi16::<1>(colours))
}

#[target_feature(enable = "avx2")]
fn transpose(strip: &mut Strip) {
    for band in bands(strip) {
        // Each quarter of the band is transposed in place, and two of them change places.
        let (upper, lower) = band.split_at_mut(BAND / 2);
        transpose_squares(upper);
        transpose_squares(lower);
        for (upper, lower) in upper.iter_mut().zip(lower) {
            let [upper, lower] = [upper, lower].map(cast_mut::<_, [[u8; 16]; 2]>);
            std::mem::swap(&mut upper[1], &mut lower[0]);
        }
    }
}

/// Transposes the two squares of 16 rows. A byte's address in one has four bits of row and four of
/// column. Interleaving the upper and lower rows rotates every address by a bit.
#[inline]
#[target_feature(enable = "avx2")]
fn transpose_squares(rows: &mut [Row]) {
    let mut vectors: [__m256i; 16] = std::array::from_fn(|row| cast(rows[row]));
    for _ in 0..4 {
        let before = vectors;
        for pair in 0..8 {
            vectors[2 * pair] = _mm256_unpacklo_epi8(before[pair], before[pair + 8]);
            vectors[2 * pair + 1] = _mm256_unpackhi_epi8(before[pair], before[pair + 8]);
        }
    }
    rows.iter_mut().zip(vectors).for_each(|(row, vector)| *row = cast(vector));
}
