//! Maps from the Tiled editor. Classes and properties are the words of a `.lvl` file's legend.
//!
//! ```text
//! .tmx .tsx .tx ─▶ xml ─▶ reader ─▶ model ─▶ layers ─▶ cell_grid ─▶ lvl::GridLevel
//! ```
//!
//! Each file is parsed once. The reader validates it, and keeps the position of all that an error
//! may point at. The layers are then painted on a grid of cells, from the lowest up.

mod cell_grid;
mod data;
mod description;
mod layers;
mod model;
mod outline;
mod reader;
mod spanned_text;
#[cfg(feature = "cli")]
pub(crate) mod tileset;
mod xml;

use std::path::Path;
use std::rc::Rc;

use self::layers::Painter;
use super::lvl::{GridLevel, GridSettings, SourceText};
use crate::import::assets::GameAssets;
use crate::import::diagnostics::Diagnostics;
use crate::import::error::Error;
use crate::import::files::Folder;

/// Reads the text of the map at `path`. Each fault that leaves a level goes in `diagnostics`.
pub(crate) fn parse(
    path: &Path,
    text: &str,
    folder: &Folder,
    game: &GameAssets,
    diagnostics: &mut Diagnostics,
) -> Result<GridLevel, Error> {
    let document = Rc::new(SourceText::new(&path.display().to_string(), text));
    let map = reader::read_map(path, &document, folder, diagnostics)?;

    let mut settings = GridSettings::default();
    for (key, spanned) in &map.properties {
        let set = settings.set(key, &spanned.text, game);
        diagnostics.keep(set.map_err(|fault| spanned.error(fault)));
        if let Some(warning) = GridSettings::text_of(key).and_then(|kind| kind.cut(&spanned.text)) {
            diagnostics.warn_at(&spanned.error((&spanned.text, warning)));
        }
    }
    let grid = Painter::paint(&map, &document, game, diagnostics)?;
    drop(map);
    grid.into_level(Rc::unwrap_or_clone(document), settings, game, diagnostics)
}
