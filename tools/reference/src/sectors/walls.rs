//! Draws one column's ceilings, walls and floors, from the nearest line to the farthest.
//!
//! A line has a sector on one side or on both. The front is the one on the eye's side, and the back
//! is the one beyond. A plane is a floor or a ceiling, and a tile is a texture of any kind. Lengths
//! are in units, 64 to a cell, and depth is distance along the way that the eye faces.
//!
//! The column has a clip range: the rows that are not drawn yet, which Doom keeps in `ceilingclip`
//! and `floorclip`. Each line draws its ceiling and upper wall from the top of the range, and its
//! floor and lower wall from the bottom. The opening between them is left for the lines behind.

use std::ops::Range;

use mode13::internals::records::{Line, NOTHING, SKY};

use super::rays::LineHit;
use super::scene::{Sector, SectorScene};
use crate::shared::Column;

impl SectorScene<'_> {
    /// The column without its sprites and masked midtextures, and the lines that it shows.
    pub fn walls_and_planes<'h>(
        &self,
        slope: f64,
        hits: Vec<LineHit<'h>>,
    ) -> (Column, Vec<Drawseg<'h>>) {
        let mut column =
            ClippedColumn { pixels: vec![self.black; self.height], clip: 0..self.height };
        let mut drawsegs = Vec::new();
        for hit in hits {
            let sides = self.lines[hit.visible.line].sides;
            let front = self.sectors[usize::from(sides[hit.visible.side].sector)];
            let back = self.sectors.get(usize::from(sides[1 - hit.visible.side].sector)).copied();
            self.paint_line(&mut column, slope, &hit, front, back);
            drawsegs.push(Drawseg { hit, front, back, clip: column.clip.clone() });
            if column.clip.is_empty() {
                break;
            }
        }
        (column.pixels, drawsegs)
    }

    fn paint_line(
        &self,
        column: &mut ClippedColumn,
        slope: f64,
        hit: &LineHit,
        front: Sector,
        back: Option<Sector>,
    ) {
        let floor = front.floor;
        let mut ceiling = front.ceiling;
        // There is no upper wall between two skies.
        if let Some(back) = back.filter(|back| ceiling.tile == SKY && back.ceiling.tile == SKY) {
            ceiling.height = back.ceiling.height;
        }
        // Nothing shows beyond a one-sided line or a closed door.
        let is_solid = back.is_none_or(|back| {
            back.ceiling.height <= front.floor.height || back.floor.height >= front.ceiling.height
        });

        // A plane that goes on unchanged behind the line is left for a later line to draw.
        let edge = |height| self.row_below(height, hit.depth);
        if is_solid || back.is_some_and(|back| back.ceiling != ceiling) {
            column.paint_above(edge(ceiling.height), |row| self.plane(ceiling, slope, row));
        }
        if is_solid || back.is_some_and(|back| back.floor != floor) {
            column.paint_below(edge(floor.height), |row| self.plane(floor, slope, row));
        }

        let [upper, middle, lower] = self.tiles(hit);
        // Pegging chooses the height at which a texture's top lies.
        let pegged = |flag: u16, usually: f64, unpegged: f64| {
            if self.lines[hit.visible.line].flags & flag == 0 { usually } else { unpegged }
        };
        // Tiles repeat, so to put one's bottom at some height is to put its top there.
        let wall = |tile, top| move |row| self.wall(hit, front.light, tile, top, row);
        if let Some(back) = back {
            if upper != NOTHING && back.ceiling.height < ceiling.height {
                let top = pegged(Line::UPPER_UNPEGGED, back.ceiling.height, ceiling.height);
                column.paint_above(edge(back.ceiling.height), wall(upper, top));
            }
            if lower != NOTHING && back.floor.height > floor.height {
                let top = pegged(Line::LOWER_UNPEGGED, back.floor.height, ceiling.height);
                column.paint_below(edge(back.floor.height), wall(lower, top));
            }
        } else if middle != NOTHING {
            let top = pegged(Line::LOWER_UNPEGGED, ceiling.height, floor.height);
            column.paint_above(self.height, wall(middle, top));
        }
        if is_solid {
            column.paint_above(self.height, |_| self.black);
        }
    }
}

/// A line that the ray met, kept for clipping sprites.
pub struct Drawseg<'a> {
    pub hit: LineHit<'a>,
    pub front: Sector,
    pub back: Option<Sector>,
    /// The clip range just after it was drawn.
    pub clip: Range<usize>,
}

/// A column of pixels, and its clip range.
struct ClippedColumn {
    pixels: Column,
    clip: Range<usize>,
}

impl ClippedColumn {
    /// Paints the open rows above `edge`, and removes them from the clip range.
    fn paint_above(&mut self, edge: usize, colour: impl Fn(usize) -> u8) {
        while self.clip.start < edge.min(self.clip.end) {
            self.pixels[self.clip.start] = colour(self.clip.start);
            self.clip.start += 1;
        }
    }

    fn paint_below(&mut self, edge: usize, colour: impl Fn(usize) -> u8) {
        while self.clip.end > edge.max(self.clip.start) {
            self.clip.end -= 1;
            self.pixels[self.clip.end] = colour(self.clip.end);
        }
    }
}
