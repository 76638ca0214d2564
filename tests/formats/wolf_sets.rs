use std::fs;

use fastrand::Rng;
use mode13::import::{Shape, Source};
use mode13::internals::sections;
use mode13::{Engine, Palette, Pose};
use tempfile::TempDir;

use crate::common::wolf::{DOOR_PAGE, Map, Set, texel};
use crate::common::{engine, frame, operate, pose, wait};
use crate::{mutated, open, refusal};

pub fn written(set: &Set) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    set.write(folder.path());
    folder
}

fn source_of(map: Map) -> Source {
    open(written(&Set { maps: vec![Some(map)], has_copies: true }).path()).unwrap()
}

fn play(rows: &[&str]) -> Engine<'static> {
    engine(source_of(Map::of("Test", rows)).pack(0).unwrap())
}

fn pixel(engine: &mut Engine, eye: Pose, x: usize, y: usize) -> u8 {
    engine.set_eye(Some(eye)).unwrap();
    frame(engine).memory()[y][x]
}

#[test]
fn maps_are_counted_as_their_files_have_them() {
    for has_copies in [true, false] {
        let source = open(written(&Set { has_copies, ..Set::sample() }).path()).unwrap();
        let [first, second] = [0, 1].map(|index| source.info(index).unwrap());
        assert_eq!((source.map_count(), source.warnings()), (2, &[][..]));
        assert_eq!(
            (&*first.name, first.start, first.monsters),
            ("Sample", Some(pose(2.5, 2.5, 0)), 3)
        );
        assert!(
            matches!(
                first.shape,
                Shape::Grid { width: 12, height: 8, walls: 43, doors: 2, pushwalls: 1, .. }
            ),
            "{first:?}"
        );
        assert_eq!((&*second.name, second.start), ("Sixteen letters!", None));
    }
}

#[test]
fn a_map_is_found_by_name_or_by_its_number_among_those_that_exist() {
    let source = open(written(&Set::sample()).path()).unwrap();
    assert_eq!(
        ["1", "2", "sixteen LETTERS!"].map(|wanted| source.find_map(wanted).unwrap()),
        [0, 1, 1]
    );
    assert!(
        source
            .find_map("3")
            .unwrap_err()
            .to_string()
            .ends_with("there is no map 3; the maps are numbered 1 to 2")
    );
    assert!(source.find_map("0").is_err() && source.pack(2).is_err());
}

#[test]
fn copies_that_overlap_and_words_that_look_like_marks_expand() {
    let mut map = Map::of("Marks", &["#2#2#2#2#2#2#2#2", "...............>"]);
    map.planes[0][16..19].copy_from_slice(&[0xa701, 0xa8ff, 0xbeef]);
    let info = source_of(map).info(0).unwrap();
    assert!(matches!(info.shape, Shape::Grid { walls: 16, .. }));
    assert_eq!(info.start, Some(pose(15.5, 1.5, 0)));
}

#[test]
fn starts_face_their_way_and_the_last_counts() {
    for (row, x, degrees) in [("^.", 0.5, 90), (">.", 0.5, 0), ("v.", 0.5, 270), ("^<", 1.5, 180)] {
        assert_eq!(
            source_of(Map::of("Start", &[row])).info(0).unwrap().start,
            Some(pose(x, 0.5, degrees))
        );
    }
}

#[test]
fn the_largest_map_opens_and_a_larger_one_is_refused() {
    let row = ".".repeat(256);
    assert!(source_of(Map::of("Large", &[&*row; 256])).pack(0).is_ok());
    let message = source_of(Map::of("Larger", &[&(row + ".")])).pack(0).err().unwrap().to_string();
    assert!(
        message.contains("GAMEMAPS.WL1, byte ")
            && message.ends_with("map 1: its size is 257×1; the limit is 256×256")
    );
}

#[test]
fn the_projection_is_the_originals() {
    let mut engine = play(&["#####", "#...2", "#.>.2", "#...2", "#####"]);
    assert!((engine.eye().position.x.to_num::<f64>() - (2.5 - 0.34)).abs() < 1e-3);
    // At depth one, half a wall is 109 pixels high and a wall is 218.75 wide. This is depth two.
    let mut at = |x, y| pixel(&mut engine, pose(2.0, 2.5, 0), x, y);
    assert_eq!(
        [at(160, 44), at(160, 46), at(160, 153), at(160, 155)],
        [0x1d, texel(3, 32, 0), texel(3, 32, 63), 0x19]
    );
    assert_eq!(
        [104, 105, 214, 215].map(|x| at(x, 99)),
        [texel(3, 63, 0), texel(3, 0, 0), texel(3, 63, 0), texel(3, 0, 0)]
    );
}

#[test]
fn each_side_of_a_wall_shows_its_page_from_left_to_right() {
    let mut engine = play(&[".....", ".....", "..2..", ".....", "....."]);
    for (x, y, degrees, page) in
        [(0.5, 2.5, 0, 3), (2.5, 4.5, 90, 2), (4.5, 2.5, 180, 3), (2.5, 0.5, 270, 2)]
    {
        let ends = [95, 225].map(|column| pixel(&mut engine, pose(x, y, degrees), column, 99));
        assert_eq!(ends, [texel(page, 0, 0), texel(page, 63, 0)], "facing {degrees}°");
    }
}

