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

use mode13_palette::SHADES;

use super::ViewState;
use crate::pack::records::Line;

/// The identity table, for a map with no shading and for full-bright sprites.
pub(super) static UNSHADED: [u8; 256] = {
    let mut table = [0; 256];
    let mut colour = 0;
    while colour < table.len() {
        table[colour] = colour as u8;
        colour += 1;
    }
    table
};

/// The most shades by which distance lighting brightens a wall or a sprite.
pub(super) const MAX_DISTANCE_LIGHTING: i64 = 23;
const BRIGHTEST: u8 = 15;

impl<'a> ViewState<'a> {
    /// The shade of something infinitely far away in this light. It may be past the last table.
    #[inline(always)]
    pub(super) fn base_shade(&self, light: u8, contrast: i8) -> u8 {
        let level = (light / 16).saturating_add_signed(contrast).min(BRIGHTEST);
        if self.is_floodlit { 0 } else { 4 * (BRIGHTEST - level) }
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

    #[inline(always)]
    pub(super) fn shade(&self, base_shade: u8, distance_lighting: i64) -> &'a [u8; 256] {
        let shade = (i64::from(base_shade) - distance_lighting).clamp(0, SHADES as i64 - 1);
        self.art.shades.map_or(&UNSHADED, |shades| &shades[shade as usize])
    }
}
