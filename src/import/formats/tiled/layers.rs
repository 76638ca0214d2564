//! Lays the tiles and objects of each layer on the canvas, from the lowest layer up.

use std::collections::{BTreeMap, HashMap, HashSet};

use fixed::types::I16F16;

use super::canvas::{Canvas, Refusal};
use super::model::{
    Chunk, Layer, LayerContents, Object, ObjectShape, TileRef, TiledMap, without_flags,
};
use super::outline::{Anchor, Outline, Pixels, Spot, spot};
use super::reader::MAX_TILES;
use super::stamp::{Description, Turn};
use crate::import::assets::Game;
use crate::import::diagnostics::Remarks;
use crate::import::error::Error;
use crate::import::formats::lvl::{Document, Meaning};
use crate::import::formats::truncation::Text;
use crate::math::Angle;

/// Each takes time to find a suggestion for, even if it has been said before.
const MAX_FAULTS_MET: usize = 5000;

pub(super) struct Painter<'a> {
    map: &'a TiledMap,
    document: &'a Document,
    game: &'a Game,
    remarks: &'a mut Remarks,
    canvas: Canvas,
    /// The index of the meaning of each tile, by its GID.
    stamps: HashMap<u32, usize>,
    /// What has been said, so that a fault in a tile or a template is not said for each use of it.
    said: HashSet<String>,
    /// Each reason that objects are left out, with the offset of the first and how many there are.
    left_out: BTreeMap<&'static str, (usize, usize)>,
    faults_met: usize,
    /// Cells that objects have reached into.
    covered: u64,
}

impl<'a> Painter<'a> {
    pub fn paint(
        map: &'a TiledMap,
        document: &'a Document,
        game: &'a Game,
        remarks: &'a mut Remarks,
    ) -> Result<Canvas, Error> {
        let mut painter = Self {
            map,
            document,
            game,
            remarks,
            canvas: Canvas::new(map.size),
            stamps: HashMap::new(),
            said: HashSet::new(),
            left_out: BTreeMap::new(),
            faults_met: 0,
            covered: 0,
        };
        map.layers.iter().try_for_each(|layer| painter.layer(layer, [Pixels::ZERO; 2]))?;
        for (reason, (offset, count)) in std::mem::take(&mut painter.left_out) {
            match count - 1 {
                0 => painter.warn(offset, reason),
                more => painter.warn(offset, &format!("{reason}: this one and {more} more")),
            }
        }
        Ok(painter.canvas)
    }

    /// `topic` is said once, at the first place that it applies to.
    fn fault(&mut self, topic: String, offset: usize, cause: impl std::fmt::Display) {
        if !self.remarks.is_full() && self.said.insert(topic) {
            self.remarks.fault(self.document.error(offset, cause));
        }
    }

    fn warn(&mut self, offset: usize, text: &str) {
        if self.said.insert(text.into()) {
            self.remarks.warn_of(&self.document.error(offset, text));
        }
    }

    fn leave_out(&mut self, offset: usize, reason: &'static str) {
        self.left_out.entry(reason).or_insert((offset, 0)).1 += 1;
    }

    fn layer(&mut self, layer: &Layer, [x, y]: [Pixels; 2]) -> Result<(), Error> {
        let shift = [x + layer.shift[0], y + layer.shift[1]];
        match &layer.contents {
            _ if !layer.is_visible => {
                let warning = format!("hidden layers are left out{}", layer.label);
                self.remarks.warn_of(&self.document.error(layer.offset, warning));
                Ok(())
            }
            LayerContents::Tiles(chunks) => self.tiles(chunks, layer.offset, shift),
            LayerContents::Objects(all) => all.iter().try_for_each(|it| self.object(it, shift)),
            LayerContents::Group(all) => all.iter().try_for_each(|it| self.layer(it, shift)),
        }
    }

    /// `owner` is the offset of their layer.
    fn tiles(&mut self, chunks: &[Chunk], owner: usize, shift: [Pixels; 2]) -> Result<(), Error> {
        // A tile is in the cell that its middle is in.
        let tile_size = self.map.tile_size;
        let middle = [0, 1].map(|axis| shift[axis] + Pixels::from_num(tile_size[axis]) / 2);
        let [right, down] = spot(middle, tile_size);
        for ([x, y], gid, offset) in chunks.iter().flat_map(Chunk::tiles) {
            let spot = [x + right, y + down];
            let Some(tile) = self.map.tilesets.resolve(gid) else {
                self.canvas.skip(spot, offset);
                if without_flags(gid) != 0 {
                    let cause = "this tile is in none of the map's tilesets";
                    self.fault(cause.into(), offset, cause);
                }
                continue;
            };
            let stamp = match self.stamps.get(&gid) {
                Some(&stamp) => stamp,
                None => {
                    let turn = Turn { flips: tile.flips, ..Turn::default() };
                    let meaning = self.meaning(&describe(&tile), turn);
                    let meaning = meaning.unwrap_or_else(|| self.nameless(&tile, offset));
                    let stamp = self.index(meaning, offset)?;
                    *self.stamps.entry(gid).or_insert(stamp)
                }
            };
            self.put(spot, stamp, offset, owner)?;
        }
        Ok(())
    }

