//! Demos. Only those that are recorded in a window need a display.

use std::fs;
use std::path::Path;

use mode13::cli::start;
use mode13::import::{Recorder, Source};
use mode13::{Input, Setup};
use serde_json::Value;

use crate::desktop::Process;
use crate::game::{AT_THE_DOOR, Game, Graphics, LEVEL, command, folder, program};

const RECORDING: &str = "corridor.lvl --map 1 --cpu turbo --mute --record run.demo";

/// The exit status, standard output and standard error of `replay`.
fn replay(folder: &Path, arguments: &str) -> (i32, String, String) {
    let output = program(folder).arg("replay").args(arguments.split(' ')).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

/// Writes `walk.demo`, of a second's walk, and gives the state in which that ends. The recorder
/// misses so many tics at the end.
fn record(folder: &Path, missed: usize) -> u64 {
    let pack = Source::from_level_text("corridor.lvl", LEVEL).unwrap().pack(0).unwrap();
    let mut memory = Vec::new();
    let mut engine = start(pack.pack(), &mut memory, Setup::default());
    let (mut recorder, mut input) = (Recorder::begin(&engine, 0), Input::default());
    input.forward = true;
    (0..70).for_each(|_| recorder.push(input));
    (0..70 + missed).for_each(|_| engine.tic(input, &mut ()));
    fs::write(folder.join("walk.demo"), recorder.finish(&engine)).unwrap();
    engine.state_hash()
}

#[test]
fn a_replay_reports_its_end_and_can_be_filmed() {
    let folder = folder();
    let state = record(folder.path(), 0);
    let (status, output, messages) = replay(folder.path(), "walk.demo corridor.lvl --json");
    assert_eq!((status, &*messages), (0, ""));
    let report: Value = serde_json::from_str(&output).unwrap();
    assert_eq!((&report["tics"], &report["completed"]), (&70.into(), &false.into()));
    assert_eq!(report["state_hash"], format!("{state:016x}"));
    assert!(u64::from_str_radix(report["frame_hash"].as_str().unwrap(), 16).is_ok());
    assert_eq!((report["alarms"].as_u64(), report["kills"].as_u64()), (Some(0), Some(0)));

    assert_eq!(replay(folder.path(), "walk.demo corridor.lvl --json -o walk.gif").1, output);
    let file = fs::File::open(folder.path().join("walk.gif")).unwrap();
    let film = gif::Decoder::new(file).unwrap();
    assert_eq!((film.width(), film.height()), (320, 200));
    // A second of walking, and a second of its last frame.
    assert_eq!(film.into_iter().map(|frame| frame.unwrap().delay).sum::<u16>(), 200);
}

#[test]
fn a_replay_that_ends_otherwise_than_its_recording_fails() {
    let folder = folder();
    record(folder.path(), 1);
    let (status, _, messages) = replay(folder.path(), "walk.demo corridor.lvl --headless");
    assert!(status == 1 && messages.contains("walk.demo: the replay differs"), "{messages}");
}

#[test]
fn a_demo_of_another_simulation_plays_and_says_that_it_may_go_differently() {
    let folder = folder();
    record(folder.path(), 1);
    let path = folder.path().join("walk.demo");
    let mut bytes = fs::read(&path).unwrap();
    bytes[12] = 99;
    let (body, checksum) = bytes.split_last_chunk_mut().unwrap();
    *checksum = crc32fast::hash(body).to_le_bytes();
    fs::write(path, bytes).unwrap();
    let (status, output, messages) = replay(folder.path(), "walk.demo corridor.lvl --headless");
    assert!(status == 0 && output.starts_with("70 tics"), "{messages}");
    assert!(messages.starts_with("warning: ") && messages.ends_with("it may go differently\n"));
}

#[test]
fn a_damaged_demo_is_refused_and_no_demo_is_overwritten() {
    let folder = folder();
    record(folder.path(), 0);
    let path = folder.path().join("walk.demo");
    let mut bytes = fs::read(&path).unwrap();
    assert_eq!(replay(folder.path(), "walk.demo -o walk.demo").0, 1);
    assert_eq!(fs::read(&path).unwrap(), bytes);

    bytes.pop();
    fs::write(&path, bytes).unwrap();
    let (status, output, messages) = replay(folder.path(), "walk.demo --json");
    assert!(status == 1 && output.is_empty() && messages.contains("walk.demo: "), "{messages}");
}

#[test]
fn a_recording_that_could_not_be_written_is_refused_before_the_game_begins() {
    let folder = folder();
    for path in ["corridor.lvl", "absent/run.demo"] {
        let output = command(folder.path(), "play").args(["--record", path]).output().unwrap();
        let said = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.code() == Some(1) && said.contains(path), "{said}");
    }
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_recorded_run_is_shown_again() {
    let mut game = Game::with_arguments(RECORDING, Graphics::Software, folder());
    game.hold_until("w", AT_THE_DOOR);
    game.end();
    let mut again = program(game.folder.path());
    again.env("DISPLAY", &game.desktop.display).env("VK_ICD_FILENAMES", "/nonexistent");
    // It ends by itself, and fails unless its state is the recorded one.
    let mut replay = Process::start(again.args(["replay", "run.demo", "corridor.lvl", "--mute"]));
    let status =
        game.wait_for("its end", || replay.0.try_wait().unwrap().ok_or("it plays on".into()));
    assert!(status.success());
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_run_is_kept_when_the_program_is_interrupted() {
    for signal in ["INT", "TERM", "HUP"] {
        let mut game = Game::with_arguments(RECORDING, Graphics::Software, folder());
        game.hold_until("w", AT_THE_DOOR);
        game.interrupt(signal);
        let (status, _, messages) = replay(game.folder.path(), "run.demo corridor.lvl --headless");
        assert_eq!((status, &*messages), (0, ""));
    }
}
