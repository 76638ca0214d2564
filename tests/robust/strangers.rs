//! What a stranger makes reads nothing outside itself, and puts no control code on the terminal.

use std::fs;

use mode13::import::PackBuf;
use mode13::{PackError, SaveError};

use crate::common::level;
use crate::{assert_refused, file, folder, game, open, readers, seeds, trial, write, zipped};

/// An escape sequence in seven bits and in eight, an override, an isolate and a line separator.
const CODES: [&str; 5] = ["\u{1b}[2J", "\u{9b}2J", "\u{202e}", "\u{2067}", "\u{2028}"];

#[test]
fn a_manifest_cannot_name_what_is_outside_its_folder_or_its_zip() {
    let around = folder(&[file("secret.lvl", ">."), file("secret.pal", [0; 768])]);
    let absolute = around.path().join("secret").display().to_string();
    for stem in [
        "../secret",
        "..\\secret",
        "levels/../../secret",
        "../game/../secret",
        &absolute,
        "C:\\secret",
        "\\\\?\\secret",
    ] {
        for line in [format!("levels = ['{stem}.lvl']"), format!("palette = '{stem}.pal'")] {
            let files = game([file("game.toml", line)]);
            write(&around.path().join("game"), &files);
            fs::write(around.path().join("game.zip"), zipped(&files)).unwrap();
            for name in ["game", "game/game.toml", "game.zip"] {
                assert_refused(&around.path().join(name), "is outside the game's folder");
            }
        }
    }
}

#[test]
fn a_zip_is_never_unpacked_and_its_paths_that_lead_out_are_left_out() {
    let around = tempfile::tempdir().unwrap();
    let absolute = around.path().join("b.lvl").display().to_string();
    let names = [
        "../b.lvl",
        "..\\b.lvl",
        "levels/../../b.lvl",
        "levels/../levels/b.lvl",
        "C:/b.lvl",
        &absolute,
    ];
    write(around.path(), &[file("in/a.zip", zipped(&game(names.map(|name| file(name, ">")))))]);
    let source = open(&around.path().join("in/a.zip")).unwrap();
    assert!(source.map_count() == 1 && source.pack(0).is_ok());
    for folder in [around.path(), &around.path().join("in")] {
        assert_eq!(fs::read_dir(folder).unwrap().count(), 1);
    }
}

#[test]
fn a_link_in_a_zip_is_only_the_text_of_its_target() {
    let around = folder(&[file("secret.lvl", ">.")]);
    let path = around.path().join("a.zip");
    let mut zip = zip::ZipWriter::new(fs::File::create(&path).unwrap());
    zip.add_symlink("a.lvl", "secret.lvl", zip::write::SimpleFileOptions::default()).unwrap();
    zip.finish().unwrap();
    assert_refused(&path, "a.lvl:1:1: `s` is not in the legend");
}

#[test]
fn a_name_of_art_cannot_lead_outside() {
    let rules = file("game/rules.toml", "logo = '../secret'\nthings.lantern.art = '../../secret'");
    let around = folder(&[rules, file("secret.png", crate::png(64, 64))]);
    let root = around.path().join("game");
    write(&root, &game([]));
    assert_refused(&root, "there is no sprite `../../secret`");

    fs::write(root.join("rules.toml"), "logo = '../secret'").unwrap();
    let pack = open(&root).unwrap().pack(0).unwrap();
    fs::remove_file(around.path().join("secret.png")).unwrap();
    assert!(pack == open(&root).unwrap().pack(0).unwrap());
}

#[cfg(unix)]
mod unix {
    use std::os::unix::fs::symlink;
    use std::path::Path;
    use std::process::Command;

    use super::*;
    use crate::common::{wad, wolf};
    use crate::png;

    const FILES: [&str; 7] = [
        "game.toml",
        "rules.toml",
        "palette.pal",
        "levels/a.lvl",
        "textures/a.png",
        "sounds/a.wav",
        "music/a.song",
    ];

    /// A game in `root` with all its folders, but without `name`.
    fn write_without(root: &Path, name: &str) {
        write(
            root,
            &game([file("textures/.keep", ""), file("sounds/.keep", ""), file("music/.keep", "")]),
        );
        _ = fs::remove_file(root.join(name)).or_else(|_| fs::remove_dir_all(root.join(name)));
    }

    #[test]
    fn a_link_is_followed_only_within_the_folder() {
        for name in FILES.into_iter().chain(["levels", "textures"]) {
            let around = folder(&[file(format!("game2/{name}"), "secret")]);
            let root = around.path().join("game");
            write_without(&root, name);
            symlink(around.path().join("game2").join(name), root.join(name)).unwrap();
            assert_refused(&root, &format!("{name}: it is a link to outside the game's folder"));
        }
        let root = folder(&game([]));
        symlink("a.lvl", root.path().join("levels/b.lvl")).unwrap();
        assert_eq!(open(root.path()).unwrap().map_count(), 2);
        symlink("c.lvl", root.path().join("levels/c.lvl")).unwrap();
        assert_refused(root.path(), "c.lvl: cannot be read");
    }

