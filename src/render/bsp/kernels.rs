//! Chooses the kernel, the inner loop that draws the columns of walls: the portable one, or the
//! vector one of `simd`. Doom chooses its own through `colfunc`.

use super::ViewState;
use super::texture_mapping::{WallColumn, WallTexture};
use crate::draw::strip::Strip;
use crate::probe::{Probe, Work};
use crate::render::Settings;
#[cfg(all(feature = "vector", target_arch = "x86_64"))]
use crate::render::simd::sectors::Avx2;
use crate::render::textured_column::scale_in_strip;

#[derive(Clone, Copy)]
pub(super) struct Kernels {
    #[cfg(all(feature = "vector", target_arch = "x86_64"))]
    vectors: Option<Avx2>,
}

#[cfg_attr(
    not(all(feature = "vector", target_arch = "x86_64")),
    expect(unused_variables, clippy::extra_unused_type_parameters, reason = "there is no choice")
)]
impl Kernels {
    pub fn new<P: Probe>(settings: &Settings) -> Self {
        Self {
            #[cfg(all(feature = "vector", target_arch = "x86_64"))]
            vectors: Avx2::detect().filter(|_| settings.uses_vectors::<P>()),
        }
    }

    /// Changes the strip from the order in which walls are drawn to row order, or back.
    #[inline(always)]
    pub fn transpose(self, strip: &mut Strip) {
        #[cfg(all(feature = "vector", target_arch = "x86_64"))]
        if let Some(vectors) = self.vectors {
            vectors.transpose(strip);
        }
    }
}

impl ViewState<'_> {
    /// Paints the columns of a tier, or of the sky.
    #[inline(never)]
    pub(super) fn paint_columns(
        &self,
        strip: &mut Strip,
        texture: &WallTexture,
        columns: &[WallColumn],
        probe: &mut impl Probe,
    ) {
        #[cfg(all(feature = "vector", target_arch = "x86_64"))]
        if let Some(vectors) = self.kernels.vectors {
            let mut shaded = vectors.shaded_column();
            return self.each_textured_column(
                texture,
                columns,
                probe,
                #[inline(always)]
                |column, rows, source, _| shaded.scale(strip, column, rows, source),
            );
        }
        self.each_textured_column(
            texture,
            columns,
            probe,
            #[inline(always)]
            |column, rows, source, probe| {
                probe.count(Work::SegColumn, 1);
                probe.count(Work::SegTexel, rows.len());
                scale_in_strip(strip, rows, column, source);
            },
        );
    }
}
