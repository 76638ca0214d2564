//! The raycaster, which draws a grid as Wolfenstein 3D does, with one ray for each column of pixels.
//!
//! A frame has three stages. [`columns`] casts the rays. [`billboards`] projects and sorts the sprites.
//! Then [`compositor`] draws [`floors`], [`walls`], sprites and text, strip by strip.
//!
//! It is generic over where the cells, the light and the sprites come from. [`level`] gives it those of
//! a pack, and [`crate::raycast`] those of its caller.

#[cfg(all(feature = "vector", target_arch = "x86_64"))]
mod avx2;
mod billboards;
mod columns;
mod compositor;
mod entities;
mod face_rays;
mod fast_walls;
mod floors;
mod level;
mod pipeline;
mod walls;

pub(crate) use billboards::{SpriteList, SpriteProjector};
pub(super) use level::Scratch;
pub(crate) use pipeline::{Buffers, GridScene};
