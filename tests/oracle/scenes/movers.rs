//! Floors, ceilings, doors and lifts in all but the plain case.

use super::generalised::{CEILING, CRUSHER, DOOR, FLOOR, LIFT};
use super::{across, console, extend, lane, press, under_both};
use crate::common::wad::Sector;
use crate::plan::{FLATS, sector, tagged};
use crate::recording::{Ending, Part, Property, Quantity};
use crate::scenario::{Comparison, Rules, Scenario};
use crate::script::EAST;

/// A generalised line's trigger: a switch that can be pressed again.
pub const SWITCH_AGAIN: u16 = 3;
/// A target between a roomy neighbour and a narrow one.
const BETWEEN: [Sector; 3] = [sector(-40, 160), tagged(0, 112, 1), sector(40, 88)];

fn rules_for(specials: &[u16]) -> Rules {
    let is_boom = specials.iter().any(|&special| Rules::of_line(special) == Rules::Boom);
    if is_boom { Rules::Boom } else { Rules::Doom }
}

/// Switches with tag 1 act on a row of `sectors` that is away from the player.
fn remote(name: &str, specials: &[u16], sectors: &[Sector], presses: &[(i16, usize)]) -> Scenario {
    let switches = Vec::from_iter(specials.iter().map(|&special| (special, 1)));
    let mut scenario = console(format!("mover-{name}"), rules_for(specials), &switches);
    scenario.plan.row([0, 256], sectors);
    press(&mut scenario, presses);
    scenario
}

/// They act on the player's own sector, which has one `neighbour`.
fn ridden(name: &str, specials: &[u16], neighbour: Sector, presses: &[(i16, usize)]) -> Scenario {
    let mut scenario = remote(name, specials, &[], presses);
    scenario.plan.rooms[0].1.tag = 1;
    scenario.plan.room([-48, -80, 48, -48], neighbour);
    scenario
}

/// The second switch is pressed while the first one's mover is at work, and again afterwards.
fn busy() -> Vec<Scenario> {
    let pair = |name: &str, specials: [u16; 2], delay| {
        remote(&format!("busy-{name}"), &specials, &BETWEEN, &[(0, delay), (1, 220), (1, 150)])
    };
    let mut all = vec![
        pair("floor-then-floor", [60, 18], 10),
        pair("door-then-ceiling", [42, 41], 10),
        pair("waiting-lift-then-floor", [62, 18], 50),
        pair("elevator-then-floor", [230, 23], 2),
        pair("elevator-then-ceiling", [230, 41], 2),
        pair("floor-then-elevator", [60, 229], 10),
        pair("ceiling-then-elevator", [43, 229], 10),
    ];
    all.extend(under_both(pair("floor-then-ceiling", [60, 41], 10)));
    all.extend(under_both(pair("ceiling-then-floor", [43, 23], 10)));
    all.extend(under_both(pair("lift-then-door", [62, 50], 20)));
    // Doom's special 40 would lower the floor too, but finds the sector busy with its ceiling.
    let mut both = lane("mover-busy-040", Rules::Doom, 64);
    both.plan.row([0, 256], &BETWEEN);
    across(&mut both, 4, 40, 1);
    both.script.walk(70);
    all.extend(under_both(both));
    all
}

/// Each is sent to a height that lies the other way.
fn wrong_way() -> Vec<Scenario> {
    let cases = [
        (45, tagged(0, 128, 1), sector(48, 128)),
        (70, tagged(0, 128, 1), sector(48, 128)),
        (64, tagged(0, 128, 1), sector(-128, -32)),
        (65, tagged(0, 128, 1), sector(-128, -32)),
        (61, tagged(0, 128, 1), sector(0, 72)),
        (63, tagged(0, 128, 1), sector(0, 72)),
        (186, tagged(0, 128, 1), sector(0, 72)),
        (187, tagged(0, 4, 1), sector(0, 72)),
        (205, tagged(0, 128, 1), sector(0, 200)),
        (206, tagged(0, 128, 1), sector(160, 200)),
    ];
    let mut all = Vec::from_iter(cases.map(|(special, target, neighbour)| {
        remote(&format!("wrong-way-{special:03}"), &[special], &[target, neighbour], &[(0, 220)])
    }));
    all.extend([
        ridden("wrong-way-up-with-rider", &[45], sector(48, 128), &[(0, 60)]),
        ridden("wrong-way-down-with-rider", &[64], sector(-128, -32), &[(0, 60)]),
        ridden("wrong-way-floor-blocked", &[45], sector(100, 128), &[(0, 120)]),
        ridden("wrong-way-ceiling-blocked", &[61], sector(0, 40), &[(0, 120)]),
    ]);
    // The floor of a pit is up before a running player gets there.
    let mut bridge = lane("mover-instant-bridge", Rules::Doom, 128);
    extend(&mut bridge, 512, [-512, 128]);
    extend(&mut bridge, 640, [0, 128]);
    bridge.plan.rooms[1].1.tag = 1;
    across(&mut bridge, 96, 19, 1);
    across(&mut bridge, 576, 52, 0);
    bridge.script.run(70);
    bridge.intended = Some(Ending::Exit);
    all.push(bridge);
    all
}

