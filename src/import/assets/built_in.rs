//! The built-in game's files: `assets/`, embedded in the program.

use include_dir::{Dir, include_dir};

use crate::import::files;

pub(super) static BUILT_IN: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets");

pub(crate) const MANIFEST: &str = "game.toml";
pub(crate) const RULES: &str = "rules.toml";

/// A file of the built-in game.
pub fn built_in_file(path: &str) -> Option<&'static [u8]> {
    BUILT_IN.get_file(path).map(|file| file.contents())
}

/// The paths of the built-in game's files in one of its folders.
pub(crate) fn built_in_files<'a>(folder: &str) -> impl Iterator<Item = &'a str> + use<'a> {
    let files = BUILT_IN.get_dir(folder).into_iter().flat_map(Dir::files);
    files.filter_map(|file| file.path().to_str())
}

pub(crate) fn built_in_text(path: &str) -> String {
    files::decode_text(built_in_file(path).unwrap_or_default())
}

/// The demos of the built-in levels, in their order.
pub(crate) fn demos() -> impl Iterator<Item = &'static [u8]> {
    (1..).map_while(|number| built_in_file(&format!("demos/{number}.demo")))
}
