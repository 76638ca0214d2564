//! Opens paths as a [`Source`], and dispatches to the format that its maps are in.

pub(crate) mod episodes;
#[cfg(feature = "cli")]
pub(crate) mod export;
pub(crate) mod game;
mod interface;
pub(super) mod level;
mod opening;
#[cfg(feature = "cli")]
pub(crate) mod origin;
mod resource_folders;
pub(crate) mod restoring;
mod zips;

use std::path::PathBuf;

use self::interface::Company;
use self::level::GameLevel;
use crate::import::assets::resolver::AssetResolver;
use crate::import::assets::{GameAssets, built_in};
use crate::import::builder::assembly::{self, PackBuf};
use crate::import::error::Error;
use crate::import::files;
use crate::import::formats::{album, wad, wolf};
use crate::import::info::MapInfo;

/// One or more maps, with the art that goes with them.
pub struct Source {
    /// What errors call it.
    pub(super) name: String,
    pub(super) game: GameAssets,
    pub(super) maps: Maps,
    is_built_in: bool,
    warnings: Vec<String>,
    /// The files and folders that it was read from.
    pub(crate) inputs: Vec<PathBuf>,
}

pub(super) enum Maps {
    Levels(Vec<GameLevel>),
    Packs(album::Album),
    Wads(Box<wad::WadSet>),
    Wolf(Box<wolf::WolfSet>),
}

impl Source {
    /// The problems that did not stop the source from opening.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// How many maps it has: at least one.
    pub fn map_count(&self) -> usize {
        match &self.maps {
            Maps::Levels(levels) => levels.len(),
            Maps::Packs(album) => album.map_count(),
            Maps::Wads(set) => set.map_count(),
            Maps::Wolf(set) => set.map_count(),
        }
    }

    /// The index, from 0, of the map with this name in any letter case, or with this number from 1.
    pub fn find_map(&self, wanted: &str) -> Result<usize, Error> {
        let wanted = wanted.trim();
        let count = self.map_count();
        let numbered = wanted.parse().ok().filter(|number| (1..=count).contains(number));
        let is_named = |&index: &usize| {
            self.map_name(index).is_some_and(|name| files::folded(&name) == files::folded(wanted))
        };
        let found = numbered.map(|number: usize| number - 1).or_else(|| (0..count).find(is_named));
        let is_titled = |&index: &usize| {
            self.map_title(index).is_some_and(|title| files::folded(title) == files::folded(wanted))
        };
        found.or_else(|| (0..count).find(is_titled)).ok_or_else(|| self.no_such_map(wanted))
    }

    /// The name that a WAD shows for the map at `index`, if that is not the name that identifies it.
    pub(crate) fn map_title(&self, index: usize) -> Option<&str> {
        match &self.maps {
            Maps::Wads(set) => set.map_title(index),
            _ => None,
        }
    }

    pub(crate) fn map_name(&self, index: usize) -> Option<String> {
        match &self.maps {
            Maps::Levels(levels) => Some(levels[index].name().into()),
            Maps::Packs(album) => Some(album.map_name(index).into()),
            Maps::Wads(set) => Some(set.map_name(index).into()),
            Maps::Wolf(_) => self.info(index).ok().map(|info| info.name),
        }
    }

    /// The counts of the map at `index`, from 0.
    pub fn info(&self, index: usize) -> Result<MapInfo, Error> {
        match self.maps_with(index)? {
            Maps::Levels(levels) => Ok(levels[index].info(&self.game)),
            Maps::Packs(album) => album.info(index),
            Maps::Wads(set) => set.info(index, &self.game),
            Maps::Wolf(set) => set.info(index),
        }
    }

    /// The pack of the map at `index`, from 0.
    pub fn pack(&self, index: usize) -> Result<PackBuf, Error> {
        self.pack_in(index, Company::WholeGame)
    }

    /// The same for use without the other maps. It has the title picture, and no episodes.
    #[cfg(feature = "cli")]
    pub(crate) fn lone_pack(&self, index: usize) -> Result<PackBuf, Error> {
        let pack = self.pack_in(index, Company::Alone)?;
        Ok(crate::import::builder::stripping::without_episodes(&pack))
    }

    fn pack_in(&self, index: usize, company: Company) -> Result<PackBuf, Error> {
        let builder = match self.maps_with(index)? {
            Maps::Levels(levels) => levels[index].build_level(&self.game)?,
            Maps::Packs(album) => return album.pack(index),
            Maps::Wads(set) => set.build_level(index, &self.game)?,
            Maps::Wolf(set) => set.build_level(index)?,
        };
        let [level, rules] = builder.sections();
        let interface = self.interface(index, company);
        assembly::assemble(&self.name, &level, &rules, &self.resolver(), &interface)
    }

    fn resolver(&self) -> AssetResolver<'_> {
        match &self.maps {
            Maps::Levels(_) | Maps::Packs(_) => AssetResolver::new(&self.game, None),
            Maps::Wads(set) => AssetResolver::of_wads(&self.game, &set.art),
            Maps::Wolf(set) => {
                AssetResolver::new(&self.game, set.art.as_ref()).with_audio(set.audio.as_ref())
            }
        }
    }

    /// The index of the map that follows the one at `index`, by its `secret` exit or its usual one.
    /// After the last map of a game or an episode there is none.
    pub fn next_map(&self, index: usize, secret: bool) -> Option<usize> {
        match &self.maps {
            Maps::Levels(levels) => (index.checked_add(1)?..levels.len())
                .find(|next| secret || !self.game.secret_levels.contains(next)),
            Maps::Packs(album) => album.next_map(index, secret),
            Maps::Wads(set) => set.next_map(index, secret),
            Maps::Wolf(set) => set.next_map(index, secret),
        }
    }

    /// What to call it on a title screen.
    pub fn title(&self) -> &str {
        match &self.maps {
            Maps::Levels(levels) => self
                .game
                .name
                .as_deref()
                .or(levels.first().map(GameLevel::name))
                .unwrap_or_default(),
            Maps::Packs(album) => album.title(),
            Maps::Wads(set) => &set.title,
            Maps::Wolf(set) => set.title(),
        }
    }

    /// Whether it has a title and an order of its own, even if it has only one map.
    pub(crate) fn is_game(&self) -> bool {
        self.game.name.is_some() || matches!(&self.maps, Maps::Packs(album) if album.is_zipped())
    }

    /// Whether its packs' logo shows its title. If not, a title screen should write it.
    pub fn has_logo(&self) -> bool {
        self.is_built_in
            || self.game.has_own_logo()
            || matches!(&self.maps, Maps::Packs(album) if album.has_logo())
            || matches!(&self.maps, Maps::Wads(set) if set.logo().is_some())
    }

    /// The bytes of the demos that come with it, for a title screen, in the order of their maps.
    pub fn demos(&self) -> impl Iterator<Item = &'static [u8]> + use<> {
        self.is_built_in.then(built_in::demos).into_iter().flatten()
    }

    pub(super) fn maps_with(&self, index: usize) -> Result<&Maps, Error> {
        let exists = index < self.map_count();
        exists.then_some(&self.maps).ok_or_else(|| self.no_such_map(&format!("at index {index}")))
    }

    fn no_such_map(&self, wanted: &str) -> Error {
        let choices = match self.map_count() {
            1 => "the only map is number 1".into(),
            count => format!("the maps are numbered 1 to {count}"),
        };
        Error::named(&self.name, format!("there is no map {wanted}; {choices}"))
    }
}
