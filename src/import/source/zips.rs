//! Chooses what to open in a zip as it was downloaded, and names what that leaves out.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::game::{LEVEL_KINDS, MANIFEST};
use crate::import::diagnostics::Diagnostics;
use crate::import::error::Error;
use crate::import::files::{self, Volume, is_called};
use crate::import::formats::tiled;
use crate::import::formats::wad::pk3;
use crate::import::formats::wolf::{is_wolf_data, other_games, single_map};
use crate::import::wording::at_most;

/// Files that may hold something to play, but are not opened from within a zip.
const OTHER_KINDS: [&str; 6] = ["zip", "7z", "rar", "pk7", "pack", "album"];
/// Each one that is open makes every path slower to find.
const MAX_PK3S: usize = 64;
const MAX_NAMED: usize = 8;

/// What is to be opened, with each zip replaced by its contents.
#[derive(Default)]
pub(crate) struct Contents {
    pub paths: Vec<PathBuf>,
    /// Those of the paths that are the root folders of PK3s.
    pub pk3s: Vec<PathBuf>,
}

impl Contents {
    /// Opens a zip on `volume`, and adds the paths in it that would be named if it were unpacked.
    pub fn add_zip(
        &mut self,
        zip: &Path,
        volume: &mut Volume,
        diagnostics: &mut Diagnostics,
    ) -> Result<(), Error> {
        volume.mount(zip)?;
        let files = volume.zipped_files(zip);
        let has_wad = files.iter().any(|file| files::has_extension(file, "wad"));
        let has_pk3 = pk3::has_the_name(zip)
            || files.iter().any(|file| pk3::has_the_name(file))
            || !files.iter().any(|file| is_wolf_data(file)) && !pk3::roots(volume, zip).is_empty();
        let choices = choices(&files, volume);
        let best = choices.iter().find(|found| !found.is_empty()).filter(|_| !has_wad);
        let others = files.iter().filter(|file| has_any(file, &OTHER_KINDS));
        let mut passed_over = Vec::from_iter(choices.iter().flatten().chain(others));
        match best.map(Vec::as_slice) {
            Some([only]) => {
                self.paths.push(only.clone());
                passed_over.retain(|&path| path != only);
                passed_over.extend(files.iter().filter(|file| pk3::has_the_name(file)));
            }
            Some([one, other, ..]) => {
                let (one, other) = (one.display(), other.display());
                let cause = format!("it has both {one} and {other}; unpack it, and open one");
                return Err(Error::in_file(zip, cause));
            }
            _ if has_wad || has_pk3 => {
                self.add_wads(zip, &files, volume, diagnostics)?;
                // A PK3 names what it ignores.
                passed_over.retain(|path| !self.pk3s.iter().any(|root| path.starts_with(root)));
            }
            _ => self.paths.push(part_of_a_set(zip, &files, volume)?),
        }
        let name = |path: &PathBuf| match path.strip_prefix(zip).unwrap_or(path) {
            top if top.as_os_str().is_empty() => "the game or set at its top".into(),
            inner => inner.display().to_string(),
        };
        if let Some(names) = at_most(MAX_NAMED, passed_over.into_iter().map(name)) {
            diagnostics.warn(zip, format!("not opened: {names}; to open one, unpack the zip"));
        }
        Ok(())
    }

