//! Finds the texels of a tile as it is at this tic, with animation, switches and scrolling applied.
//! Doom has `texturetranslation` and `R_GetColumn` for this.

use super::ViewState;
use crate::math::Cells;
use crate::pack::records::{Line, NOTHING, Side, Tile, UNIT};
use crate::render::textured_column::TALLEST;
use crate::world::sectors::Scroll;

/// The current animation step of a tile, stored column by column.
#[derive(Clone, Copy)]
pub(super) struct TileImage<'a> {
    /// The slice goes on for at least [`Tile::PADDING`] bytes past the tile, so that kernels can
    /// take arrays of fixed size from it.
    pub texels: &'a [u8],
    pub width: u16,
    pub height: u16,
    pub clear: u16,
}

impl<'a> TileImage<'a> {
    /// What a kernel may read from an offset. There is enough from any offset within the tile.
    #[inline(always)]
    pub fn texels_from(&self, offset: u32) -> Option<&'a [u8; TALLEST]> {
        self.texels.get(offset as usize..)?.first_chunk()
    }

    /// Where a column begins among the texels. `texel` wraps at the tile's width.
    #[inline(always)]
    pub fn offset_of(&self, texel: u32) -> u32 {
        let width = u32::from(self.width);
        let column = if width & (width - 1) == 0 { texel & (width - 1) } else { texel % width };
        column * u32::from(self.height)
    }

    pub fn world_height(&self) -> Cells {
        UNIT * i32::from(self.height)
    }
}

impl<'a> ViewState<'a> {
    #[inline(always)]
    pub(super) fn image(&self, tile: u16) -> Option<TileImage<'a>> {
        let &Tile { offset, width, height, steps, clear } =
            self.art.tiles.get(usize::from(tile))?;
        let step = if steps == 1 { 0 } else { self.tic / Tile::STEP_TICS % u32::from(steps) };
        let start = offset as usize + step as usize * usize::from(width) * usize::from(height);
        Some(TileImage { texels: &self.art.texels[start..], width, height, clear })
    }

    /// The tile that one side of a line shows now. On the front, a switch that has been used shows its other
    /// tile.
    #[inline(always)]
    pub(super) fn tile_on(&self, line: u16, is_back: bool, tile: u16) -> u16 {
        if is_back { tile } else { self.sectors.shown_tile(line, tile) }
    }

    /// How far Boom's scrollers have moved one side of a line, if it has any.
    #[inline(always)]
    pub(super) fn wall_scroll(&self, line: &Line, is_back: bool) -> Option<Scroll> {
        let has_one = self.sectors.is_boom() && line.scroller != NOTHING && !is_back;
        has_one.then(|| self.sectors.scroll(line.scroller, self.tic))
    }

    /// A sidedef's horizontal texture offset, with scrolling, in texels.
    #[inline(always)]
    pub(super) fn column_offset(&self, line: &Line, side: &Side, is_back: bool) -> i32 {
        let has = |flag| i32::from(line.flags & flag != 0 && !is_back);
        i32::from(side.offset[0])
            + self.wall_scroll(line, is_back).map_or(0, |[columns, _]| columns.to_num::<i32>())
            + (has(Line::SCROLLS_LEFT) - has(Line::SCROLLS_RIGHT))
                * (self.tic / 2 % (1 << 30)) as i32
    }
}