    #[test]
    fn a_pipe_is_not_waited_on() {
        for name in FILES {
            let root = tempfile::tempdir().unwrap();
            write_without(root.path(), name);
            assert!(Command::new("mkfifo").arg(root.path().join(name)).status().unwrap().success());
            assert_refused(&root.path().join("game.toml"), &format!("{name}: it is not a file"));
        }
    }

    #[test]
    fn the_names_of_files_reach_no_message_as_they_are() {
        for code in CODES.into_iter().chain(["\n"]) {
            let files = [
                file("game.toml", ""),
                file(format!("levels/{code}.lvl"), ">"),
                file(format!("textures/{code}.jpg"), ""),
            ];
            let around = tempfile::tempdir().unwrap();
            let root = around.path().join(code);
            write(&root, &files);
            let source = open(&root).unwrap();
            assert!(source.warnings().len() == 1 && trial::first_pack(&source).is_ok());
            assert!(
                trial::refusal(source.find_map(&format!("no{code}.")).unwrap_err())
                    .contains("no\u{fffd}")
            );

            write(&root, &[file(format!("levels/{code}.lvl"), "x")]);
            assert_refused(&root, ".lvl:1:1: `x` is not in the legend");

            let (head, maps) = wolf::Set::sample().map_files();
            let mut map = wad::Map::row(&[wad::Sector::PLAIN]);
            map.add_thing(9999, [9, 9], wad::ALWAYS);
            let downloads = [
                vec![
                    file(format!("{code}/MAPHEAD.WL1"), head),
                    file(format!("{code}/GAMEMAPS.WL1"), maps),
                ],
                vec![file(format!("{code}.wad"), wad::file("IWAD", &map.doom("E1\u{1b}M1")))],
                game([file(format!("textures/{code}.gif"), png(1, 1))]),
            ];
            for files in downloads {
                write(around.path(), &[file("a.zip", zipped(&files))]);
                let source = open(&around.path().join("a.zip")).unwrap();
                assert!(source.warnings().iter().any(|warning| warning.contains('\u{fffd}')));
                assert_eq!(trial::first_pack(&source).err(), None);
            }
        }
    }
}

#[test]
fn control_codes_in_a_games_texts_are_replaced_or_refused() {
    for code in CODES {
        let escaped = String::from_iter(code.chars().map(|it| format!("\\u{:04x}", u32::from(it))));
        let files = game([
            file("game.toml", format!("name = \"a{escaped}b\"\nending = \"a{escaped}b\"")),
            file(
                "levels/a.lvl",
                format!("name = a{code}b\nintro = a{code}b\n[legend]\ns = say a{code}b\n[map]\n>s"),
            ),
        ]);
        let source = open(folder(&files).path()).unwrap();
        assert!(source.title().starts_with("a\u{fffd}"));
        assert!(source.info(0).unwrap().name.starts_with("a\u{fffd}"));
        assert_eq!(trial::import(Ok(source)), Ok(()));

        let faults = [
            file("game.toml", format!("levels = [\"a{escaped}b\"]")),
            file("game.toml", format!("a{code}b = 1")),
            file("rules.toml", format!("things.bread.gives.name = \"a{escaped}b\"")),
            file("rules.toml", format!("things.\"a\\n{escaped}b\".art = ''")),
            file("palette.gpl", format!("GIMP Palette\n1 a{code}b")),
            file("music/a.song", format!("tempo a{code}b")),
            file("levels/a.lvl", format!("music = a{code}b\n>")),
            file("levels/b.udmf", format!("namespace = \"mode13\"; sky = \"a{code}b\";")),
        ];
        for fault in faults {
            assert_refused(folder(&game([fault.clone()])).path(), &format!("{}:", fault.0));
        }

        let entry = format!("[[maps]]\nname = \"{escaped}\"\nnext = [9, 9]");
        let index = format!("version = 1\ntitle = \"{escaped}\"\nhas_logo = false\n{entry}");
        let album =
            zipped(&[file("mode13-album.toml", index), file("1.pack", level(">").as_bytes())]);
        assert_eq!(
            trial::import(open(&folder(&[file("a.pack", album)]).path().join("a.pack"))),
            Ok(())
        );
    }
}

#[test]
fn a_pack_or_a_save_with_a_control_code_in_its_name_is_refused() {
    let renamed = |bytes: &[u8], code: &str| {
        let at = bytes.windows(5).position(|window| window == b"Arena").unwrap();
        [&bytes[..at], code.as_bytes(), &bytes[at + code.len()..]].concat()
    };
    let (pack, saves) = (level(seeds::ARENA), seeds::save());
    assert_eq!(readers::save(&renamed(&saves[0], "é")), Ok(()));
    for code in CODES {
        assert_eq!(
            PackBuf::new(&crate::common::resealed_pack(renamed(pack.as_bytes(), code))).err(),
            Some(PackError::Damaged("texts"))
        );
        assert_eq!(
            readers::save(&renamed(&saves[0], code)),
            Err(SaveError::Impossible.to_string())
        );
    }
}
