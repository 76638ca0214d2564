//! What our own levels do: switches, remote doors, teleports, messages, objectives and secret exits.

use mode13::import::{PackBuf, Source};
use mode13::internals::{entities, message, objectives};
use mode13::{Engine, Saved, Status, Things};

use crate::common::udmf::rooms;
use crate::common::{begin, frame, hold, level, operate, pose, position, setup, wait};

fn grid(legend: &str, map: &str) -> PackBuf {
    level(&format!("[legend]\n{legend}\n[map]\n{map}"))
}

fn play(pack: PackBuf) -> Engine<'static> {
    begin(pack, setup(Things::All, 2))
}

fn walk(engine: &mut Engine, tics: u32) {
    hold(engine, tics, |input| input.forward = true);
}

fn use_from(engine: &mut Engine, x: f64, y: f64, degrees: i32) {
    engine.place_player(pose(x, y, degrees)).unwrap();
    operate(engine);
    wait(engine, 1);
}

fn reloaded(engine: &Engine, pack: PackBuf) -> Engine<'static> {
    let mut bytes = Vec::new();
    engine.save(0, &mut |part| bytes.extend(part));
    let pack = Box::leak(Box::new(pack)).pack();
    let memory = vec![0; Engine::memory_needed(&pack)].leak();
    Engine::load(pack, memory, &Saved::new(&bytes).unwrap()).unwrap()
}

fn gated_hall() -> PackBuf {
    grid(
        "S = switch exit, opens gate, say A chain rattles.\nG = door door_iron, tag Gate",
        "######\nS>.G.#\n######",
    )
}

#[test]
fn a_remote_door_opens_only_by_its_switch_and_then_for_good() {
    let mut engine = play(gated_hall());
    use_from(&mut engine, 2.5, 1.5, 0);
    assert_eq!(message(&engine), "This door is opened from elsewhere.");
    walk(&mut engine, 200);
    assert!(position(&engine).0 < 3.0);

    use_from(&mut engine, 1.5, 1.5, 180);
    assert_eq!(message(&engine), "A chain rattles.");
    wait(&mut engine, 2000);
    use_from(&mut engine, 2.5, 1.5, 0);
    walk(&mut engine, 200);
    assert!(position(&engine).0 > 4.0, "neither time nor a hand closes it");
}

#[test]
fn a_used_switch_looks_used_after_a_load() {
    let mut engine = play(gated_hall());
    engine.set_bare(true);
    engine.place_player(pose(1.5, 1.5, 180)).unwrap();
    let before = frame(&mut engine);
    operate(&mut engine);
    let after = frame(&mut engine);
    assert!(before != after);

    let mut loaded = reloaded(&engine, gated_hall());
    loaded.set_bare(true);
    assert_eq!(loaded.state_hash(), engine.state_hash());
    assert!(frame(&mut loaded) == after);
}

#[test]
fn two_teleports_are_a_stair_that_can_be_taken_again_and_again() {
    let stair = || {
        grid(
            "a = tag down, teleport up\nb = tag up, teleport down",
            "##########\n#>.a##b..#\n##########",
        )
    };
    let mut engine = play(stair());
    for _ in 0..2 {
        engine.place_player(pose(2.9, 1.5, 0)).unwrap();
        while position(&engine).0 < 4.0 {
            walk(&mut engine, 1);
            assert!(engine.tally().tics < 500);
        }
        assert_eq!(engine.player(), pose(6.5, 1.5, 0), "one faces the open floor");
        engine = reloaded(&engine, stair());
        wait(&mut engine, 50);
        assert_eq!(position(&engine), (6.5, 1.5), "the teleport there waits");
    }
    use_from(&mut engine, 7.5, 1.5, 180);
    use_from(&mut engine, 6.9, 1.5, 180);
    assert_eq!(engine.player(), pose(3.5, 1.5, 180));
}

#[test]
fn nobody_is_teleported_into_a_guard() {
    let legend = "a = teleport post\nw = thing watchman, tag post";
    let mut engine = play(grid(legend, "#######\n#>a#w.#\n#######"));
    use_from(&mut engine, 2.5, 1.5, 0);
    assert_eq!((position(&engine), message(&engine)), ((2.5, 1.5), "Somebody is in the way."));
}

#[test]
fn the_exit_waits_for_every_thing_of_an_objective_and_for_any_cell_of_one() {
    let legend = "g = thing goblet, objective Steal both goblets\n\
                  h = thing crown, skill 4, objective Steal both goblets\n\
                  o = objective Find the yard\n\
                  w = thing watchman";
    let mut engine = play(grid(legend, "#########\n!>.g.g.o#\n#######oh\n#w#######\n#########"));
    let is_left = |engine: &mut Engine, text: &str| {
        use_from(engine, 1.5, 1.5, 180);
        assert_eq!((engine.status(), message(engine)), (Status::Playing, text));
    };
    for x in [3.5, 5.5] {
        is_left(&mut engine, "Not yet. Steal both goblets.");
        engine.place_player(pose(x, 1.5, 0)).unwrap();
        wait(&mut engine, 20);
    }
    assert!(objectives(&engine).eq([("Steal both goblets", true), ("Find the yard", false)]));
    is_left(&mut engine, "Not yet. Find the yard.");
    use_from(&mut engine, 7.5, 1.5, 90);
    use_from(&mut engine, 1.5, 1.5, 180);
    assert_eq!(engine.status(), Status::Completed { secret: false });
}

