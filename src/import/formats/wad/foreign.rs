//! Recognises the WADs of games other than Doom.
//!
//! Heretic, Hexen and Strife keep their maps as Doom or its ports do, so those open, with the wrong
//! things and specials. The maps of the others cannot be read at all.

use super::map::{DoomMap, ThingType};
use super::shown;
use super::specials::Dialect;
use crate::import::assets::wad::{SurfaceKind, WadArt};
use crate::import::files::wad::Wad;

/// A game, and a lump that only its IWAD has.
const IWADS: [(&str, &str); 4] =
    [("Heretic", "MUS_E1M1"), ("Hexen", "WINNOWR"), ("Strife", "XLATAB"), ("Strife", "ENDSTRF")];

/// How the names of some of Strife's commonest walls begin.
const STRIFE_WALLS: [&str; 6] = ["BRKGRY", "BRKBRN", "CONCRT", "PIPWAL", "IRON0", "WINDW"];

/// Why a WAD's maps cannot be read, if that is because they are another game's.
pub(crate) fn why_unreadable(wad: &Wad) -> Option<String> {
    let lumps = wad.lumps();
    let has_run = |names: [&str; 3]| {
        lumps.windows(3).any(|run| run.iter().zip(names).all(|(lump, name)| lump.name == name))
    };
    // The whole of Doom 64 keeps each map as a WAD within a lump.
    let has_nested_map = || {
        let mut maps = lumps.iter().filter(|lump| lump.name.starts_with("MAP"));
        maps.any(|lump| wad.bytes(lump).get(1..4) == Some(b"WAD"))
    };
    let has_planes =
        lumps.iter().any(|it| it.name == "PLANES" && wad.bytes(it).starts_with(b"WDC"));
    let is_wolf_text = |text: &[u8]| {
        let head = String::from_utf8_lossy(&text[..text.len().min(200)]).to_lowercase();
        head.contains("\"wolf3d\"") && head.contains("tilesize")
    };
    let game = if has_run(["BLOCKMAP", "LEAFS", "LIGHTS"]) || wad.has("T_START") && has_nested_map()
    {
        "Doom 64"
    } else if has_planes
        || lumps.iter().any(|it| it.name == "TEXTMAP" && is_wolf_text(wad.bytes(it)))
    {
        "ECWolf"
    } else if wad.has("WALLSTRT") && wad.has("WALLSTOP") {
        "Rise of the Triad"
    } else {
        return None;
    };
    Some(format!("this WAD is for {game}, whose maps mode13 cannot read"))
}

/// The game that an IWAD is, unless that is Doom.
pub(super) fn game_of_iwad(wad: &Wad) -> Option<&'static str> {
    IWADS.iter().find(|(_, lump)| wad.is_iwad && wad.has(lump)).map(|&(game, _)| game)
}

/// The game that a map was made for, unless that is Doom. Its format does not tell, but its flats
/// do: most have that game's names, and `art` lacks them. A map for Doom that borrows another game's
/// art brings it along, and has Doom's own things.
pub(super) fn game_of_map(map: &DoomMap, art: &WadArt) -> Option<&'static str> {
    let shown = |wanted| {
        let surfaces = shown::surfaces(map).filter(move |&(surface, _)| surface == wanted);
        surfaces.map(|(_, name)| name)
    };
    let flats = Vec::from_iter(shown(SurfaceKind::Flat));
    let most_flats = |is_named_so: fn(&str) -> bool| {
        2 * flats.iter().filter(|flat| is_named_so(flat) && !art.has_wall(flat)).count()
            > flats.len()
    };
    // Neither Heretic nor Hexen has the numbers of Doom's commonest items and monsters.
    let has_doom_things = map.things.iter().any(|thing| {
        matches!(thing.what, ThingType::Numbered(2006..=2034 | 2045..=2049 | 3003..=3006))
    });
    let is_strife_wall = |wall: &str| STRIFE_WALLS.iter().any(|start| wall.starts_with(start));
    if !has_doom_things && most_flats(is_heretic_flat) {
        Some("Heretic")
    } else if !has_doom_things && map.dialect == Dialect::Hexen && most_flats(is_hexen_flat) {
        Some("Hexen")
    } else if most_flats(is_strife_flat)
        && (flats.contains(&"F_SKY001") || shown(SurfaceKind::Wall).any(is_strife_wall))
    {
        Some("Strife")
    } else {
        None
    }
}

/// Whether `name` is `start` and then so many digits.
fn is_numbered(name: &str, start: &str, digits: usize) -> bool {
    let number = name.strip_prefix(start).unwrap_or_default();
    number.len() == digits && number.bytes().all(|digit| digit.is_ascii_digit())
}

fn is_heretic_flat(name: &str) -> bool {
    is_numbered(name, "FLOOR", 2)
        || is_numbered(name, "FLAT5", 2)
        || ["FLT", "FLATHUH"].iter().any(|start| name.starts_with(start))
}

fn is_hexen_flat(name: &str) -> bool {
    is_numbered(name, "F_", 3) || is_numbered(name, "X_", 3) || name == "F_SKY"
}

fn is_strife_flat(name: &str) -> bool {
    ["F_", "P_"].iter().any(|start| name.starts_with(start)) && !is_hexen_flat(name)
}
