use std::fs;

use fastrand::Rng;
use mode13::import::{Shape, Source};
use mode13::internals::sections;
use mode13::{Engine, Palette, Pose};
use tempfile::TempDir;

use crate::common::wolf::{DOOR_PAGE, Map, Set, texel, vswap_of, words};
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
        ("MAPHEAD.WL1", "MapHead.xy6"),
        ("GAMEMAPS.WL1", "gamemaps.XY6"),
        ("VSWAP.WL1", "vswap.dat"),
    ] {
        fs::rename(odd.path().join(from), odd.path().join(to)).unwrap();
    }
    for name in ["", "MapHead.xy6", "gamemaps.XY6", "vswap.dat"] {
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

/// The sample set, with some files renamed and some copied.
pub fn rearranged(renamed: &[(&str, &str)], copied: &[(&str, &str)]) -> TempDir {
    let folder = written(&Set::sample());
    let path = |name| folder.path().join(name);
    copied.iter().for_each(|(from, to)| _ = fs::copy(path(from), path(to)).unwrap());
    renamed.iter().for_each(|(from, to)| fs::rename(path(from), path(to)).unwrap());
    folder
}

/// The warnings of opening a folder, or a file in it, without the folder's path.
pub fn warnings(folder: &TempDir, name: &str) -> Vec<String> {
    let source = open(&folder.path().join(name)).unwrap();
    let prefix = folder.path().join("").display().to_string();
    source.warnings().iter().map(|warning| warning.replace(&prefix, "")).collect()
}

#[test]
#[cfg(target_os = "linux")]
fn two_files_of_one_name_are_refused_however_the_set_is_named() {
    for name in ["MAPHEAD.WL1", "GAMEMAPS.WL1", "VSWAP.WL1", "GAME.PAL"] {
        let lower = name.to_lowercase();
        let folder = rearranged(&[], &[(name, &lower)]);
        let expected = format!(
            "{lower}: another file has this name, but for letter case; remove this or {name}"
        );
        for named in ["", "VSWAP.WL1", &lower] {
            let message = refusal(&folder.path().join(named)).unwrap();
            assert!(message.ends_with(&expected), "{message}");
        }
    }
}

#[test]
fn of_several_sets_the_whole_one_opens_and_the_others_are_named() {
    let backups = [("MAPHEAD.WL1", "MAPHEAD.old"), ("GAMEMAPS.WL1", "GAMEMAPS.old")];
    let folder = rearranged(&[], &backups);
    assert_eq!(
        warnings(&folder, ""),
        ["MAPHEAD.old: not used: MAPHEAD.WL1 is opened; name this file to open its set"]
    );
    assert_eq!(warnings(&folder, "VSWAP.WL1"), [""; 0]);
    let [whole, named] =
        ["", "VSWAP.WL1"].map(|name| open(&folder.path().join(name)).unwrap().pack(0));
    assert!(whole == named);
    assert_eq!(
        warnings(&folder, "GAMEMAPS.old"),
        [
            "MAPHEAD.old: its set has no VSWAP file, so the art is the built-in",
            "GAME.PAL: not used: the built-in art has its own palette"
        ]
    );
}

#[test]
fn a_file_that_is_borrowed_or_passed_over_is_named() {
    assert_eq!(
        warnings(&rearranged(&[("VSWAP.WL1", "VSWAP.SOD")], &[]), ""),
        ["VSWAP.SOD: used with MAPHEAD.WL1, though its extension is another set's"]
    );
    assert_eq!(
        warnings(&rearranged(&[], &[("VSWAP.WL1", "VSWAP.BAK")]), ""),
        ["VSWAP.BAK: not used: VSWAP.WL1 takes its place"]
    );
}

#[test]
fn of_gamemaps_and_maptemp_the_one_that_maphead_fits_is_read() {
    for (has_copies, used, stale) in
        [(true, "GAMEMAPS.WL1", "MAPTEMP.WL1"), (false, "MAPTEMP.WL1", "GAMEMAPS.WL1")]
    {
        let folder = written(&Set { has_copies: !has_copies, ..Set::sample() });
        Set { has_copies, ..Set::sample() }.write(folder.path());
        for named in ["", used, stale] {
            assert_eq!(refusal(&folder.path().join(named)), None);
            assert_eq!(
                warnings(&folder, named),
                [format!("{stale}: not used: {used} takes its place")]
            );
        }
    }
}

#[test]
fn pictures_that_vswap_lacks_are_named_once_for_all_maps() {
    let mut map = Map::of("Test", &["#>.b.g#"]);
    (map.planes[0][0], map.planes[0][6], map.planes[1][2]) = (40, 41, 43);
    let folder = written(&Set { maps: vec![Some(map); 2], has_copies: true });
    let lacking = "tiles 40, 41 or object 43";
    assert_eq!(
        warnings(&folder, ""),
        [format!("VSWAP.WL1: it has no picture for {lacking}, so the built-in art stands in")]
    );
}

#[test]
fn a_third_plane_that_is_in_use_is_named() {
    let folder = written(&Set { maps: vec![Some(Map::of("Test", &["#>#"]))], has_copies: true });
    let path = folder.path().join("GAMEMAPS.WL1");
    let mut bytes = fs::read(&path).unwrap();
    // The header is last. Its third plane becomes the same as its first.
    let header = bytes.len() - 38;
    bytes.copy_within(header..header + 4, header + 8);
    bytes.copy_within(header + 12..header + 14, header + 16);
    fs::write(path, bytes).unwrap();
    let warning =
        "GAMEMAPS.WL1: its maps' third plane is not used, so floors and ceilings are flat";
    assert_eq!(warnings(&folder, ""), [warning]);
}

#[test]
fn pictures_of_twice_the_size_are_drawn_whole_and_larger_ones_are_refused() {
    let folder = written(&Set { maps: vec![Some(Map::of("Test", &[">..b.#"]))], has_copies: true });
    let write = |side: usize| {
        let texels = (0..side * side)
            .map(|at| texel(1, (at / side * 64 / side) as u8, (at % side * 64 / side) as u8));
        // Columns 60 to 67, with colour 200 in the lower half.
        let mut barrel = words([60, 67].into_iter().chain([84; 8]));
        barrel.extend([200; 64]);
        barrel.extend(words([2 * 128, (20_i16 - 64).cast_unsigned(), 2 * 64, 0]));
        let mut chunks = vec![Vec::from_iter(texels); 2];
        chunks.extend([Vec::new(), Vec::new(), Vec::new(), barrel]);
        fs::write(folder.path().join("VSWAP.WL1"), vswap_of(&chunks, 2, 6)).unwrap();
    };
    write(128);
    assert_eq!(
        warnings(&folder, ""),
        ["VSWAP.WL1: its pictures are 128×128, and are drawn at 64×64"]
    );
    let mut engine = engine(open(folder.path()).unwrap().pack(0).unwrap());
    let corners = [(110, 50), (210, 150)].map(|(x, y)| pixel(&mut engine, pose(3.0, 0.5, 0), x, y));
    assert_eq!(pixel(&mut engine, pose(1.5, 0.5, 0), 160, 140), 200);
    assert_eq!(corners, [texel(1, 0, 0), texel(1, 63, 63)]);

    write(256);
    let message = refusal(folder.path()).unwrap();
    assert!(message.ends_with("VSWAP.WL1: its textures are 256×256; they can be 64×64 or 128×128"));
}

#[test]
fn another_games_set_is_named_as_such() {
    for (extension, game) in
        [("BS6", "Blake Stone"), ("vsi", "Planet Strike"), ("N3D", "Noah's Ark")]
    {
        let [head, maps, art] =
            ["MAPHEAD", "GAMEMAPS", "VSWAP"].map(|it| format!("{it}.{extension}"));
        let folder = rearranged(
            &[("MAPHEAD.WL1", &head), ("GAMEMAPS.WL1", &maps), ("VSWAP.WL1", &art)],
            &[],
        );
        let found = warnings(&folder, "");
        assert!(matches!(&found[..], [only] if only.starts_with(&head) && only.contains(game)));
        fs::write(folder.path().join(art), "x").unwrap();
        assert!(refusal(folder.path()).unwrap().contains(game));
    }
    for (name, game) in [
        ("MAPTEMP.CO7", "Corridor 7"),
        ("GFXTILES.BC", "Operation Body Count"),
        ("DARKWAR.RTL", "Rise of the Triad"),
        ("gamemaps.c3d", "Catacomb 3-D"),
    ] {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join(name), "data").unwrap();
        let expected = format!("{name}: this is a file of {game}, which mode13 does not play");
        for named in ["", name] {
            assert!(refusal(&folder.path().join(named)).unwrap().ends_with(&expected));
        }
    }
}
