//! Loads a game folder: its manifest, palette, art, rules and levels, in that order.

mod manifest;
mod unread;
mod unused;

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

pub(crate) use self::manifest::{LEVEL_KINDS, MANIFEST};
use self::manifest::{LevelFile, Manifest, built_in_level};
use self::unread::{MAX_NAMED, UnreadSearch, UnusedFile};
use super::level::GameLevel;
use crate::import::assets::built_in::{RULES, built_in_text};
use crate::import::assets::custom::{CustomAssets, FitTarget};
use crate::import::assets::image::Fit;
use crate::import::assets::{GameAssets, palettes};
use crate::import::diagnostics::Diagnostics;
use crate::import::error::{Error, printable};
use crate::import::files::{self, Folder};
use crate::import::rules::Rulebook;

pub(super) fn built_in(
    diagnostics: &mut Diagnostics,
) -> Result<(GameAssets, Vec<GameLevel>), Error> {
    let manifest = Manifest::parse(MANIFEST, &built_in_text(MANIFEST))?;
    let mut game = GameAssets::plain()?;
    game.name = manifest.name();
    game.ending = manifest.ending();
    game.credits = manifest.credits()?;
    let paths = manifest.levels.iter().flatten().filter_map(|name| built_in_level(name.as_ref()));
    let levels = paths.map(|path| {
        GameLevel::parse(
            Path::new(&path),
            &built_in_text(&path),
            &Folder::default(),
            &mut game,
            diagnostics,
        )
    });
    let levels = levels.collect::<Result<_, _>>()?;
    Ok((game, levels))
}

/// The game at `root`, with those of its levels that can be read, or else with `only` that one.
pub(super) fn open(
    folder: &Folder,
    root: &Path,
    only: Option<&Path>,
    diagnostics: &mut Diagnostics,
) -> Result<(GameAssets, Vec<GameLevel>), Error> {
    let text_of = |path: &Path| folder.read(path).map(|bytes| files::decode_text(&bytes));
    let find = |name| folder.find(root, name).map_err(|cause| Error::in_file(root, cause));
    let path =
        find(MANIFEST)?.ok_or_else(|| Error::in_file(root, "a game's folder needs a game.toml"))?;
    // With a manifest that cannot be read, every level is still checked.
    let file = path.display().to_string();
    let manifest = diagnostics.keep(Manifest::parse(&file, &text_of(&path)?));
    let is_readable = manifest.is_some();
    let manifest = manifest.map_or_else(|| Manifest::parse(&file, ""), Ok)?;

    let level_files = only.map_or_else(
        || manifest.level_files(folder, root),
        |path| vec![Ok(LevelFile::Own(path.into()))],
    );
    let is_empty = level_files.is_empty();
    let texts = texts_of(level_files, folder, &path, diagnostics)?;
    let palette = manifest.palette(folder, root);
    let palette = if is_readable { diagnostics.keep(palette) } else { palette.ok() };
    let rules = find(RULES)?;

    // What a faulty manifest was meant to name is not known.
    if is_readable && palette.is_some() {
        let others = palette.iter().flatten().chain(&rules).chain([&path]);
        let read = texts.iter().map(|(path, _)| path).chain(others).map(PathBuf::as_path);
        let is_whole = only.is_none() && diagnostics.faults.is_empty();
        let excused = is_whole.then(|| manifest.words_in_comments());
        let unused_files =
            UnreadSearch { folder, root, read: read.collect(), excused }.unused_files();
        warn_of_unused(root, &unused_files, diagnostics);
    }
    if is_empty && is_readable {
        let cause = "the game has no levels; they go in the folder `levels`";
        return Err(Error::in_file(&path, cause));
    }

    let mut game = GameAssets::plain()?;
    if let Some(path) = palette.flatten() {
        let palette = folder.read(&path).and_then(|bytes| palettes::of_a_game(&path, &bytes));
        game.palette = diagnostics.keep(palette).unwrap_or(game.palette);
    }
    let sectors = texts.iter().filter(|(path, _)| files::has_extension(path, "udmf"));
    let sectors = Vec::from_iter(sectors.map(|(_, text)| files::folded(text)));
    let tiles = HashSet::from_iter(sectors.iter().flat_map(|text| text.split('"')));
    let needs = FitTarget { palette: &game.palette, fit: Fit::of(game.has_glow()), tiles: &tiles };
    let own = CustomAssets::read(folder, root, needs, diagnostics);
    game.set_own(own);
    if let Some(interface) = manifest.interface(&game, diagnostics) {
        game.interface = interface;
    }

    if let Some(path) = rules {
        let (file, text) = (path.display().to_string(), text_of(&path)?);
        match Rulebook::with_overrides(&built_in_text(RULES), (&file, &text), &game, diagnostics) {
            Ok(rules) => game.rules = rules,
            Err(fault) => {
                game.rules.mark_all_broken(&text, fault.clone());
                diagnostics.fault(fault);
            }
        }
    }
    let real = Path::new(".").join(root).canonicalize().unwrap_or(root.into());
    let folder_name = || printable(&real.file_name().unwrap_or_default().to_string_lossy());
    game.has_stated_name = only.is_none() && manifest.name().is_some();
    game.name = only.is_none().then(|| manifest.name().unwrap_or_else(folder_name));
    game.ending = manifest.ending();
    game.credits = diagnostics.keep(manifest.credits()).unwrap_or_default();
    let is_titled = is_readable && !game.has_own_logo();
    manifest.warn_of_cuts(game.name.as_deref().filter(|_| is_titled), diagnostics);

    let mut levels = Vec::new();
    for (path, text) in &texts {
        let level = GameLevel::parse(path, text, folder, &mut game, diagnostics);
        levels.extend(diagnostics.keep(level.map_err(|error| error.quoting(text))));
    }
    // A fault may hide the very line that uses a file.
    if only.is_none() && diagnostics.faults.is_empty() {
        let paths = Vec::from_iter(texts.iter().map(|(path, _)| path.as_path()));
        game.secret_levels = manifest.secret_levels(&paths, diagnostics);
        warn_of_duplicate_names(&levels, &paths, diagnostics);
        warn_of_unused(root, &unused::find(&game, &levels, &tiles), diagnostics);
    }
    diagnostics.drop_repeats();
    Ok((game, levels))
}

