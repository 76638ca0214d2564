//! What a source was opened from.

use std::path::Path;

use super::{Maps, Source};

/// The kind of file that holds a source's maps.
pub(crate) enum Origin<'a> {
    Levels,
    Packs,
    Wads,
    /// With the file of its maps.
    Wolf(&'a Path),
}

impl Source {
    pub(crate) fn origin(&self) -> Origin<'_> {
        match &self.maps {
            Maps::Levels(_) => Origin::Levels,
            Maps::Packs(_) => Origin::Packs,
            Maps::Wads(_) => Origin::Wads,
            Maps::Wolf(set) => Origin::Wolf(set.file()),
        }
    }

    /// Whether its maker gave it its title.
    pub(crate) fn has_stated_title(&self) -> bool {
        match &self.maps {
            Maps::Packs(album) => album.is_zipped(),
            _ => self.game.has_stated_name,
        }
    }
}
