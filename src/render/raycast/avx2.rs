//! Runs the compositor with the AVX2 kernels.

use super::billboards::SpriteList;
use super::compositor::Compositor;
use crate::render::settings::has_vector_kernels;
use crate::render::simd::{floors, walls};
use crate::vga::Screen;
use crate::world::grid::LightMap;

/// Draws the frame. The kernels must be available.
#[inline]
pub(super) fn compose(frame: Compositor<impl LightMap, impl SpriteList>, screen: &mut impl Screen) {
    assert!(has_vector_kernels());
    #[expect(unsafe_code, reason = "the dispatch to code for a processor feature")]
    // SAFETY: the function needs only AVX2, and the processor has just said that it has that.
    unsafe {
        compose_with_avx2(frame, screen);
    }
}

#[target_feature(enable = "avx2")]
fn compose_with_avx2(frame: Compositor<impl LightMap, impl SpriteList>, screen: &mut impl Screen) {
    frame.compose::<1, ()>(
        |strip, columns, paint, ()| walls::draw(strip, columns, paint),
        |strip, columns, first_ray, paint, ()| floors::draw(strip, columns, first_ray, paint),
        screen,
        &mut (),
    );
}
