//! Paints the tiles and objects of each layer on the cell grid, from the lowest layer up.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::cell_grid::{CellGrid, PlacementError};
use super::description::{Description, Orientation};
use super::model::{
    Chunk, Layer, LayerContents, Object, ObjectShape, TileRef, TiledMap, label, without_flags,
};
use super::outline::{Pixels, TileCoords};
use crate::import::assets::GameAssets;
use crate::import::diagnostics::Diagnostics;
use crate::import::error::Error;
use crate::import::formats::lvl::{CellSpec, SourceText};
use crate::import::formats::truncation::ShownText;
use crate::math::Angle;

/// Each takes time to find a suggestion for, even if it has been said before.
pub(super) const MAX_FAULTS_MET: usize = 5000;

pub(super) struct Painter<'a> {
    map: &'a TiledMap,
    document: &'a SourceText,
    game: &'a GameAssets,
    diagnostics: &'a mut Diagnostics,
    grid: CellGrid,
    /// The index of the meaning of each tile, by its GID.
    spec_indexes: HashMap<u32, usize>,
    /// What has been said, so that a fault in a tile or a template is not said for each use of it.
    said: HashSet<String>,
    /// Each reason that objects are left out, with the offset of the first and how many there are.
    left_out: BTreeMap<&'static str, (usize, usize)>,
    faults_met: usize,
}

impl<'a> Painter<'a> {
    pub fn paint(
        map: &'a TiledMap,
        document: &'a SourceText,
        game: &'a GameAssets,
        diagnostics: &'a mut Diagnostics,
    ) -> Result<CellGrid, Error> {
        let mut painter = Self {
            map,
            document,
            game,
            diagnostics,
            grid: CellGrid::new(map.size),
            spec_indexes: HashMap::new(),
            said: HashSet::new(),
            left_out: BTreeMap::new(),
            faults_met: 0,
        };
        map.layers.iter().try_for_each(|layer| painter.layer(layer, [Pixels::ZERO; 2]))?;
        for (reason, (offset, count)) in std::mem::take(&mut painter.left_out) {
            match count - 1 {
                0 => painter.warn(offset, reason),
                more => painter.warn(offset, &format!("{reason}: this one and {more} more")),
            }
        }
        Ok(painter.grid)
    }

    /// `topic` is said once, at the first place that it applies to.
    fn fault(&mut self, topic: String, offset: usize, cause: impl std::fmt::Display) {
        if !self.diagnostics.is_full() && self.said.insert(topic) {
            self.diagnostics.fault(self.document.error(offset, cause));
        }
    }

    fn warn(&mut self, offset: usize, text: &str) {
        if self.said.insert(text.into()) {
            self.diagnostics.warn_at(&self.document.error(offset, text));
        }
    }

    fn leave_out(&mut self, offset: usize, reason: &'static str) {
        self.left_out.entry(reason).or_insert((offset, 0)).1 += 1;
    }

    fn layer(&mut self, layer: &Layer, [x, y]: [Pixels; 2]) -> Result<(), Error> {
        let shift = [x + layer.shift[0], y + layer.shift[1]];
        match &layer.contents {
            _ if !layer.is_visible => {
                let warning = format!("hidden layers are left out{}", label(&layer.name));
                self.diagnostics.warn_at(&self.document.error(layer.offset, warning));
                Ok(())
            }
            LayerContents::Tiles(chunks) => self.tiles(chunks, layer.offset, shift),
            LayerContents::Objects(all) => all.iter().try_for_each(|it| self.object(it, shift)),
            LayerContents::Group(all) => all.iter().try_for_each(|it| self.layer(it, shift)),
        }
    }

    /// `owner` is the offset of their layer.
    fn tiles(&mut self, chunks: &[Chunk], owner: usize, shift: [Pixels; 2]) -> Result<(), Error> {
        let [right, down] = self.map.cells_of_shift(shift);
        for ([x, y], gid, offset) in chunks.iter().flat_map(Chunk::tiles) {
            let coords = [x + right, y + down];
            let Some(tile) = self.map.tilesets.resolve(gid) else {
                self.grid.skip(coords, offset);
                if without_flags(gid) != 0 {
                    let cause = "this tile is in none of the map's tilesets";
                    self.fault(cause.into(), offset, cause);
                }
                continue;
            };
            let spec_index = match self.spec_indexes.get(&gid) {
                Some(&spec_index) => spec_index,
                None => {
                    let orientation = Orientation::of(Some(&tile), Angle::ZERO);
                    let spec = self.spec(&Description::of_tile(&tile), orientation);
                    let spec = spec.unwrap_or_else(|| self.report_unlabelled(&tile, offset));
                    let spec_index = self.index(spec, offset)?;
                    *self.spec_indexes.entry(gid).or_insert(spec_index)
                }
            };
            self.put(coords, spec_index, offset, owner)?;
        }
        Ok(())
    }

