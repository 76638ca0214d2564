//! Where a teleport leads, and how the player comes out of it.

use super::lines::LINE_TELEPORTS;
use super::{across, extend, lane};
use crate::plan::{LANDING, START, sector, tagged};
use crate::recording::Quantity;
use crate::scenario::{Comparison, Rules, Scenario};
use crate::script::{EAST, NORTH, WEST};

/// Those that lead to a landing, and that a monster can cross.
pub const MONSTER_TELEPORTS: [u16; 8] = [39, 97, 125, 126, 207, 208, 268, 269];

/// A thing's flags: only on the easy skills, and on all but only with several players.
const EASY: u16 = 1;
const MULTIPLAYER: u16 = 0x17;

/// The player walks over `special` and on. Sectors 1 and 2 have its tag.
fn walked(name: &str, special: u16, alter: fn(&mut Scenario)) -> Scenario {
    let mut scenario = lane(format!("teleport-{name}"), Rules::of_line(special), 256);
    scenario.plan.room([0, 128, 256, 384], tagged(40, 200, 1));
    scenario.plan.room([320, 128, 576, 384], tagged(-24, 200, 1));
    across(&mut scenario, 100, special, 1);
    alter(&mut scenario);
    scenario.script.walk(90);
    scenario
}

fn landing(scenario: &mut Scenario) {
    scenario.plan.thing(LANDING, [128, 192], NORTH);
}

fn to_landings() -> Vec<Scenario> {
    vec![
        walked("to-a-landing", 97, landing),
        walked("no-landing", 97, |_| ()),
        walked("lowest-sector", 97, |it| {
            it.plan.thing(LANDING, [448, 192], WEST);
            landing(it);
        }),
        walked("first-landing-of-a-sector", 97, |it| {
            it.plan.thing(LANDING, [200, 300], WEST);
            landing(it);
        }),
        walked("landing-for-another-skill", 97, |it| {
            it.plan.thing(LANDING, [200, 300], WEST).flags = EASY;
            it.plan.thing(LANDING, [448, 192], NORTH);
        }),
        walked("landing-for-multiplayer", 97, |it| {
            it.plan.thing(LANDING, [200, 300], WEST).flags = MULTIPLAYER;
            it.plan.thing(LANDING, [448, 192], NORTH);
        }),
        walked("back-into-the-lane-once", 39, back_into_the_lane),
        walked("back-into-the-lane-again", 97, back_into_the_lane),
        walked("onto-a-monster", 97, |it| {
            landing(it);
            it.watch(3003, [128, 192], NORTH);
            it.comparison = |quantity| match quantity {
                Quantity::Awake(_) | Quantity::Thing(..) => Comparison::Free,
                _ => Comparison::Timed,
            };
        }),
        walked("onto-a-doll", 97, |it| {
            landing(it);
            it.plan.thing(START, [128, 192], NORTH);
            it.plan.things.rotate_right(1);
        }),
        walked("crosses-no-line-on-the-way", 97, |it| {
            landing(it);
            it.plan.line([0, 180], [256, 180], 52, 0);
        }),
        walked("silent", 208, landing),
        walked("silent-once", 207, back_into_the_lane),
        walked("silent-again", 208, |it| {
            back_into_the_lane(it);
            it.plan.lines.clear();
            it.plan.rooms[0].0[2] = 400;
            across(it, 300, 208, 1);
        }),
        // The player is in the air, and is as far above the floor on coming out.
        walked("silent-while-falling", 208, |it| {
            landing(it);
            it.plan.rooms[0].0[2] = 64;
            extend(it, 256, [-64, 128]);
        }),
    ]
}

fn back_into_the_lane(scenario: &mut Scenario) {
    scenario.plan.rooms[0].1.tag = 1;
    scenario.plan.thing(LANDING, [0, 32], EAST);
}

/// Whether a line teleport lets out at the back of the line that it leads to.
pub fn is_reversed(special: u16) -> bool {
    (262..=265).contains(&special)
}

fn to_lines(special: u16) -> [Scenario; 2] {
    // It leads back down the lane, so that the player comes to it a second time.
    let mut again = lane(format!("line-{special:03}"), Rules::Boom, 640);
    across(&mut again, 256, special, 1);
    let y = if is_reversed(special) { 64 } else { -64 };
    again.plan.line([64, y], [64, -y], 0, 1);
    again.script.walk(80);

    // It is crossed from behind and then off its middle, and leads to a longer line at right angles.
    let mut turned = lane(format!("line-{special:03}-turned"), Rules::Boom, 256);
    turned.plan.things[0].place = [0, 24];
    turned.plan.room([0, 128, 256, 256], sector(16, 200));
    turned.plan.room([0, 256, 256, 384], sector(32, 200));
    turned.plan.line([0, 256], [256, 256], 0, 1);
    turned.plan.line([40, -64], [40, 64], special, 1);
    across(&mut turned, 128, special, 1);

    turned.script.walk(70);
    [again, turned]
}

pub fn all() -> Vec<Scenario> {
    to_landings().into_iter().chain(LINE_TELEPORTS.into_iter().flat_map(to_lines)).collect()
}