    /// Adds the WADs among a zip's `files`, and those of the PK3s among them, in load order.
    fn add_wads(
        &mut self,
        zip: &Path,
        files: &[PathBuf],
        volume: &mut Volume,
        diagnostics: &mut Diagnostics,
    ) -> Result<(), Error> {
        let had = self.paths.len();
        let mut has_room = self.add_pk3s(pk3::roots(volume, zip));
        let mut first_fault = None;
        for file in in_load_order(files.into()) {
            if pk3::is_loaded(&file) {
                self.paths.push(file);
            } else if pk3::has_the_name(&file) {
                let mounted = match self.pk3s.len() < MAX_PK3S {
                    true => volume.mount(&file),
                    false => Err(Error::in_file(&file, format!("only {MAX_PK3S} PK3s are opened"))),
                };
                if let Err(fault) = mounted {
                    diagnostics.warnings.push(fault.to_string());
                    first_fault.get_or_insert(fault);
                    continue;
                }
                has_room &= self.add_pk3s(pk3::roots(volume, &file));
                let inner = in_load_order(volume.zipped_files(&file));
                self.paths.extend(inner.into_iter().filter(|file| pk3::is_loaded(file)));
            }
        }
        if !has_room {
            // Their WADs are loaded all the same.
            diagnostics.warn(zip, format!("only {MAX_PK3S} of its folders are taken as PK3s"));
        }
        first_fault.filter(|_| had == self.paths.len()).map_or(Ok(()), Err)
    }

    /// Adds as many `roots` as there is room for, and says whether that is all of them.
    fn add_pk3s(&mut self, mut roots: Vec<PathBuf>) -> bool {
        let room = MAX_PK3S.saturating_sub(self.pk3s.len());
        let has_room = roots.len() <= room;
        roots.truncate(room);
        self.paths.extend(roots.iter().cloned());
        self.pk3s.extend(roots);
        has_room
    }
}

/// The last to be loaded counts, so what is put away in a folder, as old versions are, comes first.
fn in_load_order(mut files: Vec<PathBuf>) -> Vec<PathBuf> {
    files.sort_by_cached_key(|file| Reverse(file.components().count()));
    files
}

fn has_any(file: &Path, kinds: &[&str]) -> bool {
    kinds.iter().any(|kind| files::has_extension(file, kind))
}

/// The games, the Wolfenstein 3D sets and the levels among some `files`, in order of preference.
fn choices(files: &[PathBuf], volume: &Volume) -> [Vec<PathBuf>; 3] {
    let games = folders_with(files, |file| is_called(file, MANIFEST));
    let sets = folders_with(files, |file| files::has_stem(file, "MAPHEAD"));
    let of_games: HashSet<&Path> = games.iter().map(PathBuf::as_path).collect();
    let is_in_game = |file: &Path| file.ancestors().any(|folder| of_games.contains(folder));
    let is_level = |file: &Path| {
        has_any(file, &LEVEL_KINDS)
            || tiled::is_json_map(file, |it| volume.is_file(it), |it| volume.read(it))
    };
    let levels = files.iter().filter(|file| !is_in_game(file) && is_level(file));
    let levels = levels.cloned().collect();
    [games, sets, levels]
}

fn folders_with(files: &[PathBuf], is_wanted: fn(&Path) -> bool) -> Vec<PathBuf> {
    let mut seen = HashSet::new();
    let folders = files.iter().filter(|file| is_wanted(file)).filter_map(|file| file.parent());
    folders.filter(|&folder| seen.insert(folder)).map(PathBuf::from).collect()
}

/// For a zip with nothing whole in it: the folder of a mod that replaces only a part of a set.
fn part_of_a_set(zip: &Path, files: &[PathBuf], volume: &Volume) -> Result<PathBuf, Error> {
    if let Some(folder) = folders_with(files, is_wolf_data).into_iter().next() {
        return Ok(folder);
    } else if let Some(map) = files.iter().find(|file| single_map::has_the_name(file)) {
        single_map::refuse(volume, map)?;
    } else if let Some(refusal) = files.iter().find_map(|file| other_games::refusal(file)) {
        return Err(refusal);
    }
    let cause = match files.iter().find(|file| has_any(file, &OTHER_KINDS)) {
        Some(inner) => format!("{} cannot be opened from within a zip; unpack it", inner.display()),
        None => "there is no WAD, Wolfenstein 3D set, game or level in this zip; if it has an \
                 installer, run that first"
            .into(),
    };
    Err(Error::in_file(zip, cause))
}
