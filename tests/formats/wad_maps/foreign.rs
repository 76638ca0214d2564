//! Other games' files are named as such, and Doom's are not.

use super::art::*;
use super::sources::maps;
use super::{notices, open_files};
use crate::common::wad::{self, ALWAYS, Lump, Map, Sector, shorts};

fn dressed(wall: &'static str, flats: [&'static str; 2]) -> Map {
    let mut map = Map::row(&[Sector { flats, ..Sector::PLAIN }]);
    map.sides.iter_mut().for_each(|side| side.middle = wall);
    map
}

fn said_of(lumps: &[Lump]) -> String {
    let source = over_game(&[("mine.wad", wad::file("PWAD", lumps))]);
    source.pack(0).unwrap();
    notices(&source).join("\n")
}

#[test]
fn a_map_for_heretic_hexen_or_strife_opens_with_its_games_name() {
    for (game, lumps) in [
        ("Heretic", dressed("GRSTNPB", ["FLOOR03", "FLAT520"]).doom("E1M1")),
        ("Heretic", dressed("GRSTNPB", ["FLTWAWA1", "F_SKY1"]).udmf("E1M1")),
        ("Hexen", dressed("FOREST01", ["F_011", "F_SKY"]).hexen("MAP01")),
        ("Strife", dressed("BRKGRY17", ["F_NOLINE", "F_DECK"]).doom("MAP02")),
    ] {
        let expected =
            format!("mine.wad: this is for {game}, and it is played wrongly, as if for Doom");
        assert_eq!(said_of(&lumps), expected);
    }
    for (game, own) in [("Heretic", "MUS_E1M1"), ("Hexen", "WINNOWR"), ("Strife", "XLATAB")] {
        let iwad = wad::file("IWAD", &[maps("MAP01", 1), vec![lump(own, [1])]].concat());
        let said = notices(&open_files(&[("a.wad", iwad)]).unwrap());
        assert!(
            matches!(&said[..], [one] if one.starts_with(&format!("a.wad: this is for {game}")))
        );
    }
}

#[test]
fn a_map_with_its_own_flats_is_known_by_its_walls_or_its_things() {
    let with_things = |numbers: &[u16]| {
        let mut map = room();
        numbers.iter().for_each(|&number| _ = map.add_thing(number, [64, 64], ALWAYS));
        map
    };
    for (game, lumps) in [
        ("Heretic", dressed("SANDSQ2", ["MINE", "MINE"]).doom("E1M1")),
        ("Heretic", with_things(&[90, 95]).doom("E1M1")),
        ("Hexen", dressed("CASTLE07", ["MINE", "MINE"]).hexen("MAP01")),
        ("Hexen", with_things(&[107, 122]).hexen("MAP01")),
    ] {
        let said = said_of(&[lumps, vec![flat("MINE", 1)]].concat());
        assert!(said.starts_with(&format!("mine.wad: this is for {game},")), "{said}");
    }
    assert_eq!(said_of(&with_things(&[90]).doom("E1M1")), "mine.wad: unknown thing 90");
    let with_a_lamp = with_things(&[90, 95, 2028]);
    assert_eq!(said_of(&with_a_lamp.doom("E1M1")), "mine.wad: unknown things 90, 95");
}

#[test]
fn a_doom_map_is_not_misnamed_for_its_format_or_for_borrowed_art() {
    assert_eq!(said_of(&room().hexen("MAP01")), "");
    let mut borrower = dressed("STARTAN3", ["FLOOR03", "FLAT520"]);
    let flats = vec![flat("FLOOR03", 1), flat("FLAT520", 1)];
    assert_eq!(said_of(&[borrower.doom("E1M1"), flats].concat()), "");

    borrower.add_thing(2028, [64, 64], ALWAYS);
    assert_eq!(said_of(&borrower.doom("E1M1")), "mine.wad: unknown textures FLAT520, FLOOR03");
    let own_names = dressed("STARTAN3", ["F_GRASS", "F_MUD"]).doom("MAP01");
    assert_eq!(said_of(&own_names), "mine.wad: unknown textures F_GRASS, F_MUD");
}

#[test]
fn maps_that_cannot_be_read_are_refused_with_their_games_name() {
    let doom_64 = ["REJECT", "BLOCKMAP", "LEAFS", "LIGHTS", "MACROS"].map(marker);
    let text = *b"namespace = \"Wolf3D\";\ntilesize = 64;";
    for (game, lumps) in [
        ("Doom 64", [maps("MAP01", 1), doom_64.into()].concat()),
        ("Doom 64", vec![marker("T_START"), lump("MAP01", wad::file("IWAD", &[]))]),
        ("ECWolf", vec![marker("MAP01"), lump("PLANES", *b"WDC3.1")]),
        ("ECWolf", vec![marker("MAP01"), lump("TEXTMAP", text), marker("ENDMAP")]),
    ] {
        let file = ("a.wad", wad::file("PWAD", &lumps));
        let expected = format!("a.wad: this WAD is for {game}, whose maps mode13 cannot read");
        let error = open_files(std::slice::from_ref(&file)).err().unwrap();
        assert!(error.to_string().ends_with(&expected), "{error}");
        let beside = over_game(&[file, ("b.wad", wad::file("PWAD", &maps("MAP01", 1)))]);
        assert_eq!(notices(&beside), [expected]);
    }
}

#[test]
fn an_editors_single_wolfenstein_map_is_named_as_one() {
    let planes = [shorts(&[1; 4096]), shorts(&[0; 4096])].concat();
    let headed = [&b"WDC3.1"[..], &planes].concat();
    for file in [("a.lvl", planes.clone()), ("a.MAP", planes), ("a.map", headed)] {
        let error = open_files(&[file]).err().unwrap().to_string();
        assert!(error.contains("a single Wolfenstein 3D map, exported by"), "{error}");
    }
    let text = format!("\u{feff}{}>.\n", format!("{}\n", ".".repeat(100)).repeat(100));
    let in_utf_16 = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(open_files(&[("a.lvl", in_utf_16)]).unwrap().map_count(), 1);
}
