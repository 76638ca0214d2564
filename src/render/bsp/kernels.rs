//! Chooses the kernels, the inner loops that draw columns and spans: the portable ones, or the
//! vector ones of `simd`. Doom chooses its own through `colfunc` and `spanfunc`.

use super::columns::{FRACTION, TexturedColumn, scale_masking, scale_wrapping};
use super::spans::paint_row;
use crate::draw::strip::{Row, Strip};
use crate::pack::records::Tile;
use crate::probe::{Probe, Work};
use crate::render::Settings;
use crate::render::runs::ColumnMask;
#[cfg(all(feature = "vector", target_arch = "x86_64"))]
use crate::render::simd::sectors::{Avx512, BANDS_END};
#[cfg(all(feature = "vector", target_arch = "x86_64"))]
use crate::render::simd::spans::Avx2;

#[derive(Clone, Copy)]
pub(super) struct Kernels {
    #[cfg(all(feature = "vector", target_arch = "x86_64"))]
    walls: Option<Avx512>,
    #[cfg(all(feature = "vector", target_arch = "x86_64"))]
    spans: Option<Avx2>,
}

#[cfg_attr(
    not(all(feature = "vector", target_arch = "x86_64")),
    expect(unused_variables, clippy::extra_unused_type_parameters, reason = "there is no choice")
)]
impl Kernels {
    pub fn new<P: Probe>(settings: &Settings) -> Self {
        Self {
            #[cfg(all(feature = "vector", target_arch = "x86_64"))]
            walls: Avx512::detect().filter(|_| settings.uses_vectors::<P>()),
            #[cfg(all(feature = "vector", target_arch = "x86_64"))]
            spans: Avx2::detect().filter(|_| settings.uses_vectors::<P>()),
        }
    }

    /// Puts the strip back in row order. The AVX-512 kernels draw walls with it transposed.
    pub fn transpose_to_rows(self, strip: &mut Strip) {
        #[cfg(all(feature = "vector", target_arch = "x86_64"))]
        if let Some(kernels) = self.walls {
            kernels.transpose_to_rows(strip);
        }
    }

    pub fn transpose_to_columns(self, strip: &mut Strip) {
        #[cfg(all(feature = "vector", target_arch = "x86_64"))]
        if let Some(kernels) = self.walls {
            kernels.transpose_to_columns(strip);
        }
    }

    /// Paints a column whose texture coordinate wraps by `mask`.
    #[inline(always)]
    pub fn scale(self, strip: &mut Strip, run: &TexturedColumn, texels: &[u8; 256], mask: u8) {
        let rows = run.rows.clone();
        let steps = [run.down as u32, run.step as u32];
        #[cfg(all(feature = "vector", target_arch = "x86_64"))]
        if let Some(kernels) = self.walls {
            let split = BANDS_END.clamp(rows.start, rows.end);
            if rows.start < split {
                kernels.scale(
                    strip,
                    (run.column, rows.start..split),
                    [texels, run.shade],
                    mask,
                    steps,
                );
            }
            let down = steps[0].wrapping_add(steps[1].wrapping_mul((split - rows.start) as u32));
            return scale_masking(
                &mut strip.0[split..rows.end],
                run.column,
                texels,
                mask,
                [down, steps[1]],
                run.shade,
            );
        }
        scale_masking(&mut strip.0[rows], run.column, texels, mask, steps, run.shade);
    }

    /// Paints a column whose texture coordinate wraps at `end`.
    pub fn scale_wrapping(self, strip: &mut Strip, run: &TexturedColumn, end: i64) {
        #[cfg(all(feature = "vector", target_arch = "x86_64"))]
        if let Some(kernels) = self.walls {
            let mut down = run.down;
            for row in run.rows.clone() {
                let texel = run.texels[(down >> FRACTION) as usize];
                *kernels.pixel(strip, run.column, row) = run.shade[usize::from(texel)];
                down += run.step - if down + run.step >= end { end } else { 0 };
            }
            return;
        }
        scale_wrapping(
            &mut strip.0[run.rows.clone()],
            run.column,
            run.texels,
            [run.down, run.step, end],
            run.shade,
        );
    }

    #[inline(always)]
    pub fn span(
        self,
        row: &mut Row,
        columns: ColumnMask,
        steps: [[u32; 2]; 2],
        texels: &[u8; Tile::PADDING],
        shade: &[u8; 256],
    ) {
        #[cfg(all(feature = "vector", target_arch = "x86_64"))]
        if let Some(kernel) = self.spans {
            return kernel.span(row, columns, steps, texels, shade);
        }
        paint_row(row, columns, steps, texels, shade);
    }
}

impl TexturedColumn<'_> {
    /// Paints a tile that repeats downward, with the fastest kernel that its `height` allows.
    #[inline(always)]
    pub fn paint(
        mut self,
        kernels: Kernels,
        strip: &mut Strip,
        height: u16,
        probe: &mut impl Probe,
    ) {
        probe.count(Work::WallTexel, self.rows.len());
        // For the cost model: unlike the raycaster's, this loop is not fully unrolled, and the rows
        // above and below the horizon do not share a step.
        probe.count(Work::Scan, self.rows.len() / 4);
        probe.count(Work::Shade, self.rows.len());
        let end = i64::from(height) << FRACTION;
        let short = self.texels.first_chunk().filter(|_| height <= 256);
        if let Some(texels) = short.filter(|_| height.is_power_of_two()) {
            return kernels.scale(strip, &self, texels, (height - 1) as u8);
        }
        [self.down, self.step] = [self.down, self.step].map(|texels| texels.rem_euclid(end));
        match short.filter(|_| self.down + self.step * (self.rows.len() as i64 - 1) < end) {
            Some(texels) => kernels.scale(strip, &self, texels, u8::MAX),
            None => kernels.scale_wrapping(strip, &self, end),
        }
    }
}
