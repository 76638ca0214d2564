//! Automatic saves, trying again, ranks and the list of levels.

use super::*;
use crate::{Rank, Saved, Skill};

fn at_first_level(files: Memory) -> Port {
    Port::new(files, Some(Start::Map(0, Setup::default())))
}

impl Port {
    fn complete_the_level(&mut self) {
        self.hold("W");
        self.tap_until("Space", |port| !port.shell.is_in_play());
        self.shell.release(Key::named("W").unwrap());
    }

    fn reached(&mut self) -> Vec<ReachedLevel> {
        let mut levels = Vec::new();
        self.game.reached_levels(&mut |level| levels.push(level));
        levels
    }

    fn written(&mut self) -> Vec<&str> {
        let names = self.game.files().0.keys().map(String::as_str);
        names.filter(|name| !name.ends_with(".PAK") && *name != "GAME.DAT").collect()
    }
}

#[test]
fn each_level_begins_with_a_save_in_a_slot_of_its_own_and_the_title_makes_none() {
    let mut port = Port::new(files(&[WAY_OUT, WAY_OUT]), None);
    port.tap_until("", |port| port.engine.tally().tics == 10);
    assert_eq!(port.written(), [""; 0]);
    for name in ["1", "2"] {
        port.tap_until("Enter", |port| port.is_playing(name));
        assert_eq!(port.game.slot(AUTO_SLOT), Slot::dated_game(name, 0, Skill::new(2), None));
        port.complete_the_level();
    }
    assert_eq!(port.written(), ["AUTO.SAV", "RANKS.DAT"]);
}

#[test]
fn a_disk_that_cannot_be_written_interrupts_no_game() {
    let mut files = files(&[WAY_OUT, WAY_OUT]);
    files.0.insert(READ_ONLY.into(), Vec::new());
    let mut port = at_first_level(files);
    port.walk(10);
    port.complete_the_level();
    assert_eq!(port.engine.status(), Status::Completed { secret: false });
    assert_eq!(port.written(), [READ_ONLY]);
}

#[test]
fn trying_again_goes_back_to_the_latest_save_and_restarting_forgets_it() {
    let mut port = Port::in_level(AMBUSH);
    port.walk(3);
    port.tap("F5");
    port.walk(3);
    port.tap("Esc Down Down Enter Enter");
    let mut tics_after_death = |keys| {
        port.tap_until("", |port| !port.shell.is_in_play());
        // The page heeds no key at first.
        (0..70).for_each(|_| _ = port.shell.tic(&mut port.engine, &mut port.game, &mut ()));
        port.tap(keys);
        port.tap_until("", |port| port.shell.is_in_play());
        port.engine.tally().tics
    };
    assert_eq!(["Enter", "Enter", "Down Enter", "Enter"].map(&mut tics_after_death), [6, 6, 0, 0]);
}

#[test]
fn a_rank_is_kept_and_is_new_only_the_first_time() {
    let mut files = files(&[WAY_OUT, WAY_OUT, WAY_OUT]);
    for is_first in [true, false] {
        let mut port = at_first_level(files);
        port.complete_the_level();
        assert_eq!(port.shell.menu.is_new_best, is_first);
        port.tap_until("Enter", |port| port.is_playing("2"));
        let expected =
            [ReachedLevel::new(0, "1", Some(Rank::Ghost)), ReachedLevel::new(1, "2", None)];
        assert_eq!(port.reached(), expected);
        files = port.game.files().clone();
    }
}

#[test]
fn a_cheat_earns_no_rank_and_a_foreign_file_of_ranks_is_left_as_it_is() {
    let setup = Setup { no_damage: true, ..Setup::default() };
    let mut port = Port::new(files(&[WAY_OUT]), Some(Start::Map(0, setup)));
    port.complete_the_level();
    assert_eq!(port.reached(), [ReachedLevel::new(0, "1", None)]);

    port.game.files().0.insert("RANKS.DAT".into(), b"my notes".into());
    assert!(!port.game.keep_progress(0, Some(Rank::Ghost)));
    assert_eq!(port.game.files().0["RANKS.DAT"], b"my notes");
}

#[test]
fn the_list_of_levels_has_pages_and_begins_the_level_of_an_earlier_save() {
    let mut before = Port::new(files(&[WAY_OUT; 11]), Some(Start::Map(10, Setup::default())));
    before.tap("F5");
    (0..9).for_each(|map| _ = before.game.keep_progress(map, None));
    // The levels are third in the menu. Their first page has eight, and then the line for more.
    for (keys, name) in [("Down", "2"), ("Up Enter Down", "11"), ("Up Enter Up Enter", "1")] {
        let mut port = Port::new(before.game.files().clone(), None);
        port.tap(&format!("Space Down Down Enter {keys} Enter Down Enter"));
        port.tap_until("", |port| port.shell.is_in_play());
        assert_eq!((port.engine.name(), port.engine.setup().skill.number()), (name, 3));
    }
}

#[test]
fn the_skill_of_every_releases_save_is_listed() {
    let root = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures");
    let mut game = Library::open(files(&[WAY_OUT])).unwrap();
    for version in 1..=4 {
        let bytes = std::fs::read(root.join(format!("{version}/hall.sav"))).unwrap();
        game.files().0.insert("1.SAV".into(), bytes.clone());
        let saved = Saved::new(&bytes).unwrap();
        assert_eq!(game.slot(1), Slot::dated_game(saved.name(), saved.tics(), Skill::new(4), None));
    }
}

#[test]
fn ranks_of_version_1_are_read() {
    let levels = ["Hall", "Yard"].map(|name| std::format!("name = {name}\n[map]\n{WAY_OUT}"));
    let mut files = files(&levels.each_ref().map(String::as_str));
    let ranks = include_bytes!("../../../tests/fixtures/4/RANKS.DAT");
    files.0.insert("RANKS.DAT".into(), ranks.into());
    let expected =
        [ReachedLevel::new(0, "Hall", Some(Rank::Ghost)), ReachedLevel::new(1, "Yard", None)];
    assert_eq!(Port::new(files, None).reached(), expected);
}
