//! Whatever is ignored, hidden or replaced is named once, on the file that has it.

use super::art::*;
use super::sources::maps;
use super::{notices, open_files};
use crate::common::wad::{self, ALWAYS, Lump, padded, shorts};

fn pwad(lumps: &[Lump]) -> Vec<u8> {
    wad::file("PWAD", lumps)
}

#[test]
fn a_hidden_map_is_named_with_what_hides_it() {
    let files = [
        ("a.wad", pwad(&maps("MAP01 MAP02 MAP05", 1))),
        ("b.wad", pwad(&maps("MAP01 MAP02 MAP07 MAP07", 1))),
    ];
    let expected = [
        "a.wad: its maps MAP01, MAP02 are hidden by b.wad",
        "b.wad: its map MAP07 is hidden by a later copy in the same file",
    ];
    assert_eq!(notices(&over_game(&files)), expected);
}

#[test]
fn a_missing_patch_is_blamed_on_the_file_that_defines_its_wall() {
    let mut map = room();
    (map.sides[0].middle, map.sides[1].middle) = ("MYWALL", "ODD");
    let walls = [("AASHITTY", 0), ("MYWALL", 1), ("ODD", 7), ("UNSEEN", 1)];
    let art = [patch_names(&["WALL", "NOSUCH"]), textures("TEXTURE1", &walls)];
    let source = over_game(&[("art.wad", pwad(&art)), ("map.wad", pwad(&map.doom("MAP01")))]);
    let expected = "art.wad: built-in stand-ins for missing patches NOSUCH in MYWALL, number 7 of \
        PNAMES in ODD";
    assert_eq!(notices(&source), [expected]);
}

#[test]
fn missing_and_damaged_art_is_named() {
    let mut map = room();
    map.add_thing(34, [64, 64], ALWAYS);
    map.sectors[0].flats[1] = "F_SKY1";
    let damaged = [
        lump("WALL", &patch("", 1).1[..15]),
        lump("COLUA0", *b"junk"),
        lump("DSPISTOL", *b"OggS and so on"),
        marker("FF_START"),
        lump("FLOOR4_8", [0; 100]),
    ];
    let expected = "mine.wad: unknown texture SKY1; built-in stand-ins for missing sprite CAND, and \
        damaged pictures COLUA0, FLOOR4_8, WALL, and unreadable sound DSPISTOL";
    assert_eq!(notices(&patched(&map, &damaged)), [expected]);
}

#[test]
fn a_wad_with_no_map_says_whose_are_shown_and_is_not_blamed_for_them() {
    let mut map = room();
    map.lines[0].special = 999;
    let game = wad::file("IWAD", &[game(), map.doom("MAP03")].concat());
    let source = open_files(&[("art.wad", pwad(&[flat("MINE", 1)])), ("game.wad", game)]).unwrap();
    let expected = [
        "art.wad: it has no map, so those of game.wad are shown",
        "game.wad: unknown line special 999",
    ];
    assert_eq!(notices(&source), expected);
}

#[test]
fn each_lump_that_would_change_play_is_named_on_its_own_file() {
    let names = "DECORATE DEHACKED EMAPINFO MAPINFO MAPINFO ZMAPINFO ZSCRIPT";
    let mut lumps = Vec::from_iter(names.split(' ').map(|name| lump(name, *b"text")));
    let names = [padded("STEP1"), vec![0]].concat().repeat(2);
    lumps.push(lump("ANIMATED", [vec![1], names, shorts(&[3, 0]), vec![255]].concat()));
    let files =
        [("a.wad", pwad(&maps("MAP01", 1))), ("b.wad", pwad(&lumps)), ("c.deh", Vec::new())];
    let expected = [
        "b.wad: ignored: DECORATE, DEHACKED, EMAPINFO, MAPINFO, ZMAPINFO, ZSCRIPT, the speeds in ANIMATED",
        "c.deh: DeHackEd patches are ignored",
    ];
    assert_eq!(notices(&over_game(&files)), expected);
}

#[test]
fn effects_that_are_not_drawn_are_named_on_the_files_of_their_maps() {
    let with = |special| {
        let mut map = room();
        map.lines[0].special = special;
        map
    };
    let maps =
        [with(160).hexen("MAP01"), with(1).hexen("MAP02"), with(160).hexen("MAP03")].concat();
    let files = [("a.wad", pwad(&maps)), ("b.wad", pwad(&with(181).hexen("MAP04")))];
    let expected = [
        "a.wad: not supported: 3D floors (line special 160), polyobjects (line special 1)",
        "b.wad: not supported: slopes (line special 181)",
    ];
    assert_eq!(notices(&over_game(&files)), expected);
}
