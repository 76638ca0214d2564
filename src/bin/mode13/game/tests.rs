use std::fs;

use mode13::cli::ViewArgs;
use mode13::import::Source;
use mode13::shell::{Button, Gamepad, Host, ReachedLevel};
use mode13::{Rank, Saved, Setup, Vga};
use winit::keyboard::KeyCode::{self, ArrowUp, Enter, Escape, KeyS, KeyT, KeyW, Space};

use super::*;
use crate::settings::{Settings, Store};

const WAY_OUT: &str = "#####\n#>..!\n#####";

fn host(source: Source) -> Desktop {
    let campaign = Campaign::new(source, Setup::default(), ViewArgs::default(), 0);
    Desktop::new(campaign, Settings::default(), Store::at(None).0)
}

fn at_first_level(source: Source) -> Game {
    Game::new(host(source), Some(Start::Map(0, Setup::default()))).unwrap()
}

fn game(level: &str) -> Game {
    at_first_level(Source::from_level_text("test", level).unwrap())
}

impl Game {
    fn hold(&mut self, code: KeyCode, text: &str) -> Option<Command> {
        self.press(Press::of(Control::Key(code), text))
    }

    fn chord(&mut self, code: KeyCode, text: &str) -> Option<Command> {
        self.hold(KeyCode::Backspace, "");
        let command = self.hold(code, text);
        [code, KeyCode::Backspace].into_iter().for_each(|it| self.release(Control::Key(it)));
        command
    }

    fn tap(&mut self, codes: &[KeyCode]) {
        for &code in codes {
            self.hold(code, "");
            self.release(Control::Key(code));
        }
    }

    /// Runs until `is_done`, tapping `code` now and then.
    fn tap_until(&mut self, code: Option<KeyCode>, is_done: impl Fn(&Self) -> bool) {
        let mut vga = Box::new(Vga::new());
        for tic in 0..20_000 {
            if is_done(self) {
                return;
            }
            if tic % 10 == 0 && !self.shell.is_fading() {
                self.tap(code.as_slice());
            }
            if self.tic(&mut ()) && (self.shell.is_fading() || !self.shell.is_in_play()) {
                self.draw(&mut *vga, &mut ());
            }
        }
        panic!("it never came to that");
    }
}

#[test]
fn a_pistol_start_leaves_behind_what_the_player_had() {
    let mut game = game("[legend]\nb = thing bullets\n[map]\n#####\n#>b.!\n#####");
    let fresh = game.level.engine().inventory();
    game.hold(KeyW, "w");
    game.tap_until(None, |game| game.level.engine().inventory() != fresh);
    let mut setup = Setup::default();
    setup.inventory = Some(game.level.engine().inventory());
    let is_fresh = [false, true].map(|is_pistol_start| {
        game.host.campaign.is_pistol_start = is_pistol_start;
        game.host.campaign.begin(0, setup).unwrap().engine().inventory() == fresh
    });
    assert_eq!(is_fresh, [false, true]);
}

#[test]
fn the_last_exit_leads_through_the_ending_to_the_title_and_the_run_is_recorded() {
    let (mut game, folder) = (game(WAY_OUT), tempfile::tempdir().unwrap());
    let path = folder.path().join("run.demo");
    game.host.recording = Some(Recording::new(&path, &[]).unwrap());
    game.hold(KeyW, "w");
    game.tap_until(Some(Space), |game| !game.shell.is_in_play());
    let (ended_in, tics) = (game.level.engine().state_hash(), game.level.engine().tally().tics);
    game.tap_until(Some(Enter), |game| game.level.engine().tally().tics < tics);
    game.finish_recording().unwrap();

    let bytes = fs::read(path).unwrap();
    let demo = Saved::new(&bytes).unwrap();
    assert_eq!((demo.final_hash(), demo.inputs().count()), (Some(ended_in), tics as usize));

    let mut host = host(game.host.campaign.source);
    host.campaign.demos = vec![bytes.into()];
    let mut watched = Game::new(host, Some(Start::Demo(0))).unwrap();
    watched.tap_until(Some(KeyS), |game| game.shell.is_over());
    assert_eq!(watched.level.engine().state_hash(), ended_in);
}

#[test]
fn no_letter_is_a_command_in_play_even_with_the_keys_that_fire_strafe_and_run() {
    let mut game = game(WAY_OUT);
    for held in [KeyCode::KeyW, KeyCode::ControlLeft, KeyCode::AltLeft, KeyCode::ShiftLeft] {
        game.hold(held, "");
        // A place that no action has stands for each letter in turn, but for Q, which only menus heed.
        for letter in ('a'..='z').filter(|&letter| letter != 'q').map(String::from) {
            assert_eq!(game.hold(KeyCode::KeyJ, &letter), None, "{letter}");
        }
    }
    assert!(game.shell.is_in_play());
}

