//! The grid as pathfinding sees it. Unlike sight and sound, a monster is stopped by props and by
//! doors that it cannot open, and is not by a passable wall.

use super::Grid;
use crate::pack::records::Content;
use crate::senses::{Floorplan, Passage};

pub(crate) struct Walkable<'g> {
    pub grid: &'g Grid<'g>,
    pub opens_doors: bool,
}

impl Walkable<'_> {
    #[inline]
    pub fn at(&self, column: i32, row: i32) -> Passage {
        match self.grid.content(column, row) {
            Content::Open => Passage::Open,
            Content::Door(door) if self.grid.lets_through(door) => Passage::Open,
            Content::Door(door) if self.opens_doors && !self.grid.is_locked(door) => Passage::Door,
            _ if self.grid.is_passable(column, row) => Passage::Open,
            _ => Passage::Wall,
        }
    }
}

impl Floorplan for Walkable<'_> {
    fn size(&self) -> (usize, usize) {
        self.grid.size()
    }

    #[inline]
    fn passage(&self, column: u8, row: u8) -> Passage {
        self.at(column.into(), row.into())
    }
}
