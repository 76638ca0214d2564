//! Keys, the mouse and the focus.

use crate::desktop::SCREEN;
use crate::game::{AT_THE_BACK, AT_THE_DOOR, AT_THE_FAR_END, Game, Graphics, START};
use crate::picture::Picture;

/// Counts of the mouse in a sixteenth of a turn.
const MOUSE_SIXTEENTH: i32 = 256;

pub fn keys_walk_and_space_opens_a_door(graphics: Graphics) {
    let game = Game::start(graphics);
    game.hold_until("s", AT_THE_BACK);
    game.hold_until("Up", AT_THE_DOOR);
    game.hold_until("Down", AT_THE_BACK);
    game.hold_until("w", AT_THE_DOOR);
    game.desktop.act("keydown w key space");
    game.hold_until("w", AT_THE_FAR_END);
    game.hold_until("a", "--at 6.72,1.28 --angle 0");
    game.hold_until("d", "--at 6.72,1.72 --angle 0");
    game.quit();
}

/// How far a key turns depends on how long it is held, so this looks for the colour of each wall.
pub fn arrows_turn(graphics: Graphics) {
    for (key, expected) in [("Left", "--angle 90"), ("Right", "--angle -90")] {
        let game = Game::start(graphics);
        let sights =
            [START, "--angle 90", "--angle -90"].map(|pose| (pose, game.shot(pose).warmth()));
        let faced = game.wait_for("a side wall", || {
            game.desktop.act(&format!("keydown {key} sleep 0.05 keyup {key}"));
            let warmth = game.capture().warmth();
            let nearest = sights.iter().min_by_key(|sight| sight.1.abs_diff(warmth)).unwrap().0;
            if nearest == START { Err(format!("{warmth}, among {sights:?}")) } else { Ok(nearest) }
        });
        assert_eq!(faced, expected, "{key} turned the wrong way");
        game.quit();
    }
}

pub fn a_click_takes_the_mouse_and_escape_frees_it(graphics: Graphics) {
    let game = Game::start(graphics);
    // Straight down, which turns nobody.
    let wait_for_pointer = |what, should_be_held| {
        game.wait_for(what, || {
            game.desktop.act(&format!("mousemove_relative 0 {}", SCREEN.1));
            let [_, y] = game.desktop.pointer();
            let is_held = y < game.place().height;
            if is_held == should_be_held { Ok(()) } else { Err(format!("it is at y = {y}")) }
        });
    };
    let slide = |sixteenths: i32| {
        game.desktop.act(&format!("mousemove_relative -- {} 0", sixteenths * MOUSE_SIXTEENTH));
    };

    // Before the click, this must count for nothing.
    game.desktop.act("mousemove 100 100");
    slide(1);
    game.desktop.act("click 1");
    wait_for_pointer("the pointer to be held", true);
    slide(1);
    game.wait_to_show("--angle -22.5");
    slide(-3);
    game.wait_to_show("--angle 45");

    game.desktop.act("key Escape");
    wait_for_pointer("the pointer to be freed", false);
    slide(1);
    game.desktop.act("key Escape");
    game.wait_to_show("--angle 45");
    game.quit();
}

pub fn losing_the_focus_pauses_and_no_key_sticks(graphics: Graphics) {
    let game = Game::start(graphics);
    game.desktop.act("keydown s");
    game.wait_to_show(AT_THE_BACK);

    // Keys go to the window under the pointer when the root has the focus.
    game.desktop.act(&format!("mousemove {} {}", SCREEN.0 - 1, SCREEN.1 - 1));
    let root = game.desktop.act("search --maxdepth 0 --name .*");
    game.desktop.act(&format!("windowfocus {root}"));
    game.wait_to_hide(AT_THE_BACK);

    game.desktop.act("keyup s");
    game.focus();
    game.wait_to_show(AT_THE_BACK);
    // Were S still down, the two would cancel.
    game.hold_until("w", AT_THE_DOOR);
    game.quit();
}

pub fn the_screenshot_key_writes_a_png(graphics: Graphics) {
    let game = Game::start(graphics);
    let save = |key: &str, name: &str| {
        game.desktop.act(&format!("key {key}"));
        let path = game.folder.path().join(name);
        game.wait_for(name, || Picture::read(&path).map_err(|error| error.to_string()))
    };
    assert!(save("BackSpace+g", "mode13-001.png").is_frame(&game.shot(START)));
    game.hold_until("w", AT_THE_DOOR);
    assert!(save("F12", "mode13-002.png").is_frame(&game.shot(AT_THE_DOOR)));
    game.quit();
}
