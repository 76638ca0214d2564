//! `mode13 pack`.

use mode13::internals::len_without_sound;
use mode13::{Engine, Saved};

use super::*;
use crate::commands::{json_of, run};
use crate::common::{begin, engine, frame, hold};

fn two_levels() -> TempDir {
    let manifest = "name = 'Mine \"\\ é'\nlevels = [\"room\", \"lantern\"]";
    let (wall, lamp) = (
        png(64, 64, |x, y| [4 * x as u8, 4 * y as u8, 0, 255]),
        png(64, 64, |x, y| [200, 0, 200, (4 * x * y) as u8]),
    );
    game(&[
        ("game.toml", manifest.as_bytes()),
        ("textures/stone.png", &wall),
        ("sprites/lantern.png", &lamp),
    ])
}

fn packed(game: &TempDir, options: &str) -> TempDir {
    let elsewhere = TempDir::new().unwrap();
    let (status, output, messages) = run(game.path(), &format!("pack . {options}-o out.pack"));
    assert!(status == 0 && messages.is_empty() && output.starts_with("out.pack: "), "{messages}");
    fs::rename(game.path().join("out.pack"), elsewhere.path().join("game")).unwrap();
    elsewhere
}

#[test]
fn a_game_becomes_one_file_that_is_the_same_game_anywhere() {
    let game = two_levels();
    let elsewhere = packed(&game, "");
    let (before, after) = (source(&game), source(elsewhere.path().join("game")));
    assert_eq!(
        (after.title(), after.next_map(0, false), after.next_map(1, false)),
        ("Mine \"\\ é", Some(1), None)
    );
    assert!((0..2).all(|map| before.pack(map) == after.pack(map)));
    assert_eq!(
        json_of(elsewhere.path(), "info game --json"),
        json_of(game.path(), "info . --json")
    );
    assert_eq!(
        fs::read(packed(&game, "").path().join("game")).unwrap(),
        fs::read(elsewhere.path().join("game")).unwrap()
    );
}

#[test]
fn one_map_is_a_pack_that_the_engine_reads_as_it_is() {
    let game = two_levels();
    let whole = source(&game).pack(1).unwrap();
    let file = |options| fs::read(packed(&game, options).path().join("game")).unwrap();
    assert!(file("--map 2 ") == whole.as_bytes());
    let mute = PackBuf::new(&file("--map 2 --mute ")).unwrap();
    assert!(mute.as_bytes().len() <= len_without_sound(&whole));
    assert!(frame(&mut engine(mute)) == frame(&mut engine(whole)));
}

#[test]
fn a_save_goes_on_with_its_art_in_a_later_pack_of_the_game() {
    let game = two_levels();
    for map in 0..2 {
        let mut played = begin(source(&game).pack(map).unwrap(), Default::default());
        hold(&mut played, 20, |input| input.forward = true);
        let mut bytes = Vec::new();
        played.save(map as u16, &mut |part| bytes.extend(part));
        let saved = Saved::new(&bytes).unwrap();
        // A save holds no message, so the picture to expect is that of a loaded game too.
        let first = source(&game).pack(map).unwrap();
        let mut memory = vec![0; Engine::memory_needed(&first.pack())];
        let expected = frame(&mut Engine::load(first.pack(), &mut memory, &saved).unwrap());

        put(game.path(), "rules.toml", format!("player.health = {}", 50 + map));
        let pack = source(packed(&game, "").path().join("game")).restore(&saved).unwrap();
        let mut memory = vec![0; Engine::memory_needed(&pack.pack())];
        let mut loaded = Engine::load(pack.pack(), &mut memory, &saved).unwrap();
        assert!(loaded.state_hash() == played.state_hash() && frame(&mut loaded) == expected);
    }
}

#[test]
fn no_input_is_overwritten_and_a_failure_leaves_no_file() {
    let game = two_levels();
    for input in ["game.toml", "levels/room.lvl", "textures/stone.png"] {
        let before = fs::read(game.path().join(input)).unwrap();
        for command in ["pack", "shot"] {
            let (status, _, messages) = run(game.path(), &format!("{command} . -o {input}"));
            assert!(status == 1 && messages.contains("will not be overwritten"), "{messages}");
        }
        assert_eq!(fs::read(game.path().join(input)).unwrap(), before);
    }
    put(game.path(), "levels/room.lvl", "#>Z");
    assert_eq!(run(game.path(), "pack . -o out.pack").0, 1);
    assert_eq!(fs::read_dir(game.path()).unwrap().count(), 4);
}
