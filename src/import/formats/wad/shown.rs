//! The walls and flats that a map shows.

use std::collections::BTreeSet;

use super::build::is_sky;
use super::map::DoomMap;
use crate::import::assets::wad::{SurfaceKind, WadArt};

/// The names that a map asks a WAD for, each with what it is to cover. The sky is not among them.
pub(super) fn surfaces(map: &DoomMap) -> impl Iterator<Item = (SurfaceKind, &str)> {
    let mut uses = vec![[None; 2]; map.names.all.len()];
    let walls = map.valid_lines().flat_map(|line| line.textures()).flatten().flatten();
    walls.for_each(|name| uses[name][0] = Some(SurfaceKind::Wall));
    let flats = map.sectors.iter().flat_map(|sector| sector.flats);
    let flats = flats.filter(|&name| !is_sky(&map.names.all[name]));
    flats.for_each(|name| uses[name][1] = Some(SurfaceKind::Flat));
    let names = map.names.all.iter().zip(uses).filter(|_| map.settings.is_none());
    names.flat_map(|(name, uses)| uses.into_iter().flatten().map(move |it| (it, name.as_str())))
}

pub(super) fn has_sky(map: &DoomMap) -> bool {
    let mut flats = map.sectors.iter().flat_map(|sector| sector.flats);
    map.settings.is_none() && flats.any(|name| is_sky(&map.names.all[name]))
}

/// The textures and flats that a map shows and `art` lacks.
pub(super) fn unknown_textures<'m>(map: &'m DoomMap, art: &WadArt) -> BTreeSet<&'m str> {
    surfaces(map).map(|(_, name)| name).filter(|name| !art.has_wall(name)).collect()
}
