//! Sector light and distance lighting, which together pick one of 32 shade tables (Doom's
//! colormaps). Table 0 is the brightest.
//!
//! ```text
//! base shade  = 4 × (15 − light / 16)
//! shade table = base shade − distance lighting / depth, kept within 0 to 31
//! ```
//!
//! Doom looks the same up in `scalelight` and `zlight`. The distance lighting is a length that the
//! map sets, with the UDMF key `gleam`.

use mode13_palette::{SHADES, ShadeTables};

use super::ViewState;
use crate::pack::records::Line;
use crate::render::light::UNSHADED;

/// The most shades by which distance lighting brightens a wall or a sprite.
pub(super) const MAX_DISTANCE_LIGHTING: u32 = 23;
/// The highest light level.
pub(super) const BRIGHTEST: u8 = 15;

/// A map's shade tables.
#[derive(Clone, Copy)]
pub(super) struct Shades<'a> {
    tables: &'a [[u8; 256]],
    darkest: &'a [u8; 256],
}

impl<'a> Shades<'a> {
    /// Every shade is the colour itself.
    pub const NONE: Self = Self { tables: &[], darkest: &UNSHADED };

    pub fn of(tables: Option<&'a ShadeTables>) -> Self {
        tables.map_or(Self::NONE, |tables| Self { tables, darkest: &tables[SHADES - 1] })
    }

    /// The table for a shade, which may be past the last.
    #[inline(always)]
    pub fn table(&self, shade: u32) -> &'a [u8; 256] {
        self.tables.get(shade as usize).unwrap_or(self.darkest)
    }
}

impl ViewState<'_> {
    /// The shade of something infinitely far away in this light. It may be past the last table.
    #[inline(always)]
    pub(super) fn base_shade(&self, light: u8, contrast: i8) -> u8 {
        let level = (light / 16).saturating_add_signed(contrast).min(BRIGHTEST);
        4 * (BRIGHTEST - level.max(self.least_level))
    }

    /// The base shade with Doom's fake contrast: walls along one axis are a level lighter, and
    /// along the other a level darker, so that corners show.
    #[inline(always)]
    pub(super) fn wall_base_shade(&self, line: &Line, light: u8) -> u8 {
        self.base_shade(
            light,
            i8::from(line.start.x == line.end.x) - i8::from(line.start.y == line.end.y),
        )
    }
}
