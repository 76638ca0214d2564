//! A WAD that Doom plays gives the same pack as its tidy twin.

use mode13::import::PackBuf;

use super::art::*;
use super::sources::{listing, maps};
use super::{notices, open_files};
use crate::common::wad::{self, ALWAYS, Lump, Map, Sector, shorts};

fn pack_of(map: &Map, more: &[Lump]) -> PackBuf {
    let source = patched(map, more);
    assert_eq!(notices(&source), [""; 0]);
    source.pack(0).unwrap()
}

fn pack(more: &[Lump]) -> PackBuf {
    let mut map = room();
    map.add_thing(2028, [64, 64], ALWAYS);
    pack_of(&map, more)
}

/// The directory's entry for the last lump of a name.
fn entry<'f>(file: &'f mut [u8], name: &str) -> &'f mut [u8; 16] {
    let mut entries = file.as_rchunks_mut().1.iter_mut();
    entries.rfind(|entry| entry[8..] == wad::padded(name)).unwrap()
}

#[test]
fn art_counts_whatever_markers_are_around_it() {
    let own = |word: &str| match word {
        "wall" => patch("WALL", 7),
        "floor" => flat("FLOOR4_8", 8),
        "lamp" => patch("COLUA0", 9),
        "shot" => lump("DSPISTOL", [shorts(&[3, 11025, 50, 0]), vec![200; 50]].concat()),
        name => marker(name),
    };
    let pack = |words: &str| pack(&Vec::from_iter(words.split(' ').map(own)));
    let all = "shot P_START wall P_END F_START floor F_END S_START lamp S_END";
    let tidy = pack(all);
    for word in ["shot", "wall", "floor", "lamp"] {
        assert!(pack(&all.replace(word, "NOTHING")) != tidy, "{word} has no effect");
    }
    for untidy in [
        "shot wall floor lamp",
        "FF_START floor P1_START wall P1_END shot lamp F_END",
        "SS_START lamp shot wall floor",
        "floor F_END lamp S_END wall shot",
        "FF_START FF_START SS_START lamp SS_END floor F_END FF_END wall shot",
        "SS_START FF_START floor FF_END lamp wall S_END shot S_END",
    ] {
        assert!(pack(untidy) == tidy, "{untidy}");
    }
}

#[test]
fn an_end_marker_alone_makes_new_sprites() {
    let mut map = room();
    map.add_thing(34, [64, 64], ALWAYS);
    let tidy = [marker("S_START"), patch("CANDA0", 9), marker("S_END")];
    assert!(pack_of(&map, &tidy[1..]) == pack_of(&map, &tidy));
}

#[test]
fn a_flat_does_not_hide_a_patch_of_its_name() {
    assert!(pack(&[marker("FF_START"), flat("WALL", 9), marker("FF_END")]) == pack(&[]));
}

#[test]
fn the_first_texture_and_the_last_patch_of_a_name_count() {
    let other = pack(&[patch("WALL", 3)]);
    assert!(other != pack(&[]));
    let walls = [("AASHITTY", 0), ("STARTAN3", 1), ("STARTAN3", 0)];
    assert!(pack(&[textures("TEXTURE1", &walls)]) == other);
    assert!(pack(&[patch("WALL", 9), patch("wall\0ju", 3)]) == other);
    assert!(pack(&[textures("TEXTURE2", &walls)]) == pack(&[]));
}

#[test]
fn patch_names_alone_renumber_the_games_walls_unless_they_are_too_few() {
    assert!(pack(&[patch_names(&["other", "NOSUCH", ""])]) == pack(&[patch("WALL", 3)]));
    assert!(pack(&[patch_names(&["OTHER"])]) == pack(&[]));
}

#[test]
fn textures_in_strifes_layout_are_read() {
    let walls = [("AASHITTY", 0), ("STARTAN3", 1)];
    let strife = list("TEXTURE1", &walls, |number| shorts(&[0, 0, 1, 1, 1, 0, 0, number]));
    assert!(pack(&[strife]) == pack(&[textures("TEXTURE1", &walls)]));
}

