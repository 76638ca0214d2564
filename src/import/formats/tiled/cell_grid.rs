//! The cells of a map while its layers are laid one over another.

use std::collections::{HashMap, HashSet};

use super::outline::{Outline, TileCoords};
use super::reader::MAX_TILES;
use crate::import::assets::GameAssets;
use crate::import::builder::triggers::Effects;
use crate::import::diagnostics::Diagnostics;
use crate::import::error::Error;
use crate::import::formats::lvl::{
    CellPositions, CellSpec, GridLevel, GridSettings, Ground, SourceText,
};
use crate::pack::records::MAX_SIDE;

/// Different meanings of tiles and objects, and of those laid over one another.
const MAX_MEANINGS: usize = 16384;
/// With the map's own floor and ceiling, each has an index of one byte.
const MAX_COVERINGS: usize = 250;

/// The index of the meaning of a cell with nothing in it.
pub(super) const EMPTY: usize = 0;

pub(super) struct CellGrid {
    /// The first and the last cell of the map, as far as it goes.
    bounds: Option<[TileCoords; 2]>,
    is_infinite: bool,
    /// The index of each cell's meaning, and the offset of what gave it most of that.
    cells: HashMap<TileCoords, (usize, usize)>,
    specs: Vec<CellSpec>,
    indexes: HashMap<CellSpec, usize>,
    /// The meaning that comes of laying a second over a first.
    blends: HashMap<[usize; 2], usize>,
    /// Cells that objects have reached into.
    covered: u64,
}

/// Why a tile or an object is not put in a cell.
pub(super) enum PlacementError {
    Outside,
    Taken,
    /// A limit is passed, and there is no going on.
    Limit(String),
}

pub(super) fn blend(under: &CellSpec, over: &CellSpec) -> CellSpec {
    let (under, mut over) = (under.clone(), over.clone());
    // A trigger's rectangle may lie over some walls.
    if under.is_solid() && !under.is_trigger() && over.structure.is_none() {
        over.effects = Effects::default();
    }
    CellSpec {
        // A lock goes with the door that is covered.
        lock: over.lock.or(under.lock.filter(|_| over.structure.is_none())),
        structure: over.structure.or(under.structure),
        ground: Ground {
            floor: over.ground.floor.or(under.ground.floor),
            ceiling: over.ground.ceiling.or(under.ground.ceiling),
            light: over.ground.light.or(under.ground.light),
        },
        thing: over.thing.or(under.thing),
        facing: over.facing.or(under.facing),
        skill: over.skill.or(under.skill),
        patrol: over.patrol.or(under.patrol),
        start: over.start.or(under.start),
        arrow: over.arrow.or(under.arrow),
        hint: over.hint.or(under.hint),
        secret: over.secret.or(under.secret),
        tag: over.tag.or(under.tag),
        effects: over.effects.over(under.effects),
        has_error: over.has_error || under.has_error,
    }
}

impl CellGrid {
    /// An infinite map has no size.
    pub fn new(size: Option<[u32; 2]>) -> Self {
        Self {
            bounds: size.map(|size| [[0, 0], size.map(|side| side as i32 - 1)]),
            is_infinite: size.is_none(),
            cells: HashMap::new(),
            specs: vec![CellSpec::default()],
            indexes: HashMap::from([(CellSpec::default(), EMPTY)]),
            blends: HashMap::new(),
            covered: 0,
        }
    }

    pub fn index(&mut self, spec: CellSpec) -> Result<usize, String> {
        let index = *self.indexes.entry(spec).or_insert_with_key(|spec| {
            self.specs.push(spec.clone());
            self.specs.len() - 1
        });
        let cause = || format!("a map can have at most {MAX_MEANINGS} different kinds of cell");
        (index < MAX_MEANINGS).then_some(index).ok_or_else(cause)
    }

    pub fn contains(&self, coords: TileCoords) -> bool {
        let within = |[first, last]: [TileCoords; 2]| {
            (0..2).all(|i| (first[i]..=last[i]).contains(&coords[i]))
        };
        self.bounds.is_some_and(within)
    }

