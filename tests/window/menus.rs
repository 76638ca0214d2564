//! From the first start to a saved game, and the sound on the way.

use std::fs;
use std::path::PathBuf;

use crate::game::{AT_THE_BACK, AT_THE_DOOR, Game, Graphics, START, folder};

/// Waits for the game to write a file whose name is `name`, anywhere among its saves.
pub fn wait_for_save(game: &Game, name: &str) -> PathBuf {
    let saves = game.folder.path().join(".local/share/mode13/saves");
    game.wait_for(name, || {
        let folders = fs::read_dir(&saves).map_err(|error| error.to_string())?.flatten();
        let mut paths = folders.map(|folder| folder.path().join(name));
        paths.find(|path| path.exists()).ok_or("it is not there".into())
    })
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_game_is_begun_from_the_title_and_saved_and_is_there_after_a_restart() {
    let mut game = Game::with_arguments("corridor.lvl --mute", Graphics::Software, folder());
    // Turbo; any key at the title; a new game; its skill. Then Enter leaves the intro, once the
    // fade lets it, and does nothing in the game.
    game.desktop.act("key Right Return space Return Return");
    let start = game.shot(START);
    game.wait_for("the level", || {
        game.desktop.act("key Return");
        game.capture().shows(&start)
    });
    game.hold_until("w", AT_THE_DOOR);
    game.desktop.act("key Escape Down Down Return Return");
    wait_for_save(&game, "1.sav");
    game.hold_until("s", AT_THE_BACK);
    game.end();

    // The PC is not asked about again. Loading is second in the menu, and finds the latest save.
    game.run("corridor.lvl --mute", Graphics::Software, &[]);
    game.desktop.act("key space Down Return Return");
    game.wait_to_show(AT_THE_DOOR);
    game.hold_until("s", AT_THE_BACK);
    game.quit();
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_quick_save_loads_unless_it_is_damaged() {
    let game = Game::start(Graphics::Software);
    game.desktop.act("key BackSpace+k");
    let path = wait_for_save(&game, "quick.sav");
    game.hold_until("w", AT_THE_DOOR);
    game.desktop.act("key F9");
    game.wait_to_show(START);

    game.hold_until("s", AT_THE_BACK);
    fs::write(&path, "scribble").unwrap();
    game.desktop.act("key BackSpace+l");
    game.wait_to_hide(AT_THE_BACK);
    game.desktop.act("key Return");
    game.wait_to_show(AT_THE_BACK);
    assert_eq!(fs::read(&path).unwrap(), b"scribble");
    game.quit();
}

#[test]
#[ignore = "needs Xvfb, xdotool and ALSA's library"]
fn the_title_is_heard_unless_the_game_is_mute() {
    let folder = folder();
    let path = folder.path().join("sound.raw");
    let device = format!("pcm.!default {{ type file slave.pcm null format raw file {path:?} }}");
    fs::write(folder.path().join(".asoundrc"), device).unwrap();
    let mut game = Game::with_arguments("--cpu turbo --mute", Graphics::Software, folder);
    game.end();
    assert!(!path.exists());

    game.run("--cpu turbo", Graphics::Software, &[]);
    game.wait_for("a second of music", || {
        let bytes = fs::read(&path).map_err(|error| error.to_string())?;
        let samples = bytes.as_chunks().0.iter().map(|&sample| i16::from_le_bytes(sample));
        let loud = samples.filter(|sample| sample.unsigned_abs() > 100).count();
        (loud > 2 * mode13::SAMPLE_RATE as usize).then_some(()).ok_or(format!("{loud} samples"))
    });
    game.quit();
}
