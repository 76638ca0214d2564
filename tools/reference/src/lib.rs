//! A plain `f64` renderer, to hold the engine against.
//!
//! It reads the same level and art, and follows the same conventions: pixels are sampled at their
//! centres, and a position stands for the middle of its 1/65,536 of a cell. It shares none of the
//! engine's arithmetic. It uses no table, steps nothing by addition, walks every ray, and works each
//! pixel out by itself.

mod comparison;
mod rays;
mod render;
mod scene;

pub use comparison::Comparison;
