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
mod comments;
mod document;
mod legend;
mod parse;
mod settings;
mod triggers;
mod words;

use std::collections::HashSet;
use std::fmt::Display;
use std::path::Path;

pub(crate) use self::document::SourceText;
pub(crate) use self::legend::{CLAUSES, CellSpec, CellStructure, Ground, clauses, is_for_actions};
pub(crate) use self::settings::{GridSettings, SETTINGS};
pub(crate) use self::words::{TextFault, is_texture};
use super::truncation::ShownText;
use crate::import::assets::GameAssets;
use crate::import::diagnostics::Diagnostics;
use crate::import::error::{Error, printable};
use crate::import::info::{MapInfo, Shape};
use crate::math::{Point, Pose};

const MAX_WALLED_HINTS: usize = 20;

/// A grid level whose text has been read and checked.
pub(crate) struct GridLevel {
    document: SourceText,
    places: CellPositions,
    name: String,
    settings: GridSettings,
    width: usize,
    specs: Vec<CellSpec>,
    /// An index into `specs` for each cell, row by row.
    cells: Vec<usize>,
    /// A reported error, if any cell could not be read. The level is then not built, since `check`
    /// would report the leaks and dead ends that the placeholder cells cause.
    unknown_cells: Option<Error>,
    /// Whether it may have been made for another program, to other rules.
    pub is_foreign: bool,
}

/// Where in its file each cell is.
pub(crate) enum CellPositions {
    /// The offset of each row, which has a character for each cell.
    Rows(Vec<usize>),
    /// The offset of each cell's tile or object, and the column and row that Tiled gives the first.
    Tiles { corner: [i32; 2], offsets: Vec<usize> },
}

impl GridLevel {
    /// Puts a level together, and notes in `diagnostics` the cells that do not go with the others.
    pub fn new(
        (document, places): (SourceText, CellPositions),
        settings: GridSettings,
        specs: Vec<CellSpec>,
        (width, cells): (usize, Vec<usize>),
        game: &GameAssets,
        diagnostics: &mut Diagnostics,
    ) -> Self {
        let stem = Path::new(&document.file).file_stem().unwrap_or_default().to_string_lossy();
        let name = settings.name.clone().unwrap_or_else(|| printable(&stem));
        if let Some(warning) = ShownText::Name.cut(&name).filter(|_| settings.name.is_none()) {
            diagnostics.warn(Path::new(&document.file), warning + "; give it a shorter `name`");
        }
        let has_unknown = cells.iter().any(|&index| specs[index].is_unknown());
        let unknown_cells = diagnostics.faults.last().filter(|_| has_unknown).cloned();
        let level = Self {
            document,
            places,
            name,
            settings,
            width,
            specs,
            cells,
            unknown_cells,
            is_foreign: false,
        };
        level.check(diagnostics);
        level.check_tags(game, diagnostics);
        level.warn_of_walled_hint(diagnostics);
        level
    }

    /// A hint may lie over some walls, as a rectangle in Tiled does, so long as it is elsewhere too.
    fn warn_of_walled_hint(&self, diagnostics: &mut Diagnostics) {
        let used = HashSet::<_>::from_iter(self.cells.iter().copied());
        let open = used
            .iter()
            .map(|&index| &self.specs[index])
            .filter(|it| !it.is_solid() || it.is_trigger());
        let mut said = HashSet::<_>::from_iter(open.filter_map(|spec| spec.hint.as_ref()));
        let mut seen = HashSet::new();
        let firsts = (0..self.cells.len()).filter(|&cell| seen.insert(self.cells[cell]));
        let walled =
            firsts.filter(|&cell| self.spec(cell).hint.as_ref().is_some_and(|it| said.insert(it)));
        for cell in walled.take(MAX_WALLED_HINTS) {
            let warning = "this hint is never shown, since nobody can step into a wall";
            diagnostics.warn_at(&self.error_at(cell, warning));
        }
    }

    /// The things that it has.
    pub fn things(&self) -> impl Iterator<Item = &str> {
        self.specs.iter().filter_map(|spec| spec.thing.as_deref())
    }

