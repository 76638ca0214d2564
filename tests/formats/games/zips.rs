//! Zips, as they are downloaded.

use std::io::Write;

use super::*;
use crate::common::wad::{Map, Sector, file};
use crate::common::wolf::Set;

/// A zip of the files in a folder and those in its own folders, each with a `prefix`.
pub fn zipped(folder: &Path, prefix: &str) -> TempDir {
    let elsewhere = TempDir::new().unwrap();
    let mut zip =
        zip::ZipWriter::new(fs::File::create(elsewhere.path().join("download.zip")).unwrap());
    let within = |folder: &Path| {
        Vec::from_iter(fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()))
    };
    let files = within(folder)
        .into_iter()
        .flat_map(|path| if path.is_dir() { within(&path) } else { vec![path] });
    for path in files {
        let name = path.strip_prefix(folder).unwrap().to_str().unwrap();
        for (name, bytes) in [
            (format!("{prefix}{name}"), fs::read(&path).unwrap()),
            (format!("__MACOSX/._{name}"), vec![0]),
        ] {
            zip.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
            zip.write_all(&bytes).unwrap();
        }
    }
    zip.finish().unwrap();
    elsewhere
}

#[test]
fn a_zip_of_a_set_a_wad_a_game_or_a_level_opens_as_it_would_unpacked() {
    let [set, wad, level] = [(); 3].map(|()| TempDir::new().unwrap());
    Set::sample().write(set.path());
    put(wad.path(), "MINE.WAD", file("IWAD", &Map::row(&[Sector::PLAIN]).doom("MAP01")));
    put(wad.path(), "MINE.TXT", "Title: mine");
    put(level.path(), "room.lvl", ROOM);
    let game = game(&[("textures/stone.png", &png(64, 64, |_, _| [255; 4]))]);
    for (folder, opened) in [(&set, ""), (&wad, "MINE.WAD"), (&game, ""), (&level, "room.lvl")] {
        for prefix in ["", "My Mod v1/", "a\\b\\"] {
            let zip = zipped(folder.path(), prefix);
            assert!(
                first_pack(zip.path().join("download.zip"))
                    == first_pack(folder.path().join(opened)),
                "{prefix}{opened}"
            );
        }
    }
}

#[test]
fn a_tiled_map_in_a_zip_finds_its_tileset_and_its_templates_there() {
    let maps = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/formats/tiled/maps");
    let folder = TempDir::new().unwrap();
    for name in ["hall.tmx", "kit.tsx", "hound.tx"] {
        put(folder.path(), name, fs::read(maps.join(name)).unwrap());
    }
    let zip = zipped(folder.path(), "My maps/");
    assert!(first_pack(zip.path().join("download.zip")) == first_pack(maps.join("hall.tmx")));
}

#[test]
fn what_a_zip_has_beside_its_game_is_named() {
    let folder = game(&[]);
    put(folder.path(), "levels/second.lvl", ROOM);
    let zip = zipped(folder.path(), "mine/");
    assert_eq!(source(zip.path().join("download.zip")).warnings(), [""; 0]);

    put(folder.path(), "extra/MAPHEAD.WL1", "");
    put(folder.path(), "extra/art.pk3", "");
    let zip = zipped(folder.path(), "mine/");
    let said = source(zip.path().join("download.zip")).warnings().concat().replace('\\', "/");
    assert!(said.contains("download.zip: not opened: mine/extra, mine/extra/art.pk3;"), "{said}");
}

#[test]
fn a_zip_with_nothing_to_play_or_with_two_choices_or_cut_short_says_so() {
    let folder = TempDir::new().unwrap();
    let refusal = |cut: usize| {
        let zip = zipped(folder.path(), "");
        let path = zip.path().join("download.zip");
        let bytes = fs::read(&path).unwrap();
        fs::write(&path, &bytes[..bytes.len() - cut]).unwrap();
        crate::refusal(&path).unwrap()
    };
    put(folder.path(), "INSTALL.EXE", "MZ");
    assert!(refusal(0).ends_with("if it has an installer, run that first"));
    assert!(refusal(30).contains("download.zip: the zip cannot be read"));
    ["a.lvl", "b.lvl"].into_iter().for_each(|name| put(folder.path(), name, ROOM));
    assert!(refusal(0).ends_with("b.lvl; unpack it, and open one"));
}
