//! Tells what kind of source some paths are, and opens it.

use std::path::Path;

use super::game::{Game, Level};
use super::{Error, Maps, Options, Source, files, lvl, wad, wolf};

impl Source {
    /// The built-in game.
    pub fn built_in() -> Result<Self, Error> {
        let source = Self::new("", |game, _| game.levels().map(Maps::Levels))?;
        Ok(Self { name: source.game.name().into(), is_built_in: true, ..source })
    }

    /// A level from the text of a `.lvl` file, with the built-in art. Errors call it `name`.
    pub fn from_level_text(name: &str, text: &str) -> Result<Self, Error> {
        Self::new(name, |game, _| {
            Ok(Maps::Levels(vec![Level::Grid(lvl::Level::parse(name, text, game)?.into())]))
        })
    }

    /// A map from the text of a `.udmf` file. In any namespace but ours, it is like a PWAD.
    pub(crate) fn from_udmf_text(name: &str, text: &str) -> Result<Self, Error> {
        Self::new(name, |game, warnings| {
            Ok(match wad::Level::parse(name, text, game)? {
                Some(level) => Maps::Levels(vec![Level::Sectors(level.into())]),
                None => Maps::Wads(wad::Set::of_text(name, text, game, warnings)?.into()),
            })
        })
    }

    /// Opens a `.lvl` or `.udmf` file, WADs in load order, or a Wolfenstein 3D set by its folder or
    /// by any of its files. With no path at all it is the built-in game.
    pub fn open(paths: &[impl AsRef<Path>], options: &Options) -> Result<Self, Error> {
        let paths = Vec::from_iter(paths.iter().map(AsRef::as_ref));
        let name = |path: &Path| path.display().to_string();
        let text = |path| files::read(path).map(|bytes| files::decode_text(&bytes));
        let mut source = match paths[..] {
            [] => Self::built_in()?,
            [path] if files::has_extension(path, "lvl") => {
                Self::from_level_text(&name(path), &text(path)?)?
            }
            [path] if wad::is_udmf(path) => Self::from_udmf_text(&name(path), &text(path)?)?,
            [.., last] if paths.iter().any(|path| wad::is_wad(path) || wad::is_udmf(path)) => {
                Self::new(&name(last), |game, warnings| {
                    Ok(Maps::Wads(wad::Set::open(&paths, game, warnings)?.into()))
                })?
            }
            [path, ref others @ ..] => return Self::open_wolf(path, others, options),
        };
        if let Some(palette) = &options.palette {
            let warning = "not used: only a Wolfenstein 3D set takes a palette";
            source.warnings.push(format!("{}: {warning}", palette.display()));
        }
        Ok(source)
    }

    fn open_wolf(path: &Path, others: &[&Path], options: &Options) -> Result<Self, Error> {
        // `GAMEMAPS.WL1 MAPHEAD.WL1`, or `*.WL1`, names one set more than once.
        let is_of_the_set = |other: &Path| {
            other.is_file()
                && other.parent() == path.parent()
                && !files::has_extension(other, "lvl")
        };
        if let Some(other) = others.iter().find(|other| !is_of_the_set(other)) {
            return Err(Error::in_file(other, "only one level or set can be opened at a time"));
        }
        Self::new(&path.display().to_string(), |_, warnings| {
            Ok(Maps::Wolf(wolf::Set::open(path, options, warnings)?.into()))
        })
    }

    /// `open` is given the built-in game, and a place for its warnings.
    fn new(
        name: &str,
        open: impl FnOnce(&Game, &mut Vec<String>) -> Result<Maps, Error>,
    ) -> Result<Self, Error> {
        let (game, mut warnings) = (Game::built_in()?, Vec::new());
        let maps = open(&game, &mut warnings)?;
        Ok(Self { name: name.into(), game, maps, is_built_in: false, warnings })
    }
}
