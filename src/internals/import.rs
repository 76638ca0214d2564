//! Sources, their check, and the node builder.

#[cfg(feature = "cli")]
pub use crate::import::assets::built_in::built_in_file;
pub use crate::import::builder::assembly::len_without_sound;
#[cfg(feature = "cli")]
pub use crate::import::builder::stripping::{stripped, without_samples, without_screen_pictures};
#[cfg(feature = "cli")]
pub use crate::import::formats::wad::find_wad;
#[cfg(feature = "cli")]
pub use crate::import::source::export::{album, tileset};

/// What `mode13 check` finds.
#[cfg(feature = "cli")]
pub mod check {
    pub use crate::import::check::{Checkup, MapReport, Problem, Severity, sector_at};
}

/// The node builder.
pub mod nodes {
    pub use crate::import::builder::nodes::{Tree, build};
    #[cfg(feature = "cli")]
    pub use crate::import::formats::wad::nodes::{Counts, Rebuilt, rebuild};
}

/// A source from the text of a `.udmf` file. Errors call it `name`.
pub fn udmf_source(name: &str, text: &str) -> Result<crate::import::Source, crate::import::Error> {
    crate::import::Source::from_udmf_text(name, text)
}

/// The pack of a map that is to be played without its source's others.
#[cfg(feature = "cli")]
pub fn lone_pack(
    source: &crate::import::Source,
    index: usize,
) -> Result<crate::import::PackBuf, crate::import::Error> {
    source.lone_pack(index)
}

/// Whether a source has a title and an order of its own, even if it has only one map.
pub fn is_game(source: &crate::import::Source) -> bool {
    source.is_game()
}
