//! Doom WADs, and maps in UDMF text on their own.

pub(super) mod art;
#[cfg(feature = "cli")]
mod atlas;
mod build;
pub(super) mod contents;
pub(super) mod foreign;
mod freedoom;
mod iwad;
mod level;
mod loading;
pub(super) mod lumps;
mod map;
mod order;
pub(super) mod pk3;
mod shown;
mod specials;
mod summary;
pub(super) mod wording;

use std::borrow::Cow;
use std::path::Path;

use self::art::WadArt;
#[cfg(feature = "cli")]
pub(super) use self::atlas::Atlas;
use self::build::{Style, Wardrobe};
use self::contents::Entry;
#[cfg(feature = "cli")]
pub use self::freedoom::find as find_wad;
pub(super) use self::level::Level;
use self::map::Map;
pub(crate) use self::map::point;
use super::draft::Draft;
use super::files::begins_with;
use super::game::Game;
use super::rulebook::Rulebook;
use super::{Error, MapInfo, files};

/// The built-in songs that maps take in turn.
const SONGS: [&str; 4] = ["foundry", "cellars", "tower", "gatehouse"];
const ENDING: &str = "You have come to the end of the episode.";

/// Some WADs, of which the later override the earlier.
pub(super) struct Set {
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
pub(super) fn is_wad(path: &Path) -> bool {
    is_iwad(path)
        || begins_with(path, b"PWAD")
        || files::has_extension(path, "wad") && !path.is_dir()
}

/// Whether a file is named as a map's text.
pub(super) fn is_udmf(path: &Path) -> bool {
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
        remarks: &mut super::Remarks,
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
