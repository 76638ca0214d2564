//! A Tiled map with its tilesets and templates resolved. It has only what gives a level its meaning.
//! Lengths are in pixels, and an `offset` is in bytes from the start of the map's text.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::num::NonZeroU32;
use std::path::PathBuf;
use std::rc::Rc;

use fixed::types::I16F16;

use super::outline::{Anchor, Outline, Pixels, TileCoords, cell_at};
use super::spanned_text::SpannedText;
use crate::math::Angle;

/// The names that other engines give to the property which makes a tile solid.
pub(super) const SOLID_KEYS: [&str; 8] =
    ["collides", "collide", "collision", "collidable", "solid", "blocked", "blocking", "obstacle"];

/// Custom properties, in the order of the keys that are allowed.
pub(super) type Properties = Vec<(&'static str, Rc<SpannedText>)>;

pub(super) struct TiledMap {
    /// Columns and rows. An infinite map has none.
    pub size: Option<[u32; 2]>,
    pub tile_size: [u32; 2],
    pub properties: Properties,
    /// The names of other properties, of any part of it.
    pub unknown_keys: BTreeSet<String>,
    pub tilesets: Tilesets,
    pub layers: Vec<Layer>,
}

/// Each tileset with its first global tile id (GID), in ascending order.
pub(super) struct Tilesets(pub Vec<(u32, Rc<Tileset>)>);

pub(super) struct Tileset {
    pub name: Option<Rc<SpannedText>>,
    pub tile_size: [u32; 2],
    /// The anchor of objects that show one of its tiles.
    pub anchor: Anchor,
    /// Only the tiles that have a class, an image or a property, by their local ids.
    pub tiles: HashMap<u32, Labels>,
    pub sheet: Option<Sheet>,
    /// Those of a collection of images, by the same ids.
    pub images: HashMap<u32, TileImage>,
    /// The ids of the tiles that have a collision shape, or one of the [`SOLID_KEYS`].
    pub solid: HashSet<u32>,
}

pub(super) struct ImageFile {
    /// That of the file which has the reference.
    pub folder: PathBuf,
    pub reference: String,
    /// Red, green and blue of the pixels that count as transparent.
    pub clear_colour: Option<[u8; 3]>,
}

/// One image with all of a tileset's tiles, in reading order.
pub(super) struct Sheet {
    pub file: Rc<ImageFile>,
    /// Around them all, and between each two.
    pub margin: u16,
    pub spacing: u16,
    /// Old files leave these to the image's size.
    pub columns: Option<NonZeroU32>,
    pub tile_count: Option<u32>,
}

/// The part of an image that is one tile. It ends at the image's edges.
pub(super) struct TileImage {
    pub file: Rc<ImageFile>,
    pub corner: [u16; 2],
    pub size: [u16; 2],
}

/// What a mapper says about a tile or an object.
#[derive(Default)]
pub(super) struct Labels {
    pub class: Option<Rc<SpannedText>>,
    /// An object's name, or the stem of a tile's image file.
    pub name: Option<Rc<SpannedText>>,
    pub properties: Properties,
}

/// A GID, resolved.
#[derive(Clone)]
pub(super) struct TileRef {
    pub tileset: Rc<Tileset>,
    pub id: u32,
    /// In the order that Tiled applies them: diagonal, horizontal, vertical.
    pub flips: [bool; 3],
}

pub(super) struct Layer {
    pub offset: usize,
    /// Either may be empty.
    pub name: String,
    pub class: String,
    pub is_visible: bool,
    pub is_translucent: bool,
    pub shift: [Pixels; 2],
    pub contents: LayerContents,
}

pub(super) enum LayerContents {
    Tiles(Vec<Chunk>),
    Objects(Vec<Object>),
    Group(Vec<Layer>),
}

/// A chunk of an infinite map's layer, or the whole of a finite map's.
pub(super) struct Chunk {
    pub corner: [i32; 2],
    pub width: usize,
    /// Each tile's GID and offset, row by row.
    pub tiles: Vec<(u32, u32)>,
}

pub(super) struct Object {
    pub offset: usize,
    pub labels: Labels,
    pub shape: ObjectShape,
    pub position: [Pixels; 2],
    pub size: [Pixels; 2],
    pub degrees_clockwise: Pixels,
    pub is_visible: bool,
    pub tile: Option<TileRef>,
}

#[derive(Clone, Copy)]
pub(super) enum ObjectShape {
    /// An ellipse counts as the rectangle around it.
    Rectangle,
    Point,
    Text,
    Polyline,
}

/// A GID without its four highest bits, which are flags. Zero is no tile.
pub(super) fn without_flags(gid: u32) -> u32 {
    gid & (u32::MAX >> 4)
}

/// The end of a message about a layer, which gives its name if it has one.
pub(super) fn label(name: &str) -> String {
    if name.is_empty() { String::new() } else { format!(": `{name}`") }
}

impl TiledMap {
    /// The cells by which a layer's `shift` moves its tiles. Each is in the cell of its middle.
    pub fn cells_of_shift(&self, shift: [Pixels; 2]) -> TileCoords {
        let middle = [0, 1].map(|axis| shift[axis] + Pixels::from_num(self.tile_size[axis]) / 2);
        cell_at(middle, self.tile_size)
    }
}

impl TileRef {
    pub fn labels(&self) -> Option<&Labels> {
        self.tileset.tiles.get(&self.id)
    }
}

impl Object {
    /// Where it is, in a layer with this `shift`.
    pub fn outline(&self, shift: [Pixels; 2]) -> Outline {
        let degrees: I16F16 = (self.degrees_clockwise % 360).to_num();
        let is_point = matches!(self.shape, ObjectShape::Point);
        let mut outline = Outline {
            position: [0, 1].map(|axis| self.position[axis] + shift[axis]),
            size: if is_point { [Pixels::ZERO; 2] } else { self.size },
            anchor: Anchor::TOP_LEFT,
            clockwise: Angle::from_fixed_degrees(degrees),
        };
        if let Some(tile) = &self.tile {
            outline.anchor = tile.tileset.anchor;
            if outline.size == [Pixels::ZERO; 2] {
                outline.size = tile.tileset.tile_size.map(Pixels::from_num);
            }
        }
        outline
    }
}

impl Tilesets {
    pub fn resolve(&self, gid: u32) -> Option<TileRef> {
        let number = Some(without_flags(gid)).filter(|&number| number != 0)?;
        let (first, tileset) = self.0.iter().rfind(|(first, _)| *first <= number)?;
        // Bit 28 rotates a hexagon. Tiled may leave it set in a map that has none.
        let flips = [29, 31, 30].map(|bit| gid >> bit & 1 == 1);
        Some(TileRef { tileset: tileset.clone(), id: number - first, flips })
    }
}

impl Labels {
    pub fn is_empty(&self) -> bool {
        self.class.is_none() && self.name.is_none() && self.properties.is_empty()
    }
}

impl Chunk {
    /// The column and row of each tile, its GID and its offset.
    pub fn tiles(&self) -> impl Iterator<Item = ([i32; 2], u32, usize)> {
        self.tiles.iter().enumerate().map(|(index, &(gid, offset))| {
            let [left, top] = self.corner;
            let column = left + (index % self.width) as i32;
            let row = top + (index / self.width) as i32;
            ([column, row], gid, offset as usize)
        })
    }
}
