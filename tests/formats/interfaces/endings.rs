//! A game's ending picture and its credits.

use mode13::internals::{len_without_sound, without_screen_pictures};

use super::games::{BLUE, GREEN, PALETTE, RED, colour};
use super::*;
use crate::games::{game, png, refusal, source};

const ROOM: &[u8] = b"###\n#>#\n###";

/// Red above and blue below, with a green column. With `stripes`, the rows take turns.
fn with_ending(stripes: bool) -> Source {
    let picture = png(320, 200, |x, y| match (x, if stripes { y % 2 == 0 } else { y < 50 }) {
        (300, _) => [0, 255, 0, 255],
        (_, true) => [255, 0, 0, 255],
        (_, false) => [0, 0, 255, 255],
    });
    let source = source(game(&[
        ("game.toml", b"levels = ['a', 'b']\ncredits = 'Drawn by night'"),
        ("palette.gpl", PALETTE),
        ("levels/a.lvl", ROOM),
        ("levels/b.lvl", ROOM),
        ("interface/ending.png", &picture),
    ]));
    assert_eq!(source.warnings(), [""; 0]);
    source
}

fn ending_screen(pack: PackBuf) -> Vga {
    let (mut engine, mut vga) = (begin(pack, Setup::default()), Vga::new());
    Menu::new(Scene::Ending, Settings::default()).draw(&mut engine, &mut vga, &mut ());
    vga
}

fn shows_the_picture(pack: PackBuf, stripes: bool) -> bool {
    let vga = ending_screen(pack);
    (0..150).all(|y| {
        let is_red = if stripes { y % 2 == 0 } else { y < 50 };
        let expected = |x| [[BLUE, RED][usize::from(is_red)], GREEN][usize::from(x == 300)];
        (0..320).all(|x| colour(&vga, x, y) == expected(x))
    })
}

#[test]
fn the_last_pack_has_the_endings_picture_which_is_small_if_it_is_in_bands() {
    for (stripes, bytes) in [(false, 200..2_000), (true, 64_000..68_000)] {
        let source = with_ending(stripes);
        let [first, last] = [0, 1].map(|map| source.pack(map).unwrap());
        assert!(bytes.contains(&(len_without_sound(&last) - len_without_sound(&first))));
        assert!(!shows_the_picture(without_screen_pictures(&last), stripes));
        assert!(shows_the_picture(last, stripes));
    }
}

#[test]
fn an_album_and_a_flat_game_keep_the_picture_and_the_credits() {
    let (source, folder) = (with_ending(false), tempfile::tempdir().unwrap());
    let path = folder.path().join("game.pack");
    std::fs::write(&path, mode13::internals::album(&source, |map| source.pack(map)).unwrap())
        .unwrap();
    let from_album = crate::games::source(&path).pack(1).unwrap();

    let packs = Vec::from_iter((0..2).map(|map| (map, source.pack(map).unwrap())));
    let files: HashMap<_, _> =
        FlatGame::new(&source, &packs).unwrap().all_files().into_iter().collect();
    for pack in [from_album, PackBuf::new(&files["2.PAK"]).unwrap()] {
        assert!(has_text(&pack, "Drawn by night") && shows_the_picture(pack, false));
    }
}

#[test]
fn a_game_inherits_neither_the_picture_nor_the_credits_of_lantern_keep() {
    let built_in = Source::built_in().unwrap();
    let ours = built_in.pack(built_in.map_count() - 1).unwrap();
    let theirs = source(game(&[])).pack(0).unwrap();
    let has_picture = |pack: &PackBuf| {
        ending_screen(pack.clone()) != ending_screen(without_screen_pictures(pack))
    };
    assert!(has_picture(&ours) && has_text(&ours, "comes with mode13"));
    assert!(!has_picture(&theirs) && !has_text(&theirs, "comes with mode13"));
}

#[test]
fn credits_that_are_too_long_are_refused_at_their_place() {
    let manifest = format!("credits = '{}'", "a".repeat(4001));
    let message = refusal(&[("game.toml", manifest.as_bytes())]);
    assert!(message.starts_with("game.toml:1:11: the credits can have at most 4000"), "{message}");
}
