//! Diagrams: the lab, the X-ray, and the charts of `check` and `budget` all draw on a [`Canvas`].
//!
//! Unlike the engine, this code uses floats, overdraws and reads pixels back.

mod canvas;
mod colour;
#[cfg(test)]
pub mod golden;
mod map_view;
pub mod regions;
mod text;
pub mod trace;

pub use canvas::{ASPECT, Canvas, area_between, contains_pixel, edges};
pub use colour::Rgba;
pub use map_view::{MapView, to_point, to_vector, unit_vector};
pub use text::width;
