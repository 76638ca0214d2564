//! A level with a game's own art and rules, in whichever format.

use std::path::Path;

use crate::import::assets::Game;
use crate::import::builder::Draft;
use crate::import::diagnostics::Remarks;
use crate::import::error::Error;
use crate::import::files::{self, Folder};
use crate::import::formats::truncation::Text;
use crate::import::formats::{lvl, tiled, wad};
use crate::import::info::MapInfo;

pub(crate) enum Level {
    Grid(Box<lvl::Level>),
    Sectors(Box<wad::Level>),
}

impl Level {
    /// Reads the text of the file at `path`, which may refer to others in `folder`. Faults that it can
    /// read past go in `remarks`.
    pub fn parse(
        path: &Path,
        text: &str,
        folder: &Folder,
        game: &Game,
        remarks: &mut Remarks,
    ) -> Result<Self, Error> {
        let file = path.display().to_string();
        if ["tmx", "tmj", "json"].iter().any(|kind| files::has_extension(path, kind)) {
            return Ok(Self::Grid(tiled::parse(path, text, folder, game, remarks)?.into()));
        } else if !files::has_extension(path, "udmf") {
            return Ok(Self::Grid(lvl::Level::parse(&file, text, game, remarks)?.into()));
        }
        let level = wad::Level::parse(&file, text, game, remarks)?
            .ok_or_else(|| Error::named(&file, "a game's level needs the namespace mode13"))?;
        if let Some(warning) = Text::Name.cut(level.name()) {
            remarks.warn(path, warning);
        }
        Ok(Self::Sectors(level.into()))
    }

    pub fn name(&self) -> &str {
        match self {
            Self::Grid(level) => level.name(),
            Self::Sectors(level) => level.name(),
        }
    }

    pub fn info(&self, game: &Game) -> MapInfo {
        match self {
            Self::Grid(level) => level.info(game),
            Self::Sectors(level) => level.info(game),
        }
    }

    /// A level is not built with things whose rules are at fault, since `check` would blame it for the
    /// keys and exits that they lack.
    pub fn draft(&self, game: &Game) -> Result<Draft, Error> {
        if let Some(doubts) = &game.rules.doubts {
            let is_affected = match self {
                Self::Grid(level) => level.things().any(|name| doubts.things.contains(name)),
                Self::Sectors(_) => !doubts.things.is_empty(),
            };
            if is_affected {
                return Err(doubts.fault.clone());
            }
        }
        match self {
            Self::Grid(level) => level.draft(game, &game.ending),
            Self::Sectors(level) => level.draft(game, &game.ending),
        }
    }
}
