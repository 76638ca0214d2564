//! Coins, floors and bells, and how danger is shown.

use mode13::internals::AiState;
use mode13::internals::senses::{Danger, ThreatSide, coins, danger, step_loudness, threat_side};
use mode13::{Angle, Input};

use super::*;
use crate::common::hold;
use crate::common::udmf::rooms;
use crate::triggers::sectors;
use crate::{ai_state, monster};

fn throw(engine: &mut Engine) {
    hold(engine, 30, |input| input.throw = true);
    wait(engine, 30);
}

#[test]
fn a_coin_draws_a_guard_to_where_it_lands_seven_cells_off_or_at_a_wall() {
    for (row, lands) in [(">...........", 7.5), (">....#......", 5.0)] {
        let mut engine = play(10, &format!("{row}\n............\n.........e.."));
        throw(&mut engine);
        assert_eq!((coins(&engine), danger(&engine)), (2, Danger::Suspicious));
        let landing = pose(lands, 0.5, 0).position;
        assert!(comes(&mut engine, 500, |engine| {
            let guard = monster(engine, 0).pose.position;
            guard.x.dist(landing.x) + guard.y.dist(landing.y) < 0.9
        }));
        assert_eq!((danger(&engine), engine.tally().alarms), (Danger::Searching, 0));
    }
}

#[test]
fn there_are_three_coins_and_a_pickup_gives_two() {
    let mut engine = play(10, ">.$.");
    let counts = [(); 4].map(|()| {
        throw(&mut engine);
        coins(&engine)
    });
    hold(&mut engine, 70, |input| input.forward = true);
    assert_eq!((counts, coins(&engine)), ([2, 1, 0, 0], 2));
}

#[test]
fn a_coin_clears_a_parapet_but_not_a_wall_above_the_shoulders() {
    for (height, is_heard) in [(32, true), (60, false)] {
        let wall = format!("heightfloor = {height};");
        let sectors_in_a_row = ["", &wall, "", "", "", "", ""];
        let mut engine = sectors(&rooms(&sectors_in_a_row, ["", ""], &thing("watchman", 13.0, "")));
        go(&mut engine, 1.0, -1.0, 0);
        throw(&mut engine);
        assert_eq!(ai_state(&engine) != AiState::POSTED, is_heard, "{height}");
    }
}

#[test]
fn steps_carry_further_on_gravel_and_less_far_on_a_carpet() {
    let is_heard = |floor: char, gap: usize, gait: fn(&mut Input)| {
        let row = |start: char, end: char| format!("{start}{}{end}\n", ".".repeat(gap - 1));
        let rows = [row(floor, '.'), row(floor, 'e'), row(floor, '.'), row('#', '>')];
        let mut engine = play(10, &rows.concat());
        go(&mut engine, 0.5, 1.0, 0);
        for pace in 0..8 {
            hold(&mut engine, 30, |input| {
                (input.right, input.left) = (pace % 2 == 0, pace % 2 == 1);
                gait(input);
            });
        }
        ai_state(&engine) != AiState::POSTED
    };
    let gaits: [fn(&mut Input); 3] = [|input| input.sneak = true, |_| (), |input| input.run = true];
    assert_eq!(gaits.map(|gait| is_heard('_', 1, gait)), [true; 3]);
    assert_eq!(gaits.map(|gait| is_heard('_', 5, gait)), [false, true, true]);
    assert_eq!(gaits.map(|gait| is_heard('.', 2, gait)), [false, true, true]);
    assert_eq!(gaits.map(|gait| is_heard('=', 2, gait)), [false, false, true]);
    assert_eq!(gaits.map(|gait| is_heard('=', 5, gait)), [false; 3]);
}

#[test]
fn a_sector_map_has_loud_and_quiet_floors_too() {
    let floors = ["texturefloor = \"floor_grate\";", "", "texturefloor = \"floor_grass\";"];
    let engine = sectors(&rooms(&floors, ["", ""], ""));
    let walking = [1.0, 3.0, 5.0].map(|x| step_loudness(&engine, pose(x, -1.0, 0).position));
    assert_eq!(walking.map(|steps| steps.unwrap()[1]), [6, 3, 1]);
}

/// Whether a guard in a sealed room stirs, when another has seen the player.
fn wakes_the_level(row: &str) -> bool {
    let mut engine = play(100, &format!("{row}\n............\n############\n...........e"));
    comes(&mut engine, 350, |engine| monster(engine, 1).ai_state == Some(AiState::SEARCHING))
}

#[test]
fn a_hunter_who_is_nearer_to_a_bell_than_to_the_player_rings_it_and_all_search() {
    assert!(wakes_the_level(">......w...B"));
    assert!(!wakes_the_level(">......w...."), "there is no bell");
    assert!(!wakes_the_level(">..w.......B"), "the player is nearer");
    assert!(!wakes_the_level(">......W...B"), "the Warden runs from nobody");
}

#[test]
fn a_hunter_who_has_lost_the_player_goes_for_a_bell() {
    let mut engine = play(100, ">..w.......B\n############\n..#........e");
    assert!(comes(&mut engine, 100, |engine| danger(engine) == Danger::Hunting));
    go(&mut engine, 0.5, 2.5, 0);
    let stirs = |engine: &Engine| monster(engine, 1).ai_state == Some(AiState::SEARCHING);
    assert!(comes(&mut engine, 1200, stirs));
}

#[test]
fn the_side_of_an_alarm_follows_the_player_round_and_then_fades() {
    let mut engine = play(100, ">.......w\n#########\n.........");
    assert_eq!((danger(&engine), threat_side(&engine)), (Danger::Calm, ThreatSide::None));
    assert!(comes(&mut engine, 200, |engine| danger(engine) == Danger::Hunting));
    let sides = [0, 90, 180, 270].map(|degrees| {
        engine.face(Angle::from_degrees(degrees));
        threat_side(&engine)
    });
    assert_eq!(sides, [ThreatSide::Front, ThreatSide::Right, ThreatSide::Back, ThreatSide::Left]);
    go(&mut engine, 0.5, 2.5, 0);
    wait(&mut engine, 140);
    assert_eq!(threat_side(&engine), ThreatSide::None);
}
