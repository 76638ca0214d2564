//! Chooses between the portable inner loops and the vector kernels.

use super::columns::{Run, scale_masking, scale_wrapping};
use super::planes::paint_row;
use super::walk::Columns;
use crate::draw::strip::{Row, Strip};
use crate::pack::records::Tile;
use crate::probe::Probe;
use crate::render::Settings;
#[cfg(all(feature = "vector", target_arch = "x86_64"))]
use crate::render::simd::sectors::{Avx512, BANDS_END};
#[cfg(all(feature = "vector", target_arch = "x86_64"))]
use crate::render::simd::spans::Avx2;

#[derive(Clone, Copy)]
pub(super) struct Brush {
    #[cfg(all(feature = "vector", target_arch = "x86_64"))]
    kernels: Option<Avx512>,
    #[cfg(all(feature = "vector", target_arch = "x86_64"))]
    spans: Option<Avx2>,
}

#[cfg_attr(
    not(all(feature = "vector", target_arch = "x86_64")),
    expect(unused_variables, clippy::extra_unused_type_parameters, reason = "there is no choice")
)]
impl Brush {
    pub fn new<P: Probe>(settings: &Settings) -> Self {
        Self {
            #[cfg(all(feature = "vector", target_arch = "x86_64"))]
            kernels: Avx512::detect().filter(|_| settings.uses_vectors::<P>()),
            #[cfg(all(feature = "vector", target_arch = "x86_64"))]
            spans: Avx2::detect().filter(|_| settings.uses_vectors::<P>()),
        }
    }

    /// The kernels paint walls with the strip on its side. This ends that.
    pub fn turn_to_rows(self, strip: &mut Strip) {
        #[cfg(all(feature = "vector", target_arch = "x86_64"))]
        self.kernels.inspect(|kernels| kernels.turn(strip, true));
    }

    pub fn turn_to_columns(self, strip: &mut Strip) {
        #[cfg(all(feature = "vector", target_arch = "x86_64"))]
        self.kernels.inspect(|kernels| kernels.turn(strip, false));
    }

    /// Paints a run whose texels wrap by `mask`.
    #[inline(always)]
    pub fn scale(self, strip: &mut Strip, run: &Run, texels: &[u8; 256], mask: u8) {
        let (rows, steps) = (run.rows.clone(), [run.down as u32, run.step as u32]);
        #[cfg(all(feature = "vector", target_arch = "x86_64"))]
        if let Some(kernels) = self.kernels {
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

    /// Paints a run whose texels wrap at `end`.
    pub fn scale_wrapping(self, strip: &mut Strip, run: &Run, end: i64) {
        #[cfg(all(feature = "vector", target_arch = "x86_64"))]
        if let Some(kernels) = self.kernels {
            let mut down = run.down;
            for row in run.rows.clone() {
                let texel = run.texels[(down >> super::columns::FRACTION) as usize];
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
        columns: Columns,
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
