//! Which maps some WADs have, in what order, and what is said of them.

use std::fs;
use std::path::Path;
use std::process::Command;

use mode13::import::{Shape, Source};
use serde_json::{Value, json};

use super::records::sample;
use super::{level_of, open_files, source, warnings};
use crate::commands::run;
use crate::common::wad::{self, ALWAYS, Lump, Map, Sector, padded, shorts};
use crate::common::{engine, frame, pose};

/// Maps of these names, each of so many rooms.
pub fn maps(names: &str, rooms: usize) -> Vec<Lump> {
    names.split(' ').flat_map(|name| Map::row(&vec![Sector::PLAIN; rooms]).doom(name)).collect()
}

pub fn listing(source: &Source) -> Vec<(String, usize)> {
    let entry = |index| {
        let info = source.info(index).unwrap();
        let Shape::Sectors { sectors, .. } = info.shape else { panic!("{info:?}") };
        (info.name, sectors)
    };
    (0..source.map_count()).map(entry).collect()
}

/// The flats of a plain room, and a list of textures with no patches.
fn art(textures: &[&str]) -> Vec<Lump> {
    let count = textures.len() as u16;
    let mut list = shorts(&[count, 0]);
    list.extend((0..count).flat_map(|index| shorts(&[4 + 4 * count + 22 * index, 0])));
    for name in textures {
        list.extend([padded(name), shorts(&[0, 0, 64, 64, 0, 0, 0])].concat());
    }
    let lumps = [
        ("TEXTURE1", list),
        ("PNAMES", vec![0; 4]),
        ("F_START", Vec::new()),
        ("FLOOR4_8", vec![0; 4096]),
        ("CEIL3_5", vec![0; 4096]),
        ("F_END", Vec::new()),
    ];
    lumps.map(|(name, bytes)| (name.into(), bytes)).into()
}

#[test]
fn a_pwads_maps_come_first_and_the_last_of_a_name_counts() {
    let game = ("game", wad::file("IWAD", &maps("MAP01 MAP02 MAP03", 1)));
    let one = ("one.WAD", wad::file("PWAD", &maps("MAP07 MAP02", 2)));
    let two = ("two.dat", wad::file("PWAD", &maps("MAP07", 3)));
    let expected = [("MAP02", 2), ("MAP07", 3), ("MAP01", 1), ("MAP03", 1)];
    for files in [[game.clone(), one.clone(), two.clone()], [one, two, game]] {
        let source = open_files(&files).unwrap();
        assert_eq!(listing(&source), expected.map(|(name, rooms)| (name.into(), rooms)));
        assert_eq!(["map03", "2"].map(|map| source.find_map(map).unwrap()), [3, 1]);
        assert_eq!((source.next_map(0, false), source.title()), (Some(3), "one"));
    }
}

#[test]
fn maps_follow_one_another_as_in_doom() {
    let names =
        "E1M1 E1M3 E1M4 E1M8 E1M9 E2M1 E2M5 E2M6 E2M9 MAP14 MAP15 MAP16 MAP30 MAP31 MAP32 HUT DEN";
    let source = source(&maps(names, 1));
    let next = |name, secret| {
        let next = source.next_map(source.find_map(name).unwrap(), secret);
        next.map_or("-".into(), |index| source.info(index).unwrap().name)
    };
    let [usual, secret] = [false, true]
        .map(|secret| Vec::from_iter(names.split(' ').map(|it| next(it, secret))).join(" "));
    assert_eq!(
        usual,
        "E1M3 E1M4 E1M8 - E1M4 E2M5 E2M6 - E2M6 MAP15 MAP16 MAP30 - MAP16 MAP16 DEN -"
    );
    assert_eq!(
        secret,
        "E1M9 E1M9 E1M9 E1M9 E1M4 E2M9 E2M9 E2M9 E2M6 MAP15 MAP31 MAP30 - MAP32 MAP16 DEN -"
    );
}

#[test]
fn all_that_is_passed_over_is_one_warning() {
    let mut map = Map::row(&[Sector { special: 21, ..Sector::PLAIN }]);
    (map.lines[0].special, map.lines[1].special, map.lines[2].special) = (999, 260, 999);
    (map.sides[0].middle, map.sides[1].upper) = ("Nowhere", "UNSEEN");
    (6000..6010).for_each(|number| _ = map.add_thing(number, [9, 9], ALWAYS));
    let extras = ["DEHACKED", "DECORATE"].map(|name| (name.into(), b"text".into()));
    let game = [maps("MAP01", 1), art(&["STARTAN3"])].concat();
    assert!(source(&game).warnings().is_empty());

    let patch = wad::file("PWAD", &[&map.doom("MAP01")[..], &extras].concat());
    let source =
        open_files(&[("game.wad", wad::file("IWAD", &game)), ("mine.wad", patch)]).unwrap();
    let expected = "ignored: DECORATE, DEHACKED; \
        unknown line special 999; unknown sector special 21; unknown things 6000, 6001, 6002, 6003, \
        6004, 6005, 6006, 6007 and 2 more; unknown texture NOWHERE";
    assert_eq!(warnings(&source), [expected]);
    assert!(source.warnings()[0].contains("mine.wad: "));
    assert!(level_of(source.pack(0).unwrap()).things.is_empty());
}

