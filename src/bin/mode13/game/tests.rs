use std::fs;

use mode13::cli::ViewArgs;
use mode13::import::Source;
use mode13::internals::menu::Action;
use mode13::{Saved, Setup, Skill, Status, Vga};
use winit::keyboard::KeyCode::{self, ArrowUp, Enter, Escape, KeyS, KeyT, KeyW, Space};

use super::*;
use crate::keys::{Command, Control, Press};

const WAY_OUT: &str = "#####\n#>..!\n#####";
const AMBUSH: &str = "[legend]\ng = thing watchman, facing west\n[map]\n######\n#>*.g#\n######";

fn game(level: &str) -> Game {
    let source = Source::from_level_text("test", level).unwrap();
    let campaign = Campaign::new(source, Setup::default(), ViewArgs::default(), 0);
    let level = campaign.new_game(0, Skill::HARDEST).unwrap();
    Game::new(campaign, level, Scene::Play, Settings::default(), Store::at(None).0)
}

impl Game {
    fn hold(&mut self, code: KeyCode, text: &str) -> Option<Command> {
        self.press(Press::of(Control::Key(code), text))
    }

    fn tap(&mut self, codes: &[KeyCode]) {
        for &code in codes {
            self.hold(code, "");
            self.controls.release(Control::Key(code));
        }
    }

    /// Runs until `is_done`, tapping `code` now and then.
    fn tap_until(&mut self, code: Option<KeyCode>, is_done: impl Fn(&Self) -> bool) {
        let mut vga = Box::new(Vga::new());
        for tic in 0..20_000 {
            if is_done(self) {
                return;
            }
            if tic % 10 == 0 && !self.menu.is_fading() {
                self.tap(code.as_slice());
            }
            self.tic(&mut ());
            if self.menu.is_stale() {
                self.draw(&mut *vga, &mut ());
            }
        }
        panic!("it never came to that");
    }
}

#[test]
fn the_last_exit_leads_through_the_ending_to_the_title_and_the_run_is_recorded() {
    let (mut game, folder) = (game(WAY_OUT), tempfile::tempdir().unwrap());
    let path = folder.path().join("run.demo");
    game.recording = Some(Recording::new(&path, &[]).unwrap());
    game.hold(KeyW, "w");
    game.tap_until(Some(Space), |game| !game.menu.is_in_play());
    let (ended_in, tics) = (game.level.engine().state_hash(), game.level.engine().tally().tics);
    game.tap_until(Some(Enter), |game| game.menu.world() == World::Demo);
    game.finish_recording().unwrap();

    let bytes = fs::read(path).unwrap();
    let demo = Saved::new(&bytes).unwrap();
    assert_eq!((demo.final_hash(), demo.inputs().count()), (Some(ended_in), tics as usize));

    let (level, _) = Level::demo(&game.campaign.source, &demo).unwrap();
    let mut watched = Game::new(game.campaign, level, Scene::Play, game.settings, game.store);
    watched.tap_until(Some(KeyS), |game| game.is_over);
    assert_eq!(watched.level.engine().state_hash(), ended_in);
}

#[test]
fn after_death_the_level_begins_again_as_it_first_did() {
    let mut game = game(AMBUSH);
    let at_first = game.level.engine().state_hash();
    game.tap_until(None, |game| !game.menu.is_in_play());
    assert!(game.level.engine().status() == Status::Dead && !game.menu.can_save());
    game.tap_until(Some(Enter), |game| game.menu.is_in_play());
    assert_eq!(game.level.engine().state_hash(), at_first);
}

#[test]
fn a_key_bound_in_the_menu_wins_over_its_command() {
    let mut game = game(WAY_OUT);
    assert_eq!(game.hold(KeyT, "t"), Some(Command::Turbo));
    // The options are third from the foot of the menu, and the keys are at the foot of those.
    game.tap(&[Escape, ArrowUp, ArrowUp, ArrowUp, Enter, ArrowUp, Enter, Enter]);
    assert_eq!(game.menu.binding(), Some(Action::Forward));
    game.tap(&[KeyT, Escape, Escape, Escape]);
    assert_eq!(game.hold(KeyT, "t"), None);
    assert!(game.menu.is_in_play() && game.controls.take_input().forward);
}

