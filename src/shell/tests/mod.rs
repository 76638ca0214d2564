//! A whole game, on a host whose files are in memory.

#[cfg(feature = "gamepad")]
mod gamepads;
mod progress;

use std::collections::BTreeMap;

use super::*;
use crate::cli::FlatGame;
use crate::import::{Recorder, Source};
use crate::{Engine, Input, Setup, Status, Vga};

const WAY_OUT: &str = "#####\n#>..!\n#####";
const AMBUSH: &str = "[legend]\ng = thing watchman, facing west\n[map]\n######\n#>*.g#\n######";

/// Files that have one of this name cannot be written.
const READ_ONLY: &str = "READONLY";

#[derive(Clone, Default)]
struct Memory(BTreeMap<String, Vec<u8>>);

impl Files for Memory {
    fn length(&mut self, name: &str) -> Option<usize> {
        self.0.get(name).map(Vec::len)
    }

    fn read(&mut self, name: &str, offset: usize, bytes: &mut [u8]) -> bool {
        let part = self.0.get(name).and_then(|file| file.get(offset..offset + bytes.len()));
        part.map(|part| bytes.copy_from_slice(part)).is_some()
    }

    fn write(&mut self, name: &str, contents: FileContents) -> bool {
        if self.0.contains_key(READ_ONLY) {
            return false;
        }
        let mut bytes = Vec::new();
        contents(&mut |part| bytes.extend(part));
        self.0.insert(name.into(), bytes);
        true
    }
}

/// The files of a game whose levels have these texts, and are called `1`, `2` and so on.
fn files(levels: &[&str]) -> Memory {
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir(folder.path().join("levels")).unwrap();
    std::fs::write(folder.path().join("game.toml"), "").unwrap();
    for (number, text) in (1..).zip(levels) {
        std::fs::write(folder.path().join(format!("levels/{number}.lvl")), text).unwrap();
    }
    let source = Source::open(&[folder.path()], &Default::default()).unwrap();
    let maps = Vec::from_iter((0..levels.len()).map(|map| (map, source.pack(map).unwrap())));
    Memory(FlatGame::new(&source, &maps).unwrap().all_files().into_iter().collect())
}

struct Port {
    shell: Shell,
    game: Library<Memory>,
    engine: Engine<'static>,
    vga: Box<Vga>,
}

fn begin(shell: &mut Shell, game: &mut Library<Memory>) -> Engine<'static> {
    let level = game.locate(shell.start().unwrap()).unwrap();
    // It must not count on its memory being aligned.
    let memory = &mut vec![0xa5; game.memory_needed() + 1].leak()[1..];
    let mut engine = game.begin(&level, memory).unwrap();
    shell.enter(&mut engine, level.map(), game);
    engine
}

impl Port {
    /// At `start`, or else at the title.
    fn new(files: Memory, start: Option<Start>) -> Self {
        let mut game = Library::open(files).unwrap();
        let shell = match start {
            Some(start) => Shell::at(start, &mut game),
            None => Shell::new(&mut game),
        };
        let mut shell = shell.unwrap();
        Self { engine: begin(&mut shell, &mut game), shell, game, vga: Box::default() }
    }

    fn in_level(text: &str) -> Self {
        Self::new(files(&[text]), Some(Start::Map(0, Setup::default())))
    }

    fn hold(&mut self, name: &str) -> Option<Command> {
        self.shell.press(Key::named(name).unwrap(), &mut self.engine, &mut self.game)
    }

    fn tap(&mut self, names: &str) {
        for name in names.split_whitespace() {
            self.hold(name);
            self.shell.release(Key::named(name).unwrap());
        }
    }

    /// Runs until `is_done`, tapping `keys` now and then. Between levels the shell is suspended and
    /// resumed, as if in another program.
    fn tap_until(&mut self, keys: &str, is_done: impl Fn(&Self) -> bool) {
        for tic in 0..20_000 {
            if is_done(self) {
                return;
            }
            if tic % 10 == 0 && !self.shell.is_fading() {
                self.tap(keys);
            }
            self.shell.tic(&mut self.engine, &mut self.game, &mut ());
            if self.shell.menu.is_stale() {
                self.shell.draw(&mut self.engine, &mut *self.vga, &mut ());
            }
            if let Some(suspended) = self.shell.suspend() {
                self.shell = Shell::resume(&suspended, &self.game).unwrap();
                self.engine = begin(&mut self.shell, &mut self.game);
            }
        }
        panic!("it never came to that");
    }

