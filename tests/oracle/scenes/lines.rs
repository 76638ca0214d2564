//! One scene for any line special, which assumes nothing of how that is triggered.
//!
//! ```text
//!          ┌─────────┐
//!          │ a cell  │          The player is in a booth that leaves 8 units to move in, so that
//!          ├──── C ──┤          each crossing comes at a known tic. A, B, C and D all have the
//!          ├───┬─┬───┤          special. Going east crosses A from its back and B from its front.
//!   resets │   A B   │ resets   C is used and shot from its front, and D from its back. B and C
//!          ├───┴─┴───┤          have tag 1, and A and D tag 2.
//!          ├──── D ──┤
//!          └─────────┘
//! ```
//!
//! The cell behind C and a second one have tag 1, and a third has tag 2. Each line is tried three
//! times. In between, switches move the cells with tag 1 down and then up, so that a special that
//! can be repeated has something to do again.

use super::give;
use crate::common::wad::Sector;
use crate::plan::{FLATS, LANDING, Place, Plan, SHORT_LOWER, SHORT_UPPER, START, SWITCH, sector};
use crate::recording::{Property, Quantity};
use crate::scenario::{Comparison, Rules, Scenario};
use crate::script::{EAST, NORTH, SOUTH, Script, WEST};

/// These lead to another line, which this scene has no room at: see `teleports`.
pub const LINE_TELEPORTS: [u16; 8] = [243, 244, 262, 263, 264, 265, 266, 267];
/// These set off in a random direction.
const PERPETUAL_LIFTS: [u16; 4] = [53, 87, 162, 181];
/// These begin at a random phase.
const STROBES: [u16; 4] = [17, 156, 172, 193];
pub const LOCKED: [u16; 12] = [26, 27, 28, 32, 33, 34, 99, 133, 134, 135, 136, 137];
/// The blue, yellow and red cards, and then the skulls.
pub const KEYS: [u16; 6] = [5, 6, 13, 40, 39, 38];

/// A sector whose flats are the two from index `flats`.
fn distinct(heights: [i16; 2], light: i16, flats: usize, special: u16) -> Sector {
    Sector { heights, light, special, flats: [FLATS[flats], FLATS[flats + 1]], tag: 0 }
}

/// A target of 64×64 and then seven sectors round it, which differ in all that a special can seek.
/// To the west are a donut's ring and its model, and to the east stairs with an odd last step. If
/// it `is_narrow`, its floor is above all of theirs and its ceiling below; otherwise both are between.
fn cell(plan: &mut Plan, [x, y]: Place, tag: u16, is_narrow: bool) {
    let (heights, lift) = if is_narrow { ([52, 100], 40) } else { ([0, 112], 0) };
    let mut room = |[west, south, east, north]: [i16; 4], sector| {
        plan.room([x + west, y + south, x + east, y + north], sector);
    };
    room([0, 0, 64, 64], Sector { tag, ..distinct(heights, 144, 2, 5) });
    room([-32, 0, 0, 64], distinct([-14, 102 + lift], 120, 3, 7));
    room([-64, 0, -32, 64], distinct([-6, 150], 60, 4, 0));
    room([0, 64, 32, 96], distinct([-38, 138 + lift], 88, 5, 16));
    room([32, 64, 64, 96], distinct([42, 86 + lift], 216, 6, 9));
    room(
        [64, 0, 96, 64],
        Sector { flats: [FLATS[2], FLATS[8]], ..distinct([18, 122 + lift], 176, 0, 0) },
    );
    room([96, 0, 128, 64], distinct([4, 160], 232, 2, 0));
    room([128, 0, 160, 64], distinct([10, 170], 72, 9, 0));
    // Doom's donut wants the target behind the line that it shares with the ring.
    plan.line([x, y + 64], [x, y], 0, 0);
    plan.line([x, y + 64], [x + 32, y + 64], 0, 0).lower = Some(SHORT_LOWER);
    plan.line([x + 32, y + 64], [x + 64, y + 64], 0, 0).upper = Some(SHORT_UPPER);
}