/// Nothing gives these a height or a light to go to.
fn alone() -> Vec<Scenario> {
    let lone = |special: u16| {
        let name = format!("no-neighbour-{special:03}");
        let scenario = remote(&name, &[special], &[tagged(0, 112, 1)], &[(0, 560)]);
        Scenario { interval: 4, ..scenario }
    };
    let specials = [60, 61, 62, 63, 64, 68, 69, 70, 169, 186, 191, 194, 205, 206, 222, 230, 234];
    specials.map(lone).into_iter().chain(under_both(lone(45))).collect()
}

/// In Doom, tag 0 means every sector that has no tag. Boom mostly ignores such a line.
fn untagged() -> Vec<Scenario> {
    let scenarios = [60, 42, 139].into_iter().flat_map(|special| {
        let sectors = [tagged(-40, 160, 2), sector(0, 112)];
        let mut scenario = remote(&format!("tag-0-{special:03}"), &[special], &sectors, &[(0, 70)]);
        scenario.plan.lines[0].tag = 0;
        scenario.plan.rooms[0].1.tag = 3;
        under_both(scenario)
    });
    scenarios.collect()
}

fn on_the_player() -> Vec<Scenario> {
    // To the floor and to the ceiling, which are the sector's own.
    let crushing_ceiling = CEILING | 0x1000 | 4 << 7 | SWITCH_AGAIN;
    let crushing_floor = FLOOR | 0x1000 | 4 << 7 | 0x40 | SWITCH_AGAIN;
    let crushers = [0, 1, 2, 3].map(|speed| CRUSHER | speed << 3 | SWITCH_AGAIN);
    let fixed = [42, 43, 49, 63, 64, 65, 114, 116, 183, 184, 185, 187, 196];
    let specials = fixed.into_iter().chain([crushing_ceiling, crushing_floor]).chain(crushers);
    let mut all = Vec::from_iter(specials.map(|special| {
        ridden(
            &format!("on-the-player-{}", number(special)),
            &[special],
            sector(0, 128),
            &[(0, 340)],
        )
    }));
    all.extend([
        // The ceiling comes down while the lift is below, so that the lift cannot get back.
        Scenario {
            rules: Rules::Boom,
            ..ridden("on-the-player-lift", &[62, 116], sector(-100, 128), &[(0, 30), (1, 420)])
        },
        ridden("on-the-player-toggle", &[211], sector(0, 128), &[(0, 60), (0, 60)]),
        ridden("riding-a-lift", &[62], sector(-200, 128), &[(0, 240)]),
        ridden("riding-a-fast-lift", &[123], sector(-200, 128), &[(0, 180)]),
        ridden("riding-an-elevator-up", &[230], sector(100, 200), &[(0, 50)]),
        ridden("riding-an-elevator-down", &[234], sector(-100, 200), &[(0, 50)]),
    ]);
    all
}

/// Targets and models that the scene of every special does not have.
fn rare_neighbours() -> Vec<Scenario> {
    let to_a_ceiling = [tagged(0, 128, 1), sector(-128, -40)];
    let mut all = vec![remote(
        "lift-to-the-lowest-ceiling",
        &[LIFT | 2 << 8 | SWITCH_AGAIN],
        &to_a_ceiling,
        &[(0, 100)],
    )];
    let model = Sector { special: 5, flats: [FLATS[2]; 2], ..sector(0, 128) };
    for special in [78, 241] {
        let sectors = [sector(8, 128), tagged(0, 128, 1), model];
        all.push(remote(&format!("level-model-{special:03}"), &[special], &sectors, &[(0, 10)]));
    }
    // Some of these keep the sector's damage, and some clear it.
    for special in [14, 15, 20, 66, 67, 68] {
        let hurting = Sector { tag: 1, ..model };
        let name = format!("raise-and-change-{special:03}");
        let mut scenario = remote(&name, &[special], &[hurting, sector(16, 128)], &[(0, 80)]);
        scenario.plan.rooms[0].1.special = 7;
        all.push(scenario);
    }
    all
}

