//! WADs in zips and PK3s.

use std::io::{Cursor, Write};

use super::art::over_game;
use super::notices;
use super::sources::{listing, maps};
use crate::common::wad;

pub fn zipped(files: &[(&str, Vec<u8>)]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// A MAP01 of so many rooms.
fn map(rooms: usize) -> Vec<u8> {
    wad::file("PWAD", &maps("MAP01", rooms))
}

#[test]
fn a_wad_at_the_top_wins_over_one_in_a_folder() {
    let zip = zipped(&[("keep.wad", map(2)), ("old/keep_beta.wad", map(3))]);
    let source = over_game(&[("a.zip", zip)]);
    assert_eq!(listing(&source)[0], ("MAP01".into(), 2));
    let expected = "a.zip/old/keep_beta.wad: its map MAP01 is hidden by a.zip/keep.wad";
    assert_eq!(notices(&source), [expected]);
}

#[test]
fn wads_are_loaded_in_natural_order() {
    let zip = zipped(&[("V10.WAD", map(3)), ("v2.wad", map(2)), ("v9.wad", map(1))]);
    assert_eq!(listing(&over_game(&[("a.zip", zip)]))[0], ("MAP01".into(), 3));
}

#[test]
fn a_map_in_a_pk3_is_named_after_its_file() {
    let files =
        [("maps/map01.wad", map(2)), ("maps/MAP02.WAD", map(3)), ("maps/map03.wad", map(4))];
    let pk3 = zipped(&files);
    let download = zipped(&[("mine/a.pk3", pk3.clone()), ("mine/a.txt", Vec::new())]);
    for file in [("a.pk3", pk3.clone()), ("a.zip", pk3), ("a.zip", download)] {
        let source = over_game(&[file]);
        let expected = [("MAP01", 2), ("MAP02", 3), ("MAP03", 4)];
        assert_eq!(listing(&source), expected.map(|(name, rooms)| (name.into(), rooms)));
        assert_eq!(notices(&source), [""; 0]);
    }
}

#[test]
fn a_plain_zip_with_a_folder_of_maps_is_no_pk3() {
    let zip = zipped(&[("maps/castle.wad", map(2))]);
    let first = |name| listing(&over_game(&[(name, zip.clone())])).remove(0).0;
    assert_eq!(["a.zip", "a.pk3"].map(first), ["MAP01", "CASTLE"]);
}

#[test]
fn what_a_pk3_ignores_is_named_whether_or_not_it_has_maps() {
    let names = ["voxels/a.kvx", "voxels/b.kvx", "acs/c.o", "mapinfo.txt", "readme.txt"];
    let art = names.map(|name| (name, Vec::new()));
    let ignored = "ignored: acs/, mapinfo.txt, voxels/";
    let whole = zipped(&[&art[..], &[("maps/map01.wad", map(1))]].concat());
    assert_eq!(notices(&over_game(&[("a.pk3", whole)])), [format!("a.pk3: {ignored}")]);
    let expected = format!("a.pk3: it has no map, so those of game.wad are shown; {ignored}");
    assert_eq!(notices(&over_game(&[("a.pk3", zipped(&art))])), [expected]);
}

#[test]
fn what_a_zip_has_beside_its_wads_is_named() {
    let others = ["b/game.toml", "b/levels/a.lvl", "c/MAPHEAD.WL6", "d10.lvl", "d2.udmf", "e.zip"];
    let files = [&others.map(|name| (name, Vec::new()))[..], &[("a.wad", map(1))]].concat();
    let expected = "a.zip: not opened: b, c, d2.udmf, d10.lvl, e.zip; to open one, unpack the zip";
    assert_eq!(notices(&over_game(&[("a.zip", zipped(&files))])), [expected]);
}

#[test]
fn a_damaged_pk3_does_not_spoil_the_wads_beside_it() {
    let zip = zipped(&[("a.wad", map(2)), ("b.pk3", b"7z".into())]);
    let said = notices(&over_game(&[("a.zip", zip)]));
    assert!(matches!(&said[..], [one] if one.starts_with("a.zip/b.pk3: the zip cannot be read")));
}

#[test]
fn the_pk3s_in_a_zip_share_its_limits() {
    let names = Vec::from_iter((0..7000).map(|number| number.to_string()));
    let pk3 = zipped(&Vec::from_iter(names.iter().map(|name| (name.as_str(), Vec::new()))));
    let zip = zipped(&["a.pk3", "b.pk3", "c.pk3"].map(|name| (name, pk3.clone())));
    let said = notices(&over_game(&[("a.zip", zip)]));
    assert_eq!(said[0], "a.zip/c.pk3: a zip can have at most 20000 files");
}
