//! What Boom's floors do to those on them, and voodoo dolls, which conveyors carry over lines.

use super::lines::LINE_TELEPORTS;
use super::player::field;
use super::sectors::{FORCE, FRICTION};
use super::teleports::{MONSTER_TELEPORTS, is_reversed};
use super::{console, press};
use crate::common::wad::Sector;
use crate::plan::{LANDING, Place, START, sector, tagged};
use crate::recording::Ending;
use crate::scenario::{Rules, Scenario};
use crate::script::{EAST, NORTH, WEST};

const CARRIES: u16 = 252;
const POTION: u16 = 2014;
const BARREL: u16 = 2035;
const IMP: u16 = 3001;

/// Adds a room, with tag 9 and a lower neighbour, in which a line acts on tag 1 by its `vector`.
fn control(scenario: &mut Scenario, special: u16, vector: Place) {
    let plan = &mut scenario.plan;
    plan.room([-300, 1100, 300, 1700], tagged(0, 128, 9));
    plan.room([300, 1100, 332, 1700], sector(-32, 128));
    let start = [0, 1400 + plan.lines.len() as i16];
    plan.line(start, [start[0] + vector[0], start[1] + vector[1]], special, 1);
}

/// The player is in a wide room with tag 1 and this sector special.
fn on_the_player(name: &str, sector_special: u16, special: u16, vector: Place) -> Scenario {
    let mut scenario = field(name.into(), Rules::Boom, 1024);
    scenario.plan.rooms[0].1.tag = 1;
    scenario.plan.rooms[0].1.special = sector_special;
    control(&mut scenario, special, vector);
    scenario
}

fn carried_player() -> Vec<Scenario> {
    let standing = |name, special, vector| {
        let mut scenario = on_the_player(name, 0, special, vector);
        scenario.script.wait(100);
        scenario
    };
    let mut against = on_the_player("conveyor-walked-against", 0, CARRIES, [128, 0]);
    against.script.face(WEST).walk(80);
    let mut twice = standing("conveyor-of-two-lines", CARRIES, [64, 0]);
    twice.plan.line([-200, 1200], [-200, 1296], CARRIES, 1);
    vec![
        standing("conveyor-slow", CARRIES, [32, 0]),
        standing("conveyor-too-slow-to-overcome-friction", CARRIES, [16, 0]),
        standing("conveyor-fast-and-oblique", CARRIES, [-200, 120]),
        standing("conveyor-that-scrolls-too", 253, [0, 96]),
        standing("conveyor-not-a-scrolling-floor", 251, [128, 0]),
        against,
        twice,
    ]
}

/// Sector 1 is a belt from x = 0 to 512 at y = 288, and sector 2 a floor at its end. The first switch
/// lowers the control room's floor, and the second opens doors with tag 2.
fn belt(name: &str, special: u16) -> Scenario {
    let mut scenario = console(format!("conveyor-{name}"), Rules::Boom, &[(60, 9), (61, 2)]);
    scenario.plan.room([0, 256, 512, 320], tagged(0, 128, 1));
    scenario.plan.room([512, 256, 704, 320], sector(0, 128));
    control(&mut scenario, special, [128, 0]);
    scenario
}

fn carried_things() -> Vec<Scenario> {
    let carrying = |name, thing, end_floor| {
        let mut scenario = belt(name, CARRIES);
        scenario.plan.rooms[2].1.heights[0] = end_floor;
        scenario.watch(thing, [64, 288], EAST);
        scenario.script.wait(200);
        scenario
    };
    let mut all = vec![
        carrying("item", POTION, 0),
        carrying("item-up-a-step", POTION, 16),
        carrying("item-against-a-ledge", POTION, 32),
        carrying("item-off-a-ledge", POTION, -64),
        carrying("barrel", BARREL, 0),
        carrying("lamp", 2028, 0),
        carrying("corpse", 15, 0),
        carrying("monster", IMP, 0),
        carrying("monster-to-a-ledge", IMP, -64),
        carrying("not-a-flying-monster", 3005, 0),
    ];
    for (name, special) in [
        ("by-displacement", 247),
        ("by-displacement-scrolling", 248),
        ("accelerative", 216),
        ("accelerative-scrolling", 217),
    ] {
        let mut scenario = belt(name, special);
        // The control room's floor goes down by 4, which sends things the way opposite to the line.
        scenario.plan.rooms[4].1.heights[0] = -4;
        scenario.watch(POTION, [448, 288], EAST);
        scenario.script.wait(20);
        press(&mut scenario, &[(0, 100)]);
        all.push(scenario);
    }
    all
}

fn over_the_belt(scenario: &mut Scenario, x: i16, special: u16, tag: u16) {
    scenario.plan.line([x, 320], [x, 256], special, tag);
}

/// Two sleeping monsters are carried over a teleport that leads to a second belt.
fn closet(special: u16) -> Scenario {
    let mut scenario = belt(&format!("monsters-over-teleport-{special:03}"), CARRIES);
    scenario.plan.room([0, 384, 512, 448], tagged(-32, 128, 1));
    scenario.watch(IMP, [240, 288], EAST);
    scenario.watch(IMP, [64, 288], EAST);
    scenario.plan.thing(LANDING, [64, 416], EAST);
    let is_to_a_line = LINE_TELEPORTS.contains(&special);
    let y = if is_reversed(special) { 32 } else { -32 };
    scenario.plan.line([96, 416 + y], [96, 416 - y], 0, 4);
    over_the_belt(&mut scenario, 320, special, if is_to_a_line { 4 } else { 1 });
    scenario.script.wait(160);
    scenario
}