    /// The cells that an object covers. It may overhang the map's edge, so long as its middle does not.
    pub fn cells_under(
        &mut self,
        outline: &Outline,
        tile_size: [u32; 2],
    ) -> Result<Vec<TileCoords>, String> {
        let reach = outline.reach(tile_size);
        let [across, down] = reach.map(|span| u64::from(span.start().abs_diff(*span.end())) + 1);
        self.covered += across * down;
        if self.covered > MAX_TILES as u64 {
            return Err(format!("the objects can cover at most {MAX_TILES} tiles in all"));
        }
        let middle = outline.middle_cell(tile_size);
        let has_room =
            |&coords: &TileCoords| coords == middle || self.is_infinite || self.contains(coords);
        Ok(outline.covered_cells(tile_size).filter(has_room).collect())
    }

    /// Notes where the text has an empty tile, for faults in a cell that nothing is put in.
    pub fn skip(&mut self, coords: TileCoords, offset: usize) {
        if self.contains(coords) {
            self.cells.entry(coords).or_insert((EMPTY, offset));
        }
    }

    /// Lays the meaning at an index over a cell, for what is at `offset` in the text.
    pub fn put(
        &mut self,
        coords: TileCoords,
        over: usize,
        offset: usize,
    ) -> Result<(), PlacementError> {
        if self.is_infinite {
            let [first, last] = self.bounds.unwrap_or([coords; 2]);
            let [first, last] =
                [[0, 1].map(|i| first[i].min(coords[i])), [0, 1].map(|i| last[i].max(coords[i]))];
            if (0..2).any(|axis| first[axis].abs_diff(last[axis]) as usize >= MAX_SIDE) {
                let cause = format!("a map can be at most {MAX_SIDE} tiles across or down");
                return Err(PlacementError::Limit(cause));
            }
            self.bounds = Some([first, last]);
        } else if !self.contains(coords) {
            return Err(PlacementError::Outside);
        }
        let (under, earlier) = self.cells.get(&coords).copied().unwrap_or((EMPTY, offset));
        let [lower, upper] = [under, over].map(|index| &self.specs[index]);
        if lower.thing.is_some() && upper.thing.is_some() {
            return Err(PlacementError::Taken);
        }
        let weight =
            |it: &CellSpec| (it.thing.is_some() || it.start.is_some(), it.structure.is_some());
        let offset = if weight(upper) >= weight(lower) { offset } else { earlier };
        let index = match self.blends.get(&[under, over]) {
            Some(&index) => index,
            None => self.index(blend(lower, upper)).map_err(PlacementError::Limit)?,
        };
        self.blends.insert([under, over], index);
        self.cells.insert(coords, (index, offset));
        Ok(())
    }

    pub fn into_level(
        mut self,
        document: SourceText,
        settings: GridSettings,
        game: &GameAssets,
        diagnostics: &mut Diagnostics,
    ) -> Result<GridLevel, Error> {
        let whole = |cause: &str| Error::named(&document.file, cause);
        let [corner, last] = self.bounds.ok_or_else(|| whole("the map has nothing in it"))?;
        let grounds = self.specs.iter().map(|spec| &spec.ground);
        let coverings = grounds.flat_map(|ground| ground.floor.iter().chain(&ground.ceiling));
        if HashSet::<_>::from_iter(coverings).len() > MAX_COVERINGS {
            let cause =
                format!("a map can have at most {MAX_COVERINGS} kinds of floor and ceiling");
            return Err(whole(&cause));
        }

        let causes = Vec::from_iter(self.specs.iter_mut().map(|spec| {
            // A floor that is painted under the walls as well is not seen there.
            if spec.is_solid() {
                spec.ground = Ground::default();
            }
            spec.settle(game)
        }));
        let root = document.text.find("<map").map_or(0, |at| at + 1);
        let covered_cells =
            (corner[1]..=last[1]).flat_map(|y| (corner[0]..=last[0]).map(move |x| [x, y]));
        let (cells, offsets): (Vec<_>, Vec<_>) = covered_cells
            .map(|coords| self.cells.get(&coords).copied().unwrap_or((EMPTY, root)))
            .unzip();
        let faults = cells.iter().enumerate().filter_map(|(cell, &it)| Some((cell, causes[it]?)));
        let faults = Vec::from_iter(faults);

        let (width, places) =
            ((last[0] - corner[0] + 1) as usize, CellPositions::Tiles { corner, offsets });
        let level = GridLevel::new(
            (document, places),
            settings,
            self.specs,
            (width, cells),
            game,
            diagnostics,
        );
        for (cell, cause) in faults {
            if !diagnostics.is_full() {
                diagnostics.fault(level.error_at(cell, cause));
            }
        }
        Ok(level)
    }
}
