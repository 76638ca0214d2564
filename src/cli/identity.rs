//! What tells one source from another, by whichever of its paths it was opened.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::import::source::game;
use crate::import::source::origin::Origin;
use crate::import::{Source, files};

/// Where a source is, and what it says of itself.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Identity {
    /// The real paths that hold its maps, in order of name.
    pub home: Vec<String>,
    /// The name that its maker gave it, if any.
    pub title: Option<String>,
    /// The names of its maps, in order.
    pub maps: Vec<String>,
}

impl Identity {
    /// That of the `source` which `paths` opened.
    pub fn of(source: &Source, paths: &[PathBuf]) -> Self {
        let mut home = Vec::from_iter(paths.iter().map(|path| files::resolved(path)));
        match (source.origin(), &mut home[..]) {
            (Origin::Levels, [path]) if path.is_file() && is_manifest(path) => _ = path.pop(),
            // A folder may hold several sets, and one in a zip has no path but the zip's. Under a
            // mod's maps the game is only art, and so is a mod that has no maps.
            (Origin::Wolf(file), _) => {
                home =
                    Vec::from_iter(file.ancestors().find(|it| it.is_file()).map(files::resolved));
            }
            // Under a PWAD, an IWAD is only art.
            (Origin::Wads, paths) if !paths.iter().all(|path| is_iwad(path)) => {
                home.retain(|path| !is_iwad(path));
            }
            _ => {}
        }
        home.sort();
        home.dedup();
        Self {
            home: home.iter().map(|path| path.to_string_lossy().into()).collect(),
            title: source.has_stated_title().then(|| source.title().into()),
            maps: (0..source.map_count()).filter_map(|map| source.map_name(map)).collect(),
        }
    }

    /// The other paths that open the same source, given the files that it was read from: a game's
    /// manifest, or a set's folder and its files.
    pub fn other_paths(&self, inputs: &[PathBuf]) -> Vec<PathBuf> {
        let [home] = &self.home[..] else { return Vec::new() };
        let home = Path::new(home);
        if ["GAMEMAPS", "MAPTEMP"].iter().any(|stem| files::has_stem(home, stem)) {
            let is_of_the_set = |file: &&PathBuf| {
                let kind = home.extension().unwrap_or_default().to_string_lossy();
                files::has_extension(file, &kind) && files::resolved(file).parent() == home.parent()
            };
            let files = inputs.iter().filter(is_of_the_set).cloned();
            return files.chain(home.parent().map(PathBuf::from)).collect();
        }
        inputs.iter().filter(|file| home.is_dir() && is_manifest(file)).cloned().collect()
    }
}

fn is_manifest(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.eq_ignore_ascii_case(game::MANIFEST))
}

fn is_iwad(path: &Path) -> bool {
    files::begins_with(path, b"IWAD")
}
