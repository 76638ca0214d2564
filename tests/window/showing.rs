//! The picture, in windows of every size.

use crate::desktop::{Desktop, SCREEN};
use crate::game::{AT_THE_DOOR, Game, Graphics, START};

pub fn only_software_drawing_is_remarked_on(graphics: Graphics) {
    let game = Game::start(graphics);
    let said = game.messages();
    let is_remarked = said.contains("no graphics adapter") && said.contains("softbuffer");
    assert_eq!(is_remarked, graphics == Graphics::Software, "{said}");
    assert_eq!(said.lines().count(), usize::from(is_remarked), "{said}");
    game.quit();
}

pub fn any_size_is_4_by_3_with_even_pixels(graphics: Graphics) {
    let game = Game::start(graphics);
    for (width, height) in [SCREEN, (333, 777), (1001, 487), (320, 240), (100, 60), (8, 6)] {
        game.resize(width, height);
        game.wait_to_show(START);
    }
    // These have no room for a picture. The program must only live through them.
    for (width, height) in [(1, 1), (1, 500), (500, 1)] {
        game.resize(width, height);
        game.desktop.act("key BackSpace+g");
        let saved = game.folder.path().join("mode13-001.png");
        game.wait_for("a sign of life", || {
            std::fs::remove_file(&saved).map_err(|error| error.to_string())
        });
    }
    game.resize(640, 480);
    game.hold_until("w", AT_THE_DOOR);
    game.quit();
}

pub fn a_scale_factor_keeps_pixels_even(graphics: Graphics) {
    let game = Game::open(Desktop::bare(), graphics, &[("WINIT_X11_SCALE_FACTOR", "1.25")]);
    game.wait_to_show(START);
    // No whole number of logical pixels makes this size.
    game.resize(1003, 751);
    game.wait_to_show(START);
    game.quit();
}

pub fn full_screen_comes_and_goes(graphics: Graphics) {
    let game = Game::open(Desktop::with_window_manager(), graphics, &[]);
    let windowed = game.place();
    assert!(windowed.height < SCREEN.1, "{windowed:?}");
    // The options are third from the foot of the menu, and this is seventh from the foot of those.
    let by_the_menu = "Escape Up Up Up Return Up Up Up Up Up Up Up Return Escape Escape";
    for key in ["alt+Return", "F11", by_the_menu] {
        game.desktop.act(&format!("key {key}"));
        game.wait_for_size(SCREEN.0, SCREEN.1);
        game.wait_to_show(START);
        game.desktop.act(&format!("key {key}"));
        game.wait_for_size(windowed.width, windowed.height);
    }
    game.quit();
}

/// As when an edge is dragged, sizes change in the middle of frames.
pub fn it_lives_through_a_stream_of_sizes(graphics: Graphics) {
    let game = Game::start(graphics);
    let sizes =
        (0..300).map(|step| format!("windowsize {} {} 400 sleep 0.003", game.window, 400 + step));
    game.desktop.act(&sizes.collect::<Vec<_>>().join(" "));
    game.resize(640, 480);
    game.hold_until("w", AT_THE_DOOR);
    game.quit();
}
