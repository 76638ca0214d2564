//! `mode13 new`.

use mode13::Status;

use super::*;
use crate::commands::run;
use crate::common::{begin, setup};

fn made() -> TempDir {
    let folder = TempDir::new().unwrap();
    let (status, output, messages) = run(folder.path(), "new games/Château");
    assert!(
        status == 0 && messages.is_empty() && output.contains("mode13 games/Château --watch"),
        "{messages}"
    );
    folder
}

#[test]
fn a_new_game_has_no_problems_and_can_be_finished() {
    let folder = made();
    assert_eq!(run(folder.path(), "check games/Château").0, 0);
    let source = source(folder.path().join("games/Château"));
    assert_eq!((source.title(), source.warnings()), ("Château", &[][..]));
    let mut engine = begin(source.pack(0).unwrap(), setup(mode13::Things::All, 1));
    mode13_bot::play(&mut engine, 0);
    assert_eq!(engine.status(), Status::Completed { secret: false });
}

#[test]
fn its_tiled_map_is_the_same_level() {
    let folder = made();
    let [text, tiled] = ["lvl", "tmx"]
        .map(|kind| first_pack(folder.path().join(format!("games/Château/levels/cellar.{kind}"))));
    assert!(text == tiled);
}

#[test]
fn the_rules_that_it_suggests_work() {
    let folder = made();
    let root = folder.path().join("games/Château");
    let (before, rules) = (first_pack(&root), fs::read_to_string(root.join("rules.toml")).unwrap());
    let uncommented = rules.lines().map(|line| {
        line.strip_prefix("# ")
            .filter(|rest| rest.starts_with('[') || rest.contains(" = "))
            .unwrap_or(line)
    });
    put(&root, "rules.toml", Vec::from_iter(uncommented).join("\n"));
    assert!(first_pack(&root) != before);
}

#[test]
fn a_folder_with_anything_in_it_is_left_alone_but_an_empty_one_is_used() {
    let folder = TempDir::new().unwrap();
    assert_eq!(run(folder.path(), "new .").0, 0);
    put(folder.path(), "game.toml", "name = \"Mine\"");
    for taken in [".", "game.toml"] {
        let (status, _, messages) = run(folder.path(), &format!("new {taken}"));
        assert!(status == 1 && messages.contains("something is there already"), "{messages}");
    }
    assert_eq!(source(&folder).title(), "Mine");
}
