//! Lays the tiles and objects of each layer on the canvas, from the lowest layer up.

use std::collections::{BTreeMap, HashMap, HashSet};

use fixed::types::I16F16;
use tiled::{
    Layer, LayerType, Map, Object, ObjectAlignment, ObjectShape, TileId, TileLayer, Tileset,
};

use super::canvas::{Canvas, Refusal};
use super::outline::{Outline, Pixels, Spot, spot};
use super::screen::{Block, MAX_TILES, Screened, Sheet};
use super::stamp::{Description, Turn};
use crate::import::assets::Game;
use crate::import::diagnostics::Remarks;
use crate::import::error::Error;
use crate::import::formats::lvl::{CLAUSES, Document, Meaning};
use crate::import::formats::truncation::Text;
use crate::math::Angle;

/// Each takes time to find a suggestion for, even if it has been said before.
const MAX_FAULTS_MET: usize = 5000;

pub(super) struct Painter<'a> {
    screened: &'a Screened,
    document: &'a Document,
    game: &'a Game,
    remarks: &'a mut Remarks,
    /// Pixels across and down a cell.
    tile: [u32; 2],
    canvas: Canvas,
    /// The index of the meaning of each tile, by the index of its tileset.
    stamps: HashMap<(usize, TileId, Turn), usize>,
    /// Whether any tile of a tileset is described, by the number of its name.
    has_classes: HashMap<String, bool>,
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
        map: &Map,
        screened: &'a Screened,
        document: &'a Document,
        game: &'a Game,
        remarks: &'a mut Remarks,
    ) -> Result<Canvas, Error> {
        let mut painter = Self {
            screened,
            document,
            game,
            remarks,
            tile: [map.tile_width, map.tile_height],
            canvas: Canvas::new((!map.infinite()).then_some([map.width, map.height])),
            stamps: HashMap::new(),
            has_classes: HashMap::new(),
            said: HashSet::new(),
            left_out: BTreeMap::new(),
            faults_met: 0,
            covered: 0,
        };
        map.layers().try_for_each(|layer| painter.layer(layer, [Pixels::ZERO; 2]))?;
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

    fn layer(&mut self, layer: Layer, [x, y]: [Pixels; 2]) -> Result<(), Error> {
        let sheet = &self.screened.sheets[layer.id() as usize];
        let shift = [x + Pixels::from_num(layer.offset_x), y + Pixels::from_num(layer.offset_y)];
        match layer.layer_type() {
            _ if !layer.visible => {
                let warning = format!("hidden layers are left out{}", sheet.label);
                self.remarks.warn_of(&self.document.error(sheet.offset, warning));
            }
            LayerType::Tiles(tiles) => self.tiles(&tiles, sheet, shift)?,
            LayerType::Objects(all) => all.objects().try_for_each(|it| self.object(it, shift))?,
            LayerType::Group(all) => all.layers().try_for_each(|it| self.layer(it, shift))?,
            LayerType::Image(_) => {}
        }
        Ok(())
    }

    fn tiles(&mut self, layer: &TileLayer, sheet: &Sheet, shift: [Pixels; 2]) -> Result<(), Error> {
        // A tile is in the cell that its middle is in.
        let middle = [0, 1].map(|axis| shift[axis] + Pixels::from_num(self.tile[axis]) / 2);
        let [right, down] = spot(middle, self.tile);
        for ([x, y], is_there, offset) in sheet.blocks.iter().flat_map(Block::tiles) {
            let spot = [x + right, y + down];
            let Some(tile) = layer.get_tile(x, y) else {
                self.canvas.skip(spot, offset);
                if is_there {
                    let cause = "this tile is in none of the map's tilesets";
                    self.fault(cause.into(), offset, cause);
                }
                continue;
            };
            let turn = Turn { flips: [tile.flip_d, tile.flip_h, tile.flip_v], ..Turn::default() };
            let key = (tile.tileset_index(), tile.id(), turn);
            let stamp = match self.stamps.get(&key) {
                Some(&stamp) => stamp,
                None => {
                    let which = (tile.get_tileset(), tile.id());
                    let meaning = self.meaning(&self.describe(which), turn);
                    let meaning = meaning.unwrap_or_else(|| self.nameless(which, offset));
                    let stamp = self.index(meaning, offset)?;
                    *self.stamps.entry(key).or_insert(stamp)
                }
            };
            self.put(spot, stamp, offset, sheet.offset)?;
        }
        Ok(())
    }

    fn object(&mut self, object: Object, shift: [Pixels; 2]) -> Result<(), Error> {
        let (offset, quotes) = (object.id() as usize, &self.screened.quotes);
        let has_meaning = quotes.get(&object.user_type).is_some() || !object.properties.is_empty();
        let size = match object.shape {
            // It is a mapper's note.
            ObjectShape::Text { .. } if !has_meaning => return Ok(()),
            ObjectShape::Text { .. } => {
                Err("text objects are only notes, whatever their class or properties")
            }
            _ if !object.visible => Err("hidden objects are left out"),
            ObjectShape::Rect { width, height } => Ok([width, height]),
            ObjectShape::Point(..) => Ok([0.0; 2]),
            _ => Err("polygons and lines are left out"),
        };
        let Ok(size) = size.map_err(|reason| self.leave_out(offset, reason)) else { return Ok(()) };
        let degrees: I16F16 = (Pixels::from_num(object.rotation) % 360).to_num();
        let mut outline = Outline {
            anchor: [Pixels::from_num(object.x) + shift[0], Pixels::from_num(object.y) + shift[1]],
            size: size.map(Pixels::from_num),
            alignment: ObjectAlignment::TopLeft,
            clockwise: Angle::from_fixed_degrees(degrees),
        };
        let mut turn = Turn { clockwise: outline.clockwise, ..Turn::default() };
        let tile = object.get_tile();
        let which = tile.as_ref().map(|tile| (tile.get_tileset(), tile.id()));
        if let Some(tile) = &tile {
            let tileset = tile.get_tileset();
            turn.flips = [tile.flip_d, tile.flip_h, tile.flip_v];
            outline.alignment = tileset.object_alignment;
            if outline.size == [Pixels::ZERO; 2] {
                outline.size = [tileset.tile_width, tileset.tile_height].map(Pixels::from_num);
            }
        }

        let mut description = which.map(|which| self.describe(which)).unwrap_or_default();
        description.class = quotes.get(&object.user_type).or(description.class);
        description.names.splice(..0, quotes.get(&object.name));
        description.properties.extend(quotes.properties(&object.properties, &CLAUSES));
        let meaning = self.meaning(&description, turn);
        let Some(meaning) = meaning.or_else(|| Some(self.nameless(which?, offset))) else {
            self.leave_out(offset, "objects with no class, name or properties are left out");
            return Ok(());
        };

        let is_single = meaning.thing.is_some() || meaning.start.is_some() || meaning.is_doubtful;
        let stamp = self.index(meaning, offset)?;
        if is_single {
            return self.put(outline.middle_spot(self.tile), stamp, offset, offset);
        }
        let [across, down] =
            outline.reach(self.tile).map(|span| u64::from(span.start().abs_diff(*span.end())) + 1);
        self.covered += across * down;
        if self.covered > MAX_TILES as u64 {
            let cause = format!("the objects can cover at most {MAX_TILES} tiles in all");
            return Err(self.document.error(offset, cause));
        }
        // It may overhang the map's edge, so long as its middle does not.
        let middle = outline.middle_spot(self.tile);
        for spot in outline.spots(self.tile) {
            if spot == middle || self.canvas.has_room_for(spot) {
                self.put(spot, stamp, offset, offset)?;
            }
        }
        Ok(())
    }

    fn describe(&self, (tileset, id): (&Tileset, TileId)) -> Description<'a> {
        let (quotes, Some(tile)) = (&self.screened.quotes, tileset.get_tile(id)) else {
            return Description::default();
        };
        let image = tile.image.as_ref().and_then(|image| quotes.get(image.source.to_str()?));
        Description {
            class: quotes.get(&tile.user_type),
            names: Vec::from_iter(image),
            properties: quotes.properties(&tile.properties, &CLAUSES),
        }
    }

    fn meaning(&mut self, description: &Description<'a>, turn: Turn) -> Option<Meaning> {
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
    fn nameless(&mut self, (tileset, id): (&Tileset, TileId), offset: usize) -> Meaning {
        let name = self.screened.quotes.get(&tileset.name).map_or("", |name| &name.text);
        let cure = "in Tiled, edit the tileset, select a tile and type its Class, such as `wall brick`, `floor floor_planks` or `barrel`";
        let is_described = |(id, _)| !self.describe((tileset, id)).is_empty();
        let has_classes = self.has_classes.get(&tileset.name).copied();
        let has_classes = has_classes.unwrap_or_else(|| tileset.tiles().any(is_described));
        self.has_classes.insert(tileset.name.clone(), has_classes);
        let cause = match has_classes {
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
