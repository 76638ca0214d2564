//! Screens layers, with their tiles and their objects.

use tiled::ChunkData;

use super::attributes::{reals, visibility};
use super::{Copied, File, Screen, sides};
use crate::import::formats::lvl::Fault;
use crate::import::formats::tiled::data;
use crate::import::formats::tiled::xml::{Element, unescaped};
use crate::pack::records::MAX_SIDE;

/// In all layers together.
pub(crate) const MAX_TILES: usize = 32 * MAX_SIDE * MAX_SIDE;
const MAX_LAYERS: usize = 1000;
/// In tiles, from the origin of an infinite map.
const MAX_DISTANCE: u32 = 1_000_000;
/// It turns a hexagon, and Tiled may leave it set in a map that has none.
const HEXAGONAL_FLAG: u32 = 1 << 28;

/// Where a layer is in the map's text.
pub(crate) struct Sheet {
    pub offset: usize,
    /// The end of a message about it, which gives its name if it has one.
    pub label: String,
    pub blocks: Vec<Block>,
}

/// A chunk, or all of a layer that has no chunks.
pub(crate) struct Block {
    corner: [i32; 2],
    width: usize,
    /// Whether each tile is there, and its offset in the text.
    tiles: Vec<(bool, u32)>,
}

impl Block {
    /// The column and row of each tile, whether it is there, and its offset in the text.
    pub fn tiles(&self) -> impl Iterator<Item = ([i32; 2], bool, usize)> {
        self.tiles.iter().enumerate().map(|(index, &(is_there, offset))| {
            let [left, top] = self.corner;
            let (column, row) = ((index % self.width) as i32, (index / self.width) as i32);
            ([left + column, top + row], is_there, offset as usize)
        })
    }
}

fn label(layer: &Element) -> String {
    let name = layer.get("name").and_then(|name| unescaped(name).ok());
    name.map(|name| format!(": `{name}`")).unwrap_or_default()
}

