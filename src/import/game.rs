//! A game folder: its manifest, its levels and its art. The built-in one is `assets/`, embedded.

use include_dir::{Dir, include_dir};
use serde::Deserialize;

use super::draft::Draft;
use super::rulebook::Rulebook;
use super::{Error, MapInfo, files, lvl, wad};

static BUILT_IN: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets");

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Manifest {
    name: String,
    ending: String,
    levels: Vec<String>,
}

pub(super) struct Game {
    manifest: Manifest,
    pub rules: Rulebook,
}

/// A level with a game's own art and rules.
pub(super) enum Level {
    Grid(Box<lvl::Level>),
    Sectors(Box<wad::Level>),
}

impl Level {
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

    pub fn draft(&self, game: &Game, ending: &str) -> Result<Draft, Error> {
        match self {
            Self::Grid(level) => level.draft(game, ending),
            Self::Sectors(level) => level.draft(game, ending),
        }
    }
}

impl Game {
    pub fn built_in() -> Result<Self, Error> {
        Ok(Self {
            manifest: files::parse_toml("game.toml", &text("game.toml")?)?,
            rules: files::parse_toml("rules.toml", &text("rules.toml")?)?,
        })
    }

    pub fn name(&self) -> &str {
        &self.manifest.name
    }

    pub fn ending(&self) -> &str {
        &self.manifest.ending
    }

    pub fn levels(&self) -> Result<Vec<Level>, Error> {
        let parse = |name| {
            let [grid, sectors] = ["lvl", "udmf"].map(|kind| format!("levels/{name}.{kind}"));
            if self.file(&sectors).is_none() {
                return lvl::Level::parse(&grid, &text(&grid)?, self)
                    .map(Box::new)
                    .map(Level::Grid);
            }
            let level = wad::Level::parse(&sectors, &text(&sectors)?, self)?;
            level
                .map(|level| Level::Sectors(level.into()))
                .ok_or_else(|| Error::named(&sectors, "a game's level needs the namespace mode13"))
        };
        self.manifest.levels.iter().map(parse).collect()
    }

    /// Those of its levels, in their order.
    pub fn demos(&self) -> impl Iterator<Item = &'static [u8]> {
        (1..=self.manifest.levels.len())
            .filter_map(|number| self.file(&format!("demos/{number}.demo")))
    }

    /// The names, without their extensions, of the files in a folder.
    pub fn names_in(&self, folder: &str) -> impl Iterator<Item = &'static str> + use<> {
        let files = BUILT_IN.get_dir(folder).into_iter().flat_map(Dir::files);
        files.filter_map(|file| file.path().file_stem()?.to_str())
    }

    pub fn file(&self, path: &str) -> Option<&'static [u8]> {
        BUILT_IN.get_file(path).map(|file| file.contents())
    }
}

fn text(path: &str) -> Result<String, Error> {
    let file =
        BUILT_IN.get_file(path).ok_or_else(|| Error::named(path, "the game has no such file"))?;
    Ok(files::decode_text(file.contents()))
}
