//! Reads where a tileset's pictures are, and which of its tiles it marks as solid. Only a plain map
//! uses either, so nothing here is at fault: what is amiss gets its default.

use std::rc::Rc;

use super::File;
use crate::import::files::folded;
use crate::import::formats::tiled::element::Element;
use crate::import::formats::tiled::model::{ImageFile, SOLID_KEYS, Sheet, TileImage};

impl File<'_> {
    fn image_file(&self, of: &Element) -> Option<Rc<ImageFile>> {
        let image = of.each("image").next()?;
        let colour = |digits: &str| u32::from_str_radix(digits.trim_start_matches('#'), 16).ok();
        let clear = image.get("trans").and_then(colour).map(u32::to_be_bytes);
        Some(Rc::new(ImageFile {
            folder: self.folder.into(),
            reference: self.text(image, "source")?,
            clear_colour: clear.map(|[_, rgb @ ..]| rgb),
        }))
    }

    pub(super) fn sheet(&self, tileset: &Element) -> Option<Sheet> {
        Some(Sheet {
            file: self.image_file(tileset)?,
            margin: tileset.whole("margin").unwrap_or(0),
            spacing: tileset.whole("spacing").unwrap_or(0),
            columns: tileset.whole("columns").ok(),
            tile_count: tileset.whole("tilecount").ok(),
        })
    }

    /// That of a tile in a collection of images.
    pub(super) fn tile_image(&self, tile: &Element) -> Option<TileImage> {
        Some(TileImage {
            file: self.image_file(tile)?,
            corner: ["x", "y"].map(|name| tile.whole(name).unwrap_or(0)),
            size: ["width", "height"].map(|name| tile.whole(name).unwrap_or(u16::MAX)),
        })
    }
}

/// Whether a tile has a shape in Tiled's collision editor, or a ticked property such as `collides`.
pub(super) fn is_solid(tile: &Element) -> bool {
    let mut properties = tile.each("properties").flat_map(|list| list.each("property"));
    tile.each("objectgroup").any(|shapes| shapes.each("object").next().is_some())
        || properties.any(|property| {
            property.get("value").is_some_and(|it| it == "1" || it.eq_ignore_ascii_case("true"))
                && property.get("name").is_some_and(|it| SOLID_KEYS.contains(&&*folded(it)))
        })
}
