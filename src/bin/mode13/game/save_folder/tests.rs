use mode13::Setup;
use tempfile::TempDir;

use super::*;
use crate::game::Saves;
use crate::level::Level;

const HALL: &str = "##########\n#>.......#\n#..##....#\n#..##...!#\n##########";
const EDITED_HALL: &str = "##########\n#>.......#\n#..###...#\n#..##...!#\n##########";
const TOWER: &str = "###\n#v#\n#.#\n#.#\n#.#\n#.#\n#.#\n#!#\n###";

/// A user's files, and their folder of saves.
struct Disk(TempDir);

impl Disk {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn put(&self, name: &str, text: &str) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), text).unwrap();
    }

    fn game(&self, folder: &str, manifest: &str, level: &str) {
        self.put(&format!("{folder}/game.toml"), manifest);
        self.put(&format!("{folder}/levels/a.lvl"), level);
    }

    fn rename(&self, from: &str, to: &str) {
        fs::rename(self.path(from), self.path(to)).unwrap();
    }

    fn open(&self, name: &str) -> (Source, SaveFolder) {
        let paths = [self.path(name)];
        let source = Source::open(&paths, &Default::default()).unwrap();
        let folder = SaveFolder::find(&self.path("saves"), &source, &paths);
        (source, folder)
    }

    fn save(&self, name: &str, slot: usize) {
        let (source, folder) = self.open(name);
        let level = Level::begin(&source, 0, Setup::default()).unwrap();
        Saves::in_folder(folder).write(slot, level.engine(), 0).unwrap();
    }

    /// Saves as the first release did, in the folder named after what was typed.
    fn save_by_path(&self, name: &str, slot: usize, skill: u8) {
        let source = Source::open(&[self.path(name)], &Default::default()).unwrap();
        let mut setup = Setup::default();
        setup.skill = mode13::Skill::new(skill).unwrap();
        let path = self.path("saves").join(folder_name(&[self.path(name)]));
        let saves = Saves::in_folder(SaveFolder { path, identity: None });
        saves.write(slot, Level::begin(&source, 0, setup).unwrap().engine(), 0).unwrap();
    }

    fn slots(&self, name: &str) -> Vec<usize> {
        saves_in(&self.open(name).1.path).map(|(slot, _)| slot).collect()
    }
}

#[test]
fn saves_follow_a_game_by_either_name_through_moves_and_edits() {
    for manifest in ["", "name = 'Keep'"] {
        let disk = Disk::new();
        disk.game("game", manifest, HALL);
        disk.save("game", 1);
        assert_eq!(disk.slots("game/game.toml"), [1]);

        disk.rename("game", "moved");
        disk.game("moved", manifest, EDITED_HALL);
        assert_eq!(disk.slots("moved"), [1]);
        disk.game("moved", manifest, TOWER);
        disk.save("moved", 2);
        disk.rename("moved", "game");
        assert_eq!(disk.slots("game"), [1, 2]);
        disk.game("game", "name = 'Another name'", TOWER);
        assert_eq!(disk.slots("game"), [1, 2]);
    }
}

#[test]
fn saves_follow_a_lone_level_that_is_renamed() {
    let disk = Disk::new();
    disk.put("first.lvl", HALL);
    disk.save("first.lvl", 3);
    disk.rename("first.lvl", "second.lvl");
    assert_eq!(disk.slots("second.lvl"), [3]);
}

#[test]
fn different_games_have_slots_of_their_own_whatever_they_have_in_common() {
    let disk = Disk::new();
    disk.game("one/game", "name = 'Keep'", HALL);
    disk.save("one/game", 1);
    disk.game("two/game", "name = 'Keep'", EDITED_HALL);
    disk.game("twin", "name = 'Twin'", HALL);
    disk.game("unnamed", "", TOWER);
    let others = ["two/game", "twin", "unnamed"];
    assert!(others.iter().all(|other| disk.slots(other).is_empty()));

    disk.rename("one/game", "moved");
    assert!(disk.slots("twin").is_empty() && disk.slots("unnamed").is_empty());
    disk.game("one/game", "name = 'Newcomer'", TOWER);
    assert!(disk.slots("one/game").is_empty());
    disk.save("one/game", 2);
    assert_eq!([disk.slots("moved"), disk.slots("one/game")], [[1], [2]]);
}

#[test]
fn a_copy_of_a_game_begins_with_its_saves_and_then_has_its_own() {
    let disk = Disk::new();
    disk.game("game", "", HALL);
    disk.save("game", 1);
    disk.game("copy", "", HALL);
    disk.save("copy", 2);
    assert_eq!((disk.slots("game"), disk.slots("copy")), (vec![1], vec![1, 2]));
}

#[test]
fn saves_of_the_first_release_are_found_under_every_name_and_after_a_move() {
    let disk = Disk::new();
    disk.game("game", "", HALL);
    disk.save_by_path("game", 1, 1);
    disk.save_by_path("game/game.toml", 1, 2);
    disk.save_by_path("game/game.toml", 5, 3);
    disk.game("game", "", TOWER);
    assert_eq!(disk.slots("game"), [1, 2, 5]);
    assert_eq!(disk.slots("game/game.toml"), [1, 2, 5]);

    disk.game("old", "", HALL.replace("##....", "#.....").as_str());
    disk.save_by_path("old", 4, 1);
    disk.rename("old", "new");
    assert_eq!(disk.slots("new"), [4]);
}
