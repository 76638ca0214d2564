//! Every scenario, and the two stages that most of the written ones are set on. Both stages lie
//! south of y = 128, which leaves the north for what their lines act on.

mod conveyors;
mod generalised;
mod lines;
mod locks;
mod monsters;
mod movers;
mod player;
mod repeats;
mod sectors;
mod stairs;
mod teleports;
mod triggers;

use crate::plan::{Line, START, sector};
use crate::scenario::{Rules, Scenario};
use crate::script::EAST;

pub fn all() -> Vec<Scenario> {
    let families = [
        lines::all,
        repeats::all,
        generalised::all,
        locks::all,
        sectors::all,
        movers::all,
        stairs::all,
        triggers::all,
        teleports::all,
        player::all,
        conveyors::all,
        monsters::all,
    ];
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

/// Sector 0 is a passage, 128 wide, from just behind the player to x = `end`.
fn lane(name: impl Into<String>, rules: Rules, end: i16) -> Scenario {
    let mut scenario = Scenario::new(name, rules);
    scenario.plan.room([-32, -64, end, 64], sector(0, 128));
    scenario.plan.thing(START, [0, 0], EAST);
    scenario
}

/// Makes a [`lane`] longer, up to x = `end`, by a sector of these heights.
fn extend(scenario: &mut Scenario, end: i16, [floor, ceiling]: [i16; 2]) {
    let rooms = scenario.plan.rooms.iter().filter(|(bounds, _)| bounds[1] == -64);
    let west = rooms.map(|(bounds, _)| bounds[2]).max().unwrap();
    scenario.plan.room([west, -64, end, 64], sector(floor, ceiling));
}

/// A line across a [`lane`], whose front is to the west.
fn across(scenario: &mut Scenario, x: i16, special: u16, tag: u16) -> &mut Line {
    scenario.plan.line([x, 64], [x, -64], special, tag)
}

/// Puts items at the start, and has the player take a step, without which Doom picks up nothing.
fn give(scenario: &mut Scenario, items: &[u16]) {
    let start = scenario.plan.things.iter().rfind(|thing| thing.number == START).unwrap().place;
    for &item in items {
        scenario.plan.thing(item, start, EAST);
    }
    scenario.script.walk(1).wait(30);
}

/// A scenario under each engine's rules, which its name then ends with.
fn under_both(scenario: Scenario) -> [Scenario; 2] {
    [(Rules::Doom, "doom"), (Rules::Boom, "boom")].map(|(rules, suffix)| Scenario {
        name: format!("{}-{suffix}", scenario.name),
        rules,
        ..scenario.clone()
    })
}
