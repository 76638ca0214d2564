//! Plain `f64` renderers of grids and of sector maps, to hold the engine against.
//!
//! They read the same level and art, and follow the same conventions: where a pixel is sampled, and
//! that a position stands for the middle of its 1/65,536 of a cell. They share none of the engine's
//! arithmetic. They use no table and no tree, step nothing by addition, follow every ray, and work
//! each pixel out by itself.

mod comparison;
mod grid;
mod sectors;
mod shared;
mod sweep;

pub use comparison::Comparison;
pub use sweep::{Score, any_pose};
