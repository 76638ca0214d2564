//! The colour of one pixel of a wall, a floor, a ceiling or the sky.

use std::f64::consts::TAU;

use mode13::Cells;
use mode13::internals::records::{Line, NOTHING, SKY, Side, Tile};
use mode13::internals::shown_tile;

use super::lines::Hit;
use super::scene::{Plane, Scene, units};
use super::window::Passage;

const SKY_COLUMNS_TO_A_TURN: f64 = 1024.0;
/// The sky's row at the horizon, and its rows in the width of the view.
const SKY_HORIZON: f64 = 100.0;
const SKY_ROWS_IN_A_WIDTH: f64 = 320.0;

/// The most shades by which being near lightens a wall or a sprite.
pub const MOST_DISTANCE_LIGHTING: f64 = 23.0;

impl Scene<'_> {
    /// The texel so far across and down a tile, which repeats both ways.
    fn texel(&self, tile: u16, across: f64, down: f64) -> u8 {
        let tile = self.art.tiles[usize::from(tile)];
        let [across, down] = [across + self.slip.texels[0], down + self.slip.texels[1]];
        let wrapped =
            |place: f64, size: u16| (place.floor() as i64).rem_euclid(size.into()) as usize;
        let step = (self.tic / Tile::STEP_TICS % u32::from(tile.steps)) as usize;
        let column = step * usize::from(tile.width) + wrapped(across, tile.width);
        self.art.texels
            [tile.offset as usize + column * usize::from(tile.height) + wrapped(down, tile.height)]
    }

    /// A colour as it looks at `depth`, in a light of `level` from 0 to 15.
    pub fn shaded(&self, colour: u8, level: u8, depth: f64, most_distance_lighting: f64) -> u8 {
        let Some(shades) = self.art.shades else { return colour };
        let distance_lighting =
            units(Cells::from_num(self.header.distance_lighting)) / depth + self.slip.shades;
        let table = (4.0 * f64::from(15 - level)
            - distance_lighting.floor().min(most_distance_lighting))
        .clamp(0.0, 31.0);
        shades[table as usize][usize::from(colour)]
    }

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

    fn side(&self, hit: &Hit) -> Side {
        self.lines[hit.face.line].sides[hit.face.side]
    }

    /// The upper, middle and lower tiles, as they are now.
    pub fn tiles(&self, hit: &Hit) -> [u16; 3] {
        let Side { upper, middle, lower, .. } = self.side(hit);
        let on_front = |tile| shown_tile(self.engine, hit.face.line as u16, tile);
        [upper, middle, lower].map(|tile| if hit.face.side == 0 { on_front(tile) } else { tile })
    }

    /// How far across and down a wall's tile a row sees, if the tile's top is at the height `top`.
    fn place_in_tile(&self, hit: &Hit, top: f64, row: usize) -> [f64; 2] {
        let has = |flag| hit.face.side == 0 && self.lines[hit.face.line].flags & flag != 0;
        let way = f64::from(has(Line::SCROLLS_LEFT)) - f64::from(has(Line::SCROLLS_RIGHT));
        let [skipped_across, skipped_down] = self.side(hit).offset.map(f64::from);
        [
            hit.across + skipped_across + way * f64::from(self.tic / 2),
            top - self.height_at(row, hit.depth) + skipped_down,
        ]
    }

    fn shaded_on_wall(&self, colour: u8, hit: &Hit, light: u8) -> u8 {
        let Line { start, end, .. } = self.lines[hit.face.line];
        let contrast = i8::from(start.x == end.x) - i8::from(start.y == end.y);
        self.shaded(
            colour,
            (light / 16).saturating_add_signed(contrast).min(15),
            hit.depth,
            MOST_DISTANCE_LIGHTING,
        )
    }

    pub fn wall(&self, hit: &Hit, light: u8, tile: u16, top: f64, row: usize) -> u8 {
        let [across, down] = self.place_in_tile(hit, top, row);
        self.shaded_on_wall(self.texel(tile, across, down), hit, light)
    }

    /// Paints the masked wall across a line's opening, if it has one.
    pub fn paint_masked(&self, pixels: &mut [u8], Passage { hit, front, back, window }: &Passage) {
        let [_, tile, _] = self.tiles(hit);
        let Some(back) = back.filter(|_| tile != NOTHING) else { return };
        let Tile { height, clear, .. } = self.art.tiles[usize::from(tile)];
        let top = match self.lines[hit.face.line].flags & Line::LOWER_UNPEGGED {
            0 => front.ceiling.height.min(back.ceiling.height),
            _ => front.floor.height.max(back.floor.height) + f64::from(height),
        };
        for row in window.clone() {
            let [across, down] = self.place_in_tile(hit, top, row);
            let colour = self.texel(tile, across, down);
            let is_within = (0.0..height.into()).contains(&(down + self.slip.texels[1]));
            if is_within && u16::from(colour) != clear {
                pixels[row] = self.shaded_on_wall(colour, hit, front.light);
            }
        }
    }
}
