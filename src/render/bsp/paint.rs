//! Tiles and light: what a surface is painted with.
//!
//! ```text
//! shade table = 4 × (15 − light / 16) − gleam / depth, kept within 0 to 31
//! ```

use mode13_palette::SHADES;

use super::View;
use crate::math::Cells;
use crate::pack::records::{Line, Side, Tile, UNIT};

/// For a map with no shading, and for what glows.
pub(super) static UNSHADED: [u8; 256] = {
    let (mut table, mut colour) = ([0; 256], 0);
    while colour < table.len() {
        table[colour] = colour as u8;
        colour += 1;
    }
    table
};

/// The most shades by which nearness lightens a wall or a sprite.
pub(super) const MOST_DISTANCE_LIGHTING: i64 = 23;
const BRIGHTEST: u8 = 15;

/// A tile as it is at this tic.
#[derive(Clone, Copy)]
pub(super) struct Picture<'a> {
    /// They go on for at least [`Tile::PADDING`] beyond its own.
    pub texels: &'a [u8],
    pub width: u16,
    pub height: u16,
    pub clear: u16,
}

impl<'a> Picture<'a> {
    /// The texels from the top of a column. The picture repeats both ways.
    #[inline(always)]
    pub fn column(&self, texel: i32) -> &'a [u8] {
        let width = i32::from(self.width);
        let column = if self.width.is_power_of_two() {
            texel & (width - 1)
        } else {
            texel.rem_euclid(width)
        };
        &self.texels[column as usize * usize::from(self.height)..]
    }

    pub fn tallness(&self) -> Cells {
        UNIT * i32::from(self.height)
    }
}

impl<'a> View<'a> {
    #[inline(always)]
    pub(super) fn picture(&self, tile: u16) -> Option<Picture<'a>> {
        let &Tile { offset, width, height, steps, clear } =
            self.art.tiles.get(usize::from(tile))?;
        let step = if steps == 1 { 0 } else { self.tic / Tile::STEP_TICS % u32::from(steps) };
        let start = offset as usize + step as usize * usize::from(width) * usize::from(height);
        Some(Picture { texels: &self.art.texels[start..], width, height, clear })
    }

    /// The picture on a side of a line, which on the front may be a switch that has been worked.
    #[inline(always)]
    pub(super) fn picture_on(&self, line: u16, is_back: bool, tile: u16) -> Option<Picture<'a>> {
        self.picture(if is_back { tile } else { self.sectors.shown_tile(line, tile) })
    }

    /// The texels that are skipped at the left of a side.
    #[inline(always)]
    pub(super) fn skipped(&self, line: &Line, side: &Side, is_back: bool) -> i32 {
        let has = |flag| i32::from(line.flags & flag != 0 && !is_back);
        i32::from(side.offset[0])
            + (has(Line::SCROLLS_LEFT) - has(Line::SCROLLS_RIGHT))
                * (self.tic / 2 % (1 << 30)) as i32
    }

    /// The shade table of something far away in this light, which may be beyond the last.
    #[inline(always)]
    pub(super) fn gloom(&self, light: u8, contrast: i8) -> u8 {
        let level = (light / 16).saturating_add_signed(contrast).min(BRIGHTEST);
        if self.is_floodlit { 0 } else { 4 * (BRIGHTEST - level) }
    }

    /// Walls along the axes are set off from each other, so that corners show.
    #[inline(always)]
    pub(super) fn gloom_on(&self, line: &Line, light: u8) -> u8 {
        self.gloom(
            light,
            i8::from(line.start.x == line.end.x) - i8::from(line.start.y == line.end.y),
        )
    }

    #[inline(always)]
    pub(super) fn shade(&self, gloom: u8, distance_lighting: i64) -> &'a [u8; 256] {
        let shade = (i64::from(gloom) - distance_lighting).clamp(0, SHADES as i64 - 1);
        self.art.shades.map_or(&UNSHADED, |shades| &shades[shade as usize])
    }
}
