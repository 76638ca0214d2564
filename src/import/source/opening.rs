//! Tells what kind of source some paths are, and opens it.

use std::path::{Path, PathBuf};

use super::game::{self, MANIFEST};
use super::level::GameLevel;
use super::resource_folders::is_resource_folder;
use super::{Maps, Source, zips};
use crate::import::assets::GameAssets;
use crate::import::diagnostics::Diagnostics;
use crate::import::error::{Error, printable};
use crate::import::files::{self, Folder, Volume, is_called};
use crate::import::formats::wolf::{self, single_map};
use crate::import::formats::{album, wad};
use crate::import::options::Options;

fn is_level(path: &Path) -> bool {
    ["lvl", "tmx", "tmj", "json"].iter().any(|kind| files::has_extension(path, kind))
}

fn is_game(volume: &Volume, folder: &Path) -> bool {
    volume.list(folder).is_ok_and(|files| files.iter().any(|file| is_called(file, MANIFEST)))
}

/// The game that a level is in the folder `levels` of, and the level's path from there.
fn game_around(level: &Path) -> Option<(PathBuf, PathBuf)> {
    [level.to_owned(), std::path::absolute(level).ok()?].into_iter().find_map(|level| {
        let root = level.parent().filter(|shelf| is_called(shelf, "levels"))?.parent()?;
        is_game(&Volume::default(), root).then(|| (root.to_owned(), level.clone()))
    })
}

/// Whether they begin with a Wolfenstein 3D set, so that the others are its mods.
fn begins_with_set(volume: &Volume, paths: &[impl AsRef<Path>]) -> bool {
    let first = paths.first().map(AsRef::as_ref);
    first.is_some_and(|path| wolf::is_set(volume, path) && !is_game(volume, path))
}

impl Source {
    /// The built-in game.
    pub fn built_in() -> Result<Self, Error> {
        Self::open(&[] as &[&Path], &Options::default())
    }

    /// A level from the text of a `.lvl` file, with the built-in art. Errors call it `name`.
    pub fn from_level_text(name: &str, text: &str) -> Result<Self, Error> {
        Self::strictly(|diagnostics| {
            Self::of_level(Path::new(name), text, &Folder::default(), diagnostics)
        })
    }

    /// A map from the text of a `.udmf` file. In any namespace but ours, it is like a PWAD.
    pub(crate) fn from_udmf_text(name: &str, text: &str) -> Result<Self, Error> {
        Self::strictly(|diagnostics| Self::of_udmf(name, text, diagnostics))
    }

    /// From the `bytes` of a pack file that is a part of the file at `path`.
    #[cfg(feature = "cli")]
    pub(crate) fn from_pack_file(path: &Path, bytes: Vec<u8>) -> Result<Self, Error> {
        let maps = Maps::Packs(album::Album::of_bytes(path, bytes)?);
        Ok(Self::new(path.display().to_string(), GameAssets::plain()?, maps))
    }

    /// Opens a game's folder; a `.lvl`, `.tmx` or `.udmf` level; a pack; WADs, PK3s and resource
    /// folders in load order; a Wolfenstein 3D set, by its folder or by any of its files; or a zip of
    /// one of those. With no path at all it is the built-in game.
    pub fn open(paths: &[impl AsRef<Path>], options: &Options) -> Result<Self, Error> {
        let paths = Vec::from_iter(paths.iter().map(AsRef::as_ref));
        Self::strictly(|diagnostics| Self::open_leniently(&paths, options, diagnostics))
    }

    /// Fails with the first fault, if `open` finds any.
    fn strictly(open: impl FnOnce(&mut Diagnostics) -> Result<Self, Error>) -> Result<Self, Error> {
        let mut diagnostics = Diagnostics::default();
        let source = open(&mut diagnostics);
        let (source, Diagnostics { warnings, faults }) = (diagnostics.keep(source), diagnostics);
        let others = faults.len().saturating_sub(1);
        match (faults.into_iter().next(), source) {
            (None, Some(source)) => Ok(Self { warnings, ..source }),
            (fault, _) => Err(fault.expect("with no source there is a fault").among(others)),
        }
    }

