//! Maps from the Tiled editor. Classes and properties are the words of a `.lvl` file's legend.
//!
//! ```text
//! .tmx .tsx .tx ─▶ xml ─▶ reader ─▶ model ─▶ layers ─▶ canvas ─▶ lvl::Level
//! ```
//!
//! Each file is parsed once. The reader validates it, and keeps the position of all that an error may
//! point at. The layers are then painted on a canvas of cells, from the lowest up.

mod canvas;
mod data;
mod layers;
mod model;
mod outline;
mod quotes;
mod reader;
mod stamp;
#[cfg(feature = "cli")]
pub(crate) mod tileset;
mod xml;

use std::path::Path;
use std::rc::Rc;

use self::layers::Painter;
use super::lvl::{Document, Level, Settings};
use crate::import::assets::Game;
use crate::import::diagnostics::Remarks;
use crate::import::error::Error;
use crate::import::files::Folder;

/// Reads the text of the map at `path`. Each fault that leaves a level goes in `remarks`.
pub(crate) fn parse(
    path: &Path,
    text: &str,
    folder: &Folder,
    game: &Game,
    remarks: &mut Remarks,
) -> Result<Level, Error> {
    let document = Rc::new(Document::new(&path.display().to_string(), text));
    let map = reader::read_map(path, &document, folder, remarks)?;

    let mut settings = Settings::default();
    for (key, quote) in &map.properties {
        let set = settings.set(key, &quote.text, game);
        remarks.keep(set.map_err(|fault| quote.error(fault)));
        if let Some(warning) = Settings::text_of(key).and_then(|kind| kind.cut(&quote.text)) {
            remarks.warn_of(&quote.error((&quote.text, warning)));
        }
    }
    let canvas = Painter::paint(&map, &document, game, remarks)?;
    drop(map);
    canvas.into_level(Rc::unwrap_or_clone(document), settings, game, remarks)
}
