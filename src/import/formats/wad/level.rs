//! A sector level with the built-in art and rules: UDMF text in our own namespace.

use std::borrow::Cow;
use std::path::Path;

use super::build::{self, Style, TextureSource};
use super::map::{DoomMap, SectorSettings};
use crate::import::assets::GameAssets;
use crate::import::builder::LevelBuilder;
use crate::import::diagnostics::Diagnostics;
use crate::import::error::{Error, printable};
use crate::import::formats::truncation::ShownText;
use crate::import::info::MapInfo;

pub(crate) struct SectorLevel {
    /// What errors call it.
    file: String,
    name: String,
    settings: SectorSettings,
    map: DoomMap,
}

impl SectorLevel {
    /// It is `None` if the text is in another namespace. Errors call the text `file`, and those
    /// that can be read past go in `diagnostics`.
    pub fn parse(
        file: &str,
        text: &str,
        game: &GameAssets,
        diagnostics: &mut Diagnostics,
    ) -> Result<Option<Self>, Error> {
        let map = DoomMap::from_udmf(file, text, game, diagnostics)?;
        let Some(settings) = map.settings.clone() else { return Ok(None) };
        let stem = || printable(&Path::new(file).file_stem().unwrap_or_default().to_string_lossy());
        let name = settings.title.clone().unwrap_or_else(stem);
        let cuts = [ShownText::Name.cut(&name), ShownText::Story.cut(&settings.intro)];
        cuts.into_iter().flatten().for_each(|warning| diagnostics.warn(file.as_ref(), warning));
        Ok(Some(Self { file: file.into(), name, settings, map }))
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    #[cfg(feature = "cli")]
    pub fn locator(&self) -> super::Locator {
        super::Locator::new(self.file.clone(), &self.name, &self.map)
    }

    pub fn info(&self, game: &GameAssets) -> MapInfo {
        build::info(&self.map, &self.style(game))
    }

    pub fn build_level(&self, game: &GameAssets, ending: &str) -> Result<LevelBuilder, Error> {
        let builder = build::build_level(&self.map, &self.style(game), ending);
        builder.map_err(|cause| Error::named(&self.file, cause))
    }

    fn style<'a>(&'a self, game: &'a GameAssets) -> Style<'a> {
        Style {
            screen_songs: None,
            name: &self.name,
            settings: Cow::Borrowed(&self.settings),
            rules: &game.rules,
            texture_source: TextureSource::BuiltIn(game),
            boss_actions: None,
            compatibility: None,
        }
    }
}
