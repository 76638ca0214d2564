//! Mods laid over a Wolfenstein 3D set. Each is compared with a set that has the same files.

use std::fs;
use std::path::{Path, PathBuf};

use mode13::cli::{Identity, inputs};
use mode13::import::{Error, Source};
use tempfile::TempDir;

use crate::common::wolf::{Map, Set, packed_program, palette, vswap};
use crate::games::put;
use crate::games::zips::zipped;
use crate::open;

type Files<'a> = &'a [(&'a str, &'a [u8])];

fn folder(files: Files) -> TempDir {
    let folder = TempDir::new().unwrap();
    files.iter().for_each(|(name, bytes)| put(folder.path(), name, bytes));
    folder
}

/// The sample set, with some files in place of its own.
fn game(files: Files) -> TempDir {
    let folder = TempDir::new().unwrap();
    Set::sample().write(folder.path());
    files.iter().for_each(|(name, bytes)| put(folder.path(), name, bytes));
    folder
}

fn maps(name: &'static str, has_copies: bool) -> (Vec<u8>, Vec<u8>) {
    Set { maps: vec![Some(Map::of(name, &["#####", "#>.b#", "#####"]))], has_copies }.map_files()
}

/// The sample's, with one texel of the first wall changed.
fn other_vswap() -> Vec<u8> {
    let mut bytes = vswap();
    let first = u32::from_le_bytes(*bytes[6..].first_chunk().unwrap());
    bytes[first as usize] = 77;
    bytes
}

fn laid(paths: &[&Path]) -> Result<Source, Error> {
    Source::open(paths, &Default::default())
}

fn assert_same(paths: &[&Path], expected: &TempDir) {
    let source = laid(paths).unwrap_or_else(|error| panic!("{error}"));
    assert!(
        source.pack(0).unwrap() == open(expected.path()).unwrap().pack(0).unwrap(),
        "{paths:?}"
    );
    assert_eq!(source.warnings(), [""; 0]);
}

fn refusal(files: Files) -> String {
    laid(&[game(&[]).path(), folder(files).path()]).err().unwrap().to_string()
}

#[test]
fn a_mods_maps_get_the_games_art_however_they_are_named_and_packed() {
    let ((head, planes), (temp_head, temp)) = (maps("Mod", true), maps("Mod", false));
    let (base, expected) = (game(&[]), game(&[("MAPHEAD.WL1", &head), ("GAMEMAPS.WL1", &planes)]));
    let zipped_base = zipped(base.path(), "WOLF3D/");
    let games = [
        base.path().into(),
        base.path().join("VSWAP.WL1"),
        zipped_base.path().join("download.zip"),
    ];
    let mods: [Files; 5] = [
        &[("MAPHEAD.WL1", &head), ("GAMEMAPS.WL1", &planes), ("README.TXT", b"Hello")],
        &[("maphead.wl6", &head), ("Gamemaps.wl6", &planes), ("INSTALL.EXE", b"MZ")],
        &[("data/MAPHEAD.XYZ", &head), ("data/GAMEMAPS.XYZ", &planes)],
        &[("MAPHEAD.WL1", &temp_head), ("MAPTEMP.WL1", &temp)],
        &[
            ("share/MAPHEAD.WL1", &head),
            ("share/GAMEMAPS.WL1", &planes),
            ("full/MAPHEAD.WL6", b""),
            ("full/GAMEMAPS.WL6", b""),
        ],
    ];
    for (index, files) in mods.into_iter().enumerate() {
        let loose = folder(files);
        let zip = zipped(loose.path(), "mod/");
        let [first, second] = [0, 1].map(|index| loose.path().join(files[index].0));
        let game = &games[index % games.len()];
        assert_same(&[game, loose.path()], &expected);
        assert_same(&[game, &zip.path().join("download.zip")], &expected);
        assert_same(&[game, &second], &expected);
        assert_same(&[game, &first, &second], &expected);
    }
}

#[test]
fn each_file_comes_from_the_last_mod_that_has_it() {
    let ((old_head, old), (head, planes)) = (maps("Old", false), maps("New", true));
    let art = other_vswap();
    let first =
        folder(&[("MAPHEAD.WL1", &old_head), ("MAPTEMP.WL1", &old), ("art/VSWAP.WL6", &art)]);
    let new = [("MAPHEAD.WL1", &head[..]), ("GAMEMAPS.WL1", &planes)];
    let (base, second) = (game(&[]), folder(&new));
    let expected = game(&[new[0], new[1], ("VSWAP.WL1", &art)]);
    assert_same(&[base.path(), first.path(), second.path()], &expected);
    let reversed = laid(&[base.path(), second.path(), first.path()]).unwrap();
    assert_eq!(reversed.info(0).unwrap().name, "Old");
    assert_same(&[base.path(), &first.path().join("art/VSWAP.WL6")], &game(&[("VSWAP.WL1", &art)]));
}

#[test]
fn a_mods_palette_or_program_gives_the_colours() {
    let grey = Vec::from_iter((0..768).map(|index| (index / 12) as u8));
    let (base, expected) = (game(&[("GAME.PAL", &grey)]), game(&[]));
    for file in [("colours.pal", &palette()[..]), ("MYMOD.EXE", &packed_program())] {
        let zip = zipped(folder(&[file]).path(), "");
        assert_same(&[base.path(), &zip.path().join("download.zip")], &expected);
    }
    let with_an_editors = folder(&[("VSWAP.WL1", &vswap()), ("BLAKE.PAL", &palette())]);
    assert_same(&[base.path(), with_an_editors.path()], &base);
}

