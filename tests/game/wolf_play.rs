//! Wolfenstein 3D sets, played by the same code.

use mode13::import::Source;
use mode13::internals::{AiState, arms, keys};
use mode13::{Engine, Status, Things};

use crate::common::wolf::{Map, Set};
use crate::common::{begin, hold, operate, position, setup, wait};
use crate::{ai_state, monster};

fn open(maps: Vec<Option<Map>>) -> Source {
    let folder = tempfile::tempdir().unwrap();
    Set { maps, has_copies: true }.write(folder.path());
    Source::open(&[folder.path()], &Default::default()).unwrap()
}

/// One row, from the tiles of its two planes.
fn play(row: &[(u16, u16)], skill: u8) -> Engine<'static> {
    let (structure, objects) = row.iter().copied().unzip();
    begin(
        open(vec![Some(Map { name: "Row", width: row.len(), planes: [structure, objects] })])
            .pack(0)
            .unwrap(),
        setup(Things::All, skill),
    )
}

const START: (u16, u16) = (108, 20);
const FLOOR: (u16, u16) = (108, 0);

#[test]
fn monsters_come_by_skill_and_some_patrol() {
    let row = [START, (1, 0), (108, 112), FLOOR, FLOOR, (108, 144), (108, 180)];
    assert_eq!([1, 2, 3, 4].map(|skill| play(&row, skill).tally().monsters), [1, 1, 2, 3]);
    let mut engine = play(&row, 1);
    wait(&mut engine, 200);
    assert!(ai_state(&engine) == AiState::PATROLLING && monster(&engine, 0).pose.position.x > 4);
}

#[test]
fn a_guard_in_ambush_is_deaf() {
    for (floor, expected) in [(108, AiState::HUNTING), (106, AiState::POSTED)] {
        let mut engine = play(&[(108, 22), FLOOR, FLOOR, (floor, 108)], 1);
        hold(&mut engine, 30, |input| input.fire = true);
        assert_eq!(ai_state(&engine), expected);
    }
}

#[test]
fn pickups_a_locked_door_and_the_lift_lead_out() {
    for (floor, secret) in [(108, false), (107, true)] {
        let mut engine =
            play(&[START, (108, 43), (108, 50), (108, 52), (92, 0), (floor, 0), (21, 0)], 1);
        for _ in 0..2 {
            hold(&mut engine, 150, |input| input.forward = true);
            operate(&mut engine);
        }
        assert_eq!(
            (engine.status(), keys(&engine), engine.tally().score),
            (Status::Completed { secret }, 1, 100)
        );
        assert_eq!(
            Vec::from_iter(arms(&engine).map(|(number, _, shots)| (number, shots))),
            [(0, None), (1, Some(14)), (2, Some(14))]
        );
    }
}

#[test]
fn an_episode_goes_by_its_secret_map_to_its_boss() {
    let source = open(vec![Some(Map::of("Any", &[">"])); 20]);
    let next = [(0, false), (0, true), (9, false), (7, false), (8, false), (12, true), (18, false)];
    assert_eq!(
        next.map(|(index, secret)| source.next_map(index, secret)),
        [Some(1), Some(9), Some(1), Some(8), None, Some(19), None]
    );
}

#[test]
fn the_sets_own_digitised_sound_is_played() {
    let (mut engine, mut frames) = (play(&[START, (90, 0), FLOOR], 1), [[0; 2]; 4000]);
    engine.set_volumes(10, 0);
    operate(&mut engine);
    engine.mix(&mut frames);
    // The sample's door is one steady level for 1,000 samples at 7,042 Hz: 3,131 frames.
    assert!(frames[200][0] > 500 && frames[200..3000].iter().all(|frame| *frame == frames[200]));
    assert_eq!(frames[3200], [0; 2]);
}

const GOAL: (u16, u16) = (108, 99);

/// With no damage, so that only the map can stop the walk.
fn reaches_the_goal(rows: &[&[(u16, u16)]], things: Things, skill: u8) -> bool {
    let (structure, objects) = rows.concat().into_iter().unzip();
    let map = Map { name: "Rows", width: rows[0].len(), planes: [structure, objects] };
    let mut setup = setup(things, skill);
    setup.no_damage = true;
    let mut engine = begin(open(vec![Some(map)]).pack(0).unwrap(), setup);
    hold(&mut engine, 300, |input| input.forward = true);
    engine.status() == Status::Completed { secret: false }
}

#[test]
fn a_wall_or_a_door_with_an_actor_in_it_is_walked_through() {
    let (wall, gold_door, dead_guard, guard, puddle) = (1, 92, 124, 108, 23);
    for (cell, is_passable) in [
        ((wall, dead_guard), true),
        ((gold_door, dead_guard), true),
        ((wall, guard), true),
        ((wall, puddle), false),
        ((gold_door, 0), false),
    ] {
        let row = [START, cell, FLOOR, GOAL];
        assert_eq!(reaches_the_goal(&[&row], Things::Decor, 1), is_passable, "{cell:?}");
    }
}

#[test]
fn what_a_patrol_begins_by_facing_is_walked_through_on_that_patrols_skills() {
    let (patrols_north_from_skill_3, patrols_south, stands_north) = (149, 115, 109);
    for solid in [(1, 0), (93, 0), (108, 30)] {
        let reaches = |guard, skill| {
            let rows = [&[START, solid, GOAL][..], &[(1, 0), (108, guard), (1, 0)]];
            reaches_the_goal(&rows, Things::Decor, skill)
        };
        let by_skill = [1, 2, 3, 4].map(|skill| reaches(patrols_north_from_skill_3, skill));
        assert_eq!(by_skill, [false, false, true, true], "{solid:?}");
        assert!(!reaches(patrols_south, 4) && !reaches(stands_north, 4));
    }
}

#[test]
fn a_patrol_walks_through_the_wall_that_it_faces() {
    let mut engine = play(&[START, (1, 0), (108, 112), (1, 0), FLOOR, FLOOR, FLOOR], 1);
    wait(&mut engine, 350);
    assert!(monster(&engine, 0).pose.position.x > 4);
}

#[test]
fn a_wall_that_is_walked_through_still_stops_sight_and_shots_and_is_drawn_from_within() {
    let mut engine = play(&[START, FLOOR, (1, 124), FLOOR, (106, 110)], 1);
    hold(&mut engine, 200, |input| input.fire = true);
    assert_eq!((ai_state(&engine), engine.tally().kills), (AiState::POSTED, 0));
    while position(&engine).0 < 3.1 {
        hold(&mut engine, 1, |input| (input.forward, input.sneak) = (true, true));
        crate::common::frame(&mut engine);
        assert!(engine.tally().tics < 1000);
    }
}

#[test]
fn a_guard_that_stands_in_a_wall_can_be_shot() {
    let mut engine = play(&[START, FLOOR, FLOOR, (1, 110), FLOOR], 1);
    hold(&mut engine, 200, |input| input.fire = true);
    assert_eq!(engine.tally().kills, 1);
}
