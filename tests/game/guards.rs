//! What guards notice, and what they do about it.

use mode13::internals::records::Content;
use mode13::internals::{AiState, content, entities};
use mode13::{Engine, Input};

use crate::common::{hold, operate, pose, wait};
use crate::{ai_state, ai_states, game, monster, take_revolver};

fn cell(engine: &Engine) -> (i32, i32) {
    let position = monster(engine, 0).pose.position;
    (position.x.to_num(), position.y.to_num())
}

/// The cells that the first monster is in, in turn.
fn trail(engine: &mut Engine, tics: u32) -> Vec<(i32, i32)> {
    let mut cells = Vec::from_iter((0..tics).map(|_| {
        wait(engine, 1);
        cell(engine)
    }));
    cells.dedup();
    cells
}

/// Paces back and forth.
fn fidget(engine: &mut Engine, gait: impl Fn(&mut Input)) {
    for pace in 0..6 {
        hold(engine, 40, |input| {
            (input.left, input.right) = (pace % 2 == 0, pace % 2 == 1);
            gait(input);
        });
    }
}

#[test]
fn a_guard_grows_suspicious_and_then_hunts_and_shows_it() {
    let mut engine = game(100, ">.......w");
    assert_eq!(monster(&engine, 0).sign, None);
    wait(&mut engine, 20);
    let doubt = monster(&engine, 0).sign;
    assert_eq!(ai_states(&mut engine, 100), [AiState::SUSPICIOUS, AiState::HUNTING]);
    assert!(doubt.is_some() && monster(&engine, 0).sign.is_some_and(|sign| Some(sign) != doubt));
    assert_eq!(engine.tally().alarms, 1);
}

#[test]
fn guards_do_not_see_behind_them_in_the_dark_or_through_walls_doors_and_seams() {
    for (light, map) in
        [(100, ">...e"), (25, ">.......w"), (100, ">.#.w"), (100, ">.+.w"), (100, ">#.\n#w.")]
    {
        assert_eq!(ai_states(&mut game(light, map), 700), [AiState::POSTED], "{map}");
    }
    assert!(
        ai_states(&mut game(25, ">.w"), 100).contains(&AiState::HUNTING),
        "close by, the dark is no help"
    );
}

#[test]
fn visibility_follows_light_sneaking_and_shots() {
    let mut engine = game(40, ">r....");
    assert_eq!(engine.visibility(), 102);
    hold(&mut engine, 60, |input| (input.sneak, input.forward) = (true, true));
    assert_eq!(engine.visibility(), 77);
    take_revolver(&mut engine);
    hold(&mut engine, 1, |input| input.fire = true);
    assert_eq!(engine.visibility(), 255);
}

#[test]
fn running_carries_further_than_walking_and_sneaking_not_at_all() {
    let is_heard = |gap: usize, guard: char, gait: fn(&mut Input)| {
        let row = |middle: char, end: char| format!("{middle}{}{end}\n", ".".repeat(gap - 1));
        let mut engine =
            game(100, &[row('.', '.'), row('>', guard), row('.', '.'), row('.', '.')].concat());
        fidget(&mut engine, gait);
        ai_state(&engine) != AiState::POSTED
    };
    let gaits: [fn(&mut Input); 3] = [|input| input.sneak = true, |_| (), |input| input.run = true];
    assert_eq!(gaits.map(|gait| is_heard(2, 'e', gait)), [false, true, true]);
    assert_eq!(gaits.map(|gait| is_heard(5, 'e', gait)), [false, false, true]);
    assert_eq!(gaits.map(|gait| is_heard(5, 'h', gait)), [false, true, true]);
    assert_eq!(gaits.map(|gait| is_heard(9, 'e', gait)), [false; 3]);
}

#[test]
fn a_shot_is_heard_through_one_door_but_not_three_or_a_wall() {
    for (between, is_heard) in [("..+..", true), ("+.+.+", false), ("..#..", false)] {
        let mut engine = game(100, &format!("r<{between}e"));
        hold(&mut engine, 30, |input| (input.forward, input.sneak) = (true, true));
        take_revolver(&mut engine);
        hold(&mut engine, 10, |input| input.fire = true);
        assert_eq!(ai_state(&engine) == AiState::HUNTING, is_heard, "{between}");
    }
}

#[test]
fn a_guard_searches_where_it_heard_a_door_gives_up_and_goes_back() {
    let mut engine = game(20, ">+...e\n######\n......");
    operate(&mut engine);
    engine.place_player(pose(0.5, 2.5, 0)).unwrap();
    assert_eq!(ai_states(&mut engine, 300), [AiState::SUSPICIOUS, AiState::SEARCHING]);
    assert!(cell(&engine).0 <= 2);
    assert_eq!(
        ai_states(&mut engine, 900),
        [AiState::SEARCHING, AiState::RETURNING, AiState::POSTED]
    );
    assert_eq!((cell(&engine), monster(&engine, 0).pose.facing.degrees().to_num()), ((5, 0), 0));
}

#[test]
fn a_hunter_goes_round_walls_and_barrels_and_through_doors_but_a_hound_waits() {
    for (guard, arrives) in [('e', true), ('h', false)] {
        let mut engine = game(100, &format!("r<#.{guard}\n..#b.\n..+..\n#####"));
        hold(&mut engine, 30, |input| (input.forward, input.sneak) = (true, true));
        take_revolver(&mut engine);
        hold(&mut engine, 5, |input| input.fire = true);
        assert_eq!(engine.tally().alarms, 1);
        wait(&mut engine, 900);
        assert_eq!(engine.inventory().health() < 100, arrives, "{guard}");
    }
}

#[test]
fn a_guard_that_sees_the_player_calls_one_that_does_not() {
    let mut engine = game(100, ">...w...e\n#########\n........e");
    wait(&mut engine, 80);
    let ai_states = Vec::from_iter(entities(&engine).filter_map(|thing| thing.ai_state));
    assert_eq!(ai_states, [AiState::HUNTING, AiState::HUNTING, AiState::POSTED]);
}

#[test]
fn a_patrol_turns_right_at_walls_opens_doors_and_obeys_arrows() {
    let round = trail(&mut game(100, "p..#>\n.#.##\n...##"), 700);
    assert_eq!(
        round[..9],
        [(0, 0), (1, 0), (2, 0), (2, 1), (2, 2), (1, 2), (0, 2), (0, 1), (0, 0)]
    );
    let led = trail(&mut game(100, "###.#>\np+.N.#"), 450);
    assert_eq!(led[..5], [(0, 1), (1, 1), (2, 1), (3, 1), (3, 0)]);
}

#[test]
fn a_living_guard_stops_a_pushwall_but_a_corpse_does_not() {
    let mut engine = game(100, "#>?w..\n######");
    operate(&mut engine);
    assert_eq!(engine.tally().secrets_found, 0);
    engine.place_player(pose(4.4, 0.5, 180)).unwrap();
    hold(&mut engine, 15, |input| (input.fire, input.sneak) = (true, true));
    assert_eq!(ai_state(&engine), AiState::DEAD);
    engine.place_player(pose(1.5, 0.5, 0)).unwrap();
    operate(&mut engine);
    wait(&mut engine, 300);
    assert!(
        matches!(content(&engine, 4, 0), Content::Wall(_)) && engine.tally().secrets_found == 1
    );
}
