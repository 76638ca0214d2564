//! The modelled machines and their monitor.

use std::fs;

use crate::game::{Game, Graphics, START};
use crate::picture::Picture;

fn wait_until(game: &Game, what: &str, holds: impl Fn(&Picture) -> bool) {
    game.wait_for(what, || holds(&game.capture()).then_some(()).ok_or("it is not so".into()));
}

pub fn turbo_is_a_key_and_the_choice_is_kept(graphics: Graphics) {
    let game = Game::start(graphics);
    let settings =
        || fs::read_to_string(game.folder.path().join(".config/mode13/settings.toml")).unwrap();
    assert!(settings().contains("turbo = true"));

    game.desktop.act("key BackSpace+t");
    // The 286 has a view 272 wide, in a bevel and a plain surround, and above the hand a ray for
    // every two columns.
    wait_until(&game, "the 286's view", |picture| {
        (100..300).all(|y| picture.at(4, y) == picture.at(635, 99))
            && (0..46).chain(594..640).all(|x| picture.at(x, 300) == picture.at(635, 99))
            && (48..592).step_by(4).all(|x| picture.at(x, 150) == picture.at(x + 3, 150))
    });
    // Only what changed is written, and the machine did not.
    assert!(settings().contains("turbo = false") && !settings().contains("\nmachine ="));

    game.desktop.act("key BackSpace+t");
    game.wait_to_show(START);
    game.quit();
}

pub fn single_steps_show_the_beam(graphics: Graphics) {
    let game = Game::start(graphics);
    // A step is 50 of the 400 lines, and so 60 of the window's 480 rows.
    for row in [60, 120] {
        game.desktop.act("key BackSpace+n");
        wait_until(&game, "the beam", |picture| (0..640).all(|x| picture.at(x, row)[1] > 240));
    }
    game.desktop.act("key BackSpace+m");
    game.wait_to_show(START);
    game.quit();
}

pub fn scan_lines_are_only_on_the_glass(graphics: Graphics) {
    let game = Game::start(graphics);
    game.resize(1068, 800);
    game.wait_to_show(START);
    let plain = game.capture();
    game.desktop.act("key BackSpace+i");
    // Each of the 400 lines is two rows, and the first of those is the gap. An adapter dims the
    // light and not the level, which takes a little more from dark rows.
    let level =
        |picture: &Picture, y| (0..1068).map(|x| u32::from(picture.at(x, y)[1])).sum::<u32>();
    wait_until(&game, "scan lines", |picture| {
        let per_cent = |y| 100 * level(picture, y) / level(&plain, y);
        (400..600)
            .all(|y| if y % 2 == 0 { (45..65).contains(&per_cent(y)) } else { per_cent(y) > 80 })
    });

    game.desktop.act("key BackSpace+g");
    let path = game.folder.path().join("mode13-001.png");
    let saved =
        game.wait_for("a screenshot", || Picture::read(&path).map_err(|error| error.to_string()));
    assert!(saved.is_frame(&game.shot(START)));
    game.quit();
}
