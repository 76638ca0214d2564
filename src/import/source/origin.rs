//! What a source was opened from.

use std::path::Path;

use mode13_palette::Palette;

use super::{Maps, Source};
use crate::import::error::Error;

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

    /// Whether the map at `index` has the art of a WAD or of a Wolfenstein 3D set.
    pub(crate) fn has_foreign_art(&self, index: usize) -> Result<bool, Error> {
        Ok(match &self.maps {
            Maps::Levels(_) => false,
            Maps::Wads(set) => set.art.palette().is_some(),
            Maps::Wolf(set) => set.art.is_some() || set.audio.is_some(),
            // Such a map names that art even if it was packed with ours, but then it has our palette
            // and no AdLib effects.
            Maps::Packs(album) => {
                let pack = album.pack(index)?;
                let pack = pack.pack();
                let has_adlib = pack.sounds.effects().any(|effect| !effect.commands.is_empty());
                pack.level.art_names.contains('|')
                    && (*pack.art.palette != Palette::DEFAULT || has_adlib)
            }
        })
    }

    /// Whether its maker gave it its title.
    pub(crate) fn has_stated_title(&self) -> bool {
        match &self.maps {
            Maps::Packs(album) => album.is_zipped(),
            _ => self.game.has_stated_name,
        }
    }
}