#[test]
fn an_empty_sound_is_silence() {
    let silent = pack(&[lump("DSPISTOL", [0; 4])]);
    assert!(pack(&[marker("DSPISTOL")]) == silent && silent != pack(&[]));
}

#[test]
fn a_dash_with_junk_and_the_first_texture_are_no_texture() {
    let across = |name| {
        let mut map = Map::row(&[Sector::PLAIN; 2]);
        map.sides[2].middle = name;
        pack_of(&map, &[])
    };
    assert!(across("-JUNK") == across("-") && across("AASHITTY") == across("-"));
    assert!(across("STEP1") != across("-"));
}

#[test]
fn a_lump_that_nothing_uses_may_be_anywhere() {
    let tidy = wad::file("PWAD", &[maps("MAP01", 1), vec![lump("NOTES", *b"text")]].concat());
    let said = ["mine.wad: the file lacks part or all of lump NOTES"];
    for [start, length] in [[12, 5000], [-1, 4], [12, -4], [i32::MAX, i32::MAX], [-9, 0]] {
        let mut file = tidy.clone();
        entry(&mut file, "NOTES")[..8]
            .copy_from_slice(&[start, length].map(i32::to_le_bytes).concat());
        let source = over_game(&[("mine.wad", file)]);
        assert_eq!(notices(&source), said[..usize::from(length != 0)]);
        assert!(source.pack(0).unwrap() == pack_of(&room(), &[]));
    }
}

#[test]
fn a_directory_may_count_more_lumps_than_it_has() {
    let tidy = wad::file("PWAD", &maps("MAP01", 1));
    let mut overstated = tidy.clone();
    overstated[4] += 3;
    // The last name, SECTORS, loses only its padding.
    for file in [overstated, tidy[..tidy.len() - 1].into()] {
        let source = over_game(&[("mine.wad", file)]);
        assert_eq!(notices(&source), ["mine.wad: the file ends within its directory"]);
        assert!(source.pack(0).unwrap() == pack_of(&room(), &[]));
    }
}

#[test]
fn a_map_whose_own_lump_is_cut_short_is_refused() {
    let mut file = wad::file("PWAD", &maps("MAP01", 1));
    entry(&mut file, "SECTORS")[5] = 99;
    let error = over_game(&[("mine.wad", file)]).pack(0).err().unwrap().to_string();
    assert!(error.ends_with("map MAP01: its SECTORS lump is not within the file"), "{error}");
}

#[test]
fn a_maps_lumps_may_be_misnamed_or_followed_by_strays() {
    let tidy = room().doom("MAP01");
    let built = ["SEGS", "SSECTORS", "NODES", "REJECT", "BLOCKMAP"].map(marker);
    let whole = [&tidy[..5], &built[..3], &tidy[5..], &built[3..]].concat();
    let misnamed = (1..whole.len()).map(|index| {
        let mut lumps = whole.clone();
        lumps[index].0 = "JUNK".into();
        lumps
    });
    let strays = ["THINGS", "BEHAVIOR"].map(|name| [whole.clone(), vec![marker(name)]].concat());
    let expected = pack_of(&room(), &[]);
    for lumps in misnamed.chain(strays) {
        let source = over_game(&[("mine.wad", wad::file("PWAD", &lumps))]);
        assert!(source.pack(0).unwrap() == expected && source.title() == "mine");
    }
}

#[test]
fn a_wrong_word_in_a_header_changes_nothing() {
    let mine = wad::file("PWAD", &[maps("MAP02", 2), vec![game()[12].clone()]].concat());
    assert_eq!(game()[12].0, "PLAYPAL");
    let game = wad::file("IWAD", &game());
    let with_word = |word: &[u8], file: &[u8]| [word, &file[4..]].concat();
    let cases = [
        [("mine.wad", with_word(b"IWAD", &mine)), ("game.wad", game.clone())],
        [("game.wad", with_word(b"PWAD", &game)), ("mine.wad", mine)],
    ];
    for files in cases {
        let source = open_files(&files).unwrap();
        assert_eq!(listing(&source), [("MAP02".into(), 2), ("MAP01".into(), 1)]);
        assert_eq!(notices(&source), [""; 0]);
    }
}
