//! A Tiled map with its tilesets and templates resolved. It has only what gives a level its meaning.
//! Lengths are in pixels, and an `offset` is in bytes from the start of the map's text.

use std::collections::HashMap;
use std::rc::Rc;

use super::outline::{Anchor, Pixels};
use super::spanned_text::SpannedText;

/// Custom properties, in the order of the keys that are allowed.
pub(super) type Properties = Vec<(&'static str, Rc<SpannedText>)>;

pub(super) struct TiledMap {
    /// Columns and rows. An infinite map has none.
    pub size: Option<[u32; 2]>,
    pub tile_size: [u32; 2],
    pub properties: Properties,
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
    /// The end of a message about it, which gives its name if it has one.
    pub label: String,
    pub is_visible: bool,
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