    fn object(&mut self, object: &Object, shift: [Pixels; 2]) -> Result<(), Error> {
        let &Object { offset, ref labels, ref tile, .. } = object;
        let has_meaning = labels.class.is_some() || !labels.properties.is_empty();
        let reason = match object.shape {
            // It is a mapper's note.
            ObjectShape::Text if !has_meaning => return Ok(()),
            ObjectShape::Text => {
                Some("text objects are only notes, whatever their class or properties")
            }
            _ if !object.is_visible => Some("hidden objects are left out"),
            ObjectShape::Rectangle | ObjectShape::Point => None,
            ObjectShape::Polyline => Some("polygons and lines are left out"),
        };
        if let Some(reason) = reason {
            self.leave_out(offset, reason);
            return Ok(());
        }
        let outline = object.outline(shift);
        let orientation = Orientation::of(tile.as_ref(), outline.clockwise);
        let mut description = tile.as_ref().map(Description::of_tile).unwrap_or_default();
        description.add(labels);
        let spec = self.spec(&description, orientation);
        let Some(spec) = spec.or_else(|| Some(self.report_unlabelled(tile.as_ref()?, offset)))
        else {
            self.leave_out(offset, "objects with no class, name or properties are left out");
            return Ok(());
        };

        let is_single = spec.thing.is_some() || spec.start.is_some() || spec.has_error;
        let spec_index = self.index(spec, offset)?;
        if is_single {
            return self.put(outline.middle_cell(self.map.tile_size), spec_index, offset, offset);
        }
        let cells = self.grid.cells_under(&outline, self.map.tile_size);
        for coords in cells.map_err(|cause| self.document.error(offset, cause))? {
            self.put(coords, spec_index, offset, offset)?;
        }
        Ok(())
    }

    fn spec(&mut self, description: &Description, orientation: Orientation) -> Option<CellSpec> {
        if self.diagnostics.is_full() || self.faults_met > MAX_FAULTS_MET {
            return Some(CellSpec { has_error: true, ..CellSpec::default() });
        }
        let (spec, faults) = description.spec(orientation, self.game)?;
        self.faults_met += faults.len();
        for fault in faults.into_iter().filter(|fault| self.said.insert(fault.to_string())) {
            self.diagnostics.fault(fault);
        }
        Some(spec)
    }

    /// Reports a tile with no class, image or property, and gives a placeholder.
    fn report_unlabelled(
        &mut self,
        TileRef { tileset, id, .. }: &TileRef,
        offset: usize,
    ) -> CellSpec {
        let name = tileset.name.as_ref().map_or("", |name| &name.text);
        let cure = "in Tiled, edit the tileset, select a tile and type its Class, such as `wall brick`, `floor floor_planks` or `barrel`";
        let cause = match !tileset.tiles.is_empty() {
            true => format!("tile {id} of the tileset `{name}` has no class; {cure}"),
            false => format!(
                "no tile of the tileset `{name}` has a class, and only that tells a wall from a floor; {cure}"
            ),
        };
        self.fault(cause.clone(), offset, cause);
        CellSpec { has_error: true, ..CellSpec::default() }
    }

    fn index(&mut self, spec: CellSpec, offset: usize) -> Result<usize, Error> {
        if let Some(warning) = spec.hint.as_ref().and_then(|hint| ShownText::Hint.cut(hint)) {
            self.warn(offset, &warning);
        }
        self.grid.index(spec).map_err(|cause| self.document.error(offset, cause))
    }

    /// Only the first cell that is refused is reported of the layer or object at `owner`.
    fn put(
        &mut self,
        coords: TileCoords,
        spec_index: usize,
        offset: usize,
        owner: usize,
    ) -> Result<(), Error> {
        let at_tile = |cause: &str| format!("{cause} (at tile {}, {})", coords[0], coords[1]);
        let cause = match self.grid.put(coords, spec_index, offset) {
            Ok(()) => return Ok(()),
            Err(PlacementError::Limit(cause)) => {
                return Err(self.document.error(offset, at_tile(&cause)));
            }
            Err(PlacementError::Outside) => "this is outside the map",
            Err(PlacementError::Taken) => "a cell has room for only one thing",
        };
        self.fault(format!("{owner} {cause}"), offset, at_tile(cause));
        Ok(())
    }
}
