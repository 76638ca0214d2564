//! Texture mapping and lighting: the colour of one pixel of a wall, a floor, a ceiling or the sky.

use std::f64::consts::TAU;

use mode13::Cells;
use mode13::internals::records::{Line, NOTHING, SKY, Side, Tile};
use mode13::internals::shown_tile;

use super::rays::LineHit;
use super::scene::{Plane, SectorScene, units};
use super::walls::Drawseg;

const SKY_COLUMNS_TO_A_TURN: f64 = 1024.0;
/// The sky's row at the horizon, and its rows in the width of the view.
const SKY_HORIZON: f64 = 100.0;
const SKY_ROWS_IN_A_WIDTH: f64 = 320.0;

/// The most shades by which distance lighting brightens a wall or a sprite.
pub const MAX_DISTANCE_LIGHTING: f64 = 23.0;

impl SectorScene<'_> {
    /// The texel so far across and down a tile, which repeats both ways.
    fn texel(&self, tile: u16, across: f64, down: f64) -> u8 {
        let tile = self.art.tiles[usize::from(tile)];
        let [across, down] = [across + self.error.texels[0], down + self.error.texels[1]];
        let wrapped =
            |place: f64, size: u16| (place.floor() as i64).rem_euclid(size.into()) as usize;
        let step = (self.tic / Tile::STEP_TICS % u32::from(tile.steps)) as usize;
        let column = step * usize::from(tile.width) + wrapped(across, tile.width);
        self.art.texels
            [tile.offset as usize + column * usize::from(tile.height) + wrapped(down, tile.height)]
    }

    /// Distance lighting: a colour as it looks at `depth`, in a light `level` from 0 to 15.
    pub fn shaded(&self, colour: u8, level: u8, depth: f64, max_distance_lighting: f64) -> u8 {
        let Some(shades) = self.art.shades else { return colour };
        let distance_lighting =
            units(Cells::from_num(self.header.distance_lighting)) / depth + self.error.shades;
        let table = (4.0 * f64::from(15 - level)
            - distance_lighting.floor().min(max_distance_lighting))
        .clamp(0.0, 31.0);
        shades[table as usize][usize::from(colour)]
    }

    /// The pixel of a floor, a ceiling or the sky, in a row of the column whose ray has `slope`.
    pub fn plane(&self, plane: Plane, slope: f64, row: usize) -> u8 {
        if plane.tile == SKY {
            let column = (self.facing - slope.atan()).rem_euclid(TAU) / TAU * SKY_COLUMNS_TO_A_TURN;
            let down = self.below_horizon(row) * SKY_ROWS_IN_A_WIDTH / self.width as f64;
            return self.texel(self.header.sky, column, SKY_HORIZON + down);
        }
        let from_horizon = row as f64 + 0.5 - self.height as f64 / 2.0;
        let depth = ((plane.height - self.eye_height) * self.focal_length[1] / from_horizon).abs();
        let [east, south] = self.along(slope, depth);
        self.shaded(self.texel(plane.tile, east, south), plane.light / 16, depth, f64::INFINITY)
    }

    fn side(&self, hit: &LineHit) -> Side {
        self.lines[hit.visible.line].sides[hit.visible.side]
    }

    /// The upper, middle and lower tiles, as they are now.
    pub fn tiles(&self, hit: &LineHit) -> [u16; 3] {
        let Side { upper, middle, lower, .. } = self.side(hit);
        let on_front = |tile| shown_tile(self.engine, hit.visible.line as u16, tile);
        [upper, middle, lower].map(|tile| if hit.visible.side == 0 { on_front(tile) } else { tile })
    }

    /// How far across and down a wall's tile a row sees, if the tile's top is at the height `top`.
    fn texture_coordinates(&self, hit: &LineHit, top: f64, row: usize) -> [f64; 2] {
        let has = |flag| hit.visible.side == 0 && self.lines[hit.visible.line].flags & flag != 0;
        let scroll = f64::from(has(Line::SCROLLS_LEFT)) - f64::from(has(Line::SCROLLS_RIGHT));
        let [x_offset, y_offset] = self.side(hit).offset.map(f64::from);
        [
            hit.across + x_offset + scroll * f64::from(self.tic / 2),
            top - self.height_at(row, hit.depth) + y_offset,
        ]
    }

    /// Adds Doom's fake contrast: walls along the two axes are a level lighter and a level darker.
    fn shaded_on_wall(&self, colour: u8, hit: &LineHit, light: u8) -> u8 {
        let Line { start, end, .. } = self.lines[hit.visible.line];
        let contrast = i8::from(start.x == end.x) - i8::from(start.y == end.y);
        self.shaded(
            colour,
            (light / 16).saturating_add_signed(contrast).min(15),
            hit.depth,
            MAX_DISTANCE_LIGHTING,
        )
    }

    pub fn wall(&self, hit: &LineHit, light: u8, tile: u16, top: f64, row: usize) -> u8 {
        let [across, down] = self.texture_coordinates(hit, top, row);
        self.shaded_on_wall(self.texel(tile, across, down), hit, light)
    }

    /// Paints the masked midtexture across a line's opening, if it has one.
    pub fn paint_midtexture(
        &self,
        pixels: &mut [u8],
        Drawseg { hit, front, back, clip }: &Drawseg,
    ) {
        let [_, tile, _] = self.tiles(hit);
        let Some(back) = back.filter(|_| tile != NOTHING) else { return };
        let Tile { height, clear, .. } = self.art.tiles[usize::from(tile)];
        let top = match self.lines[hit.visible.line].flags & Line::LOWER_UNPEGGED {
            0 => front.ceiling.height.min(back.ceiling.height),
            _ => front.floor.height.max(back.floor.height) + f64::from(height),
        };
        for row in clip.clone() {
            let [across, down] = self.texture_coordinates(hit, top, row);
            let colour = self.texel(tile, across, down);
            let is_within = (0.0..height.into()).contains(&(down + self.error.texels[1]));
            if is_within && u16::from(colour) != clear {
                pixels[row] = self.shaded_on_wall(colour, hit, front.light);
            }
        }
    }
}
