//! Recognises the WADs of games other than Doom.
//!
//! Heretic, Hexen and Strife keep their maps as Doom or its ports do, so those open, with the wrong
//! things and specials. The maps of the others cannot be read at all.

use std::collections::BTreeSet;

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

/// The same for Heretic and Hexen.
const HERETIC_WALLS: [&str; 12] = [
    "BRWNRCKS", "CSTL", "DOORWOOD", "GRSKULL", "GRSTNPB", "LOOSERCK", "MOSSRCK", "SANDSQ",
    "SKULLSB", "SQPEB", "TRISTON", "WOODWL",
];
const HEXEN_WALLS: [&str; 9] =
    ["CASTLE", "CAVE", "FIRE0", "FOREST", "MONK", "PRTL", "SEWER", "SWAMP", "TOMB"];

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
/// or its walls do: most have that game's names, and `art` lacks them. If it brings all its art along,
/// its things tell. A map for Doom that borrows another game's art has Doom's own things.
pub(super) fn game_of_map(map: &DoomMap, art: &WadArt) -> Option<&'static str> {
    let shown = |wanted| {
        let surfaces = shown::surfaces(map).filter(move |&(surface, _)| surface == wanted);
        surfaces.map(|(_, name)| name)
    };
    let flats = Vec::from_iter(shown(SurfaceKind::Flat));
    let walls = Vec::from_iter(shown(SurfaceKind::Wall));
    let most = |names: &[&str], is_named_so: &dyn Fn(&str) -> bool| {
        2 * names.iter().filter(|name| is_named_so(name) && !art.has_wall(name)).count()
            > names.len()
    };
    let most_flats = |is_named_so: fn(&str) -> bool| most(&flats, &is_named_so);
    let most_walls =
        |starts: &[&str]| most(&walls, &|wall| starts.iter().any(|start| wall.starts_with(start)));
    let numbers = BTreeSet::from_iter(map.things.iter().filter_map(|thing| match thing.what {
        ThingType::Numbered(number) => Some(number),
        _ => None,
    }));
    // One number that Doom lacks may well be a mod's.
    let has_several =
        |is_its: fn(u16) -> bool| numbers.iter().filter(|&&it| is_its(it)).count() > 1;
    // Neither Heretic nor Hexen has the numbers of Doom's commonest items and monsters.
    let has_doom_things =
        numbers.iter().any(|it| matches!(it, 2006..=2034 | 2045..=2049 | 3003..=3006));
    let is_heretic =
        most_flats(is_heretic_flat) || most_walls(&HERETIC_WALLS) || has_several(is_heretic_thing);
    let is_hexen =
        most_flats(is_hexen_flat) || most_walls(&HEXEN_WALLS) || has_several(is_hexen_thing);
    let is_strife_wall = |wall: &str| STRIFE_WALLS.iter().any(|start| wall.starts_with(start));
    if !has_doom_things && is_heretic {
        Some("Heretic")
    } else if !has_doom_things && map.dialect == Dialect::Hexen && is_hexen {
        Some("Hexen")
    } else if most_flats(is_strife_flat)
        && (flats.contains(&"F_SKY001") || walls.iter().copied().any(is_strife_wall))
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

/// Sabreclaws, ophidians, the statues beside locked doors, and ambient sounds.
fn is_heretic_thing(number: u16) -> bool {
    matches!(number, 90 | 92 | 94..=96 | 1200..=1209)
}

/// Centaurs, bishops, stalkers, mana, and the commonest items and scenery.
fn is_hexen_thing(number: u16) -> bool {
    matches!(number, 107 | 114 | 115 | 120..=124 | 8000..=8104)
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
