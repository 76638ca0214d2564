//! Knocking guards out, dragging bodies, and what other guards make of them.

use mode13::internals::senses::{Reach, is_dragging, reach};
use mode13::internals::{AiState, entities};

use super::*;
use crate::common::udmf::rooms;
use crate::common::{hold, position};
use crate::triggers::sectors;
use crate::{ai_state, monster};

fn east_of(engine: &Engine, index: usize) -> f64 {
    monster(engine, index).pose.position.x.to_num()
}

/// Knocks out the guard ahead, and takes hold of him. Gives the animation of his sleep.
fn fell_and_seize(engine: &mut Engine) -> u16 {
    operate(engine);
    wait(engine, 40);
    assert_eq!(reach(engine), Reach::Drag);
    let asleep = monster(engine, 0).animation;
    operate(engine);
    wait(engine, 1);
    assert!(is_dragging(engine));
    asleep
}

#[test]
fn a_guard_is_knocked_out_from_behind_in_silence_and_drops_what_he_has() {
    let mut engine = play(100, ">e.e");
    assert_eq!(reach(&engine), Reach::KnockOut);
    operate(&mut engine);
    wait(&mut engine, 2000);
    let tally = engine.tally();
    assert_eq!((tally.knockouts, tally.kills, tally.alarms, tally.score), (1, 0, 0, 100));
    assert!(monster(&engine, 0).is_asleep);
    assert_eq!(monster(&engine, 1).ai_state, Some(AiState::POSTED));
    assert_eq!(entities(&engine).filter(|thing| thing.item.is_some()).count(), 1);
}

#[test]
fn nobody_is_knocked_out_from_the_front_or_while_hunting_and_the_warden_never() {
    let reaches = [">s", ">h", ">w", ">E"].map(|map| reach(&play(100, map)));
    assert_eq!(reaches, [Reach::KnockOut, Reach::KnockOut, Reach::Nothing, Reach::Nothing]);

    let mut engine = play(100, ">..w..");
    assert!(comes(&mut engine, 100, |engine| ai_state(engine) == AiState::HUNTING));
    let behind = east_of(&engine, 0) + 1.0;
    go(&mut engine, behind, 0.5, 180);
    assert_eq!(reach(&engine), Reach::Nothing);
}

#[test]
fn a_dragged_body_follows_slowly_through_a_door_and_stays_where_it_is_dropped() {
    let mut engine = play(100, ">e.+......");
    let asleep = fell_and_seize(&mut engine);
    hold(&mut engine, 140, |input| input.forward = true);
    assert_eq!(reach(&engine), Reach::Nothing, "the key is for the door");
    operate(&mut engine);
    wait(&mut engine, 70);
    let start = position(&engine).0;
    hold(&mut engine, 140, |input| (input.forward, input.run) = (true, true));
    let end = position(&engine).0;
    assert!((3.5..3.9).contains(&(end - start)), "two seconds of sneaking are 3.8 cells");
    assert!((0.5..0.75).contains(&(end - east_of(&engine, 0))));

    assert_eq!(reach(&engine), Reach::Drop);
    operate(&mut engine);
    let body = east_of(&engine, 0);
    assert!(body > end, "it is laid down ahead");
    assert_eq!(monster(&engine, 0).animation, asleep);
    hold(&mut engine, 70, |input| input.forward = true);
    assert_eq!(east_of(&engine, 0), body);
}

#[test]
fn one_who_drags_a_body_can_neither_attack_nor_throw() {
    let mut engine = play(100, ">ee");
    fell_and_seize(&mut engine);
    go(&mut engine, 1.5, 0.5, 0);
    hold(&mut engine, 100, |input| (input.fire, input.throw) = (true, true));
    assert_eq!((engine.tally().kills, mode13::internals::senses::coins(&engine)), (0, 3));
    operate(&mut engine);
    hold(&mut engine, 40, |input| input.fire = true);
    assert_eq!(engine.tally().kills, 1);
}

#[test]
fn a_body_comes_along_through_a_teleport() {
    let legend = "T = teleport far\nL = tag far";
    let mut engine = begin(level(&text(100, legend, ">e.T#.L.")), setup(Things::All, 2));
    fell_and_seize(&mut engine);
    hold(&mut engine, 110, |input| input.forward = true);
    assert!(position(&engine).0 > 5.0 && east_of(&engine, 0) > 5.0);
}

/// A guard is knocked out or killed five cells in front of another. The player then vanishes.
fn with_body(light: u8, watcher: char, is_killed: bool) -> Engine<'static> {
    let mut engine = play(light, &format!(">e....{watcher}\n.......\n#######\n......."));
    hold(&mut engine, 10, |input| (input.fire, input.operate) = (is_killed, !is_killed));
    go(&mut engine, 0.5, 3.5, 0);
    assert_eq!(ai_state(&engine), AiState::DEAD);
    engine
}

#[test]
fn a_body_is_noticed_once_and_only_in_the_light_and_in_the_cone() {
    for (light, watcher, found) in [(55, 'w', 1), (35, 'w', 0), (55, 'e', 0)] {
        let mut engine = with_body(light, watcher, true);
        let searches = |engine: &Engine| monster(engine, 1).ai_state == Some(AiState::SEARCHING);
        assert_eq!(comes(&mut engine, 100, searches), found == 1);
        wait(&mut engine, 4000);
        assert_eq!((engine.tally().bodies_found, engine.tally().alarms), (found, 0), "{light}");
        assert_eq!(ai_state(&engine), AiState::DEAD);
        assert_eq!(monster(&engine, 1).ai_state, Some(AiState::POSTED));
    }
}

#[test]
fn a_sleeper_who_is_found_is_woken_goes_back_to_his_post_and_is_robbed_only_once() {
    let mut engine = with_body(55, 'w', false);
    assert!(comes(&mut engine, 600, |engine| ai_state(engine) == AiState::SEARCHING));
    assert!(comes(&mut engine, 4000, |engine| ai_state(engine) == AiState::POSTED));
    wait(&mut engine, 200);
    let behind = east_of(&engine, 0) - 0.8;
    let row = monster(&engine, 0).pose.position.y.to_num();
    use_at(&mut engine, behind, row, 0);
    assert_eq!((engine.tally().knockouts, engine.tally().score), (2, 100));
}

#[test]
fn in_a_sector_map_a_body_has_the_light_of_the_place_that_it_is_dragged_to() {
    for (tics, found) in [(0, 1), (110, 0)] {
        let (dark, lit, shut) = ("lightlevel = 120;", "lightlevel = 224;", "heightceiling = 0;");
        // The second guard turns to a coin, and then has both places in view.
        let things = thing("watchman", 3.0, "") + &thing("watchman", 9.0, "");
        let mut engine = sectors(&rooms(&[dark, lit, lit, lit, lit, shut, ""], ["", ""], &things));
        go(&mut engine, 2.2, -1.0, 0);
        fell_and_seize(&mut engine);
        hold(&mut engine, tics, |input| input.back = true);
        operate(&mut engine);
        go(&mut engine, 7.0, -1.5, 90);
        hold(&mut engine, 14, |input| input.throw = true);
        go(&mut engine, 13.0, -1.0, 0);
        let is_woken = comes(&mut engine, 1500, |engine| !monster(engine, 0).is_asleep);
        assert_eq!((engine.tally().bodies_found, is_woken), (found, found == 1));
    }
}
