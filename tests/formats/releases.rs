//! One sample of each stored format, as a release wrote it. Every later release must open them, so
//! none is ever made again: a new version of a format adds a folder beside `fixtures/1`.

use std::fs;
use std::path::{Path, PathBuf};

use mode13::{Engine, Saved};
use serde_json::json;

use crate::commands::json_of;
use crate::common::{engine, frame, hold, position};
use crate::games::source;

fn fixtures() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/1")
}

#[test]
fn a_game_with_a_level_of_each_kind_opens_and_so_does_its_album() {
    let maps = json!({ "maps": [
        { "name": "Hall", "start": { "x": 1.5, "y": 1.5, "angle": 0 }, "monsters": 1,
          "width": 8, "height": 4, "walls": 21, "doors": 1, "pushwalls": 0 },
        { "name": "Cell", "start": { "x": 1.5, "y": 1.5, "angle": 0 }, "monsters": 0,
          "width": 4, "height": 3, "walls": 10, "doors": 0, "pushwalls": 0 },
        { "name": "Yard", "start": { "x": 60, "y": 300, "angle": 270 }, "monsters": 1, "lines": 3, "sectors": 1 },
    ] });
    for path in ["game", "game.pack"] {
        assert_eq!(json_of(&fixtures(), &format!("info {path} --json")), maps);
        let source = source(fixtures().join(path));
        for map in 0..3 {
            let mut engine = engine(source.pack(map).unwrap());
            hold(&mut engine, 30, |input| input.forward = true);
            assert_eq!((engine.inventory().health(), engine.ending()), (77, "That was all."));
        }
    }
}

#[test]
fn a_pack_draws_its_own_art_in_its_own_colours() {
    let picture = frame(&mut engine(source(fixtures().join("hall.pack")).pack(0).unwrap()));
    // The wall on the left is plain green.
    let [red, green, blue] = picture.dac().0[usize::from(picture.memory()[100][0])].channels();
    assert!(green > 32 && red == 0 && blue == 0);
}

#[test]
fn saves_of_a_grid_and_of_a_sector_map_go_on() {
    for path in ["game", "game.pack"] {
        for (file, name, place) in [
            ("hall.sav", "Hall", (2.0..3.0, 1.0..2.0)),
            ("yard.sav", "Yard", (0.5..1.5, -4.0..-3.0)),
        ] {
            let bytes = fs::read(fixtures().join(file)).unwrap();
            let saved = Saved::new(&bytes).unwrap();
            let pack = source(fixtures().join(path)).restore(&saved).unwrap();
            let mut memory = vec![0; Engine::memory_needed(&pack.pack())];
            let mut engine = Engine::load(pack.pack(), &mut memory, &saved).unwrap();
            assert_eq!(
                (engine.name(), engine.tally().tics, engine.inventory().health()),
                (name, 30, 77)
            );
            assert!(
                place.0.contains(&position(&engine).0) && place.1.contains(&position(&engine).1)
            );
            hold(&mut engine, 70, |input| input.forward = true);
            assert_eq!(engine.tally().tics, 100);
        }
    }
}

#[test]
fn a_demo_replays_to_the_state_that_was_recorded() {
    let outcome = json_of(&fixtures(), "replay hall.demo game.pack --json");
    assert_eq!(outcome["completed"], true);
}
