//! Tells IWADs from PWADs. Doom takes any WAD as either, whatever its header says, and so some
//! headers are wrong.

use std::collections::HashSet;

use crate::import::files::wad::{Wad, name_of};

/// Every IWAD has these lumps, and a PWAD has no reason to have them all.
const LUMPS_OF_A_GAME: [&str; 10] = [
    "PLAYPAL", "COLORMAP", "PNAMES", "TEXTURE1", "S_START", "F_START", "F_SKY1", "STBAR", "PISGA0",
    "DSPISTOL",
];

/// Corrects the IWAD flag that each WAD's header gave.
pub(super) fn identify(wads: &mut [Wad]) {
    let is_complete = |wad: &Wad| LUMPS_OF_A_GAME.iter().all(|name| wad.has(name));
    let has_complete_game = wads.iter().any(|wad| wad.is_iwad && is_complete(wad));
    for wad in wads.iter_mut().filter(|wad| wad.is_iwad) {
        wad.is_iwad = if has_complete_game { is_complete(wad) } else { wad.has("PLAYPAL") };
    }
    if !wads.iter().any(|wad| wad.is_iwad)
        && let Some(game) = wads.iter_mut().find(|wad| is_complete(wad) && has_its_patches(wad))
    {
        game.is_iwad = true;
    }
}

/// A total conversion may replace nearly all of a game, and still build on its patches.
fn has_its_patches(wad: &Wad) -> bool {
    let own: HashSet<&str> = wad.lumps().iter().map(|lump| lump.name.as_str()).collect();
    let list = wad.lumps().iter().rfind(|lump| lump.name == "PNAMES");
    let names = list.and_then(|list| wad.bytes(list).get(4..)).unwrap_or_default();
    names.chunks_exact(8).all(|name| own.contains(name_of(name).as_str()))
}
