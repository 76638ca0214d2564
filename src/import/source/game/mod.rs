//! Loads a game folder: its manifest, palette, art, rules and levels, in that order.

mod manifest;
mod strays;
mod unused;

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use self::manifest::{Home, Manifest, built_in_level};
pub(crate) use self::manifest::{LEVEL_KINDS, MANIFEST};
use self::strays::{MOST_NAMED, Search, Stray};
use super::level::Level;
use crate::import::assets::built_in::{RULES, built_in_text};
use crate::import::assets::custom::{Belongings, Needs};
use crate::import::assets::image::Fit;
use crate::import::assets::{Game, palettes};
use crate::import::diagnostics::Remarks;
use crate::import::error::{Error, printable};
use crate::import::files::{self, Folder};
use crate::import::rules::Rulebook;

pub(super) fn built_in(remarks: &mut Remarks) -> Result<(Game, Vec<Level>), Error> {
    let manifest = Manifest::parse(MANIFEST, &built_in_text(MANIFEST))?;
    let mut game = Game::plain()?;
    game.name = manifest.name();
    game.ending = manifest.ending();
    let paths = manifest.levels.iter().flatten().filter_map(|name| built_in_level(name.as_ref()));
    let levels = paths.map(|path| {
        Level::parse(Path::new(&path), &built_in_text(&path), &Folder::default(), &game, remarks)
    });
    let levels = levels.collect::<Result<_, _>>()?;
    Ok((game, levels))
}

/// The game at `root`, with those of its levels that can be read, or else with `only` that one.
pub(super) fn open(
    folder: &Folder,
    root: &Path,
    only: Option<&Path>,
    remarks: &mut Remarks,
) -> Result<(Game, Vec<Level>), Error> {
    let text_of = |path: &Path| folder.read(path).map(|bytes| files::decode_text(&bytes));
    let find = |name| folder.find(root, name).map_err(|cause| Error::in_file(root, cause));
    let path =
        find(MANIFEST)?.ok_or_else(|| Error::in_file(root, "a game's folder needs a game.toml"))?;
    // With a manifest that cannot be read, every level is still checked.
    let file = path.display().to_string();
    let manifest = remarks.keep(Manifest::parse(&file, &text_of(&path)?));
    let is_readable = manifest.is_some();
    let manifest = manifest.map_or_else(|| Manifest::parse(&file, ""), Ok)?;

    let homes =
        only.map_or_else(|| manifest.homes(folder, root), |path| vec![Ok(Home::Own(path.into()))]);
    let is_empty = homes.is_empty();
    let texts = texts_of(homes, folder, &path, remarks)?;
    let palette = manifest.palette(folder, root);
    let palette = if is_readable { remarks.keep(palette) } else { palette.ok() };
    let rules = find(RULES)?;

    // What a faulty manifest was meant to name is not known.
    if is_readable && palette.is_some() {
        let others = palette.iter().flatten().chain(&rules).chain([&path]);
        let read = texts.iter().map(|(path, _)| path).chain(others).map(PathBuf::as_path);
        let is_whole = only.is_none() && remarks.faults.is_empty();
        let excused = is_whole.then(|| manifest.words_in_comments());
        let strays = Search { folder, root, read: read.collect(), excused }.strays();
        warn_of_strays(root, &strays, remarks);
    }
    if is_empty && is_readable {
        let cause = "the game has no levels; they go in the folder `levels`";
        return Err(Error::in_file(&path, cause));
    }

    let mut game = Game::plain()?;
    if let Some(path) = palette.flatten() {
        let palette = folder.read(&path).and_then(|bytes| palettes::of_a_game(&path, &bytes));
        game.palette = remarks.keep(palette).unwrap_or(game.palette);
    }
    let sectors = texts.iter().filter(|(path, _)| files::has_extension(path, "udmf"));
    let sectors = Vec::from_iter(sectors.map(|(_, text)| files::folded(text)));
    let tiles = HashSet::from_iter(sectors.iter().flat_map(|text| text.split('"')));
    let needs = Needs { palette: &game.palette, fit: Fit::of(game.has_glow()), tiles: &tiles };
    let own = Belongings::read(folder, root, needs, remarks);
    game.set_own(own);

    if let Some(path) = rules {
        let (file, text) = (path.display().to_string(), text_of(&path)?);
        match Rulebook::amended(&built_in_text(RULES), (&file, &text), &game, remarks) {
            Ok(rules) => game.rules = rules,
            Err(fault) => {
                game.rules.doubt_all_in(&text, fault.clone());
                remarks.fault(fault);
            }
        }
    }
    let real = Path::new(".").join(root).canonicalize().unwrap_or(root.into());
    let folder_name = || printable(&real.file_name().unwrap_or_default().to_string_lossy());
    game.has_stated_name = only.is_none() && manifest.name().is_some();
    game.name = only.is_none().then(|| manifest.name().unwrap_or_else(folder_name));
    game.ending = manifest.ending();
    let is_titled = is_readable && !game.has_own_logo();
    manifest.warn_of_cuts(game.name.as_deref().filter(|_| is_titled), remarks);

    let mut levels = Vec::new();
    for (path, text) in &texts {
        let level = Level::parse(path, text, folder, &game, remarks);
        levels.extend(remarks.keep(level.map_err(|error| error.quoting(text))));
    }
    // A fault may hide the very line that uses a file.
    if only.is_none() && remarks.faults.is_empty() {
        let paths = Vec::from_iter(texts.iter().map(|(path, _)| path.as_path()));
        warn_of_namesakes(&levels, &paths, remarks);
        warn_of_strays(root, &unused::find(&game, &levels, &tiles), remarks);
    }
    remarks.drop_repeats();
    Ok((game, levels))
}

/// Names the first of them, and counts the rest.
fn warn_of_strays(root: &Path, strays: &[Stray], remarks: &mut Remarks) {
    for (path, cause) in strays.iter().take(MOST_NAMED) {
        remarks.warn(path, format!("not used: {cause}"));
    }
    if strays.len() > MOST_NAMED {
        remarks.warn(root, format!("{} more files are not used", strays.len() - MOST_NAMED));
    }
}

/// `--map` and saved games find a level by its name.
fn warn_of_namesakes(levels: &[Level], paths: &[&Path], remarks: &mut Remarks) {
    let mut firsts = HashMap::new();
    for (level, &path) in levels.iter().zip(paths) {
        let first = *firsts.entry(files::folded(level.name())).or_insert(path);
        if first != path {
            let (name, first) = (level.name(), first.display());
            remarks.warn(path, format!("{first} is called `{name}` too, and both are played"));
        }
    }
}

/// The path and the text of each level that can be read. Errors call the game `manifest`.
fn texts_of(
    homes: Vec<Result<Home, Error>>,
    folder: &Folder,
    manifest: &Path,
    remarks: &mut Remarks,
) -> Result<Vec<(PathBuf, String)>, Error> {
    let (mut texts, mut bytes) = (Vec::new(), 0);
    for home in homes {
        let text = remarks.keep(home.and_then(|home| match home {
            Home::Own(path) => folder.read(&path).map(|bytes| (path, files::decode_text(&bytes))),
            Home::BuiltIn(path) => Ok((path.clone().into(), built_in_text(&path))),
        }));
        bytes += text.as_ref().map_or(0, |(_, text)| text.len() as u64);
        texts.extend(text);
        if bytes > files::MAX_FILE_BYTES {
            let most = files::MAX_FILE_BYTES >> 20;
            return Err(Error::in_file(manifest, format!("its levels come to over {most} MiB")));
        }
    }
    Ok(texts)
}
