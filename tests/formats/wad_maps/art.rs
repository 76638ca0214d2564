//! A small game with art of its own, and what a wall or a floor shows in a patch's map over it.

use mode13::import::Source;

use super::open_files;
use super::sources::maps;
use crate::common::wad::{self, Lump, Map, Sector, padded, shorts};

pub fn lump(name: &str, bytes: impl Into<Vec<u8>>) -> Lump {
    (name.into(), bytes.into())
}

pub fn marker(name: &str) -> Lump {
    lump(name, [])
}

pub fn flat(name: &str, colour: u8) -> Lump {
    lump(name, [colour; 4096])
}

/// One texel.
pub fn patch(name: &str, colour: u8) -> Lump {
    lump(name, [shorts(&[1, 1, 0, 0, 12, 0]), vec![0, 1, 0, colour, 0, 255]].concat())
}

pub fn patch_names(names: &[&str]) -> Lump {
    let listed = names.iter().flat_map(|name| padded(name));
    lump("PNAMES", Vec::from_iter(shorts(&[names.len() as u16, 0]).into_iter().chain(listed)))
}

/// A list of walls of one texel, each with the number of its patch.
pub fn textures(name: &str, walls: &[(&str, u16)]) -> Lump {
    list(name, walls, |number| shorts(&[0, 0, 1, 1, 0, 0, 1, 0, 0, number, 1, 0]))
}

/// The same in any layout: `rest` is what follows a wall's name.
pub fn list(name: &str, walls: &[(&str, u16)], rest: fn(u16) -> Vec<u8>) -> Lump {
    let (count, size) = (walls.len() as u16, 8 + rest(0).len() as u16);
    let mut bytes = shorts(&[count, 0]);
    bytes.extend((0..count).flat_map(|index| shorts(&[4 + 4 * count + size * index, 0])));
    bytes.extend(walls.iter().flat_map(|&(name, number)| [padded(name), rest(number)].concat()));
    lump(name, bytes)
}

/// All that a game has, with two maps. Its wall has colour 1, and its floor 2.
pub fn game() -> Vec<Lump> {
    let art = [
        lump("PLAYPAL", Vec::from_iter((0..=255).flat_map(|level| [level; 3]))),
        lump("COLORMAP", Vec::from_iter((0..34).flat_map(|_| 0..=255))),
        patch_names(&["WALL", "OTHER"]),
        textures("TEXTURE1", &[("AASHITTY", 0), ("STARTAN3", 0), ("BIGDOOR2", 0), ("STEP1", 0)]),
        patch("WALL", 1),
        patch("OTHER", 3),
        patch("STBAR", 1),
        lump("DSPISTOL", [shorts(&[3, 11025, 40, 0]), vec![9; 40]].concat()),
        marker("S_START"),
        patch("PISGA0", 1),
        patch("COLUA0", 4),
        marker("S_END"),
        marker("F_START"),
        flat("FLOOR4_8", 2),
        flat("CEIL3_5", 2),
        flat("F_SKY1", 2),
        marker("F_END"),
    ];
    [maps("MAP01 MAP02", 1), art.into()].concat()
}

pub fn room() -> Map {
    Map::row(&[Sector::PLAIN])
}

/// The game, and then these files.
pub fn over_game(files: &[(&str, Vec<u8>)]) -> Source {
    open_files(&[&[("game.wad", wad::file("IWAD", &game()))], files].concat()).unwrap()
}

/// The game, and then `mine.wad` with a map and more lumps.
pub fn patched(map: &Map, more: &[Lump]) -> Source {
    over_game(&[("mine.wad", wad::file("PWAD", &[&map.doom("MAP01"), more].concat()))])
}
