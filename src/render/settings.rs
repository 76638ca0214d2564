//! The renderers' settings, and the choice between portable and vector kernels.

use fixed::types::U1F15;

use super::camera::Projection;
use super::detail::Detail;
use crate::math::FieldOfView;

/// What stays the same from frame to frame.
pub(crate) struct Settings {
    pub field_of_view: FieldOfView,
    pub detail: Detail,
    pub projection: Projection,
    pub keep_portable: bool,
}

impl Settings {
    /// `aspect` is a pixel's width over its height, from 0.5 to 1.25.
    #[inline]
    pub fn new(field_of_view: FieldOfView, aspect: U1F15, detail: Detail) -> Self {
        let projection = Projection::new(field_of_view, aspect, detail);
        Self { field_of_view, detail, projection, keep_portable: false }
    }

    #[cfg(all(feature = "vector", target_arch = "x86_64"))]
    pub(super) fn uses_vectors<P: crate::probe::Probe>(&self) -> bool {
        !P::LISTENING && !self.keep_portable && has_vector_kernels()
    }
}

/// Whether this build has vector kernels that this processor can run.
#[inline]
pub fn has_vector_kernels() -> bool {
    #[cfg(all(feature = "vector", target_arch = "x86_64"))]
    return std::arch::is_x86_feature_detected!("avx2");
    #[cfg(not(all(feature = "vector", target_arch = "x86_64")))]
    false
}
