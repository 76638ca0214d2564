//! Sector specials. The player walks into one twice, and another with no neighbour lies apart.

use super::{extend, give, lane};
use crate::common::wad::Sector;
use crate::plan::sector;
use crate::recording::{Property, Quantity};
use crate::scenario::{Comparison, Rules, Scenario};
use crate::script::{EAST, WEST};

/// Boom's bits, above the five for the light. The damage is 5, 10 or 20.
const DAMAGE: [u16; 3] = [0x20, 0x40, 0x60];
const SECRET: u16 = 0x80;
pub const FRICTION: u16 = 0x100;
pub const FORCE: u16 = 0x200;

fn lights(quantity: Quantity, comparison: Comparison) -> Comparison {
    let is_light = matches!(quantity, Quantity::Sector(_, Property::Light));
    if is_light { comparison } else { Comparison::Timed }
}

/// Sector 1 has the special, and so does sector 3.
fn stage(name: String, rules: Rules, special: u16) -> Scenario {
    let mut scenario = lane(name, rules, 48);
    // The door that opens after five minutes is shut to begin with.
    let ceiling = if special & 31 == 14 { 0 } else { 120 };
    let subject = Sector { special, light: 208, ..sector(0, ceiling) };
    scenario.plan.room([48, -64, 96, 64], subject);
    scenario.plan.room([48, 64, 96, 96], sector(32, 100)).light = 72;
    scenario.plan.row([0, 128], &[subject]);
    scenario.comparison = match special & 31 {
        1 | 17 => |quantity| lights(quantity, Comparison::Range),
        _ => |quantity| lights(quantity, Comparison::Cycle),
    };
    scenario
}

fn visited(name: String, rules: Rules, special: u16) -> Scenario {
    let mut scenario = stage(name, rules, special);
    for _ in 0..2 {
        scenario.script.face(EAST).walk(24).wait(39).face(WEST).walk(24).wait(39);
    }
    let (tics, interval) = match special & 31 {
        10 => (900, 4),
        14 => (10_560, 4),
        _ => (200, 1),
    };
    scenario.script.wait(tics);
    scenario.interval = interval;
    scenario
}

/// The player takes `items`, and then stays in the sector.
fn endured(name: &str, special: u16, items: &[u16], tics: usize) -> Scenario {
    let mut scenario = stage(format!("sector-{special:03}-{name}"), Rules::Doom, special);
    give(&mut scenario, items);
    scenario.script.walk(24).wait(tics);
    scenario
}

/// Only a player who stands on a sector's own floor is hurt by it, or finds its secret.
fn overhung(special: u16) -> Scenario {
    let mut scenario = lane(format!("sector-{special:03}-overhung"), Rules::Doom, 48);
    extend(&mut scenario, 72, [-8, 128]);
    scenario.plan.rooms[1].1.special = special;
    scenario.script.walk(100);
    scenario
}

pub fn all() -> Vec<Scenario> {
    let doom =
        (1..=17).map(|special| visited(format!("sector-{special:03}"), Rules::Doom, special));
    let mut all = Vec::from_iter(doom);
    // Each of the low values with one of the bits, and then the bits by themselves.
    let bits = DAMAGE.into_iter().chain([SECRET, SECRET | DAMAGE[1], FRICTION | FORCE]);
    let mixed = (1..=17).zip(bits.clone().cycle()).map(|(low, bits)| low | bits);
    all.extend(
        mixed.chain(bits).map(|it| visited(format!("sector-boom-{it:03x}"), Rules::Boom, it)),
    );
    let (suit, armour, heavy_armour, shield) = (2025, 2018, 2019, 2022);
    all.extend([
        endured("to-the-death", 16, &[], 200),
        endured("to-the-exit", 11, &[], 200),
        endured("with-a-suit", 5, &[suit], 2200),
        endured("with-a-suit", 11, &[suit], 200),
        endured("with-armour", 5, &[armour], 200),
        endured("with-heavy-armour", 5, &[heavy_armour], 200),
        endured("with-a-shield", 16, &[shield], 1150),
        overhung(5),
        overhung(9),
    ]);
    all
}
