//! Maps from the Tiled editor. Classes and properties are the words of a `.lvl` file's legend.
//!
//! ```text
//! .tmx .tsx .tx ─▶ xml ──┬▶ element ─▶ reader ─▶ model ─┬▶ layers ─┬▶ cell_grid ─▶ lvl::GridLevel
//! .tmj .tsj .tj ─▶ json ─┘                              └▶ plain ──┘
//! ```
//!
//! Each file is parsed once. The reader validates it, and keeps the position of all that an error
//! may point at. The layers are then painted on a grid of cells, from the lowest up: by their
//! classes, or by the names of the layers if it is a [`plain`] map.

mod cell_grid;
mod data;
mod description;
mod element;
mod json;
mod layers;
mod model;
mod outline;
mod plain;
mod reader;
mod spanned_text;
mod syntax;
#[cfg(feature = "cli")]
pub(crate) mod tileset;
mod xml;

use std::path::Path;
use std::rc::Rc;

use self::layers::Painter;
use self::model::TiledMap;
pub(crate) use self::syntax::{JSON_KINDS, is_json_map};
use super::lvl::{GridLevel, GridSettings, SourceText};
use crate::import::assets::GameAssets;
use crate::import::diagnostics::Diagnostics;
use crate::import::error::Error;
use crate::import::files::Folder;

/// Reads the text of the map at `path`. Each fault that leaves a level goes in `diagnostics`. The
/// pictures of a plain map's tiles are added to `game`.
pub(crate) fn parse(
    path: &Path,
    text: &str,
    folder: &Folder,
    game: &mut GameAssets,
    diagnostics: &mut Diagnostics,
) -> Result<GridLevel, Error> {
    let document = Rc::new(SourceText::new(&path.display().to_string(), text));
    // What is said of properties and layers holds only for a map that has our classes.
    let mut of_reader = Diagnostics::default();
    let map = reader::read_map(path, &document, folder, &mut of_reader);
    let is_plain = map.as_ref().is_ok_and(|map| plain::is_plain(map, folder, game));
    if !is_plain {
        diagnostics.warnings.extend(of_reader.warnings);
        of_reader.faults.into_iter().for_each(|fault| diagnostics.fault(fault));
    }
    let map = map?;
    let (grid, settings) = if is_plain {
        plain::paint((&map, path), &document, folder, game, diagnostics)?
    } else {
        let settings = settings(&map, game, diagnostics);
        (Painter::paint(&map, &document, game, diagnostics)?, settings)
    };
    drop(map);
    let mut level = grid.into_level(Rc::unwrap_or_clone(document), settings, game, diagnostics)?;
    level.is_foreign = is_plain;
    Ok(level)
}

fn settings(map: &TiledMap, game: &GameAssets, diagnostics: &mut Diagnostics) -> GridSettings {
    let mut settings = GridSettings::default();
    for (key, spanned) in &map.properties {
        let set = settings.set(key, &spanned.text, game);
        diagnostics.keep(set.map_err(|fault| spanned.error(fault)));
        if let Some(warning) = GridSettings::text_of(key).and_then(|kind| kind.cut(&spanned.text)) {
            diagnostics.warn_at(&spanned.error((&spanned.text, warning)));
        }
    }
    settings
}
