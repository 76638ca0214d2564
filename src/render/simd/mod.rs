//! Kernels for walls and floors: AVX-512 for a sector map's walls, and AVX2 for the rest. They use integers
//! only, and give the same bytes as the portable code.

pub(super) mod floors;
pub(super) mod sectors;
pub(super) mod spans;
pub(super) mod walls;

use super::settings::has_vector_kernels as is_available;
