//! Kernels for walls and floors: AVX-512 for a sector map's walls, and AVX2 for the rest. They use integers
//! only, and give the same bytes as the portable code.

mod floors;
pub(super) mod sectors;
pub(super) mod spans;
mod walls;

use super::raycast::frame::Frame;
use crate::vga::Screen;

#[inline]
pub(super) fn is_available() -> bool {
    std::arch::is_x86_feature_detected!("avx2")
}

/// Draws the frame. The kernels must be available.
#[inline]
pub(super) fn compose(frame: Frame, screen: &mut impl Screen) {
    assert!(is_available());
    #[expect(unsafe_code, reason = "the dispatch to code for a processor feature")]
    // SAFETY: the function needs only AVX2, and the processor has just said that it has that.
    unsafe {
        compose_with_avx2(frame, screen);
    }
}

#[target_feature(enable = "avx2")]
fn compose_with_avx2(frame: Frame, screen: &mut impl Screen) {
    frame.compose::<1, ()>(
        |strip, columns, paint, ()| walls::draw(strip, columns, paint),
        |strip, columns, first_ray, paint, ()| floors::draw(strip, columns, first_ray, paint),
        screen,
        &mut (),
    );
}
