//! A sector level with the built-in art and rules: UDMF text in our own namespace.

use std::borrow::Cow;
use std::path::Path;

use super::build::{self, Style, Wardrobe};
use super::map::{Map, Settings};
use crate::import::assets::Game;
use crate::import::builder::Draft;
use crate::import::diagnostics::Remarks;
use crate::import::error::{Error, printable};
use crate::import::info::MapInfo;

pub(crate) struct Level {
    /// What errors call it.
    file: String,
    name: String,
    settings: Settings,
    map: Map,
}

impl Level {
    /// It is `None` if the text is in another namespace. Errors call the text `file`, and those that
    /// can be read past go in `remarks`.
    pub fn parse(
        file: &str,
        text: &str,
        game: &Game,
        remarks: &mut Remarks,
    ) -> Result<Option<Self>, Error> {
        let mut map = Map::from_udmf(file, text, game, remarks)?;
        let Some(settings) = map.settings.take() else { return Ok(None) };
        let stem = || printable(&Path::new(file).file_stem().unwrap_or_default().to_string_lossy());
        let name = settings.title.clone().unwrap_or_else(stem);
        Ok(Some(Self { file: file.into(), name, settings, map }))
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    #[cfg(feature = "cli")]
    pub fn atlas(&self) -> super::Atlas {
        super::Atlas::new(self.file.clone(), &self.name, &self.map)
    }

    pub fn info(&self, game: &Game) -> MapInfo {
        build::info(&self.map, &self.style(game))
    }

    pub fn draft(&self, game: &Game, ending: &str) -> Result<Draft, Error> {
        let draft = build::draft(&self.map, &self.style(game), ending);
        draft.map_err(|cause| Error::named(&self.file, cause))
    }

    fn style<'a>(&'a self, game: &'a Game) -> Style<'a> {
        Style {
            name: &self.name,
            settings: Cow::Borrowed(&self.settings),
            rules: &game.rules,
            wardrobe: Wardrobe::BuiltIn(game),
        }
    }
}