/// What `info` says of a PWAD alone, on a system whose only WADs are where `variable` says.
fn said_of(folder: &Path, map: &Map, name: &str, (variable, value): (&str, &Path)) -> String {
    fs::write(folder.join("mine.wad"), wad::file("PWAD", &map.doom(name))).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_mode13"));
    for unset in ["DOOMWADDIR", "DOOMWADPATH", "XDG_DATA_DIRS", "XDG_DATA_HOME"] {
        command.env(unset, folder.join("nowhere"));
    }
    let command = command.env(variable, value).args(["info", "mine.wad"]).current_dir(folder);
    let output = command.output().unwrap();
    assert_eq!(String::from_utf8(output.stdout).unwrap().lines().count(), 2);
    String::from_utf8(output.stderr).unwrap()
}

#[test]
#[cfg(target_os = "linux")]
fn a_pwad_alone_gets_the_phase_that_suits_it_or_the_built_in_art() {
    let folder = tempfile::tempdir().unwrap();
    let (folder, mut map) = (folder.path(), Map::row(&[Sector::PLAIN]));
    let (shared, installed) = (folder.join("share"), folder.join("share/games/doom"));
    let none = said_of(folder, &map, "MAP01", ("DOOMWADDIR", &installed));
    assert!(none.contains("built-in art") && none.lines().count() == 1, "{none}");

    fs::create_dir_all(&installed).unwrap();
    for (file, own) in [("FREEDOOM1.WAD", "FIRST"), ("freedoom2.wad", "SECOND")] {
        let lumps = [maps("MAP05", 1), art(&["STARTAN3", own])].concat();
        fs::write(installed.join(file), wad::file("IWAD", &lumps)).unwrap();
    }
    let list = std::env::join_paths([folder, &installed]).unwrap();
    for way in
        [("DOOMWADDIR", &*installed), ("DOOMWADPATH", list.as_ref()), ("XDG_DATA_DIRS", &shared)]
    {
        assert!(said_of(folder, &map, "E1M1", way).ends_with("FREEDOOM1.WAD\n"));
        assert!(said_of(folder, &map, "MAP01", way).ends_with("freedoom2.wad\n"));
    }
    map.sides[0].middle = "SECOND";
    assert!(said_of(folder, &map, "E1M1", ("DOOMWADDIR", &installed)).ends_with("freedoom2.wad\n"));
}

#[test]
fn the_commands_use_a_wads_own_units_and_axes() {
    let (folder, mut map) = (tempfile::tempdir().unwrap(), sample());
    map.add_thing(1, [32, 0], ALWAYS).angle = 270;
    let (folder, bytes) = (folder.path(), wad::file("IWAD", &map.doom("E1M1")));
    fs::write(folder.join("a.wad"), &bytes).unwrap();

    let info: Value = serde_json::from_str(&run(folder, "info a.wad --json").1).unwrap();
    let start = json!({ "x": 32, "y": 0, "angle": 270 });
    let map_info =
        json!({ "name": "E1M1", "start": start, "monsters": 1, "lines": 7, "sectors": 2 });
    assert_eq!(info, json!({ "maps": [map_info] }));
    assert_eq!(
        run(folder, "info a.wad").1,
        "Map  Name  Lines  Sectors  Monsters  Start\n  1  E1M1      7        2         1  32,0 facing 270°\n"
    );

    assert_eq!(run(folder, "shot a.wad --at 96,208 --angle -30 --bare -o a.png").0, 0);
    let file = std::io::Cursor::new(fs::read(folder.join("a.png")).unwrap());
    let (mut reader, mut pixels) = (png::Decoder::new(file).read_info().unwrap(), vec![0; 64_000]);
    reader.next_frame(&mut pixels).unwrap();
    let mut engine = engine(super::pack(&map.doom("E1M1")));
    engine.place_player(pose(1.5, -3.25, -30)).unwrap();
    assert!(pixels == frame(&mut engine).memory().as_flattened());

    let (status, _, message) = run(folder, "shot a.wad --at 5000,-9 -o a.png");
    assert!(
        status == 1
            && message.contains("--at 5000,-9: ")
            && message.contains("from -64,-64 to 576,320"),
        "{message}"
    );
    for command in ["shot a.wad -o a.wad", "shot -o a.wad"] {
        assert_eq!((run(folder, command).0, &fs::read(folder.join("a.wad")).unwrap()), (1, &bytes));
    }
}
