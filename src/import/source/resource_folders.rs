//! Tells a resource folder, which is a PK3 that has not been zipped, from the folder of a game or a set.

use std::path::Path;

use super::game::MANIFEST;
use super::zips::Contents;
use crate::import::error::Error;
use crate::import::files::{Volume, is_called};
use crate::import::formats::wad::{self, pk3};
use crate::import::formats::wolf::is_wolf_data;

/// Whether `path`, which is one of `all`, is a resource folder. Beside a WAD, it may be one that has
/// nothing in it yet.
pub(super) fn is_resource_folder(path: &Path, all: &[&Path]) -> bool {
    let volume = Volume::default();
    let Ok(entries) = volume.entries(path) else { return false };
    let has = |is_wanted: &dyn Fn(&Path) -> bool| entries.iter().any(|entry| is_wanted(entry));
    if has(&|entry| is_called(entry, MANIFEST) || is_wolf_data(entry)) {
        return false;
    }
    let has_maps = || {
        let folders = entries.iter().filter(|entry| is_called(entry, "maps"));
        folders.flat_map(|it| volume.list(it)).flatten().any(|file| pk3::is_loaded(&file))
    };
    // A game that lacks its manifest has folders of art too.
    let has_art = || pk3::has_lumps(&volume, path) && !has(&|entry| is_called(entry, "levels"));
    let is_for_doom = |other: &&Path| wad::is_wad(other) || pk3::has_the_name(other);
    all.iter().any(is_for_doom) || has_maps() || has_art()
}

impl Contents {
    pub fn add_resource_folder(&mut self, root: &Path) -> Result<(), Error> {
        self.pk3s.push(root.into());
        self.paths.push(root.into());
        self.paths.extend(pk3::loaded_files(root)?);
        Ok(())
    }
}