fn on_things() -> Vec<Scenario> {
    let (barrel, imp, lamp, potion, corpse) = (2035, 3001, 2028, 2014, 15);
    let cases = [
        ("door-on-a-barrel", 42, barrel),
        ("door-on-a-monster", 42, imp),
        ("door-on-a-lamp", 42, lamp),
        ("door-on-an-item", 42, potion),
        ("door-on-a-corpse", 42, corpse),
        ("floor-under-a-monster", 64, imp),
        ("crusher-on-a-monster", 49, imp),
        ("fast-crusher-on-a-monster", 183, imp),
        ("lift-under-an-item", 62, potion),
        ("lift-under-a-monster", 62, imp),
    ];
    let scenarios = cases.map(|(name, special, thing)| {
        let mut scenario = remote(name, &[special], &BETWEEN, &[(0, 400)]);
        scenario.watch(thing, [96, 288], EAST);
        scenario.comparison = |quantity| match quantity {
            Quantity::Awake(_) | Quantity::Thing(_, Part::X | Part::Y) => Comparison::Free,
            _ => Comparison::Timed,
        };
        scenario
    });
    scenarios.into()
}

/// A manual door is used a second time, so many tics after the first.
fn doors_used_again() -> Vec<Scenario> {
    // A repeatable manual door of normal speed that waits 150 tics.
    let generalised = DOOR | 1 << 8 | 1 << 3 | 7;
    let doors = [(1, [20, 120, 230]), (117, [6, 100, 170]), (generalised, [10, 100, 195])];
    let scenarios = doors.into_iter().flat_map(|(special, delays)| {
        ["opening", "open", "closing"].into_iter().zip(delays).map(move |(state, delay)| {
            let name = format!("door-{}-used-when-{state}", number(special));
            let mut scenario = remote(&name, &[special], &[], &[(0, delay), (0, 300)]);
            scenario.plan.room([48, -48, 64, 48], sector(0, 0));
            scenario
        })
    });
    scenarios.collect()
}

fn stops() -> Vec<Scenario> {
    let thrice = [(0, 20), (1, 40), (2, 260)];
    let mut all = vec![
        remote("stop-crusher-going-down", &[184, 188, 184], &BETWEEN, &thrice),
        remote("stop-crusher-going-up", &[184, 188, 184], &BETWEEN, &[(0, 130), (1, 40), (2, 200)]),
        remote("stop-crusher-then-start-another", &[184, 188, 183], &BETWEEN, &thrice),
        remote("stop-crusher-then-door", &[184, 188, 42], &BETWEEN, &thrice),
        remote("stop-lift-moving", &[62, 182, 181], &BETWEEN, &[(0, 2), (1, 40), (2, 160)]),
        remote("stop-lift-waiting", &[62, 182, 181], &BETWEEN, &thrice),
        remote("stop-lift-then-floor", &[62, 182, 69], &BETWEEN, &thrice),
        remote("stop-crusher-as-a-lift", &[184, 182], &BETWEEN, &[(0, 20), (1, 60)]),
    ];
    // Doom has only lines to walk over for these.
    for (name, specials) in [
        ("crusher-074", [73, 74, 73]),
        ("crusher-057", [73, 57, 73]),
        ("lift-089", [88, 89, 87]),
        ("lift-054", [88, 54, 87]),
    ] {
        let mut scenario = lane(format!("mover-stop-{name}"), Rules::Doom, 640);
        scenario.plan.row([0, 256], &BETWEEN);
        for (x, special) in [4, 200, 560].into_iter().zip(specials) {
            across(&mut scenario, x, special, 1);
        }
        scenario.script.walk(100).wait(140);
        scenario.comparison = |quantity| match quantity {
            Quantity::Sector(_, Property::Ceiling) => Comparison::Stopped,
            _ => Comparison::Timed,
        };
        all.push(scenario);
    }
    all
}

/// A special in a name: a generalised one is hexadecimal.
pub fn number(special: u16) -> String {
    if special < CRUSHER { format!("{special:03}") } else { format!("{special:04x}") }
}

pub fn all() -> Vec<Scenario> {
    let groups = [
        busy,
        wrong_way,
        alone,
        untagged,
        rare_neighbours,
        on_the_player,
        on_things,
        doors_used_again,
        stops,
    ];
    groups.into_iter().flat_map(|group| group()).collect()
}
