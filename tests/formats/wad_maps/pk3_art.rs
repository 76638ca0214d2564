//! The art in the folders of a PK3, or of a resource folder.

use std::fs;
use std::path::Path;

use mode13::cli::inputs;
use mode13::import::{Options, PackBuf, Source};

use super::art::*;
use super::notices;
use super::zips::zipped;
use crate::commands::run;
use crate::common::wad::{self, ALWAYS, Lump, Map, Sector, shorts};
use crate::common::{engine, frame};

type Files<'a> = [(&'a str, Vec<u8>)];

/// One grey pixel, which in the game's palette is colour `grey` if that is a multiple of four.
fn png(grey: u8, origin: Option<[i32; 2]>) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut writer = png::Encoder::new(&mut bytes, 1, 1).write_header().unwrap();
    if let Some(origin) = origin {
        let offsets = origin.map(i32::to_be_bytes);
        writer.write_chunk(png::chunk::ChunkType(*b"grAb"), offsets.as_flattened()).unwrap();
    }
    writer.write_image_data(&[grey]).unwrap();
    writer.finish().unwrap();
    bytes
}

fn write(root: &Path, files: &Files) {
    for (name, bytes) in files {
        fs::create_dir_all(root.join(name).parent().unwrap()).unwrap();
        fs::write(root.join(name), bytes).unwrap();
    }
}

/// The game and then the files: as a PK3, as a zip of their folder, and as that folder.
fn in_each_form(files: &Files) -> [Source; 3] {
    let folder = tempfile::tempdir().unwrap();
    let names = Vec::from_iter(files.iter().map(|(name, _)| format!("a/{name}")));
    let within = Vec::from_iter(names.iter().zip(files).map(|(name, it)| (&**name, it.1.clone())));
    let zips = [("a.pk3", zipped(files)), ("a.zip", zipped(&within))];
    write(
        folder.path(),
        &[&within[..], &zips, &[("game.wad", wad::file("IWAD", &game()))]].concat(),
    );
    ["a.pk3", "a.zip", "a"].map(|name| {
        let paths = ["game.wad", name].map(|name| folder.path().join(name));
        Source::open(&paths, &Options::default()).unwrap()
    })
}

fn map_file(lumps: Vec<Lump>) -> (&'static str, Vec<u8>) {
    ("maps/map01.wad", wad::file("PWAD", &lumps))
}

/// The colours ahead of the player: of the ceiling, the wall and the floor.
fn view(pack: PackBuf) -> [u8; 3] {
    let screen = frame(&mut engine(pack));
    [2, 100, 197].map(|row| screen.memory().as_flattened()[320 * row + 160] & !3)
}

fn dressed(ceiling: &'static str, wall: &'static str, floor: &'static str) -> Map {
    let mut map =
        Map::row(&[Sector { flats: [floor, ceiling], heights: [0, 72], ..Sector::PLAIN }]);
    map.sides.iter_mut().for_each(|side| side.middle = wall);
    map
}

#[test]
fn textures_and_flats_may_be_in_any_subfolder_and_in_either_format() {
    let files = [
        map_file(dressed("RAW", "STARTAN3", "LONGFLOO").doom("MAP01")),
        ("Textures/stone/startan3.PNG", png(40, None)),
        ("flats/a/b/raw.lmp", flat("", 80).1),
        ("flats/longfloorname.png", png(120, None)),
    ];
    for source in in_each_form(&files) {
        assert_eq!(view(source.pack(0).unwrap()), [80, 40, 120]);
        assert_eq!(notices(&source), [""; 0]);
    }
}

#[test]
fn a_udmf_map_may_name_a_picture_by_its_path_or_its_whole_name() {
    let map = dressed("flats/one/same.png", "OldBrickWall2", "graphics/two/Same.lmp");
    let files = [
        map_file(map.udmf("MAP01")),
        ("flats/one/same.png", png(40, None)),
        ("flats/two/same.png", png(200, None)),
        ("graphics/two/same.lmp", patch("", 120).1),
        ("textures/oldbrickwall2.png", png(80, None)),
        ("textures/oldbrickwall3.png", png(200, None)),
    ];
    for source in in_each_form(&files) {
        assert_eq!(view(source.pack(0).unwrap()), [40, 80, 120]);
        assert_eq!(notices(&source), [""; 0]);
    }
}

