//! Sources, their check, and the node builder.

#[cfg(feature = "cli")]
pub use crate::import::album::write as album;
pub use crate::import::assembly::len_without_sound;
#[cfg(feature = "cli")]
pub use crate::import::assembly::{stripped, without_samples};
#[cfg(feature = "cli")]
pub use crate::import::game::built_in_file;
pub use crate::import::restoring::Likeness;
#[cfg(feature = "cli")]
pub use crate::import::tiled::tileset::tileset;
#[cfg(feature = "cli")]
pub use crate::import::wad::find_wad;

/// What `mode13 check` finds.
#[cfg(feature = "cli")]
pub mod check {
    pub use crate::import::check::{Checkup, MapReport, Problem, Severity, sector_at};
}

/// The node builder.
pub mod nodes {
    pub use crate::import::nodes::*;
}

/// A source from the text of a `.udmf` file. Errors call it `name`.
pub fn udmf_source(name: &str, text: &str) -> Result<crate::import::Source, crate::import::Error> {
    crate::import::Source::from_udmf_text(name, text)
}

/// The demos that come with a source.
pub fn demos(source: &crate::import::Source) -> Vec<&'static [u8]> {
    source.demos().collect()
}

/// Whether a source has a title and an order of its own, even if it has only one map.
pub fn is_game(source: &crate::import::Source) -> bool {
    source.is_game()
}

/// Whether a source's packs have a logo that shows its title.
pub fn has_logo(source: &crate::import::Source) -> bool {
    source.has_logo()
}

/// The files and folders that a source was read from.
pub fn inputs(source: &crate::import::Source) -> &[std::path::PathBuf] {
    &source.inputs
}

/// The index of the map that a save is of, unless the source no longer has it.
pub fn map_of(source: &crate::import::Source, saved: &crate::Saved) -> Option<usize> {
    source.map_of(saved)
}

/// How far the source's own version of a saved level is that level.
pub fn likeness(source: &crate::import::Source, saved: &crate::Saved) -> Likeness {
    source.map_of(saved).map_or(Likeness::Unlike, |map| source.likeness(map, saved))
}