    /// As much as can be read. If there are faults in `diagnostics`, it may have placeholders, or
    /// no maps.
    pub(crate) fn open_leniently(
        paths: &[&Path],
        options: &Options,
        diagnostics: &mut Diagnostics,
    ) -> Result<Self, Error> {
        let mut volume = Volume::default();
        let mut unzipped = zips::Contents::default();
        for &path in paths {
            // Among several, one that is missing could not be told from one of the wrong kind.
            if paths.len() > 1 {
                path.metadata().map_err(|error| files::cannot_read(path, &error))?;
            }
            if begins_with_set(&volume, &unzipped.paths) {
                // The set chooses among the files of a mod.
                if files::is_zip(path) {
                    volume.mount(path)?;
                }
                unzipped.paths.push(path.into());
                continue;
            }
            match files::is_zip(path) && !album::is_album(path) {
                true => unzipped.add_zip(path, &mut volume, diagnostics)?,
                false if is_resource_folder(path, paths) => unzipped.add_resource_folder(path)?,
                false => unzipped.paths.push(path.into()),
            }
        }
        let source = Self::open_in(&volume, &unzipped, options, diagnostics);
        if let (Ok(source), Some(last)) = (&source, paths.last())
            && let Some(warning) = source.excess_episodes()
        {
            diagnostics.warn(last, warning);
        }
        // They name files, and a stranger may have chosen those names.
        diagnostics.warnings.iter_mut().for_each(|warning| *warning = printable(warning));
        let mut source = source?;
        if let Some(palette) =
            options.palette.as_ref().filter(|_| !matches!(source.maps, Maps::Wolf(_)))
        {
            diagnostics.warn(palette, "not used: only a Wolfenstein 3D set takes a palette");
        }
        source
            .inputs
            .extend(paths.iter().copied().map(PathBuf::from).chain(options.palette.clone()));
        Ok(source)
    }

    fn open_in(
        volume: &Volume,
        zips::Contents { paths, pk3s }: &zips::Contents,
        options: &Options,
        diagnostics: &mut Diagnostics,
    ) -> Result<Self, Error> {
        let paths = &*Vec::from_iter(paths.iter().map(PathBuf::as_path));
        let name = |path: &Path| path.display().to_string();
        let text = |path| volume.read(path).map(|bytes| files::decode_text(&bytes));
        if paths.len() > 1 && begins_with_set(volume, paths) {
            return Self::of_set(volume, paths[0], &paths[1..], options, diagnostics);
        } else if let [path] = paths {
            single_map::refuse(volume, path)?;
        }
        let of_wads = |last: &Path, diagnostics: &mut Diagnostics| {
            let game = GameAssets::plain()?;
            let set = wad::WadSet::open(volume, paths, pk3s, &game, &mut diagnostics.warnings)?;
            let inputs = set.inputs.clone();
            Ok(Self { inputs, ..Self::new(name(last), game, Maps::Wads(set.into())) })
        };
        match *paths {
            [.., last] if !pk3s.is_empty() => of_wads(last, diagnostics),
            [] => {
                let (game, levels) = game::built_in(diagnostics)?;
                Ok(Self {
                    is_built_in: true,
                    ..Self::new(game.name.clone().unwrap_or_default(), game, Maps::Levels(levels))
                })
            }
            [path] if is_game(volume, path) => Self::of_game(volume, path, None, diagnostics),
            [path] if is_called(path, MANIFEST) => {
                Self::of_game(volume, path.parent().unwrap_or(path), None, diagnostics)
            }
            [path] if album::is_album(path) || album::is_pack(path) => Ok(Self::new(
                name(path),
                GameAssets::plain()?,
                Maps::Packs(album::Album::open(path)?),
            )),
            [path] if is_level(path) || wad::is_udmf(path) => match game_around(path) {
                Some((root, level)) => Self::of_game(volume, &root, Some(&level), diagnostics),
                None if wad::is_udmf(path) => Self::of_udmf(&name(path), &text(path)?, diagnostics),
                None if volume.is_zipped(path) => {
                    let zip = path.ancestors().find(|folder| folder.is_file()).unwrap_or(path);
                    Self::of_level(
                        path,
                        &text(path)?,
                        &Folder::confined_to(zip, volume.clone()),
                        diagnostics,
                    )
                }
                None => Self::of_level(path, &text(path)?, &Folder::default(), diagnostics),
            },
            [.., last] if paths.iter().any(|path| wad::is_wad(path) || wad::is_udmf(path)) => {
                of_wads(last, diagnostics)
            }
            [path] => Self::of_set(volume, path, &[], options, diagnostics),
            [path, other, ..] => Err(wolf::other_games::refusal(path).unwrap_or_else(|| {
                Error::in_file(other, "only one level or set can be opened at a time")
            })),
        }
    }

