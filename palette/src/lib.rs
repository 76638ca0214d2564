//! VGA colours, the default palette of mode13 and its shade tables.
//!
//! A pixel in mode 13h is an index into 256 colours of six bits a channel. An index cannot be
//! multiplied by a brightness, so light is a look-up: [`Palette::shade_tables`] finds, for each
//! colour and each level of darkness, the entry that looks most like the dimmed colour.
//!
//! ```
//! use mode13_palette::{Colour, GLOWING, Palette};
//!
//! let palette = Palette::DEFAULT;
//! let white = palette.nearest(Colour::new(63, 63, 63));
//! let shades = palette.shade_tables(Some(GLOWING));
//! let half_lit = shades[16][usize::from(white)];
//! assert!(palette.0[usize::from(half_lit)].channels().iter().all(|c| c.abs_diff(32) <= 2));
//! ```

#![no_std]
#![forbid(unsafe_code)]
#![deny(clippy::float_arithmetic)]

mod appearance;
mod colour;
mod palette;
mod ramps;
mod shade;

pub use colour::Colour;
pub use palette::Palette;
pub use ramps::GLOWING;
pub use shade::{SHADES, ShadeTables};