    fn is_playing(&self, name: &str) -> bool {
        self.shell.is_in_play() && !self.shell.is_fading() && self.engine.name() == name
    }

    fn walk(&mut self, tics: u32) {
        let end = self.engine.tally().tics + tics;
        self.hold("W");
        self.tap_until("", |port| port.engine.tally().tics == end);
        self.shell.release(Key::named("W").unwrap());
    }
}

#[test]
fn a_game_goes_from_its_title_through_each_level_to_its_ending_and_keeps_what_was_found() {
    let treasure = "[legend]\n$ = thing coins\n[map]\n#####\n#>$.!\n#####";
    let mut port = Port::new(files(&[treasure, WAY_OUT]), None);
    let mut scores = Vec::new();
    for name in ["1", "2"] {
        port.tap_until("Enter", |port| port.is_playing(name));
        port.hold("W");
        port.tap_until("Space", |port| !port.shell.is_in_play());
        assert_eq!(port.engine.status(), Status::Completed { secret: false });
        scores.push(port.engine.tally().score);
    }
    assert!(scores[0] > 0 && scores[1] == scores[0]);
    port.tap_until("Enter", |port| port.engine.name() == "1");
    assert!(!port.shell.is_in_play());
    port.tap_until("Q", |port| port.shell.is_over());
}

#[test]
fn after_death_the_level_begins_again_as_it_first_did() {
    let mut port = Port::in_level(AMBUSH);
    let at_first = port.engine.state_hash();
    port.tap_until("", |port| !port.shell.is_in_play());
    port.tap("F5");
    assert!(
        port.engine.status() == Status::Dead && port.game.files().length("QUICK.SAV").is_none()
    );
    port.tap_until("Enter", |port| port.shell.is_in_play());
    assert_eq!(port.engine.state_hash(), at_first);
}

#[test]
fn a_quick_load_goes_back_to_the_quick_save() {
    let mut port = Port::in_level(WAY_OUT);
    port.walk(10);
    port.tap("F5");
    let saved = port.engine.state_hash();
    port.walk(10);
    port.tap("F9");
    port.tap_until("", |port| port.engine.tally().tics < 20);
    assert_eq!(port.engine.state_hash(), saved);
}

#[test]
fn letters_save_load_and_change_the_picture_only_with_backspace() {
    let mut port = Port::in_level(WAY_OUT);
    port.tap("K L V O Y P H");
    assert!(port.is_playing("1") && port.shell.settings() == Settings::default());
    assert_eq!(port.game.slot(QUICK_SLOT), Slot::EMPTY);

    port.hold("Backspace");
    port.tap("K V");
    let saved = port.engine.state_hash();
    port.walk(10);
    port.tap("L Backspace");
    port.tap_until("", |port| port.engine.tally().tics == 0);
    assert!(port.engine.state_hash() == saved && port.shell.settings().detail.flat_floors);
}

#[test]
fn minus_and_plus_zoom_the_map_while_it_shows_and_otherwise_resize_the_view() {
    let mut port = Port::in_level(WAY_OUT);
    let mut after = |keys| {
        port.tap(keys);
        let end = port.engine.tally().tics + 70;
        port.tap_until("", |port| port.engine.tally().tics == end);
        port.shell.draw(&mut port.engine, &mut *port.vga, &mut ());
        (port.vga.clone(), port.shell.settings().detail.view)
    };
    let [map, closer, back, view] = ["Tab", "=", "-", "Tab"].map(&mut after);
    assert!(closer.0 != map.0 && back == map && closer.1 == map.1);
    assert!(after("-").1.width() < view.1.width());
}

#[test]
fn q_throws_in_play_and_quits_from_the_menu() {
    let mut port = Port::in_level(WAY_OUT);
    port.tap("Q");
    assert!(port.shell.controls.take_input(&Settings::default(), true).throw);
    port.tap("Esc Q Enter");
    assert!(port.shell.is_over());
}

