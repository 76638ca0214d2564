//! No command's output destroys a file, or has a name that claims another format.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use mode13::import::Recorder;
use tempfile::TempDir;

use crate::commands::run;
use crate::common::wad::{Map, Sector, file};
use crate::common::{hold, play};

const ROOM: &str = "#####\n#>.*!\n#####\n";

/// Each command up to its output, and the usual extension of that.
const COMMANDS: [(&str, &str); 8] = [
    ("shot room.lvl -o", "png"),
    ("check room.lvl -o", "png"),
    ("budget room.lvl -o", "png"),
    ("pack room.lvl -o", "pack"),
    ("replay mine.demo room.lvl -o", "gif"),
    ("music room.lvl --song ending -o", "wav"),
    ("nodes map.wad -o", "wad"),
    ("room.lvl --record", "demo"),
];

/// A user's folder, with a file of each kind.
fn folder() -> TempDir {
    let folder = TempDir::new().unwrap();
    let (mut engine, mut save) = (play(ROOM), Vec::new());
    engine.save(0, &mut |part| save.extend(part));
    let mut recorder = Recorder::begin(&engine, 0);
    recorder.push(Default::default());
    hold(&mut engine, 1, |_| {});
    let wad = file("PWAD", &Map::row(&[Sector::PLAIN]).doom("MAP01"));
    for (name, bytes) in [
        ("room.lvl", ROOM.as_bytes()),
        ("map.wad", &wad),
        ("mine.wad", &wad),
        ("mine.demo", &recorder.finish(&engine)),
        ("mine.sav", &save),
        ("mine.txt", b"notes"),
    ] {
        fs::write(folder.path().join(name), bytes).unwrap();
    }
    folder
}

fn contents(folder: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let paths = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    paths.filter_map(|path| fs::read(&path).ok().map(|bytes| (path, bytes))).collect()
}

#[track_caller]
fn assert_refused(folder: &Path, arguments: &str, cause: &str) {
    let before = contents(folder);
    let (status, _, messages) = run(folder, arguments);
    assert!(status == 1 && messages.contains(cause), "{arguments}: {messages}");
    assert!(contents(folder) == before, "{arguments} changed a file");
}

#[test]
fn a_file_of_another_kind_is_kept_whatever_it_is_called() {
    let folder = folder();
    for (command, own) in COMMANDS {
        for kind in ["wad", "demo", "sav", "txt"].into_iter().filter(|&kind| kind != own) {
            let (other, disguised) = (format!("mine.{kind}"), format!("disguised.{own}"));
            fs::copy(folder.path().join(&other), folder.path().join(&disguised)).unwrap();
            for output in [other, disguised] {
                let arguments = format!("{command} {output}");
                assert_refused(folder.path(), &arguments, "will not be overwritten");
            }
        }
    }
}

#[test]
fn a_name_that_claims_another_format_and_a_place_that_cannot_be_written_are_refused() {
    let folder = folder();
    fs::create_dir(folder.path().join("folder")).unwrap();
    for (command, own) in COMMANDS {
        for name in ["game.exe", "new.JPG", "new.zip", "new.lvl"] {
            assert_refused(folder.path(), &format!("{command} {name}"), &format!("name it .{own}"));
        }
        for path in ["folder", "absent/new", "room.lvl/new"] {
            assert_refused(folder.path(), &format!("{command} {path}"), "cannot be written");
        }
    }
}

#[test]
fn an_empty_file_or_an_earlier_output_is_replaced_and_nothing_else_is_left() {
    for (command, own) in &COMMANDS[..7] {
        let folder = folder();
        let output = folder.path().join(format!("out.{own}"));
        fs::write(&output, "").unwrap();
        let names = Vec::from_iter(contents(folder.path()).into_keys());
        for _ in ["empty", "earlier"] {
            let (status, _, messages) = run(folder.path(), &format!("{command} out.{own}"));
            assert!(status == 0 && output.metadata().unwrap().len() > 0, "{command}: {messages}");
        }
        assert_eq!(Vec::from_iter(contents(folder.path()).into_keys()), names);
    }
}

#[test]
fn an_input_of_the_outputs_own_kind_is_kept_by_any_of_its_names() {
    let folder = folder();
    assert_eq!(run(folder.path(), "pack room.lvl -o room.pack").0, 0);
    fs::hard_link(folder.path().join("room.pack"), folder.path().join("link.pack")).unwrap();
    for arguments in
        ["pack room.pack -o ./room.pack", "pack room.pack -o link.pack", "nodes map.wad -o map.wad"]
    {
        assert_refused(folder.path(), arguments, "this is an input");
    }
}