fn booth(name: String, special: u16) -> Scenario {
    let mut scenario = Scenario::new(name, Rules::of_line(special));
    let plan = &mut scenario.plan;
    // Sectors 0, 8 and 16 are the targets.
    cell(plan, [-32, 40], 1, true);
    cell(plan, [-32, 200], 1, false);
    cell(plan, [-32, 360], 2, true);
    plan.thing(LANDING, [0, 232], WEST);
    plan.room([-20, -24, -1, 24], sector(0, 128));
    plan.room([1, -24, 20, 24], sector(0, 128));
    // The lines' fronts are models for some specials. They lie too low to hurt the player.
    plan.room([-1, -24, 1, 24], distinct([-10, 128], 200, 10, 16));
    plan.room([-20, 24, 20, 40], distinct([-2, 164], 136, 7, 7));
    plan.room([-20, -40, 20, -24], sector(0, 120));
    plan.room([-20, -56, 20, -40], distinct([6, 132], 104, 8, 7));
    plan.thing(START, [-4, 0], EAST);
    plan.line([-1, -24], [-1, 24], special, 2);
    plan.line([1, 24], [1, -24], special, 1);
    plan.line([-20, 40], [20, 40], special, 1).lower = Some(SWITCH);
    plan.line([-20, -40], [20, -40], special, 2).lower = Some(SWITCH);
    // To the east: shut, darken and lower. To the west: open, brighten and raise.
    for (south, east, west) in [(-24, 116, 115), (-8, 139, 138), (8, 60, 132)] {
        plan.line([20, south + 16], [20, south], east, 1);
        plan.line([-20, south], [-20, south + 16], west, 1);
    }
    scenario
}

/// Tries every trigger, and ends at the side of the booth that is toward `direction`.
fn try_all(script: &mut Script, direction: i16) -> &mut Script {
    script.face(SOUTH).press().shoot().face(NORTH).wait(4).press().shoot();
    script.face(direction).wait(4).walk(12).wait(260)
}

/// The scene for a special that leaves nothing to chance. The player has these `keys`.
pub fn thrice(name: String, special: u16, keys: &[u16]) -> Scenario {
    let mut scenario = booth(name, special);
    scenario.interval = 4;
    if !keys.is_empty() {
        scenario.script.face(WEST);
        give(&mut scenario, keys);
    }
    let script = &mut scenario.script;
    try_all(script, EAST).face(315).press().wait(30).face(EAST).press().face(45).press().wait(190);
    try_all(script, WEST).face(225).press().wait(30).face(WEST).press().face(135).press().wait(30);
    try_all(script, EAST).wait(60);
    scenario
}

/// The scene for a special that starts a cycle of floors or of lights at a random phase.
pub fn cycling(name: String, special: u16) -> Scenario {
    let mut scenario = booth(name, special);
    let is_strobe = STROBES.contains(&special);
    try_all(&mut scenario.script, EAST).wait(if is_strobe { 0 } else { 1800 });
    scenario.comparison = |quantity| match quantity {
        Quantity::Sector(_, Property::Floor | Property::Light) => Comparison::Cycle,
        _ => Comparison::Timed,
    };
    scenario
}

pub fn all() -> Vec<Scenario> {
    let specials = (1..=272).filter(|special| !LINE_TELEPORTS.contains(special));
    let plain = specials.map(|special| {
        let name = format!("line-{special:03}");
        if PERPETUAL_LIFTS.contains(&special) || STROBES.contains(&special) {
            cycling(name, special)
        } else {
            thrice(name, special, &[])
        }
    });
    let unlocked =
        LOCKED.into_iter().map(|special| thrice(format!("line-{special:03}-keys"), special, &KEYS));
    plain.chain(unlocked).collect()
}
