//! Turns what a plain map has in its cells into walls, floors and things that go together.

use std::collections::BTreeMap;

use super::painter::{LimitError, Painter, PlainCell};
use super::pictures::Stack;
use crate::import::assets::GameAssets;
use crate::import::formats::lvl::CellStructure;
use crate::import::formats::tiled::cell_grid::PlacementError;
use crate::import::formats::tiled::description::usual_texture;
use crate::import::rules::schema::Thing;

/// The most textures that are made for each. Floors and ceilings leave room for those of classes.
const MAX_WALLS: usize = 2000;
const MAX_FLOORS: usize = 200;
const MAX_CEILINGS: usize = 30;

impl PlainCell {
    fn has(&self, wanted: &[CellStructure]) -> bool {
        self.spec.structure.as_ref().is_some_and(|(structure, _)| wanted.contains(structure))
    }
}

impl Painter<'_> {
    /// Fills in the grid, and gives the kinds of scenery that the game must be told of.
    pub fn finish(
        &mut self,
        cell_side: u32,
        game: &GameAssets,
    ) -> Result<BTreeMap<String, Thing>, LimitError> {
        self.raise_walls();
        self.remove_loose_doors();
        self.paint_textures().map_err(|cause| (0, cause))?;
        let mut scenery = BTreeMap::new();
        for (coords, cell) in std::mem::take(&mut self.cells) {
            let PlainCell { mut spec, offset, is_solid: solid, .. } = cell;
            let limit = |cause| (offset, cause);
            if let (Some(tile), None, None) = (cell.sprite, &spec.structure, &spec.thing) {
                let art = self.pictures.sprite(tile, cell_side).map_err(limit)?;
                let name = format!("{art}{}", if solid { "_solid" } else { "" });
                scenery.insert(name.clone(), Thing { art: Some(art), solid, ..Thing::default() });
                spec.thing = Some(name);
            } else if spec.structure.is_some() {
                self.left_out.extend(spec.thing.take());
            }
            spec.settle(game);
            spec.has_error = false;
            let index = self.grid.index(spec).map_err(limit)?;
            if let Err(PlacementError::Limit(cause)) = self.grid.put(coords, index, offset) {
                return Err(limit(cause));
            }
        }
        Ok(scenery)
    }

    /// A solid cell is a wall, unless all that stands in it is a sprite. The start is never in either.
    fn raise_walls(&mut self) {
        for cell in self.cells.values_mut() {
            let is_wall = cell.is_solid && (cell.has_wall || cell.sprite.is_none());
            let structure = match cell.is_door {
                true => Some((CellStructure::Door, "door")),
                false => is_wall.then_some((CellStructure::Wall, "wall")),
            };
            if cell.spec.structure.is_none() || cell.is_door && cell.has(&[CellStructure::Wall]) {
                cell.spec.structure =
                    structure.and_then(|(it, key)| Some((it, usual_texture(key)?.into())));
            }
        }
        if let Some((_, coords, facing)) = self.start {
            let cell = self.cells.entry(coords).or_default();
            (cell.spec.structure, cell.sprite, cell.spec.start) = (None, None, Some(facing));
        }
    }

    /// A door needs a wall or a door on each of two opposite sides, and is otherwise left open.
    fn remove_loose_doors(&mut self) {
        let mut doubtful = Vec::from_iter(self.cells.keys().copied());
        while let Some([x, y]) = doubtful.pop() {
            if !self.cells.get(&[x, y]).is_some_and(|cell| cell.has(&[CellStructure::Door])) {
                continue;
            }
            let around = [[x - 1, y], [x + 1, y], [x, y - 1], [x, y + 1]];
            let [west, east, north, south] = around.map(|coords| {
                !self.grid.contains(coords)
                    || self.cells.get(&coords).is_some_and(|cell| cell.spec.structure.is_some())
            });
            if !(west && east || north && south) {
                let cell = self.cells.entry([x, y]).or_default();
                (cell.spec.structure, cell.is_solid) = (None, false);
                self.has_loose_doors = true;
                doubtful.extend(around);
            }
        }
    }

    /// A wall shows its cell as Tiled does, with the floor wherever it is transparent.
    fn paint_textures(&mut self) -> Result<(), String> {
        let nothing = Stack::new();
        let walls = Vec::from_iter(self.cells.values().map(|cell| {
            let mut stack = Stack::new();
            // A door with no picture would look like the floor, and so would a wall with an unknown one.
            let is_shown =
                !cell.wall.is_empty() || cell.has(&[CellStructure::Wall]) && !cell.has_wall;
            if cell.spec.structure.is_some() && is_shown && !cell.names_texture {
                let tiles = cell.floor.iter().chain(&cell.wall).chain(&cell.sprite);
                tiles.for_each(|&tile| self.pictures.push(&mut stack, tile));
            }
            stack
        }));
        let walls = self.pictures.textures(&Vec::from_iter(&walls), MAX_WALLS)?;
        let mut flats = |stack: fn(&PlainCell) -> &Stack, most| {
            let is_hidden = |cell: &PlainCell| cell.spec.is_solid();
            let stacks =
                self.cells.values().map(|it| if is_hidden(it) { &nothing } else { stack(it) });
            self.pictures.textures(&Vec::from_iter(stacks), most)
        };
        let floors = flats(|cell| &cell.floor, MAX_FLOORS)?;
        let ceilings = flats(|cell| &cell.ceiling, MAX_CEILINGS)?;
        let textures = walls.into_iter().zip(floors).zip(ceilings);
        for (PlainCell { spec, .. }, ((wall, floor), ceiling)) in
            self.cells.values_mut().zip(textures)
        {
            if let (Some((_, texture)), Some(wall)) = (&mut spec.structure, wall) {
                *texture = wall;
            }
            spec.ground.floor = spec.ground.floor.take().or(floor);
            spec.ground.ceiling = spec.ground.ceiling.take().or(ceiling);
        }
        Ok(())
    }
}
