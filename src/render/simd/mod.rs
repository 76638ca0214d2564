//! AVX2 kernels for walls and floors. They use integers only, and give the same bytes as the
//! portable code.

pub(super) mod floors;
pub(super) mod sectors;
pub(super) mod walls;

use super::settings::has_vector_kernels as is_available;
