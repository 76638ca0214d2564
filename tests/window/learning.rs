//! The lab and the X-ray.

use std::path::Path;

use crate::game::{AT_THE_DOOR, Game, Graphics, START, folder};
use crate::picture::Picture;

/// What the screenshot key saves.
fn saved_screen(game: &Game) -> Picture {
    game.desktop.act("key BackSpace+g");
    let path = game.folder.path().join("mode13-001.png");
    game.wait_for("a picture", || Picture::read(&path).map_err(|error| error.to_string()))
}

fn lab_picture(name: &str) -> Picture {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("docs/pictures/lab-{name}.png"));
    Picture::read(&path).unwrap()
}

/// The manual's pictures are five times as wide as the screen, and the window twice.
fn is_alike(shown: &Picture, golden: &Picture, first_row: usize) -> bool {
    (first_row..200)
        .all(|y| (0..320).all(|x| shown.at(2 * x, (24 * y + 12) / 10) == golden.at(5 * x, 6 * y)))
}

fn wait_to_show(game: &Game, name: &str) {
    let golden = lab_picture(name);
    game.wait_for(name, || {
        is_alike(&game.capture(), &golden, 0).then_some(()).ok_or(format!("it is not {name}"))
    });
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn keys_and_clicks_go_through_the_lab() {
    let mut game = Game::with_arguments("lab", Graphics::Software, folder());
    wait_to_show(&game, "angles");
    game.desktop.act("key Tab");
    wait_to_show(&game, "sight");
    game.desktop.act(&format!("mousemove --window {} 290 12 click 1", game.window));
    game.desktop.act("key Right Right Right Right");
    wait_to_show(&game, "splits");
    game.desktop.act("key Return");
    wait_to_show(&game, "orders");
    game.desktop.act("key Escape");
    game.end();
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn the_menu_leads_to_the_lab_and_escape_leads_back_to_the_game() {
    let game = Game::start(Graphics::Software);
    // The lab is fourth from the foot of the menu.
    game.desktop.act("key Escape Up Up Up Up Return");
    let golden = lab_picture("angles");
    // Its first line differs from the manual's.
    game.wait_for("the lab", || {
        is_alike(&game.capture(), &golden, 13).then_some(()).ok_or("it is not there".into())
    });
    game.desktop.act("key Escape Escape");
    game.hold_until("w", AT_THE_DOOR);
    game.quit();
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn the_game_is_played_on_under_the_x_ray() {
    let game = Game::start(Graphics::Software);
    game.desktop.act("key BackSpace+x");
    game.wait_to_hide(START);
    assert!(!saved_screen(&game).is_frame(&game.shot(START)));
    game.desktop.act("keydown w");
    game.desktop.act("key BackSpace+x");
    game.wait_to_show(AT_THE_DOOR);
    game.desktop.act("keyup w");
    game.quit();
}
