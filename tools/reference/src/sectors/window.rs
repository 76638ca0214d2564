//! Paints a column's ceilings, walls and floors, through a window that each line narrows.

use std::ops::Range;

use mode13::internals::records::{Line, NOTHING, SKY};

use super::lines::Hit;
use super::scene::{Scene, Sector};
use crate::shared::Column;

/// A line that the ray came to.
pub struct Passage<'a> {
    pub hit: Hit<'a>,
    pub front: Sector,
    pub back: Option<Sector>,
    /// The rows that it left unpainted.
    pub window: Range<usize>,
}

/// A column that is being painted from its top and its bottom.
struct Canvas {
    pixels: Column,
    window: Range<usize>,
}

impl Canvas {
    fn paint_above(&mut self, edge: usize, colour: impl Fn(usize) -> u8) {
        while self.window.start < edge.min(self.window.end) {
            self.pixels[self.window.start] = colour(self.window.start);
            self.window.start += 1;
        }
    }

    fn paint_below(&mut self, edge: usize, colour: impl Fn(usize) -> u8) {
        while self.window.end > edge.max(self.window.start) {
            self.window.end -= 1;
            self.pixels[self.window.end] = colour(self.window.end);
        }
    }
}

impl Scene<'_> {
    /// The column without its sprites and masked walls, and the lines that it came to.
    pub fn walls_and_planes<'h>(
        &self,
        slope: f64,
        hits: Vec<Hit<'h>>,
    ) -> (Column, Vec<Passage<'h>>) {
        let mut canvas = Canvas { pixels: vec![self.black; self.height], window: 0..self.height };
        let mut passages = Vec::new();
        for hit in hits {
            let sides = self.lines[hit.face.line].sides;
            let front = self.sectors[usize::from(sides[hit.face.side].sector)];
            let back = self.sectors.get(usize::from(sides[1 - hit.face.side].sector)).copied();
            self.paint_line(&mut canvas, slope, &hit, front, back);
            passages.push(Passage { hit, front, back, window: canvas.window.clone() });
            if canvas.window.is_empty() {
                break;
            }
        }
        (canvas.pixels, passages)
    }

    fn paint_line(
        &self,
        canvas: &mut Canvas,
        slope: f64,
        hit: &Hit,
        front: Sector,
        back: Option<Sector>,
    ) {
        let (floor, mut ceiling) = (front.floor, front.ceiling);
        if let Some(back) = back.filter(|back| ceiling.tile == SKY && back.ceiling.tile == SKY) {
            ceiling.height = back.ceiling.height;
        }
        let is_shut = back.is_none_or(|back| {
            back.ceiling.height <= front.floor.height || back.floor.height >= front.ceiling.height
        });

        let edge = |height| self.row_below(height, hit.depth);
        if is_shut || back.is_some_and(|back| back.ceiling != ceiling) {
            canvas.paint_above(edge(ceiling.height), |row| self.plane(ceiling, slope, row));
        }
        if is_shut || back.is_some_and(|back| back.floor != floor) {
            canvas.paint_below(edge(floor.height), |row| self.plane(floor, slope, row));
        }

        let [upper, middle, lower] = self.tiles(hit);
        let pegged = |flag: u16, usually: f64, unpegged: f64| {
            if self.lines[hit.face.line].flags & flag == 0 { usually } else { unpegged }
        };
        // Tiles repeat, so one whose foot is at some height has a top there too.
        let wall = |tile, top| move |row| self.wall(hit, front.light, tile, top, row);
        if let Some(back) = back {
            if upper != NOTHING && back.ceiling.height < ceiling.height {
                let top = pegged(Line::UPPER_UNPEGGED, back.ceiling.height, ceiling.height);
                canvas.paint_above(edge(back.ceiling.height), wall(upper, top));
            }
            if lower != NOTHING && back.floor.height > floor.height {
                let top = pegged(Line::LOWER_UNPEGGED, back.floor.height, ceiling.height);
                canvas.paint_below(edge(back.floor.height), wall(lower, top));
            }
        } else if middle != NOTHING {
            let top = pegged(Line::LOWER_UNPEGGED, ceiling.height, floor.height);
            canvas.paint_above(self.height, wall(middle, top));
        }
        if is_shut {
            canvas.paint_above(self.height, |_| self.black);
        }
    }
}
