//! A set's own `tiles.toml`.

use std::fs;
use std::io::Write;

use mode13::Status;
use mode13::cli::inputs;
use tempfile::TempDir;

use crate::commands::{json_of, run};
use crate::common::wolf::{Map, Set, texel};
use crate::common::{engine, frame, hold, operate, position, wait};
use crate::open;
use crate::wolf_sets::written;

/// A passage eastward that has these tiles and objects, with `meanings` beside it.
fn passage(cells: &[(u16, u16)], meanings: &str) -> TempDir {
    let wall = "#".repeat(cells.len() + 1);
    let mut map = Map::of("Test", &[&wall, &wall, &wall]);
    for (cell, &(tile, object)) in (wall.len() + 1..).zip(cells) {
        (map.planes[0][cell], map.planes[1][cell]) = (tile, object);
    }
    let folder = written(&Set { maps: vec![None, Some(map)], has_copies: true });
    fs::write(folder.path().join("Tiles.TOML"), meanings).unwrap();
    folder
}

/// What `check` finds, but for the pictures that the test's small `VSWAP` lacks.
fn check(folder: &std::path::Path, arguments: &str) -> (i32, Vec<String>) {
    let (status, mut problems) = crate::check::check(folder, arguments);
    problems.retain(|problem| !problem.contains("VSWAP.WL1: it has no picture"));
    (status, problems)
}

fn play(folder: &TempDir) -> mode13::Engine<'static> {
    engine(open(folder.path()).unwrap().pack(0).unwrap())
}

const START: (u16, u16) = (108, 20);
const FLOOR: (u16, u16) = (108, 0);
const WALL: (u16, u16) = (1, 0);

#[test]
fn a_map_of_nothing_but_new_numbers_is_played_to_its_end() {
    let meanings = r#"
        [Tiles]
        70-72 = "floor"
        200 = "door, facing east, lock silver"
        0xc9 = "Lever"
        [objects]
        300 = "start, facing east"
        301 = "silver_key"
    "#;
    let folder = passage(&[(70, 300), (71, 301), (200, 0), (72, 0), (201, 0)], meanings);
    assert_eq!(check(folder.path(), "."), (0, vec![]));
    let mut engine = play(&folder);
    for _ in 0..2 {
        hold(&mut engine, 140, |input| input.forward = true);
        operate(&mut engine);
        wait(&mut engine, 80);
    }
    assert_eq!(engine.status(), Status::Completed { secret: false });

    let keyless = passage(&[(70, 300), (200, 0), (72, 0), (201, 0)], meanings);
    assert_eq!(check(keyless.path(), ".").0, 1);
}

#[test]
fn only_what_it_names_is_changed() {
    let meanings = "[tiles]\n150 = 'wall, texture 2'\n[objects]\n108 = 'nothing'\n400 = 'pushwall'\n\
                    401 = 'guard, facing west, skill 4, patrol'";
    let cells = [START, (108, 108), (108, 109), (108, 401), (90, 0), (150, 400), WALL];
    let map = &json_of(passage(&cells, meanings).path(), "info . --json")["maps"][0];
    let counts =
        ["monsters", "walls", "doors", "pushwalls"].map(|count| map[count].as_u64().unwrap());
    assert_eq!(counts, [2, 19, 1, 1]);
}

#[test]
fn scenery_shows_its_sprite_and_may_be_solid() {
    for (solid, stops) in [("", false), (", solid", true)] {
        let meanings = format!("[objects]\n72-75 = 'scenery, sprite 50{solid}'");
        let mut engine = play(&passage(&[START, FLOOR, (108, 74), FLOOR, FLOOR, WALL], &meanings));
        assert_eq!(frame(&mut engine).memory()[110][160], 52);
        hold(&mut engine, 200, |input| input.forward = true);
        assert_eq!(position(&engine).0 < 3.0, stops);
    }
}

#[test]
fn walls_have_their_textures_and_maps_their_colours() {
    let meanings = "[tiles]\n150-151 = 'wall, texture 2'\n\
                    [ceiling_colours]\n1 = 0x4e\n2 = 9\n[floor_colors]\n1-60 = 200";
    let screen = frame(&mut play(&passage(&[START, FLOOR, FLOOR, (151, 0)], meanings)));
    let pixels = [0, 95, 199].map(|row| screen.memory()[row][163]);
    assert_eq!(pixels, [0x4e, texel(5, 33, 0), 200]);
}

#[test]
fn a_number_with_no_meaning_is_a_warning() {
    let folder = passage(&[START, (150, 300), (108, 300), (21, 0)], "");
    let warning = |what| {
        let advice = "a tiles.toml beside the set can give it one";
        format!("warning: ./GAMEMAPS.WL1: map `Test`, cell 2,1: {what}; {advice}")
    };
    let warnings = [
        warning("tile 150 has no meaning, so it is floor"),
        warning("object 300, in 2 cells, has no meaning, so it is left out"),
    ];
    assert_eq!(check(folder.path(), "."), (0, warnings.into()));
    let summary = "warning: ./GAMEMAPS.WL1: no meaning is known for tile 150 or object 300; ";
    assert_eq!(run(folder.path(), "info .").2.matches(summary).count(), 1);
}

#[test]
fn every_mistake_has_its_place() {
    let meanings = "[tiles]\n150 = 'wal'\n151 = 'door, facing east, lock glod'\n152 = 'door'\n\
                    9-3 = 'wall'\n[objects]\n72-79 = 'barrel'\n75 = 'goal'\n80 = 'gaurd'\n\
                    81 = 'scenery, sprite'\n[ceiling_colours]\n1 = 256\n";
    let folder = passage(&[START, (21, 0)], meanings);
    let faults = [
        "2:8: there is no kind of tile `wal`; did you mean `wall`?",
        "3:32: there is no lock `glod`; did you mean `gold`?",
        "4:8: `door` needs a clause such as `facing east`",
        "5:1: `9-3` should be a number up to 65535, or a range such as 72-79",
        "8:1: 75 is in this table twice",
        "9:7: there is no object `gaurd`; did you mean `guard`?",
        "10:16: `sprite` needs a value",
        "12:5: a colour is a number in the palette, from 0 to 255",
    ];
    let errors = faults.map(|fault| format!("error: ./Tiles.TOML:{fault}"));
    assert_eq!(check(folder.path(), "."), (1, errors.clone().into()));
    assert!(run(folder.path(), "info .").2.starts_with(&errors[0]));

    let misnamed = check(passage(&[START, (21, 0)], "[object]").path(), ".").1;
    assert!(misnamed[0].ends_with("did you mean `objects`?"), "{misnamed:?}");
}

#[test]
fn it_is_an_input_and_is_found_in_a_zip() {
    let folder = passage(&[START, (150, 0)], "[tiles]\n150 = 'lever'");
    assert!(inputs(&open(folder.path()).unwrap()).contains(&folder.path().join("Tiles.TOML")));

    let mut zip = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for file in fs::read_dir(&folder).unwrap().map(Result::unwrap) {
        let name = format!("mod/{}", file.file_name().display());
        zip.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(&fs::read(file.path()).unwrap()).unwrap();
    }
    let elsewhere = tempfile::tempdir().unwrap();
    fs::write(elsewhere.path().join("mod.zip"), zip.finish().unwrap().into_inner()).unwrap();
    assert_eq!(check(elsewhere.path(), "mod.zip"), (0, vec![]));
}
