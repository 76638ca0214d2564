//! Monsters, weapons and pickups in a sector map, and its saves.

use fastrand::Rng;
use mode13::import::{Recorder, Source};
use mode13::internals::{AiState, arms, entities};
use mode13::{Engine, Saved, Status, Things};

use crate::common::wad::{ALWAYS, Map, Sector};
use crate::common::{begin, frame, freedoom, hold, setup, wait};
use crate::saves::{inputs, load, resealed, save};
use crate::sector_moves::{ceiling, east, play, room, row, stand, tagged, walk};
use crate::{ai_state, monster};

const RIFLEMAN: u16 = 3004;
const THROWER: u16 = 3001;
const BITER: u16 = 3002;
const FLOATER: u16 = 3005;
const BARREL: u16 = 2035;
const DEAF: u16 = 8;

/// A monster in the last of some rooms, which faces west or east.
fn with_monster(sectors: &[Sector], special: u16, number: u16, angle: i16) -> Map {
    let mut map = row(sectors, special);
    map.add_thing(number, [256 * sectors.len() as i16 - 128, 128], ALWAYS).angle = angle;
    map
}

fn monster_east(engine: &Engine) -> f64 {
    monster(engine, 0).pose.position.x.to_num::<f64>() * 64.0
}

/// Fires the pistol at the west wall.
fn make_noise(engine: &mut Engine) {
    engine.face(mode13::Angle::HALF_TURN);
    hold(engine, 10, |input| input.fire = true);
}

#[test]
fn a_monster_sees_over_a_low_wall_and_under_a_high_lintel_but_not_past_others() {
    let cases = [
        (room(30, 128), true),
        (room(60, 128), false),
        (room(0, 50), true),
        (room(0, 20), false),
        (room(0, 0), false),
        (room(100, 128), false),
    ];
    for (between, sees) in cases {
        let mut engine =
            play(&with_monster(&[room(0, 128), between, room(0, 128)], 0, RIFLEMAN, 180));
        wait(&mut engine, 200);
        assert_eq!(ai_state(&engine) != AiState::POSTED, sees, "{:?}", between.heights);
    }
}

#[test]
fn a_monster_sees_only_ahead_and_less_far_in_the_dark() {
    let notices = |light: i16, angle: i16| {
        let mut engine =
            play(&with_monster(&[Sector { light, ..room(0, 128) }; 6], 0, RIFLEMAN, angle));
        wait(&mut engine, 200);
        ai_state(&engine) != AiState::POSTED
    };
    assert_eq!([notices(255, 180), notices(255, 0), notices(0, 180)], [true, false, false]);
}

#[test]
fn a_shot_is_heard_through_any_opening_but_not_through_a_wall_or_by_the_deaf() {
    let hears = |between: Sector, flags: u16| {
        let mut map = with_monster(&[room(0, 128), between, room(0, 128)], 0, RIFLEMAN, 0);
        map.things[1].flags |= flags;
        let mut engine = play(&map);
        make_noise(&mut engine);
        ai_state(&engine) == AiState::HUNTING
    };
    assert_eq!(
        [hears(room(120, 128), 0), hears(room(0, 0), 0), hears(room(0, 128), DEAF)],
        [true, false, false]
    );
}

#[test]
fn a_hunter_finds_its_way_round_corners_and_up_steps() {
    // A U: the player is at the top of one arm, and the monster at the top of the other.
    let mut map = Map::default();
    let square = |x: i16, y: i16| [[x, y], [x, y + 128], [x + 128, y + 128], [x + 128, y]];
    let way = [(0, 256), (0, 128), (0, 0), (128, 0), (256, 0), (256, 128), (256, 256)];
    for (step, (x, y)) in (0..).zip(way) {
        map.add_room(&square(x, y), room(-16 * step, 128));
    }
    map.add_thing(1, [64, 320], ALWAYS);
    map.add_thing(BITER, [320, 320], ALWAYS);
    let mut engine = play(&map);
    make_noise(&mut engine);
    wait(&mut engine, 600);
    assert!(engine.inventory().health() < 100, "it got to {:?}", monster(&engine, 0).pose);
}

#[test]
fn a_walker_keeps_off_a_drop_and_a_flyer_crosses_it() {
    for (number, crosses) in [(BITER, false), (FLOATER, true)] {
        let mut engine =
            play(&with_monster(&[room(0, 200), room(-100, 200), room(60, 200)], 0, number, 180));
        let mut westmost = f64::MAX;
        for _ in 0..1500 {
            wait(&mut engine, 1);
            westmost = westmost.min(monster_east(&engine));
        }
        assert_eq!(westmost < 512.0, crosses, "{number} got to {westmost}");
    }
}