#[test]
fn the_save_of_a_level_that_has_changed_is_kept_and_that_levels_start_is_offered() {
    let mut before = Port::new(files(&[AMBUSH, WAY_OUT]), Some(Start::Map(1, Setup::default())));
    before.tap("F5");
    let save = before.game.files().0["QUICK.SAV"].clone();
    let mut after = files(&[AMBUSH, "######\n#>...!\n######"]);
    after.0.insert("QUICK.SAV".into(), save.clone());

    let mut port = Port::new(after, None);
    port.tap("F9");
    assert!(!port.shell.is_fading(), "it asks first");
    port.tap_until("Enter", |port| port.is_playing("2"));
    assert!(port.engine.setup() == Setup::default() && port.game.files().0["QUICK.SAV"] == save);
}

#[test]
fn a_key_that_is_bound_in_the_menu_wins_over_its_command_and_is_there_next_time() {
    let mut port = Port::in_level(WAY_OUT);
    port.hold("Backspace");
    assert_eq!(port.hold("O"), Some(Command::HalfRays));
    port.tap("O Y Backspace");
    // The options are third from the foot of the menu, and the keys are at the foot of those.
    port.tap("Esc Up Up Up Enter Up Enter Enter");
    assert!(port.shell.is_binding());
    port.tap("O Esc Esc Esc");
    port.game.flush().unwrap();

    let mut port = Port::new(port.game.files().clone(), Some(Start::Map(0, Setup::default())));
    let start = port.engine.player().position;
    port.hold("Backspace");
    assert!(port.hold("O").is_none() && port.shell.settings().detail.half_rays);
    assert!(port.shell.settings().detail.fast_walls);
    port.tap_until("", |port| port.engine.player().position.x > start.x);
}

#[test]
fn the_key_that_leaves_a_menu_does_nothing_in_the_game_even_as_it_repeats() {
    let mut port = Port::in_level(WAY_OUT);
    port.tap("Esc");
    port.hold("Space");
    port.hold("Space");
    let input = port.shell.controls.take_input(&Settings::default(), true);
    assert!(port.shell.is_in_play() && input == Input::default());
}

#[test]
fn a_demo_is_read_from_its_file_and_the_game_is_over_when_it_ends() {
    let mut port = Port::in_level(WAY_OUT);
    let mut recorder = Recorder::begin(&port.engine, 0);
    // So many runs that they take more than one buffer.
    for tic in 0..300 {
        let input = Input { turn_left: tic % 2 == 0, ..Input::default() };
        recorder.push(input);
        port.engine.tic(input, &mut ());
    }
    let mut files = port.game.files().clone();
    files.0.insert("1.DEM".into(), recorder.finish(&port.engine));
    let demos_at = size_of::<library::index::Header>() - 2;
    files.0.get_mut("GAME.DAT").unwrap()[demos_at] = 1;

    let mut watched = Port::new(files, Some(Start::Demo(0)));
    watched.tap_until("S", |port| port.shell.is_over());
    assert_eq!(watched.engine.state_hash(), port.engine.state_hash());
}

#[test]
fn a_file_that_is_missing_or_damaged_is_named() {
    let whole = files(&[WAY_OUT]);
    let refusal = |change: fn(&mut Memory)| {
        let mut files = whole.clone();
        change(&mut files);
        let begun = Library::open(files).and_then(|mut game| {
            let level = game.locate(Start::Map(0, Setup::default()))?;
            game.begin(&level, &mut vec![0; game.memory_needed()]).map(drop)
        });
        begun.unwrap_err().to_string()
    };
    assert_eq!(refusal(|files| _ = files.0.remove("1.PAK")), "1.PAK: the file is missing.");
    let cut = refusal(|files| _ = files.0.get_mut("GAME.DAT").unwrap().pop());
    assert!(cut.starts_with("GAME.DAT: the file is damaged"), "{cut}");
    let changed = refusal(|files| files.0.get_mut("1.PAK").unwrap()[9000] ^= 1);
    assert_eq!(changed, "1.PAK: the pack is damaged: its checksum is wrong.");
}
