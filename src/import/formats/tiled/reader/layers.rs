//! Reads and validates layers, with their tiles and their objects.

use super::attributes::{real, visibility};
use super::{File, MapReader, Read, size_in_tiles};
use crate::import::formats::lvl::{CLAUSES, TextFault};
use crate::import::formats::tiled::data;
use crate::import::formats::tiled::element::Element;
use crate::import::formats::tiled::model::{
    Chunk, Labels, Layer, LayerContents, Object, ObjectShape, Tilesets, label,
};
use crate::import::formats::tiled::outline::Pixels;
use crate::pack::records::MAX_SIDE;

/// In all layers together.
pub(crate) const MAX_TILES: usize = 32 * MAX_SIDE * MAX_SIDE;
const MAX_LAYERS: usize = 1000;
/// In tiles, from the origin of an infinite map.
const MAX_DISTANCE: u32 = 1_000_000;
/// Tiled's usual chunk. Tiles count towards the limit in whole chunks, which bounds their number too.
const CHUNK_SIDE: u32 = 16;

/// Fills in what an object leaves to its template.
fn inherit(own: Labels, template: &Labels) -> Labels {
    let property = |key: &&str| {
        own.properties.iter().chain(&template.properties).find(|(other, _)| other == key).cloned()
    };
    Labels {
        properties: CLAUSES.iter().filter_map(property).collect(),
        class: own.class.or(template.class.clone()),
        name: own.name.or(template.name.clone()),
    }
}

impl MapReader<'_> {
    pub(super) fn layers<'t>(
        &mut self,
        file: &File,
        parent: &Element<'t>,
        tilesets: &Tilesets,
        is_infinite: bool,
    ) -> Read<'t, Vec<Layer>> {
        for image in parent.each("imagelayer") {
            let label = label(&file.text(image, "name").unwrap_or_default());
            self.warn(file, image.place, format!("image layers are left out{label}"));
        }
        let mut layers = Vec::new();
        let is_layer = |child: &&Element| matches!(child.name, "layer" | "objectgroup" | "group");
        for layer in parent.children.iter().filter(is_layer) {
            self.used.layers += 1;
            if self.used.layers > MAX_LAYERS {
                let cause = format!("a map can have at most {MAX_LAYERS} layers");
                return Err((layer.place, cause).into());
            }
            if let Some(class) = layer.get("class") {
                let warning = "a layer's class is not used; give it to its tiles or objects";
                self.warn(file, class, warning);
            }
            self.properties(file, layer, &[])?;
            let shift =
                [real(layer, "offsetx", Pixels::ZERO)?, real(layer, "offsety", Pixels::ZERO)?];
            let contents = match layer.name {
                "layer" => LayerContents::Tiles(self.chunks(file, layer, is_infinite)?),
                "group" => LayerContents::Group(self.layers(file, layer, tilesets, is_infinite)?),
                _ => {
                    let objects = layer.each("object").map(|it| self.object(file, it, tilesets));
                    LayerContents::Objects(objects.collect::<Result<_, _>>()?)
                }
            };
            layers.push(Layer {
                offset: file.document.offset_of(layer.place),
                name: file.text(layer, "name").unwrap_or_default(),
                class: file.text(layer, "class").unwrap_or_default(),
                is_translucent: real(layer, "opacity", Pixels::ONE).is_ok_and(|it| it < 1),
                is_visible: visibility(layer).unwrap_or(true),
                shift,
                contents,
            });
        }
        Ok(layers)
    }

    fn chunks<'t>(
        &mut self,
        file: &File,
        layer: &Element<'t>,
        is_infinite: bool,
    ) -> Result<Vec<Chunk>, TextFault<'t>> {
        let data = layer.each("data").next().ok_or((layer.place, "it has no `data`".into()))?;
        if !is_infinite {
            return Ok(vec![self.chunk(file, [data, data], [0, 0], size_in_tiles(layer)?)?]);
        } else if let Some(text) = data.text.or(data.each("tile").next().map(|tile| tile.place)) {
            return Err((text, "the tiles of an infinite map must be in chunks".into()));
        }
        let read = |chunk: &Element<'t>| {
            let [x, y]: [i32; 2] = [chunk.whole("x")?, chunk.whole("y")?];
            let size = [chunk.whole("width")?, chunk.whole("height")?];
            if x.unsigned_abs().max(y.unsigned_abs()) > MAX_DISTANCE {
                let cause = format!("a chunk can be at most {MAX_DISTANCE} tiles from the origin");
                return Err((chunk.place, cause));
            }
            self.chunk(file, [data, chunk], [x, y], size)
        };
        data.each("chunk").map(read).collect()
    }

    fn chunk<'t>(
        &mut self,
        file: &File,
        [data, chunk]: [&Element<'t>; 2],
        corner: [i32; 2],
        size: [u32; 2],
    ) -> Result<Chunk, TextFault<'t>> {
        let [across, down] = [0, 1].map(|axis| {
            let skipped = corner[axis].rem_euclid(CHUNK_SIDE as i32) as u64;
            (skipped + u64::from(size[axis])).max(1).next_multiple_of(CHUNK_SIDE.into())
        });
        let total = across.saturating_mul(down).saturating_add(self.used.tiles as u64);
        if total > MAX_TILES as u64 {
            return Err((chunk.place, format!("the layers can have at most {MAX_TILES} tiles")));
        }
        self.used.tiles = total as usize;
        let [width, height] = size.map(|side| side as usize);
        let entries = data::entries(data, chunk, width * height)?.into_iter();
        let tiles = entries.map(|(gid, part)| (gid, file.document.offset_of(part) as u32));
        Ok(Chunk { corner, width, tiles: tiles.collect() })
    }

    /// An object takes all but its position from its template, unless it has its own.
    pub(super) fn object<'t>(
        &mut self,
        file: &File,
        object: &Element<'t>,
        tilesets: &Tilesets,
    ) -> Read<'t, Object> {
        let mut labels = self.labels(file, object, file.spanned(object.get("name"))?)?;
        let follow = |it| self.follow(file, it, "template", |it| &mut it.templates, Self::template);
        let template = object.get("template").map(follow).transpose()?;
        let template = template.as_deref();
        if let Some(template) = template {
            labels = inherit(labels, &template.labels);
        }
        let [width, height] = template.map(|it| it.size).unwrap_or_default();
        let degrees = template.map(|it| it.degrees_clockwise).unwrap_or_default();
        let shape = object.children.iter().find_map(|child| match child.name {
            "point" => Some(ObjectShape::Point),
            "text" => Some(ObjectShape::Text),
            "polygon" | "polyline" => Some(ObjectShape::Polyline),
            _ => None,
        });
        let gid = object.get("gid").map_or(Ok(0), |_| object.whole("gid"))?;
        Ok(Object {
            offset: file.document.offset_of(object.place),
            labels,
            shape: shape.or(template.map(|it| it.shape)).unwrap_or(ObjectShape::Rectangle),
            position: [real(object, "x", Pixels::ZERO)?, real(object, "y", Pixels::ZERO)?],
            size: [real(object, "width", width)?, real(object, "height", height)?],
            degrees_clockwise: real(object, "rotation", degrees)?,
            is_visible: visibility(object).unwrap_or(template.is_none_or(|it| it.is_visible)),
            tile: tilesets.resolve(gid).or_else(|| template?.tile.clone()),
        })
    }
}