#[test]
fn a_hunter_opens_a_plain_door_but_not_a_locked_one() {
    for (special, opens) in [(1, true), (26, false)] {
        let mut map = row(&[room(0, 128), room(0, 0), room(0, 128)], special);
        map.things[0].place = [600, 128];
        map.add_thing(BITER, [128, 128], ALWAYS);
        // The noise goes by a slit round the door.
        map.add_room(
            &[[0, 256], [0, 264], [768, 264], [768, 256], [512, 256], [256, 256]],
            room(120, 128),
        );
        let mut engine = play(&map);
        make_noise(&mut engine);
        wait(&mut engine, 300);
        assert_eq!(ceiling(&engine, 1) > 0.0, opens);
    }
}

#[test]
fn a_missile_hurts_whoever_stands_still_and_can_be_dodged() {
    for dodges in [false, true] {
        let mut engine =
            play(&with_monster(&[room(0, 200), room(-100, 200), room(60, 200)], 0, THROWER, 180));
        while entities(&engine).count() == 1 {
            wait(&mut engine, 1);
            assert!(engine.tally().tics < 1000);
        }
        hold(&mut engine, 20, |input| input.left = dodges);
        let first = |engine: &Engine| {
            entities(engine).nth(1).is_some_and(|missile| missile.phase.is_none())
        };
        while first(&engine) {
            wait(&mut engine, 1);
        }
        assert_eq!(engine.inventory().health() == 100, dodges);
    }
}

#[test]
fn shots_aim_up_at_a_ledge_and_the_dead_drop_what_they_had() {
    let mut engine =
        play(&with_monster(&[room(0, 300), room(0, 300), room(24, 300)], 0, RIFLEMAN, 0));
    hold(&mut engine, 120, |input| input.fire = true);
    assert_eq!((engine.tally().kills, ai_state(&engine)), (1, AiState::DEAD));
    let bullets = |engine: &Engine| arms(engine).nth(1).unwrap().2.unwrap();
    let (before, drop) =
        (bullets(&engine), entities(&engine).find(|thing| thing.item.is_some()).unwrap());
    engine.place_player(drop.pose).unwrap();
    wait(&mut engine, 40);
    assert_eq!(bullets(&engine), before + 5);
}

#[test]
fn an_item_on_a_high_ledge_is_out_of_reach() {
    for (height, is_taken) in [(40, true), (64, false)] {
        let mut map = Map::row(&[room(0, 200), room(height, 200)]);
        map.add_thing(2013, [264, 128], ALWAYS);
        let mut engine = play(&map);
        walk(&mut engine, 60);
        assert_eq!(engine.inventory().health(), if is_taken { 200 } else { 100 });
    }
}

#[test]
fn barrels_stand_in_the_way_and_go_off_one_after_another() {
    let mut map = Map::row(&[room(0, 128); 3]);
    for x in [400, 460, 520] {
        map.add_thing(BARREL, [x, 128], ALWAYS);
    }
    map.add_thing(RIFLEMAN, [560, 170], ALWAYS | DEAF);
    let mut engine = play(&map);
    assert_eq!(engine.tally().monsters, 1);
    hold(&mut engine, 1, |input| input.sneak = true);
    hold(&mut engine, 200, |input| (input.forward, input.sneak) = (true, true));
    assert!((370.0..=374.0).contains(&east(&engine)), "{}", east(&engine));
    stand(&mut engine, 128.0, 128.0, 0);
    while ai_state(&engine) != AiState::DEAD {
        hold(&mut engine, 1, |input| input.fire = true);
    }
    wait(&mut engine, 100);
    assert_eq!((engine.tally().kills, engine.inventory().health()), (1, 100));
    walk(&mut engine, 200);
    assert!(east(&engine) > 700.0);
}

#[test]
fn armour_takes_a_third() {
    let loss = |number| {
        let mut map = Map::row(&[Sector { special: 16, ..room(0, 128) }]);
        map.add_thing(number, [128, 128], ALWAYS);
        let mut engine = play(&map);
        wait(&mut engine, 10);
        let before = engine.inventory().health();
        wait(&mut engine, 64);
        before - engine.inventory().health()
    };
    assert_eq!([loss(34), loss(2018)], [20, 14]);
}