    fn object(&mut self, object: &Object, shift: [Pixels; 2]) -> Result<(), Error> {
        let &Object { offset, ref labels, ref tile, .. } = object;
        let has_meaning = labels.class.is_some() || !labels.properties.is_empty();
        let size = match object.shape {
            // It is a mapper's note.
            ObjectShape::Text if !has_meaning => return Ok(()),
            ObjectShape::Text => {
                Err("text objects are only notes, whatever their class or properties")
            }
            _ if !object.is_visible => Err("hidden objects are left out"),
            ObjectShape::Rectangle => Ok(object.size),
            ObjectShape::Point => Ok([Pixels::ZERO; 2]),
            ObjectShape::Polyline => Err("polygons and lines are left out"),
        };
        let Ok(size) = size.map_err(|reason| self.leave_out(offset, reason)) else { return Ok(()) };
        let degrees: I16F16 = (object.degrees_clockwise % 360).to_num();
        let mut outline = Outline {
            position: [0, 1].map(|axis| object.position[axis] + shift[axis]),
            size,
            anchor: Anchor::TOP_LEFT,
            clockwise: Angle::from_fixed_degrees(degrees),
        };
        let mut turn = Turn { clockwise: outline.clockwise, ..Turn::default() };
        if let Some(tile) = tile {
            turn.flips = tile.flips;
            outline.anchor = tile.tileset.anchor;
            if outline.size == [Pixels::ZERO; 2] {
                outline.size = tile.tileset.tile_size.map(Pixels::from_num);
            }
        }

        let mut description = tile.as_ref().map(describe).unwrap_or_default();
        description.add(labels);
        let meaning = self.meaning(&description, turn);
        let Some(meaning) = meaning.or_else(|| Some(self.nameless(tile.as_ref()?, offset))) else {
            self.leave_out(offset, "objects with no class, name or properties are left out");
            return Ok(());
        };

        let is_single = meaning.thing.is_some() || meaning.start.is_some() || meaning.is_doubtful;
        let stamp = self.index(meaning, offset)?;
        if is_single {
            return self.put(outline.middle_spot(self.map.tile_size), stamp, offset, offset);
        }
        let [across, down] = outline
            .reach(self.map.tile_size)
            .map(|span| u64::from(span.start().abs_diff(*span.end())) + 1);
        self.covered += across * down;
        if self.covered > MAX_TILES as u64 {
            let cause = format!("the objects can cover at most {MAX_TILES} tiles in all");
            return Err(self.document.error(offset, cause));
        }
        // It may overhang the map's edge, so long as its middle does not.
        let middle = outline.middle_spot(self.map.tile_size);
        for spot in outline.spots(self.map.tile_size) {
            if spot == middle || self.canvas.has_room_for(spot) {
                self.put(spot, stamp, offset, offset)?;
            }
        }
        Ok(())
    }

    fn meaning(&mut self, description: &Description, turn: Turn) -> Option<Meaning> {
        if self.remarks.is_full() || self.faults_met > MAX_FAULTS_MET {
            return Some(Meaning { is_doubtful: true, ..Meaning::default() });
        }
        let (meaning, faults) = description.meaning(turn, self.game)?;
        self.faults_met += faults.len();
        for fault in faults.into_iter().filter(|fault| self.said.insert(fault.to_string())) {
            self.remarks.fault(fault);
        }
        Some(meaning)
    }

    /// Reports a tile of which nothing is said, and gives floor.
    fn nameless(&mut self, TileRef { tileset, id, .. }: &TileRef, offset: usize) -> Meaning {
        let name = tileset.name.as_ref().map_or("", |name| &name.text);
        let cure = "in Tiled, edit the tileset, select a tile and type its Class, such as `wall brick`, `floor floor_planks` or `barrel`";
        let cause = match !tileset.tiles.is_empty() {
            true => format!("tile {id} of the tileset `{name}` has no class; {cure}"),
            false => format!(
                "no tile of the tileset `{name}` has a class, and only that tells a wall from a floor; {cure}"
            ),
        };
        self.fault(cause.clone(), offset, cause);
        Meaning { is_doubtful: true, ..Meaning::default() }
    }

    fn index(&mut self, meaning: Meaning, offset: usize) -> Result<usize, Error> {
        if let Some(warning) = meaning.hint.as_ref().and_then(|hint| Text::Hint.cut(hint)) {
            self.warn(offset, &warning);
        }
        self.canvas.index(meaning).map_err(|cause| self.document.error(offset, cause))
    }

    /// Only the first cell that is refused is reported of the layer or object at `owner`.
    fn put(&mut self, spot: Spot, stamp: usize, offset: usize, owner: usize) -> Result<(), Error> {
        let at_tile = |cause: &str| format!("{cause} (at tile {}, {})", spot[0], spot[1]);
        let cause = match self.canvas.put(spot, stamp, offset) {
            Ok(()) => return Ok(()),
            Err(Refusal::Limit(cause)) => return Err(self.document.error(offset, at_tile(&cause))),
            Err(Refusal::Outside) => "this is outside the map",
            Err(Refusal::Taken) => "a cell has room for only one thing",
        };
        self.fault(format!("{owner} {cause}"), offset, at_tile(cause));
        Ok(())
    }
}

fn describe(tile: &TileRef) -> Description<'_> {
    let mut description = Description::default();
    if let Some(labels) = tile.tileset.tiles.get(&tile.id) {
        description.add(labels);
    }
    description
}
