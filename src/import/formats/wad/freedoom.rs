//! Finds an installed Freedoom, for a PWAD that was given with no IWAD.

use std::env;
use std::path::{Path, PathBuf};

use super::contents::MapEntry;
use super::shown;
use super::slot::Slot;
use crate::import::assets::GameAssets;
use crate::import::assets::wad::WadArt;
use crate::import::files;
use crate::import::files::wad::Wad;

/// The one that lacks the fewest textures of `maps`, which are in `pwads`. Between equals, maps
/// in episodes get phase 1 and others phase 2.
pub(super) fn choose(
    beside: &Path,
    pwads: &[Wad],
    maps: &[MapEntry],
    game: &GameAssets,
    warnings: &mut Vec<String>,
) -> Option<Wad> {
    let phases = match maps.first().map(|map| Slot::of(&map.name)) {
        Some(Slot::Episode(..)) => ["freedoom1", "freedoom2", "freedm"],
        _ => ["freedoom2", "freedoom1", "freedm"],
    };
    let installed = folders(beside).into_iter().flat_map(|it| files::list(&it).unwrap_or_default());
    let installed = Vec::from_iter(installed.filter(|file| files::has_extension(file, "wad")));
    let mut best: Option<(usize, Wad)> = None;
    for phase in phases {
        let mut copies = installed.iter().filter(|file| files::has_stem(file, phase));
        let open =
            |file: &PathBuf| Wad::open(file).map_err(|it| warnings.push(it.to_string())).ok();
        let Some(iwad) = copies.find_map(open) else { continue };
        let art = WadArt::new(&[std::slice::from_ref(&iwad), pwads].concat(), &mut Vec::new());
        let read = maps.iter().filter_map(|map| map.read(game).ok());
        let lacking = read.map(|map| shown::unknown_textures(&map, &art).len()).sum();
        if lacking == 0 {
            return Some(iwad);
        } else if best.as_ref().is_none_or(|&(fewest, _)| lacking < fewest) {
            best = Some((lacking, iwad));
        }
    }
    best.map(|(_, iwad)| iwad)
}

/// The file of this name, in any letter case and with or without `.wad`, where WADs are kept.
#[cfg(feature = "cli")]
pub fn find(name: &Path) -> Option<PathBuf> {
    let names = [name.to_owned(), name.with_added_extension("wad")];
    let mut installed =
        folders(name).into_iter().flat_map(|it| files::list(&it).unwrap_or_default());
    installed.find(|file| {
        names.iter().any(|name| file.file_name().unwrap_or_default().eq_ignore_ascii_case(name))
    })
}

/// Where WADs are kept, from the user's own choice to the system's.
fn folders(beside: &Path) -> Vec<PathBuf> {
    let variable = |name| env::var_os(name).filter(|value| !value.is_empty());
    let mut folders = Vec::from_iter(variable("DOOMWADDIR").map(PathBuf::from));
    folders.extend(variable("DOOMWADPATH").iter().flat_map(env::split_paths));
    folders.extend(beside.parent().map(Path::to_owned));
    folders.push(".".into());

    let home = env::home_dir().unwrap_or_default();
    let mut roots = Vec::new();
    if cfg!(windows) {
        folders.extend(env::current_exe().ok().and_then(|it| it.parent().map(Path::to_owned)));
        let programs = ["LOCALAPPDATA", "APPDATA", "ProgramFiles", "ProgramFiles(x86)"];
        roots.extend(programs.into_iter().filter_map(variable).map(PathBuf::from));
    } else {
        roots.push(variable("XDG_DATA_HOME").map_or(home.join(".local/share"), PathBuf::from));
        let shared = variable("XDG_DATA_DIRS").unwrap_or("/usr/local/share:/usr/share".into());
        roots.extend(env::split_paths(&shared));
    }
    if cfg!(target_os = "macos") {
        roots.extend([home.join("Library/Application Support"), "/opt/homebrew/share".into()]);
    }
    let within = ["games/doom", "doom", "games/freedoom", "freedoom"];
    folders.extend(roots.iter().flat_map(|root| within.map(|folder| root.join(folder))));
    folders
}
