//! Shows that the oracle can fail: mode13 is given a scenario that differs a little from the peer's.

use crate::compare::differences;
use crate::plan::{sector, tagged};
use crate::scenario::{Rules, Scenario};
use crate::scenes::{console, press};
use crate::script::Command;
use crate::{ours, peer};

/// Switches that lower sector 1's floor to its neighbour's, darken it, and end the level.
fn scenario() -> Scenario {
    let mut scenario = console("plants", Rules::Doom, &[(60, 1), (139, 1), (11, 0)]);
    scenario.plan.row([128, 0], &[tagged(0, 128, 1), sector(-40, 128)]);
    press(&mut scenario, &[(0, 60), (1, 20), (2, 20)]);
    scenario
}

#[test]
#[ignore = "needs Freedoom and dsda-doom"]
fn each_planted_difference_is_caught() {
    let folder = tempfile::tempdir().unwrap();
    let peer = peer::play(&scenario(), folder.path());
    let found = |plant: fn(&mut Scenario)| {
        let mut planted = scenario();
        plant(&mut planted);
        differences(&planted, &ours::play(&planted, folder.path()), &peer).join("\n")
    };
    assert_eq!(found(|_| ()), "");

    let assert_caught = |plant, words: &str| {
        let found = found(plant);
        assert!(found.contains(words), "{words:?} is not in {found:?}");
    };
    // A floor that goes one unit too far, one that rises, and one that starts two tics late.
    assert_caught(|it| it.plan.rooms[2].1.heights[0] = -41, ": -41, peer -40\nsector 1's floor");
    assert_caught(|it| it.plan.lines[0].special = 64, "sector 1's floor at tic");
    assert_caught(|it| it.script.commands[..10].rotate_right(2), "sector 1's floor at tic");
    assert_caught(|it| it.plan.lines[1].special = 138, ": 255, peer 35");
    assert_caught(|it| it.plan.lines[2].special = 51, "the ending: the secret exit at tic");
    assert_caught(|it| it.plan.lines[2].special = 0, "the ending: none, peer the exit at tic 89");
    assert_caught(|it| it.plan.rooms[0].1.special = 7, "the player's health at tic");
    assert_caught(|it| it.script.commands[10..14].fill(Command::WALK), "the player's x at tic");
}