#[test]
fn ranks_follow_their_levels_names_and_an_earlier_save_counts_as_reaching_its_level() {
    let [folder, data] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    let open = |levels| {
        let mut game = game_of(folder.path(), levels);
        let saves = save_folder::SaveFolder::find(data.path(), &game.host.campaign.source, &[]);
        game.host.saves = Some(Saves::in_folder(saves));
        game
    };
    let mut game = open(&["a", "b", "c", "d"]);
    let ranks = [Rank::Thief, Rank::Thug].map(|rank| game.host.keep_progress(1, Some(rank)));
    assert_eq!(ranks, [true, false]);
    let level = game.host.campaign.begin(3, Setup::default()).unwrap();
    game.host.saves.as_ref().unwrap().write(1, level.engine(), 3).unwrap();

    let mut reached = Vec::new();
    open(&["e", "d", "c", "b"]).host.reached_levels(&mut |level| reached.push(level));
    let expected = [(0, "e", None), (1, "d", None), (3, "b", Some(Rank::Thief))];
    assert_eq!(reached, expected.map(|(map, name, best)| ReachedLevel::new(map, name, best)));
}

#[test]
fn a_key_bound_in_the_menu_wins_over_its_command() {
    let mut game = game(WAY_OUT);
    assert_eq!(game.chord(KeyT, "t"), Some(Command::Turbo));
    // The options are third from the foot of the menu, and the keys are at the foot of those.
    game.tap(&[Escape, ArrowUp, ArrowUp, ArrowUp, Enter, ArrowUp, Enter, Enter]);
    assert!(game.shell.is_binding());
    game.tap(&[KeyT, Escape, Escape, Escape]);
    assert_eq!(game.chord(KeyT, "t"), None);
    game.hold(KeyT, "t");
    let start = game.level.engine().player().position;
    game.tap_until(None, |game| game.level.engine().player().position.x > start.x);
}

#[test]
fn a_gamepad_that_is_plugged_in_during_play_walks_and_its_loss_pauses_the_game() {
    let mut game = game(WAY_OUT);
    game.tic(&mut ());
    let start = game.level.engine().player().position;
    let connection = game.gamepads.connect();
    game.tic(&mut ());
    connection.report(Gamepad { buttons: 0, sticks: [[0, i16::MIN], [0, 0]] });
    game.tap_until(None, |game| game.level.engine().player().position.x > start.x);
    drop(connection);
    game.tic(&mut ());
    assert!(!game.shell.is_in_play() && game.shell.shows_game());
}

#[test]
fn a_gamepad_rebinds_its_own_buttons_in_the_menu() {
    use Button::{A, DpadUp, RightStickClick, Start};
    let mut game = game(WAY_OUT);
    let connection = game.gamepads.connect();
    for button in [Start, DpadUp, DpadUp, DpadUp, A, DpadUp, A, A, RightStickClick] {
        game.tic(&mut ());
        let mut state = Gamepad::default();
        state.set(button, true);
        connection.report(state);
        connection.report(Gamepad::default());
        game.tic(&mut ());
    }
    let kept = game.host.settings().gamepad;
    assert_eq!(kept.action(RightStickClick), Some(shell::Action::Forward));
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
    at_first_level(Source::open(&[folder], &Default::default()).unwrap())
}

#[test]
fn every_run_is_kept_and_the_named_file_has_the_latest() {
    let folder = tempfile::tempdir().unwrap();
    let mut game = game_of(folder.path(), &["a", "b"]);
    game.host.recording = Some(Recording::new(&folder.path().join("r.demo"), &[]).unwrap());
    let name_in = |file| {
        let bytes = fs::read(folder.path().join(file)).unwrap();
        Saved::new(&bytes).unwrap().name().to_owned()
    };
    game.hold(KeyW, "w");
    game.tap_until(Some(Space), |game| !game.shell.is_in_play());
    game.release(Control::Key(KeyW));
    assert_eq!(name_in("r.demo"), "a", "a run is written as soon as it stops");

    let has_begun_b = |game: &Game| game.level.map == 1 && game.level.engine().tally().tics > 0;
    game.tap_until(Some(Enter), has_begun_b);
    // The second line of the menu is a new game, which asks first and then for the skill.
    game.tap(&[Escape, KeyCode::ArrowDown, Enter, Enter, Enter]);
    game.tap_until(None, |game| game.level.engine().tally().tics == 0);
    game.tap_until(Some(Enter), |game| game.level.engine().tally().tics > 0);
    game.finish_recording().unwrap();
    assert_eq!(["r-1.demo", "r-2.demo", "r.demo"].map(name_in), ["a", "b", "a"]);
}

#[test]
fn a_save_finds_its_level_by_name_and_no_level_is_skipped() {
    let folder = tempfile::tempdir().unwrap();
    let (game, mut bytes) = (game_of(folder.path(), &["a", "b", "c"]), Vec::new());
    let level = game.host.campaign.begin(1, Setup::default()).unwrap();
    level.engine().save(1, &mut |part| bytes.extend(part));
    for (levels, next) in [
        (&["b", "c"][..], Some("c")),
        (&["d", "a", "b", "e"], Some("e")),
        (&["a", "c", "b"], None),
        (&["a", "c"], Some("c")),
        (&["a", "b_renamed", "c"], Some("c")),
    ] {
        let mut game = game_of(folder.path(), levels);
        let mut level = game.host.campaign.load(&bytes).unwrap();
        let map = game.host.enter(&mut level);
        let after = game.host.next_map(map, false);
        assert_eq!(after.map(|map| levels[map]), next, "{levels:?}");
        game.host.prepare(Start::Map(map, Setup::default())).unwrap();
        assert!(game.host.take_prepared().unwrap().engine().name().starts_with('b'), "{levels:?}");
    }
}