    fn of_set(
        volume: &Volume,
        path: &Path,
        others: &[&Path],
        options: &Options,
        diagnostics: &mut Diagnostics,
    ) -> Result<Self, Error> {
        // `GAMEMAPS.WL1 MAPHEAD.WL1`, or `*.WL1`, names one set more than once.
        let is_of_the_set = |other: &Path| {
            let is_foreign = is_level(other) || wad::is_wad(other);
            volume.is_file(path)
                && volume.is_file(other)
                && other.parent() == path.parent()
                && !is_foreign
        };
        let mods = Vec::from_iter(others.iter().copied().filter(|other| !is_of_the_set(other)));
        let set = wolf::WolfSet::open(volume, path, &mods, options, diagnostics)?;
        let name = mods.last().unwrap_or(&path).display().to_string();
        let inputs = set.inputs.clone();
        Ok(Self { inputs, ..Self::new(name, GameAssets::plain()?, Maps::Wolf(set.into())) })
    }

    fn of_game(
        volume: &Volume,
        root: &Path,
        only: Option<&Path>,
        diagnostics: &mut Diagnostics,
    ) -> Result<Self, Error> {
        let folder = Folder::confined_to(root, volume.clone());
        let (game, levels) = game::open(&folder, root, only, diagnostics)?;
        let mut inputs = folder.inputs.take();
        inputs.push(Path::new(".").join(root));
        Ok(Self {
            inputs,
            ..Self::new(only.unwrap_or(root).display().to_string(), game, Maps::Levels(levels))
        })
    }

    fn of_level(
        path: &Path,
        text: &str,
        folder: &Folder,
        diagnostics: &mut Diagnostics,
    ) -> Result<Self, Error> {
        let mut game = GameAssets::plain()?;
        let level = GameLevel::parse(path, text, folder, &mut game, diagnostics)
            .map_err(|error| error.quoting(text))?;
        Ok(Self {
            inputs: folder.inputs.take(),
            ..Self::new(path.display().to_string(), game, Maps::Levels(vec![level]))
        })
    }

    fn of_udmf(name: &str, text: &str, diagnostics: &mut Diagnostics) -> Result<Self, Error> {
        let game = GameAssets::plain()?;
        let maps = match wad::SectorLevel::parse(name, text, &game, diagnostics)
            .map_err(|error| error.quoting(text))?
        {
            Some(level) => Maps::Levels(vec![GameLevel::Sectors(level.into())]),
            None => Maps::Wads(
                wad::WadSet::of_text(name, text, &game, &mut diagnostics.warnings)?.into(),
            ),
        };
        Ok(Self::new(name.into(), game, maps))
    }

    fn new(name: String, game: GameAssets, maps: Maps) -> Self {
        Self { name, game, maps, is_built_in: false, warnings: Vec::new(), inputs: Vec::new() }
    }
}
