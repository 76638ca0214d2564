//! Maps from the Tiled editor. Classes and properties are the words of a `.lvl` file's legend.
//!
//! ```text
//! .tmx .tsx .tx ─▶ screen ─▶ the `tiled` crate ─▶ layers ─▶ canvas ─▶ lvl::Level
//!                  limits,    tilesets, flips,    a stamp for    cells
//!                  places     templates, chunks   each tile or object
//! ```
//!
//! The crate trusts its input and keeps no places, so it sees only copies that have been screened.

mod canvas;
mod data;
mod layers;
mod outline;
mod quotes;
mod screen;
mod stamp;
#[cfg(feature = "cli")]
pub(crate) mod tileset;
mod xml;

use std::io::{self, Cursor};
use std::path::Path;
use std::rc::Rc;

use self::layers::Painter;
use self::screen::Screened;
use super::lvl::{Document, Level, SETTINGS, Settings};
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
    let screened = Screened::of_map(path, &document, folder, remarks)?;
    let copy = |name: &Path| {
        let copy = name.to_str().and_then(|name| screened.copies.get(name.parse::<usize>().ok()?));
        copy.map(Cursor::new).ok_or(io::Error::from(io::ErrorKind::NotFound))
    };
    let map = tiled::Loader::with_reader(copy)
        .load_tmx_map((screened.copies.len() - 1).to_string())
        .map_err(|cause| Error::in_file(path, cause))?;

    let mut settings = Settings::default();
    for (key, quote) in screened.quotes.properties(&map.properties, &SETTINGS) {
        let set = settings.set(key, &quote.text, game);
        remarks.keep(set.map_err(|fault| quote.error(fault)));
        if let Some(warning) = Settings::text_of(key).and_then(|kind| kind.cut(&quote.text)) {
            remarks.warn_of(&quote.error((&quote.text, warning)));
        }
    }
    let canvas = Painter::paint(&map, &screened, &document, game, remarks)?;
    drop(screened);
    canvas.into_level(Rc::unwrap_or_clone(document), settings, game, remarks)
}
