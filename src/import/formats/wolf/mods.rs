//! A mod: files that take the places of a set's own, as they would if they were copied over it in
//! DOS. Their extensions, their letter case and the folders that they are in need not match.

use std::path::{Path, PathBuf};

use super::edition::Edition;
use super::{
    ARCHIVES, STEMS, executable, has_any_extension, is_file_of_a_set, is_overrides_file,
    is_palette_file, other_games, single_map,
};
use crate::import::error::Error;
use crate::import::files::{self, Volume};

/// A mod's folder is searched through so many files and folders, the nearest first. Symbolic links
/// can form a cycle.
const MAX_ENTRIES: usize = 20_000;

pub(super) struct Mod {
    /// Its folder, its zip or its first file.
    pub path: PathBuf,
    /// Those that a set may have.
    pub files: Vec<PathBuf>,
}

impl Mod {
    /// Each of `paths` is a folder, a zip or a file. Files in a row that share a folder are one mod.
    pub fn all(volume: &Volume, paths: &[&Path]) -> Result<Vec<Self>, Error> {
        let are_one = |one: &&Path, other: &&Path| {
            one.parent() == other.parent() && volume.is_file(one) && volume.is_file(other)
        };
        paths.chunk_by(are_one).map(|paths| Self::new(volume, paths)).collect()
    }

    fn new(volume: &Volume, paths: &[&Path]) -> Result<Self, Error> {
        let path = paths[0];
        let all = match volume.is_file(path) {
            true => with_partners(volume, paths)?,
            false => files_under(volume, path)?,
        };
        let is_wanted = |file: &&PathBuf| {
            let is_archive = has_any_extension(file, &ARCHIVES);
            !is_archive && (is_file_of_a_set(file) || is_palette_file(file))
        };
        let files = Vec::from_iter(all.iter().filter(is_wanted).cloned());
        all.iter().find_map(|file| other_games::refusal(file)).map_or(Ok(()), Err)?;

        // An installer is a program too.
        let is_idle = |file: &PathBuf| {
            files::has_extension(file, "exe") && executable::palette(volume, file).is_err()
        };
        if files.iter().all(is_idle) {
            all.iter().try_for_each(|file| single_map::refuse(volume, file))?;
            let cause = match all.iter().any(|file| has_any_extension(file, &["wad", "pk3"])) {
                true => {
                    "a WAD or a PK3, such as ECWolf's mods are, cannot be laid over a \
                         Wolfenstein 3D set"
                }
                false => {
                    "a mod of a Wolfenstein 3D set needs a file such as GAMEMAPS, VSWAP or a \
                          palette, and this has none; if it has an installer or an archive, \
                          unpack that first"
                }
            };
            return Err(Error::in_file(path, cause));
        }
        Ok(Self { path: path.into(), files })
    }

    /// Its maps, art and sound.
    pub fn data(&self) -> impl Iterator<Item = &Path> {
        self.files.iter().map(PathBuf::as_path).filter(|file| has_any_stem(file, &STEMS))
    }

    /// Its file with this `stem`, for the set whose `MAPHEAD` is `head`.
    pub fn file(&self, stem: &str, head: &Path) -> Result<Option<&Path>, Error> {
        self.closest(self.data().filter(|file| files::has_stem(file, stem)), head)
    }

    pub fn overrides_file(&self, head: &Path) -> Result<Option<&Path>, Error> {
        let files = self.files.iter().map(PathBuf::as_path);
        self.closest(files.filter(|file| is_overrides_file(file)), head)
    }

    /// A mod may come in a version for each edition of the game, or with backups.
    fn closest<'a>(
        &self,
        files: impl Iterator<Item = &'a Path>,
        head: &Path,
    ) -> Result<Option<&'a Path>, Error> {
        let extension = head.extension().unwrap_or_default().to_string_lossy();
        let distance = |file: &Path| {
            let differences = [
                !files::has_extension(file, &extension),
                Edition::of(file) != Edition::of(head),
                file.parent() != head.parent(),
            ];
            (differences, file.components().count())
        };
        let mut ranked = Vec::from_iter(files.map(|file| (distance(file), file)));
        ranked.sort();
        match ranked[..] {
            [(first, one), (second, other), ..] if first == second => {
                let (one, other) = (one.display(), other.display());
                let advice = "name only the folder or the files that you want";
                Err(Error::in_file(&self.path, format!("it has both {one} and {other}; {advice}")))
            }
            _ => Ok(ranked.first().map(|&(_, file)| file)),
        }
    }
}

fn has_any_stem(file: &Path, stems: &[&str]) -> bool {
    stems.iter().any(|stem| files::has_stem(file, stem))
}

/// Some loose files, and those beside them that they cannot be read without.
fn with_partners(volume: &Volume, paths: &[&Path]) -> Result<Vec<PathBuf>, Error> {
    const GROUPS: [&[&str]; 3] = [
        &["MAPHEAD", "GAMEMAPS", "MAPTEMP"],
        &["VGADICT", "VGAGRAPH", "VGAHEAD"],
        &["AUDIOHED", "AUDIOT"],
    ];
    let are_partners = |one: &Path, other: &Path| {
        let extension = one.extension().unwrap_or_default().to_string_lossy();
        files::has_extension(other, &extension)
            && GROUPS.iter().any(|stems| has_any_stem(one, stems) && has_any_stem(other, stems))
    };
    let mut files = volume.list(paths[0].parent().unwrap_or(paths[0]))?;
    files.retain(|file| paths.iter().any(|&named| named == file || are_partners(named, file)));
    Ok(files)
}

/// The files at any depth in a folder or a zip.
fn files_under(volume: &Volume, root: &Path) -> Result<Vec<PathBuf>, Error> {
    let mut entries = volume.entries(root)?;
    let mut files = Vec::new();
    for index in 0..MAX_ENTRIES {
        match entries.get(index).cloned() {
            None => break,
            Some(path) if files::is_hidden(&path) => {}
            Some(path) if volume.is_file(&path) => files.push(path),
            Some(path) => entries.extend(volume.entries(&path).unwrap_or_default()),
        }
    }
    Ok(files)
}
