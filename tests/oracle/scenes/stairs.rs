//! Stairs, whose steps are found through lines that face the step before and by their flats.

use super::generalised::STAIRS;
use super::movers::SWITCH_AGAIN;
use super::{console, press, under_both};
use crate::plan::{FLATS, sector, tagged};
use crate::scenario::{Rules, Scenario};

/// Fast generalised stairs that go up by 8.
const GENERALISED: u16 = STAIRS | 0x100 | 1 << 6 | 2 << 3 | SWITCH_AGAIN;
const IGNORES_FLATS: u16 = 0x200;

/// Sectors 1 to 5 are a row of steps, of which the first has tag 1. The first switch has `special`,
/// and the second raises the floors with tag 2 by 24, slowly.
fn flight(
    name: &str,
    special: u16,
    presses: &[(i16, usize)],
    alter: fn(&mut Scenario),
) -> Scenario {
    let switches = [(special, 1), (66, 2)];
    let mut scenario = console(format!("stairs-{name}"), Rules::of_line(special), &switches);
    scenario.plan.row([0, 256], &[tagged(0, 200, 1)]);
    scenario.plan.row([64, 256], &[sector(0, 200); 4]);
    alter(&mut scenario);
    press(&mut scenario, presses);
    scenario
}

fn odd_flat(scenario: &mut Scenario) {
    scenario.plan.rooms[3].1.flats[0] = FLATS[2];
}

fn busy_step(scenario: &mut Scenario) {
    scenario.plan.rooms[3].1.tag = 2;
    // The step before has another beside it, for the stairs to go on to.
    scenario.plan.row([64, 192], &[sector(0, 200)]);
}

pub fn all() -> Vec<Scenario> {
    let (once, after_another) = (&[(0, 180)], &[(1, 4), (0, 200)]);
    let mut all = vec![
        flight("odd-flat", 7, once, odd_flat),
        flight("line-faces-back", 7, once, |it| {
            it.plan.line([128, 256], [128, 320], 0, 0);
        }),
        flight("fork", 7, once, |it| it.plan.row([64, 320], &[sector(0, 200); 2])),
        flight("step-too-high", 7, once, |it| it.plan.rooms[3].1.heights[0] = 90),
        flight("ring", 7, &[(0, 300)], |it| {
            it.plan.room([256, 320, 320, 384], sector(0, 200));
            it.plan.room([0, 384, 320, 400], sector(0, 200));
            it.plan.room([0, 320, 64, 384], sector(0, 200));
            it.plan.line([64, 384], [0, 384], 0, 0);
            it.plan.line([64, 320], [0, 320], 0, 0);
        }),
        flight("built-twice", 258, &[(0, 180), (0, 180)], |_| ()),
        flight("pressed-while-building", 258, &[(0, 60), (0, 240)], |_| ()),
        flight("generalised-odd-flat", GENERALISED, once, odd_flat),
        flight("generalised-ignoring-flats", GENERALISED | IGNORES_FLATS, once, odd_flat),
        flight("generalised-alternating", GENERALISED, &[(0, 60); 3], |_| ()),
        flight(
            "generalised-pressed-while-building",
            GENERALISED,
            &[(0, 6), (0, 60), (0, 60)],
            |_| (),
        ),
        flight("generalised-busy-step", GENERALISED, after_another, busy_step),
    ];
    let differing = [
        flight("busy-step", 7, after_another, busy_step),
        flight("tagged-step", 7, once, |it| it.plan.rooms[3].1.tag = 1),
        // The second flight begins at a sector whose number is among the first one's.
        flight("interleaved-flights", 7, once, |it| {
            it.plan.rooms.insert(2, ([0, 384, 64, 448], tagged(0, 200, 1)));
            it.plan.row([64, 384], &[sector(0, 200); 2]);
        }),
        flight("low-ceiling", 7, once, |it| it.plan.rooms[5].1.heights[1] = 24),
        flight("slow-under-the-player", 7, once, under_the_player),
        flight("fast-under-the-player", 127, once, under_the_player),
    ];
    all.extend(differing.into_iter().flat_map(under_both));
    all
}

fn under_the_player(scenario: &mut Scenario) {
    scenario.plan.rooms[0].1 = tagged(0, 60, 1);
}