    /// The textures that it names.
    pub fn textures(&self) -> impl Iterator<Item = &str> {
        let grounds = self.specs.iter().map(|spec| &spec.ground);
        let grounds = grounds.chain([&self.settings.ground]);
        let walls = self.specs.iter().filter_map(|spec| Some(&spec.structure.as_ref()?.1));
        let flats = grounds.flat_map(|ground| ground.floor.iter().chain(&ground.ceiling));
        walls.chain(flats).map(String::as_str)
    }

    pub fn song(&self) -> Option<&str> {
        self.settings.music.as_deref()
    }

    fn check(&self, diagnostics: &mut Diagnostics) {
        let mut first_start = None;
        for (cell, spec) in self.each_spec().enumerate() {
            if diagnostics.is_full() {
                return;
            }
            let is_door = matches!(spec.structure, Some((CellStructure::Door, _)));
            let mut around = self.neighbours(cell).into_iter().flatten();
            if is_door
                && self.door_faces_east(cell).is_none()
                && !around.any(|near| self.spec(near).may_be_a_wall())
            {
                diagnostics.fault(
                    self.error_at(cell, "a door needs a wall on each of two opposite sides"),
                );
            }
            if spec.start.is_some() && *first_start.get_or_insert(cell) != cell {
                let first = self.describe_cell(first_start.unwrap_or(cell));
                diagnostics
                    .fault(self.error_at(cell, format!("the map has a start already, {first}")));
            }
        }
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    fn spec(&self, cell: usize) -> &CellSpec {
        &self.specs[self.cells[cell]]
    }

    fn each_spec(&self) -> impl Iterator<Item = &CellSpec> {
        (0..self.cells.len()).map(|cell| self.spec(cell))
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
            neighbour.is_none_or(|neighbour| self.spec(neighbour).structure.is_some())
        });
        (north && south || west && east).then_some(north && south)
    }

    fn height(&self) -> usize {
        self.cells.len() / self.width
    }

    /// Where a mapper finds a cell.
    fn describe_cell(&self, cell: usize) -> String {
        match &self.places {
            CellPositions::Rows(rows) => {
                format!("on line {}", self.document.line_at(rows[cell / self.width]).0)
            }
            CellPositions::Tiles { corner: [left, top], .. } => {
                let [column, row] = [cell % self.width, cell / self.width].map(|it| it as i32);
                format!("at tile {}, {}", left + column, top + row)
            }
        }
    }

    /// An error at the place in its file that gives the cell with this index, row by row.
    pub fn error_at(&self, cell: usize, cause: impl Display) -> Error {
        match &self.places {
            CellPositions::Rows(rows) => {
                self.document.error_beyond(rows[cell / self.width], cell % self.width, cause)
            }
            CellPositions::Tiles { offsets, .. } => self
                .document
                .error(offsets[cell], format!("{cause} ({})", self.describe_cell(cell))),
        }
    }

    fn start(&self) -> Option<Pose> {
        let mut starts = self.each_spec().enumerate();
        starts.find_map(|(cell, spec)| {
            spec.start.map(|facing| Pose { position: self.centre(cell), facing })
        })
    }

    pub fn info(&self, game: &GameAssets) -> MapInfo {
        let count = |wanted: &[CellStructure]| {
            let structures = self.each_spec().filter_map(|spec| spec.structure.as_ref());
            structures.filter(|(structure, _)| wanted.contains(structure)).count()
        };
        let things = self.each_spec().filter_map(|spec| spec.thing.as_ref());
        MapInfo {
            name: self.name.clone(),
            start: self.start(),
            monsters: things
                .filter(|name| game.rules.thing(name).is_some_and(|thing| thing.is_monster()))
                .count(),
            shape: Shape::Grid {
                width: self.width,
                height: self.height(),
                walls: count(&[
                    CellStructure::Wall,
                    CellStructure::Pushwall,
                    CellStructure::Exit,
                    CellStructure::Switch,
                ]),
                doors: count(&[CellStructure::Door]),
                pushwalls: count(&[CellStructure::Pushwall]),
            },
        }
    }
}
