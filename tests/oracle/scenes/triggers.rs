//! Which lines a press, a shot or a step sets off, when there are several or something is between.

use super::{across, extend, give, lane, under_both};
use crate::plan::{PASSES_USE, sector, tagged};
use crate::scenario::{Comparison, Rules, Scenario};
use crate::script::{EAST, WEST};

/// A lane with these lines across it, by their x and special. The first has tag 1, and so on, and
/// each tag has a sector between a lower one and a higher.
fn stacked(name: &str, rules: Rules, lines: &[(i16, u16)]) -> Scenario {
    let mut scenario = lane(format!("trigger-{name}"), rules, 320);
    for (tag, &(x, special)) in (1..).zip(lines) {
        across(&mut scenario, x, special, tag);
        let sectors = [sector(-40, 160), tagged(0, 64, tag), sector(40, 128)];
        scenario.plan.row([0, 128 * tag as i16], &sectors);
    }
    scenario
}

/// Puts a sector of these heights into the lane, from x = 24 to 32.
fn with_obstacle(mut scenario: Scenario, heights: [i16; 2]) -> Scenario {
    scenario.plan.rooms[0].0[2] = 24;
    extend(&mut scenario, 32, heights);
    extend(&mut scenario, 320, [0, 128]);
    scenario
}

fn presses() -> Vec<Scenario> {
    let passing = |name, lines: &[_], count| {
        let mut scenario = stacked(name, Rules::Boom, lines);
        scenario.plan.lines[..count].iter_mut().for_each(|line| line.flags = PASSES_USE);
        scenario
    };
    let doom = |name, lines: &[_]| stacked(name, Rules::Doom, lines);
    let mut all = vec![
        doom("use-through-spent-switches", &[(24, 23), (32, 23), (40, 23)]),
        doom("use-stops-at-a-repeatable-switch", &[(24, 60), (32, 23)]),
        doom("use-stops-at-a-line-to-cross", &[(24, 82), (32, 23)]),
        doom("use-stops-at-a-scrolling-wall", &[(24, 48), (32, 23)]),
        doom("use-within-reach", &[(62, 23)]),
        doom("use-out-of-reach", &[(66, 23)]),
        with_obstacle(doom("use-through-a-slit", &[(40, 23)]), [120, 121]),
        with_obstacle(doom("use-through-a-shut-door", &[(40, 23)]), [0, 0]),
        passing("use-passed-on", &[(24, 60), (32, 60), (40, 60), (48, 60)], 2),
        passing("use-passed-on-by-a-line-to-cross", &[(24, 82), (32, 60)], 1),
    ];
    let mut from_behind = doom("use-stops-at-a-switch-from-behind", &[(32, 23)]);
    from_behind.plan.line([24, -64], [24, 64], 60, 1);
    all.push(from_behind);
    for scenario in &mut all {
        scenario.script.press().wait(50).press().wait(50).press().wait(50);
    }
    all
}

fn shots() -> Vec<Scenario> {
    let doom = |name, lines: &[_]| stacked(name, Rules::Doom, lines);
    let mut all = vec![
        doom("shot-through-three-lines", &[(64, 46), (128, 24), (320, 47)]),
        with_obstacle(doom("shot-at-a-shut-door", &[(24, 46), (32, 46), (64, 46)]), [0, 0]),
        with_obstacle(doom("shot-at-a-ledge", &[(24, 46), (64, 46)]), [80, 128]),
        with_obstacle(doom("shot-over-a-step", &[(24, 46), (64, 46)]), [24, 128]),
    ];
    let mut shielded = doom("shot-stops-at-a-monster", &[(64, 46), (256, 46)]);
    let hanging_captive = 72;
    shielded.plan.rooms[0].1.heights[1] = 72;
    shielded.plan.thing(hanging_captive, [160, 0], EAST);
    all.push(shielded);
    for scenario in &mut all {
        scenario.script.shoot().wait(90);
    }

    // How soon these weapons strike is no part of the map.
    let (fist, plasma_gun) = (0, 5);
    let mut punch = doom("punch", &[(40, 46), (120, 46)]);
    punch.script.take_up(fist).fire(4).wait(90);
    let mut missile = doom("missile", &[(64, 46), (96, 38), (128, 82), (320, 46)]);
    give(&mut missile, &[2004]);
    missile.script.take_up(plasma_gun).fire(4).wait(90);
    all.extend([punch, missile].map(|it| Scenario { comparison: |_| Comparison::Last, ..it }));
    all
}

fn crossings() -> Vec<Scenario> {
    let doom = |name, lines: &[_]| stacked(name, Rules::Doom, lines);
    // A line that ends beside the player's path counts if the player's box touches it.
    let beside = |name, y| {
        let mut scenario = doom(name, &[(320, 0)]);
        scenario.plan.line([64, 64], [64, y], 38, 1);
        scenario
    };
    let mut coincident = doom("cross-two-lines-in-one-place", &[(64, 38)]);
    coincident.plan.line([64, 32], [64, -32], 119, 1);
    let mut all = vec![
        doom("cross-five-lines-at-once", &[(200, 38), (201, 119), (202, 2), (203, 35), (204, 58)]),
        doom("cross-no-line-that-is-only-touched", &[(310, 38)]),
        beside("cross-a-line-at-its-end", 12),
        beside("cross-past-a-line-s-end", 20),
        coincident,
    ];
    for scenario in &mut all {
        scenario.script.run(40).wait(50);
    }

    // The second line is first crossed while its sector is busy, which in Doom spends it.
    let mut spent = doom("cross-while-busy", &[(4, 38)]);
    across(&mut spent, 64, 119, 1);
    spent.script.walk(70).face(WEST).walk(90);
    all.extend(under_both(spent));
    all
}

pub fn all() -> Vec<Scenario> {
    [presses(), shots(), crossings()].concat()
}
