//! Every scenario, and the two stages that most of the written ones are set on.

mod generalised;
mod lines;

use crate::plan::{START, sector};
use crate::scenario::{Rules, Scenario};
use crate::script::EAST;

pub fn all() -> Vec<Scenario> {
    let families = [lines::all, generalised::all];
    families.into_iter().flat_map(|family| family()).collect()
}

/// Sector 0 is a room of 96×96 round the player. Its walls, counter-clockwise from the east, have
/// these specials and tags.
pub fn console(name: impl Into<String>, rules: Rules, switches: &[(u16, u16)]) -> Scenario {
    let mut scenario = Scenario::new(name, rules);
    scenario.plan.room([-48, -48, 48, 48], sector(0, 128));
    scenario.plan.thing(START, [0, 0], EAST);
    let corners = [[48, -48], [48, 48], [-48, 48], [-48, -48], [48, -48]];
    for (wall, &(special, tag)) in corners.windows(2).zip(switches) {
        scenario.plan.line(wall[1], wall[0], special, tag);
    }
    scenario
}

/// Presses each of these switches of a [`console`], and then waits so many tics.
pub fn press(scenario: &mut Scenario, presses: &[(i16, usize)]) {
    for &(switch, tics) in presses {
        scenario.script.face(90 * switch).press().wait(tics);
    }
}