#[test]
fn a_mods_tile_numbers_are_laid_over_the_games() {
    let base = game(&[("tiles.toml", b"[objects]\n24 = 'urn'\n108 = 'tree'")]);
    let own = folder(&[("tiles.toml", b"[objects]\n24 = 'table'")]);
    let expected = game(&[("tiles.toml", b"[objects]\n24 = 'table'\n108 = 'tree'")]);
    assert!(
        laid(&[base.path(), own.path()]).unwrap().pack(0) == open(expected.path()).unwrap().pack(0)
    );
}

#[test]
fn half_of_a_pair_of_map_files_is_used_only_if_it_fits_the_games_other_half() {
    let (head, planes) = maps("Mod", true);
    for half in [("MAPHEAD.WL1", &head[..]), ("GAMEMAPS.WL1", &planes)] {
        assert!(refusal(&[half]).contains("needs both its MAPHEAD and its GAMEMAPS"), "{}", half.0);
    }
    let (mut swapped, _) = Set::sample().map_files();
    swapped[2..].rotate_right(4);
    let source = laid(&[game(&[]).path(), folder(&[("MAPHEAD.WL1", &swapped)]).path()]).unwrap();
    assert_eq!(source.info(0).unwrap().name, "Sixteen letters!");
}

#[test]
fn what_cannot_be_a_mod_of_the_game_is_refused_for_its_cause() {
    let (head, planes) = maps("Mod", true);
    let cases: [(Files, &str); 6] = [
        (&[("INSTALL.EXE", b"MZ"), ("MOD.1", b"")], "if it has an installer"),
        (&[("mod.wad", b"PWAD")], "such as ECWolf's mods"),
        (&[("VSWAP.BS6", b"")], "a file of Blake Stone"),
        (&[("a/VSWAP.WL1", b""), ("b/VSWAP.WL1", b"")], "it has both"),
        (&[("MAPHEAD.SOD", &head), ("GAMEMAPS.SOD", &planes)], "maps of Spear of Destiny, but"),
        (&[("VSWAP.SOD", b"")], "is art of Spear of Destiny"),
    ];
    for (files, expected) in cases {
        assert!(refusal(files).contains(expected), "{}", refusal(files));
    }
    let absent = laid(&[game(&[]).path(), Path::new("no-such-mod")]).err().unwrap();
    assert_eq!(absent.to_string(), "no-such-mod: there is no such file or folder");
}

#[test]
fn a_mod_that_changes_nothing_is_warned_of() {
    let (head, planes) = maps("Mod", true);
    let (base, own) = (game(&[]), folder(&[("MAPHEAD.WL1", &head), ("GAMEMAPS.WL1", &planes)]));
    let warnings = laid(&[own.path(), base.path()]).unwrap().warnings().to_vec();
    assert!(matches!(&warnings[..], [one] if one.contains("name the game first")), "{warnings:?}");
}

#[test]
fn of_several_sets_in_a_folder_a_mod_takes_the_one_that_it_was_made_for() {
    let (head, planes) = maps("Spear", true);
    let base = game(&[("MAPHEAD.SOD", &head), ("GAMEMAPS.SOD", &planes), ("VSWAP.SOD", &vswap())]);
    for (art, title) in [("VSWAP.SD1", "Spear of Destiny"), ("VSWAP.WL6", "Wolfenstein 3D")] {
        assert_eq!(laid(&[base.path(), folder(&[(art, &vswap())]).path()]).unwrap().title(), title);
    }
}

#[test]
fn saves_belong_to_the_maps_and_every_file_is_an_input() {
    let (head, planes) = maps("Mod", true);
    let (base, art) = (game(&[]), folder(&[("VSWAP.WL1", &other_vswap())]));
    let loose = folder(&[("MAPHEAD.WL1", &head), ("GAMEMAPS.WL1", &planes)]);
    let download = zipped(loose.path(), "");
    let zip = download.path().join("download.zip");
    let identity = |paths: &[&Path]| {
        let source = laid(paths).unwrap();
        let identity = Identity::of(&source, &Vec::from_iter(paths.iter().map(PathBuf::from)));
        let others = identity.other_paths(inputs(&source));
        (identity, others)
    };
    let (game, vswap) = (base.path(), base.path().join("VSWAP.WL1"));
    assert_eq!(identity(&[game, art.path()]).0, identity(&[game]).0);
    assert_eq!(identity(&[game, &zip]).0, identity(&[&vswap, art.path(), &zip]).0);
    assert_eq!(identity(&[game, &zip]).0.home, [fs::canonicalize(&zip).unwrap().to_str().unwrap()]);
    let (own, other_paths) = identity(&[game, loose.path()]);
    assert!(own.home != identity(&[game]).0.home && !other_paths.contains(&vswap));

    let source = laid(&[game, &loose.path().join("GAMEMAPS.WL1")]).unwrap();
    assert!(
        [vswap, loose.path().join("MAPHEAD.WL1")].iter().all(|it| inputs(&source).contains(it))
    );
}
