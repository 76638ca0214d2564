//! PK3s: zips, or resource folders, whose folders and files stand for a WAD's lumps. This finds them,
//! and `pk3_lumps` reads them.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::contents::name_after;
use super::slot::Slot;
use super::summary::IGNORED_LUMPS;
use crate::import::error::Error;
use crate::import::files::wad::name_of;
use crate::import::files::{self, Folder, Volume, is_called};

/// What is loaded as WADs are: those, and then the kinds of `DeHackEd` patch.
const LOADED_KINDS: [&str; 3] = ["wad", "deh", "bex"];
/// The lumps that are read from the top of a PK3, whatever their extensions.
const TABLES: [&str; 10] = [
    "ANIMATED", "COLORMAP", "DEHACKED", "GENMIDI", "PLAYPAL", "PNAMES", "SWITCHES", "TEXTURE1",
    "TEXTURE2", "UMAPINFO",
];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Namespace {
    Textures,
    Flats,
    Sprites,
    /// Patches, pictures and tables, which need no markers.
    Loose,
    Sounds,
    Music,
}

/// What the files in a `folder` at the top of a PK3 are, if they are read.
pub(super) fn namespace_of(folder: &Path) -> Option<Namespace> {
    Some(match &*folder.file_name()?.to_str()?.to_lowercase() {
        "textures" => Namespace::Textures,
        "flats" => Namespace::Flats,
        "sprites" => Namespace::Sprites,
        "patches" | "graphics" => Namespace::Loose,
        "sounds" => Namespace::Sounds,
        "music" => Namespace::Music,
        _ => return None,
    })
}

/// The start of a file's name, up to its first dot.
pub(super) fn first_word(file: &Path) -> String {
    name_of(file.file_prefix().unwrap_or_default().as_encoded_bytes())
}

/// Whether a file's name is that of a lump that would change play in some port, as `mapinfo.txt` is.
pub(super) fn is_definition(file: &Path) -> bool {
    IGNORED_LUMPS.contains(&&*first_word(file))
}

pub(super) fn is_table(file: &Path) -> bool {
    TABLES.iter().any(|table| files::has_stem(file, table))
}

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
    let folder = file.parent().filter(|folder| is_called(folder, "maps"));
    folder.filter(|_| files::has_extension(file, "wad"))?.parent()
}

/// Whether a folder has a PK3's folders of art, or a lump such as `MAPINFO`.
pub(crate) fn has_lumps(volume: &Volume, root: &Path) -> bool {
    volume.entries(root).unwrap_or_default().iter().any(|entry| match volume.is_folder(entry) {
        // A plain download may have a folder of music too.
        true => namespace_of(entry).is_some_and(|it| it != Namespace::Music),
        false => is_definition(entry) || is_table(entry),
    })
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
    let roots = BTreeSet::from_iter(maps().map(|(root, _)| root).filter(|it| it.starts_with(zip)));
    let is_pk3 = |root: &&Path| {
        has_the_name(zip) || !with_other_names.contains(root) || has_lumps(volume, root)
    };
    let roots = Vec::from_iter(roots.into_iter().filter(is_pk3).map(PathBuf::from));
    if !roots.is_empty() {
        return roots;
    }
    // Zipping a folder, and not what is in it, puts everything one level down.
    let wrapper = <[PathBuf; 1]>::try_from(volume.entries(zip).unwrap_or_default()).ok();
    let mut tops = [zip.to_owned()].into_iter().chain(wrapper.into_iter().flatten());
    let root = tops.find(|top| volume.is_folder(top) && has_lumps(volume, top));
    Vec::from_iter(root.or_else(|| has_the_name(zip).then(|| zip.into())))
}

/// The WADs and patches of a resource folder, in load order: those in `maps`, and those at its top.
pub(crate) fn loaded_files(root: &Path) -> Result<Vec<PathBuf>, Error> {
    let folder = Folder::confined_to(root, Volume::default());
    let top = folder.entries(root);
    let maps =
        top.iter().filter(|entry| is_called(entry, "maps")).flat_map(|it| folder.entries(it));
    let is_wanted = |file: &PathBuf| is_loaded(file) && !files::is_hidden(file) && file.is_file();
    let files = maps.chain(top.iter().cloned()).filter(is_wanted);
    files.map(|file| folder.check(&file).map(|()| file)).collect()
}