/// A doll begins on the belt. A sector with tag 3 has a lower neighbour.
fn doll(name: &str, ending: Ending, alter: fn(&mut Scenario)) -> Scenario {
    let mut scenario = belt(&format!("doll-{name}"), CARRIES);
    scenario.plan.row([0, 384], &[tagged(0, 128, 3), sector(-40, 128)]);
    scenario.plan.thing(START, [64, 288], EAST);
    scenario.plan.things.rotate_right(1);
    alter(&mut scenario);
    scenario.script.wait(200);
    scenario.intended = Some(ending);
    scenario
}

/// Puts a sector into the belt from x = 128 to 144, and an exit beyond it.
fn gate(scenario: &mut Scenario, gate: Sector) {
    scenario.plan.rooms[1].0[2] = 128;
    scenario.plan.room([128, 256, 144, 320], gate);
    scenario.plan.room([144, 256, 512, 320], tagged(0, 128, 1));
    over_the_belt(scenario, 300, 52, 0);
}

fn dolls() -> Vec<Scenario> {
    vec![
        doll("crosses-lines", Ending::Exit, |it| {
            over_the_belt(it, 128, 38, 3);
            over_the_belt(it, 256, 35, 3);
            over_the_belt(it, 480, 52, 0);
        }),
        doll("two-of-them", Ending::Stays, |it| {
            it.plan.thing(START, [200, 288], EAST);
            it.plan.things.rotate_right(1);
            over_the_belt(it, 300, 92, 3);
        }),
        doll("held-by-a-door", Ending::Stays, |it| gate(it, tagged(0, 0, 2))),
        doll("let-through-a-door", Ending::Exit, |it| {
            gate(it, tagged(0, 0, 2));
            it.script.wait(60);
            press(it, &[(1, 0)]);
        }),
        doll("climbs-a-step", Ending::Exit, |it| gate(it, tagged(24, 128, 1))),
        doll("held-by-a-ledge", Ending::Stays, |it| gate(it, tagged(25, 128, 1))),
        doll("falls-onto-another-belt", Ending::Exit, |it| {
            gate(it, tagged(-64, 128, 1));
            it.plan.rooms.last_mut().unwrap().1.heights[0] = -64;
        }),
        doll("loops-through-a-teleport", Ending::Stays, |it| {
            it.plan.thing(LANDING, [64, 288], NORTH);
            over_the_belt(it, 160, 92, 3);
            over_the_belt(it, 300, 97, 1);
        }),
        doll("loops-through-a-line-teleport", Ending::Stays, |it| {
            it.plan.line([32, 256], [32, 320], 0, 4);
            over_the_belt(it, 160, 92, 3);
            over_the_belt(it, 300, 244, 4);
        }),
        doll("picks-up-for-the-player", Ending::Stays, |it| {
            it.plan.thing(POTION, [545, 288], EAST);
        }),
        doll("is-crushed", Ending::Death, |it| {
            it.plan.rooms[1].1.heights[1] = 64;
            over_the_belt(it, 96, 25, 1);
        }),
        doll("is-not-hurt-by-a-floor", Ending::Stays, |it| it.plan.rooms[1].1.special = 16),
    ]
}

/// A line's length sets the friction: 100 is about that of a plain floor.
fn friction() -> Vec<Scenario> {
    let cases = [
        ("ice", FRICTION, 160),
        ("thin-ice", FRICTION, 130),
        ("mud", FRICTION, 64),
        ("thin-mud", FRICTION, 80),
        ("without-the-sector-s-bit", 0, 200),
    ];
    let scenarios = cases.map(|(name, bit, length)| {
        let mut scenario = on_the_player(&format!("friction-{name}"), bit, 223, [length, 0]);
        scenario.script.run(30).wait(90);
        scenario
    });
    scenarios.into()
}

fn forces() -> Vec<Scenario> {
    let (wind, current, point) = (224, 225, 226);
    let blown = |name, bit, special, vector| {
        let mut scenario = on_the_player(&format!("force-{name}"), bit, special, vector);
        scenario.script.wait(70);
        scenario
    };
    // The player stands on a ledge, partly over the sector that has the force.
    let aloft = |name, special| {
        let mut scenario = blown(name, FORCE, special, [0, 100]);
        scenario.plan.rooms[0].0[0] = 8;
        scenario.plan.room([-32, -1024, 8, 1024], sector(16, 128));
        scenario
    };
    let from_a_point = |name, thing, x| {
        let mut scenario = blown(name, FORCE, point, [150, 0]);
        scenario.plan.thing(thing, [x, 0], EAST);
        scenario
    };
    let mut item = blown("not-on-an-item", FORCE, wind, [100, 0]);
    item.watch(POTION, [0, 200], EAST);
    vec![
        blown("wind", FORCE, wind, [100, 60]),
        blown("current", FORCE, current, [-100, 60]),
        blown("wind-without-the-sector-s-bit", 0, wind, [100, 0]),
        aloft("wind-above-the-floor", wind),
        aloft("current-above-the-floor", current),
        from_a_point("pusher", 5001, 100),
        from_a_point("puller", 5002, 250),
        from_a_point("pusher-out-of-range", 5001, 320),
        item,
    ]
}

pub fn all() -> Vec<Scenario> {
    let closets = MONSTER_TELEPORTS.into_iter().chain(LINE_TELEPORTS).map(closet).collect();
    [carried_player(), carried_things(), closets, dolls(), friction(), forces()].concat()
}
