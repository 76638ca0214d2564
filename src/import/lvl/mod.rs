//! `.lvl`: a text level that reads like a picture of the map.
//!
//! ```text
//! [level]
//! name = Cellar
//!
//! [legend]
//! b = thing barrel
//!
//! [map]
//! #######
//! #>.+.b#
//! #######
//! ```

mod build;
mod legend;
mod parse;

use self::legend::{Ground, Meaning, Structure};
use super::error::Position;
use super::game::Game;
use super::{Error, MapInfo, Shape};
use crate::math::{Point, Pose};
use crate::render::FieldOfView;

/// A level whose text has been read and checked.
pub(super) struct Level {
    /// What errors call it.
    file: String,
    name: String,
    intro: String,
    music: Option<String>,
    field_of_view: FieldOfView,
    /// Per cent of full light that is lost with each cell of depth.
    fade: fixed::types::U8F8,
    /// What a cell has where its symbol does not say.
    ground: Ground,
    width: usize,
    /// The line of the file that each row is on.
    lines: Vec<usize>,
    meanings: Vec<Meaning>,
    /// An index into `meanings` for each cell, row by row.
    cells: Vec<usize>,
}

impl Level {
    pub fn name(&self) -> &str {
        &self.name
    }

    fn meaning(&self, cell: usize) -> &Meaning {
        &self.meanings[self.cells[cell]]
    }

    fn each_meaning(&self) -> impl Iterator<Item = &Meaning> {
        (0..self.cells.len()).map(|cell| self.meaning(cell))
    }

    fn centre(&self, cell: usize) -> Point {
        Point::centre_of((cell % self.width) as u8, (cell / self.width) as u8)
    }

    /// The cells to the west, east, north and south, where they are on the map.
    fn neighbours(&self, cell: usize) -> [Option<usize>; 4] {
        let column = cell % self.width;
        [
            (column > 0).then(|| cell - 1),
            (column + 1 < self.width).then(|| cell + 1),
            cell.checked_sub(self.width),
            Some(cell + self.width).filter(|&south| south < self.cells.len()),
        ]
    }

    /// Whether one walks east or west through a door in `cell`, if it has walls on opposite sides.
    fn door_faces_east(&self, cell: usize) -> Option<bool> {
        let [west, east, north, south] = self.neighbours(cell).map(|neighbour| {
            neighbour.is_none_or(|neighbour| self.meaning(neighbour).structure.is_some())
        });
        (north && south || west && east).then_some(north && south)
    }

    fn error_at(&self, cell: usize, cause: impl std::fmt::Display) -> Error {
        let position =
            Position { line: self.lines[cell / self.width], column: cell % self.width + 1 };
        Error::named(&self.file, cause).at(position)
    }

    fn start(&self) -> Option<Pose> {
        let mut starts = self.each_meaning().enumerate();
        starts.find_map(|(cell, meaning)| {
            meaning.start.map(|facing| Pose { position: self.centre(cell), facing })
        })
    }

    pub fn info(&self, game: &Game) -> MapInfo {
        let count = |wanted: &[Structure]| {
            let structures = self.each_meaning().filter_map(|meaning| meaning.structure.as_ref());
            structures.filter(|(structure, _)| wanted.contains(structure)).count()
        };
        let things = self.each_meaning().filter_map(|meaning| meaning.thing.as_ref());
        MapInfo {
            name: self.name.clone(),
            start: self.start(),
            monsters: things
                .filter(|name| game.rules.thing(name).is_some_and(|thing| thing.is_monster()))
                .count(),
            shape: Shape::Grid {
                width: self.width,
                height: self.lines.len(),
                walls: count(&[Structure::Wall, Structure::Pushwall, Structure::Exit]),
                doors: count(&[Structure::Door]),
                pushwalls: count(&[Structure::Pushwall]),
            },
        }
    }
}
