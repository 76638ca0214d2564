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

use self::build::{Style, TextureSource};
use self::contents::MapEntry;
#[cfg(feature = "cli")]
pub use self::freedoom::find as find_wad;
pub(crate) use self::level::SectorLevel;
#[cfg(feature = "cli")]
pub(crate) use self::locator::Locator;
use self::map::DoomMap;
#[cfg(feature = "cli")]
pub(crate) use self::map::point;
use self::slot::Slot;
use crate::import::assets::GameAssets;
use crate::import::assets::wad::WadArt;
use crate::import::builder::LevelBuilder;
use crate::import::error::Error;
use crate::import::files::{self, begins_with};
use crate::import::info::MapInfo;
use crate::import::rules::Rulebook;

/// The built-in songs that maps take in turn.
const SONGS: [&str; 4] = ["foundry", "cellars", "tower", "gatehouse"];
const ENDING: &str = "You have come to the end of the episode.";

/// Some WADs, of which the later override the earlier.
pub(crate) struct WadSet {
    pub title: String,
    pub art: WadArt,
    /// Those of the PWADs come first.
    maps: Vec<MapEntry>,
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

impl WadSet {
    pub fn map_count(&self) -> usize {
        self.maps.len()
    }

    /// How many maps the PWADs have or, if they have none, the IWAD.
    pub fn own_maps(&self) -> usize {
        self.maps.iter().take_while(|map| map.is_in_iwad() == self.maps[0].is_in_iwad()).count()
    }

    /// Where a map's parts are in its file. Faults that can be read past go in `diagnostics`.
    #[cfg(feature = "cli")]
    pub fn locator(
        &self,
        index: usize,
        game: &GameAssets,
        diagnostics: &mut crate::import::diagnostics::Diagnostics,
    ) -> Result<Locator, Error> {
        let entry = &self.maps[index];
        let map = entry.read_leniently(game, diagnostics)?;
        Ok(Locator::new(entry.file.display().to_string(), &entry.name, &map))
    }

    pub fn map_name(&self, index: usize) -> &str {
        &self.maps[index].name
    }

    pub fn info(&self, index: usize, game: &GameAssets) -> Result<MapInfo, Error> {
        let map = self.maps[index].read(game)?;
        Ok(build::info(&map, &self.style(index, &map, game)))
    }

    pub fn build_level(&self, index: usize, game: &GameAssets) -> Result<LevelBuilder, Error> {
        let (entry, map) = (&self.maps[index], self.maps[index].read(game)?);
        build::build_level(&map, &self.style(index, &map, game), ENDING)
            .map_err(|cause| entry.error(cause))
    }

    fn style<'a>(&'a self, index: usize, map: &'a DoomMap, game: &'a GameAssets) -> Style<'a> {
        let name = self.map_name(index);
        let (rules, texture_source) = match &map.settings {
            Some(_) => (&game.rules, TextureSource::BuiltIn(game)),
            None => (&self.rules, TextureSource::Wad(&self.art)),
        };
        let settings = map.settings.as_ref().map_or_else(
            || Cow::Owned(build::doom(self.art.sky_tile(name), SONGS[index % SONGS.len()])),
            Cow::Borrowed,
        );
        Style { name, settings, rules, texture_source }
    }

    /// The episodes of its own maps: the name of each, the index of its first map, and its picture.
    pub fn episodes(&self) -> impl Iterator<Item = (String, usize, Option<String>)> {
        let own = self.maps[..self.own_maps()].iter().enumerate();
        let mut firsts = Vec::from_iter(own.filter_map(|(index, map)| match Slot::of(&map.name) {
            Slot::Episode(episode, _) => Some((episode, index)),
            _ => None,
        }));
        firsts.dedup_by_key(|(episode, _)| *episode);
        firsts.into_iter().map(|(episode, index)| {
            let picture = Some(format!("M_EPI{episode}")).filter(|it| self.art.has_lump(it));
            (format!("Episode {episode}"), index, picture)
        })
    }

    pub fn next_map(&self, index: usize, secret: bool) -> Option<usize> {
        order::next(&self.maps, index, secret)
    }
}
