//! Doom WADs, and maps in UDMF text on their own.

mod build;
pub(crate) mod contents;
pub(crate) mod foreign;
mod freedoom;
mod iwad;
mod level;
mod loading;
#[cfg(feature = "cli")]
mod locator;
mod map;
#[cfg(feature = "cli")]
pub(crate) mod nodes;
mod order;
pub(crate) mod pk3;
mod shown;
mod slot;
mod specials;
mod summary;

use std::borrow::Cow;
use std::path::Path;

use self::build::{Style, Wardrobe};
use self::contents::Entry;
#[cfg(feature = "cli")]
pub use self::freedoom::find as find_wad;
pub(crate) use self::level::Level;
#[cfg(feature = "cli")]
pub(crate) use self::locator::Atlas;
use self::map::Map;
pub(crate) use self::map::point;
use crate::import::assets::Game;
use crate::import::assets::wad::WadArt;
use crate::import::builder::Draft;
use crate::import::error::Error;
use crate::import::files::{self, begins_with};
use crate::import::info::MapInfo;
use crate::import::rules::Rulebook;

/// The built-in songs that maps take in turn.
const SONGS: [&str; 4] = ["foundry", "cellars", "tower", "gatehouse"];
const ENDING: &str = "You have come to the end of the episode.";

/// Some WADs, of which the later override the earlier.
pub(crate) struct Set {
    pub title: String,
    pub art: WadArt,
    /// Those of the PWADs come first.
    maps: Vec<Entry>,
    rules: Rulebook,
}

fn is_iwad(path: &Path) -> bool {
    begins_with(path, b"IWAD")
}

/// Whether a file is a WAD by its first bytes, or claims to be one by its name.
pub(crate) fn is_wad(path: &Path) -> bool {
    is_iwad(path)
        || begins_with(path, b"PWAD")
        || files::has_extension(path, "wad") && !path.is_dir()
}

/// Whether a file is named as a map's text.
pub(crate) fn is_udmf(path: &Path) -> bool {
    let has_the_name = files::has_extension(path, "udmf") || files::has_stem(path, "TEXTMAP");
    has_the_name && !path.is_dir() && !is_wad(path)
}

impl Set {
    pub fn map_count(&self) -> usize {
        self.maps.len()
    }

    /// How many maps the PWADs have or, if they have none, the IWAD.
    pub fn own_maps(&self) -> usize {
        self.maps.iter().take_while(|map| map.is_in_iwad() == self.maps[0].is_in_iwad()).count()
    }

    /// Where a map's parts are in its file. Faults that can be read past go in `remarks`.
    #[cfg(feature = "cli")]
    pub fn atlas(
        &self,
        index: usize,
        game: &Game,
        remarks: &mut crate::import::diagnostics::Remarks,
    ) -> Result<Atlas, Error> {
        let entry = &self.maps[index];
        let map = entry.read_leniently(game, remarks)?;
        Ok(Atlas::new(entry.file.display().to_string(), &entry.name, &map))
    }

    pub fn map_name(&self, index: usize) -> &str {
        &self.maps[index].name
    }

    pub fn info(&self, index: usize, game: &Game) -> Result<MapInfo, Error> {
        let map = self.maps[index].read(game)?;
        Ok(build::info(&map, &self.style(index, &map, game)))
    }

    pub fn draft(&self, index: usize, game: &Game) -> Result<Draft, Error> {
        let (entry, map) = (&self.maps[index], self.maps[index].read(game)?);
        build::draft(&map, &self.style(index, &map, game), ENDING)
            .map_err(|cause| entry.error(cause))
    }

    fn style<'a>(&'a self, index: usize, map: &'a Map, game: &'a Game) -> Style<'a> {
        let name = self.map_name(index);
        let (rules, wardrobe) = match &map.settings {
            Some(_) => (&game.rules, Wardrobe::BuiltIn(game)),
            None => (&self.rules, Wardrobe::Wad(&self.art)),
        };
        let settings = map.settings.as_ref().map_or_else(
            || Cow::Owned(build::doom(self.art.sky_tile(name), SONGS[index % SONGS.len()])),
            Cow::Borrowed,
        );
        Style { name, settings, rules, wardrobe }
    }

    pub fn next_map(&self, index: usize, secret: bool) -> Option<usize> {
        order::next(&self.maps, index, secret)
    }
}
