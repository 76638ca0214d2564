//! `--watch`.

use std::fs;

use crate::desktop::SCREEN;
use crate::game::{AT_THE_FAR_END, Game, Graphics, LEVEL, folder};

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn each_save_shows_where_the_player_stands_and_a_broken_one_only_its_error() {
    let folder = folder();
    let path = folder.path().join("corridor.lvl");
    // It begins with no door, so the player can get to the far end only in this version.
    fs::write(&path, LEVEL.replace("#.>.|", "#.>..")).unwrap();
    let game =
        Game::with_arguments("corridor.lvl --watch --cpu turbo --mute", Graphics::Software, folder);
    game.hold_until("w", AT_THE_FAR_END);

    // The mapper goes to an editor, which saves by renaming.
    game.desktop.act(&format!("mousemove {} {}", SCREEN.0 - 1, SCREEN.1 - 1));
    let root = game.desktop.act("search --maxdepth 0 --name .*");
    game.desktop.act(&format!("windowfocus {root}"));
    let save = |text: &str| {
        fs::write(path.with_extension("tmp"), text).unwrap();
        fs::rename(path.with_extension("tmp"), &path).unwrap();
    };
    save(&LEVEL.replace("bookshelf", "bookshelv"));
    game.wait_to_hide(AT_THE_FAR_END);
    assert!(game.messages().contains("did you mean `bookshelf`?"));
    save(LEVEL);
    game.focus();
    game.wait_to_show(AT_THE_FAR_END);
    game.hold_until("s", "--at 5.28,1.5 --angle 0");
    game.quit();
}
