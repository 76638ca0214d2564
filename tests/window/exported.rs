//! The program that `mode13 export --to desktop` writes, started with no arguments.

use std::fs;

use crate::game::{AT_THE_DOOR, Game, START, folder, program};
use crate::menus::wait_for_save;

/// The corridor is exported with `options`, and is then there only in the program.
fn exported(options: &[&str]) -> Game {
    let folder = folder();
    let mut export = program(folder.path());
    export.args(["export", "corridor.lvl", "--to", "desktop", "-o", "out"]).args(options);
    assert!(export.output().unwrap().status.success());
    fs::remove_file(folder.path().join("corridor.lvl")).unwrap();
    Game::of_program("out/corridor", folder)
}

/// Presses `keys` up to the choice of skill, and goes on into the level.
fn begin(game: &Game, keys: &str) {
    game.desktop.act(&format!("key {keys}"));
    let start = game.shot(START);
    game.wait_for("the level", || {
        game.desktop.act("key Return");
        game.capture().shows(&start)
    });
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn with_a_machine_chosen_it_asks_for_none_and_has_no_makers_keys() {
    let game = exported(&["--cpu", "turbo"]);
    // If there were a question, these keys would choose the 286, whose picture is another.
    begin(&game, "space Return");
    // Each of these would change the picture or stop the player.
    game.desktop.act("key BackSpace+t BackSpace+b BackSpace+x BackSpace+n");
    game.hold_until("w", AT_THE_DOOR);
    game.desktop.act("key BackSpace+k");
    wait_for_save(&game, "quick.sav");
    assert!(!game.folder.path().join(".config/mode13/settings.toml").exists());
    game.quit();
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn with_none_chosen_it_asks() {
    let game = exported(&[]);
    begin(&game, "Right Return space Return");
    game.quit();
}