impl Screen<'_> {
    pub(super) fn layers<'t>(
        &mut self,
        file: &File,
        parent: &Element<'t>,
        is_infinite: bool,
    ) -> Copied<'t> {
        let mut copy = String::new();
        for image in parent.each("imagelayer") {
            self.warn(file, image.name, format!("image layers are left out{}", label(image)));
        }
        let is_layer = |child: &&Element| matches!(child.name, "layer" | "objectgroup" | "group");
        for layer in parent.children.iter().filter(is_layer) {
            let (id, kind) = (self.done.sheets.len(), layer.name);
            if id == MAX_LAYERS {
                return Err((kind, format!("a map can have at most {MAX_LAYERS} layers")).into());
            }
            let offset = file.document.offset_of(kind);
            self.done.sheets.push(Sheet { offset, label: label(layer), blocks: Vec::new() });
            if let Some(class) = layer.get("class").filter(|class| !class.is_empty()) {
                self.warn(
                    file,
                    class,
                    "a layer's class is not used; give it to its tiles or objects",
                );
            }
            self.properties(file, layer, &[])?;
            let offsets = reals(layer, &["offsetx", "offsety"])?;
            copy += &format!(r#"<{kind} id="{id}"{offsets}{}"#, visibility(layer));
            match kind {
                "layer" => copy += &self.tile_layer(file, layer, is_infinite)?,
                "group" => copy += &format!(">{}", self.layers(file, layer, is_infinite)?),
                _ => {
                    copy.push('>');
                    for object in layer.each("object") {
                        copy += &self.object(file, object)?;
                    }
                }
            }
            copy += &format!("</{kind}>");
        }
        Ok(copy)
    }

    /// The rest of its opening tag, and its data.
    fn tile_layer<'t>(
        &mut self,
        file: &File,
        layer: &Element<'t>,
        is_infinite: bool,
    ) -> Result<String, Fault<'t>> {
        let data = layer.each("data").next().ok_or((layer.name, "it has no `data`".into()))?;
        if !is_infinite {
            let (sides, size) = (sides(layer)?, [layer.whole("width")?, layer.whole("height")?]);
            let tiles = self.block(file, [data, data], [0, 0], size)?;
            return Ok(format!(r#"{sides}><data encoding="csv">{tiles}</data>"#));
        } else if let Some(text) = data.text.or(data.each("tile").next().map(|tile| tile.name)) {
            return Err((text, "the tiles of an infinite map must be in chunks".into()));
        }
        let mut copy = String::from(r#" width="1" height="1"><data encoding="csv">"#);
        for chunk in data.each("chunk") {
            let [x, y]: [i32; 2] = [chunk.whole("x")?, chunk.whole("y")?];
            let [width, height] = [chunk.whole("width")?, chunk.whole("height")?];
            if x.unsigned_abs().max(y.unsigned_abs()) > MAX_DISTANCE {
                let cause = format!("a chunk can be at most {MAX_DISTANCE} tiles from the origin");
                return Err((chunk.name, cause));
            }
            let tiles = self.block(file, [data, chunk], [x, y], [width, height])?;
            if !tiles.is_empty() {
                copy += &format!(
                    r#"<chunk x="{x}" y="{y}" width="{width}" height="{height}">{tiles}</chunk>"#
                );
            }
        }
        Ok(copy + "</data>")
    }

    /// Adds a block to the latest sheet, and gives its tiles as CSV.
    fn block<'t>(
        &mut self,
        file: &File,
        [data, block]: [&Element<'t>; 2],
        corner: [i32; 2],
        size: [u32; 2],
    ) -> Result<String, Fault<'t>> {
        // The crate keeps whole chunks of its own size, however little of one is used.
        let [across, down] = [0, 1].map(|axis| {
            let skipped = corner[axis].rem_euclid(ChunkData::WIDTH as i32) as u64;
            (skipped + u64::from(size[axis])).max(1).next_multiple_of(ChunkData::WIDTH.into())
        });
        let total = across.saturating_mul(down).saturating_add(self.tiles as u64);
        if total > MAX_TILES as u64 {
            return Err((block.name, format!("the layers can have at most {MAX_TILES} tiles")));
        }
        self.tiles = total as usize;
        let [width, height] = size.map(|side| side as usize);
        let (mut copy, mut tiles) = (String::new(), Vec::new());
        for (number, part) in data::entries(data, block, width * height)? {
            let number = number & !HEXAGONAL_FLAG;
            copy.extend([&number.to_string(), ","]);
            // The four highest bits are flags.
            tiles.push((number << 4 != 0, file.document.offset_of(part) as u32));
        }
        copy.pop();
        if let Some(sheet) = self.done.sheets.last_mut() {
            sheet.blocks.push(Block { corner, width, tiles });
        }
        Ok(copy)
    }

    pub(super) fn object<'t>(&mut self, file: &File, object: &Element<'t>) -> Copied<'t> {
        let (class, properties) = self.description(file, object)?;
        let mut copy = format!(
            r#"<object id="{}"{class}{}{}{}"#,
            file.document.offset_of(object.name),
            self.quoted(file, "name", object.get("name"))?,
            reals(object, &["x", "y", "width", "height", "rotation"])?,
            visibility(object),
        );
        if object.get("gid").is_some() {
            copy += &format!(r#" gid="{}""#, object.whole::<u32>("gid")? & !HEXAGONAL_FLAG);
        }
        if let Some(template) = object.get("template") {
            copy += &format!(r#" template="{}""#, self.follow(file, template, "template")?);
        }
        // An ellipse counts as the rectangle around it.
        let shape = object.children.iter().find_map(|child| match child.name {
            "point" => Some("<point/>"),
            "text" => Some("<text/>"),
            "polygon" | "polyline" => Some(r#"<polyline points="0,0"/>"#),
            _ => None,
        });
        Ok(format!("{copy}>{properties}{}</object>", shape.unwrap_or_default()))
    }
}
