//! `mode13 export`, as far as it goes with no compiler and no display.

use std::env::consts::EXE_SUFFIX;
use std::fs;
use std::path::Path;
use std::process::Command;

use tempfile::TempDir;

use crate::commands::run;
use crate::common::wad::{self, Map, Sector};
use crate::common::wolf::Set;

const WARNING: &str = "another game's art";

/// It has a game called `Red Sky`.
fn folder() -> TempDir {
    let folder = TempDir::new().unwrap();
    fs::create_dir_all(folder.path().join("game/levels")).unwrap();
    fs::write(folder.path().join("game/game.toml"), "name = 'Red Sky'\nlevels = ['a']").unwrap();
    fs::write(folder.path().join("game/levels/a.lvl"), "####\n#>.!\n####").unwrap();
    folder
}

fn names_in(folder: &Path) -> Vec<String> {
    let entries = fs::read_dir(folder).unwrap().map(Result::unwrap);
    entries.map(|entry| entry.file_name().into_string().unwrap()).collect()
}

#[test]
fn a_desktop_program_is_one_file_that_has_its_game_and_no_commands() {
    let folder = folder();
    let (status, said, messages) = run(folder.path(), "export game --to desktop -o out/new");
    let name = format!("red-sky{EXE_SUFFIX}");
    assert_eq!((status, &*messages), (0, ""));
    assert!(said.contains(&format!("{name}: 1 map, ")), "{said}");
    assert_eq!(names_in(&folder.path().join("out/new")), [&*name]);

    fs::remove_dir_all(folder.path().join("game")).unwrap();
    let with = |argument| {
        Command::new(folder.path().join("out/new").join(&name)).arg(argument).output().unwrap()
    };
    assert!(with("--help").stdout.starts_with(b"Red Sky, a game made with mode13"));
    for argument in ["info", "--no-clip"] {
        assert_eq!(with(argument).status.code(), Some(2), "{argument}");
    }
}

#[test]
fn only_an_earlier_export_is_replaced() {
    let folder = folder();
    let path = folder.path().join(format!("red-sky{EXE_SUFFIX}"));
    fs::write(&path, "mine").unwrap();
    let (status, _, messages) = run(folder.path(), "export game --to desktop -o .");
    assert!(status == 1 && messages.contains("this is not an earlier export"), "{messages}");
    assert_eq!(fs::read(&path).unwrap(), b"mine");
    let (status, _, messages) = run(folder.path(), "export game --to dos -o game/game.toml");
    assert!(status == 1 && messages.contains("-o takes a folder"), "{messages}");

    fs::write(folder.path().join("index.html"), "<title>My mode13 games</title>").unwrap();
    let (status, _, messages) = run(folder.path(), "export game --to web -o .");
    assert!(status == 1 && messages.contains("index.html: this is not an earlier"), "{messages}");

    fs::remove_file(&path).unwrap();
    let programs = ["", " --cpu turbo"].map(|option| {
        assert_eq!(run(folder.path(), &format!("export game --to desktop -o .{option}")).0, 0);
        fs::read(&path).unwrap()
    });
    assert!(programs[0] != programs[1] && programs[0].len() == programs[1].len());
}

/// What an export for DOS says on a machine that has no tools. It must fail, and write nothing.
fn messages_with_no_tools(folder: &Path, source: &str) -> String {
    let mut export = Command::new(env!("CARGO_BIN_EXE_mode13"));
    export.args(["export", "--to", "dos", "-o", "disk"]).args(source.split(' '));
    export.env_clear().env("PATH", folder).env("HOME", folder).current_dir(folder);
    let output = export.output().unwrap();
    assert!(output.status.code() == Some(1) && !folder.join("disk").exists());
    String::from_utf8(output.stderr).unwrap()
}

#[test]
#[cfg(target_os = "linux")]
fn each_missing_tool_is_named_with_the_way_to_get_it() {
    let said = messages_with_no_tools(folder().path(), "game");
    let [rust, nasm] = Vec::from_iter(said.lines())[..] else { panic!("{said}") };
    assert!(rust.starts_with("error: Rust is missing") && rust.contains("rustup.rs"), "{said}");
    assert!(nasm.starts_with("error: NASM is missing: run `sudo apt install nasm`"), "{said}");
}

#[test]
fn another_games_art_is_warned_of_even_in_a_pack() {
    let folder = folder();
    let write = |name, bytes: Vec<u8>| fs::write(folder.path().join(name), bytes).unwrap();
    let map = Map::row(&[Sector::PLAIN]);
    write("maps.wad", wad::file("IWAD", &map.doom("MAP01")));
    write("game.wad", wad::file("IWAD", &crate::wad_maps::art::game()));
    for set in ["set", "maps"] {
        fs::create_dir(folder.path().join(set)).unwrap();
        Set::sample().write(&folder.path().join(set));
    }
    fs::remove_file(folder.path().join("maps/VSWAP.WL1")).unwrap();

    let sources =
        [("game", false), ("maps.wad", false), ("game.wad", true), ("maps", false), ("set", true)];
    for (source, is_foreign) in sources {
        assert_eq!(run(folder.path(), &format!("pack {source} --map 1 -o it.pack")).0, 0);
        for opened in [source, "it.pack"] {
            let said = messages_with_no_tools(folder.path(), opened);
            assert_eq!(said.contains(WARNING), is_foreign, "{source} as {opened}: {said}");
        }
    }
}
