//! One sample of each stored format, as a release wrote it. Every later release must open them, so
//! none is ever made again: a new version of a format adds a folder beside `fixtures/1`.

use std::fs;
use std::path::{Path, PathBuf};

use mode13::{Engine, Pack, PackError, Saved};
use serde_json::json;

use crate::commands::{json_of, run};
use crate::common::{engine, frame, hold, position};
use crate::games::source;

/// The last is today's. Each has packs of the game in the first.
const PACK_VERSIONS: [&str; 5] = ["1", "2", "3", "4", "5"];
/// The same for saves and demos.
const VERSIONS: [&str; 4] = ["1", "2", "3", "4"];
const GAME: &str = "1/game";

fn fixtures() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures")
}

/// The game's folder, and its album of each version.
fn games() -> impl Iterator<Item = String> {
    [GAME.into()].into_iter().chain(PACK_VERSIONS.map(|version| format!("{version}/game.pack")))
}

fn load(game: &str, save: &str) -> Engine<'static> {
    let saved = Saved::new(fs::read(fixtures().join(save)).unwrap().leak()).unwrap();
    let pack = Box::leak(Box::new(source(fixtures().join(game)).restore(&saved).unwrap())).pack();
    Engine::load(pack, vec![0; Engine::memory_needed(&pack)].leak(), &saved).unwrap()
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
    for path in games() {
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
    for version in PACK_VERSIONS {
        let pack = source(fixtures().join(version).join("hall.pack")).pack(0).unwrap();
        let picture = frame(&mut engine(pack));
        // The wall on the left is plain green.
        let [red, green, blue] = picture.dac().0[usize::from(picture.memory()[100][0])].channels();
        assert!(green > 32 && red == 0 && blue == 0);
    }
}

#[test]
fn the_engine_says_what_it_cannot_read_and_pack_upgrades_it() {
    let refusal = |bytes| Pack::new(bytes).err();
    let older = refusal(mode13::include_pack!("../fixtures/1/hall.pack")).unwrap();
    assert!(older == PackError::Version(1) && older.to_string().contains("`mode13 pack` upgrades"));
    assert_eq!(refusal(mode13::include_pack!("../fixtures/2/game.pack")), Some(PackError::Album));

    let folder = tempfile::tempdir().unwrap();
    fs::copy(fixtures().join("1/hall.pack"), folder.path().join("old.pack")).unwrap();
    assert_eq!(run(folder.path(), "pack old.pack -o new.pack").0, 0);
    let today = fixtures().join(PACK_VERSIONS[PACK_VERSIONS.len() - 1]).join("hall.pack");
    assert!(fs::read(folder.path().join("new.pack")).unwrap() == fs::read(today).unwrap());
}

#[test]
fn saves_of_a_grid_and_of_a_sector_map_go_on() {
    for (game, version) in games().flat_map(|game| VERSIONS.map(|it| (game.clone(), it))) {
        for (file, name, place) in [
            ("hall.sav", "Hall", (2.0..3.0, 1.0..2.0)),
            ("yard.sav", "Yard", (0.5..1.5, -4.0..-3.0)),
        ] {
            let mut engine = load(&game, &format!("{version}/{file}"));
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

/// If this fails, a layout has changed: that needs a new version, a migration and new samples.
#[test]
fn a_save_of_any_version_is_written_again_as_todays_sample() {
    for (file, map) in [("hall.sav", 0), ("yard.sav", 2)] {
        let today = fs::read(fixtures().join(VERSIONS[VERSIONS.len() - 1]).join(file)).unwrap();
        for version in VERSIONS {
            let mut again = Vec::<u8>::new();
            load(GAME, &format!("{version}/{file}")).save(map, &mut |part| again.extend(part));
            assert!(again == today, "{version}/{file}");
        }
    }
}

#[test]
fn a_demo_replays_to_the_state_that_was_recorded() {
    for version in VERSIONS {
        let outcome =
            json_of(&fixtures(), &format!("replay {version}/hall.demo 1/game.pack --json"));
        assert_eq!(outcome["completed"], true);
    }
}

/// In this save a red floor that hurts is on its way down to a green one, whose tile it is to take.
#[test]
fn a_floor_that_was_saved_as_it_sank_changes_as_it_arrives() {
    let mut engine = load(GAME, "2/sinking.sav");
    let floors = |engine: &Engine| {
        [0, 1].map(|sector| {
            let state = mode13::internals::sector_states(engine)[sector];
            (state.floor, state.floor_tile, state.damage)
        })
    };
    let [model, sinking] = floors(&engine);
    assert!(sinking.0 > model.0 && sinking.0 < 4 && sinking.1 != model.1 && sinking.2 == 5);
    hold(&mut engine, 512, |_| ());
    assert_eq!(floors(&engine), [model; 2]);
}

/// Their levels and rules have been replaced since, and each plays by its own.
#[test]
fn the_title_demos_of_earlier_releases_still_finish() {
    let first = ["gatehouse", "cellars", "foundry", "tower"].map(|name| format!("1/{name}.demo"));
    for demo in first.into_iter().chain(["4/gatehouse.demo".into()]) {
        let (status, outcome, _) = run(&fixtures(), &format!("replay {demo} --headless"));
        assert!(status == 0 && outcome.contains("level completed"), "{demo}: {outcome}");
    }
}