#[test]
fn a_door_is_set_back_between_jambs_and_slides_with_its_picture() {
    let mut engine = play(&["..#.3", ".>|.3", "..#.3"]);
    let eye = pose(0.5, 1.5, 0);
    let row = |engine: &mut Engine| [80, 100, 110, 170].map(|x| pixel(engine, eye, x, 99) / 16);
    assert_eq!(row(&mut engine), [1, DOOR_PAGE + 2, DOOR_PAGE + 1, DOOR_PAGE + 1]);
    operate(&mut engine);
    wait(&mut engine, 31);
    assert_eq!(pixel(&mut engine, eye, 150, 99) / 16, 5, "the wall beyond shows in the north half");
    assert_eq!(pixel(&mut engine, eye, 163, 99), texel(DOOR_PAGE + 1, 0, 0));
}

#[test]
fn colour_0_in_a_sprite_is_opaque() {
    let mut engine = play(&["...b.2"]);
    // At depth 1⅞ a texel is 1.8 pixels tall.
    let column = [63, 75, 105].map(|y| pixel(&mut engine, pose(1.5, 0.5, 0), 160, y));
    assert_eq!(column, [0, texel(3, 32, 0), 3]);
}

#[test]
fn a_set_opens_by_any_file_in_any_letter_case_and_with_any_extension() {
    let (plain, odd) = (written(&Set::sample()), written(&Set::sample()));
    for (from, to) in [
        ("MAPHEAD.WL1", "MapHead.bs6"),
        ("GAMEMAPS.WL1", "gamemaps.BS6"),
        ("VSWAP.WL1", "vswap.dat"),
    ] {
        fs::rename(odd.path().join(from), odd.path().join(to)).unwrap();
    }
    for name in ["", "MapHead.bs6", "gamemaps.BS6", "vswap.dat"] {
        assert!(
            open(&odd.path().join(name)).unwrap().pack(0) == open(plain.path()).unwrap().pack(0),
            "{name}"
        );
    }
}

#[test]
fn without_art_or_without_a_palette_the_built_in_art_stands_in() {
    for (missing, warning) in [("VSWAP.WL1", "no VSWAP file"), ("GAME.PAL", "no palette was found")]
    {
        let folder = written(&Set::sample());
        fs::remove_file(folder.path().join(missing)).unwrap();
        let source = open(folder.path()).unwrap();
        assert!(source.warnings()[0].contains(warning));
        let pack = source.pack(0).unwrap();
        let (level, _, art) = sections(&pack.pack());
        assert!(*art.palette == Palette::DEFAULT && level.things.len() == 5);
    }
}

#[test]
fn every_tile_number_has_a_stand_in_that_exists() {
    let folder = tempfile::tempdir().unwrap();
    let planes = [Vec::from_iter(0..300), Vec::from_iter(0..300)];
    Set { maps: vec![Some(Map { name: "All", width: 20, planes })], has_copies: false }
        .write(folder.path());
    assert_eq!(refusal(folder.path()), None, "with empty chunks");
    fs::remove_file(folder.path().join("VSWAP.WL1")).unwrap();
    assert_eq!(refusal(folder.path()), None, "with no VSWAP");
}

#[test]
fn what_is_missing_or_cut_short_is_named() {
    let cases = [
        ("MAPHEAD.WL1", None, "or MAPHEAD file, which a Wolfenstein 3D set needs"),
        ("GAMEMAPS.WL1", None, "MAPHEAD.WL1: found no GAMEMAPS or MAPTEMP"),
        ("MAPHEAD.WL1", Some(2), "MAPHEAD.WL1: it lists no maps"),
        ("GAMEMAPS.WL1", Some(20), "map 1: the data ends too soon"),
        ("VSWAP.WL1", Some(3), "VSWAP.WL1, byte 2: the list of chunks: the data ends too soon"),
        ("VSWAP.WL1", Some(1000), "VSWAP.WL1, byte 57880: sprite 50: the data ends too soon"),
    ];
    for (name, length, expected) in cases {
        let folder = written(&Set::sample());
        let path = folder.path().join(name);
        match length {
            None => fs::remove_file(path).unwrap(),
            Some(length) => fs::write(&path, &fs::read(&path).unwrap()[..length]).unwrap(),
        }
        let message = refusal(folder.path()).unwrap();
        assert!(message.contains(expected), "{message}");
    }
}

#[test]
fn a_damaged_set_is_refused_by_name_or_else_packs() {
    let (folder, mut random) = (written(&Set::sample()), Rng::with_seed(6));
    for name in ["MAPHEAD.WL1", "GAMEMAPS.WL1", "VSWAP.WL1"] {
        let path = folder.path().join(name);
        let whole = fs::read(&path).unwrap();
        let messages = Vec::from_iter((0..500).filter_map(|_| {
            fs::write(&path, mutated(&whole, &[], &mut random)).unwrap();
            refusal(folder.path())
        }));
        assert!(messages.len() > 50, "{name}: {} were refused", messages.len());
        assert_eq!(
            messages
                .iter()
                .find(|message| !message.contains(".WL1") || message.contains("pack is")),
            None
        );
        fs::write(&path, whole).unwrap();
    }
}