#[test]
fn a_line_that_is_shot_opens_its_door() {
    let mut engine = play(&row(&[room(0, 128), tagged(0, 0), room(0, 128)], 46));
    hold(&mut engine, 60, |input| input.fire = true);
    assert!(ceiling(&engine, 1) > 20.0);
}

/// A door, a lift, a crusher and a teleport, with one of most things.
fn playground() -> Source {
    let glowing = Sector { special: 8, light: 255, ..room(8, 200) };
    let mut map =
        row(&[room(0, 200), tagged(20, 200), glowing, Sector { tag: 2, ..room(0, 100) }], 88);
    for (line, special, tag) in [(5, 77, 2), (8, 97, 1)] {
        (map.lines[line].special, map.lines[line].arguments[0]) = (special, tag);
    }
    let things = [14, RIFLEMAN, THROWER, BITER, FLOATER, BARREL, 2003, 2046, 2019, 2022, 3006];
    for (place, number) in (0..).zip(things) {
        map.add_thing(number, [300 + 64 * place, 50 + 75 * (place % 3)], ALWAYS);
    }
    map.add_thing(2003, [128, 128], ALWAYS);
    map.source()
}

/// Plays at random, and now and then saves, loads and plays both on.
fn compare_with_saves(source: &Source, map: usize, seed: u64, rounds: u32) {
    let (mut steady, mut inputs) =
        (begin(source.pack(map).unwrap(), setup(Things::All, 1)), inputs(seed));
    for _ in 0..rounds {
        inputs.by_ref().take(300).for_each(|input| steady.tic(input, &mut ()));
        let mut loaded = load(source, &save(&steady)).unwrap();
        for input in inputs.by_ref().take(200) {
            steady.tic(input, &mut ());
            loaded.tic(input, &mut ());
        }
        assert_eq!(steady.state_hash(), loaded.state_hash(), "map {map}, seed {seed}");
        [&mut steady, &mut loaded].into_iter().for_each(|engine| engine.set_bare(true));
        assert!(frame(&mut steady) == frame(&mut loaded));
    }
}

#[test]
fn a_saved_sector_map_goes_on_as_if_it_had_not_stopped() {
    let source = playground();
    (0..20).for_each(|seed| compare_with_saves(&source, 0, seed, 4));
}

#[test]
#[ignore = "needs Freedoom"]
fn every_map_of_freedoom_is_played_saved_and_loaded() {
    for source in ["freedoom1.wad", "freedoom2.wad"].map(freedoom) {
        (0..source.map_count()).for_each(|map| compare_with_saves(&source, map, map as u64, 2));
    }
}

#[test]
fn a_demo_of_a_sector_map_replays_exactly() {
    let source = playground();
    let mut engine = begin(source.pack(0).unwrap(), setup(Things::All, 1));
    let mut recorder = Recorder::begin(&engine, 0);
    for input in inputs(5).take(2000) {
        recorder.push(input);
        engine.tic(input, &mut ());
    }
    let demo = recorder.finish(&engine);
    let mut again = load(&source, &demo).unwrap();
    Saved::new(&demo).unwrap().inputs().for_each(|input| again.tic(input, &mut ()));
    assert_eq!((again.state_hash(), again.player()), (engine.state_hash(), engine.player()));
    assert!(engine.tally().alarms > 0 && engine.status() != Status::Completed { secret: false });
}

#[test]
fn a_forged_save_of_a_sector_map_is_refused_or_else_plays() {
    let (source, mut random) = (playground(), Rng::with_seed(8));
    let mut engine = begin(source.pack(0).unwrap(), setup(Things::All, 1));
    inputs(1).take(400).for_each(|input| engine.tic(input, &mut ()));
    let (bytes, mut played) = (save(&engine), 0);
    let pack = source.pack(0).unwrap();
    let mut memory = vec![0; Engine::memory_needed(&pack.pack())];
    for seed in 0..3000 {
        let mut forged = bytes.clone();
        for _ in 0..random.u8(1..4) {
            // The state is at the end.
            forged[bytes.len() - random.usize(5..4200)] =
                [0, 127, 128, 255, random.u8(..)][random.usize(..5)];
        }
        let forged = resealed(forged);
        let Ok(Ok(mut engine)) =
            Saved::new(&forged).map(|saved| Engine::load(pack.pack(), &mut memory, &saved))
        else {
            continue;
        };
        inputs(seed).take(60).for_each(|input| engine.tic(input, &mut ()));
        frame(&mut engine);
        played += 1;
    }
    assert!((500..2900).contains(&played), "{played} played");
}
