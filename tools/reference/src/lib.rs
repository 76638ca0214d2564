//! Two plain renderers in `f64`: a raycaster for grids, and a renderer for sector maps. They draw
//! the same pictures as the engine with none of its optimisations, so they are the place to start
//! reading, and tests compare the engine with them.
//!
//! Read `grid/dda.rs` and `grid/column.rs` first, and then `sectors/mod.rs`.
//!
//! They read the same level and art as the engine, and follow the same conventions: where a pixel
//! is sampled, and that a position stands for the middle of its 1/65,536 of a cell. They share none
//! of its arithmetic. They use no look-up table and no BSP tree, step nothing by addition, cast
//! every ray, and compute each pixel by itself.

mod comparison;
mod grid;
mod sectors;
mod shared;
mod sweep;

pub use comparison::Comparison;
pub use sweep::{Score, any_pose};