#[test]
fn a_monster_sets_its_effects_off_when_it_falls() {
    let legend = "w = thing hound, facing east, opens cage, say The cage springs open.\n\
                  G = door door_iron, tag cage";
    let mut engine = play(grid(legend, "######\n#>wG.#\n######"));
    wait(&mut engine, 20);
    assert_ne!(message(&engine), "The cage springs open.");
    hold(&mut engine, 100, |input| input.fire = true);
    walk(&mut engine, 200);
    assert!(position(&engine).0 > 4.0);
}

#[test]
fn a_secret_exit_says_so() {
    let mut engine = play(grid("X = exit exit, secret", "###\n!>X\n###"));
    operate(&mut engine);
    assert_eq!(engine.status(), Status::Completed { secret: true });
}

#[test]
fn words_that_lead_nowhere_are_errors() {
    let long = format!("x = objective {}", "a".repeat(37));
    for (legend, cause) in [
        (
            "x = opens gaet\ny = door door_iron, tag gate",
            "no door has the tag `gaet`; did you mean `gate`?",
        ),
        (
            "x = teleport twin\ny = tag twin",
            "2 places have the tag `twin`, and a teleport leads to one",
        ),
        (
            "x = douses hall\ny = thing barrel, tag hall",
            "no lamp that can be put out has the tag `hall`",
        ),
        ("x = thing barrel, objective Roll it\ny = wall stone", "an effect needs a trigger"),
        (&format!("{long}\ny = wall stone"), "at most 36 letters, and this has 37"),
    ] {
        let text = format!("[legend]\n{legend}\n[map]\n#######\n#>xy.y#\n#######");
        let error =
            Source::from_level_text("a.lvl", &text).and_then(|it| it.pack(0)).err().unwrap();
        assert!(error.to_string().contains(cause), "{error}");
    }
}

pub fn sectors(text: &str) -> Engine<'static> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("rooms.udmf");
    std::fs::write(&path, text).unwrap();
    play(Source::open(&[path], &Default::default()).and_then(|it| it.pack(0)).unwrap())
}

#[test]
fn a_sector_map_has_the_same_words() {
    let mut engine = sectors(&rooms(
        &["", "heightceiling = 0; tag = \"gate\";", "say = \"A cold room.\";"],
        ["switch = true; opens = \"gate\";", "exit = true; secretexit = true;"],
        "thing { name = \"crown\"; x = 20; y = 110; objective = \"Steal the crown\"; }",
    ));
    use_from(&mut engine, 1.5, -1.0, 0);
    assert_eq!(message(&engine), "This door is opened from elsewhere.");
    use_from(&mut engine, 0.5, -0.5, 180);
    engine.place_player(pose(1.0, -1.0, 0)).unwrap();
    wait(&mut engine, 1000);
    walk(&mut engine, 120);
    assert_eq!(message(&engine), "A cold room.");

    use_from(&mut engine, 5.5, -1.0, 0);
    assert_eq!(message(&engine), "Not yet. Steal the crown.");
    engine.place_player(pose(0.4, -1.6, 0)).unwrap();
    wait(&mut engine, 10);
    use_from(&mut engine, 5.5, -1.0, 0);
    assert_eq!(engine.status(), Status::Completed { secret: true });
}

#[test]
fn a_sector_teleports_to_a_landing() {
    let mut engine = sectors(&rooms(
        &["", "teleport = \"yard\";", ""],
        ["", ""],
        "thing { name = \"landing\"; tag = \"yard\"; x = 320; y = 32; angle = 90; }",
    ));
    use_from(&mut engine, 3.0, -1.0, 0);
    assert_eq!(engine.player(), pose(5.0, -0.5, 90));
}

#[test]
fn a_patrol_in_a_sector_map_turns_at_arrows() {
    let engine = &mut sectors(&rooms(
        &["", "heightceiling = 0;", "", "", "", ""],
        ["", ""],
        "thing { name = \"watchman\"; x = 480; y = 70; patrol = true; }\n\
         thing { name = \"arrow\"; x = 640; y = 64; angle = 180; }\n\
         thing { name = \"arrow\"; x = 384; y = 64; }",
    ));
    let places = Vec::from_iter((0..2000).map(|_| {
        wait(engine, 1);
        (entities(engine).next().unwrap().pose.position.x * 64).to_num::<i32>()
    }));
    let [west, east] = [places.iter().min(), places.iter().max()].map(|it| *it.unwrap());
    assert!(west.abs_diff(384) <= 48 && east.abs_diff(640) <= 48, "{west} to {east}");
}

#[test]
fn a_patrol_in_a_sector_map_keeps_its_pace_however_far_off_the_player_is() {
    for player in [5.0, 2.5, 0.5, 23.5] {
        let things = "thing { name = \"watchman\"; x = 400; y = 80; patrol = true; }";
        let mut engine = sectors(&rooms(&["lightlevel = 0;"; 12], ["", ""], things));
        engine.place_player(pose(player, -0.5, 0)).unwrap();
        wait(&mut engine, 280);
        let east: f64 = entities(&engine).next().unwrap().pose.position.x.to_num();
        assert!((3.6..4.3).contains(&(east - 6.25)), "a cell a second, from {player}: {east}");
    }
}
