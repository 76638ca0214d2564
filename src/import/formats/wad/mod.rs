//! Doom WADs, and maps in UDMF text on their own.

mod build;
pub(crate) mod contents;
mod definitions;
mod dehacked;
mod details;
mod episodes;
pub(crate) mod foreign;
mod freedoom;
mod interface;
mod iwad;
mod level;
mod loading;
#[cfg(feature = "cli")]
mod locator;
mod map;
mod music;
#[cfg(feature = "cli")]
pub(crate) mod nodes;
mod order;
pub(crate) mod pk3;
mod pk3_lumps;
mod shown;
mod slot;
mod specials;
mod summary;
mod umapinfo;

use std::borrow::Cow;
use std::path::{Path, PathBuf};

use self::build::{Compatibility, Style, TextureSource};
use self::contents::MapEntry;
use self::details::MapDetails;
use self::episodes::WadEpisode;
#[cfg(feature = "cli")]
pub use self::freedoom::find as find_wad;
pub(crate) use self::level::SectorLevel;
#[cfg(feature = "cli")]
pub(crate) use self::locator::Locator;
#[cfg(feature = "cli")]
pub(crate) use self::map::point;
use self::map::{DoomMap, SectorSettings};
use crate::import::assets::GameAssets;
use crate::import::assets::wad::WadArt;
use crate::import::builder::LevelBuilder;
use crate::import::error::Error;
use crate::import::files::{self, begins_with};
use crate::import::info::MapInfo;
use crate::import::rules::Rulebook;
use crate::import::rules::interface::Interface;

const ENDING: &str = "You have come to the end of the episode.";

/// Some WADs, of which the later override the earlier.
pub(crate) struct WadSet {
    pub title: String,
    pub art: WadArt,
    /// Those of the PWADs come first.
    maps: Vec<MapEntry>,
    /// One for each of those.
    details: Vec<MapDetails>,
    pub episodes: Vec<WadEpisode>,
    rules: Rulebook,
    compatibility: Option<Compatibility>,
    interface: Interface,
    /// The files of resource folders that it was read from.
    pub inputs: Vec<PathBuf>,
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

    /// The name that the player is shown, if that is not the map's lump name.
    pub fn map_title(&self, index: usize) -> Option<&str> {
        self.details[index].title.as_deref().filter(|&title| title != self.map_name(index))
    }

    pub fn info(&self, index: usize, game: &GameAssets) -> Result<MapInfo, Error> {
        let map = self.maps[index].read(game)?;
        Ok(build::info(&map, &self.style(index, &map, game)))
    }

    pub fn build_level(&self, index: usize, game: &GameAssets) -> Result<LevelBuilder, Error> {
        let (entry, map) = (&self.maps[index], self.maps[index].read(game)?);
        let ending = self.details[index].ending.as_deref().unwrap_or(ENDING);
        let mut builder = build::build_level(&map, &self.style(index, &map, game), ending)
            .map_err(|cause| entry.error(cause))?;
        if let Some(title) = self.map_title(index) {
            builder.add_title(title);
        }
        Ok(builder)
    }

    fn style<'a>(&'a self, index: usize, map: &'a DoomMap, game: &'a GameAssets) -> Style<'a> {
        let (name, details) = (self.map_name(index), &self.details[index]);
        let (rules, texture_source) = match &map.settings {
            Some(_) => (&game.rules, TextureSource::BuiltIn(game)),
            None => (&self.rules, TextureSource::Wad(&self.art)),
        };
        let of_doom = || {
            let own_sky = details.sky.as_deref().filter(|sky| self.art.has_wall(sky));
            let sky = own_sky.map_or_else(|| self.art.sky_tile(name), |it| self.art.wall_tile(it));
            let settings = build::doom(sky, details.songs.of_level(index));
            Cow::Owned(SectorSettings { intro: details.intro.clone(), ..settings })
        };
        let settings = map.settings.as_ref().map_or_else(of_doom, Cow::Borrowed);
        Style {
            name,
            settings,
            screen_songs: Some(details.songs.of_screens()),
            rules,
            texture_source,
            compatibility: self.compatibility,
            boss_actions: details.boss_actions.as_deref(),
        }
    }

    pub fn next_map(&self, index: usize, secret: bool) -> Option<usize> {
        self.details.get(index)?.next[usize::from(secret)]
    }
}
