//! Wolfenstein 3D sets, played by the same code.

use mode13::import::Source;
use mode13::internals::{AiState, arms, keys};
use mode13::{Engine, Status, Things};

use crate::common::wolf::{Map, Set};
use crate::common::{begin, hold, operate, setup, wait};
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
