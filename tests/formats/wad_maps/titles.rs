//! The names that a WAD shows for its maps, and the lump names that identify them.

use mode13::Saved;
use mode13::cli::saved_title;
use mode13::import::Source;
use serde_json::json;

use super::art::*;
use super::sources::maps;
use super::umapinfo::with_umapinfo;
use super::{notices, open_files};
use crate::commands::{json_of, run};
use crate::common::engine;
use crate::common::wad::{self, Lump};

fn shown(source: &Source) -> Vec<&'static str> {
    (0..source.map_count()).map(|index| engine(source.pack(index).unwrap()).name()).collect()
}

fn pwad(lumps: &[Lump], dehacked: &str) -> Vec<u8> {
    wad::file("PWAD", &[lumps, &[lump("DEHACKED", dehacked)]].concat())
}

#[test]
fn a_title_is_umapinfos_or_else_dehackeds_or_else_the_lumps_name() {
    let strings = "[STRINGS]\nHUSTR_1 = Hidden\nhustr_4=Four, \\\n  continued\nPHUSTR_4 = Plutonia's\n\
        THUSTR_5 = TNT's";
    let lumps = [maps("MAP01 MAP02 MAP03 MAP04 MAP05 MAP06", 1), vec![lump("DEHACKED", strings)]];
    let text = r#"map MAP01 { levelname = "One" } map MAP02 { label = "II" levelname = "Two" }
        map MAP03 { levelname = "Three" label = clear } map MAP04 { label = "Only" }"#;
    let source = with_umapinfo(&lumps.concat(), text);
    assert_eq!(
        shown(&source),
        ["MAP01: One", "II: Two", "Three", "Four, continued", "TNT's", "MAP06"]
    );
    assert_eq!(notices(&source), [""; 0]);
    assert_eq!(["map02", "three"].map(|name| source.find_map(name).unwrap()), [1, 2]);
}

#[test]
fn an_old_patch_names_the_map_whose_slot_begins_the_text_that_it_replaces() {
    let patch = "Patch File for DeHackEd v3.0\r\n# A note\r\nDoom version = 19\r\n\r\n\
        Text 12 6\r\nlevel 2: oldCellar\r\n\r\nText 9 10\r\nE1M1: OldE1M1: Yard\r\n";
    let own = ("mine.wad", wad::file("PWAD", &maps("E1M1", 1)));
    let source = over_game(&[own.clone(), ("mine.deh", patch.into())]);
    assert_eq!(shown(&source), ["E1M1: Yard", "MAP01", "Cellar"]);
    assert_eq!(notices(&source), [""; 0]);

    let more = format!("{patch}\nThing 1 (Player)\nHit points = 9\n");
    let files = [own, ("a.wad", pwad(&[], &more)), ("b.deh", more.into())];
    let expected = [
        "a.wad: ignored: DEHACKED except for its names and stories",
        "b.deh: DeHackEd patches are ignored, except for their names and stories",
    ];
    assert_eq!(notices(&over_game(&files)), expected);
}

#[test]
fn the_iwads_names_and_stories_are_not_given_to_a_pwads_maps() {
    let own = [
        lump(
            "DEHACKED",
            "[STRINGS]\nHUSTR_1 = First\nHUSTR_7 = Seventh\nC1TEXT = On\\n\\\n we go.",
        ),
        lump("UMAPINFO", r#"map MAP02 { levelname = "Second" }"#),
    ];
    let game =
        ("game.wad", wad::file("IWAD", &[game(), maps("MAP06 MAP07", 1), own.into()].concat()));
    let alone = open_files(std::slice::from_ref(&game)).unwrap();
    assert_eq!(shown(&alone), ["First", "MAP02: Second", "MAP06", "Seventh"]);
    assert_eq!(engine(alone.pack(3).unwrap()).intro(), "On we go.");

    let mine = ("mine.wad", wad::file("PWAD", &maps("MAP02 MAP07", 1)));
    let replaced = open_files(&[game, mine]).unwrap();
    assert_eq!(shown(&replaced), ["MAP02", "MAP07", "First", "MAP06"]);
    assert_eq!(engine(replaced.pack(1).unwrap()).intro(), "");
}

#[test]
fn a_save_finds_its_map_whatever_that_is_titled() {
    let titled = |names, rooms, title: &str| {
        with_umapinfo(&maps(names, rooms), format!("map MAP05 {{ levelname = \"{title}\" }}"))
    };
    let edited = titled("MAP03 MAP04 MAP05", 3, "New");
    for (title, shown) in [("", "MAP05"), ("Old", "MAP05: Old")] {
        let mut bytes = Vec::new();
        engine(titled("MAP05", 1, title).pack(0).unwrap())
            .save(0, &mut |part| bytes.extend_from_slice(part));
        let saved = Saved::new(&bytes).unwrap();
        assert_eq!((saved.name(), &*saved_title(&saved)), ("MAP05", shown));
        assert_eq!(edited.find_saved(&saved), Some(2));
    }
}

#[test]
fn info_gives_the_title_beside_the_lumps_name_and_an_album_keeps_both() {
    let folder = tempfile::tempdir().unwrap();
    let strings = lump("DEHACKED", "[STRINGS]\nHUSTR_E1M1 = The Yard\nTXT_D1E2 = Below");
    let lumps = [maps("E1M1 E2M1", 1), game(), vec![strings]].concat();
    let folder = folder.path();
    std::fs::write(folder.join("a.wad"), wad::file("IWAD", &lumps)).unwrap();
    let table = "Map  Name   Lines  Sectors  Monsters  Start              Title\n  \
          1  E1M1       4        1         0  128,128 facing 0°  The Yard\n  \
          2  E2M1       4        1         0  128,128 facing 0°\n";
    let printed = run(folder, "info a.wad").1;
    assert!(printed.starts_with(table), "{printed}");
    let info = json_of(folder, "info a.wad --json");
    assert_eq!([&info["maps"][0]["name"], &info["maps"][0]["title"]], ["E1M1", "The Yard"]);
    assert_eq!(info["episodes"][1], json!({ "name": "Below", "map": "E2M1", "picture": null }));

    assert_eq!(run(folder, "pack a.wad --mute -o a.pack").0, 0);
    let album = Source::open(&[folder.join("a.pack")], &Default::default()).unwrap();
    assert_eq!((album.find_map("E1M1"), shown(&album)[0]), (Ok(0), "The Yard"));
}
