//! A level with a game's own art and rules, in whichever format.

use std::path::Path;

use crate::import::assets::GameAssets;
use crate::import::builder::LevelBuilder;
use crate::import::diagnostics::Diagnostics;
use crate::import::error::Error;
use crate::import::files::{self, Folder};
use crate::import::formats::{lvl, tiled, wad};
use crate::import::info::MapInfo;

pub(crate) enum GameLevel {
    Grid(Box<lvl::GridLevel>),
    Sectors(Box<wad::SectorLevel>),
}

impl GameLevel {
    /// Reads the text of the file at `path`, which may refer to others in `folder`. Faults that it
    /// can read past go in `diagnostics`, and art that it brings is added to `game`.
    pub fn parse(
        path: &Path,
        text: &str,
        folder: &Folder,
        game: &mut GameAssets,
        diagnostics: &mut Diagnostics,
    ) -> Result<Self, Error> {
        let file = path.display().to_string();
        if ["tmx", "tmj", "json"].iter().any(|kind| files::has_extension(path, kind)) {
            return Ok(Self::Grid(tiled::parse(path, text, folder, game, diagnostics)?.into()));
        } else if !files::has_extension(path, "udmf") {
            return Ok(Self::Grid(lvl::GridLevel::parse(&file, text, game, diagnostics)?.into()));
        }
        let level = wad::SectorLevel::parse(&file, text, game, diagnostics)?
            .ok_or_else(|| Error::named(&file, "a game's level needs the namespace mode13"))?;
        Ok(Self::Sectors(level.into()))
    }

    pub fn name(&self) -> &str {
        match self {
            Self::Grid(level) => level.name(),
            Self::Sectors(level) => level.name(),
        }
    }

    pub fn info(&self, game: &GameAssets) -> MapInfo {
        match self {
            Self::Grid(level) => level.info(game),
            Self::Sectors(level) => level.info(game),
        }
    }

    /// A level is not built with things whose rules are at fault, since `check` would then report
    /// missing keys and exits.
    pub fn build_level(&self, game: &GameAssets) -> Result<LevelBuilder, Error> {
        if let Some(broken) = &game.rules.broken {
            let is_affected = match self {
                Self::Grid(level) => level.things().any(|name| broken.things.contains(name)),
                Self::Sectors(_) => !broken.things.is_empty(),
            };
            if is_affected {
                return Err(broken.fault.clone());
            }
        }
        match self {
            Self::Grid(level) => level.build_level(game, &game.ending),
            Self::Sectors(level) => level.build_level(game, &game.ending),
        }
    }
}
