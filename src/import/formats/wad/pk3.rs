//! PK3s: zips whose folders and files stand for a WAD's lumps. Only the WADs in one are read.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::contents::name_after;
use super::slot::Slot;
use super::summary::IGNORED_LUMPS;
use crate::import::files::{self, Volume};

/// What is loaded as WADs are: those, and then the kinds of `DeHackEd` patch.
const LOADED_KINDS: [&str; 3] = ["wad", "deh", "bex"];
const ART_FOLDERS: [&str; 4] = ["textures", "flats", "patches", "sprites"];

pub(crate) fn has_the_name(path: &Path) -> bool {
    ["pk3", "ipk3", "pke"].iter().any(|kind| files::has_extension(path, kind))
}

pub(crate) fn is_loaded(file: &Path) -> bool {
    LOADED_KINDS.iter().any(|kind| files::has_extension(file, kind))
}

pub(super) fn is_dehacked(file: &Path) -> bool {
    is_loaded(file) && !files::has_extension(file, "wad")
}

/// The folder whose `maps` has this WAD.
pub(super) fn root_of_map(file: &Path) -> Option<&Path> {
    let is_maps =
        |folder: &&Path| folder.file_name().is_some_and(|it| it.eq_ignore_ascii_case("maps"));
    file.parent().filter(is_maps).filter(|_| files::has_extension(file, "wad"))?.parent()
}

/// The folders of a `zip` that are the roots of PK3s. Ports load a `.zip` as one too, but a plain
/// download may also have a folder called `maps`, so a `.zip` needs further evidence.
pub(crate) fn roots(volume: &Volume, zip: &Path) -> Vec<PathBuf> {
    let files = volume.zipped_files(zip);
    let maps = || files.iter().filter_map(|file| Some((root_of_map(file)?, file)));
    let with_other_names: BTreeSet<&Path> = maps()
        .filter(|(_, file)| Slot::of(&name_after(file)) == Slot::Other)
        .map(|it| it.0)
        .collect();
    let has_lumps = |root: &Path| {
        let is_lump = |name: &str| {
            is_definition(name) || ART_FOLDERS.iter().any(|art| art.eq_ignore_ascii_case(name))
        };
        let entries = volume.entries(root).unwrap_or_default();
        entries.iter().filter_map(|entry| entry.file_name()?.to_str()).any(is_lump)
    };
    let roots = BTreeSet::from_iter(maps().map(|(root, _)| root).filter(|it| it.starts_with(zip)));
    let is_pk3 =
        |root: &&Path| has_the_name(zip) || !with_other_names.contains(root) || has_lumps(root);
    let roots = Vec::from_iter(roots.into_iter().filter(is_pk3).map(PathBuf::from));
    if roots.is_empty() && has_the_name(zip) { vec![zip.into()] } else { roots }
}

/// Whether a file's name is that of a lump that would change play, as `mapinfo.txt` is.
fn is_definition(name: &str) -> bool {
    let stem = name.split('.').next().unwrap_or_default();
    IGNORED_LUMPS.iter().any(|lump| lump.eq_ignore_ascii_case(stem))
}

/// The folders and files at the top of a PK3 that a port would read, and mode13 does not.
pub(super) fn ignored(volume: &Volume, root: &Path) -> BTreeSet<String> {
    let name = |file: PathBuf| {
        let mut parts = file.strip_prefix(root).ok()?.iter();
        let top = parts.next()?.to_string_lossy();
        if parts.next().is_some() {
            return (!top.eq_ignore_ascii_case("maps")).then(|| format!("{top}/"));
        }
        let is_for_people = ["txt", "md"].iter().any(|kind| files::has_extension(&file, kind));
        (!is_for_people || is_definition(&top)).then(|| top.into_owned())
    };
    volume.zipped_files(root).into_iter().filter(|file| !is_loaded(file)).filter_map(name).collect()
}