#[test]
fn sprites_sounds_patches_and_tables_give_the_pack_that_a_wad_of_them_gives() {
    let mut map = dressed("CEIL3_5", "MINE", "NUKAGE1");
    map.add_thing(2028, [200, 128], ALWAYS);
    let sound = [shorts(&[3, 11025, 50, 0]), vec![77; 50]].concat();
    let palette = Vec::from_iter((0..=255).flat_map(|level| [level, level, 0]));
    let [names, walls] = [patch_names(&["BRICK"]), textures("", &[("NONE", 0), ("MINE", 0)])];
    let parts = [
        ("PLAYPAL.pal", lump("PLAYPAL", palette)),
        ("pnames.lmp", names),
        ("TEXTURE1", lump("TEXTURE1", walls.1)),
        ("umapinfo.txt", lump("UMAPINFO", r#"map MAP01 { levelname = "Mine" }"#)),
        ("patches/brick.lmp", patch("BRICK", 9)),
        ("sounds/guns/dspistol.lmp", lump("DSPISTOL", sound)),
        ("flats/nukage1.lmp", flat("NUKAGE1", 5)),
        ("flats/nukage2.lmp", flat("NUKAGE2", 6)),
        ("flats/nukage3.lmp", flat("NUKAGE3", 7)),
        ("sprites/lamps/colua0.png", lump("COLUA0", png(60, Some([-7, 30])))),
    ];
    let lumps = parts.clone().map(|(_, lump)| lump);
    let expected = patched(&map, &lumps).pack(0).unwrap();
    let files = parts.map(|(file, (_, bytes))| (file, bytes));
    for source in in_each_form(&[&files[..], &[map_file(map.doom("MAP01"))]].concat()) {
        assert!(source.pack(0).unwrap() == expected);
        assert_eq!(notices(&source), [""; 0]);
    }
}

#[test]
fn only_what_is_not_read_is_named_as_ignored() {
    let names = "textures/terrain.png textures/d_door.png textures/a.JPG textures/notes.txt \
        music/d_e1m1.ogg hires/a.png mapinfo.txt GLDEFS readme.txt .git/config";
    let mut files = Vec::from_iter(names.split_whitespace().map(|name| (name, b"text".into())));
    files.extend([map_file(room().doom("MAP01")), ("titlepic.lmp", patch("", 1).1)]);
    for source in in_each_form(&files) {
        let expected = "ignored: GLDEFS, hires/, mapinfo.txt, music/*.ogg, textures/*.jpg";
        assert_eq!(super::warnings(&source), [expected]);
    }
}

#[test]
fn a_resource_folder_or_a_zip_of_art_takes_its_place_in_the_load_order() {
    let folder = tempfile::tempdir().unwrap();
    let wall = |grey| ("textures/startan3.png", png(grey, None));
    let files = [
        ("game.wad", wad::file("IWAD", &game())),
        ("map.wad", wad::file("PWAD", &room().doom("MAP01"))),
        ("art.zip", zipped(&[wall(40)])),
    ];
    let folder = folder.path();
    write(folder, &files);
    write(&folder.join("art"), &[wall(80)]);
    fs::create_dir(folder.join("empty")).unwrap();
    let open =
        |names: [&str; 5]| Source::open(&names.map(|it| folder.join(it)), &Options::default());
    let source = open(["game.wad", "art.zip", "art", "empty", "map.wad"]).unwrap();
    assert_eq!((view(source.pack(0).unwrap())[1], notices(&source).len()), (80, 0));
    assert!(inputs(&source).contains(&folder.join("art")));
    let source = open(["game.wad", "empty", "art", "map.wad", "art.zip"]).unwrap();
    assert_eq!(view(source.pack(0).unwrap())[1], 40);

    let (status, _, said) =
        run(folder, "shot -iwad game.wad -file art map.wad -o art/textures/startan3.png");
    assert!(status == 1 && said.contains("this is an input"), "{said}");
}

#[test]
fn a_resource_folder_has_as_many_files_as_a_zip() {
    let folder = tempfile::tempdir().unwrap();
    let flats = folder.path().join("flats");
    fs::create_dir(&flats).unwrap();
    (0..=20_000).for_each(|number| fs::write(flats.join(number.to_string()), []).unwrap());
    let error = Source::open(&[folder.path()], &Options::default()).err().unwrap().to_string();
    assert!(error.ends_with("a resource folder can have at most 20000 files"), "{error}");
}

#[test]
#[cfg(unix)]
fn nothing_outside_a_resource_folder_is_read() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    write(folder, &[("game.wad", wad::file("IWAD", &game())), ("outside.png", png(40, None))]);
    write(folder, &[("a/textures/other.png", png(80, None))]);
    write(&folder.join("a"), &[map_file(room().doom("MAP01"))]);
    std::os::unix::fs::symlink("../../outside.png", folder.join("a/textures/startan3.png"))
        .unwrap();
    let source = Source::open(&["game.wad", "a"].map(|it| folder.join(it)), &Options::default());
    let source = source.unwrap();
    assert_eq!(view(source.pack(0).unwrap())[1], 0);
    assert!(notices(&source).concat().contains("startan3.png: it is a link to outside"));
}
