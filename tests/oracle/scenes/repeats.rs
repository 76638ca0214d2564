//! Whether a line works a second time, where the scene of [`super::lines`] cannot show it: what the
//! line starts never ends, or would only do the same again.

use super::{across, extend, lane};
use crate::plan::{FLATS, sector, tagged};
use crate::recording::{Property, Quantity};
use crate::scenario::{Comparison, Rules, Scenario};
use crate::script::WEST;

/// The player crosses the line at x = 64, waits, and comes back over it.
fn there_and_back(special: u16) -> Scenario {
    let mut scenario = lane(format!("line-{special:03}-again"), Rules::of_line(special), 192);
    across(&mut scenario, 64, special, 1);
    scenario.script.walk(40).wait(100).face(WEST).walk(40).wait(300);
    scenario
}

/// Sectors 1 and 3 have its tag. At the first crossing, `busy_special` is still moving sector 3.
fn second_target(special: u16, busy_special: u16) -> Scenario {
    let mut scenario = there_and_back(special);
    across(&mut scenario, 4, busy_special, 1);
    scenario.plan.row([0, 128], &[tagged(0, 124, 1), sector(0, 128)]);
    scenario.plan.row([0, 256], &[tagged(0, 124, 1), sector(-80, 288)]);
    scenario
}

/// It sets off in a random direction, so only how high sector 3 gets is compared.
fn perpetual_lift(special: u16) -> Scenario {
    let mut scenario = second_target(special, 38);
    scenario.plan.room([0, 320, 64, 352], sector(40, 288));
    scenario.comparison = |quantity| match quantity {
        Quantity::Sector(_, Property::Floor) => Comparison::Range,
        _ => Comparison::Timed,
    };

    scenario
}

/// Between the two crossings, another line gives the target another flat.
fn changed_flat(special: u16) -> Scenario {
    let mut scenario = there_and_back(special);
    scenario.plan.rooms[0].0[2] = 96;
    extend(&mut scenario, 192, [0, 128]);
    across(&mut scenario, 128, 153, 1);
    scenario.plan.row([0, 128], &[tagged(0, 128, 1), sector(0, 128)]);
    for (room, flat) in scenario.plan.rooms[1..].iter_mut().zip(&FLATS[2..]) {
        room.1.flats[0] = flat;
    }
    scenario
}

/// The player starts a crusher, stops it and starts it again, and then comes back over those lines.
fn stopped_crusher(special: u16) -> Scenario {
    let mut scenario = there_and_back(special);
    across(&mut scenario, 4, 25, 1);
    across(&mut scenario, 128, 25, 1);
    scenario.plan.row([0, 128], &[tagged(0, 128, 1)]);
    scenario.comparison = |quantity| match quantity {
        Quantity::Sector(_, Property::Ceiling) => Comparison::Stopped,
        _ => Comparison::Timed,
    };
    scenario
}

pub fn all() -> Vec<Scenario> {
    let ceilings = [6, 16, 25, 73, 76, 77, 141, 150].map(|special| second_target(special, 2));
    let flats = [153, 154, 239, 240].map(changed_flat);
    [&ceilings[..], &[53, 87].map(perpetual_lift), &flats, &[57, 74].map(stopped_crusher)].concat()
}