/// Names the first of them, and counts the rest.
fn warn_of_unused(root: &Path, unused_files: &[UnusedFile], diagnostics: &mut Diagnostics) {
    for (path, cause) in unused_files.iter().take(MAX_NAMED) {
        diagnostics.warn(path, format!("not used: {cause}"));
    }
    if unused_files.len() > MAX_NAMED {
        diagnostics
            .warn(root, format!("{} more files are not used", unused_files.len() - MAX_NAMED));
    }
}

/// `--map` and saved games find a level by its name.
fn warn_of_duplicate_names(levels: &[GameLevel], paths: &[&Path], diagnostics: &mut Diagnostics) {
    let mut firsts = HashMap::new();
    for (level, &path) in levels.iter().zip(paths) {
        let first = *firsts.entry(files::folded(level.name())).or_insert(path);
        if first != path {
            let (name, first) = (level.name(), first.display());
            diagnostics.warn(path, format!("{first} is called `{name}` too, and both are played"));
        }
    }
}

/// The path and the text of each level that can be read. Errors call the game `manifest`.
fn texts_of(
    level_files: Vec<Result<LevelFile, Error>>,
    folder: &Folder,
    manifest: &Path,
    diagnostics: &mut Diagnostics,
) -> Result<Vec<(PathBuf, String)>, Error> {
    let (mut texts, mut bytes) = (Vec::new(), 0);
    for level_file in level_files {
        let text = diagnostics.keep(level_file.and_then(|level_file| match level_file {
            LevelFile::Own(path) => {
                folder.read(&path).map(|bytes| (path, files::decode_text(&bytes)))
            }
            LevelFile::BuiltIn(path) => Ok((path.clone().into(), built_in_text(&path))),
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