#[test]
fn the_key_that_leaves_a_menu_does_nothing_in_the_game() {
    let mut game = game(WAY_OUT);
    game.tap(&[Escape]);
    game.hold(Space, " ");
    assert!(game.menu.is_in_play() && game.controls.take_input() == Input::default());
}

/// Writes a game whose levels are corridors, each as long as its name's place in the alphabet, and
/// begins it.
fn game_of(folder: &std::path::Path, levels: &[&str]) -> Game {
    fs::create_dir_all(folder.join("levels")).unwrap();
    fs::write(folder.join("game.toml"), format!("levels = {levels:?}")).unwrap();
    for name in levels {
        let length = 2 + usize::from(name.as_bytes()[0] - b'a');
        let (wall, floor) = ("#".repeat(length + 3), ".".repeat(length));
        let text = format!("{wall}\n#>{floor}!\n{wall}");
        fs::write(folder.join(format!("levels/{name}.lvl")), text).unwrap();
    }
    let source = Source::open(&[folder], &Default::default()).unwrap();
    let campaign = Campaign::new(source, Setup::default(), ViewArgs::default(), 0);
    let level = campaign.new_game(0, Skill::HARDEST).unwrap();
    Game::new(campaign, level, Scene::Play, Settings::default(), Store::at(None).0)
}

#[test]
fn every_run_is_kept_and_the_named_file_has_the_latest() {
    let folder = tempfile::tempdir().unwrap();
    let mut game = game_of(folder.path(), &["a", "b"]);
    game.recording = Some(Recording::new(&folder.path().join("r.demo"), &[]).unwrap());
    let name_in = |file| {
        let bytes = fs::read(folder.path().join(file)).unwrap();
        Saved::new(&bytes).unwrap().name().to_owned()
    };
    game.hold(KeyW, "w");
    game.tap_until(Some(Space), |game| !game.menu.is_in_play());
    assert_eq!(name_in("r.demo"), "a", "a run is written as soon as it stops");

    let has_begun_b = |game: &Game| game.level.map == 1 && game.level.engine().tally().tics > 0;
    game.tap_until(Some(Enter), has_begun_b);
    game.meet(Some(mode13::internals::menu::Request::Restart));
    game.tap_until(None, |game| game.level.engine().tally().tics == 0);
    game.tap_until(None, has_begun_b);
    game.finish_recording().unwrap();
    assert_eq!(["r-1.demo", "r-2.demo", "r.demo"].map(name_in), ["a", "b", "b"]);
}

#[test]
fn a_save_finds_its_level_by_name_and_no_level_is_skipped() {
    let folder = tempfile::tempdir().unwrap();
    let (game, mut bytes) = (game_of(folder.path(), &["a", "b", "c"]), Vec::new());
    let level = game.campaign.new_game(1, Skill::HARDEST).unwrap();
    level.engine().save(1, &mut |part| bytes.extend(part));
    for (levels, next) in [
        (&["b", "c"][..], Some("c")),
        (&["d", "a", "b", "e"], Some("e")),
        (&["a", "c", "b"], None),
        (&["a", "c"], Some("c")),
        (&["a", "b_renamed", "c"], Some("c")),
    ] {
        let campaign = game_of(folder.path(), levels).campaign;
        let level = campaign.load(&bytes).unwrap();
        let after = campaign.after(&level).unwrap().1;
        assert_eq!(after.as_ref().map(|level| level.engine().name()), next, "{levels:?}");
        assert!(campaign.again(&level).unwrap().engine().name().starts_with('b'), "{levels:?}");
    }
}
